"""How the lines of an input make passages: each alone, in paragraphs, or as one word each."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jflexcrfs.support.reading import split_lines
from jvntagger.arabic.sentences import Passage
from jvntagger.batch import Piece

LONGEST_ROW = 200
# A word followed by its tag, or tags, as in a corpus.
_TAGGED_WORD = re.compile(r"(.+?)\s+(O|[BI]-\S+|(?<=\t)\S+)(?:\s+[BI]-\S+)*")


class Unit(NamedTuple):
    """A passage, the number of its first line, and the tags that the input gave its words, if it did."""

    source: str
    line: int
    passage: Passage
    tags: list[str] | None = None


def by_line(piece: Piece) -> Iterator[Unit]:
    """Make a passage of each line."""
    for number, line in enumerate(split_lines(piece.text), piece.line):
        yield Unit(piece.source, number, Passage.of_text(line))


def by_paragraph(piece: Piece) -> Iterator[Unit]:
    """Make a passage of each run of lines, with a space for each line end, and of each blank line."""
    for number, lines in _runs(piece):
        yield Unit(piece.source, number, Passage.of_text(" ".join(lines)))


def by_word(piece: Piece) -> Iterator[Unit]:
    """Make a sentence of each run of lines, which hold a word each, and an empty passage of each blank line."""
    for number, lines in _runs(piece):
        words = [word for line in lines if (word := line.strip())]
        tags = []
        if len(" ".join(words).split()) > len(words):
            rows = [_TAGGED_WORD.fullmatch(word) if len(word) < LONGEST_ROW else None for word in words]
            words = [row[1] if row else word for row, word in zip(rows, words, strict=True)]
            tags = [row[2] for row in rows if row]
        yield Unit(piece.source, number, Passage.of_words(words), tags if len(tags) == len(words) else None)


def _runs(piece: Piece) -> Iterator[tuple[int, list[str]]]:
    number = piece.line
    for has_text, group in groupby(split_lines(piece.text), lambda line: bool(line.strip())):
        for lines in [list(group)] if has_text else [[line] for line in group]:
            yield number, lines
            number += len(lines)
