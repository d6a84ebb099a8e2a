"""The several best paths of one sequence."""

from typing import NamedTuple

import numpy as np

from jflexcrfs.chain import Chain
from jflexcrfs.support.arrays import Floats, Ints


class Paths(NamedTuple):
    """A row of states for each path, from the best down, and each path's share among these paths alone."""

    states: Ints
    shares: Floats

    def entropies(self, state_count: int) -> Floats:
        """Give FlexCRFs' measure of how much the paths disagree at each token."""
        mass = np.zeros((self.states.shape[1], state_count))
        np.add.at(mass, (np.arange(len(mass)), self.states), self.shares[:, None])
        entropies: Floats = np.abs((mass * np.log(np.where(mass > 0, mass, 1.0))).sum(axis=1)) / state_count
        return entropies


def best_paths(chain: Chain, scores: Floats, count: int) -> Paths:
    """Find the `count` best paths through a sequence of at least one token, or all if there are fewer."""
    size, memory, _ = chain.edges.shape
    entering = chain.edges.transpose(1, 2, 0)[..., None]
    best = (chain.initial + scores[0])[:, None]
    trail = []
    for row in scores[1:]:
        kept = best.shape[1]
        options = (best.reshape(size, memory, 1, kept).transpose(1, 2, 0, 3) + entering).reshape(len(row), -1)
        chosen = np.argsort(-options, axis=1, kind="stable")[:, :count]
        best = np.take_along_axis(options, chosen, axis=1) + row[:, None]
        trail.append((chosen.astype(np.int32), kept))
    totals = best.ravel()
    winners = np.argsort(-totals, kind="stable")[:count]
    winners = winners[np.isfinite(totals[winners])]
    states, ranks = np.divmod(winners, best.shape[1])
    paths = [states]
    for chosen, kept in reversed(trail):
        oldest, ranks = np.divmod(chosen[states, ranks], kept)
        states = oldest * memory + states // size
        paths.append(states)
    shares = np.exp(totals[winners] - totals[winners[0]])
    return Paths(np.array(paths[::-1]).T, shares / shares.sum())
