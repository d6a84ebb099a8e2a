"""Labelled sequences as numbers."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat

import numpy as np

from jflexcrfs.decoder import Contexts
from jflexcrfs.support.arrays import Floats, Ints, bounds_of
from jflexcrfs.support.errors import FormatError

Labelled = tuple[Contexts, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Sequences whose predicates and labels are numbered in order of first appearance."""

    predicates: list[str]
    labels: list[str]
    fired: Ints  # The predicates of the first token, then those of the second, and so on.
    widths: Ints  # How many of them each token has.
    gold: Ints
    lengths: Ints
    weights: Floats  # How many times each sequence counts in training.

    @classmethod
    def of(cls, sequences: Iterable[Labelled]) -> "Dataset":
        """Number sequences, each given as its tokens' predicates and its labels. Each has the weight 1."""
        predicates: dict[str, int] = defaultdict(count().__next__)
        labels: dict[str, int] = defaultdict(count().__next__)
        fired, widths, gold, lengths = (array("i") for _ in range(4))
        for number, (contexts, names) in enumerate(sequences, 1):
            if len(contexts) != len(names):
                raise FormatError(f"sequence {number} has {len(contexts)} tokens but {len(names)} labels")
            fired.extend(map(predicates.__getitem__, chain.from_iterable(contexts)))
            widths.extend(map(len, contexts))
            gold.extend(map(labels.__getitem__, names))
            lengths.extend([len(names)] if len(names) else [])
        columns = (np.asarray(column) for column in (fired, widths, gold, lengths, np.ones(len(lengths))))
        return cls(list(predicates), list(labels), *columns)

    def rows_in(self, predicates: Iterable[str]) -> Ints:
        """Give the index of each of this data's predicates among some others, or -1 if it is not there."""
        find = dict(zip(predicates, count())).get
        return np.fromiter(map(find, self.predicates, repeat(-1)), np.int32, len(self.predicates))

    def restricted(self, predicates: Iterable[str]) -> tuple[Ints, Ints]:
        """Give `fired` as indexes into fewer predicates, without the others, and where each token's start."""
        rows = self.rows_in(predicates)[self.fired]
        return rows[rows >= 0], bounds_of(rows >= 0)[bounds_of(self.widths)]
