"""Precision, recall and F1 by label and by chunk, and FlexCRFs' tables of them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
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


@dataclass(frozen=True)
class Score:
    """How often something is in the gold labels, in the predicted ones, and in both. Scores add up."""

    gold: int = 0
    predicted: int = 0
    matched: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.gold + other.gold, self.predicted + other.predicted, self.matched + other.matched)

    def __str__(self) -> str:
        return f"F1 {self.f1:.2f} (precision {self.precision:.2f}, recall {self.recall:.2f})"

    @property
    def rates(self) -> Rates:
        """Precision, recall and F1."""
        return Rates.of(self.matched / max(self.predicted, 1), self.matched / max(self.gold, 1))

    @property
    def precision(self) -> float:
        """The percentage of predictions that are right."""
        return self.rates.precision

    @property
    def recall(self) -> float:
        """The percentage of the gold items that were found."""
        return self.rates.recall

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self.rates.f1


class Table(NamedTuple):
    """A name and a score for each label, or for each type of chunk. `heading` says which."""

    heading: str
    rows: list[tuple[str, Score]]

    @property
    def total(self) -> Score:
        """The sum of the scores, whose rates are the micro average."""
        return sum((score for _, score in self.rows), Score())

    @property
    def macro(self) -> Rates | None:
        """The mean precision and recall of the rows that are in the gold labels, if there are any."""
        rates = [score.rates for _, score in self.rows if score.gold]
        if not rates:
            return None
        return Rates.of(*(sum(rate[column] for rate in rates) / len(rates) / 100 for column in (0, 1)))


def label_table(labels: Sequence[str], gold: Ints, predicted: Ints) -> Table:
    """Compare two arrays of indexes into `labels`."""
    counts = (
        np.bincount(part, minlength=len(labels)).tolist()
        for part in (gold, predicted, gold[gold == predicted])
    )
    rows = zip(labels, map(Score, *counts), strict=True)
    return Table("Label", [(label, score) for label, score in rows if label != START_LABEL])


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
            rows.append((parts[2], Score(len(true), len(found), len(true & found))))
    return Table("Chunk", rows)


def evaluate(
    labels: Sequence[str], gold: Ints, predicted: Ints, lengths: Ints, options: Options
) -> list[Table]:
    """Make the tables that the options ask for. The last is the one by which models are ranked."""
    tables = [label_table(labels, gold, predicted)]
    if options.chunk_evaluate_during_training:
        tables.append(chunk_table(labels, gold, predicted, lengths, options))
    return tables


def format_tables(tables: Sequence[Table]) -> str:
    """Write tables as FlexCRFs does."""
    text = ""
    for table in tables:
        text += f"\t{table.heading}-based performance evaluation:\n\n"
        text += f"\t\t{table.heading}\tManual\tModel\tMatch\tPre.(%)\tRec.(%)\tF1-Measure(%)\n{RULE}"
        text += "".join(_line((name, *astuple(score)), score.rates) for name, score in table.rows) + RULE
        if table.macro or table.heading == "Label":
            text += _line(("Avg1.", "", "", ""), table.macro or Rates.of(0, 0))
        text += _line(("Avg2.", *astuple(table.total)), table.total.rates) + "\n"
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
