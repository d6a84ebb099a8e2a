"""Java's reading of a syllable, by which it recognises reduplicated words."""

import re
import unicodedata
from functools import lru_cache

_TONELESS = {
    ord(unicodedata.normalize("NFC", vowel + tone)): vowel
    for vowel in "aăâeêioôơuưy"
    for tone in "\u0300\u0301\u0303\u0309\u0323"
}
# In each list the first match wins, even if the rest of the syllable then fails.
_ONSET = re.compile("ngh|ng|gh|ph|ch|tr|nh|kh|th|gi|[mbvtđnxslhrdgqkc]")
_VOWELS = re.compile("(o(?=[ae])|u(?=[aăâeêoôơuưy]))?(iê|yê|ia|ya|ươ|ưa|uô|ua|oo|[êeaưăoơâôuiy])")
_CODAS = frozenset(["", "ng", "nh", "ch", *"ptcmnuoyi"])


@lru_cache(1 << 14)
def onset_and_rhyme(syllable: str) -> tuple[str, str] | None:
    """Cut a lower-case syllable into its onset and its toneless rhyme, or give None if it is not valid."""
    onset = _ONSET.match(syllable)  # With its tone mark, the i of gì is no part of the onset.
    start = onset.end() if onset else 0
    vowels = _VOWELS.match(syllable.translate(_TONELESS), start)
    if not vowels or syllable[vowels.end() :] not in _CODAS:
        return None
    return syllable[:start], vowels[0] + syllable[vowels.end() :]
