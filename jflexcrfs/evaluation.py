"""Precision, recall and F1 by label and by chunk, and FlexCRFs' tables of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jflexcrfs.model import START_LABEL
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Ints, bounds_of

RULE = "\t\t-----\t------\t-----\t-----\t-------\t-------\t-------------\n"


class Rates(NamedTuple):
    """Percentages. A ratio with nothing below the line is 0."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Rates":
        """Add the harmonic mean to two fractions, and scale all three."""
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return cls(100 * precision, 100 * recall, 100 * f1)


class Row(NamedTuple):
    """How often something is in the gold labels, in the predicted ones, and in both."""

    name: str
    gold: int
    predicted: int
    matched: int

    @property
    def rates(self) -> Rates:
        """Precision, recall and F1."""
        return Rates.of(self.matched / max(self.predicted, 1), self.matched / max(self.gold, 1))


class Table(NamedTuple):
    """A row for each label, or for each type of chunk."""

    kind: str
    rows: list[Row]

    @property
    def total(self) -> Row:
        """The sums of the columns, whose rates are the micro average."""
        rows = self.rows
        return Row(
            "", sum(r.gold for r in rows), sum(r.predicted for r in rows), sum(r.matched for r in rows)
        )

    @property
    def macro(self) -> Rates | None:
        """The mean precision and recall of the rows that are in the gold labels, if there are any."""
        rates = [row.rates for row in self.rows if row.gold]
        if not rates:
            return None
        return Rates.of(*(sum(rate[column] for rate in rates) / len(rates) / 100 for column in (0, 1)))


def label_table(labels: Sequence[str], gold: Ints, predicted: Ints) -> Table:
    """Compare two arrays of indexes into `labels`."""
    counts = (
        np.bincount(part, minlength=len(labels)).tolist()
        for part in (gold, predicted, gold[gold == predicted])
    )
    return Table("Label", [Row(*row) for row in zip(labels, *counts, strict=True) if row[0] != START_LABEL])


def chunk_table(labels: Sequence[str], gold: Ints, predicted: Ints, lengths: Ints, options: Options) -> Table:
    """Count each of the options' types of chunk alone, within each sequence."""
    # A label that matches nothing stands between the sequences, so that no chunk runs across.
    gaps = bounds_of(lengths)
    golds, predictions = np.insert(gold, gaps, -1), np.insert(predicted, gaps, -1)
    rows = []
    for parts in (list(filter(None, chunk.split(":"))) for chunk in options.chunk):
        if len(parts) == 3:
            pair = [labels.index(label) if label in labels else -2 for label in parts[:2]]
            true, found = (_chunks(line, *pair, scheme=options.chunktype) for line in (golds, predictions))
            rows.append(Row(parts[2], len(true), len(found), len(true & found)))
    return Table("Chunk", rows)


def evaluate(
    labels: Sequence[str], gold: Ints, predicted: Ints, lengths: Ints, options: Options
) -> list[Table]:
    """Make the tables that the options ask for. The last is the one that judges a model."""
    tables = [label_table(labels, gold, predicted)]
    if options.chunk_evaluate_during_training:
        tables.append(chunk_table(labels, gold, predicted, lengths, options))
    return tables


def format_tables(tables: Sequence[Table]) -> str:
    """Write tables as FlexCRFs does."""
    text = ""
    for table in tables:
        text += f"\t{table.kind}-based performance evaluation:\n\n"
        text += f"\t\t{table.kind}\tManual\tModel\tMatch\tPre.(%)\tRec.(%)\tF1-Measure(%)\n{RULE}"
        text += "".join(_line(row, row.rates) for row in table.rows) + RULE
        if table.macro or table.kind == "Label":
            text += _line(("Avg1.", "", "", ""), table.macro or Rates.of(0, 0))
        text += _line(table.total._replace(name="Avg2."), table.total.rates) + "\n"
    return text


def _line(cells: Sequence[object], rates: Rates) -> str:
    return "\t".join(["", "", *map(str, cells), *(f"{rate:6.2f}" for rate in rates)]) + "\n"


def _chunks(line: Ints, first: int, second: int, *, scheme: str) -> set[tuple[int, int]]:
    """Give each start with the first end at or after it, or with its sequence's end if there is none."""
    is_first, is_second = line == first, line == second
    inside = is_first | is_second
    if scheme.startswith("IOB"):
        starts = is_first if scheme == "IOB2" else is_first | (is_second & ~np.roll(inside, 1))
        ends = inside & ~np.roll(is_second, -1)
    else:
        starts = inside & ~np.roll(is_first, 1)
        ends = is_second if scheme == "IOE2" else is_second | (is_first & ~np.roll(inside, -1))
    opening, closing = np.flatnonzero(starts), np.flatnonzero(ends | (line == -1))
    return set(zip(opening.tolist(), closing[np.searchsorted(closing, opening)].tolist(), strict=True))
