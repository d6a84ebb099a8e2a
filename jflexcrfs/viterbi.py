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


def best_labels(chain: Chain, scores: Floats, lengths: Lengths) -> Ints:
    """Label consecutive sequences, given a row of state scores for each token. `scores` is overwritten."""
    edges = chain.edges
    if not edges.size or not len(scores):
        return np.asarray(scores.argmax(axis=1))
    if len(lengths) == 1:
        return _alone(chain, scores)
    labels = np.empty(len(scores), np.intp)
    for packing in packings(lengths, GROUP_CELLS // scores.shape[1], STEP_CELLS // edges.size):
        best = scores.take(packing.tokens, 0)
        is_alone = len(packing.steps) == len(best)
        labels[packing.tokens] = _alone(chain, best) if is_alone else _together(chain, best.T.copy(), packing)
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


def _together(chain: Chain, best: Floats, packing: Packing) -> Ints:
    size, memory, _ = chain.edges.shape
    best[:, packing.steps[0]] += chain.initial[:, None]
    befores, afters = best.reshape(size, memory, 1, -1), best.reshape(memory, size, -1)
    moves = [
        (slice(old.start, old.start + new.stop - new.start), new) for old, new in pairwise(packing.steps)
    ]
    _forward(chain.edges[..., None], ((befores[..., old], afters[..., new]) for old, new in moves))
    states = np.empty(best.shape[1], np.intp)
    is_last = np.ones(len(states), bool)
    for old, _ in moves:
        is_last[old] = False
    states[is_last] = best[:, is_last].argmax(axis=0)
    entering = np.ascontiguousarray(chain.edges.reshape(size, -1).T)
    histories = befores[:, :, 0].T
    for old, new in reversed(moves):
        kept = states[new] // size
        reached = histories[old, 0] if memory == 1 else histories[np.arange(old.start, old.stop), kept]
        states[old] = (entering.take(states[new], 0) + reached).argmax(axis=1) * memory + kept
    return states % size
