"""Forms of Vietnamese words that ignore how they happen to be typed. Input is in NFC."""

import re

from jflexcrfs.support.text import Memo

# The same syllable is written hòa or hoà. Ð (eth) and ð are common slips for Đ and đ.
_RESPELLINGS = {
    old: new
    for olds, news in (
        ("òa óa ỏa õa ọa", "oà oá oả oã oạ"),
        ("òe óe ỏe õe ọe", "oè oé oẻ oẽ oẹ"),
        ("ùy úy ủy ũy ụy", "uỳ uý uỷ uỹ uỵ"),
        ("ð", "đ"),
    )
    for old, new in zip(olds.split(), news.split(), strict=True)
}
_VARIABLE = re.compile("[òóỏõọ][ae]|[ùúủũụ]y|[ð\u00ad\u200b\u200e\u200f\u2060\ufeff]")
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


def shape(word: str) -> str:
    """Write capitals as `X`, other letters as `x` and digits as `0`, each run once: `Hà_Nội` is `Xx_Xx`."""
    form = "_".join(map(_SYLLABLE_SHAPES.__getitem__, word[:100].split("_")))
    return (_RUNS.sub(_once, form) if "__" in form else form)[:MAX_SHAPE] or "?"


def _syllable_shape(syllable: str) -> str:
    visible = filter(str.isprintable, syllable)
    kinds = ["X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in visible]
    return _RUNS.sub(_once, "".join(kinds))


_SYLLABLE_SHAPES = Memo(_syllable_shape)


def _respelled(match: re.Match[str]) -> str:
    return _RESPELLINGS.get(match[0], "")


def _once(match: re.Match[str]) -> str:
    return match[1]
