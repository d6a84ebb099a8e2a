"""Verb groups: a main verb with its auxiliaries, such as گفته شده است or خواهم گفت."""

from collections.abc import Iterator
from typing import NamedTuple

from jvntagger.persian.conjugation import (
    DETACHED_MARKERS,
    IMPERATIVE,
    PARTICIPLE,
    PAST,
    PAST_STEM,
    PRESENT,
    Conjugator,
    Reading,
)
from jvntagger.persian.spelling import fold
from jvntagger.persian.stems import BECOMING, common_stems, prefixed_stems
from jvntagger.persian.verb import Verb
from jvntagger.valency.tokens import DEVERBAL_ADJECTIVES, PART_SEPARATOR

_MODALS = {
    marker + stem
    for marker in ("", "ن", "ب", "می", "نمی")
    for stem in ("باید", "بایست", "بایستی", "توان", "شاید")
}
_COPULAS = {"است", "ست", "ام", "ای", "ایم", "اید", "اند"}
_COPULAS |= {stem + person for stem in ("هست", "نیست") for person in ("", "م", "ی", "یم", "ید", "ند")}
_COPULAS |= {"هستن", "نیستن", "هستین", "نیستین"}


class Group(NamedTuple):
    """A group's place in a run of verb tokens, and the readings of its main verb, likeliest first."""

    start: int
    end: int
    readings: list[Reading]
    passive: bool
    is_bare_participle: bool  # Then it may be an adjective, or lean on a later verb.
    joined: str  # What is written as one word with the group, before it: the صحبت of صحبت‌کرد.
    verb: Verb | None  # The likeliest reading that is a built-in verb.
    doubt: str  # The main verb's key, if it is a rarer verb in a form that nouns and adjectives may share.
    is_past_stem: bool
    may_be_noun: bool  # Whether it is one word with no marker and no person.


def split_run(conjugator: Conjugator, run: str) -> list[Group]:
    """Divide consecutive verb tokens, given as their keys with spaces between, into groups. Modals belong to none."""
    words = list(_words(conjugator, run.split(" ")))
    groups = []
    place = 0
    while place < len(words):
        first = place
        place, readings = _main_verb(words, place)
        passive, last = False, readings
        while place < len(words) and _has(last, PARTICIPLE) and words[place - 1].key.endswith("ه"):
            after, helper = _main_verb(words, place)
            past = helper[0].stems[0] if helper and not helper[0].prefix else ""
            if words[place].key not in _COPULAS and past not in ("بود", *BECOMING):
                break
            passive |= past in BECOMING
            place, last = after, helper
        is_bare = _has(last, PARTICIPLE) and words[place - 1].key.endswith("ه")
        groups.append(_group(words[first:place], readings, passive, is_bare))
    return groups


def _group(words: "list[_Word]", readings: list[Reading], passive: bool, is_bare: bool) -> Group:
    main = words[0]
    real = next(filter(_is_real, readings), None)
    verb, doubt, is_stem, may_be_noun = None, "", False, False
    if real:
        verb, is_stem = Verb(*real.stems, real.prefix), real.tense == PAST_STEM
        is_firm = real.marker.endswith("می") or real.tense == PAST or (is_stem and len(words) > 1)
        doubt = "" if is_firm or (real.stems in common_stems() and not real.prefix) else main.key
    if readings and len(words) == 1 and not main.joined:
        may_be_noun = readings[0].tense in (PAST_STEM, IMPERATIVE) and not readings[0].marker
    return Group(
        main.start, words[-1].end, readings, passive, is_bare, main.joined, verb, doubt, is_stem, may_be_noun
    )


def _is_real(reading: Reading) -> bool:
    """Refuse a prefix on a verb that does not take it, as in بازدید, and a rare verb's unmarked present."""
    if reading.prefix:
        return reading.marker.endswith("می") or (reading.prefix, reading.stems) in prefixed_stems()
    return bool(reading.marker) or reading.tense != PRESENT or reading.stems in common_stems()


class _Word(NamedTuple):
    start: int
    end: int
    key: str
    readings: list[Reading]
    joined: str


def _words(conjugator: Conjugator, keys: list[str]) -> Iterator[_Word]:
    start = 0
    for end, key in enumerate(keys, 1):
        if key not in DETACHED_MARKERS:
            whole = "".join(keys[start:end])
            parts = whole.split(PART_SEPARATOR)
            if len(parts) > 1 and conjugator.readings(fold("".join(parts))):
                parts = [fold("".join(parts))]  # A listed verb, which the built-in ones only seemed to end.
            joined = parts.pop(0) if len(parts) > 1 and not _is_helped(conjugator, parts[0]) else ""
            for part in parts:
                if part not in _MODALS:
                    yield _Word(
                        start, end, part, [] if part in _COPULAS else conjugator.readings(part), joined
                    )
                    joined = ""
            start = end


def _is_helped(conjugator: Conjugator, key: str) -> bool:
    """Tell whether the first part of a joined word is a participle or a future auxiliary, and so no element."""
    readings = conjugator.written_readings(key)
    is_participle = _has(readings, PARTICIPLE) and key not in DEVERBAL_ADJECTIVES
    return is_participle or (_has(readings, PRESENT) and readings[0].stems[0] == "خواست")


def _has(readings: list[Reading], tense: str) -> bool:
    return bool(readings) and readings[0].tense == tense


def _main_verb(words: list[_Word], place: int) -> tuple[int, list[Reading]]:
    """Read one word, or a future auxiliary with the past stem after it. Give the next place too."""
    readings = words[place].readings
    if _has(readings, PRESENT) and place + 1 < len(words):
        helper = readings[0]
        stems = [item for item in words[place + 1].readings if item.tense == PAST_STEM and not item.marker]
        if helper.stems[0] == "خواست" and helper.marker in ("", "ن") and stems:
            return place + 2, [item._replace(prefix=item.prefix or helper.prefix) for item in stems]
    return place + 1, readings
