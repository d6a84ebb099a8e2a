"""Cutting raw Arabic text into sentences of tokens."""

from itertools import accumulate, compress, count, pairwise
from typing import NamedTuple

from jvntagger.arabic.spelling import MAX_STOPS, TOKEN, fold

STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"')]»”’")
_RAW_STOPS = frozenset([*"!?؟۔…", *("." * size for size in range(1, MAX_STOPS + 1))])


class Passage(NamedTuple):
    """A text with its tokens, and how many of them each sentence has.

    `pieces` is the text cut into what comes before the first token, that token, what comes before the
    second, and so on. Offsets are worked out from it only when they are needed.
    """

    text: str
    pieces: list[str]
    lengths: list[int]

    @classmethod
    def of_text(cls, text: str, *, unwrapped: bool = False) -> "Passage":
        """Find the tokens and sentences of raw text. Any line end ends one or, if `unwrapped`, a blank line."""
        pieces = TOKEN.split(text)
        tokens = pieces[1::2]
        ends = {0, len(tokens)}
        for at in compress(count(), map(_RAW_STOPS.__contains__, tokens)):
            ends.add(_sentence_end(pieces, at))
        if "\n" in text:
            ends.update(at for at, gap in enumerate(pieces[::2]) if gap.count("\n") > unwrapped)
        return cls(text, pieces, [end - start for start, end in pairwise(sorted(ends))])

    @classmethod
    def of_words(cls, words: list[str]) -> "Passage":
        """Make one sentence of words that are already split, with a space between each two."""
        pieces = [" "] * (2 * len(words) + 1)
        pieces[0] = pieces[-1] = ""
        pieces[1::2] = words
        return cls("".join(pieces), pieces, [len(words)] if words else [])

    @property
    def tokens(self) -> list[str]:
        """The tokens of all the sentences, as they are written."""
        return self.pieces[1::2]

    @property
    def offsets(self) -> list[int]:
        """Where the first token starts and ends, then the second, and so on."""
        return list(accumulate(map(len, self.pieces)))


def split_sentences(text: str) -> list[list[str]]:
    """Give the tokens of each sentence, as they are written."""
    passage = Passage.of_text(text)
    tokens = passage.tokens
    return [tokens[start:end] for start, end in pairwise(accumulate(passage.lengths, initial=0))]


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
