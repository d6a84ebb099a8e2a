"""Lists of words: reading them, and finding their words among atoms."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo, composed
from jvntagger.doc import WORD, Doc
from jvntagger.formats.cells import is_number
from jvntagger.formats.lists import list_cells, read_list
from jvntagger.vietnamese.atoms import ATOMS
from jvntagger.vietnamese.spelling import respell

# For each length of word: the bit that a match sets at its first atom, its second, and so on to the one after.
MATCH_BITS = {2: (1, 2, 4), 3: (8, 16, 32, 64), 4: (0, 128, 128, 128)}
INSIDE_PAIR = MATCH_BITS[2][1]
IS_WORD, STARTS_LONGER = 1, 2

_PAIR_BITS = int.from_bytes(MATCH_BITS[2], "little")
# Tables for `bytes.translate`, each of which gives 1 where its flag is set.
_IS_WORD, _STARTS_LONGER = (
    bytes(bool(byte & flag) for byte in range(256)) for flag in (IS_WORD, STARTS_LONGER)
)

_PHRASE = re.compile(
    r'[^,;"]+(?:[,;] [^\d,;"][^,;"]*)+[,; ]*'
)  # Its commas are punctuation, as in a proverb.
_NUMBERING = re.compile(r"^\d+[.)] +(?=\w)")

KEYS = Memo(lambda atom: respell(composed(atom)))


def read_words(paths: Iterable[StrPath], encoding: str = "utf-8") -> list[str]:
    """Read lists that have a word on each line, with or without numbers and notes in other cells."""
    words = []
    for path in paths:
        listed = read_list(path, _listed_word, "words", encoding)
        if not any(len(word_keys(word)) > 1 for word in listed):
            raise FormatError(
                f"{path}: the file lists no word of several syllables, so it would change nothing"
            )
        words += listed
    return words


def _listed_word(line: str) -> str | None:
    cells = [cell for cell in list_cells(line) if not is_number(cell)]
    if len(cells) > 1 and "\t" not in line:
        if _PHRASE.fullmatch(line):
            return line.strip()
        if any(" " in cell or "_" in cell for cell in cells[1:]):
            raise FormatError(
                f"expected one word on a line, with a tab before any notes, found {excerpt(line)}"
            )
    return _NUMBERING.sub("", cells[0]) if cells else None


def word_keys(word: str, joiner: str = "_") -> tuple[str, ...]:
    """Give a listed word as the keys of its atoms. Its syllables are parted by spaces or by `joiner`."""
    return tuple(KEYS[atom] for chunk in word.replace(joiner, " ").split() for atom in ATOMS[chunk])


def can_match(word: str) -> bool:
    """Say whether keys with spaces between them are a word that a `WordList` can hold."""
    return word.count(" ") + 1 in MATCH_BITS and all(map(str.isalpha, word.split(" ")))


class WordList:
    """Words of two to four syllables, as keys with spaces between them. Their matches are a segmenter's evidence."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.words = set(words)
        # For each pair of syllables that starts a word: whether it is one, and whether it starts a longer one.
        # Most words are pairs, and splitting those all at once halves the time that a segmenter takes to open.
        longer = [word for word in self.words if word.count(" ") != 1]
        keys = " ".join(self.words.difference(longer)).split(" ")
        copies: dict[str, str] = {}  # One copy of each syllable stays in the processor's cache.
        keys = list(map(copies.setdefault, keys, keys))
        self._pairs: dict[tuple[str, ...], int] = dict.fromkeys(
            zip(keys[::2], keys[1::2], strict=False), IS_WORD
        )
        self._longer = {tuple(word.split(" ")) for word in longer if word.count(" ") > 1}
        for pair in (word[:2] for word in self._longer):
            self._pairs[pair] = self._pairs.get(pair, 0) | STARTS_LONGER

    def __reduce__(self) -> tuple[Any, ...]:
        return WordList, (self.words,)

    @classmethod
    def of(cls, words: Iterable[str]) -> "WordList":
        """Take words as people write them."""
        return cls(filter(can_match, map(" ".join, map(word_keys, words))))

    def has_pair(self, first: str, second: str) -> bool:
        """Say whether two atoms make a word, or start one."""
        return (KEYS[first], KEYS[second]) in self._pairs

    def matches(self, keys: Sequence[str]) -> str:
        """Give a character for each atom of a sentence, whose low byte is the atom's `MATCH_BITS`."""
        found = bytes(map(self._pairs.get, pairwise(keys), repeat(0)))
        # Most matches are pairs. Read as one long number, their starts get all their bits from one product.
        starts = int.from_bytes(found.translate(_IS_WORD), "little")
        bits = bytearray((starts * _PAIR_BITS).to_bytes(len(keys) + 1, "little"))
        longer, start = found.translate(_STARTS_LONGER), -1
        while (start := longer.find(1, start + 1)) >= 0:
            ahead = tuple(keys[start : start + 4])
            for word in (ahead[:3], ahead):
                if word in self._longer:
                    for at, bit in enumerate(MATCH_BITS[len(word)], start):
                        bits[at] |= bit
        return bits[:-1].decode("latin-1").replace(" ", "\u0120")  # A token holds no space.


class FixedWords:
    """Words that are kept whole. They match whole atoms in any letter case, the longest first."""

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, str):
            raise TypeError("expected a list of words to keep whole, found one string")
        self._words = {
            keys for word in words for keys in (word_keys(word), word_keys(word, " ")) if len(keys) > 1
        }
        self._starts = {keys[:size] for keys in self._words for size in range(1, len(keys) + 1)}

    def __bool__(self) -> bool:
        return bool(self._words)

    def __call__(self, doc: Doc) -> Doc:
        """Make one token of each fixed word among the atoms."""
        keys = tuple(map(KEYS.__getitem__, doc[WORD]))
        continues = np.zeros(len(keys), bool)
        for at, last in doc.bounds():
            while at < last:
                end = reach = at + 1
                while reach <= last and keys[at:reach] in self._starts:
                    end = reach if keys[at:reach] in self._words else end
                    reach += 1
                if end > at + 1:
                    continues[at + 1 : end] = True
                at = end
        return doc.joined(continues, doc.is_glued()) if continues.any() else doc


_DASH = re.compile("([-/])")


def open_dashes(atoms: list[str], known: WordList) -> list[str]:
    """Cut the `tế-xã` of `kinh tế-xã hội`, whose halves belong to their neighbours, but not `ô-tô` or `MiG-21`."""
    parts = [[""], *(_DASH.split(atom) if "-" in atom or "/" in atom else [atom] for atom in atoms), [""]]
    opened: list[str] = []
    for before, pieces, after, atom in zip(parts, parts[1:], parts[2:], atoms, strict=False):
        is_open = False
        if len(pieces) == 3 and all(pieces):
            first, _, last = pieces
            sides = known.has_pair(before[-1], first), known.has_pair(last, after[0])
            is_name = first.istitle() and last.istitle() and (before[-1].istitle() or after[0].istitle())
            # A loan word in lower case may end in a syllable that happens to start a word.
            is_open = all(sides) if first.islower() and last.islower() else any(sides) or is_name
        opened += pieces if is_open else [atom]
    return opened
