"""Forms of Vietnamese words that ignore how they happen to be typed. Input is in NFC."""

import re
from unicodedata import normalize

from jflexcrfs.support.text import Memo

INVISIBLE = "\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
CAPITALS = "A-ZÀ-ÖØ-ÞĂĐĨŨƠƯ" + "".join(map(chr, range(ord("Ạ"), ord("Ỹ") + 1, 2)))
# The same syllable is written hòa or hoà, and ð (eth) is a common slip for đ. A tone is also typed a letter early:
# qủa, gía, ngừơi, víêt.
_TONED = "ùúủũụìíỉĩịỳýỷỹỵừứửữựòóỏõọ"
_EARLY_TONE = f"(?<=q[ùúủũụ])[aeiơ]|(?<=g[ìíỉĩ])[aeouư]|(?<=[{_TONED}])[ăâêôơ]"
# A pattern that starts with a set of characters is searched for several times as fast.
_VARIABLE = re.compile(
    f"[{_TONED}ð{INVISIBLE}](?:(?<=[òóỏõọ])[ae]|(?<=[ùúủũụ])y|{_EARLY_TONE}|(?<![{_TONED}]))"
)
# Plain letters are listed too, since `translate` is slow on a character that its table lacks.
_BARE_LETTERS = {code: normalize("NFD", chr(code))[0] for code in [*range(0x1B1), *range(0x1EA0, 0x1EFA)]}
_BARE_LETTERS |= {ord("đ"): "d", ord("Đ"): "D"}
_DIGITS = re.compile(r"\d+")
_RUNS = re.compile(r"(.)\1+")
MAX_SHAPE = 8
# Words whose full stop is their own, and ends no sentence.
ABBREVIATIONS = "TP Tp tp TX TT TS ThS Ths PGS GS BS Bs KS LS NXB Nxb Mr Mrs Ms Dr St Co Ltd Inc".split()


def respell(word: str) -> str:
    """Give a word in lower case, with one placement of tone marks, and without invisible characters."""
    return _VARIABLE.sub(_respelled, word.lower()) or word


def fold(word: str) -> str:
    """Respell a word, and write `0` for each run of digits."""
    return respell(word) if word.replace("_", "").isalpha() else _DIGITS.sub("0", respell(word))


def without_marks(word: str) -> str:
    """Write a word in plain Latin letters: `Đà_Nẵng` is `Da_Nang`."""
    return word.translate(_BARE_LETTERS)


def shape(word: str) -> str:
    """Write capitals as `X`, other letters as `x` and digits as `0`, each run once: `Hà_Nội` is `Xx_Xx`."""
    form = "_".join(map(_SYLLABLE_SHAPES.__getitem__, word[:100].split("_")))
    return (_RUNS.sub(_once, form) if "__" in form else form)[:MAX_SHAPE] or "?"


def _syllable_shape(syllable: str) -> str:
    if syllable.isalpha() and syllable[1:].islower():
        return "Xx" if syllable[0].isupper() else "x"
    visible = filter(str.isprintable, syllable)
    kinds = ["X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in visible]
    return _RUNS.sub(_once, "".join(kinds))


_SYLLABLE_SHAPES = Memo(_syllable_shape)


def _respelled(match: re.Match[str]) -> str:
    if len(match[0]) == 1:
        return "đ" if match[0] == "ð" else ""
    first, second = normalize("NFD", match[0][0]), match[0][1]
    return normalize("NFC", first[:-1] + second + first[-1])


def _once(match: re.Match[str]) -> str:
    return match[1]
