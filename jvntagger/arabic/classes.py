"""What is known of common Arabic words before any corpus is seen: their frequencies and classes."""

from itertools import count
from typing import Any, NamedTuple

import numpy as np

from jflexcrfs.formats.folder import ModelFolder
from jflexcrfs.support.arrays import Arrays, Ints, pack_strings, unpack_strings
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.text import Memo

CLASSES_FILE = "classes.tsv.xz"
# A line is a folded form and these numbers. `frequency` is in quarters of a Zipf unit (the base-10
# logarithm of uses in a billion words), and `clitics` counts the letters that likely precede the stem.
# Four clusters follow, and then how likely the word is to be of each kind, as rounded log odds.
FIELDS = (
    *("frequency", "clitics"),
    *("usage", "topic", "meaning", "paradigm"),
    *("person", "place", "organisation", "ordinary", "verb", "adjective"),
)
PROCLITIC_LETTERS = "وفبلك"
MAX_CLASS = 1023
MAX_TABLE_BYTES = 200_000_000


def proclitic_lengths(form: str) -> tuple[int, ...]:
    """Give each number of letters that could be a conjunction, a preposition or both, from 0 up."""
    if len(form) < 3 or form[0] not in PROCLITIC_LETTERS:
        return (0,)
    return (0, 1, 2) if form[0] in "وف" and form[1] in "بلك" and len(form) > 3 else (0, 1)


class Split(NamedTuple):
    """A form's likeliest proclitics and stem out of context, and the row of the table that best describes it."""

    form: str
    clitics: str
    stem: str
    row: int | None


class WordClasses:
    """A table of folded forms, each with the numbers that `FIELDS` names. `packed` is its file's content."""

    def __init__(self, forms: list[str], numbers: Ints, packed: bytes = b"") -> None:
        self.rows, self.numbers, self.packed = dict(zip(forms, count())), numbers, packed
        self._frequencies: list[int] = numbers[:, 0].tolist()
        self._clitics: list[int] = numbers[:, 1].tolist()
        self.split = Memo(self._split).__getitem__

    def __reduce__(self) -> tuple[Any, ...]:
        return WordClasses.unpack, (self.packed, CLASSES_FILE)

    @classmethod
    def load(cls, folder: ModelFolder) -> "WordClasses":
        """Open the table in a model folder."""
        return cls.unpack(folder.read(CLASSES_FILE), folder.locate(CLASSES_FILE))

    @classmethod
    def unpack(cls, packed: bytes, name: str) -> "WordClasses":
        """Read the content of a table's file, through the cache."""
        arrays = cached(["word classes", packed], lambda: _parse(packed, name))
        return cls(unpack_strings(arrays["forms"]), arrays["numbers"], packed)

    def frequency(self, form: str) -> int:
        """Give a form's frequency in quarters of a Zipf unit, or 0 if it is too rare to be listed."""
        row = self.rows.get(form)
        return 0 if row is None else self._frequencies[row]

    def host(self, form: str, clitics: int) -> str:
        """Give what follows some proclitics, with the article's letters back where ل swallowed them."""
        rest = form[clitics:]
        if clitics and form[clitics - 1 : clitics + 1] == "لل":
            return max(("ا" + rest, rest, "ال" + rest), key=self.frequency)
        return rest

    def hosts(self, form: str) -> list[str]:
        """Give the form, then whatever remains of it after each possible proclitic."""
        return [form, *(self.host(form, clitics) for clitics in proclitic_lengths(form)[1:])]

    def _split(self, form: str) -> Split:
        row = self.rows.get(form)
        if row is not None:
            clitics = self._clitics[row]
            return Split(form, form[:clitics], self.host(form, clitics) if clitics else form, row)
        for clitics in proclitic_lengths(form)[1:]:
            stem = self.host(form, clitics)
            if stem in self.rows:
                return Split(form, form[:clitics], stem, self.rows[stem])
        return Split(form, "", form, None)


def _parse(packed: bytes, name: str) -> Arrays:
    import lzma

    try:
        archive = lzma.LZMADecompressor()
        text = archive.decompress(packed, MAX_TABLE_BYTES).decode()
        if not archive.eof:
            raise ValueError(f"it is cut off, or over the limit of {MAX_TABLE_BYTES:,} bytes")
        lines = [line for line in text.split("\n") if line and line[0] != "#"]
        columns = range(1, len(FIELDS) + 1)
        numbers = np.loadtxt(lines, np.int16, comments=None, delimiter="\t", usecols=columns, ndmin=2)
        if not ((numbers >= 0) & (numbers <= MAX_CLASS)).all():
            raise ValueError("a number is out of range")
    except (ValueError, OverflowError, lzma.LZMAError) as error:
        raise FormatError(f"{name}: the table of word classes is damaged: {error}") from None
    return {"forms": pack_strings(line.partition("\t")[0] for line in lines), "numbers": numbers}
