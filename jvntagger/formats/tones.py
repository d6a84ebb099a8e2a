"""Writing Vietnamese in one spelling: NFC, with the tone marks where PhoBERT's vocabulary has them."""

import re

from jflexcrfs.support.text import Memo, composed, normalized
from jvntagger.doc import WORD, Doc

NORMAL = "normal"  # A Doc with this column has respelled words, which are no longer slices of its texts.

_TONE = "[\u0300\u0301\u0303\u0309\u0323]"
# In a decomposed syllable: an onset with its glide, the tone on that glide, and the vowel and coda after it.
_TONED_GLIDE = re.compile(
    rf"(?<![^\W_])(?<![\u0300-\u036f])([b-dđghklmnprstvx]{{0,3}}(?:o(?={_TONE}[ae])|u(?={_TONE}y))|qu)({_TONE})"
    r"([aeioy][\u0302\u0306\u031b]?)(?=(?:[acimnoptuy]|ch|n[gh])?(?![^\W\d_]|[\u0300-\u036f]))",
    re.IGNORECASE,
)


def normal_spelling(text: str) -> str:
    """Give a text in NFC, with `hoà`, `khoẻ` and `thuỷ` for `hòa`, `khỏe` and `thủy`. Letter case is kept."""
    return composed(_TONED_GLIDE.sub(r"\1\3\2", normalized("NFD", text)))


_NORMAL_WORDS = Memo(normal_spelling)


def with_normal_words(doc: Doc) -> Doc:
    """Respell a Doc's words. Their offsets still refer to its texts."""
    words = list(map(_NORMAL_WORDS.__getitem__, doc[WORD]))
    return doc.with_columns({WORD: words, NORMAL: words})


def spellings(doc: Doc) -> list[str]:
    """Give each token exactly as its text has it, unless it was respelled."""
    return doc[NORMAL] if NORMAL in doc else doc.slices()
