"""An input as pieces of bounded size, each of which can be read without the others."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import MAX_LINE, display_name, read_blocks

Block = tuple[int, str]

_TO_LAST_BLANK_LINE = re.compile(r"(?s:.*)^[^\S\n]*\n", re.MULTILINE)


class Piece(NamedTuple):
    """Whole lines of one input, with the number of the first and what its reader must know, such as a `Layout`."""

    source: str
    line: int
    text: str
    layout: Any = None


PieceReader = Callable[[str], Iterator[Piece]]


def line_pieces(source: str, encoding: str = "utf-8", *, verbatim: bool = False) -> Iterator[Piece]:
    """Cut an input at any line end."""
    return (Piece(source, *block) for block in read_blocks(source, encoding, verbatim=verbatim))


def in_paragraphs(blocks: Iterable[Block], source: str) -> Iterator[Block]:
    """Cut blocks of lines anew, at blank lines."""
    return whole_units(blocks, source, _last_blank_line, "paragraph")


def whole_units(
    blocks: Iterable[Block], source: str, last_end: Callable[[str], int], unit: str
) -> Iterator[Block]:
    """Cut blocks of lines anew, where a `unit` ends. `last_end` gives the last such place in a block, or 0."""
    first, held = 1, ""
    for _, block in blocks:
        if cut := last_end(block):
            yield first, (text := held + block[:cut])
            first, held = first + text.count("\n"), ""
        held += block[cut:]
        if len(held) > MAX_LINE:
            raise FormatError(
                f"{display_name(source)}:{first}: no {unit} ends in the next {MAX_LINE:,} characters"
            )
    if held:
        yield first, held


def _last_blank_line(block: str) -> int:
    match = _TO_LAST_BLANK_LINE.match(block)
    return match.end() if match else 0
