"""From an inflected word to the stems that it may come from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from jflexcrfs.support.text import MAX_WORD_LENGTH
from jvntagger.persian.spelling import NON_JOINER, fold, spelling_of
from jvntagger.persian.stems import LIGHT, PREFIXES, Stems, common_stems, families, prefixed_stems

DETACHED_MARKERS = frozenset(prefix + marker for prefix in ("", *PREFIXES) for marker in ("می", "نمی"))
PAST_STEM, PAST, PARTICIPLE, PRESENT, IMPERATIVE = "stem", "past", "participle", "present", "imperative"

_PERSONS = ("م", "ی", "یم", "ید", "ند")
_PERFECTS = ("", "ام", "ای", "است", "ست", "ایم", "اید", "اند")
_CLITICS = ("ش", "شان", "ت", "تان", "مان")
_MARKERS = ("", "می", "نمی", "ن", "ب")
_PROHIBITIVE = "م"  # The older negative of a command: مکن.
_BARE_COMMANDS = 4  # Without a marker most imperatives are nouns, so only کن, باش, شو and دار are taken.

_SPOKEN_PERSONS = ("م", "ی", "ه", "یم", "ید", "ین", "ن", "ند")
_SPOKEN_PERSONS_AFTER_VOWEL = ("م", "ی", "د", "یم", "ید", "ین", "ن")
# Speech shortens these stems. It also says ون for ان, as in می‌دونم, which needs no table.
_SPOKEN_STEMS = {
    "گو": "گ",
    "رو": "ر",
    "شو": "ش",
    "ده": "د",
    "خواه": "خوا خا",
    "ا": "ا یا",
    "اور": "ار یار",
    "گذار": "ذار زار",
    "گذاشت": "ذاشت زاشت",
    "امد": "اومد ومد",
    "نشین": "شین",
    "افت": "فت وفت",
    "افتاد": "فتاد",
    "انداز": "نداز",
    "انداخت": "نداخت",
    "شوی": "شور",
    "ایستاد": "وایساد وایستاد",
    "ایست": "وایس وایست",
}
# Nouns that are made of a word and a light verb's past stem.
_DEVERBAL_NOUNS = frozenset(
    "عملکرد کارکرد رویکرد قرارداد رویداد برونداد یادداشت بهداشت بزرگداشت گرامیداشت نکوداشت پاسداشت چشمداشت "
    "دستاورد رهاورد پیشامد پیامد کارامد ناکارامد روزامد سرامد بسامد خوشامد پیشرفت پسرفت برونرفت پیشنهاد دستبرد "
    "کاربرد راهبرد پیشبرد زیرساخت رهیافت نامزد گوشزد زبانزد دستمزد سررسید صوابدید پسماند داربست بنبست "
    "بامداد استعداد استبداد امتداد استمداد انسداد ارتداد استرداد".split()
)
_UNMARKED_PRESENTS = ("کرد", "بود", "شد", "داشت")
_SHORTEST_START = 3
_ENDS_IN_FUTURE = re.compile("(.*?)(ن?خواه(?:م|ی|د|یم|ید|ند))")
# After a long vowel, a ن is likelier to end the word than to negate the verb: بیان‌کرد, تعیین‌می‌کند.
_ENDS_IN_MARKER = re.compile("(.{3,}?)((?<![اوی])نمی|می|(?<![اوی])ن)")
_JOINER = re.compile(f"[{NON_JOINER}_ ]")

_Bodies = dict[
    str, list[tuple[int, Stems, str]]
]  # The rank, stems and tense of each form without its marker.


class Reading(NamedTuple):
    """One way to take a word apart."""

    stems: Stems
    tense: str
    prefix: str
    marker: str  # می, ن or ب, if it has one.
    clitic: bool  # Whether it ends in an object pronoun.


class Conjugator:
    """Reads the forms of the built-in verbs, and of any other stem pairs that it is given."""

    def __init__(self, more: Iterable[Stems] = ()) -> None:
        self._written: _Bodies = defaultdict(list)
        self._spoken: _Bodies = defaultdict(list)
        self._light_endings: set[str] = set()
        for rank, stems in enumerate(dict.fromkeys([*families(), *more])):
            past, present = map(fold, stems)
            for body, tense in _bodies(past, present):
                self._written[body].append((rank, stems, tense))
            for body, tense in _spoken_bodies(past, present):
                self._spoken[body].append((rank, stems, tense))
            if past in LIGHT or past == "بود":
                self._light_endings |= {body for body, tense in _bodies(past, present) if tense != IMPERATIVE}
        bodies = [*self._written, *self._spoken]
        glided = [variant for body in bodies if body[:1] == "ا" for variant in ("ی" + body, "ی" + body[1:])]
        self._forms = {marker + body for marker in (*_MARKERS, _PROHIBITIVE) for body in (*bodies, *glided)}

    def readings(self, key: str) -> list[Reading]:
        """Give the readings of a folded word, written or colloquial, likeliest first."""
        if not self._may_be_verb(key):
            return []
        written = _with_clitics(self._written, key)
        spoken = [reading for reading in _with_clitics(self._spoken, key) if _is_said(reading)]
        if written and spoken and not _is_likelier(spoken[0], written[0], key):
            return written
        return [*spoken, *written] or self._prohibitives(key)

    def written_readings(self, key: str) -> list[Reading]:
        """Give the readings of a folded word in today's written Persian, likeliest first."""
        return _with_clitics(self._written, key) if self._may_be_verb(key) else []

    def _may_be_verb(self, key: str) -> bool:
        """Turn most words away with a look-up or two, since taking a word apart costs ten times as much."""
        if key in self._forms:
            return True
        if not key.startswith(PREFIXES) and not key.endswith(_CLITICS):
            return False
        rests = [key.removeprefix(prefix) for prefix in ("", *filter(key.startswith, PREFIXES))]
        clitics = ("", *filter(key.endswith, _CLITICS))
        return any(rest.removesuffix(clitic) in self._forms for rest in rests for clitic in clitics)

    def parts(self, word: str) -> list[str]:
        """Cut a normalised word into the verb forms at its end, and what is joined to them.

        So صحبت‌کرد, نوشته_می‌شود and اظهارداشت have two parts each. All are folded but a first that is no verb.
        """
        key = fold(word)
        if key in _DEVERBAL_NOUNS or len(word) > MAX_WORD_LENGTH or self.readings(key):
            return [key]
        start, end = (word != key and self._cut_at_joiner(word)) or self._cut_by_letters(word, key)
        if not start or start in DETACHED_MARKERS or not self._may_be_joined(end):
            return [key]
        if future := _ENDS_IN_FUTURE.fullmatch(fold(start)):
            return [*filter(None, [spelling_of(future[1], start)]), future[2], end]
        more = self.parts(start) if start.endswith("ه") else []
        return [*more, end] if more and self.readings(more[-1]) else [start, end]

    def _may_be_joined(self, key: str) -> bool:
        """Many nouns end like a present with no marker: پیش‌بینی, استانداری, چهاردهم, سپیدرود."""
        return any(
            reading.marker
            or reading.tense not in (PRESENT, IMPERATIVE)
            or (reading.stems[0] in _UNMARKED_PRESENTS and key != "داری")
            for reading in (self.written_readings(key) or self.readings(key))[:1]
        )

    def _cut_at_joiner(self, word: str) -> tuple[str, str] | None:
        for joiner in _JOINER.finditer(word):
            start, end = word[: joiner.start()], fold(word[joiner.end() :])
            readings = self.readings(end)
            if start and readings and (readings[0].tense != IMPERATIVE or readings[0].stems[0] == "کرد"):
                is_light = fold(readings[0].stems[0]) in (*LIGHT, "بود")
                if is_light or _ENDS_IN_FUTURE.fullmatch(fold(start)):
                    return start, end
        return None

    def _cut_by_letters(self, word: str, key: str) -> tuple[str, str]:
        endings = self._written if "خواه" in key else self._light_endings
        for cut in range(_SHORTEST_START, len(key) - 1):
            if key[cut:] not in endings:
                continue
            start, end = key[:cut], key[cut:]
            if end in self._light_endings or _ENDS_IN_FUTURE.fullmatch(start):
                if marked := _ENDS_IN_MARKER.fullmatch(start):
                    start, end = marked[1], marked[2] + end
                return spelling_of(start, word), end
        return "", key

    def _prohibitives(self, key: str) -> list[Reading]:
        if not key.startswith(_PROHIBITIVE):
            return []
        return [
            reading
            for reading in self.written_readings("ن" + key[1:])
            if reading.marker == "ن"
            and reading.stems in common_stems()
            and not reading.clitic
            and (reading.tense == IMPERATIVE or (reading.tense == PRESENT and key.endswith("ید")))
        ]


@cache
def built_in_conjugator() -> Conjugator:
    """Give a conjugator that knows only the built-in verbs."""
    return Conjugator()


def _with_clitics(bodies: _Bodies, key: str) -> list[Reading]:
    found = list(_readings(bodies, key, False))
    if not found:
        for clitic in filter(key.endswith, _CLITICS):
            found += _readings(bodies, key.removesuffix(clitic), True)
    return [reading for _, reading in sorted(found)]


def _readings(table: _Bodies, key: str, clitic: bool) -> Iterator[tuple[tuple[bool, int], Reading]]:
    for prefix in ("", *filter(key.startswith, PREFIXES)):
        rest = key[len(prefix) :]
        for marker in filter(rest.startswith, _MARKERS):
            body = rest[len(marker) :]
            bodies = [body]
            if marker in ("ن", "ب") and body.startswith("ی"):
                bodies += [body[1:]] if body.startswith("یا") else ["ا" + body[1:]]  # بیاید and بیفتد.
            for body in bodies:
                for rank, stems, tense in table.get(body, ()):
                    if _allows(marker, tense, bool(prefix), rank):
                        yield (bool(prefix), rank), Reading(stems, tense, prefix, marker, clitic)


def _is_likelier(spoken: Reading, written: Reading, key: str) -> bool:
    """Tell whether a colloquial reading beats a written one: می‌رم is "I go" sooner than "that I die"."""
    if spoken.marker.endswith("می") and not written.marker.endswith("می"):
        return True
    if written.tense == PRESENT and not written.marker:
        return written.stems[0] not in _UNMARKED_PRESENTS and not key.endswith("ند")
    return written.clitic or (written.tense in (PRESENT, IMPERATIVE) and written.stems not in common_stems())


def _is_said(reading: Reading) -> bool:
    if reading.prefix and (reading.prefix, reading.stems) not in prefixed_stems():
        return False
    is_bare = reading.tense == PRESENT and not (reading.marker or reading.prefix)
    return not is_bare or reading.stems[0] in _UNMARKED_PRESENTS


def _allows(marker: str, tense: str, is_prefixed: bool, rank: int) -> bool:
    if tense == IMPERATIVE:
        return marker in ("ب", "ن") or (not marker and (is_prefixed or rank < _BARE_COMMANDS))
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


def _spoken_bodies(past: str, present: str) -> Iterator[tuple[str, str]]:
    for stem in _spoken_stems(past) if past else ():
        yield from ((stem + ending, PAST) for ending in ("ین", "ن"))
        if stem != past:
            yield from (
                (body, tense) for body, tense in _bodies(stem, "") if tense not in (PRESENT, IMPERATIVE)
            )
    for stem in _spoken_stems(present):
        endings = _SPOKEN_PERSONS_AFTER_VOWEL if stem.endswith("ا") else _SPOKEN_PERSONS
        yield from ((stem + ending, PRESENT) for ending in endings)
        if stem != present and len(stem) >= _SHORTEST_START:
            yield stem, IMPERATIVE


def _spoken_stems(stem: str) -> list[str]:
    raised = re.sub("(?<=.)و?ان(?=(?:د|ست)?$)", "ون", stem)
    return list(dict.fromkeys([stem, raised, *_SPOKEN_STEMS.get(stem, "").split()]))
