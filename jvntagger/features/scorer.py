"""Label scores for a batch of sentences, without a predicate string for any token.

Text repeats its words, so attributes are computed once for each distinct token and summed into one row of
label scores for each offset. Joins are integer keys, found for many tokens at once.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, count, islice
from typing import NamedTuple

import numpy as np

from jflexcrfs.arrays import Arrays, Floats, Ints, Lengths, bounds_of, sum_runs, unpack_strings
from jvntagger.features.keytable import find_rows
from jvntagger.features.tables import Layout
from jvntagger.features.template import AFTER, BEFORE, WORD, Template

# Types 0 to 2 stand for no token: far outside the sentence, just before it and just after it.
TYPE_BEFORE, TYPE_AFTER, FIRST_TYPE = 1, 2, 3
MEMORY_CELLS = 1 << 23
MEMORY_TYPES = 150_000
MEMORY_CHARACTERS = 1 << 22
SLICE_CELLS = 1 << 14

Adjustment = Callable[[str], Floats | None]


class Coded(NamedTuple):
    """A column given as its distinct tokens and an index into them for each position."""

    names: Sequence[str]
    codes: Ints


Columns = Mapping[str, Sequence[str] | Coded]


class Scorer:
    """Applies a template and a model's weights. `adjust` may add scores of its own to a word."""

    def __init__(
        self, template: Template, tables: Arrays, weights: Floats, adjust: Adjustment | None
    ) -> None:
        layout = Layout(template)
        self._tables, self._weights, self._reach = tables, weights, template.reach
        self._join_shape = (len(layout.joins), layout.width, -1)
        self._columns = {
            name: _Types(name, template, layout, tables, weights, adjust if name == WORD else None)
            for name in layout.offsets
        }
        self._lock = threading.Lock()

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row of label scores for each token of consecutive sentences."""
        places, frame = _spread(lengths, self._reach)
        step = max(64, SLICE_CELLS // self._weights.shape[1])
        with self._lock:
            framed = []
            for name, types in self._columns.items():
                line = frame.copy()
                line[places] = types.number(columns[name])
                framed.append((types, line))
            if len(places) <= step:
                return self._score(framed, places)
            scores = np.empty((len(places), self._weights.shape[1]))
            for low in range(0, len(places), step):
                scores[low : low + step] = self._score(framed, places[low : low + step])
            return scores

    def _score(self, framed: list[tuple["_Types", Ints]], places: Ints) -> Floats:
        sums = []
        joins, width, _ = self._join_shape
        digits = np.zeros((joins * width, len(places)), np.int64)
        for types, line in framed:
            window = line.take(places + types.offsets)
            sums.append(np.add.reduce(types.rows.take(window * len(window) + types.slots, 0)))
            if len(types.part_places):
                digits[types.part_places] = types.codes[window.take(types.part_slots, 0), types.part_kinds]
        scores: Floats = sums.pop()
        for more in sums:
            scores += more
        if joins:
            keys = np.einsum("jpn,jp->jn", digits.reshape(joins, width, len(places)), self._tables["mixers"])
            scores += np.add.reduce(self._weights.take(find_rows(self._tables, keys), 0))
        return scores


def _spread(lengths: Lengths, reach: int) -> tuple[Ints, Ints]:
    """Set sentences out on one line, too far apart to see each other. Give the tokens' places and the line."""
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


class _Types:
    """The distinct tokens of one column that were met lately, with their scores and their codes for joins."""

    def __init__(
        self,
        name: str,
        template: Template,
        layout: Layout,
        tables: Arrays,
        weights: Floats,
        adjust: Adjustment | None,
    ) -> None:
        self._prepare, self._weights, self._adjust = template.prepare, weights, adjust
        self._value_rows = tables[f"rows.{name}"]
        offsets = layout.offsets[name]
        self.offsets, self.slots = np.array(offsets)[:, None], np.arange(len(offsets))[:, None]
        self._own_slot = offsets.index(0)

        attributes = {kind: item for kind, item in template.attributes.items() if item.column == name}
        values, sizes = unpack_strings(tables[f"values.{name}"]), tables[f"sizes.{name}"].tolist()
        kinds = [kind for kind, _ in layout.sources if kind in attributes]
        sources = [
            (attributes[kind], dict(zip(values[end - size : end], count(end - size + 1))).get)
            for kind, size, end in zip(kinds, sizes, accumulate(sizes), strict=True)
        ]
        joined = [kind for kind in layout.joined_kinds if kind in attributes]
        coders = [
            (attributes[kind], dict(zip(unpack_strings(tables[f"codes.{kind}"]), count(1))).get)
            for kind in joined
        ]
        self._groups = [
            (
                applies,
                [(attribute.values, find) for attribute, find in sources if attribute.only_if == applies],
            )
            for applies in dict.fromkeys(attribute.only_if for attribute, _ in sources)
        ]
        self._coders = [(attribute.values, find) for attribute, find in coders]
        parts = [
            (number * layout.width + place, offsets.index(offset), joined.index(kind))
            for number, entry in enumerate(layout.joins)
            for place, (kind, offset) in enumerate(entry.parts)
            if kind in attributes
        ]
        self.part_places, self.part_slots, part_kinds = np.array(parts, np.intp).reshape(-1, 3).T.copy()
        self.part_kinds = part_kinds[:, None]

        self._capacity = FIRST_TYPE + min(MEMORY_TYPES, MEMORY_CELLS // (len(offsets) * weights.shape[1]))
        self._fixed_scores = np.zeros((FIRST_TYPE, len(offsets), weights.shape[1]))
        self._fixed_codes = np.zeros((FIRST_TYPE, len(coders)), np.int32)
        for number, border in ((TYPE_BEFORE, BEFORE), (TYPE_AFTER, AFTER)):
            found = [find(border, 0) for attribute, find in sources if attribute.borders]
            self._fixed_scores[number] = weights[self._value_rows[found]].sum(axis=0)
            self._fixed_codes[number] = [
                find(border, 0) if attribute.borders else 0 for attribute, find in coders
            ]
        self._scores = np.empty(0)
        self._known = self._forget(0)

    def number(self, tokens: Sequence[str] | Coded) -> Ints:
        """Give each token's type number, which holds until the next call."""
        if isinstance(tokens, Coded):
            return self.number(tokens.names).take(tokens.codes)
        known, self._known = self._known, -1
        if (
            known < 0 or self._characters > MEMORY_CHARACTERS
        ):  # The last call was cut short, or met huge tokens.
            known = self._forget(0)
        numbers = np.fromiter(map(self._numbers.__getitem__, tokens), np.intp, len(tokens))
        if FIRST_TYPE + len(self._numbers) > len(self._scores):
            self._known = self._forget(len(set(tokens)))
            return self.number(tokens)
        if len(self._numbers) > known:
            self._learn(
                list(islice(reversed(self._numbers), len(self._numbers) - known))[::-1], FIRST_TYPE + known
            )
        self._known = len(self._numbers)
        return numbers

    def _forget(self, room: int) -> int:
        size = max(self._capacity, FIRST_TYPE + room)
        if size != len(self._scores):
            self._scores = np.empty((size, *self._fixed_scores.shape[1:]))
            self.rows = self._scores.reshape(-1, self._scores.shape[2])
            self.codes = np.empty((size, len(self._coders)), np.int32)
            self._scores[:FIRST_TYPE], self.codes[:FIRST_TYPE] = self._fixed_scores, self._fixed_codes
        self._numbers: dict[str, int] = defaultdict(count(FIRST_TYPE).__next__)
        self._characters = 0
        return 0

    def _learn(self, tokens: list[str], first: int) -> None:
        forms = list(map(self._prepare, tokens))
        found: list[int] = []
        bounds = [0]
        for form in forms:
            for applies, sources in self._groups:
                if not applies or applies(form):
                    for values, find in sources:
                        for value in values(form):
                            if number := find(value):
                                found.append(number)
            if len(found) == bounds[-1]:
                found.append(0)
            bounds.append(len(found))
        new = slice(first, first + len(tokens))
        sum_runs(self._weights, self._value_rows.take(found, 0), bounds, self._scores[new])
        self.codes[new].ravel()[:] = [
            find(value[0], 0) if (value := values(form)) else 0
            for form in forms
            for values, find in self._coders
        ]
        if self._adjust:
            for number, extra in enumerate(map(self._adjust, forms), first):
                if extra is not None:
                    self._scores[number, self._own_slot] += extra
        self._characters += sum(map(len, tokens))
