"""Example sentences: quoting them as they were written, marking their parts, and choosing those that show a frame."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate, chain, repeat
from typing import NamedTuple

from jflexcrfs.support.reading import display_name
from jvntagger.doc import OFFSETS, WORD, Doc
from jvntagger.valency.cues import BARE, BEFORE_PREPOSITION, span_start, verb_phrases
from jvntagger.valency.finder import Clause, Sense
from jvntagger.valency.notation import (
    ANY_PREPOSITION,
    CLAUSE,
    FURTHER_INVENTORY,
    INVENTORY,
    OBJECT,
    PREPOSITION_BITS,
    SLOTS,
)
from jvntagger.valency.tokens import TokenIndex

VERB = "verb"
EXAMPLES = 3
IDEAL_LENGTH = 12
# What counts against a sentence, as so many tokens of length.
PER_DISTRACTION = 6  # A further noun or preposition in the clause.
UNMARKED_CLAUSE = 15
RELATIVE_CLAUSE = 40  # It leaves one of its slots unsaid.

_FRAME = ANY_PREPOSITION | OBJECT | CLAUSE
_SHOWN = frozenset(INVENTORY + FURTHER_INVENTORY)
# Ezafe is not written, so where a noun phrase ends is a guess. A pronoun always ends one.
_PHRASE = re.compile('q|[pP]+[TMD"]*(?:[NRAM"]|C(?=[NRA]))*O?|.')
_MARKED_OBJECT = re.compile('(?:[TM]*N[NAM]*(?:C[NA]+)*(?:R*|O)|R+|O|[TMA]|"[^"]*")?r$')
_BARE_OBJECT = re.compile("(?<![pPNTM])[TM]*NA*$")
_ANY_COMPLEMENT = re.compile("[pqPr]")
_CLAUSE_END = re.compile("[.;C]|,(?!k)")
_REST = re.compile("[,:]?([^.;]*)")


class Mark(NamedTuple):
    """The verb, or one of its slots, and the characters of the sentence that are it."""

    slot: str
    start: int
    end: int


class Example(NamedTuple):
    """A sentence as the corpus has it, where it is, and its verb and complements, in the order of the text."""

    sentence: str
    source: str
    line: int
    marks: tuple[Mark, ...]

    def __str__(self) -> str:
        return self.sentence


Candidate = tuple[int, Example]  # With how much counts against it.


def best(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Keep the few best, with no sentence twice. The result is the same however the candidates were grouped."""
    kept: dict[str, Candidate] = {}
    for candidate in sorted(candidates):
        kept.setdefault(candidate[1].sentence, candidate)
    return list(kept.values())[:EXAMPLES]


def examples_of(
    by_cues: Mapping[int, list[Candidate]], frame: int, is_transitive: bool
) -> tuple[Example, ...]:
    """Choose sentences that have every slot of a frame and no other. An object with را is preferred to a bare one."""
    exact: list[Candidate] = []
    with_bare_object: list[Candidate] = []
    for cues, candidates in by_cues.items():
        if cues & _FRAME == frame and frame & OBJECT:
            exact += candidates
        elif cues & _FRAME == frame:
            # If the verb can take an object, a bare noun before it may be one, and would show another frame.
            plain = (item for item in candidates if not (is_transitive and _has_object(item[1])))
            if frame or not (is_transitive and cues & BARE):
                exact += [(faults, _without_object(example)) for faults, example in plain]
        elif (cues & _FRAME) | OBJECT == frame:
            with_bare_object += [item for item in candidates if _has_object(item[1])]
    return tuple(example for _, example in best(exact) or best(with_bare_object))


def _has_object(example: Example) -> bool:
    return any(mark.slot == "obj" for mark in example.marks)


def _without_object(example: Example) -> Example:
    return example._replace(marks=tuple(mark for mark in example.marks if mark.slot != "obj"))


class Quoter:
    """Makes examples of one Doc's clauses."""

    def __init__(self, doc: Doc, text: TokenIndex, as_paper: bool) -> None:
        self._doc, self._text, self._as_paper = doc, text, as_paper
        # Where each sentence starts in the index, which has a break after each.
        self._starts = list(accumulate((length + 1 for length in doc.lengths), initial=0))
        self._texts = list(chain.from_iterable(map(repeat, range(len(doc.text_lengths)), doc.text_lengths)))
        self._offsets = doc[OFFSETS] if doc.texts else None

    def offer(self, kept: list[Candidate], clause: Clause, sense: Sense, cues: int) -> None:
        """Put a use among the `kept` examples of its kind, if it is as good as they are."""
        if clause.group.passive or _SHOWN.isdisjoint((cues & _FRAME, (cues | OBJECT) & _FRAME)):
            return
        shape = self._text.shape
        number = bisect_right(self._starts, clause.start) - 1
        # The cues leave out doubtful phrases and clauses, but an example of no complement must not have even those.
        if not cues & _FRAME and (
            _ANY_COMPLEMENT.search(shape, self._starts[number], sense.start)
            or not _CLAUSE_END.match(shape, clause.end)
        ):
            return
        low = span_start(shape, clause.floor, sense.start)
        span = shape[low : sense.start]
        faults = abs(self._doc.lengths[number] - IDEAL_LENGTH)
        faults += PER_DISTRACTION * (span.count("N") + span.count("p") + span.count("P"))
        if cues & CLAUSE and not shape.startswith(("k", ",k", ":"), clause.end):
            faults += UNMARKED_CLAUSE
        if low > self._starts[number] and shape[low - 1] == "k":
            faults += RELATIVE_CLAUSE
        if len(kept) < EXAMPLES or faults <= kept[-1][0]:
            kept[:] = best([*kept, (faults, self._quote(number, self._parts(clause, sense, cues, low)))])

    def _parts(self, clause: Clause, sense: Sense, cues: int, low: int) -> list[tuple[int, int, str]]:
        """Give the first token, the end and the name of the verb and of each complement."""
        text, start = self._text, sense.start
        shape, parts = text.shape, [(start, clause.end, VERB)]
        if sense.apart is not None:
            parts.append((sense.apart, sense.apart + 1, VERB))
        if self._as_paper:
            phrases = {PREPOSITION_BITS[text.keys[at]]: at for at in range(low, start) if shape[at] in "pq"}
        else:
            phrases = verb_phrases(text, clause, start) if cues & ANY_PREPOSITION else {}
        for slot, place in phrases.items():
            if phrase := _PHRASE.match(shape, place, start):
                parts.append(
                    (place - (text.keys[place - 1] in BEFORE_PREPOSITION), phrase.end(), _slot_name(slot))
                )
        if (marker := shape.rfind("r", low, start)) >= 0:
            found = _MARKED_OBJECT.search(shape, max(low, marker - IDEAL_LENGTH), marker + 1)
        else:
            found = _BARE_OBJECT.search(shape, max(low, start - IDEAL_LENGTH), start) if cues & BARE else None
        if found and (marker >= 0 or not any(first <= found.start() < end for first, end, _ in parts)):
            parts.append((*found.span(), "obj"))
        if cues & CLAUSE and (rest := _REST.match(shape, clause.end)):
            parts.append((*rest.span(1), "clause"))
        return sorted(parts)

    def _quote(self, number: int, parts: list[tuple[int, int, str]]) -> Example:
        doc, first = self._doc, self._starts[number]
        low, high = first - number, first - number + doc.lengths[number]  # The same tokens in the Doc.
        if self._offsets is not None:
            starts, ends = self._offsets[low:high].T.tolist()
            sentence = doc.texts[self._texts[number]][starts[0] : ends[-1]]
        else:
            words = doc[WORD][low:high]
            sentence = " ".join(words)
            starts = list(accumulate((len(word) + 1 for word in words), initial=0))
            ends = [start - 1 for start in starts[1:]]
        marks = []
        # Each part stops where the next begins.
        for (start, end, slot), limit in zip(
            parts, [*(part[0] for part in parts[1:]), first + high - low], strict=True
        ):
            if start < (end := min(end, limit)):
                marks.append(Mark(slot, starts[start - first] - starts[0], ends[end - first - 1] - starts[0]))
        source, line = doc.places[self._texts[number]]
        return Example(sentence, display_name(source), line, tuple(marks))


def _slot_name(slot: int) -> str:
    return SLOTS[slot.bit_length() - 1]
