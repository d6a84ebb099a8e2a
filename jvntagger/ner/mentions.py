"""A person who is named in full helps to find the same surname elsewhere in that text."""

from collections.abc import Sequence
from itertools import compress, count, pairwise
from operator import attrgetter

import numpy as np

from jflexcrfs.support.arrays import Floats, Lengths, bounds_of
from jvntagger.arabic.classes import WordClasses
from jvntagger.doc import ENTITY, WORD, Doc
from jvntagger.features.scorer import Columns

RECALLED = "recalled"  # The column that says whether a token is such a surname.
RECALL_SCORE = 5.0

_STEM = attrgetter("stem")


class Recall:
    """The scorer that favours a person's opening at each recalled token."""

    def __init__(self, labels: Sequence[str], person: str) -> None:
        self._row = RECALL_SCORE * (np.array(labels) == f"B-{person}")

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row for each token."""
        return np.outer(np.array(columns[RECALLED], float), self._row)


def missed_mentions(labelled: Doc, person: str, classes: WordClasses) -> list[int]:
    """Give the tokens that have the stem of the last word of a full name in their text, yet are no person."""
    words, tags, opening, inside = labelled[WORD], labelled[ENTITY], f"B-{person}", f"I-{person}"
    missed: list[int] = []
    for start, end in pairwise(labelled.text_bounds().tolist()):
        own = tags[start:end]
        if inside in own:
            stems = list(map(_STEM, map(classes.split, words[start:end])))
            surnames = {
                stems[at]
                for at in compress(count(), map(inside.__eq__, own))
                if own[at + 1 : at + 2] != [inside]
            }
            again = compress(count(start), map(surnames.__contains__, stems))
            missed += (at for at in again if tags[at] != opening and not tags[at].startswith("I-"))
    return missed


def sentences_with(tokens: Doc, places: list[int]) -> tuple[Doc, list[int]]:
    """Give the sentences that hold some tokens, with those RECALLED, and where each of their tokens was."""
    bounds, recalled = bounds_of(tokens.lengths), set(places)
    numbers = np.unique(bounds.searchsorted(places, "right") - 1)
    starts, ends = bounds[numbers].tolist(), bounds[numbers + 1].tolist()
    kept = [at for start, end in zip(starts, ends, strict=True) for at in range(start, end)]
    columns = {name: list(map(tokens[name].__getitem__, kept)) for name in tokens.columns}
    lengths = np.diff(bounds)[numbers].tolist()
    return Doc(lengths=lengths, columns=columns | {RECALLED: list(map(recalled.__contains__, kept))}), kept
