"""The kinds of attribute that Java's templates have. Their meanings are Java's, quirks included."""

import re
from collections.abc import Mapping

from jvntagger.features import Attribute, Values, itself
from jvntagger.vietnamese.syllables import reduplication

# Java looks at UTF-16 units, so a character beyond this one is no letter and no digit.
LAST_JAVA_CHARACTER = "\uffff"
_DIGIT = r"[^\D\U00010000-\U0010ffff]"
has_digit = re.compile(_DIGIT).search
_is_numeral = re.compile(rf"[.,%$_]*{_DIGIT}(?:{_DIGIT}|[.,%$_])*").fullmatch


def is_upper(character: str) -> bool:
    """Say whether Java takes a character for upper case."""
    return character.isupper() and character <= LAST_JAVA_CHARACTER


def is_mark(word: str) -> bool:
    """Say whether a word has no letter and no digit."""
    for character in word:
        if (character.isalpha() or character.isdecimal()) and character <= LAST_JAVA_CHARACTER:
            return False
    return True


def all_capitals(word: str) -> Values:
    """`ac`: every character is upper case, `_` or `.`."""
    letters = word.replace("_", "").replace(".", "")
    return ("ac",) if not letters or (letters.isupper() and all(map(is_upper, letters))) else ()


def _if_unusual(word: str) -> str:
    """Pass on a word unless it is plain lower-case syllables, which have none of the flags."""
    is_plain = word.islower() and word.replace("_", "").isalpha() and "_" < word[0] <= LAST_JAVA_CHARACTER
    return "" if is_plain else word


def _if_compound(word: str) -> str:
    return word if "_" in word else ""


def _first_syllable(word: str) -> Values:
    head, joint, _ = word.rstrip("_").partition("_")
    return (head,) if joint else ()


def _last_syllable(word: str) -> Values:
    _, joint, tail = word.rstrip("_").rpartition("_")
    return (tail,) if joint else ()


def _numeral(word: str) -> Values:
    return ("an",) if _is_numeral(word) else ()


def _digit(word: str) -> Values:
    return ("hn",) if has_digit(word) else ()


def _hyphen(word: str) -> Values:
    return ("hyph",) if "-" in word else ()


def _slash(word: str) -> Values:
    return ("hyph",) if "/" in word else ()


def _colon(word: str) -> Values:
    return ("hyph",) if ":" in word else ()


def _initial_capital(word: str) -> Values:
    return ("ic",) if is_upper(word[:1]) and not (word.isupper() and all(map(is_upper, word))) else ()


def _mark(word: str) -> Values:
    return ("mk",) if is_mark(word) else ()


class DictionaryTags:
    """`dict`: one value for each dictionary entry of the word.

    Java's tagger joins several entries into one predicate that no model knows, so `exact` drops them.
    """

    def __init__(self, dictionary: Mapping[str, str], exact: bool) -> None:
        self._dictionary, self._exact = dictionary, exact

    def values(self, word: str) -> Values:
        """Give the word's tags."""
        tags = self._dictionary.get(word, "").split()
        return () if self._exact and len(tags) > 1 else tags


def java_attributes(
    dictionary: Mapping[str, str], *, exact: bool = False, borders: bool = True
) -> dict[str, Attribute]:
    """Give Java's kinds. Without `borders`, as in JVnTextPro, there is no `BS` or `ES`."""
    return {
        "w": Attribute(itself, borders=borders),
        "wj": Attribute(itself, paired=True),
        "prf": Attribute(_first_syllable, view=_if_compound),
        "sff": Attribute(_last_syllable, view=_if_compound),
        "an": Attribute(_numeral, flags=("an",), view=_if_unusual),
        "hn": Attribute(_digit, flags=("hn",), view=_if_unusual),
        "hyph": Attribute(_hyphen, flags=("hyph",), view=_if_unusual),
        "slash": Attribute(_slash, flags=("hyph",), view=_if_unusual),
        "com": Attribute(_colon, flags=("hyph",), view=_if_unusual),
        "ac": Attribute(all_capitals, flags=("ac",), view=_if_unusual),
        "ic": Attribute(_initial_capital, flags=("ic",), view=_if_unusual),
        "mk": Attribute(_mark, flags=("mk",), view=_if_unusual),
        "dict": Attribute(DictionaryTags(dictionary, exact).values),
        "rr": Attribute(reduplication, flags=("fr", "pr"), view=_if_compound),
    }
