"""How the lines of an input make texts: each alone, in paragraphs, as one word each, or as a table's cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat
from typing import NamedTuple

from jflexcrfs.support.reading import read_blocks, split_lines
from jvntagger.doc import GOLD, Doc, Place, Tagged
from jvntagger.formats.corpus import Dialect, corpus_pieces, read_piece
from jvntagger.formats.folders import Filter, raw_text
from jvntagger.formats.layout import COLUMNS, Layout
from jvntagger.formats.openiti import MARKDOWN, book_pieces, is_book, passages
from jvntagger.formats.pieces import Block, Piece, in_paragraphs
from jvntagger.formats.tables import cells_of, not_a_table, refuse_table, table_pieces

_BARE_WORDS = Dialect(reads_bare_words=True)


class Shape(NamedTuple):
    """A way to read inputs. `pieces` takes a file and its encoding; `read` also says how many texts each piece has."""

    pieces: Callable[..., Iterator[Piece]]
    read: Callable[[Sequence[Piece]], tuple[Doc, list[int]]]
    unwanted: Filter | None = raw_text


def _texts(
    split: Callable[[Piece], tuple[list[str], Sequence[int]]], pieces: Sequence[Piece]
) -> tuple[Doc, list[int]]:
    texts: list[str] = []
    places: list[Place] = []
    counts = []
    for piece in pieces:
        found, lines = (passages if piece.layout == MARKDOWN else split)(piece)
        texts += found
        places += map(Place._make, zip(repeat(piece.source), lines))
        counts.append(len(found))
    return Doc(texts, places), counts


def _raw_pieces(source: str, encoding: str, *, paragraphs: bool, books: bool) -> Iterator[Piece]:
    blocks = read_blocks(source, encoding)
    if (first := next(blocks, None)) is None:
        return
    refuse_table(source, first[1])
    if books and is_book(first[1]):
        yield from book_pieces(source, first[1], blocks)
        return
    whole: Iterable[Block] = chain([first], blocks)
    for block in in_paragraphs(whole, source) if paragraphs else whole:
        yield Piece(source, *block)


def _lines(piece: Piece) -> tuple[list[str], Sequence[int]]:
    lines = split_lines(piece.text)
    return lines, range(piece.line, piece.line + len(lines))


def _paragraphs(piece: Piece) -> tuple[list[str], Sequence[int]]:
    """Make a text of each run of lines, with a space for each line end, and of each blank line."""
    texts, numbers = [], [piece.line]
    for has_text, group in groupby(split_lines(piece.text), lambda line: bool(line.strip())):
        for lines in [list(group)] if has_text else [[line] for line in group]:
            texts.append(" ".join(lines))
            numbers.append(numbers[-1] + len(lines))
    return texts, numbers[:-1]


def _token_pieces(source: str, encoding: str) -> Iterator[Piece]:
    return corpus_pieces(source, encoding, _BARE_WORDS, _labelled_or_bare)


def _labelled_or_bare(layout: Layout | None, *_: object) -> Layout:
    return layout if layout and layout.is_sure else Layout(COLUMNS, separator="\t")


def _tokens(pieces: Sequence[Piece]) -> tuple[Doc, list[int]]:
    """Read sentences that are cut already, with any labels as GOLD. Each other line of columns is an empty text."""
    sentences: list[Tagged] = []
    counts = []
    for piece in pieces:
        before, line = len(sentences), piece.line
        for sentence in read_piece(piece, _BARE_WORDS) if piece.text else ():
            gap = sentence.line - line if piece.layout.format == COLUMNS else 0
            sentences += (
                [Tagged([], [])] * gap + [sentence] + [Tagged([], [])] * (piece.layout.format != COLUMNS)
            )
            line = sentence.line + len(sentence.words)
        if piece.text and piece.layout.format == COLUMNS:
            sentences += [Tagged([], [])] * (piece.line + len(split_lines(piece.text)) - line)
        counts.append(len(sentences) - before)
    doc = Doc.of_words([sentence.words for sentence in sentences])
    doc.places = [Place(*sentence[2:]) for sentence in sentences]
    return doc.with_columns({GOLD: [tag for sentence in sentences for tag in sentence.tags]}), counts


def raw_shape(*, paragraphs: bool = False, books: bool = False) -> Shape:
    """Read raw text by lines or by `paragraphs`. With `books`, a file in mARkdown is read as that."""
    pieces = partial(_raw_pieces, paragraphs=paragraphs, books=books)
    return Shape(pieces, partial(_texts, _paragraphs if paragraphs else _lines))


def read_cells(pieces: Sequence[Piece]) -> tuple[Doc, list[int]]:
    """Make a text of each cell in some pieces of a table."""
    return _texts(cells_of, pieces)


def column_shape(name: str) -> Shape:
    """Read one column of CSV, TSV or JSON Lines. Each cell is a text."""
    return Shape(partial(table_pieces, column=name), read_cells, not_a_table)


LINES = raw_shape()
TOKENS = Shape(_token_pieces, _tokens, None)
