"""Verbs without a list: proposing compounds in a sentence, and deciding from the whole corpus which verbs are real."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from jflexcrfs.support.text import Memo
from jvntagger.persian.conjugation import PARTICIPLE, PAST_STEM, built_in_conjugator
from jvntagger.persian.elements import CLOSERS, OPENERS
from jvntagger.persian.spelling import NON_JOINER, fold, word_set
from jvntagger.persian.stems import BECOMING, LIGHT
from jvntagger.persian.tagger import standard_forms
from jvntagger.persian.verb import ELEMENT_PREPOSITIONS, FIND, Verb, identity
from jvntagger.valency.tokens import DEVERBAL_ADJECTIVES, TokenIndex

# A bare word just before one of these is an element. The other light verbs mostly have their full meaning,
# so with them, or with a preposition or a prefix, the word must recur.
_MOSTLY_LIGHT = frozenset(("کرد", "نمود", "ورزید", "داد", "زد", "گرفت", "یافت", "شد", "گردید"))
# Chance recurrences grow with the corpus, so the count that is needed is a share of the light verb's uses.
FEWEST_NEEDED, MOST_NEEDED, NEEDED_SHARE = 3, 20, 0.01
# A doubtful form is no verb if it is this many times commoner than the verb's other forms, with one added to those.
LOPSIDED = 4
MARKED_SPELLING_WEIGHT = 5
MAX_PHRASE = 8

_TAKES_GOAL = word_set("رسید رساند رفت آمد افتاد برد آورد انداخت سپرد")
_NEVER = word_set(
    "هم نیز چه دیگر چنین چنان بسیار خیلی فقط حتی هرگز هنوز همیشه زیادی خوبی بیشتری کسی چیزی همه نه چی چطور تر "
    "امروز دیروز فردا الان حالا اکنون دوباره زود دیر اصلا واقعا حتما قبلا بعدا"
)
_INFLECTED = re.compile("(?!رها$|(خاطر)?نشان$).*(ها|های|هایی|هایش|شان|تری|ترین)")
_HALVED = word_set(
    "همکاری همراهی همدردی همفکری هماهنگ همدلی همزیستی پیشرفت پیشنهاد پیشروی پیشدستی پیشخرید پیشفروش"
)
_PRONOMINAL = word_set("آن همه")
_PRONOUNS = ("ش", "یش", "اش", "مان", "تان")
_REPORTING = re.compile("[mV]+[:k]")
_OPEN_PHRASE = re.compile("p[NRATM]+$")

# What was seen at one place: a verb, the compound that it may be instead, and its form if that is doubtful.
Proposal = tuple[Verb, Verb | None, str]


class Verdict(NamedTuple):
    """What a corpus supports: each accepted compound's best spelling, and the forms that are no verbs."""

    compounds: dict[Verb, Verb]
    ghosts: set[str]


def _may_be_element(key: str) -> bool:
    return key.isalpha() and not key.isascii() and key not in _NEVER and not _INFLECTED.fullmatch(key)


def _has_tense(tense: str, key: str) -> bool:
    readings = built_in_conjugator().written_readings(key)
    return bool(readings) and readings[0].tense == tense and key not in DEVERBAL_ADJECTIVES


_spellings: Memo[str] = Memo(lambda word: standard_forms[word].replace("_", " ").strip(NON_JOINER))
_is_light: Memo[bool] = Memo(lambda past: fold(past) in LIGHT)
_takes_goal: Memo[bool] = Memo(lambda past: fold(past) in _TAKES_GOAL)
_is_bare = Memo(_may_be_element)
_is_participle = Memo(partial(_has_tense, PARTICIPLE))
_is_past_stem = Memo(partial(_has_tense, PAST_STEM))


def guess_compound(
    text: TokenIndex, floor: int, end: int, verb: Verb, joined: str = ""
) -> tuple[Verb, int] | None:
    """Give the compound that the words before `end` would make with a light verb, and its first token.

    `floor` is where the group before ends, and `joined` is an element that is written as one word with the verb.
    """
    shape, keys, past = text.shape, text.keys, verb.past
    if not _is_light[past]:
        return None
    place = end if joined else end - 1
    key, letter = (fold(joined), "N") if joined else (keys[place], shape[place])
    if letter == "V" and place >= floor and _is_past_stem[key]:
        letter = "N"  # It is in no verb group, as in پرداخت کرد.
    if letter not in "NARDP" or not _is_bare[key]:
        return None
    element, opener = joined or _spellings[text.tokens[place][0]], keys[place - 1]
    if (key in CLOSERS and shape[place - 1] in "NARPD") or (
        opener in OPENERS and opens_element(text, place - 1)
    ):
        place, letter = place - 1, "N"
        separator = NON_JOINER if key in CLOSERS or opener in ("بی", "پیش", "هم") else " "
        element = _spellings[text.tokens[place][0]] + separator + element
    before = shape[place - 1]
    if past != "کرد" and _belongs_elsewhere(text, place, end, letter, past):
        return None
    # کردن hardly stands without an element, so it takes the word after most prepositions too.
    if before not in "pP" or (past == "کرد" and keys[place - 1] not in ELEMENT_PREPOSITIONS):
        return Verb(past, verb.present, verb.prefix, element), place
    # Where one goes and what one turns into are the verb's complements, however often they recur.
    if keys[place - 1] not in ELEMENT_PREPOSITIONS or past in ("رفت", "آمد", *BECOMING):
        return None
    return Verb(past, verb.present, verb.prefix, element, keys[place - 1]), place - 1


def opens_element(text: TokenIndex, place: int) -> bool:
    """Tell the first half of an element from هم that means "also", and from the پیش of سال پیش."""
    key = text.keys[place]
    return key not in ("هم", "پیش") or key + text.keys[place + 1] in _HALVED


def _belongs_elsewhere(text: TokenIndex, place: int, end: int, letter: str, past: str) -> bool:
    """Tell an adverb, a name, a speaker, a modifier, a counted noun, or the end of a phrase that gives a goal."""
    shape, key = text.shape, text.keys[place]
    before = shape[place - 1]
    # In به آن ضربه زد, the word that looks like a determiner is the preposition's object.
    if before == "T" and not (shape[place - 2] == "p" and text.keys[place - 1] in _PRONOMINAL):
        return True
    if letter == "D" and past not in _MOSTLY_LIGHT:
        return True
    if letter == "R" or (letter == "A" and before in "NA" and key.endswith("ی") and past not in BECOMING):
        return True
    if past in BECOMING:
        return before == "M" or key.endswith("تر") or (key.endswith("ه") and _is_participle[key])
    if past == "گفت":
        return bool(_REPORTING.match(shape, end))
    if _takes_goal[past] and (phrase := _OPEN_PHRASE.search(shape, max(place - MAX_PHRASE, 0), place)):
        return text.keys[phrase.start()] == "به"
    return before == "M" and past not in _MOSTLY_LIGHT


def is_sure(compound: Verb) -> bool:
    """Tell whether one use is enough to accept a proposed compound."""
    return compound.past in _MOSTLY_LIGHT and not compound.preposition and compound.prefix in ("", FIND)


def judge(seen: Iterable[tuple[Proposal, int]]) -> Verdict:
    """Decide which proposals a corpus supports, given how often it has each."""
    light_uses: Counter[str] = Counter()
    verb_uses: Counter[Verb] = Counter()
    proposed: Counter[Verb] = Counter()
    doubted: Counter[tuple[Verb, str]] = Counter()
    for (verb, compound, form), count in seen:
        light_uses[verb.past] += count
        verb_uses[verb] += count
        if compound:
            proposed[compound] += count
        if form:
            doubted[verb, form] += count
    family_uses: Counter[Verb] = Counter()
    for verb, count in verb_uses.items():
        family_uses[identity(verb)] += count
    ghosts = {
        form
        for (verb, form), count in doubted.items()
        if count > LOPSIDED * (family_uses[identity(verb)] - count + 1)
    }
    return Verdict(_accepted(proposed, light_uses, verb_uses), ghosts)


def _accepted(proposed: Counter[Verb], light_uses: Counter[str], settled: Counter[Verb]) -> dict[Verb, Verb]:
    spellings: dict[Verb, dict[Verb, int]] = defaultdict(dict)
    for compound, count in proposed.items():
        spellings[_joined_key(compound)][compound] = count
    for key in sorted((key for key in spellings if key.element.endswith(_endings(key.past))), reverse=True):
        endings = filter(key.element.endswith, _endings(key.past))
        bases = (Verb(*key[:3], key.element.removesuffix(ending)) for ending in endings)
        total = sum(spellings[key].values())
        if base := next((base for base in bases if sum(spellings.get(base, {}).values()) > total), None):
            # The inflected uses go to the commoner bare element, and have no say in its spelling.
            spellings[base] |= dict.fromkeys(spellings.pop(key), 0)
    built_in = {_joined_key(verb): verb for verb in settled if verb.element}
    accepted: dict[Verb, Verb] = {}
    for key, counts in spellings.items():
        needed = min(max(NEEDED_SHARE * light_uses[key.past], FEWEST_NEEDED), MOST_NEEDED)
        if sum(counts.values()) >= needed or all(map(is_sure, counts)):
            accepted |= dict.fromkeys(counts, built_in.get(key) or _best_spelling(counts))
        else:
            accepted |= {compound: compound for compound in counts if is_sure(compound)}
    return accepted


def _endings(past: str) -> tuple[str, ...]:
    """Give what may inflect an element: اعزامش کرد, مشکلی داشت. With کردن and شدن a final ی makes a new word."""
    return _PRONOUNS if past == "کرد" or past in BECOMING else (*_PRONOUNS, "ی", "ای")


def _joined_key(compound: Verb) -> Verb:
    """Give one key to به ثمر and به‌ثمر."""
    return Verb(*compound[:3], fold(compound.preposition + compound.element))


def _best_spelling(counts: dict[Verb, int]) -> Verb:
    """Writers often leave out a hamza, a joiner or a space and seldom add one, so a spelling with it counts more."""

    def weight(verb: Verb) -> int:
        is_marked = verb.preposition or verb.element != fold(verb.element)
        return counts[verb] * (MARKED_SPELLING_WEIGHT if is_marked else 1)

    return next(iter(counts)) if len(counts) == 1 else max(counts, key=lambda verb: (weight(verb), verb))
