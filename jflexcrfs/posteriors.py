"""The forward-backward pass: how probable each state and each edge is."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jflexcrfs.chain import Chain
from jflexcrfs.packing import Packing, packings
from jflexcrfs.support.arrays import Floats, Lengths

GROUP_CELLS = 1 << 18
MIN_GROUP_TOKENS = 2048
# Three factors this far below their best still multiply to a normal float, so no step sums to zero.
LOG_RANGE = 200.0


class Posteriors(NamedTuple):
    """The summed log partition function, each token's state probabilities, and expected edge counts."""

    log_partition: float
    states: Floats
    edges: Floats


def groups_of(lengths: Lengths, states: int) -> list[Packing]:
    """Pack sequences into groups of a size that suits `posteriors`."""
    tokens = max(GROUP_CELLS // states, MIN_GROUP_TOKENS)
    return list(packings(lengths, tokens, tokens))


def posteriors(chain: Chain, scores: Floats, steps: list[slice], weights: Floats) -> Posteriors:
    """Run forward-backward over packed sequences. `scores` has a column for each token, and is overwritten.

    `weights` has the weight of each token's sequence, which multiplies that sequence's share of every result.
    """
    peaks = scores.max(axis=0)
    scores -= peaks
    np.maximum(scores, -LOG_RANGE, out=scores)
    factors = np.exp(scores, out=scores)
    factors[~np.isfinite(chain.initial), steps[0]] = 0.0
    sums = np.empty(factors.shape[1])
    forward = np.empty_like(factors) if len(steps) > 1 else factors
    sums[steps[0]] = factors[:, steps[0]].sum(axis=0)
    np.divide(factors[:, steps[0]], sums[steps[0]], out=forward[:, steps[0]])
    if len(steps) == 1:
        return Posteriors(
            float((np.log(sums) + peaks) @ weights), forward * weights, np.zeros_like(chain.edges)
        )

    size, memory, _ = chain.edges.shape
    top = chain.edges.max()
    moves = np.exp(np.maximum(chain.edges - top, -LOG_RANGE)) * np.isfinite(chain.edges)
    leaving = np.ascontiguousarray(moves.transpose(1, 0, 2))
    entering = np.ascontiguousarray(moves.transpose(1, 2, 0))
    befores = forward.reshape(size, memory, -1).transpose(1, 0, 2)
    pairs = [(slice(old.start, old.start + new.stop - new.start), new) for old, new in pairwise(steps)]
    for old, new in pairs:
        reached = (entering @ befores[..., old]).reshape(size * memory, -1)
        reached *= factors[:, new]
        np.divide(reached, np.add.reduce(reached, out=sums[new]), out=forward[:, new])

    # Going back, `factors` takes in each token's backward message, and `forward` becomes the marginals.
    factors /= sums
    forward *= weights
    afters = factors.reshape(memory, size, -1)
    messages = factors.reshape(size, memory, -1).transpose(1, 0, 2)
    counts = np.zeros_like(leaving)
    for old, new in reversed(pairs):
        counts += befores[..., old] @ afters[..., new].transpose(0, 2, 1)
        backward = leaving @ afters[..., new]
        befores[..., old] *= backward
        messages[..., old] *= backward
    log_partition = (np.log(sums) + peaks) @ weights + top * weights[steps[0].stop :].sum()
    return Posteriors(float(log_partition), forward, (counts * leaving).transpose(1, 0, 2))


def label_marginals(chain: Chain, scores: Floats, lengths: Lengths) -> Floats:
    """Give each token's probability for each label, from a row of state scores for each token."""
    size = chain.edges.shape[2]
    marginals = np.empty((len(scores), size))
    for packing in groups_of(lengths if chain.edges.size else np.ones(len(scores), np.intp), scores.shape[1]):
        packed = scores.take(packing.tokens, 0).T.copy()
        states = posteriors(chain, packed, packing.steps, np.ones(len(packing.tokens))).states
        marginals[packing.tokens] = states.reshape(-1, size, states.shape[1]).sum(axis=0).T
    return marginals
