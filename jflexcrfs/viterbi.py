"""Best paths.

The forward pass keeps only the best score of each state. The backward pass then finds the one predecessor
that each token needs. Ties go to the lowest number, among final states and among predecessors.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from jflexcrfs.arrays import Floats, Ints, Lengths
from jflexcrfs.chain import Chain
from jflexcrfs.packing import Packing, packings

GROUP_CELLS = 1 << 20
STEP_CELLS = 1 << 19
SHORT_BUFFER = 256


def best_labels(chain: Chain, scores: Floats, lengths: Lengths) -> Ints:
    """Label consecutive sequences, given a row of state scores for each token. `scores` is overwritten."""
    edges = chain.edges
    if not edges.size or not len(scores):
        return np.asarray(scores.argmax(axis=1))
    if len(lengths) == 1:
        return _alone(chain, scores)
    labels = np.empty(len(scores), np.intp)
    for packing in packings(lengths, GROUP_CELLS // scores.shape[1], STEP_CELLS // edges.size):
        if len(packing.steps) == len(packing.tokens):
            labels[packing.tokens] = _alone(chain, scores.take(packing.tokens, 0))
        else:
            labels[packing.tokens] = _together(chain, scores, packing)
    return labels


def _forward(edges: Floats, steps: Iterable[tuple[Floats, Floats]]) -> None:
    top = np.maximum.reduce
    for before, after in steps:
        after += top(before + edges)


def _alone(chain: Chain, best: Floats) -> Ints:
    """Decode one sequence, without the axis of sequences, whose upkeep would triple the cost of a step."""
    size, memory, _ = chain.edges.shape
    best[0] += chain.initial
    befores = best.reshape(-1, size, memory, 1)
    _forward(chain.edges, zip(befores, best.reshape(-1, memory, size)[1:], strict=False))
    entering = chain.edges.reshape(size, -1).T
    histories = befores[..., 0].transpose(0, 2, 1)
    state = int(best[-1].argmax())
    labels = [state % size]
    for at in range(len(best) - 2, -1, -1):
        kept = state // size
        state = int((histories[at, kept] + entering[state]).argmax()) * memory + kept
        labels.append(state % size)
    return np.array(labels[::-1])


def _together(chain: Chain, scores: Floats, packing: Packing) -> Ints:
    size, memory, _ = chain.edges.shape
    # One small array for each step, with a column for each sequence, stays in the processor's cache.
    bests = [scores.take(packing.tokens[step], 0).T.copy() for step in packing.steps]
    bests[0] += chain.initial[:, None]
    steps = (
        (before.reshape(size, memory, 1, -1)[..., : after.shape[1]], after.reshape(memory, size, -1))
        for before, after in pairwise(bests)
    )
    # NumPy copies the operands of a broadcast into buffers unless a row is longer than a buffer.
    usual = np.setbufsize(SHORT_BUFFER)
    try:
        _forward(chain.edges[..., None], steps)
    finally:
        np.setbufsize(usual)
    entering = np.ascontiguousarray(chain.edges.reshape(size, -1).T)
    states = np.empty(len(packing.tokens), np.intp)
    later = states[:0]
    for step, best in zip(reversed(packing.steps), reversed(bests), strict=True):
        now, going, kept = states[step], len(later), later // size
        histories = best.reshape(size, memory, -1).T
        reached = histories[:going, 0] if memory == 1 else histories[np.arange(going), kept]
        now[:going] = (entering.take(later, 0) + reached).argmax(axis=1) * memory + kept
        if going < len(now):
            now[going:] = best[:, going:].argmax(axis=0)
        later = now
    return states % size
