"""The memory of distinct tokens, whose attributes are computed once and summed into rows of scores.

Take the template `w:-1`, `w:0`, `shape:0`, `w:-1+w:0`. What is remembered of the type `Huế` is:

    scores at offset -1:  the weights of `w:-1:Huế`, which the token after it gets
    scores at offset 0:   the weights of `w:0:Huế` plus those of `shape:0:Xx`
    its code for `w`:     the number that stands for `Huế` in the key of a join
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count, islice, repeat
from typing import Any, NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Arrays, Floats, Ints, bounds_of, sum_runs, unpack_strings
from jvntagger.features.tables import UNKNOWN, Layout
from jvntagger.features.template import AFTER, BEFORE, Attribute, Template, Values

# The first types stand for no token: far outside the sentence, just before it and just after it.
TYPE_OUTSIDE, TYPE_BEFORE, TYPE_AFTER, FIRST_TYPE = range(4)
# The memory is emptied when it passes any of these.
MEMORY_CELLS = 12_000_000
MEMORY_TYPES = 150_000
MEMORY_CHARACTERS = 1 << 22

Lookup = tuple[Attribute, dict[str, int]]  # An attribute, and a number for each value that the model knows.


class _View(NamedTuple):
    """The attributes that share one `Attribute.view`: those that stand alone, and those that are joined."""

    function: Callable[[str], Any] | None
    alone: list[Lookup]
    joined: list[Lookup]


class _Encoder:
    """Works out the scores and the codes of one column's tokens. It remembers nothing."""

    def __init__(
        self, column: str, template: Template, layout: Layout, tables: Arrays, weights: Floats
    ) -> None:
        self._prepare, self._weights, self._value_rows = template.prepare, weights, tables[f"rows.{column}"]
        attributes = {kind: item for kind, item in template.attributes.items() if item.column == column}
        views = {item.view: _View(item.view, [], []) for item in attributes.values()}

        numbered_values = zip(unpack_strings(tables[f"values.{column}"]), count(1))
        sources = [attributes[kind] for kind, _ in layout.sources if kind in attributes]
        for attribute, size in zip(sources, tables[f"sizes.{column}"].tolist(), strict=True):
            views[attribute.view].alone.append((attribute, dict(islice(numbered_values, size))))

        self.joined_kinds: list[str] = []  # In the order of a token's codes.
        for view in views.values():
            for kind in layout.joined_kinds:
                if kind in attributes and attributes[kind].view == view.function:
                    codes = dict(zip(unpack_strings(tables[f"codes.{kind}"]), count(1)))
                    view.joined.append((attributes[kind], codes))
                    self.joined_kinds.append(kind)
        self._views = list(views.values())

    def encode(self, tokens: list[str], scores: Floats, codes: Ints) -> None:
        """Fill in each token's row of scores for each offset, and its code for each joined kind."""
        forms, size = list(map(self._prepare, tokens)), len(tokens)
        # Each attribute does all the tokens at once. Every token starts with UNKNOWN, so that no run is empty.
        numbered, counts = [UNKNOWN] * size, [1] * size
        found_codes: list[int] = []
        for view, alone, joined in self._views:
            seen = list(map(view, forms)) if view else forms
            is_whole = not view or all(seen)
            known: dict[Attribute, list[Values]] = {}
            for attribute, numbers in alone:
                values = known[attribute] = _values(attribute, seen, is_whole)
                numbered += map(numbers.get, chain.from_iterable(values), repeat(UNKNOWN))
                counts += map(len, values)
            for attribute, numbers in joined:
                values = known.get(attribute) or _values(attribute, seen, is_whole)
                found_codes += [numbers.get(one[0], UNKNOWN) if one else UNKNOWN for one in values]
        found = np.fromiter(numbered, np.intp, len(numbered))
        owners = (np.arange(len(counts)) % size).repeat(np.fromiter(counts, np.intp, len(counts)))
        is_kept = found != UNKNOWN
        is_kept[:size] = True
        owners = owners[is_kept]
        rows = self._value_rows.take(found[is_kept].take(owners.argsort(kind="stable")), 0)
        sum_runs(self._weights, rows, bounds_of(np.bincount(owners)).tolist(), scores)
        codes.T.flat = found_codes

    def encode_border(self, border: str) -> tuple[Floats, list[int]]:
        """Give the scores and the codes of the place just before a sentence, or just after it."""

        def number(attribute: Attribute, numbers: dict[str, int]) -> int:
            return numbers.get(border, UNKNOWN) if attribute.borders else UNKNOWN

        values = [number(*lookup) for view in self._views for lookup in view.alone]
        codes = [number(*lookup) for view in self._views for lookup in view.joined]
        return self._weights[self._value_rows[values]].sum(axis=0), codes


class TokenTypes:
    """The distinct tokens of one column that were met lately, with their scores and their codes for joins.

    A *window* is a matrix of type numbers, with a row for each of `offsets` and a column for each token.
    """

    def __init__(
        self, column: str, template: Template, layout: Layout, tables: Arrays, weights: Floats
    ) -> None:
        self._encoder = _Encoder(column, template, layout, tables, weights)
        offsets, kinds = layout.offsets[column], self._encoder.joined_kinds
        self.offsets, self._slots = np.array(offsets)[:, None], np.arange(len(offsets))[:, None]

        # For each part of a join that reads this column: its place among all parts, its offset and its kind.
        parts = [
            (number * layout.width + place, offsets.index(offset), kinds.index(kind))
            for number, entry in enumerate(layout.joins)
            for place, (kind, offset) in enumerate(entry.parts)
            if kind in kinds
        ]
        self._part_places, self._part_slots, part_kinds = np.array(parts, np.intp).reshape(-1, 3).T.copy()
        self._part_kinds = part_kinds[:, None]

        self._scores = np.zeros((FIRST_TYPE, len(offsets), weights.shape[1]))  # By type, offset and label.
        self._codes = np.zeros((FIRST_TYPE, len(kinds)), np.int32)
        for number, border in ((TYPE_BEFORE, BEFORE), (TYPE_AFTER, AFTER)):
            self._scores[number], self._codes[number] = self._encoder.encode_border(border)
        self._usual_room = min(MEMORY_TYPES, MEMORY_CELLS // self._scores[0].size)
        self._was_interrupted = False
        self._forget()

    def number(self, tokens: Sequence[str]) -> Ints:
        """Give each token's type number, which holds until the next call."""
        if self._was_interrupted or self._characters > MEMORY_CHARACTERS:
            self._forget()
        self._was_interrupted = True  # Until every type that is numbered has been encoded too.
        old_count = len(self._numbers)
        numbers = np.fromiter(map(self._numbers.__getitem__, tokens), np.intp, len(tokens))
        if FIRST_TYPE + len(self._numbers) > len(self._scores):
            self._forget(room=len(set(tokens)))
            return self.number(tokens)
        if new_count := len(self._numbers) - old_count:
            newest_first = list(islice(reversed(self._numbers), new_count))
            self._learn(newest_first[::-1], FIRST_TYPE + old_count)
        self._was_interrupted = False
        return numbers

    def scores(self, window: Ints) -> Floats:
        """Give each token's label scores from the entries that stand alone."""
        rows = self._scores.reshape(-1, self._scores.shape[2])  # One `take` is far faster than two indexes.
        return np.add.reduce(rows.take(window * len(window) + self._slots, 0))

    def write_codes(self, window: Ints, codes: Ints) -> None:
        """Fill in this column's rows of `codes`, which has a row for each part of each join."""
        if len(self._part_places):
            codes[self._part_places] = self._codes[window.take(self._part_slots, 0), self._part_kinds]

    def _forget(self, room: int = 0) -> None:
        """Empty the memory, leaving room for at least so many types."""
        size = FIRST_TYPE + max(self._usual_room, room)
        if size != len(self._scores):
            self._scores, self._codes = _resized(self._scores, size), _resized(self._codes, size)
        self._numbers: dict[str, int] = defaultdict(count(FIRST_TYPE).__next__)
        self._characters = 0
        self._was_interrupted = False

    def _learn(self, tokens: list[str], first: int) -> None:
        new = slice(first, first + len(tokens))
        self._encoder.encode(tokens, self._scores[new], self._codes[new])
        self._characters += sum(map(len, tokens))


def _values(attribute: Attribute, seen: list[Any], is_whole: bool) -> list[Values]:
    """Give an attribute's values for what its view made of some tokens, which `is_whole` if none of it is false."""
    return (
        list(map(attribute.values, seen))
        if is_whole
        else [attribute.values(one) if one else () for one in seen]
    )


def _resized(table: Ints, size: int) -> Ints:
    """Make a table of another length that keeps only the rows of the types that are no token."""
    resized = np.empty((size, *table.shape[1:]), table.dtype)
    resized[:FIRST_TYPE] = table[:FIRST_TYPE]
    return resized
