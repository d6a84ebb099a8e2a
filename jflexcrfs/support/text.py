"""Work on words that stays cheap whatever the input: remembering a function of them, and normalising them."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypeVar
from unicodedata import normalize

Value = TypeVar("Value")
Form = Literal["NFC", "NFD", "NFKC"]

MAX_WORDS = 100_000
MAX_WORD_LENGTH = 100
MAX_MARKS = 200

# `re` has no class of marks. This one holds them all, with two letters that NFKC turns into marks.
_LONG_RUN = re.compile(rf"((?:[^\w\s]|[\uff9e\uff9f]){{{MAX_MARKS}}})")


class Memo(dict[str, Value]):
    """`memo[word]` is `function(word)`, computed once. Unlike `lru_cache`, it never holds on to a huge word."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._function,)

    def __missing__(self, word: str) -> Value:
        value = self._function(word)
        if len(word) <= MAX_WORD_LENGTH:
            if len(self) >= MAX_WORDS:
                self.clear()
            self[word] = value
        return value


def normalized(form: Form, text: str) -> str:
    """Do `unicodedata.normalize` in linear time.

    It sorts a run of combining marks in time that grows with the square of the run's length, so a run far
    longer than any language has is normalised in parts.
    """
    if len(text) <= MAX_MARKS:
        return normalize(form, text)
    return "".join([normalize(form, part) for part in _LONG_RUN.split(text)])


def composed(text: str) -> str:
    """Give a text in NFC."""
    return normalize("NFC", text) if len(text) <= MAX_MARKS else normalized("NFC", text)
