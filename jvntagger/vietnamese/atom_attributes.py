"""What a segmenter knows about an atom, and the template that it trains by default."""

from collections.abc import Mapping, Sequence
from itertools import chain

from jvntagger.features import WORD, Attribute, Values
from jvntagger.vietnamese.spelling import fold, respell, shape
from jvntagger.vietnamese.syllables import onset_and_rhyme
from jvntagger.vietnamese.wordlist import INSIDE_PAIR, KEYS, WordList

BEGIN, INSIDE = "B", "I"
# The columns that hold matches, with their files: the training data's own words, and the user's list.
KNOWN, LISTED = "known", "listed"
LIST_FILES = {KNOWN: "knownwords.txt", LISTED: "wordlist.txt"}
HEADLINE_ATOMS = 7

DEFAULT_ENTRIES = [
    *("s:-2", "s:-1", "s:0", "s:1", "s:-2+s:-1", "s:-1+s:0", "s:0+s:1", "s:-2+s:-1+s:0", "s:-1+s:0+s:1"),
    *("form:-1+form:0", "form:-2+form:-1+form:0", "form:-1+form:0+form:1", "s:-1+form:0", "form:-1+s:0"),
    *("known:0", "knownbits:0", "known:0+form:-1+form:0", "knownpair:0+s:-1", "knownpair:0+s:0"),
    "known:-1+known:0",
]
LIST_ENTRIES = [
    *("listed:0", "listedbits:0", "listed:0+form:-1+form:0", "listedpair:0+s:-1", "listedpair:0+s:0"),
    "listedpair:0+knownpair:0",
]


def _syllable(atom: str) -> Values:
    return (fold(atom),)


def _form(atom: str) -> Values:
    """The shape, marked if the letters are no Vietnamese syllable."""
    key = respell(atom)
    return (shape(atom) + ("!" if key.isalpha() and not onset_and_rhyme(key) else ""),)


def _all_matches(mark: str) -> Values:
    return (str(ord(mark) & 0xFF),)


def _each_match(mark: str) -> Values:
    return [str(bit) for bit in range(8) if ord(mark) >> bit & 1]


def _pair_match(mark: str) -> Values:
    return ("1" if ord(mark) & INSIDE_PAIR else "0",)


ATTRIBUTES = {
    "s": Attribute(_syllable, borders=True),
    "form": Attribute(_form, borders=True),
    **{
        column + suffix: Attribute(values, column)
        for column in LIST_FILES
        for suffix, values in (("", _all_matches), ("bits", _each_match), ("pair", _pair_match))
    },
}


def is_caseless(atoms: Sequence[str]) -> bool:
    """Say whether a sentence's capitals mark no names: it is all in capitals, or every word has one."""
    if any(map(str.islower, atoms)):
        return False
    return " ".join(atoms).isupper() or (len(atoms) >= HEADLINE_ATOMS and all(map(str.istitle, atoms)))


def columns_of(sentences: Sequence[Sequence[str]], lists: Mapping[str, WordList]) -> dict[str, Sequence[str]]:
    """Give the columns for the atoms of consecutive sentences. A caseless sentence is read in lower case."""
    keys = [list(map(KEYS.__getitem__, atoms)) for atoms in sentences]
    forms = chain.from_iterable(map(str.lower, atoms) if is_caseless(atoms) else atoms for atoms in sentences)
    return {WORD: list(forms), **{name: "".join(map(words.matches, keys)) for name, words in lists.items()}}
