"""Buckwalter's one-to-one transliteration of Arabic script into ASCII."""

import re

_ARABIC = "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىي" + "\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652"
_LATIN = "'|>&<}AbptvjHxd*rzs$SDTZEg_fqklmnhwYy" + "FNKaui~o"
_TO_LATIN = dict(zip(_ARABIC + "\u0670ٱپچڤگ", _LATIN + "`{PJVG", strict=True))
_TO_ARABIC = {latin: arabic for arabic, latin in _TO_LATIN.items()}
_ENCODE = str.maketrans(_TO_LATIN | {latin: "\\" + latin for latin in [*_TO_ARABIC, "\\"]})
_UNIT = re.compile(r"\\(.)|.")


def to_buckwalter(text: str) -> str:
    """Transliterate Arabic letters and marks, and keep every other character.

    A character of the text that the scheme itself uses, such as the N of "CNN", gets a
    backslash in front, so `from_buckwalter` restores any text exactly.
    """
    return text.translate(_ENCODE)


def from_buckwalter(text: str) -> str:
    """Return the text that `to_buckwalter` was given."""
    return _UNIT.sub(lambda unit: unit[1] or _TO_ARABIC.get(unit[0], unit[0]), text)
