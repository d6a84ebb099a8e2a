"""Find the tokens of Arabic text, and reduce each to a standard spelling.

The text itself is never rewritten. Tokens are slices of it, so offsets hold by construction,
and only a token's spelling is normalised.
"""

import re

from jflexcrfs.support.text import Memo, normalized

MAX_STOPS = 80

LETTERS = (
    "\u0621-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06fc\u06ff"
    "\u0750-\u077f\u08a0-\u08c8"
    # Presentation forms, without the shaped vowel marks and the ligatures of whole phrases.
    "\ufb50-\ufbb1\ufbd3-\ufc5d\ufc64-\ufcf1\ufcf5-\ufd3d\ufd50-\ufdc7\ufdf0-\ufdf9\ufe80-\ufefc"
)
# Vowel marks, Quranic marks and the kashida, with their presentation forms.
_MARKS = (
    "\u0300-\u036f\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
    "\u08ca-\u08ff\ufc5e-\ufc63\ufcf2-\ufcf4\ufe00-\ufe0f\ufe70-\ufe7f"
)
# Direction marks, joiners, the soft hyphen and the byte-order mark.
_INVISIBLE = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_SILENT = _MARKS + _INVISIBLE
_FOREIGN = rf"[^\W\d_{LETTERS}{_MARKS}\ufdfa\ufdfb]"

TOKEN = re.compile(
    rf"([{LETTERS}][{LETTERS}{_MARKS}]*(?:[{_INVISIBLE}]+[{LETTERS}{_MARKS}]+)*"
    rf"|\d(?:[{_SILENT}]*(?:[.,:/\u066b\u066c][{_SILENT}]*)?\d)*"
    rf"|{_FOREIGN}(?:[{_INVISIBLE}]*(?:{_FOREIGN}|[{_MARKS}]))*"
    rf"|\.{{1,{MAX_STOPS}}}"
    rf"|[^\s{_SILENT}])"
)
"""An Arabic word, a number or date, a word in another script, a run of stops, or one symbol."""

_ARABIC_WORD = re.compile(f"[{LETTERS}]+")
_PLAIN_WORD = re.compile("[\u0621-\u063a\u0641-\u064a]+")
_INVISIBLE_RUN = re.compile(f"[{_INVISIBLE}]+")
_SILENT_RUN = re.compile(f"[\\s{_SILENT}]+")
_STRETCHED = re.compile(f"([{LETTERS}])\\1\\1+")
# Where a stretched lam stands for two: after the article or the preposition, and in "Allah".
_DOUBLE_LAM = re.compile("^([وف]?(?:[بك]?ا)?)ل{3,}|(ا)ل{3,}(?=ه$)")
_DIGIT = re.compile(r"\d")
_STANDARD = str.maketrans("ٱیکہھۃ٫٬٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "ايكههة.," + "0123456789" * 2)
_PUNCTUATION = str.maketrans("،؛؟۔٪«»“”„‘’–—[]{}", ",;?.%" + '"' * 7 + "--()()")
_LETTER_FOLDS = (("أ", "ا"), ("إ", "ا"), ("آ", "ا"), ("ى", "ي"))


def normalize(token: str) -> str:
    """Return a token in standard spelling.

    Vowel marks, kashidas and direction marks go. Presentation forms, alef wasla, Persian
    letters and Arabic-Indic digits become the usual characters, and a letter written three or
    more times is written once. A token of marks alone becomes the empty string.
    """
    if not _PLAIN_WORD.fullmatch(token):
        # The second pass composes a hamza with a yeh that was Persian during the first.
        token = normalized("NFKC", token).translate(_STANDARD)
        token = _SILENT_RUN.sub("", normalized("NFC", token))
    if _STRETCHED.search(token):
        token = _STRETCHED.sub(r"\1", _DOUBLE_LAM.sub(r"\1\2لل", token))
    return token


def _fold(token: str) -> str:
    """Return the form of a token that models see.

    Beyond `normalize`, it drops the differences that writers do not keep up: hamza on alef,
    and the dots of a final yeh. Every digit becomes 0. A corpus word with punctuation or a
    number attached is reduced to its longest run of Arabic letters.
    """
    word = normalize(token)
    if not _PLAIN_WORD.fullmatch(word):
        runs = _ARABIC_WORD.findall(word)
        if not runs:
            word = _DIGIT.sub("0", word).translate(_PUNCTUATION)
            return "." if word and not word.strip(".") else word
        word = max(runs, key=len)
    for written, folded in _LETTER_FOLDS:
        word = word.replace(written, folded)
    return word


fold = Memo(_fold).__getitem__


def is_arabic(form: str) -> bool:
    """Tell whether a folded form is a word in Arabic letters."""
    return "\u0621" <= form[:1] <= "\u06d3" and form[0].isalpha()


def without_invisibles(text: str) -> str:
    """Remove direction marks and the other characters that have no shape."""
    return _INVISIBLE_RUN.sub("", text)


def without_letters(word: str, count: int) -> str:
    """Remove a word's first letters with their marks, and keep the spelling of the rest."""
    rest = normalize(word)[count:]
    # The shortest tail would lose a stretched letter, and a ligature such as lam-alef has no tail at all.
    tails = (word[at:] for at in range(count, min(len(word), 200)) if _ARABIC_WORD.match(word, at))
    return next((tail for tail in tails if normalize(tail) == rest), rest)
