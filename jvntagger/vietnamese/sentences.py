"""Finding the sentences of a line."""

import re
from unicodedata import combining

from jflexcrfs.support.text import composed
from jvntagger.vietnamese.atoms import ATOMS
from jvntagger.vietnamese.spelling import CAPITALS, INVISIBLE

# A stop, the brackets and quotation marks that close with it, and the space before more text.
_CLOSED = r"(?:[\"'”’»)\]]|\s+[”»)\]])*\s+(?=\S)"
SPACED_BREAK = re.compile(f"[.!?…]{_CLOSED}")
# In raw text the space may be left out, between a word in lower case and one with a capital: `tốt.Giao`.
_LOWER = rf"(?:[^\W\d_{CAPITALS}]|[\u0300-\u036f])"
_BREAK = re.compile(f"[.!?…](?:{_CLOSED}|(?<={_LOWER}.)(?=[{CAPITALS}]{_LOWER}))")
_ADDRESS = re.compile(r"[/@\\]|www\.")
_CLOSING_QUOTE = re.compile(r"\"\s+(?=\S)")
_INITIAL = re.compile("[A-ZĐ]|[CKNPT]h|Ng|Tr").fullmatch
# With a full stop, these end a sentence only before a capital: `5 tr. đồng`.
UNITS = frozenset("tr ng ngh đ vd VD".split())
_INVISIBLES = re.compile(f"[{INVISIBLE}]+")
_GAP = re.compile(r"\s+")
LOOK_BACK = 24
LONGEST_ADDRESS = 300


def visible(text: str) -> str:
    """Give a copy of the same length, with a space for each invisible character that is not inside a word."""
    return text if text.isprintable() else _INVISIBLES.sub(_blanked, text)


def _blanked(run: re.Match[str]) -> str:
    before, after = run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    is_inside = after.isalnum() and (before.isalnum() or bool(before and combining(before)))
    return run[0] if is_inside else " " * len(run[0])


def unwrapped(text: str) -> str:
    """Blank the line ends inside paragraphs, so that offsets still hold."""
    return _GAP.sub(lambda gap: " " * len(gap[0]) if gap[0].count("\n") == 1 else gap[0], text)


def text_spans(text: str) -> list[tuple[int, int]]:
    """Give the start and the end of each sentence of a `visible` text. No sentence runs past a line end."""
    spans, offset = [], 0
    for line in text.replace("\r", "\n").split("\n"):
        start, end = len(line) - len(line.lstrip()), len(line.rstrip())
        if _BREAK.search(line):
            spans += [
                (offset + start + low, offset + start + high) for low, high in sentence_spans(line[start:end])
            ]
        elif start < end:
            spans.append((offset + start, offset + end))
        offset += len(line) + 1
    return spans


def sentence_spans(line: str, breaks: re.Pattern[str] = _BREAK) -> list[tuple[int, int]]:
    """Give the start and the end of each sentence of a line that has no white space at its ends."""
    spans = []
    start, end = 0, len(line)
    counted = quotes = 0
    for match in breaks.finditer(line):
        quotes, counted = quotes + line.count('"', counted, match.end()), match.end()
        following = match.end()
        if quotes % 2 and line[following] == '"' and not line[following + 1 : following + 2].strip():
            closing = _CLOSING_QUOTE.match(line, following)
            following = closing.end() if closing else end
        if following < end and _ends_sentence(line, start, match.start(), following):
            spans.append((start, start + len(line[start:following].rstrip())))
            start = following
    return [*spans, (start, end)] if start < end else spans


def _ends_sentence(line: str, start: int, stop: int, following: int) -> bool:
    if line[following] in ".,;:!?…":
        return False
    # After a quotation, a bracket or a row of dots, lower case goes on with the sentence.
    if line[following].islower() and (
        line[stop:following].rstrip() not in ".!?" or line[stop - 1 : stop] == "."
    ):
        return False
    if following == stop + 1 and _ADDRESS.search(_chunk_around(line, stop)):
        return False
    if line[stop] != ".":
        return True
    *earlier, last = ATOMS[composed(line[max(start, stop - LOOK_BACK) : stop + 1].split()[-1])]
    if last != ".":
        return last.startswith((".", "v.v"))  # Dots end a sentence, and an abbreviation does not.
    if not earlier:
        return True
    is_numbering = earlier[-1].isdecimal() and stop - len(earlier[-1]) == start
    is_unit = earlier[-1].lstrip("0123456789,") in UNITS and line[following].islower()
    return not (is_numbering or is_unit or _INITIAL(earlier[-1]))


def _chunk_around(line: str, at: int) -> str:
    return line[max(0, at - LONGEST_ADDRESS) : at].split()[-1] + line[at : at + LONGEST_ADDRESS].split()[0]
