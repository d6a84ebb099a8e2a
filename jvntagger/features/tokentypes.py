"""The memory of distinct tokens, whose attributes are computed once and summed into rows of scores."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, count, islice

import numpy as np

from jflexcrfs.support.arrays import Arrays, Floats, Ints, sum_runs, unpack_strings
from jvntagger.features.tables import Layout
from jvntagger.features.template import AFTER, BEFORE, Template

# Types 0 to 2 stand for no token: far outside the sentence, just before it and just after it.
TYPE_BEFORE, TYPE_AFTER, FIRST_TYPE = 1, 2, 3
MEMORY_CELLS = 12_000_000
MEMORY_TYPES = 150_000
MEMORY_CHARACTERS = 1 << 22

Adjustment = Callable[[str], Floats | None]


class TokenTypes:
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
        views = list(dict.fromkeys(attribute.view for attribute in attributes.values()))
        joined = [
            kind
            for view in views
            for kind in layout.joined_kinds
            if kind in attributes and attributes[kind].view == view
        ]
        coders = [
            (attributes[kind], dict(zip(unpack_strings(tables[f"codes.{kind}"]), count(1))).get)
            for kind in joined
        ]
        self._groups = [
            (
                view,
                [(item.values, find) for item, find in sources if item.view == view],
                [(item.values, find) for item, find in coders if item.view == view],
            )
            for view in views
        ]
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
        self._scores: Floats = np.empty(0)
        self._known = self._forget(0)

    def number(self, tokens: Sequence[str]) -> Ints:
        """Give each token's type number, which holds until the next call."""
        known, self._known = self._known, -1
        # The last call was cut short, or met huge tokens.
        if known < 0 or self._characters > MEMORY_CHARACTERS:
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
            self.codes = np.empty((size, self._fixed_codes.shape[1]), np.int32)
            self._scores[:FIRST_TYPE], self.codes[:FIRST_TYPE] = self._fixed_scores, self._fixed_codes
        self._numbers: dict[str, int] = defaultdict(count(FIRST_TYPE).__next__)
        self._characters = 0
        return 0

    def _learn(self, tokens: list[str], first: int) -> None:
        forms = list(map(self._prepare, tokens))
        found: list[int] = []
        codes: list[int] = []
        bounds = [0]
        for form in forms:
            for view, sources, coders in self._groups:
                seen = view(form) if view else form
                if view and not seen:
                    codes += [0] * len(coders)
                    continue
                for values, find in sources:
                    for value in values(seen):
                        if number := find(value):
                            found.append(number)
                for values, code in coders:
                    codes.append(code(had[0], 0) if (had := values(seen)) else 0)
            if len(found) == bounds[-1]:
                found.append(0)
            bounds.append(len(found))
        new = slice(first, first + len(tokens))
        sum_runs(self._weights, self._value_rows.take(found, 0), bounds, self._scores[new])
        self.codes[new].ravel()[:] = codes
        if self._adjust:
            for number, extra in enumerate(map(self._adjust, forms), first):
                if extra is not None:
                    self._scores[number, self._own_slot] += extra
        self._characters += sum(map(len, tokens))
