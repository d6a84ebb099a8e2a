"""Finding the verbs of tagged text, with their prefixes and non-verbal elements."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from jflexcrfs.support.text import Memo
from jvntagger.persian.conjugation import PAST_STEM, PREFIXES, Conjugator, Reading, families, usual_variant
from jvntagger.persian.verb import FIND, Verb
from jvntagger.valency.compounds import guess_compound
from jvntagger.valency.groups import BECOMING, Group, split_run
from jvntagger.valency.tokens import TokenIndex

MAX_ELEMENT_TOKENS = 3
MAX_GAP = 12
MAX_RUN = 12

_RUN = re.compile(f"m?V(?:m?V){{0,{MAX_RUN}}}")
_UNCOUNTED = ("بود", *BECOMING)
_INFLECTED = re.compile("(.{2,}?)(?:ای|یی|ی|شان|تان|مان|ش|ت|م)")
# Between a separated element and its verb stand its modifiers, perhaps with a phrase after them.
_GAP = re.compile("[NRO]?(?:(?:C?D*A)+(?:[pP]+[NROATM]+)?)?D*")

Elements = dict[str, dict[str, Verb]]  # By folded element, then by folded preposition.


class Sense(NamedTuple):
    """A verb, and the first token of it that stands with the group. `apart` is an element that does not."""

    verb: Verb
    start: int
    apart: int | None = None


class Clause(NamedTuple):
    """A verb group at `start:end`. `sense` is None for a copula, or a verb that is unknown or not listed.

    `compound` is a likelier sense if the corpus turns out to support it. `floor` is where the group before
    it ends.
    """

    floor: int
    start: int
    end: int
    group: Group
    sense: Sense | None
    compound: Sense | None


class Finder:
    """Finds the listed verbs. With no list it finds the built-in ones, and proposes compounds."""

    def __init__(self, verbs: Iterable[Verb] | None = None) -> None:
        self._is_open = verbs is None
        self._listed: dict[Verb, Elements] = {}
        known = {Verb(*stems).key[:2]: stems for stems in families()}
        for verb in verbs or ():
            key = verb.key
            head = Verb(*known.setdefault(key[:2], verb[:2]), key.prefix)
            self._listed.setdefault(head, {}).setdefault(key.element, {}).setdefault(key.preposition, verb)
        # A verb that is listed under one variant of its stems is found under the others too.
        variants: dict[Verb, Elements] = {}
        for head, elements in self._listed.items():
            variants[usual_variant(head)] = elements | variants.get(usual_variant(head), {})
        for usual, elements in variants.items():
            for stems in [stems for stems, first in families().items() if first == usual[:2]]:
                head = Verb(*stems, usual.prefix)
                self._listed[head] = elements | self._listed.get(head, {})
        self._groups = Memo(partial(split_run, Conjugator(known.values())))

    def clauses(self, text: TokenIndex) -> Iterator[Clause]:
        """Yield every verb group of a text, in order. One that two elements share comes twice."""
        keys, floor = text.keys, 0
        for run in _RUN.finditer(text.shape):
            low, high = run.span()
            for group in self._groups[" ".join(keys[low:high])]:
                # A modal may stand between an element and its verb: استفاده باید کرد.
                start, end = max(low, floor), low + group.end
                sense = compound = None
                if group.readings and _is_paired_noun(keys, end, group.readings[0]):
                    continue
                if group.readings and self._is_open:
                    sense, compound = _unlisted(text, start, group.readings[0])
                elif group.readings:
                    sense = self._sense(text, floor, start, group.readings)
                if sense and sense.verb.past in _UNCOUNTED and not (sense.verb.prefix or sense.verb.element):
                    sense = None
                if sense and keys[sense.start - 1] == "و" and (first := self._conjunct(text, sense)):
                    yield Clause(floor, start, end, group, first, None)
                yield Clause(floor, start, end, group, sense, compound)
                floor = end

    def _sense(self, text: TokenIndex, floor: int, start: int, readings: list[Reading]) -> Sense | None:
        """Take the longest listed verb that ends at the group, or else one whose element stands apart."""
        before = text.keys[start - 1]
        best = None
        for reading in readings:
            heads = [(reading.prefix, start)]
            if not reading.prefix and (before in PREFIXES or before == FIND):
                heads.insert(0, (before, start - 1))
            for prefix, end in heads:
                if elements := self._listed.get((*reading.stems, prefix, "", "")):  # type: ignore[call-overload]
                    sense = _adjacent(text, end, elements)
                    is_likely = reading is readings[0]
                    if not sense and is_likely and not best:
                        sense = _apart(text, floor, end, elements) if len(elements) > 1 else None
                        if not sense and "" in elements and "" in elements[""]:
                            sense = Sense(elements[""][""], end)
                    if sense and (sense.start < best.start if best else True):
                        best = sense
        return best

    def _conjunct(self, text: TokenIndex, sense: Sense) -> Sense | None:
        """Find the first of two coordinated elements: تلاش و مبارزه کرد."""
        verb, place = sense.verb, sense.start - 2
        if not verb.element or verb.preposition or sense.apart or text.shape[place - 1] in "pP":
            return None
        verbs = self._listed.get(Verb(*verb[:3]), {}).get(text.keys[place], {})
        return Sense(verbs[""], place) if text.keys[place] and "" in verbs else None


@lru_cache(maxsize=2)
def finder_for(verbs: tuple[Verb, ...] | None) -> Finder:
    """Give a finder that lasts from one batch to the next, in whichever process counts them."""
    return Finder(verbs)


def _is_paired_noun(keys: list[str], end: int, reading: Reading) -> bool:
    """Tell a noun that is made of a verb's two stems: گفت و گو, ساخت و ساز."""
    return (
        keys[end] == "و"
        and keys[end + 1].removesuffix("ی") == reading.stems[1]
        and reading.tense == PAST_STEM
    )


def _adjacent(text: TokenIndex, end: int, elements: Elements) -> Sense | None:
    keys, found, element = text.keys, None, ""
    for start in range(end - 1, end - 1 - MAX_ELEMENT_TOKENS, -1):
        if text.shape[start] == ".":
            break
        element = keys[start] + element
        if element and (verbs := elements.get(element)):
            if keys[start - 1] and keys[start - 1] in verbs:
                found = Sense(verbs[keys[start - 1]], start - 1)
            elif "" in verbs:
                found = Sense(verbs[""], start)
    return found


def _apart(text: TokenIndex, floor: int, end: int, elements: Elements) -> Sense | None:
    """Find an element that is inflected, or is followed by other words: تأثیر زیادی بر او گذاشت."""
    keys, shape = text.keys, text.shape
    for place in range(end - 1, max(floor, end - MAX_GAP) - 1, -1):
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


def _uninflect(key: str) -> str:
    match = _INFLECTED.fullmatch(key)
    return match[1] if match else key


_uninflected = Memo(_uninflect)


def _unlisted(text: TokenIndex, start: int, reading: Reading) -> tuple[Sense, Sense | None]:
    prefix, before, past = reading.prefix, text.keys[start - 1], reading.stems[0]
    if not prefix and before in PREFIXES and past not in ("کرد", "نمود", "زد", *_UNCOUNTED):
        prefix, start = before, start - 1
    verb = Verb(*reading.stems, prefix)
    if before == FIND and past == "کرد":
        return Sense(verb._replace(element=FIND), start - 1), _guess(
            text, start - 1, verb._replace(prefix=FIND)
        )
    return Sense(verb, start), _guess(text, start, verb)


def _guess(text: TokenIndex, end: int, verb: Verb) -> Sense | None:
    guess = guess_compound(text, end, verb)
    return Sense(*guess) if guess else None
