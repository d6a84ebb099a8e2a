"""Persian spelling: the form that is printed, and the folded key under which words are compared."""

import re

from jflexcrfs.support.text import normalized

NON_JOINER = "\u200c"

_LETTERS = {"ي": "ی", "ى": "ی", "ك": "ک", "ۀ": "ه", "ة": "ه", "ھ": "ه", "\u06d5": "ه", "\u00ad": NON_JOINER}
# Vowel marks, a hamza that NFKC joined to no letter, kashida, and the marks of direction and width.
SILENT = "\u064b-\u065f\u0670\u0640\u061c\u200b\u200d-\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_SILENT = re.compile(f"[{SILENT}]")
_FOLDS = str.maketrans("آأإٱؤئ", "ااااوی", f"ء{NON_JOINER} _")
# Most words are only of letters that neither `normalise` nor `fold` changes.
_is_plain = re.compile("[ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی]*").fullmatch


def normalise(text: str) -> str:
    """Write a text with Persian yeh and kaf, and without vowel marks, kashida or direction marks."""
    if _is_plain(text):
        return text
    text = normalized("NFKC", text)
    for other, letter in _LETTERS.items():
        text = text.replace(other, letter)
    return _SILENT.sub("", text)


def fold(word: str) -> str:
    """Give the key of a word that is normalised already: joiners, spaces, hamza and madda do not count."""
    return word if _is_plain(word) else word.translate(_FOLDS)


def spelling_of(start: str, word: str) -> str:
    """Give the start of a normalised word as it is spelled there, given the key of that start."""
    size = max(size for size in range(len(word) + 1) if len(fold(word[:size])) <= len(start))
    return word[:size].replace("_", " ").strip(f" {NON_JOINER}")


def word_set(words: str) -> frozenset[str]:
    """Give the keys of some words that have spaces between them."""
    return frozenset(map(fold, words.split()))
