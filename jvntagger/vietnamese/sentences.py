"""Finding the sentences of a line."""

import re

from jflexcrfs.support.reading import BOM
from jflexcrfs.support.text import composed
from jvntagger.vietnamese.atoms import ATOMS

# A stop, the brackets and quotation marks that close with it, and the space before more text.
_BREAK = re.compile(r"[.!?…](?:[\"'”’»)\]]|\s+[”»)\]])*\s+(?=\S)")
_CLOSING_QUOTE = re.compile(r"\"\s+(?=\S)")
_INITIAL = re.compile("[A-ZĐ]|[CKNPT]h|Ng|Tr").fullmatch
_OPENING_BOM = re.compile(rf"(?<!\S){BOM}+")
LOOK_BACK = 24


def visible(text: str) -> str:
    """Give a copy of the same length, with a space for each byte-order mark that opens a word."""
    return _OPENING_BOM.sub(lambda marks: " " * len(marks[0]), text) if BOM in text else text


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


def sentence_spans(line: str) -> list[tuple[int, int]]:
    """Give the start and the end of each sentence of a line that has no white space at its ends."""
    spans = []
    start, end = 0, len(line)
    counted = quotes = 0
    for match in _BREAK.finditer(line):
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
    if line[stop] != ".":
        return True
    *earlier, last = ATOMS[composed(line[max(start, stop - LOOK_BACK) : stop + 1].split()[-1])]
    if last != ".":
        return last.startswith((".", "v.v"))  # Dots end a sentence, and an abbreviation does not.
    if not earlier:
        return True
    is_numbering = earlier[-1].isdecimal() and stop - len(earlier[-1]) == start
    return not is_numbering and not _INITIAL(earlier[-1])
