"""Cutting raw Arabic text into sentences of tokens."""

from functools import partial
from itertools import compress, count, pairwise

from jvntagger.arabic.spelling import MAX_STOPS, TOKEN, fold
from jvntagger.doc import WORD, Doc

_CLOSERS = frozenset("\"')]»”’")
_RAW_STOPS = frozenset([*"!?؟۔…", *("." * size for size in range(1, MAX_STOPS + 1))])


def cut_texts(doc: Doc, *, paragraphs: bool = False) -> Doc:
    """Find the tokens and sentences of raw texts. Any line end ends one or, with `paragraphs`, a blank line."""
    return doc.cut_by(TOKEN, partial(_sentence_lengths, paragraphs))


def split_sentences(text: str) -> list[list[str]]:
    """Give the tokens of each sentence, as they are written."""
    return cut_texts(Doc([text])).by_sentence(WORD)


def _sentence_lengths(paragraphs: bool, pieces: list[str]) -> list[int]:
    tokens, gaps = pieces[1::2], pieces[::2]
    ends = {0, len(tokens)}
    for at in compress(count(), map(_RAW_STOPS.__contains__, tokens)):
        ends.add(_sentence_end(pieces, at))
    if "\n" in "".join(gaps):
        ends.update(at for at, gap in enumerate(gaps) if gap.count("\n") > paragraphs)
    return [end - start for start, end in pairwise(sorted(ends))]


def _sentence_end(pieces: list[str], stop: int) -> int:
    """Give the number of tokens up to the end of the sentence that a stop ends, or 0 if it ends none."""
    at = 2 * stop + 1
    before = fold(pieces[at - 2]) if stop else ""
    after = pieces[at + 2] if at + 2 < len(pieces) else ""
    is_initial = before.isalpha() and len(before.removeprefix("و") or before) == 1
    is_address = not pieces[at + 1] and after.isascii() and after.isalpha()
    if after in _RAW_STOPS or (pieces[at] == "." and (is_initial or is_address)):
        return 0
    while at + 2 < len(pieces) and pieces[at + 2] in _CLOSERS and not any(map(str.isspace, pieces[at + 1])):
        at += 2
    return at // 2 + 1
