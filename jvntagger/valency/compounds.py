"""Compound verbs without a list: proposing them in a sentence, and deciding from the whole corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from jflexcrfs.support.text import Memo
from jvntagger.persian.spelling import NON_JOINER, fold, normalise, word_set
from jvntagger.persian.verb import FIND, Verb
from jvntagger.valency.tokens import TokenIndex

# A bare word just before one of these is an element. The other light verbs mostly have their full meaning,
# so with them, or with a preposition or a prefix, the word must recur.
_MOSTLY_LIGHT = frozenset(("کرد", "نمود", "ورزید", "داد", "زد", "گرفت"))
_LIGHT = _MOSTLY_LIGHT | word_set(
    "داشت یافت خورد کشید آورد آمد برد گذاشت گذارد نهاد رفت افتاد انداخت بست بخشید ساخت ماند رسید رساند "
    "پذیرفت جست دید گفت سپرد گرداند"
)
# Chance recurrences grow with the corpus, so the count that is needed is a share of the light verb's uses.
FEWEST_NEEDED, MOST_NEEDED, NEEDED_SHARE = 3, 20, 0.01

_PREPOSITIONS = ("به", "از", "در", "بر")
_NEVER = word_set("هم نیز چه دیگر چنین بسیار خیلی فقط حتی هرگز هنوز همیشه")
_INFLECTED = re.compile("(?!رها$|(خاطر)?نشان$).*(ها|های|هایی|هایش|شان|تری|ترین)")
_REPORTING = re.compile("[mV]+[:k]")

_spellings: Memo[str] = Memo(lambda word: normalise(word).replace("_", " ").strip(NON_JOINER))
_is_light: Memo[bool] = Memo(lambda past: fold(past) in _LIGHT)
_is_bare: Memo[bool] = Memo(
    lambda key: key.isalpha() and not key.isascii() and key not in _NEVER and not _INFLECTED.fullmatch(key)
)


def guess_compound(text: TokenIndex, end: int, verb: Verb) -> tuple[Verb, int] | None:
    """Give the compound that the words before `end` would make with a light verb, and its first token."""
    place, shape = end - 1, text.shape
    key, letter, before = text.keys[place], shape[place], shape[place - 1]
    if letter not in "NARDP" or before == "T" or not _is_bare[key] or not _is_light[verb.past]:
        return None
    is_modifier = letter == "A" and before in "NA" and key.endswith("ی") and key != "باقی"
    is_speaker = verb.past == "گفت" and _REPORTING.match(shape, end)
    if is_speaker or (verb.past != "کرد" and (is_modifier or letter == "R")):
        return None
    element, preposition = _spellings[text.tokens[place][0]], text.keys[place - 1]
    if before not in "pP":
        return Verb(*verb[:3], element), place
    return (Verb(*verb[:3], element, preposition), place - 1) if preposition in _PREPOSITIONS else None


def accept_compounds(seen: Iterable[tuple[tuple[Verb, Verb | None], int]]) -> dict[Verb, Verb]:
    """Map each proposed compound that the corpus supports to its best spelling.

    `seen` gives a verb and the compound that was proposed for it, if any, with how often.
    """
    uses: Counter[str] = Counter()
    proposed: Counter[Verb] = Counter()
    for (verb, compound), count in seen:
        uses[verb.past] += count
        if compound:
            proposed[compound] += count
    spellings: dict[Verb, dict[Verb, int]] = defaultdict(dict)
    for compound, count in proposed.items():
        spellings[Verb(*compound[:3], fold(compound.element), compound.preposition)][compound] = count
    accepted: dict[Verb, Verb] = {}
    for key, counts in spellings.items():
        needed = min(max(NEEDED_SHARE * uses[key.past], FEWEST_NEEDED), MOST_NEEDED)
        is_sure = key.past in _MOSTLY_LIGHT and not key.preposition and key.prefix in ("", FIND)
        if is_sure or sum(counts.values()) >= needed:
            accepted |= dict.fromkeys(counts, _best_spelling(counts))
    return accepted


def _best_spelling(counts: dict[Verb, int]) -> Verb:
    """Writers often leave out a hamza or a joiner and seldom add one, so a spelling with it counts more."""
    return max(
        counts, key=lambda verb: (counts[verb] * (1 if verb.element == fold(verb.element) else 5), verb)
    )
