"""Corpora of any format as bounded batches of whole sentences, and batches as tagged Docs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, groupby

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, is_typed
from jvntagger.doc import Doc
from jvntagger.formats.corpus import corpus_pieces, read_piece
from jvntagger.formats.folders import find_inputs
from jvntagger.formats.inputs import LINES
from jvntagger.formats.layout import CONLLU, Layout
from jvntagger.formats.pieces import Piece
from jvntagger.persian.tagger import PersianTagger
from jvntagger.valency.tokens import tag_letter

Model = StrPath | PersianTagger | None

SAMPLE_ROWS = 200


def corpus_sources(corpus: StrPath | Iterable[StrPath], encoding: str = "utf-8") -> list[str]:
    """List the files of one path or of several, and refuse a missing one before any is read."""
    return [path for path, _ in find_inputs(corpus, encoding).found]


def read_batches(sources: Iterable[str], encoding: str = "utf-8") -> Iterator[list[Piece]]:
    """Yield the text of files, or of `-`, in batches. Small files share one, and a typed line is one."""
    pieces = chain.from_iterable(
        corpus_pieces(source, encoding, PersianTagger.dialect, _tagged_or_raw) for source in sources
    )
    return batched(
        pieces,
        BATCH_CHARACTERS,
        lambda piece: BATCH_CHARACTERS if is_typed(piece.source) else len(piece.text),
    )


def tagger_of(model: Model) -> PersianTagger | None:
    """Open a tagger's folder. None stands for the shipped one, which only raw text needs."""
    return model if model is None or isinstance(model, PersianTagger) else PersianTagger.load(model)


def tagged_docs(batch: Sequence[Piece], tagger: PersianTagger | None) -> Iterator[Doc]:
    """Read the tags of each piece, or tag it if it is raw."""
    for is_raw, pieces in groupby(batch, lambda piece: piece.layout is None):
        if is_raw:
            tagger = tagger or _shipped_tagger()
            yield tagger.apply(tagger.cut(LINES.read(list(pieces))[0]))
        else:
            yield from (read_piece(piece, PersianTagger.dialect) for piece in pieces)


@cache
def _shipped_tagger() -> PersianTagger:
    return PersianTagger.load()


def _tagged_or_raw(layout: Layout | None, lines: list[str], name: str) -> Layout | None:
    """Take text with no sure layout as raw, and refuse tags that cannot be used."""
    rows = [line for line in lines if line[:1] != "#" and line.strip()][:SAMPLE_ROWS]
    if layout and layout.is_sure and (layout.format == CONLLU or not "".join(rows).isascii()):
        unknown = sorted(tag for tag in layout.tags if not tag_letter(tag) and any(map(str.isalpha, tag)))
        if 2 * len(unknown) > len(layout.tags):
            raise FormatError(f"{name}: expected universal or Bijankhan tags, found {excerpt(unknown[-1])}")
        return layout
    fields = [re.split(r'[\s,;/"]+', row) for row in rows]
    if 2 * sum(any(field.isupper() and tag_letter(field) for field in row) for row in fields) > len(rows):
        raise FormatError(f"{name}: this text has tags, but not as a word and a tag on each line")
    return None
