"""What JVnTextPro's programs share: each turns every line of a file into some lines of its output."""

import errno
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import local_path, read_blocks, split_lines
from jvntagger.batch import Job
from jvntagger.formats.pieces import Piece, line_pieces
from jvntagger.legacy.formats import is_exact
from jvntagger.legacy.program import FileProgram, Flags, Work
from jvntextpro.text import TRIMMED, with_lf, without_escapes

if TYPE_CHECKING:
    from jvntextpro.chain import JVnTextPro

LineFunction = Callable[[Sequence[str]], Sequence[str | None]]  # None stands for a line that is left out.

RELEASE_USAGE = "  -release 2.0|2.1     the release to follow (default: 2.1 if a model is zipped, else 2.0)"
STEP_SWITCHES = ("senseg", "sentoken", "wordseg", "postag")
STEP_USAGE = f"""\
  -modeldir DIR        the folder of the models (default: the shipped ones)
  -senseg              split sentences, with DIR/jvnsensegmenter
  -sentoken            split off punctuation
  -wordseg             join syllables into words, with DIR/jvnsegmenter
  -postag              tag, with DIR/jvnpostag/maxent
  -dictionary FILE     a legacy tagger's dictionary, if it is not found without help
{RELEASE_USAGE}"""
STEP_FOLDERS = ("jvnsensegmenter", "jvnsegmenter", os.path.join("jvnpostag", "maxent"))


class LineProgram(FileProgram):
    """A program that has both modes and both releases."""

    def __init__(self, flags: Flags, class_path: str | None) -> None:
        super().__init__(flags, class_path)
        self.exact, self.release = is_exact("exact" in flags or None), flags.get("release")

    def work(
        self,
        function: LineFunction,
        sources: Sequence[str] = (),
        *,
        is_trimmed: bool = False,
        ending: str = "",
        **settings: object,
    ) -> Work:
        """Write each line's result and an LF. If the output `is_trimmed` as a whole, `ending` comes after that."""
        read = partial(_java_pieces if self.exact else line_pieces, encoding=self.encoding)
        trimmed = (TRIMMED if self.exact else "\n") if is_trimmed else ""
        job = Job(partial(_apply, function), read, trimmed=trimmed, footer=ending)
        return Work(job, {"exact": self.exact, **settings}, sources, "" if self.exact else "Copied")


def open_chain(flags: Flags, class_path: str | None) -> "JVnTextPro":
    """Make the chain that some flags ask for."""
    from jvntextpro.chain import JVnTextPro
    from jvntextpro.releases import find_release

    home = flags.get("modeldir")
    if (
        home is not None
        and not os.path.isdir(local_path(home))
        and flags.keys() & {"senseg", "wordseg", "postag"}
    ):
        raise FileNotFoundError(errno.ENOENT, "there is no such model folder", home)
    splitter, segmenter, tagger = (home and os.path.join(local_path(home), name) for name in STEP_FOLDERS)
    release = find_release(flags.get("release"), splitter, segmenter, tagger)
    made = JVnTextPro(exact="exact" in flags or None, release=release.name)
    if "senseg" in flags:
        made.init_sen_segmenter(splitter)
    if "sentoken" in flags:
        made.init_sen_tokenization()
    if "wordseg" in flags:
        made.init_segmenter(segmenter)
    if "postag" in flags:
        made.init_pos_tagger(tagger, dictionary=flags.get("dictionary"), class_path=class_path)
    return made


def _apply(function: LineFunction, pieces: Sequence[Piece]) -> list[str]:
    parts = [split_lines(piece.text) for piece in pieces]
    results = regroup(list(function(list(chain.from_iterable(parts)))), list(map(len, parts)))
    return ["".join([f"{text}\n" for text in texts if text is not None]) for texts in results]


def _java_pieces(source: str, encoding: str) -> Iterator[Piece]:
    """Read as Java does, which replaces bad bytes and keeps a byte-order mark."""
    is_damaged = False
    for line, block in read_blocks(source, encoding, verbatim=True, opaque=True):
        text = without_escapes(block)
        if text != block and not is_damaged:
            is_damaged = True
            warnings.warn(
                f"{source}: bytes that are not {encoding.upper()} became U+FFFD, as in Java", stacklevel=2
            )
        yield Piece(source, line, with_lf(text))
