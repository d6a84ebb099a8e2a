"""The log-likelihood of training data, and its gradient."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from jflexcrfs.chain import build_chain
from jflexcrfs.dataset import Dataset
from jflexcrfs.features import gold_edges, gold_states
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.posteriors import groups_of, posteriors
from jflexcrfs.support.arrays import Floats, Ints, bounds_of, spans
from jflexcrfs.support.batching import batched

# A batch is as many groups of sequences as fit in both limits. Cells are tokens times states.
BATCH_CELLS = 1 << 21
BATCH_TOKENS = 1 << 19
# From this many tokens on, the sparse products use single floats, which saves a third of the time. Less data
# trains quickly anyway, and keeps FlexCRFs' precision.
SINGLE_FLOAT_TOKENS = 1_000_000


class _Block(NamedTuple):
    """The features of labels, or of pairs, in one batch of tokens, over that batch's predicates alone.

    Working on so few predicates keeps the dense table of weights small, whatever the model's size.
    """

    fired: Any  # Tokens by predicates.
    transposed: Any
    states: int
    cells: Ints  # Where each of `features` is in the table of predicates by states.
    features: Ints

    def scores(self, weights: Floats) -> Floats:
        """Give a row of state scores for each token."""
        table = np.zeros((self.fired.shape[1], self.states), weights.dtype)
        table.put(self.cells, weights.take(self.features))
        return self.fired @ table

    def add_up(self, values: Floats, totals: Floats) -> None:
        """Add each token's value for each state to the totals of the features that fire for it."""
        totals[self.features] += (self.transposed @ values).take(self.cells)


class _Features:
    """The state features of labels, or those of pairs of labels, by predicate."""

    def __init__(self, model: Model, chosen: Ints, first_state: int, states: int, dtype: Any) -> None:
        self._sizes = np.bincount(model.entry_predicates[chosen], minlength=len(model.predicates))
        self._starts, self._states = bounds_of(self._sizes), states
        self._entry_states = model.entry_states[chosen] - first_state
        self._features = model.entry_features[chosen].astype(np.int32)
        self._ones = np.ones(0, dtype)

    def block(self, rows: Ints, bounds: Ints) -> _Block:
        """Lay out tokens whose predicates are given as the model's rows, or as -1 if it lacks them."""
        is_useful = np.append(self._sizes > 0, False)[rows]
        rows, bounds = rows[is_useful], bounds_of(is_useful)[bounds].astype(np.int32)
        is_used = np.bincount(rows, minlength=len(self._sizes)) > 0
        used, columns = np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1)[rows]
        if len(rows) > len(self._ones):
            self._ones = np.ones(len(rows) * 5 // 4, self._ones.dtype)
        # The matrices hold only ones. They share them, which saves half of their memory or more.
        fired = csr_array((self._ones[: len(rows)], columns, bounds), shape=(len(bounds) - 1, len(used)))
        sizes = self._sizes[used]
        entries = spans(self._starts[used], sizes)
        cells = np.repeat(np.arange(len(used)) * self._states, sizes) + self._entry_states[entries]
        return _Block(fired, fired.T, self._states, cells.astype(np.int32), self._features[entries])


class _Batch(NamedTuple):
    """Some packed groups of sequences, end to end, with each token's true state and its sequence's weight."""

    groups: list[tuple[slice, list[slice]]]  # Each group's tokens, and its steps within them.
    gold: Ints
    weights: Floats
    blocks: list[_Block]  # That of labels, and that of pairs if the model has any such features.


class Objective:
    """What training maximises, for a model's features on the data that they came from, at any order.

    `counts` says how often each feature fires on the true paths. Like all else, it honours the data's weights.
    """

    def __init__(self, model: Model, data: Dataset, options: Options) -> None:
        self._model, self._options = model, options
        self._dtype: Any = np.float32 if len(data.gold) >= SINGLE_FLOAT_TOKENS else np.float64
        size, live = len(model.labels), model.entry_features >= 0
        self._values: Floats | float = 1.0
        if options.highlight_feature:
            self._values = np.ones(len(model.weights))
            self._values[model.entry_features[live]] = model.entry_values(highlight=True)[live]
        token_weights = np.repeat(data.weights, data.lengths)
        self._batches = list(self._lay_out(data, token_weights))

        self._gold_moves = np.zeros(
            (size, size if model.order == 2 else 1, size) if model.order else (0, 1, size)
        )
        if model.order:
            tokens, moves = gold_edges(data, model.labels, options)
            self._gold_moves.ravel()[:] = np.bincount(moves, token_weights[tokens], self._gold_moves.size)
        self.counts = np.zeros(len(model.weights))
        self._add_edges(self._gold_moves, self.counts)
        for batch in self._batches:
            truth: Floats = np.zeros((len(batch.gold), size ** max(model.order, 1)), self._dtype)
            truth[np.arange(len(truth)), batch.gold] = batch.weights
            self._add_states(batch, truth, self.counts)

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        """Give the log-likelihood less the prior's penalty, and its gradient."""
        options = self._options
        chain = build_chain(self._model, weights, options, constrained=False)
        effective = (weights * self._values).astype(self._dtype, copy=False)
        # How much more often the model expects each feature than it truly fires. That is minus the gradient.
        excess, excess_moves = np.zeros(len(weights)), -self._gold_moves
        is_taken = self._gold_moves > 0
        value = chain.edges[is_taken] @ self._gold_moves[is_taken]
        for batch in self._batches:
            table = self._scores(batch, effective)
            for tokens, steps in batch.groups:
                scores, token_weights = table[tokens].T.astype(np.float64, order="C"), batch.weights[tokens]
                true_cells = batch.gold[tokens], np.arange(len(token_weights))
                value += scores[true_cells] @ token_weights
                result = posteriors(chain, scores, steps, token_weights)
                value -= result.log_partition
                excess_moves += result.edges
                result.states[true_cells] -= token_weights
                table[tokens] = result.states.T  # These scores are spent, so their excesses take their place.
            self._add_states(batch, table, excess)
        self._add_edges(excess_moves, excess)
        precision = 1 / options.sigma_square if options.sigma_square else 0.0
        value -= precision * (weights @ weights) / 2
        return float(value), -excess * self._values - precision * weights

    def _lay_out(self, data: Dataset, token_weights: Floats) -> Iterator[_Batch]:
        model, size = self._model, len(self._model.labels)
        live, is_pair = model.entry_features >= 0, model.entry_states >= size
        feature_sets = [_Features(model, live & ~is_pair, 0, size, self._dtype)]
        if (live & is_pair).any():
            feature_sets.append(_Features(model, live & is_pair, size, size**2, self._dtype))
        rows, starts = data.rows_in(model.predicates), bounds_of(data.widths)
        gold, states = gold_states(data, model.labels, self._options), size ** max(model.order, 1)
        groups = groups_of(data.lengths if model.order else np.ones(len(gold), np.intp), states)
        for packings in batched(
            groups, min(BATCH_TOKENS, BATCH_CELLS // states), lambda group: len(group.tokens)
        ):
            tokens = np.concatenate([packing.tokens for packing in packings])
            widths = data.widths[tokens]
            fired = rows[data.fired[spans(starts[tokens], widths)]]
            ends = pairwise(bounds_of([len(packing.tokens) for packing in packings]).tolist())
            yield _Batch(
                [(slice(*span), packing.steps) for span, packing in zip(ends, packings, strict=True)],
                gold[tokens],
                token_weights[tokens],
                [features.block(fired, bounds_of(widths)) for features in feature_sets],
            )

    def _scores(self, batch: _Batch, weights: Floats) -> Floats:
        """Give a row of state scores for each token, with the margin."""
        size, (singles, *pairs) = len(self._model.labels), batch.blocks
        scores = singles.scores(weights)
        if self._options.margin:  # Lowering the true label is the same as raising all the others.
            scores[np.arange(len(scores)), batch.gold % size] -= self._options.margin
        if self._model.order == 2:
            scores = np.tile(scores, size)
        for block in pairs:
            scores += block.scores(weights)
        return scores

    def _add_states(self, batch: _Batch, values: Floats, totals: Floats) -> None:
        """Add a value for each token and state to the totals of the state features."""
        size, (singles, *pairs) = len(self._model.labels), batch.blocks
        singles.add_up(
            values.reshape(-1, size, size).sum(axis=1) if self._model.order == 2 else values, totals
        )
        for block in pairs:
            block.add_up(values, totals)

    def _add_edges(self, moves: Floats, totals: Floats) -> None:
        """Add a value for each cell of `Chain.edges` to the totals of the edge features."""
        for features in self._model.edge_features:
            sums = moves.reshape(-1, *features.shape).sum(axis=0)
            totals[features[features >= 0]] += sums[features >= 0]
