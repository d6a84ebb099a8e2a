"""Training data for a template, made without a predicate string for any token.

Attributes are computed once for each distinct token, and their values are numbered. A predicate is an entry
with such a number, or with several for a join. It is spelled out once, and only if it is common enough to keep.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.support.arrays import Floats, Ints, Lengths, bounds_of, spans
from jflexcrfs.support.errors import FormatError
from jvntagger.features.scorer import Columns, spread
from jvntagger.features.template import AFTER, BEFORE, Entry, Template, Values, escape
from jvntagger.features.tokentypes import FIRST_TYPE

DROPPED = -1
MAX_KEY = 2**63 - 1
ROUNDING = 1e-9  # Ten weights of 0.1 must add up to a count of 1.


class _ValueTable:
    """The values of one kind of attribute, as numbers, for each token type in turn."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self.values, self.sizes = array("i"), array("i")

    def extend(self, types: Sequence[Values]) -> None:
        self.values.extend([self.numbers[value] for values in types for value in values])
        self.sizes.extend(map(len, types))


class _Uses(NamedTuple):
    """Where one entry fires: how many predicates it gives each token, and their numbers, token after token."""

    widths: Ints
    numbers: Ints


class Examples:
    """Collects labelled sentences, and gives the dataset that `Template.contexts` would give for them."""

    def __init__(self) -> None:
        self._template: Template | None = None
        self._tables: dict[str, _ValueTable] = defaultdict(_ValueTable)  # By kind.
        # Each column's token types, as `spread` sets them out. Every call of `add` has types of its own.
        self._lines: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._type_counts: dict[str, int] = defaultdict(int)
        self._labels: dict[str, int] = defaultdict(count().__next__)
        self._places, self._gold, self._lengths, self._weights = (
            array("i"),
            array("i"),
            array("i"),
            array("d"),
        )

    def add(
        self,
        template: Template,
        columns: Columns,
        lengths: Lengths,
        labels: Sequence[str],
        weight: float = 1.0,
        *,
        kept: Sequence[bool] | Ints | None = None,
    ) -> None:
        """Add consecutive sentences, given as `Labeller.label` takes them, with a label for each token.

        Each sentence counts `weight` times in training. Every call's template must have the same entries, but
        its attributes may differ. If `kept` marks some tokens, each run of those within a sentence becomes a
        sequence, whose features still see the rest of the sentence.
        """
        bounds = bounds_of(lengths)
        is_kept = np.ones(bounds[-1], bool) if kept is None else np.asarray(kept, bool)
        if any(
            len(column) != bounds[-1]
            for column in (labels, is_kept, *map(columns.__getitem__, template.columns))
        ):
            raise FormatError(
                f"the sentences have {bounds[-1]:,} tokens, and so must every column and the labels"
            )
        if not 0 < weight < math.inf:
            raise FormatError(f"the weight of a sentence must be above 0, not {weight}")
        self._template = self._template or template
        if _outline(template) != _outline(self._template):
            raise FormatError("all examples must be described by templates with the same entries")

        places, frame = spread(lengths, template.reach)
        for column in template.columns:
            types: dict[str, int] = defaultdict(count(FIRST_TYPE).__next__)
            line = frame.copy()
            line[places] = np.fromiter(map(types.__getitem__, columns[column]), np.intp, len(places))
            self._describe(template, column, types)
            line_start = len(self._lines[column])  # It is the same in every column.
            _append(self._lines[column], line + self._type_counts[column])
            self._type_counts[column] += FIRST_TYPE + len(types)

        places = places[is_kept]
        # Sentences are set apart on the line, so a sequence starts wherever the places jump.
        run_lengths = np.diff(np.flatnonzero(np.diff(places, prepend=-1) > 1), append=len(places))
        _append(self._places, places + line_start)
        _append(self._lengths, run_lengths)
        self._weights.extend([weight] * len(run_lengths))
        self._gold.extend(map(self._labels.__getitem__, compress(labels, is_kept.tolist())))

    def dataset(self, least_count: float = 1) -> Dataset:
        """Give all that was added, without the predicates whose uses weigh less than `least_count` in all."""
        if self._template is None:
            return Dataset.of([])
        lengths, weights = np.array(self._lengths), np.array(self._weights)
        token_weights = np.repeat(weights, lengths)
        names, uses = self._find_predicates(self._template, token_weights, least_count - ROUNDING)
        widths = np.zeros(len(token_weights), np.int32)
        for entry_uses in uses:
            widths += entry_uses.widths
        fired, order = _interleave(uses, bounds_of(widths), len(names))
        predicates = [names[number] for number in order.tolist()]
        return Dataset(predicates, list(self._labels), fired, widths, np.array(self._gold), lengths, weights)

    def _describe(self, template: Template, column: str, tokens: Iterable[str]) -> None:
        """Add each kind's values for the types that are no token, and then for each of these."""
        forms = list(map(template.prepare, tokens))
        attributes = {kind: item for kind, item in template.attributes.items() if item.column == column}
        views = {item.view for item in attributes.values()}
        viewed = {view: list(map(view, forms)) if view else forms for view in views}
        for kind, item in attributes.items():
            self._tables[kind].extend([(), (BEFORE,), (AFTER,)] if item.borders else [()] * FIRST_TYPE)
            self._tables[kind].extend(
                [item.values(seen) if seen or not item.view else () for seen in viewed[item.view]]
            )

    def _find_predicates(
        self, template: Template, token_weights: Floats, least: float
    ) -> tuple[list[str], list[_Uses]]:
        """Give the names of the predicates, and each entry's uses of those that weigh at least `least`."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        uses, spelled, weights = [], [], []
        for entry in template.entries:
            (widths, found), values = self._uses(template, entry)
            totals = np.bincount(found, np.repeat(token_weights, widths), len(values[0]))
            may_be_kept = (totals >= least) | self._may_share_name(template, entry, values)
            chosen = np.flatnonzero(may_be_kept & (totals > 0))
            names = self._spell(template, entry, [part[chosen] for part in values])
            renumbered = np.full(len(totals), DROPPED, np.int32)
            renumbered[chosen] = np.fromiter(map(numbers.__getitem__, names), np.int32, len(chosen))
            uses.append(_without_dropped(widths, renumbered[found]))
            spelled.append(renumbered[chosen])
            weights.append(totals[chosen])
        is_common = np.bincount(np.concatenate(spelled), np.concatenate(weights)) >= least
        if not is_common.all():
            for at, (widths, found) in enumerate(uses):
                uses[at] = _without_dropped(widths, np.where(is_common[found], found, DROPPED))
        return list(numbers), uses

    def _uses(self, template: Template, entry: Entry) -> tuple[_Uses, list[Ints]]:
        """Number an entry's predicates. For each part of it, give the value that each predicate has there."""
        places = np.asarray(self._places)
        parts = []
        for kind, offset in entry.parts:
            table = self._tables[kind]
            types = np.asarray(self._lines[template.attributes[kind].column]).take(places + offset)
            sizes = np.asarray(table.sizes)
            parts.append((table, bounds_of(sizes).take(types), sizes.take(types)))
        if len(parts) == 1:
            table, starts, widths = parts[0]
            return _Uses(widths, np.asarray(table.values)[spans(starts, widths)]), [
                np.arange(len(table.numbers))
            ]

        # A join fires where every part has a value, and takes the first of each.
        fires = np.all([sizes > 0 for _, _, sizes in parts], axis=0)
        values = [np.asarray(table.values)[starts[fires]] for table, starts, _ in parts]
        keys = np.zeros(np.count_nonzero(fires), np.int64)
        for (table, _, _), part in zip(parts, values, strict=True):
            if (int(keys.max(initial=0)) + 1) * len(table.numbers) > MAX_KEY:
                keys = np.unique(keys, return_inverse=True)[1]
            keys = keys * len(table.numbers) + part
        distinct, found = np.unique(keys, return_inverse=True)
        samples = np.empty(len(distinct), np.intp)  # Any one use of each key.
        samples[found] = np.arange(len(found))
        return _Uses(fires, found), [part[samples] for part in values]

    def _may_share_name(self, template: Template, entry: Entry, values: list[Ints]) -> Ints:
        """Tell which of an entry's predicates may have more uses under the same name, and must wait to be weighed.

        An entry may be written twice, two kinds may have the same flag, and Java's pairs spell `a:b` with `c`
        just as they spell `a` with `b:c`.
        """
        head, _ = template.spelling(entry)
        shares = np.full(len(values[0]), not head or template.entries.count(entry) > 1)
        if len(entry.parts) > 1 and not entry.is_escaped:
            for (kind, _), part in zip(entry.parts, values, strict=True):
                shares |= np.array([":" in value for value in self._tables[kind].numbers], bool)[part]
        return shares

    def _spell(self, template: Template, entry: Entry, values: list[Ints]) -> list[str]:
        head, tail = template.spelling(entry)
        write = escape if entry.is_escaped else str
        parts = [
            np.array(list(map(write, self._tables[kind].numbers)), object)[part].tolist()
            for (kind, _), part in zip(entry.parts, values, strict=True)
        ]
        return [f"{head}{text}{tail}" for text in map(":".join, zip(*parts, strict=True))]


def _outline(template: Template) -> object:
    """Give all that decides how a template's predicates are spelled, and which columns it reads."""
    return template.names, [(item.column, bool(item.flags)) for item in template.attributes.values()]


def _append(numbers: "array[int]", more: Ints) -> None:
    numbers.frombytes(more.astype(np.intc).tobytes())


def _without_dropped(widths: Ints, numbers: Ints) -> _Uses:
    is_kept = numbers != DROPPED
    widths = np.diff(bounds_of(is_kept)[bounds_of(widths)])
    return _Uses(widths.astype(np.min_scalar_type(widths.max(initial=0))), numbers[is_kept])


def _interleave(uses: list[_Uses], bounds: Ints, predicate_count: int) -> tuple[Ints, Ints]:
    """List each token's predicates in the order of the entries, numbered anew in order of first appearance.

    Also give the old number for each new one.
    """

    def placed() -> Iterator[tuple[Ints, Ints]]:
        free = bounds[:-1].copy()  # Each token's next free place.
        for widths, numbers in uses:
            yield spans(free, widths), numbers
            free += widths

    firsts = np.full(predicate_count, bounds[-1])
    for places, numbers in placed():
        np.minimum.at(firsts, numbers, places)
    order = np.argsort(firsts)
    renumbered, fired = np.argsort(order).astype(np.int32), np.empty(bounds[-1], np.int32)
    for places, numbers in placed():
        fired[places] = renumbered[numbers]
    return fired, order[: np.count_nonzero(firsts < bounds[-1])]
