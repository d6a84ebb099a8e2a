"""Label scores for a batch of sentences, without a predicate string for any token.

Text repeats its words, so attributes are computed once for each distinct token and summed into one row of
label scores for each offset. Joins are integer keys, found for many tokens at once.
"""

import threading
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import iadd

import numpy as np

from jflexcrfs.keytable import find_rows
from jflexcrfs.support.arrays import Arrays, Floats, Ints, Lengths, bounds_of
from jvntagger.features.tables import Layout
from jvntagger.features.template import Template
from jvntagger.features.tokentypes import TYPE_AFTER, TYPE_BEFORE, TokenTypes

# Tokens are scored a slice at a time, so that the sums stay in the processor's cache.
SLICE_CELLS = 1 << 14
MIN_SLICE_TOKENS = 64

Columns = Mapping[str, Sequence[str]]


class TemplateScorer:
    """Applies a template and a model's weights."""

    def __init__(self, template: Template, tables: Arrays, weights: Floats) -> None:
        layout = Layout(template)
        self._tables, self._weights, self._reach = tables, weights, template.reach
        self._step = max(MIN_SLICE_TOKENS, SLICE_CELLS // (weights.shape[1] + len(layout.joins)))
        self._columns = {name: TokenTypes(name, template, layout, tables, weights) for name in layout.offsets}
        self._lock = threading.Lock()

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row of label scores for each token of consecutive sentences."""
        places, frame = spread(lengths, self._reach)
        step = self._step
        with self._lock:
            framed = [
                (types, types.line(columns[name], places, frame)) for name, types in self._columns.items()
            ]
            if len(places) <= step:
                return self._score(framed, places)
            scores = np.empty((len(places), self._weights.shape[1]))
            for low in range(0, len(places), step):
                scores[low : low + step] = self._score(framed, places[low : low + step])
            return scores

    def _score(self, framed: list[tuple[TokenTypes, Ints]], places: Ints) -> Floats:
        scores: list[Floats] = []
        keys: list[Ints] = []
        for types, line in framed:
            window = types.window(line, places)
            scores.append(np.add.reduce(types.scores.take(window, 0)))
            if types.keys.size:
                keys.append(np.add.reduce(types.keys.take(window, 0)))
        total = reduce(iadd, scores, scores.pop())
        if keys:
            total += np.add.reduce(self._weights.take(find_rows(self._tables, reduce(iadd, keys)).T, 0))
        return total


def spread(lengths: Lengths, reach: int) -> tuple[Ints, Ints]:
    """Set sentences out on one line, too far apart to see each other. Give the tokens' places and the line.

    With a reach of 1, sentences of two tokens and of one give `_ B 1 2 A B 1 A _`, where B is `TYPE_BEFORE`,
    A is `TYPE_AFTER`, and the other places are `TYPE_OUTSIDE` until the caller fills in the tokens.
    """
    gap = reach + 1
    if len(lengths) == 1:
        end = gap + int(lengths[0])
        line = np.zeros(end + gap, np.intp)
        line[gap - 1], line[end] = TYPE_BEFORE, TYPE_AFTER
        return np.arange(gap, end), line
    bounds = bounds_of(lengths)
    shifts = np.arange(1, len(bounds)) * gap
    line = np.zeros(bounds[-1] + len(bounds) * gap, np.intp)
    line[bounds[:-1] + shifts - 1], line[bounds[1:] + shifts] = TYPE_BEFORE, TYPE_AFTER
    return np.arange(bounds[-1]) + np.repeat(shifts, lengths), line
