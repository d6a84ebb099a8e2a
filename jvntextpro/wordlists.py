"""The segmenter's three word lists, read as Java reads them, and searched a whole batch at a time.

A phrase is found by a 64-bit key that is made from its syllables' hashes, so no phrase is ever spelled out.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from hashlib import blake2b
from itertools import count, takewhile
from typing import Any

import numpy as np

from jflexcrfs.keytable import build_table, find_rows
from jflexcrfs.support.arrays import Arrays, Ints, pack_strings, unpack_strings
from jflexcrfs.support.cache import cached
from jflexcrfs.support.reading import split_lines
from jflexcrfs.support.text import Memo, composed
from jflexcrfs.writing import encode
from jvntagger.features.folder import StageFolder
from jvntextpro.text import trim, with_lf, without_bom, without_escapes

DICTIONARY_FILE, LOCATION_FILE, NAME_FILE = FILES = ("VNDic_UTF-8.txt", "vnlocations.txt", "vnpernames.txt")
DICTIONARY = "vietnamese_dict"  # The one list that is searched in lower case.
LISTS = (DICTIONARY, "family_name", "middle_name", "last_name", "location")
HEADWORD = "##"
HASH_BYTES = 8
KEY_MASK = (1 << 8 * HASH_BYTES) - 1

_OTHER_BLANK = re.compile(r"[^\S \n]")
_HASHES = np.dtype([("lower", "<i8"), ("written", "<i8"), ("needs_trimming", "?")])


class WordLists:
    """The lists of one folder."""

    def __init__(self, arrays: Arrays, compose: bool) -> None:
        self._arrays, self._compose = arrays, compose
        self._hashes = Memo(partial(_hashes_of, compose))

    def __reduce__(self) -> tuple[Any, ...]:
        return WordLists, (self._arrays, self._compose)

    @classmethod
    def load(cls, folder: StageFolder, exact: bool) -> "WordLists":
        """Read a folder's lists, through the cache."""
        sources: list[str | bytes] = ["word lists", str(exact), *map(folder.read, FILES)]
        return cls(cached(sources, lambda: _index(read_lists(folder, exact))), compose=not exact)

    def lists_of(self, syllable: str) -> int:
        """Give a bit for each of `LISTS` that has this syllable alone."""
        if not syllable:
            return 0
        form, in_dictionary = trim(syllable), 1 << LISTS.index(DICTIONARY)
        return self._alone.get(form, 0) & ~in_dictionary | self._alone.get(form.lower(), 0) & in_dictionary

    def find(self, syllables: Sequence[str], searches: Sequence[tuple[str, Sequence[int]]]) -> list[Ints]:
        """For each list and offsets, say of every place whether the syllables at them make a listed phrase.

        An empty syllable stands outside any sentence, and the places near the two ends mean nothing.
        """
        hashes = np.frombuffer(b"".join(map(self._hashes.__getitem__, syllables)), _HASHES)
        multiplier, found = self._arrays["multiplier"], []
        for name, offsets in searches:
            column = hashes["lower" if name == DICTIONARY else "written"]
            keys = np.full(len(syllables), _hash(name), np.uint64).view(np.int64)
            for offset in offsets:
                keys = keys * multiplier + np.roll(column, -offset)
            if hashes["needs_trimming"].any():  # Only in exact mode, where a syllable may hold a tab.
                self._trim(keys, syllables, hashes["needs_trimming"], name, offsets)
            found.append(find_rows(self._arrays, keys[None])[0] > 0)
        return found

    def _trim(
        self, keys: Ints, syllables: Sequence[str], odd: Ints, name: str, offsets: Sequence[int]
    ) -> None:
        for place in np.flatnonzero(np.roll(odd, -offsets[0]) | np.roll(odd, -offsets[-1])).tolist():
            parts = [syllables[(place + offset) % len(syllables)] for offset in offsets]
            if all(parts):
                phrase = trim(" ".join(parts))
                form = phrase.lower() if name == DICTIONARY else phrase
                keys.view(np.uint64)[place] = _key(name, form, int(self._arrays["multiplier"][0]))

    @cached_property
    def _alone(self) -> dict[str, int]:
        return dict(zip(unpack_strings(self._arrays["alone"]), self._arrays["bits"].tolist(), strict=True))


def are_needed(lines: Iterable[tuple[str, Sequence[int]]]) -> bool:
    """Say whether any line of a template, given as its kind and its offsets, consults the lists."""
    return any(kind in LISTS for kind, _ in lines)


def read_lists(folder: StageFolder, exact: bool) -> dict[str, Collection[str]]:
    """Give the phrases of each of `LISTS`. The default mode reads them in NFC, and any blank as a space."""

    def read(name: str) -> list[str]:
        if exact:
            return split_lines(with_lf(without_escapes(folder.read(name).decode("utf-8", "surrogateescape"))))
        text = with_lf(without_bom(composed("\n".join(folder.lines(name)))))
        return [line.strip() for line in split_lines(_OTHER_BLANK.sub(" ", text))]

    lines: Iterable[str] = read(DICTIONARY_FILE)
    if exact:
        lines = takewhile(lambda line: len(line) >= len(HEADWORD), lines)
    words = {line.removeprefix(HEADWORD).lower() for line in lines if line.startswith(HEADWORD)}
    names = [name.split(" ") for name in map(trim, read(NAME_FILE)) if " " in name]
    # A middle name loses its last character, as it did when the models were trained.
    middles = {middle[:-1] for name in names if (middle := " ".join(name[1:-1]))}
    families, lasts = ({name[at] for name in names} for at in (0, -1))
    return dict(
        zip(LISTS, (words, families, middles, lasts, set(map(trim, read(LOCATION_FILE)))), strict=True)
    )


def _index(lists: dict[str, Collection[str]]) -> Arrays:
    alone: dict[str, int] = {}
    phrases = [(name, phrase) for name in LISTS for phrase in sorted(lists[name]) if phrase == trim(phrase)]
    for name, phrase in phrases:
        if " " not in phrase:
            alone[phrase] = alone.get(phrase, 0) | 1 << LISTS.index(name)
    for attempt in count():
        multiplier = _hash(str(attempt)) >> 1 | 1
        keys = np.array([_key(name, phrase, multiplier) for name, phrase in phrases], np.uint64).view(
            np.int64
        )
        if table := build_table(keys, np.ones(len(keys), np.int32)):
            break
    assert table
    bits = np.array(list(alone.values()), np.uint8)
    return table | {"multiplier": np.array([multiplier]), "alone": pack_strings(alone), "bits": bits}


def _key(name: str, phrase: str, multiplier: int) -> int:
    key = _hash(name)
    for syllable in phrase.split(" "):
        key = (key * multiplier + _hash(syllable)) & KEY_MASK
    return key


def _digest(text: str) -> bytes:
    return blake2b(encode(text), digest_size=HASH_BYTES).digest()


def _hash(text: str) -> int:
    return int.from_bytes(_digest(text), "little")


def _hashes_of(compose: bool, syllable: str) -> bytes:
    """Give one record of `_HASHES`. No phrase may match a place outside the sentence, so that hashes as LF."""
    syllable = composed(syllable) if compose else syllable
    written, lower = _digest(syllable or "\n"), syllable.lower()
    return (written if lower == syllable else _digest(lower)) + written + bytes([syllable != trim(syllable)])
