"""A model laid out for labelling."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, repeat
from typing import Any

import numpy as np

from jflexcrfs.chain import Chain, build_chain
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import (
    Arrays,
    Floats,
    Ints,
    Lengths,
    bounds_of,
    pack_strings,
    sum_runs,
    unpack_strings,
)
from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.viterbi import best_labels

Contexts = Sequence[Sequence[str]]  # The predicates of each token.

BATCH_TOKENS = 1 << 15
BATCH_CELLS = 1 << 22


class Decoder:
    """Weights by predicate and label, and the chain that joins the labels. Threads may share one.

    Row 0 of `weights` is all zeros, and stands for every predicate that the model lacks. `tables` holds
    the arrays that the decoder was made from.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.tables = arrays
        self.labels = tuple(unpack_strings(arrays["labels"]))
        self.order, rows = arrays["shape"].tolist()
        self.chain = Chain(arrays["edges"], arrays["initial"])
        self.weights = np.zeros((rows, len(self.labels)))
        self.weights.ravel()[arrays["cells"]] = arrays["weights"]
        self.batch_tokens = max(1, min(BATCH_TOKENS, BATCH_CELLS // len(self.chain.initial)))
        self._names = np.array(self.labels, object)

    def __reduce__(self) -> tuple[Any, ...]:
        return Decoder, (self.tables,)

    @classmethod
    def of(
        cls, model: Model, options: Options, extend: Callable[[list[str]], Arrays] | None = None
    ) -> "Decoder":
        """Lay out a model that is in memory. `extend` builds further `tables` from its predicates."""
        return cls(lay_out(model, options) | (extend(model.predicates) if extend else {}))

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each predicate's row in `weights`."""
        return dict(zip(unpack_strings(self.tables["predicates"]), count(1)))

    def scores(self, contexts: Contexts) -> Floats:
        """Give a row of state scores for each token."""
        widths = np.fromiter(map(len, contexts), np.intp, len(contexts))
        rows = np.fromiter(
            map(self.rows.get, chain.from_iterable(contexts), repeat(0)), np.intp, widths.sum()
        )
        return self.score_rows(rows, widths)

    def score_rows(self, rows: Ints, widths: Ints) -> Floats:
        """Give state scores for tokens whose predicates are given as rows, `widths` of them for each token."""
        if not len(widths):
            return np.zeros((0, len(self.chain.initial)))
        bounds, scores = bounds_of(widths), np.empty((len(widths), len(self.labels)))
        if widths.all():
            sum_runs(self.weights, rows, bounds, scores)
        else:  # A token without predicates gets the row of zeros.
            padded = np.insert(rows, bounds[:-1][widths == 0], 0)
            sum_runs(self.weights, padded, bounds_of(np.maximum(widths, 1)), scores)
        scores = self.state_scores(scores)
        if len(self.tables["pair_cells"]):
            from scipy.sparse import csr_array

            fired = csr_array((np.ones(len(rows)), rows, bounds), shape=(len(widths), len(self.weights)))
            scores += (fired @ self._pair_weights).toarray()
        return scores

    def state_scores(self, label_scores: Floats) -> Floats:
        """Spread label scores over the states, which at order 2 are pairs of labels."""
        return np.tile(label_scores, len(self.labels)) if self.order == 2 else label_scores

    def predict(self, sequences: Iterable[Contexts]) -> Iterator[list[str]]:
        """Yield the best labels of each sequence."""
        for batch in batched(sequences, self.batch_tokens):
            lengths = list(map(len, batch))
            scores = self.scores(list(chain.from_iterable(batch)))
            yield from self.name(best_labels(self.chain, scores, lengths), lengths)

    def name(self, labels: Ints, lengths: Lengths) -> list[list[str]]:
        """Turn the label numbers of consecutive sequences into a list of labels for each."""
        return regroup(self.names(labels), lengths)

    def names(self, labels: Ints) -> list[str]:
        """Turn label numbers into labels."""
        return self._names.take(labels).tolist()

    @cached_property
    def _pair_weights(self) -> Any:
        from scipy.sparse import csr_array

        states = len(self.chain.initial)
        places = np.divmod(self.tables["pair_cells"], states)
        return csr_array((self.tables["pair_weights"], places), shape=(len(self.weights), states))


def lay_out(model: Model, options: Options) -> Arrays:
    """Make the arrays of a `Decoder`."""
    size = len(model.labels)
    live = model.entry_features >= 0
    weights = model.weights[model.entry_features[live]] * model.entry_values(options.highlight_feature)[live]
    rows, states = model.entry_predicates[live] + 1, model.entry_states[live]
    single = states < size
    moves = build_chain(model, model.weights, options)
    return {
        "labels": pack_strings(model.labels),
        "predicates": pack_strings(model.predicates),
        "shape": np.array([model.order, len(model.predicates) + 1]),
        "edges": moves.edges,
        "initial": moves.initial,
        "cells": (rows * size + states)[single].astype(np.int32),
        "weights": weights[single],
        "pair_cells": (rows * size * size + states - size)[~single],
        "pair_weights": weights[~single],
    }
