"""Verb groups: a main verb with its auxiliaries, such as گفته شده است or خواهم گفت."""

from collections.abc import Iterator
from typing import NamedTuple

from jvntagger.persian.conjugation import (
    DETACHED_MARKERS,
    PARTICIPLE,
    PAST_STEM,
    PRESENT,
    Conjugator,
    Reading,
)

BECOMING = ("شد", "گردید", "گشت")

_MODALS = {
    marker + stem
    for marker in ("", "ن", "ب", "می", "نمی")
    for stem in ("باید", "بایست", "بایستی", "توان", "شاید")
}
_COPULAS = {"است", "ست", "ام", "ای", "ایم", "اید", "اند"}
_COPULAS |= {stem + person for stem in ("هست", "نیست") for person in ("", "م", "ی", "یم", "ید", "ند")}


class Group(NamedTuple):
    """A group's place in a run of verb tokens, and the readings of its main verb, likeliest first."""

    start: int
    end: int
    readings: list[Reading]
    passive: bool
    is_bare_participle: bool  # Then it may be an adjective, or lean on a later verb.


def split_run(conjugator: Conjugator, run: str) -> list[Group]:
    """Divide consecutive verb tokens, given as their keys with spaces between, into groups. Modals belong to none."""
    words = list(_words(conjugator, run.split(" ")))
    groups = []
    place = 0
    while place < len(words):
        start = words[place].start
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
        groups.append(Group(start, words[place - 1].end, readings, passive, is_bare))
    return groups


class _Word(NamedTuple):
    start: int
    end: int
    key: str
    readings: list[Reading]


def _words(conjugator: Conjugator, keys: list[str]) -> Iterator[_Word]:
    start = 0
    for end, key in enumerate(keys, 1):
        if key not in DETACHED_MARKERS:
            whole = "".join(keys[start:end])
            if whole not in _MODALS:
                yield _Word(start, end, whole, [] if whole in _COPULAS else conjugator.readings(whole))
            start = end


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
