"""Remembering a function of words, within a bound."""

from collections.abc import Callable
from typing import Any, TypeVar

Value = TypeVar("Value")

MAX_WORDS = 100_000
MAX_WORD_LENGTH = 100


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
