"""Choosing the plain text on which a slow teacher is best spent: where the student is in doubt."""

import heapq
import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ner_lessons import plain_lines

from jvntagger.doc import CONFIDENCE, ENTITY, OFFSETS, WORD, Doc
from jvntagger.ner.stage import EntityStage
from jvntagger.spans import OUTSIDE

SHORTEST, USUAL, LONGEST = 4, 14, 32  # Tokens in a stretch.
DOUBTFUL = 0.75  # The confidence below which a token is worth asking about.
REPEAT_WORTH = 0.4  # What asking about a word again is worth, against the time before.
OVERHEAD_TOKENS = 6
BATCH_LINES = 300
PAUSES = frozenset(",،;؛:")


class Stretch(NamedTuple):
    """A sentence or a clause of a public file, with the student's labels and its doubt about some words."""

    file: str
    line: int
    start: int
    end: int
    words: list[str]
    tags: list[str]
    doubts: dict[str, float]


def stretches(student: EntityStage, data: Path, file: str) -> Iterator[Stretch]:
    """Label a whole file."""
    lines = plain_lines(data, file)
    for first in range(0, len(lines), BATCH_LINES):
        doc = student.apply(student.cut(Doc(lines[first : first + BATCH_LINES])), confidence=True)
        words, tags, sure = (
            list(map(sys.intern, doc[WORD])),
            list(map(sys.intern, doc[ENTITY])),
            doc[CONFIDENCE],
        )
        numbers = (first + 1 + at for at, count in enumerate(doc.text_lengths) for _ in range(count))
        for line, (start, end) in zip(numbers, doc.bounds(), strict=True):
            for low, high in pairwise(_cuts(words, tags, sure, start, end)):
                doubts = {words[at]: 1 - sure[at] for at in range(low, high) if sure[at] < DOUBTFUL}
                if high - low >= SHORTEST:
                    place = int(doc[OFFSETS][low, 0]), int(doc[OFFSETS][high - 1, 1])
                    yield Stretch(file, line, *place, words[low:high], tags[low:high], doubts)


def _cuts(words: list[str], tags: list[str], sure: list[float], start: int, end: int) -> list[int]:
    """Cut a long sentence after a pause or, failing that, between words that are surely no names."""
    cuts = [start]
    for at in range(start + USUAL, end - USUAL // 2) if end - start > LONGEST else ():
        length = at - cuts[-1]
        if length >= USUAL and tags[at - 1] == OUTSIDE and not tags[at].startswith("I-"):
            is_plain = length >= LONGEST - USUAL // 2 and set(tags[at - 2 : at + 2]) == {OUTSIDE}
            if words[at - 1] in PAUSES or (is_plain and min(sure[at - 2 : at + 2]) >= DOUBTFUL):
                cuts.append(at)
    return [*cuts, end]


def most_doubtful(candidates: Sequence[Stretch], tokens: int) -> list[Stretch]:
    """Choose stretches up to some number of tokens, the best first. A doubt that often arises is worth more."""
    counts = Counter(word for one in candidates for word in one.doubts)
    worth = {word: 1 + math.log(count) for word, count in counts.items()}

    def gain(one: Stretch) -> float:
        return sum(doubt * worth[word] for word, doubt in one.doubts.items()) / (
            len(one.words) + OVERHEAD_TOKENS
        )

    waiting = [
        (-gain(one), at) for at, one in enumerate(candidates) if one.doubts and len(one.words) <= 2 * LONGEST
    ]
    heapq.heapify(waiting)
    chosen = []
    while waiting and tokens > 0:
        _, at = heapq.heappop(waiting)
        one = candidates[at]
        if waiting and (now := -gain(one)) > waiting[0][0]:  # It has lost worth since it was last weighed.
            heapq.heappush(waiting, (now, at))
            continue
        chosen.append(one)
        tokens -= len(one.words)
        for word in one.doubts:
            worth[word] *= REPEAT_WORTH
    return chosen
