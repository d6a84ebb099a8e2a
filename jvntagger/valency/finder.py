"""Finding the verbs of tagged text, with their prefixes and non-verbal elements."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from jflexcrfs.support.text import Memo
from jvntagger.persian.conjugation import PAST_STEM, Conjugator, Reading, built_in_conjugator
from jvntagger.persian.elements import OPENERS, known_compounds
from jvntagger.persian.spelling import fold
from jvntagger.persian.stems import BECOMING, PREFIXES, Stems, families, prefixed_stems
from jvntagger.persian.verb import FIND, Verb, is_detached_prefix
from jvntagger.valency.compounds import guess_compound, opens_element
from jvntagger.valency.groups import Group, split_run
from jvntagger.valency.tokens import CLAUSE_ENDS, TokenIndex

MAX_GAP = 12
MAX_RUN = 12

_RUN = re.compile(f"m?V(?:m?V){{0,{MAX_RUN}}}")
_UNCOUNTED = ("بود", *BECOMING)
_INFLECTED = re.compile("(.{2,}?)(?:ای|یی|ی|شان|تان|مان|ش|ت|م)")
# Between a separated element and its verb stand its modifiers, perhaps with a phrase after them.
_GAP = re.compile("[NRO]?(?:(?:C?D*A)+(?:[pP]+[NROATM]+)?)?D*")
_NOUN_PHRASE = re.compile('[NROATMC"]+D*')
_PHRASES = re.compile('[NROATMCDpP"]+')
_NEVER_BEFORE_VERB = frozenset(("از", "به", "با", "در", "بر", "برای"))
_ENDINGS = ("ی", "ش", "م", "ت", "مان", "تان")
_BEFORE_STEM = frozenset((*PREFIXES, FIND))

Head = tuple[str, str, str]  # A verb's two stems and its prefix.
Elements = dict[str, dict[str, Verb]]  # By folded element, then by folded preposition.
Governors = dict[str, tuple[Verb, set[str]]]  # By folded element: the verb, and what may follow the element.


class Sense(NamedTuple):
    """A verb, and the first token of it that stands with the group. `apart` is an element that does not."""

    verb: Verb
    start: int
    apart: int | None = None


class Clause(NamedTuple):
    """A verb group at `start:end`, and the verb that it makes.

    `compound` is a likelier sense if the corpus turns out to support it, and `doubt` is the group's form if the
    corpus may show it to be no verb. `floor` is where the group before it ends.
    """

    floor: int
    start: int
    end: int
    group: Group
    sense: Sense
    compound: Sense | None = None
    doubt: str = ""


class Finder:
    """Finds the listed verbs. With no list it finds the built-in ones, and proposes further compounds."""

    def __init__(self, verbs: Iterable[Verb] | None = None) -> None:
        self._is_open = verbs is None
        known = {Verb(*stems).key[:2]: stems for stems in families()}
        self._listed: dict[Head, Elements] = {}
        for verb in known_compounds() if verbs is None else verbs:
            key = verb.key
            elements = self._listed.setdefault((*known.setdefault(key[:2], verb[:2]), key.prefix), {})
            elements.setdefault(key.element, {}).setdefault(key.preposition, verb)
            # The preposition may be joined to the element: برعهده, به‌دست, بدست.
            for start in {key.preposition, key.preposition.removesuffix("ه")} - {""}:
                elements.setdefault(start + key.element, {}).setdefault("", verb)
        _share_among_variants(self._listed)
        spellings = {element for elements in self._listed.values() for element in elements}
        self._tails = {element[cut:] for element in spellings for cut in range(len(element) + 1)}
        self._governors = _governors(self._listed)
        is_built_in = len(known) == len(families())
        conjugator = built_in_conjugator() if is_built_in else Conjugator(known.values())
        self._groups = Memo(partial(split_run, conjugator))

    def clauses(self, text: TokenIndex) -> Iterator[Clause]:
        """Yield the verbs of a text, in order. A group that two elements share comes twice."""
        keys, floor = text.keys, 0
        read = self._unlisted if self._is_open else self._from_list
        for run in _RUN.finditer(text.shape):
            low, high = run.span()
            # A modal may stand between an element and its verb: استفاده باید کرد.
            start = low
            for group in self._groups[keys[low] if high == low + 1 else " ".join(keys[low:high])]:
                end = low + group.end
                if group.may_be_noun and _is_noun(text, end - 1, group.readings[0]):
                    start = end
                    continue
                if group.readings:
                    yield from read(text, floor, start, end, group)
                floor = start = end

    def _from_list(self, text: TokenIndex, floor: int, start: int, end: int, group: Group) -> list[Clause]:
        sense = self._longest(text, floor, start, group)
        if not sense or not is_counted(sense.verb):
            return []
        clauses = [Clause(floor, start, end, group, sense)]
        if (place := _first_conjunct(text, sense)) is not None:
            verbs = self._listed.get(sense.verb[:3], {}).get(text.keys[place], {})
            if "" in verbs:
                clauses.insert(0, Clause(floor, start, end, group, Sense(verbs[""], place)))
        return clauses

    def _longest(self, text: TokenIndex, floor: int, start: int, group: Group) -> Sense | None:
        """Take the longest listed verb that ends at the group, or else one whose element stands apart."""
        before, joined = text.keys[start - 1], fold(group.joined) if group.joined else ""
        best = None
        for reading in group.readings:
            heads = [(reading.prefix, start, joined)]
            if not reading.prefix and joined == FIND:
                heads.insert(0, (FIND, start, ""))
            elif not reading.prefix and not joined and (before in PREFIXES or before == FIND):
                heads.insert(0, (before, start - 1, ""))
            for prefix, end, element in heads:
                if elements := self._listed.get((*reading.stems, prefix)):
                    sense = self._adjacent(text, end, elements, element)
                    if not sense and reading is group.readings[0] and not best:
                        if not element and (governors := self._governors.get((*reading.stems, prefix))):
                            sense = _governing(text, floor, end, governors)
                        if not sense and not element and len(elements) > 1:
                            sense = _apart(text, floor, end, elements)
                        if not sense and "" in elements and "" in elements[""]:
                            sense = Sense(elements[""][""], end)
                    if sense and (not best or sense.start < best.start):
                        best = sense
        return best

    def _adjacent(self, text: TokenIndex, end: int, elements: Elements, joined: str) -> Sense | None:
        """Find the longest element that ends at `end`, or in what is `joined` to the verb."""
        keys, found = text.keys, None
        start, element = (end, joined) if joined else (end - 1, keys[end - 1])
        while keys[start] and element in self._tails:
            before = keys[start - 1]
            if verbs := elements.get(element):
                if before and before in verbs:
                    found = Sense(verbs[before], start - 1)
                elif "" in verbs:
                    found = Sense(verbs[""], start)
            start, element = start - 1, before + element
        return found

    def _unlisted(self, text: TokenIndex, floor: int, start: int, end: int, group: Group) -> list[Clause]:
        """Take a built-in compound, or else the simple verb with the compound that it may be."""
        keys, joined, verb, first = text.keys, group.joined, group.verb, start
        if verb is None:
            return []
        before = joined or keys[start - 1]
        if before in _BEFORE_STEM and not verb.prefix:
            if before == FIND and verb.past == "کرد":
                first -= not joined
                guess = guess_compound(text, floor, first, verb._replace(prefix=FIND))
                found = Sense(verb._replace(element=FIND), first)
                return [Clause(floor, start, end, group, found, guess and Sense(*guess))]
            if (before, verb[:2]) in prefixed_stems() and is_detached_prefix(before, verb.past):
                verb, first, joined = verb._replace(prefix=before), start - (not joined), ""
        sense = self._built_in(text, floor, first, verb, joined)
        guess = None if sense else guess_compound(text, floor, first, verb, joined)
        elements = None if sense or joined else self._listed.get(verb[:3])
        if elements and (not guess or keys[first - 1].endswith(_ENDINGS)):
            sense = _apart(text, floor, first, elements, is_cautious=bool(guess))
        if sense:
            clause = Clause(floor, start, end, group, sense)
        elif guess or is_counted(verb):
            # A past stem that ends its clause is a verb, even if it is the only form: درگذشت.
            doubt = "" if group.is_past_stem and text.shape[end] in CLAUSE_ENDS else group.doubt
            clause = Clause(floor, start, end, group, Sense(verb, first), guess and Sense(*guess), doubt)
        else:
            return []
        return _with_conjunct(text, clause, verb) if verb.past == "کرد" else [clause]

    def _built_in(self, text: TokenIndex, floor: int, end: int, verb: Verb, joined: str) -> Sense | None:
        """Find a built-in compound, unless its element is the second half of a longer one: سوء استفاده کرد."""
        elements = self._listed.get(verb[:3])
        if not elements:
            return None
        if sense := self._adjacent(text, end, elements, joined and fold(joined)):
            opener = sense.start - 1
            return None if text.keys[opener] in OPENERS and opens_element(text, opener) else sense
        governors = None if joined else self._governors.get(verb[:3])
        return _governing(text, floor, end, governors) if governors else None


@lru_cache(maxsize=2)
def finder_for(verbs: tuple[Verb, ...] | None) -> Finder:
    """Give a finder that lasts from one batch to the next, in whichever process counts them."""
    return Finder(verbs)


def is_counted(verb: Verb) -> bool:
    """A bare copula or "become" has no frames of its own."""
    return verb.past not in _UNCOUNTED or bool(verb.prefix or verb.element)


def _governors(listed: dict[Head, Elements]) -> dict[Head, Governors]:
    """Give those of the listed compounds whose element may take a complement before the verb comes."""
    governors: dict[Head, Governors] = defaultdict(dict)
    for built_in, followers in known_compounds().items():
        element = fold(built_in.element) if followers else ""
        if followers and (verb := listed.get(built_in[:3], {}).get(element, {}).get("")):
            for spelling in (element, element + "ی" * element.endswith("ا")):  # Ezafe is written after ا.
                governors[built_in[:3]][spelling] = verb, followers
    return dict(governors)


def _share_among_variants(listed: dict[Head, Elements]) -> None:
    """A verb that is listed under one variant of its stems is found under the others too."""
    variants: dict[Stems, list[Stems]] = defaultdict(list)
    for stems, usual in families().items():
        variants[usual].append(stems)
    for (past, present, prefix), elements in list(listed.items()):
        for stems in variants.get(families().get((past, present), (past, present)), ()):
            listed[(*stems, prefix)] = elements | listed.get((*stems, prefix), {})


def _is_noun(text: TokenIndex, place: int, reading: Reading) -> bool:
    """Tell a bare stem that is a noun: after a preposition, before a light verb, or paired as in گفت و گو."""
    keys = text.keys
    before, key, after = keys[place - 1], keys[place], keys[place + 1]
    if before in _NEVER_BEFORE_VERB and text.shape[place - 1] == "p":
        return (before, reading.stems) not in prefixed_stems() and reading.stems[0] not in ("زد", "کرد", "شد")
    if text.shape[place + 1] == "V" and reading.tense == PAST_STEM and _is_do_or_become[after]:
        return reading.stems[0] not in ("کرد", "شد", "بود", "خواست", "توانست", "گفت")
    # Two verbs that end a sentence are verbs: به مدرسه رفت و آمد.
    if before == "و" and keys[place - 2] + before + key in _paired_nouns():
        return not text.shape.startswith("VCV.", place - 2)
    if after[:1] != "و" or reading.tense != PAST_STEM:
        return False
    second = _without_ending[keys[place + 2] if after == "و" else after[1:]]
    is_pair = any(f"{key}و{stem}" in _paired_nouns() for stem in second)
    return fold(reading.stems[1]) in second or (is_pair and not text.shape.startswith("VCV.", place))


@lru_cache(maxsize=1)
def _paired_nouns() -> frozenset[str]:
    return frozenset(fold(verb.element) for verb in known_compounds() if "و" in verb.element)


_is_do_or_become: Memo[bool] = Memo(
    lambda key: any(reading.stems[0] in ("کرد", "شد") for reading in built_in_conjugator().readings(key)[:1])
)
_without_ending: Memo[tuple[str, ...]] = Memo(
    lambda key: tuple(key.removesuffix(ending) for ending in ("", "ی", "یی", "ها", "های", "هایی"))
)


def _first_conjunct(text: TokenIndex, sense: Sense) -> int | None:
    """Give the place of a word that is coordinated with the element: تلاش و مبارزه کرد."""
    verb, place = sense.verb, sense.start - 2
    if text.keys[place + 1] != "و" or not verb.element or verb.preposition or sense.apart is not None:
        return None
    return place if text.keys[place] and text.shape[place - 1] not in "pP" else None


def _with_conjunct(text: TokenIndex, clause: Clause, light: Verb) -> list[Clause]:
    """Give an unlisted clause, after one for a noun that shares its light verb, if there is such a noun."""
    place = _first_conjunct(text, clause.compound or clause.sense)
    # After a noun, or as a name or an adjective, the word is likelier to end a phrase of its own.
    if place is None or not text.shape.startswith("NCN", place) or text.shape[place - 1] in "NM":
        return [clause]
    guess = guess_compound(text, clause.floor, place + 1, light)
    return [clause._replace(sense=Sense(light, place), compound=Sense(*guess)), clause] if guess else [clause]


def _apart(
    text: TokenIndex, floor: int, end: int, elements: Elements, *, is_cautious: bool = False
) -> Sense | None:
    """Find an element that is inflected or, unless `is_cautious`, is followed by words: تأثیر زیادی بر او گذاشت."""
    keys, shape = text.keys, text.shape
    for place in range(end - 1, max(floor, end - (1 if is_cautious else MAX_GAP)) - 1, -1):
        if shape[place] == "N":
            verbs = elements.get(keys[place]) or elements.get(_uninflected[keys[place]])
            if (
                verbs
                and "" in verbs
                and shape[place - 1] not in "pPT"
                and _GAP.fullmatch(shape, place + 1, end)
            ):
                return Sense(verbs[""], place) if place == end - 1 else Sense(verbs[""], end, place)
        elif shape[place] not in "ROATMDCpP":
            break
    return None


def _governing(text: TokenIndex, floor: int, end: int, governors: Governors) -> Sense | None:
    """Find an element whose own complement stands between it and the verb: وارد اتاق شد, اقدام به فرار کرد."""
    keys, shape, low = text.keys, text.shape, max(floor, end - MAX_GAP)
    if governors.keys().isdisjoint(keys[low:end]):
        return None
    for place in range(end - 2, low - 1, -1):
        if keys[place] in governors and shape[place - 1] not in "pPT":
            verb, followers = governors[keys[place]]
            if (keys[place + 1] in followers and _PHRASES.fullmatch(shape, place + 1, end)) or (
                "" in followers and _NOUN_PHRASE.fullmatch(shape, place + 1, end)
            ):
                return Sense(verb, end, place)
    return None


def _uninflect(key: str) -> str:
    match = _INFLECTED.fullmatch(key)
    return match[1] if match else key


_uninflected = Memo(_uninflect)
