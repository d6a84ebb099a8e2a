"""The log-likelihood of training data, and its gradient."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from jflexcrfs.chain import build_chain
from jflexcrfs.dataset import Dataset
from jflexcrfs.features import gold_edges
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.packing import Packing
from jflexcrfs.posteriors import groups_of, posteriors
from jflexcrfs.support.arrays import Floats, Ints, bounds_of, spans


class _Block(NamedTuple):
    """The features of labels, or of pairs, in one group of tokens, over that group's predicates alone.

    Working on so few predicates keeps the dense table of weights small, whatever the model's size.
    """

    fired: Any  # Tokens by predicates.
    transposed: Any
    states: int
    cells: Ints
    features: Ints

    def scores(self, weights: Floats) -> Floats:
        table = np.zeros((self.fired.shape[1], self.states))
        table.ravel()[self.cells] = weights[self.features]
        scores: Floats = self.fired @ table
        return scores

    def expect(self, marginals: Floats, counts: Floats) -> None:
        counts[self.features] += (self.transposed @ marginals).ravel()[self.cells]


class _Features:
    """The state features of labels, or those of pairs of labels, by predicate."""

    def __init__(self, model: Model, chosen: Ints, first_state: int, states: int) -> None:
        self._sizes = np.bincount(model.entry_predicates[chosen], minlength=len(model.predicates))
        self._starts, self._states = bounds_of(self._sizes), states
        self._entry_states, self._features = (
            model.entry_states[chosen] - first_state,
            model.entry_features[chosen],
        )

    def block(self, fired: Any) -> _Block:
        used = np.flatnonzero(
            (np.bincount(fired.indices, minlength=len(self._sizes)) > 0) & (self._sizes > 0)
        )
        entries = spans(self._starts[used], self._sizes[used])
        cells = (
            np.repeat(np.arange(len(used)) * self._states, self._sizes[used]) + self._entry_states[entries]
        )
        local = fired[:, used]
        return _Block(local, local.T, self._states, cells, self._features[entries])


class Objective:
    """What training maximises, for a model's features on the data that they came from, at any order."""

    def __init__(self, model: Model, data: Dataset, options: Options) -> None:
        self._model, self._options = model, options
        size, live = len(model.labels), model.entry_features >= 0
        self._values = np.ones(len(model.weights))
        self._values[model.entry_features[live]] = model.entry_values(options.highlight_feature)[live]
        self.counts = np.zeros(len(model.weights))  # How often each feature fires on the true paths.
        self.counts[model.entry_features[live]] = model.entry_counts[live]
        edge_count = size ** (model.order + 1)
        if model.order:
            moves = np.bincount(gold_edges(data, model.labels, options)[1], minlength=edge_count)
            self._add_edges(moves.reshape(size, -1, size).astype(float), self.counts)

        rows, bounds = data.restricted(model.predicates)
        shape = (len(data.gold), len(model.predicates))
        fired = csr_array((np.ones(bounds[-1]), rows.astype(np.int32), bounds.astype(np.int32)), shape=shape)
        is_pair = model.entry_states >= size
        sets = [_Features(model, live & ~is_pair, 0, size)]
        if (live & is_pair).any():
            sets.append(_Features(model, live & is_pair, size, size**2))
        lengths = data.lengths if model.order else np.ones(len(data.gold), np.intp)
        self._groups: list[tuple[Packing, Ints, list[_Block]]] = [
            (packing, data.gold[packing.tokens], [features.block(fired[packing.tokens]) for features in sets])
            for packing in groups_of(lengths, size ** max(model.order, 1))
        ]

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        """Give the log-likelihood less the prior's penalty, and its gradient."""
        options, size = self._options, len(self._model.labels)
        chain = build_chain(self._model, weights, options, constrained=False)
        effective = weights * self._values
        expected, edges, log_partition = np.zeros(len(weights)), np.zeros_like(chain.edges), 0.0
        for packing, gold, (singles, *pairs) in self._groups:
            scores = singles.scores(effective).T.copy()
            if options.margin:
                # Lowering the true label is the same as raising all the others.
                scores[gold, np.arange(len(gold))] -= options.margin
                log_partition += options.margin * len(gold)
            if self._model.order == 2:
                scores = np.tile(scores, (size, 1))
            for block in pairs:
                scores += block.scores(effective).T
            result = posteriors(chain, scores, packing.steps)
            log_partition += result.log_partition
            edges += result.edges
            labels = (
                result.states.reshape(size, size, -1).sum(axis=0) if self._model.order == 2 else result.states
            )
            singles.expect(labels.T.copy(), expected)
            for block in pairs:
                block.expect(result.states.T.copy(), expected)
        self._add_edges(edges, expected)
        precision = 1 / options.sigma_square if options.sigma_square else 0.0
        value = effective @ self.counts - log_partition - precision * (weights @ weights) / 2
        return float(value), (self.counts - expected) * self._values - precision * weights

    def _add_edges(self, moves: Floats, counts: Floats) -> None:
        for features in self._model.edge_features:
            totals = moves.reshape(-1, *features.shape).sum(axis=0)
            counts[features[features >= 0]] += totals[features >= 0]
