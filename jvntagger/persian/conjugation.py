"""From an inflected word to the stems that it may come from."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from jflexcrfs.support.reading import read_lines
from jvntagger.persian.spelling import fold
from jvntagger.persian.verb import Verb

PREFIXES = ("بر", "در", "باز", "فرو", "فرا", "وا", "ور")
DETACHED_MARKERS = frozenset(prefix + marker for prefix in ("", *PREFIXES) for marker in ("می", "نمی"))
PAST_STEM, PAST, PARTICIPLE, PRESENT, IMPERATIVE = "stem", "past", "participle", "present", "imperative"

_PERSONS = ("م", "ی", "یم", "ید", "ند")
_PERFECTS = ("", "ام", "ای", "است", "ست", "ایم", "اید", "اند")
_CLITICS = ("ش", "شان", "ت", "تان", "مان")
_MARKERS = ("", "می", "نمی", "ن", "ب")

Stems = tuple[str, str]


class Reading(NamedTuple):
    """One way to take a word apart."""

    stems: Stems
    tense: str
    prefix: str
    marker: str  # می, ن or ب, if it has one.
    clitic: bool  # Whether it ends in an object pronoun.


@cache
def families() -> dict[Stems, Stems]:
    """Map each stem pair of the built-in table to the usual variant of its verb, commonest verbs first."""
    table: dict[Stems, Stems] = {}
    for _, line in read_lines(os.path.join(os.path.dirname(__file__), "stems.txt")):
        for entry in line.partition(";")[0].split():
            stem = entry.removesuffix("+")
            if "#" in entry:
                pairs = [Verb.parse(pair)[:2] for pair in entry.split(",")]
            else:
                pairs = [(stem + ending, stem) for ending in (("ید",) if stem == entry else ("د", "ید"))]
            table |= dict.fromkeys(pairs, pairs[0])
    return table


def usual_variant(verb: Verb) -> Verb:
    """Give the same verb on its usual stems: کشاندن for کشانیدن."""
    return Verb(*families().get(verb[:2], verb[:2]), *verb[2:])


class Conjugator:
    """Reads the forms of the built-in verbs, and of any other stem pairs that it is given."""

    def __init__(self, more: Iterable[Stems] = ()) -> None:
        self._bodies: dict[str, list[tuple[int, Stems, str]]] = defaultdict(list)
        for rank, stems in enumerate(dict.fromkeys([*families(), *more])):
            for body, tense in _bodies(*map(fold, stems)):
                self._bodies[body].append((rank, stems, tense))

    def readings(self, key: str) -> list[Reading]:
        """Give the readings of a folded word, likeliest first."""
        found = list(self._readings(key, False))
        if not found:
            for clitic in filter(key.endswith, _CLITICS):
                found += self._readings(key.removesuffix(clitic), True)
        return [reading for _, reading in sorted(found)]

    def _readings(self, key: str, clitic: bool) -> Iterator[tuple[tuple[bool, int], Reading]]:
        for prefix in ("", *filter(key.startswith, PREFIXES)):
            rest = key[len(prefix) :]
            for marker in filter(rest.startswith, _MARKERS):
                body = rest[len(marker) :]
                bodies = [body]
                if marker in ("ن", "ب") and body.startswith("ی"):
                    bodies += [body[1:]] if body.startswith("یا") else ["ا" + body[1:]]  # بیاید and بیفتد.
                for rank, stems, tense in (item for body in bodies for item in self._bodies.get(body, ())):
                    if _allows(marker, tense, bool(prefix), rank):
                        yield (bool(prefix), rank), Reading(stems, tense, prefix, marker, clitic)


def _allows(marker: str, tense: str, is_prefixed: bool, rank: int) -> bool:
    if tense == IMPERATIVE:  # Without a marker most are nouns: only کن, باش, شو and دار are taken.
        return marker in ("ب", "ن") or (not marker and (is_prefixed or rank < 4))
    return marker != "ب" or tense == PRESENT


def _bodies(past: str, present: str) -> Iterator[tuple[str, str]]:
    if past:
        yield past, PAST_STEM
        yield from ((past + ending, PAST) for ending in _PERSONS)
        yield from ((f"{past}ه{ending}", PARTICIPLE) for ending in _PERFECTS)
    yield present, IMPERATIVE
    # A final و is a vowel in گو and جو, and a consonant in رو and شو.
    has_glide = present.endswith("ا") or (present.endswith("و") and past in ("گفت", "جست"))
    yield from ((present + "ی" * has_glide + ending, PRESENT) for ending in ("د", *_PERSONS))
