"""Composing letters with their tone marks."""

import re

from jflexcrfs.support.text import composed
from jvntagger.legacy.formats import is_exact

_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_VOWEL_AND_TONE = re.compile(f"[aăâeêioôơuưy]{_TONE.pattern}")


class CompositeUnicode2Unicode:
    """Puts text in NFC. Exact mode composes only a small vowel with a tone mark, as Java's 60 pairs do."""

    def __init__(self, *, exact: bool | None = None) -> None:
        self.exact = is_exact(exact)

    def convert(self, text: str) -> str:
        """Give the composed text."""
        if not self.exact:
            return composed(text)
        return _VOWEL_AND_TONE.sub(_as_one, text) if _TONE.search(text) else text


def _as_one(pair: re.Match[str]) -> str:
    return composed(pair[0])
