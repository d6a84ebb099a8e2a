"""Telling Arabic from Vietnamese, and both from any other text."""

import re
from collections.abc import Sequence

from jflexcrfs.support.text import Memo, composed
from jvntagger.arabic.spelling import LETTERS
from jvntagger.vietnamese.spelling import LATIN, without_marks

ARABIC, VIETNAMESE, NEITHER = "ar", "vi", ""
SAMPLE_CHARACTERS = 2000
SAMPLE_WORDS = 20_000

# What a word says for a text's being Vietnamese. The sum must reach CERTAIN.
CERTAIN = 1.0
POSSIBLE = 0.15  # A syllable that English or French could have too, such as `the` or `là`.
FOREIGN_WORD, FOREIGN_NAME = -0.6, -0.05

_ARABIC_LETTER = re.compile(f"[{LETTERS}]")
_ARABIC_WORD = re.compile(f"{_ARABIC_LETTER.pattern}\\S*")
_OWN_LETTER = re.compile("[ĂăĐđĨĩŨũƠơƯưẠ-ỹ\u0309\u031b\u0323]")  # Hardly another language has one of these.
_LATIN_RUN = re.compile(f"[{LATIN}]+")
_SYLLABLE = re.compile("(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdghklmnprstvx])?[aeiouy]{1,3}(?:ch|n[gh]|[cmnpt])?")
# Even without marks, only Vietnamese spells a syllable so.
_OWN_SPELLING = re.compile("^(?:ng|nh|kh|x.)|nh$|uo[cin]|ie[cmnptu]|uy[ae]|(?<!o)o[ci]$|[ai]c$")


def language_of(text: str) -> str:
    """Give the language whose shipped recogniser suits a text, or NEITHER."""
    if not _ARABIC_LETTER.search(text):
        return VIETNAMESE if _evidence(text[:SAMPLE_CHARACTERS]) >= CERTAIN else NEITHER
    if _OWN_LETTER.search(text) and _evidence(text) > len(_ARABIC_WORD.findall(text)):
        return VIETNAMESE
    return ARABIC


def stretches_of(text: str) -> list[tuple[str, str]]:
    """Give a text with its language or, if it has lines in both, each run of lines with its own."""
    if "\n" not in text or not (_ARABIC_LETTER.search(text) and _OWN_LETTER.search(text)):
        return [(text, language_of(text))]
    runs: list[tuple[list[str], str]] = []
    for line in text.splitlines(keepends=True):
        language = language_of(line)
        if runs and language in (runs[-1][1], NEITHER):
            runs[-1][0].append(line)
        else:
            runs.append(([line], language))
    return [("".join(lines), language) for lines, language in runs]


def language_of_corpus(words: Sequence[str]) -> str:
    """Give the language of a corpus, by words from all through it."""
    sample = " ".join(words[:: 1 + len(words) // SAMPLE_WORDS])
    return VIETNAMESE if _evidence(sample) >= CERTAIN + len(_ARABIC_WORD.findall(sample)) else ARABIC


def _evidence(text: str) -> float:
    return sum(map(_EVIDENCE.__getitem__, text.split()))


def _evidence_of_chunk(chunk: str) -> float:
    if "://" in chunk or "@" in chunk:
        return 0
    return sum(map(_evidence_of_word, _LATIN_RUN.findall(composed(chunk))))


def _evidence_of_word(word: str) -> float:
    bare = without_marks(word).lower()
    if not _SYLLABLE.fullmatch(bare):
        return FOREIGN_NAME if word[0].isupper() else FOREIGN_WORD
    if _OWN_LETTER.search(word) or (len(word) > 2 and not word.isascii()):
        return CERTAIN if word[0].isupper() else 2 * CERTAIN
    return CERTAIN if _OWN_SPELLING.search(bare) else POSSIBLE


_EVIDENCE = Memo(_evidence_of_chunk)
