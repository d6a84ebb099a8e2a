"""Java's reading of a syllable, by which it recognises reduplicated words."""

import re
import unicodedata

_TONELESS = {
    ord(unicodedata.normalize("NFC", vowel + tone)): vowel
    for vowel in "aăâeêioôơuưy"
    for tone in "\u0300\u0301\u0303\u0309\u0323"
}
# In each list the first match wins, even if the rest of the syllable then fails.
_ONSET = re.compile("ngh|ng|gh|ph|ch|tr|nh|kh|th|gi|[mbvtđnxslhrdgqkc]")
_VOWELS = re.compile("(o(?=[ae])|u(?=[aăâeêoôơuưy]))?(iê|yê|ia|ya|ươ|ưa|uô|ua|oo|[êeaưăoơâôuiy])")
_CODAS = frozenset(["", "ng", "nh", "ch", *"ptcmnuoyi"])


def reduplication(word: str) -> tuple[str, ...]:
    """Give `fr` for two syllables that are equal but for tone, or else `pr` for two that rhyme."""
    head, _, tail = word.rstrip("_").partition("_")
    # Most words fail on their last letters, which is quick to see.
    if (
        not head
        or not tail
        or _TONELESS.get(ord(head[-1]), head[-1]) != _TONELESS.get(ord(tail[-1]), tail[-1])
    ):
        return ()
    first, second = onset_and_rhyme(head), onset_and_rhyme(tail)
    if not first or not second:
        return ()
    return ("fr",) if first == second else ("pr",) if first[1] == second[1] else ()


def onset_and_rhyme(syllable: str) -> tuple[str, str] | None:
    """Cut a lower-case syllable into its onset and its toneless rhyme, or give None if it is not valid."""
    parts = syllable_parts(syllable)
    return parts and (parts[0], "".join(parts[1:]))


def syllable_parts(syllable: str) -> tuple[str, str, str, str] | None:
    """Give a valid syllable's onset, glide, toneless nucleus and coda."""
    onset = _ONSET.match(syllable)  # With its tone mark, the i of gì is no part of the onset.
    start = onset.end() if onset else 0
    vowels = _VOWELS.match(syllable.translate(_TONELESS), start)
    if not vowels or syllable[vowels.end() :] not in _CODAS:
        return None
    return syllable[:start], vowels[1] or "", vowels[2], syllable[vowels.end() :]
