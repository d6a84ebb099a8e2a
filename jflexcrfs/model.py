"""A model as its file holds it: names, counts, features and weights."""

from dataclasses import dataclass, replace

import numpy as np

from jflexcrfs.support.arrays import Floats, Ints
from jflexcrfs.support.errors import FormatError

START_LABEL = "#FOL#"
NO_FEATURE = -1
MAX_LABELS = {0: 10_000, 1: 1_000, 2: 100}
MAX_WEIGHT_CELLS = 500_000_000


@dataclass(frozen=True, eq=False)
class Model:
    """A CRF of order 1 or 2, or, at order 0, a MaxEnt classifier.

    An *entry* says how often one predicate was seen in one state, and which feature that made. With L
    labels, a state is a label's number, or `L + previous * L + current` for a pair of labels.
    """

    order: int
    labels: tuple[str, ...]
    predicates: list[str]
    predicate_numbers: Ints
    predicate_counts: Ints
    entry_predicates: Ints  # Indexes into `predicates`, in rising order.
    entry_states: Ints
    entry_counts: Ints
    entry_features: Ints
    edge_features: tuple[Ints, ...]  # One for each order, indexed by labels from the earliest on.
    weights: Floats

    def entry_values(self, highlight: bool) -> Floats:
        """Give the value that each entry's feature takes when it fires."""
        if not highlight:
            return np.ones(len(self.entry_states))
        size = len(self.labels)
        _, history = np.unique(
            self.entry_predicates * (size + 1) + self.entry_states // size, return_inverse=True
        )
        pair_totals = np.bincount(history, self.entry_counts * (self.entry_features >= 0))[history]
        totals = np.where(self.entry_states < size, self.predicate_counts[self.entry_predicates], pair_totals)
        values: Floats = (1 + self.entry_counts / np.maximum(totals, 1)).astype(np.float32).astype(np.float64)
        return values

    def without_small_weights(self, least: float) -> "Model":
        """Drop the state features whose weight is 0 or nearer to it than `least`, and emptied predicates."""
        kept = np.append((np.abs(self.weights) >= least) & (self.weights != 0), False)
        for features in self.edge_features:
            kept[features[features >= 0]] = True
        numbers = np.where(kept, np.cumsum(kept) - 1, NO_FEATURE)
        entries = kept[self.entry_features]
        rows, owners = np.unique(self.entry_predicates[entries], return_inverse=True)
        return replace(
            self,
            predicates=[self.predicates[row] for row in rows.tolist()],
            predicate_numbers=np.arange(len(rows)),
            predicate_counts=self.predicate_counts[rows],
            entry_predicates=owners,
            entry_states=self.entry_states[entries],
            entry_counts=self.entry_counts[entries],
            entry_features=numbers[self.entry_features[entries]],
            edge_features=tuple(numbers[features] for features in self.edge_features),
            weights=self.weights[kept[:-1]],
        )


def start_label(labels: tuple[str, ...], named: str) -> int:
    """Give the label that a second-order model assumes before each sequence."""
    return labels.index(named) if named in labels and START_LABEL not in labels else len(labels) - 1


def check_size(order: int, labels: int, predicates: int) -> None:
    """Refuse a model whose tables would exhaust memory."""
    if labels > MAX_LABELS[order]:
        raise FormatError(
            f"there are {labels:,} labels, and the limit is {MAX_LABELS[order]:,} at order {order}"
        )
    if labels * predicates > MAX_WEIGHT_CELLS:
        raise FormatError(
            f"{predicates:,} predicates by {labels:,} labels is over the limit of {MAX_WEIGHT_CELLS:,}"
        )
