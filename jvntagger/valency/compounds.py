"""Compound verbs without a list: proposing them in a sentence, and deciding from the whole corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from jvntagger.valency.notation import FIND, Verb
from jvntagger.valency.spelling import JOINER, fold, normalise
from jvntagger.valency.tokens import Memo, Text

# How often a word must stand just before a light verb to be its element. A verb that is mostly light
# needs no proof, and one that mostly has its full meaning needs the word to recur.
_LIGHT_VERBS = {
    1: "کرد ورزید",
    2: "داد زد یافت گرفت نمود",
    5: "داشت خورد کشید آورد آمد برد گذاشت گذارد نهاد رفت افتاد انداخت بست بخشید ساخت ماند رسید رساند "
    "پذیرفت جست دید گفت سپرد گرداند",
}
_NEEDED = {past: count for count, stems in _LIGHT_VERBS.items() for past in stems.split()}
_NEEDED_WITH_PREPOSITION = 5
_SHARE = 0.01  # Beyond the smallest counts, chance recurrences grow with the corpus.
_PREPOSITIONS = ("به", "از", "در", "بر")
_NOT_BARE = ("ها", "های", "هایی", "هایش", "شان", "تری", "ترین")

_spellings: Memo[str, str] = Memo(lambda word: normalise(word).replace("_", " ").strip(JOINER))


def guess_compound(text: Text, end: int, verb: Verb) -> tuple[Verb, int] | None:
    """Give the compound that the words before `end` would make with a light verb, and its first token."""
    place, shape = end - 1, text.shape
    key = text.keys[place]
    if verb.past not in _NEEDED or shape[place] not in "NARDP" or not key.isalpha() or key.isascii():
        return None
    if shape[place - 1] == "T" or (key.endswith(_NOT_BARE) and key not in ("نشان", "خاطرنشان", "رها")):
        return None
    if shape[place] == "D" and key in ("هم", "نیز"):
        return None
    element, before = _spellings[text.tokens[place][0]], text.keys[place - 1]
    if shape[place - 1] not in "pP":
        return Verb(*verb[:3], element), place
    return (Verb(*verb[:3], element, before), place - 1) if before in _PREPOSITIONS else None


def accept_compounds(seen: Iterable[tuple[tuple[Verb, Verb | None], int]]) -> dict[Verb, Verb]:
    """Map each proposed compound that the corpus supports to its best spelling.

    `seen` gives a verb and the compound that was proposed for it, if any, with how often.
    """
    spellings: dict[Verb, Counter[Verb]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    proposed: Counter[Verb] = Counter()
    for (verb, compound), count in seen:
        uses[verb.past] += count
        if compound:
            proposed[compound] += count
    for compound, count in proposed.items():
        spellings[Verb(*compound[:3], fold(compound.element), compound.preposition)][compound] = count
    accepted: dict[Verb, Verb] = {}
    for key, counts in spellings.items():
        total = counts.total()
        needed: float = 2 if key.prefix == FIND else _NEEDED[key.past]
        if key.preposition or key.prefix not in ("", FIND):
            needed = _NEEDED_WITH_PREPOSITION
        if needed > 2:
            needed = max(needed, min(20, _SHARE * uses[key.past]))
        if total >= needed:
            accepted |= dict.fromkeys(counts, _best_spelling(counts))
    return accepted


def _best_spelling(counts: Counter[Verb]) -> Verb:
    """Writers often leave out a hamza or a joiner and seldom add one, so a spelling with it counts more."""
    return max(
        counts, key=lambda verb: (counts[verb] * (1 if verb.element == fold(verb.element) else 5), verb)
    )
