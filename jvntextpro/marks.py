"""The predicates by which JVnTextPro decides whether a `.`, `!` or `?` ends a sentence.

A *chunk* is a run without white space. A mark is described by its own chunk and by the one on each side.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jvntagger.vietnamese.java_attributes import LAST_JAVA_CHARACTER, has_digit, java_attributes
from jvntextpro.text import trim

MARKS = ".!?"
# The numbers that name the nine predicates of a chunk's description.
OWN = "01 02 03 05 06 07 08 09 10".split()
PREVIOUS = "17 18 19 21 22 23 24 25 26".split()
NEXT = "28 29 30 32 33 34 35 36 37".split()
# Each mark's predicates repeat its chunk. So that time stays linear, a chunk gets this many characters of them.
CHUNK_BUDGET = 100_000

_JAVA = java_attributes({})
_is_capitalised, _is_numeral = _JAVA["ic"].values, _JAVA["an"].values
_MARK = re.compile(f"[{MARKS}]")
_REST_AND_NEXT = re.compile(f"[{MARKS}][^ ]*(?= *([^ ]*))")
_BEYOND_JAVA = re.compile("[\U00010000-\U0010ffff]")


class Mark(NamedTuple):
    """A mark at `place` in its text and at `offset` in its chunk. A neighbour that is absent is empty."""

    place: int
    chunk: str
    offset: int
    previous: str
    following: str


class FeatureGenerator:
    """Finds and describes marks. Exact mode drops the first character of a text's first chunk, as Java does."""

    def __init__(self, exact: bool) -> None:
        self.exact = exact

    def marks(self, text: str) -> Iterator[Mark]:
        """Yield the marks of a text, but not its first character."""
        text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
        for found in _REST_AND_NEXT.finditer(text, 1):
            gap = start = text.rfind(" ", 0, found.start()) + 1
            while gap and text[gap - 1] == " ":
                gap -= 1
            previous, following = trim(text[text.rfind(" ", 0, gap) + 1 : gap]), trim(found[1])
            chunk, places = text[start : found.end()], [found.start()]
            if self.exact and not start:
                start, chunk = (
                    (1, chunk[1:]) if chunk[0] <= LAST_JAVA_CHARACTER else (0, f"\udc00{chunk[1:]}")
                )
            if len(found[0]) > 1:
                places = [mark.start() for mark in _MARK.finditer(text, *found.span())]
                places = places[-max(1, CHUNK_BUDGET // len(chunk)) :]
            for place in places:
                yield Mark(place, chunk, place - start, previous, following)

    def get_contexts(self, text: str) -> list[list[str]]:
        """Give the predicates of each mark of a text, in Java's order."""
        return [
            [
                *own_chunk(mark.chunk[: mark.offset], mark.chunk[mark.offset :]),
                *previous_chunk(mark.previous),
                *next_chunk(mark.following),
                *own_sizes(mark.chunk[: mark.offset], mark.chunk[mark.offset :]),
                *next_initial(mark.following),
            ]
            for mark in self.marks(text)
        ]


def own_chunk(head: str, tail: str) -> list[str]:
    """Describe the chunk `head + tail`, whose mark starts the tail, and the part on each side of the mark."""
    before, after = trim(head), trim(tail[1:])
    return [
        *_description(head + tail, OWN),
        f"11={before}",
        f"12={before.lower()}",
        *("13" for _ in _is_capitalised(before)),
        f"14={after}",
        f"15={after.lower()}",
        *("16" for _ in _is_capitalised(after)),
    ]


def own_sizes(head: str, tail: str) -> list[str]:
    """Give the rest of what Java says about a mark's own chunk."""
    chunk, sizes = head + tail, [f"40={_units(trim(head))}", f"41={_units(trim(tail[1:]))}"]
    return ["39"] * ("@" in chunk) + sizes + ["42"] * ("/" in chunk)


def previous_chunk(chunk: str) -> list[str]:
    """Describe the chunk before a mark's."""
    return _description(chunk, PREVIOUS) if chunk else ["27=null"]


def next_chunk(chunk: str) -> list[str]:
    """Describe the chunk after a mark's."""
    if not chunk:
        return ["38=null"]
    predicates, is_capitalised = _description(chunk, NEXT), bool(_is_capitalised(chunk))
    at = 2 + is_capitalised
    predicates[at:at] = ["39"] * (chunk[0] in "\"'`") + ["40"] * is_capitalised
    return predicates


def next_initial(chunk: str) -> list[str]:
    """Give the next chunk's first UTF-16 unit. Half a character is in no model, so one half stands for all."""
    return ["43=" + (chunk[0] if chunk[0] <= LAST_JAVA_CHARACTER else "\ud800")] if chunk else []


def _description(chunk: str, numbers: list[str]) -> list[str]:
    text, lower, capitalised, digit, letter, both, numeral, marks, stops = numbers
    predicates = [f"{text}={chunk}", f"{lower}={chunk.lower()}"]
    if _is_capitalised(chunk):
        predicates.append(capitalised)
    with_digit = has_digit(chunk)
    if with_digit:
        predicates.append(digit)
    if any(map(str.isalpha, _BEYOND_JAVA.sub("", chunk))):
        predicates += [letter, both] if with_digit else [letter]
    elif _is_numeral(chunk):
        predicates.append(numeral)
    count = chunk.count
    found = count(".") + count("!") + count("?")
    return [*predicates, f"{marks}={found}", f"{stops}={found + count(',') + count(':') + count(';')}"]


def _units(text: str) -> int:
    return len(text) + len(_BEYOND_JAVA.findall(text))
