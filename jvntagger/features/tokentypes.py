"""The memory of distinct tokens, whose attributes are computed once and summed into rows of scores.

Take the template `w:-1`, `w:0`, `shape:0`, `w:-1+w:0`. What is remembered of the type `Huế` is:

    scores at offset -1:  the weights of `w:-1:Huế`, which the token after it gets
    scores at offset 0:   the weights of `w:0:Huế` plus those of `shape:0:Xx`
    keys at offset -1:    its share, as `w:-1`, of the key of the next token's `w:-1+w:0`
    keys at offset 0:     its share, as `w:0`, of its own
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count, islice, repeat
from typing import Any

import numpy as np

from jflexcrfs.support.arrays import Arrays, Floats, Ints, Lengths, bounds_of, sum_runs, unpack_strings
from jvntagger.features.tables import UNKNOWN, Layout
from jvntagger.features.template import AFTER, BEFORE, Template, Values

# The first types stand for no token: far outside the sentence, just before it and just after it.
TYPE_OUTSIDE, TYPE_BEFORE, TYPE_AFTER, FIRST_TYPE = range(4)
# The memory is emptied when it passes any of these.
MEMORY_CELLS = 15_000_000
MEMORY_TYPES = 150_000
MEMORY_CHARACTERS = 1 << 22
MANY_TOKENS = 100

# An attribute's function, the numbers of its values that stand alone in the model, and their codes if it is joined.
Lookup = tuple[Callable[[Any], Values], dict[str, int], dict[str, int] | None]
# The numbers of some tokens' values, where each token's run of them starts, and a row of codes for each token.
Numbered = tuple[Ints, Lengths, Ints]


class _Encoder:
    """Works out the scores and the keys of one column's tokens. It remembers nothing."""

    def __init__(
        self, column: str, template: Template, layout: Layout, tables: Arrays, weights: Floats
    ) -> None:
        self._prepare, self._weights, self._value_rows = template.prepare, weights, tables[f"rows.{column}"]
        attributes = {kind: item for kind, item in template.attributes.items() if item.column == column}
        numbered_values = zip(unpack_strings(tables[f"values.{column}"]), count(1))
        sources = [source for source in layout.sources if source[0] in attributes]
        sizes = dict(zip(sources, tables[f"sizes.{column}"].tolist(), strict=True))
        joined = [(kind, 0) for kind in layout.joined_kinds if kind in attributes]

        numbers = {source: dict(islice(numbered_values, size)) for source, size in sizes.items()}

        # For each view: its attributes' lookups, and their codes for a token of which it makes nothing.
        self._views: list[tuple[Callable[[str], Any] | None, list[Lookup], list[int]]] = []
        self._bordered: list[bool] = []  # For each lookup, whether its attribute has borders.
        kinds: list[str] = []  # In the order of a token's codes.
        for view in dict.fromkeys(item.view for item in attributes.values()):
            lookups: list[Lookup] = []
            for source in dict.fromkeys(sources + joined):
                kind, codes = source[0], None
                if attributes[kind].view == view:
                    if source in joined:
                        codes = dict(zip(unpack_strings(tables[f"codes.{kind}"]), count(1)))
                        kinds.append(kind)
                    lookups.append((attributes[kind].values, numbers.get(source, {}), codes))
                    self._bordered.append(attributes[kind].borders)
            self._views.append((view, lookups, [UNKNOWN for *_, codes in lookups if codes is not None]))
        self.joins = len(layout.joins) if kinds else 0
        self._mixing = _mixing(layout, kinds, layout.offsets[column], tables)

    def encode(self, tokens: list[str], scores: Floats, keys: Ints) -> None:
        """Fill in each token's scores and shares of keys, with a row for each offset."""
        forms = list(map(self._prepare, tokens))
        number = self._by_token if len(forms) < MANY_TOKENS else self._by_attribute
        self._fill(*number(forms), scores, keys)

    def _by_attribute(self, forms: list[str]) -> Numbered:
        """Let each attribute do all the tokens at once, which keeps its tables in the processor's cache."""
        size = len(forms)
        numbered, counts = [UNKNOWN] * size, [1] * size  # So that no run is empty.
        coded: list[int] = []
        for view, lookups, _ in self._views:
            seen = list(map(view, forms)) if view else forms
            is_whole = not view or all(seen)
            for values_of, numbers, codes in lookups:
                values = (
                    list(map(values_of, seen))
                    if is_whole
                    else [values_of(one) if one else () for one in seen]
                )
                numbered += map(numbers.get, chain.from_iterable(values), repeat(UNKNOWN))
                counts += map(len, values)
                if codes is not None:
                    coded += [codes.get(one[0], UNKNOWN) if one else UNKNOWN for one in values]
        found = np.fromiter(numbered, np.intp, len(numbered))
        owners = (np.arange(len(counts)) % size).repeat(np.fromiter(counts, np.intp, len(counts)))
        is_kept = found != UNKNOWN
        is_kept[:size] = True
        owners = owners[is_kept]
        found = found[is_kept].take(owners.argsort(kind="stable"))
        return found, bounds_of(np.bincount(owners)), np.array(coded, np.int64).reshape(-1, size).T

    def _by_token(self, forms: list[str]) -> Numbered:
        """Do the same with no fixed cost for each attribute, which a sentence's few new words cannot repay."""
        numbered: list[int] = []
        coded: list[int] = []
        bounds = [0]
        for form in forms:
            numbered.append(UNKNOWN)  # So that no run is empty.
            for view, lookups, no_codes in self._views:
                seen = view(form) if view else form
                if view and not seen:
                    coded += no_codes
                    continue
                for values_of, numbers, codes in lookups:
                    values = values_of(seen)
                    for value in values:
                        if number := numbers.get(value):
                            numbered.append(number)
                    if codes is not None:
                        coded.append(codes.get(values[0], UNKNOWN) if values else UNKNOWN)
            bounds.append(len(numbered))
        return np.array(numbered), bounds, np.array(coded, np.int64).reshape(len(forms), -1)

    def encode_border(self, border: str, scores: Floats, keys: Ints) -> None:
        """Do the same for the place just before a sentence, or just after it."""
        numbered, coded = [], []
        lookups = chain.from_iterable(lookups for _, lookups, _ in self._views)
        for (_, numbers, codes), has_borders in zip(lookups, self._bordered, strict=True):
            numbered.append(numbers.get(border, UNKNOWN) if has_borders else UNKNOWN)
            if codes is not None:
                coded.append(codes.get(border, UNKNOWN) if has_borders else UNKNOWN)
        self._fill(np.array(numbered), [0, len(numbered)], np.array([coded], np.int64), scores, keys)

    def _fill(self, numbers: Ints, bounds: Lengths, codes: Ints, scores: Floats, keys: Ints) -> None:
        rows = self._value_rows.take(numbers, 0)
        sum_runs(self._weights, rows, bounds, scores.reshape(len(codes), rows.shape[1], -1))
        if codes.size:
            np.dot(codes, self._mixing, keys.reshape(len(codes), -1))


class TokenTypes:
    """The distinct tokens of one column that were met lately.

    `scores` and `keys` have a row for each type at each offset, with a column for each label or each join.
    """

    def __init__(
        self, column: str, template: Template, layout: Layout, tables: Arrays, weights: Floats
    ) -> None:
        self._encoder = _Encoder(column, template, layout, tables, weights)
        self._width = len(layout.offsets[column])
        self._offsets, self._slots = (
            np.array(layout.offsets[column])[:, None],
            np.arange(self._width)[:, None],
        )
        self.scores = np.zeros((FIRST_TYPE * self._width, weights.shape[1]))
        self.keys = np.zeros((FIRST_TYPE * self._width, self._encoder.joins), np.int64)
        for number, border in ((TYPE_BEFORE, BEFORE), (TYPE_AFTER, AFTER)):
            self._encoder.encode_border(border, *self._rows(number, 1))
        cells = self._width * (weights.shape[1] + self._encoder.joins)
        self._usual_room, self._room = min(MEMORY_TYPES, MEMORY_CELLS // cells), 0
        self._was_interrupted = False
        self._forget()

    def line(self, tokens: Sequence[str], places: Ints, frame: Ints) -> Ints:
        """Put tokens into a frame that `spread` made. A type stands there as its first row, until the next call."""
        line = frame * self._width
        line[places] = self._first_rows(tokens)
        return line

    def window(self, line: Ints, places: Ints) -> Ints:
        """Give, for each offset and each of some places on a line, the row that applies there."""
        window = line.take(places + self._offsets)
        window += self._slots
        return window

    def _first_rows(self, tokens: Sequence[str]) -> Ints:
        if self._was_interrupted or self._characters > MEMORY_CHARACTERS:
            self._forget()
        self._was_interrupted = True  # Until every type that is numbered has been encoded too.
        old_count = len(self._numbers)
        numbers = np.fromiter(map(self._numbers.__getitem__, tokens), np.intp, len(tokens))
        if len(self._numbers) > self._room:
            self._forget(room=len(set(tokens)))
            return self._first_rows(tokens)
        if new_count := len(self._numbers) - old_count:
            new = list(islice(reversed(self._numbers), new_count))[::-1]
            self._encoder.encode(new, *self._rows(FIRST_TYPE + old_count, new_count))
            self._characters += sum(map(len, new))
        self._was_interrupted = False
        return numbers

    def _rows(self, first: int, types: int) -> tuple[Floats, Ints]:
        rows = slice(first * self._width, (first + types) * self._width)
        return self.scores[rows], self.keys[rows]

    def _forget(self, room: int = 0) -> None:
        """Empty the memory, leaving room for at least so many types."""
        room = max(self._usual_room, room)
        if room != self._room:
            kept, size = FIRST_TYPE * self._width, (FIRST_TYPE + room) * self._width
            self.scores, self.keys = _resized(self.scores[:kept], size), _resized(self.keys[:kept], size)
            self._room = room
        self._numbers: dict[str, int] = defaultdict(count(FIRST_TYPE * self._width, self._width).__next__)
        self._characters = 0
        self._was_interrupted = False


def _mixing(layout: Layout, kinds: list[str], offsets: list[int], tables: Arrays) -> Ints:
    """Give the matrix that turns a token's codes into its share of each join's key, at each offset in turn."""
    mixing = np.zeros((len(kinds), len(offsets), len(layout.joins)), np.int64)
    for join, entry in enumerate(layout.joins):
        for place, (kind, offset) in enumerate(entry.parts):
            if kind in kinds:  # A join may name a part twice.
                np.add.at(
                    mixing, (kinds.index(kind), offsets.index(offset), join), tables["mixers"][join, place]
                )
    return mixing.reshape(len(kinds), len(offsets) * len(layout.joins))


def _resized(table: Ints, size: int) -> Ints:
    resized = np.empty((size, table.shape[1]), table.dtype)
    resized[: len(table)] = table
    return resized
