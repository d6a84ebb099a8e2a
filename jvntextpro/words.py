"""JVnSegmenter's text format: syllables parted by spaces come in, and words joined by `_` go out."""

from collections.abc import Sequence
from itertools import chain, pairwise
from unicodedata import category

import numpy as np

from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, split_lines
from jflexcrfs.support.text import Memo
from jvntagger.data import DataReader, DataWriter, Sentence
from jvntagger.formats.layout import split_tagged
from jvntagger.legacy.formats import is_exact
from jvntextpro.text import COMMENT, cut_at, read_file_lines, trim, with_lf, without_bom

BEGIN, INSIDE, OTHER = "B-W", "I-W", "O"
STARTS_AS_WORD, ENDS_AS_WORD = 1, 2

Sentences = Sequence[Sequence[str]]


class WordDataReader(DataReader):
    """Reads a sentence, which may be empty, from each line. With `is_train_reading`, a token is `syllable/LABEL`."""

    def __init__(self, is_train_reading: bool = False, *, exact: bool | None = None) -> None:
        self.is_train_reading, self.exact = is_train_reading, is_exact(exact)

    def read_string(self, text: str) -> list[Sentence]:
        """Read a text. Only in exact mode does it have comments."""
        return self._read(lines_of_string(text, self.exact), "the text", comments=False)

    def read_file(self, path: StrPath) -> list[Sentence]:
        """Read a file, leaving out the lines that start with `#`."""
        return self._read(read_file_lines(path, self.exact), str(path), comments=True)

    def _read(self, lines: list[str], source: str, *, comments: bool) -> list[Sentence]:
        sentences = []
        for number, (line, tokens) in enumerate(zip(lines, syllables_of(lines, self.exact), strict=True), 1):
            if comments and line.startswith(COMMENT):
                continue
            try:
                sentences.append(
                    Sentence(*split_tagged(tokens)) if self.is_train_reading else Sentence(tokens)
                )
            except FormatError as error:
                raise FormatError(f"{source}:{number}: {error}") from None
        return sentences


class WordDataWriter(DataWriter):
    """Writes each sentence on a line, with `_` before the syllables whose label is `I-W`."""

    def __init__(self, *, exact: bool | None = None) -> None:
        self.exact = is_exact(exact)

    def write_string(self, sentences: Sequence[Sentence]) -> str:
        """Give the text of some sentences, with no line end after the last."""
        tags = [tag or "" for sentence in sentences for tag in sentence.tags]
        names, labels = np.unique(np.array(tags, object), return_inverse=True)
        syllables = [sentence.words for sentence in sentences]
        return text_of(
            joined_lines(syllables, find_joins(syllables, names.tolist(), labels, self.exact)), self.exact
        )


def lines_of_string(text: str, exact: bool) -> list[str]:
    """Give the lines of a text. Java cuts it at LF alone, and leaves out those that start with `#`."""
    if exact:
        return [line for line in cut_at(text, "\n") if not line.startswith(COMMENT)]
    return split_lines(with_lf(without_bom(text)))


def syllables_of(lines: Sequence[str], exact: bool) -> list[list[str]]:
    """Cut each line at white space or, in exact mode, at spaces alone."""
    return [list(filter(None, line.split(" "))) for line in lines] if exact else list(map(str.split, lines))


def find_joins(sentences: Sentences, names: Sequence[str], labels: Ints, exact: bool) -> Ints:
    """Say whether each syllable continues a word, given the index of its label among `names`.

    The default mode takes `I_W` too, and starts a word at the start of a line and beside punctuation.
    """
    spelled = [name.upper() if exact else name.upper().replace("_", "-") for name in names]
    joins = np.array([name == INSIDE for name in spelled], bool).take(labels)
    is_first = np.zeros(len(labels) + 1, bool)
    is_first[bounds_of(list(map(len, sentences)))] = True
    if not exact:
        edges = np.frombuffer(bytes(map(_EDGES.__getitem__, chain.from_iterable(sentences))), np.uint8)
        joins[1:] &= (edges[1:] & STARTS_AS_WORD > 0) & (edges[:-1] & ENDS_AS_WORD > 0)
        return joins & ~is_first[:-1]
    is_known = [name in (BEGIN, INSIDE, OTHER) for name in spelled]
    if all(is_known):
        return joins
    # Any other label does what the syllable before it did.
    decides = np.array(is_known).take(labels) | is_first[:-1]
    return joins[np.maximum.accumulate(np.arange(len(labels)) * decides)]


def joined_lines(sentences: Sentences, joins: Ints) -> list[str]:
    """Write each sentence with `_` before the syllables that continue a word, and a space before the others."""
    parts = [""] * (2 * len(joins))
    parts[::2] = np.array([" ", "_"], object).take(joins).tolist()
    parts[1::2] = chain.from_iterable(sentences)
    bounds = (2 * bounds_of(list(map(len, sentences)))).tolist()
    return ["".join(parts[start:end]).removeprefix(" ") for start, end in pairwise(bounds)]


def text_of(lines: Sequence[str], exact: bool) -> str:
    """Put lines together. Empty ones stay, except at the two ends."""
    return trim("\n".join(map(trim, lines))) if exact else "\n".join(lines).strip("\n")


def _edges(syllable: str) -> int:
    """Say at which ends a syllable may be joined. One that holds a space is a word that the user fixed."""
    if " " in syllable:
        return 0
    last = category(syllable[-1])
    return STARTS_AS_WORD * syllable[0].isalnum() + ENDS_AS_WORD * (last[0] in "LMN" or last == "Cf")


_EDGES = Memo(_edges)
