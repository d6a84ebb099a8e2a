"""The one definition of JVnSegmenter's features, as attributes and entries of an ordinary template.

Sentences are set end to end with empty syllables between them, so that "outside the sentence" is a value like
any other. Java spells its predicates in its own way, so each entry also says how to write and read those:

    template line        entry       our predicate     Java's
    syll_conj_gen:-1:0   s:-1+s:0    s:-1+s:0:Hà:Nội   s:-1:0:Hà:Nội
                                     s:-1+s:0::Hà      s:0:Hà           (at the start of a sentence)
    initial_cap:1        ic:1        ic:1:Hà           ic:Hà            (2.0)
                         icflag:1    icflag:1:         ic:1             (2.1)
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple
from unicodedata import category

import numpy as np

from jflexcrfs.support.arrays import Ints
from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.features import WORD, Attribute, Template, TemplateFile, Values, itself
from jvntagger.features.template import MAX_OFFSET, escape, unescape
from jvntagger.vietnamese.java_attributes import LAST_JAVA_CHARACTER, java_attributes
from jvntagger.vietnamese.syllables import onset_and_rhyme
from jvntextpro.releases import OFFSET, SYLLABLE
from jvntextpro.text import trim
from jvntextpro.wordlists import LISTS, WordLists

OUTSIDE = ""
BETWEEN = "\n"  # Parts the syllables in a column of phrases, since a template would write a space as `_`.
FIRES: Values = ("",)  # The value of an attribute that only holds or does not.
# Matches are kept as the low bits of one character for each syllable, from `@` on, so that none is a space.
MATCH_BITS, NO_MATCHES = 6, ord("@")
CONJUNCTION, FIRST, INVALID = "syll_conj_gen", "first_obsrv", "not_valid_vnsyll"
LIST_PREFIXES = dict(zip(LISTS, ("d", "fam", "mdl", "lst", "loc"), strict=True))
CASE_PREFIXES = {"initial_cap": "ic", "all_cap": "ac", "mark": "ma"}
_NUMBER = "[+-]?[0-9]+(?:[.,][0-9]+)*"
# Java's class of dividers holds the figures by mistake, so 123 is a short date and 12345 a long one.
PATTERNS = {
    "number": _NUMBER,
    "percentage": f"{_NUMBER}%",
    "currency": f"(?P<before>[^0-9]){_NUMBER}|{_NUMBER}[ \t]*(?P<after>[^0-9])",
    "short_date": "[0-9]{3,}|[0-9]+[/:][0-9]+",
    "long_date": "[0-9]{5,}|[0-9]{3,}[/:][0-9]+|[0-9]+[/:][0-9]{3,}|[0-9]+[/:][0-9]+[/:][0-9]+",
}
GROUPS: dict[str, Collection[str]] = {
    "Conjunction": [CONJUNCTION],
    "Lexicon": LISTS,
    "SyllableFeature": [*CASE_PREFIXES, FIRST],
    "ViSyllableFeature": [INVALID],
    "Regex": PATTERNS,
}
PREFIXES = ("s", *LIST_PREFIXES.values(), *CASE_PREFIXES.values(), "fi", "nvs", "re")

_JAVA = java_attributes({})
_CASE_TESTS = {"ic": _JAVA["ic"].values, "ac": _JAVA["ac"].values, "ma": _JAVA["mk"].values}
_MATCHERS = {kind: re.compile(pattern).fullmatch for kind, pattern in PATTERNS.items()}
_has_figure = re.compile("[0-9]").search
_ENTRY_AND_VALUE = re.compile(r"(\w+:-?\d+(?:\+\w+:-?\d+)*):(.*)", re.DOTALL)
_starts_with_offset = re.compile(r"-?\d+:").match


class Line(NamedTuple):
    """A line of Java's template: a kind of predicate, and offsets from the current syllable."""

    kind: str
    offsets: tuple[int, ...]


class Feature(NamedTuple):
    """An entry of our template. Java's predicate is `head` and the value, or a conjunction at `offsets`."""

    entry: str
    head: str = ""
    has_value: bool = False
    offsets: tuple[int, ...] = ()


class Features:
    """The features of some template lines, with one or both `spellings` of `ic`, `ac` and `ma`."""

    def __init__(
        self, lines: Sequence[Line], spellings: Sequence[str], lists: WordLists | None, compose: bool
    ) -> None:
        self.lines, self.spellings, self._lists = lines, spellings, lists
        self._attributes: dict[str, Attribute] = {}
        # Phrases to look for in the lists. Each has a bit in a column of matches.
        self._searches: list[Line] = []
        # Columns of other phrases, spelled out: their offsets, and whether a sentence's ends may cut them short.
        self._phrases: dict[str, tuple[tuple[int, ...], bool]] = {}
        self.features = [feature for line in lines for feature in self._features_of(*line)]
        self.template = Template([feature.entry for feature in self.features], self._attributes, compose)
        self.gap = max(self.template.reach, *(abs(offset) for line in lines for offset in line.offsets))
        self._by_entry = {feature.entry: feature for feature in self.features}

    def __reduce__(self) -> tuple[Any, ...]:
        return Features, (self.lines, self.spellings, self._lists, self.template.compose)

    def columns(self, sentences: Sequence[Sequence[str]]) -> tuple[dict[str, Sequence[str]], Ints]:
        """Give the columns for some sentences, as one sequence, and the place of each syllable in it."""
        gap = [OUTSIDE] * self.gap
        syllables = gap.copy()
        for sentence in sentences:
            syllables += sentence
            syllables += gap
        lengths = list(map(len, sentences))
        places = np.arange(sum(lengths)) + np.repeat(np.arange(1, len(lengths) + 1) * self.gap, lengths)
        columns: dict[str, Sequence[str]] = {WORD: syllables}
        if self._lists and self._searches:
            found = self._lists.find(syllables, self._searches)
            for low in range(0, len(found), MATCH_BITS):
                codes = np.full(len(syllables), NO_MATCHES, np.uint8)
                for bit, row in enumerate(found[low : low + MATCH_BITS]):
                    codes |= row.view(np.uint8) << bit
                columns[f"matches{low // MATCH_BITS}"] = codes.tobytes().decode("ascii")
        for name, (offsets, may_be_cut) in self._phrases.items():
            shifted = [syllables[offset:] + syllables[:offset] for offset in offsets]
            columns[name] = [
                BETWEEN.join(filter(None, parts)) if may_be_cut or all(parts) else OUTSIDE
                for parts in zip(*shifted, strict=True)
            ]
        return columns, places

    def contexts(self, sentence: Sequence[str]) -> list[list[str]]:
        """Give Java's predicates for each syllable of a sentence, in template order."""
        contexts = self.template.contexts(self.columns([sentence])[0])[self.gap : -self.gap]
        return [list(filter(None, map(self._as_java, context))) for context in contexts]

    def translate(self, predicates: Sequence[str]) -> dict[str, int]:
        """Give each of our predicates that stands for one of Java's, with the index of that one."""
        indexes = {predicate: index for index, predicate in enumerate(predicates)}
        ordered = sorted(indexes)

        def values(head: str) -> Iterator[tuple[str, int]]:
            span = ordered[bisect_left(ordered, head) : bisect_left(ordered, head[:-1] + ";")]
            return ((predicate[len(head) :], indexes[predicate]) for predicate in span)

        ours = {}
        for entry, head, has_value, offsets in self._by_entry.values():
            if has_value:
                ours.update({f"{entry}:{value}": index for value, index in values(head)})
            elif head in indexes:
                ours[entry + ":" * len(entry.split("+"))] = indexes[head]
            for inside in _ways_inside(offsets):
                write = escape if len(offsets) > 1 else str
                for text, index in values(_conjunction_head(inside)):
                    for syllables in _readings(text, len(inside)):
                        rest = map(write, syllables)
                        parts = [next(rest) if offset in inside else OUTSIDE for offset in offsets]
                        ours[":".join([entry, *parts])] = index
        return ours

    def _as_java(self, predicate: str) -> str:
        entry, value = _ENTRY_AND_VALUE.fullmatch(predicate).groups()  # type: ignore[union-attr]
        _, head, has_value, offsets = self._by_entry[entry]
        if not offsets:
            return head + value if has_value else head
        syllables = list(map(unescape, value.split(":"))) if len(offsets) > 1 else [value]
        inside = [offset for offset, syllable in zip(offsets, syllables, strict=True) if syllable]
        return _conjunction_head(inside) + ":".join(filter(None, syllables)) if inside else ""

    def _features_of(self, kind: str, offsets: tuple[int, ...]) -> Iterator[Feature]:
        at, written = offsets[0], ":".join(map(str, offsets))
        if kind == CONJUNCTION:
            entry = "+".join(self._entry("s", offset, Attribute(itself)) for offset in offsets)
            yield Feature(entry, offsets=offsets)
        elif kind in LIST_PREFIXES:
            yield Feature(self._list_entry(kind, offsets), f"{LIST_PREFIXES[kind]}:{written}")
        elif kind in CASE_PREFIXES:
            name = CASE_PREFIXES[kind]
            if SYLLABLE in self.spellings:
                attribute = Attribute(partial(_syllable_if, name), view=_if_not_plain)
                yield Feature(self._entry(name, at, attribute), f"{name}:", has_value=True)
            if OFFSET in self.spellings:
                attribute = Attribute(partial(_fires_if, name), view=_if_not_plain)
                yield Feature(self._entry(f"{name}flag", at, attribute), f"{name}:{at}")
        elif kind == FIRST:
            if at <= 0:  # No later syllable is the first.
                before = self._entry("outside", at - 1, Attribute(_outside))
                yield Feature(f"{before}+{self._entry('inside', at, Attribute(_inside))}", f"fi:{at}")
        elif kind == INVALID:
            entry = self._phrase_entry("nvs", offsets, Attribute(_invalid), may_be_cut=True)
            yield Feature(entry, "nvs:", has_value=True)
        else:
            attribute = Attribute(partial(_matches, kind), view=_if_figure)
            entry = self._phrase_entry(kind, offsets, attribute, may_be_cut=False)
            yield Feature(entry, f"re:{written}:{kind.replace('_', '-')}")

    def _entry(self, name: str, offset: int, attribute: Attribute) -> str:
        self._attributes.setdefault(name, attribute)
        return f"{name}:{offset}"

    def _list_entry(self, kind: str, offsets: tuple[int, ...]) -> str:
        assert self._lists
        if len(offsets) == 1:
            attribute = Attribute(partial(_has_bit, LISTS.index(kind)), view=self._lists.lists_of)
            return self._entry(kind, offsets[0], attribute)
        # The pair at -1:0 is the pair at 0:1 of the syllable before, so one search serves both.
        search = Line(kind, tuple(offset - offsets[0] for offset in offsets))
        if search not in self._searches:
            self._searches.append(search)
        column, bit = divmod(number := self._searches.index(search), MATCH_BITS)
        attribute = Attribute(partial(_has_bit, bit), f"matches{column}", view=ord)
        return self._entry(f"match{number}", offsets[0], attribute)

    def _phrase_entry(
        self, name: str, offsets: tuple[int, ...], attribute: Attribute, may_be_cut: bool
    ) -> str:
        if len(offsets) == 1:
            return self._entry(name, offsets[0], attribute)
        column = f"phrase{len(self._phrases)}"
        self._phrases[column] = offsets, may_be_cut
        return self._entry(column, 0, attribute._replace(column=column))


def read_lines(file: TemplateFile) -> list[Line]:
    """Read a template's lines, `a:b:KIND:OFFSET…`. As in Java, a kind that its group lacks gives nothing."""
    lines = []
    for group, _, text in (entry.partition(" ") for entry in file.entries):
        if group not in GROUPS:
            continue
        if not (match := re.fullmatch(r"[^:]*:[^:]*:(\w+)((?::[-+]?[0-9]{1,9})+)", text)):
            raise FormatError(f"{file.path}: expected a line such as 0:1:number:-1, found {excerpt(text)}")
        offsets = tuple(map(int, match[2].split(":")[1:]))
        if max(map(abs, offsets)) > MAX_OFFSET:
            raise FormatError(
                f"{file.path}: {excerpt(text)} reaches past the limit of {MAX_OFFSET} syllables"
            )
        if match[1] in GROUPS[group]:
            lines.append(Line(match[1], offsets))
    return lines


def _conjunction_head(offsets: Sequence[int]) -> str:
    return ":".join(["s", *map(str, offsets), ""])


def _ways_inside(offsets: Sequence[int]) -> list[tuple[int, ...]]:
    """Give each choice of the offsets that a sentence can hold, while the others fall outside it."""
    ways = (
        tuple(offset for offset in offsets if low <= offset <= high)
        for low in sorted({0, *(offset for offset in offsets if offset < 0)})
        for high in sorted({0, *(offset for offset in offsets if offset > 0)})
    )
    return list(filter(None, dict.fromkeys(ways)))


def _readings(text: str, count: int) -> Iterator[list[str]]:
    """Yield each way to read a conjunction's text as `count` syllables, which may hold colons themselves."""
    pieces = text.split(":")
    if len(pieces) == count:
        yield from [pieces] if all(pieces) else []
        return
    for cuts in combinations(range(1, len(pieces)), count - 1):
        syllables = [":".join(pieces[low:high]) for low, high in pairwise([0, *cuts, len(pieces)])]
        # `s:0:1:Hà:Nội` is a pair, and reading every pair as one syllable `1:Hà:Nội` would treble the tables.
        is_longer = _starts_with_offset(text) and any(":" in s and s.lower() != s.upper() for s in syllables)
        if all(syllables) and not is_longer:
            yield syllables


def _if_not_plain(syllable: str) -> str:
    """Pass on a syllable unless it is small letters that Java takes for such, which pass none of the tests."""
    return (
        "" if syllable.islower() and syllable.isalpha() and syllable[0] <= LAST_JAVA_CHARACTER else syllable
    )


def _if_figure(phrase: str) -> str:
    return trim(phrase.replace(BETWEEN, " ")) if _has_figure(phrase) else ""


def _syllable_if(test: str, syllable: str) -> Values:
    return (syllable,) if _CASE_TESTS[test](syllable) else ()


def _fires_if(test: str, syllable: str) -> Values:
    return FIRES if _CASE_TESTS[test](syllable) else ()


def _has_bit(bit: int, bits: int) -> Values:
    return FIRES if bits >> bit & 1 else ()


def _outside(syllable: str) -> Values:
    return () if syllable else FIRES


def _inside(syllable: str) -> Values:
    return FIRES if syllable else ()


def _invalid(phrase: str) -> Values:
    form = trim(phrase.replace(BETWEEN, " ")).lower()
    return () if onset_and_rhyme(form) else (form,)


def _matches(kind: str, phrase: str) -> Values:
    """A named group of a pattern must be a currency sign, for which `re` has no class."""
    match = _MATCHERS[kind](phrase)
    return FIRES if match and (not match.lastgroup or category(match[match.lastgroup]) == "Sc") else ()
