"""OpenITI's mARkdown: a book as paragraphs in which the markup is blanked, so that offsets still hold."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

from jvntagger.formats.pieces import Block, Piece, whole_units

MARKDOWN = "mARkdown"  # The layout of a book's pieces.
HEADER_END = "#META#Header#End#"

_PAGE = re.compile(r"Page(?:End)?(V[^\sP]{1,9}P\d+[ABab]?)")
_UNKNOWN_PAGE = re.compile(r"V\w+P0+")
_SIGNS = re.compile(rf"\A\s*(?:######OpenITI#|#META#)|^~~[ \u0621-\u064a]|{_PAGE.pattern}", re.MULTILINE)
_MARKUP = re.compile(
    rf"""^(?:\#{{6}}OpenITI|\#META\#|\#~:|\#\$\#).*      # The header, and lines of notes.
      | ^\#+(?:\ ?(?:\|[A-Z]+\||\$[A-Z_]+\$|@\ RAW\b|[|$@]+))?  # A paragraph, a heading or an entry.
      | ^~~ | %~%                                        # A line that goes on, and the halves of a verse.
      | {_PAGE.pattern} | (?<![A-Za-z])ms[A-Z]?\d+ | Milestone\d+
      | @[A-Z]+(?:@[\w@-]*@|@|\d+)                       # A tag for a quotation, a year or a name.
      | \[\d+\] | \(¬?\d+\)                              # The number of a note.
    """,
    re.MULTILINE | re.VERBOSE,
)
# Neither a blank line nor a page's end opens a paragraph, so `~~` continues past them.
_PARAGRAPH_START = re.compile(r"^(?!~~|(?:[^\S\n]|(?:Page|ms)\w+\b)*$)", re.MULTILINE)


class Passage(str):
    """A paragraph of a book, with a space for each line end and for each character of markup."""

    written: str  # As the file has it.

    def __new__(cls, written: str) -> "Passage":
        passage = super().__new__(cls, _MARKUP.sub(_blanked, written).replace("\n", " "))
        passage.written = written
        return passage

    def page_ends(self) -> list[tuple[int, str]]:
        """Give the offset and the name, such as `V01P029`, of each page that ends here. Page 0 has no name."""
        return [
            (mark.start(), "" if _UNKNOWN_PAGE.fullmatch(mark[1]) else mark[1])
            for mark in _PAGE.finditer(self.written)
        ]


def is_book(start: str) -> bool:
    """Say whether a text's first lines have mARkdown's header or, in an excerpt, its continued lines or pages."""
    return bool(_SIGNS.search(start))


def book_pieces(source: str, first: str, rest: Iterator[Block]) -> Iterator[Piece]:
    """Cut a book between paragraphs, given its first block of lines and the others."""
    header, end, body = first.partition(HEADER_END)
    blocks = chain([(1, "\n" * header.count("\n") + body if end else first)], rest)
    for line, text in whole_units(blocks, source, _last_start, "paragraph"):
        yield Piece(source, line, text, MARKDOWN)


def passages(piece: Piece) -> tuple[list[str], list[int]]:
    """Give a piece's paragraphs, and the number of each one's first line."""
    parts = list(filter(None, _PARAGRAPH_START.split(piece.text)))
    lines = accumulate((part.count("\n") for part in parts[:-1]), initial=piece.line)
    return [Passage(part.rstrip("\n")) for part in parts], list(lines)[: len(parts)]


def _last_start(block: str) -> int:
    return max((start.start() for start in _PARAGRAPH_START.finditer(block)), default=0)


def _blanked(markup: re.Match[str]) -> str:
    return " " * len(markup[0])
