"""Best paths. Ties go to the lowest number, among final states and among predecessors."""

from itertools import pairwise, repeat
from operator import itemgetter

import numpy as np

from jflexcrfs.chain import Chain
from jflexcrfs.packing import Packing, packings
from jflexcrfs.support.arrays import Floats, Ints, Lengths, bounds_of

GROUP_CELLS = 1 << 20
STEP_CELLS = 1 << 18
SLICE_CELLS = 1 << 15
SHORT_BUFFER = 256
SHORT_TOKENS = 200
RIVALS_PER_TOKEN = 0.7

Path = tuple[float, list[int]]  # A score, and the labels that have it.


def best_labels(chain: Chain, scores: Floats, lengths: Lengths) -> Ints:
    """Label consecutive sequences, given a row of state scores for each token."""
    if not chain.edges.size or not len(scores):
        return scores.argmax(axis=1)
    if chain.gains is None:
        return _search(chain, scores, lengths)
    # Only a label that trails a token's leader by less than any edges could make up can be on the best path.
    labels, size = scores.argmax(axis=1), scores.shape[1]
    if len(lengths) == 1 and len(scores) <= SHORT_TOKENS:
        rivals = _rivals(chain.gains, scores, labels)
        if len(rivals) > RIVALS_PER_TOKEN * len(scores):
            return _alone(chain, scores)
        return _among_rivals(chain, scores, labels, rivals.tolist())
    is_open = np.zeros(len(scores), bool)
    for low in range(0, len(scores), step := SLICE_CELLS // size):
        is_open[low + _rivals(chain.gains, scores[low : low + step], labels[low : low + step]) // size] = True
    return _between_certain(chain, scores, lengths, labels, is_open)


def _rivals(gains: Floats, scores: Floats, leaders: Ints) -> Ints:
    """List the cells of `scores` whose label could overtake its token's leader. A token with none is settled."""
    leads = scores.take(np.arange(0, scores.size, len(gains)) + leaders)
    return (gains.take(leaders, 0) + scores >= leads[:, None]).ravel().nonzero()[0]


def _among_rivals(chain: Chain, scores: Floats, labels: Ints, rivals: list[int]) -> Ints:
    """Search one sequence in which few labels are in question. For so few, Python is quicker than array calls."""
    edge, size = chain.edges.item, len(chain.edges)
    choices: dict[int, list[int]] = {}
    for token, label in map(divmod, rivals, repeat(size)):
        choices.setdefault(token, [labels.item(token)]).append(label)

    def entering(paths: list[Path], label: int) -> Path:
        totals = [total + edge(path[-1], 0, label) for total, path in paths]
        return (best := max(totals)), paths[totals.index(best)][1]

    paths: list[
        Path
    ] = []  # The best that ends in each choice of the token before, from the last settled one on.
    for token, choice in choices.items():
        if token and not paths:
            paths = [(0.0, [labels.item(token - 1)])]
        entered = [(label, *(entering(paths, label) if token else (0.0, []))) for label in sorted(choice)]
        paths = [(total + scores.item(token, label), [*path, label]) for label, total, path in entered]
        if (end := token + 1) not in choices:
            _, path = (
                entering(paths, labels.item(end)) if end < len(labels) else max(paths, key=itemgetter(0))
            )
            labels[end - len(path) : end], paths = path, []
    return labels


def _between_certain(chain: Chain, scores: Floats, lengths: Lengths, labels: Ints, is_open: Ints) -> Ints:
    """Search the runs of open tokens, with the edges to their settled neighbours added to their scores.

    This spares most of the arithmetic, and cuts a very long sequence into many short ones.
    """
    edges, size = chain.edges[:, 0], len(chain.edges)
    tokens = np.flatnonzero(is_open)
    is_break = np.zeros(len(scores) + 1, bool)
    is_break[bounds_of(lengths)] = True
    follows_certain = ~is_break[tokens] & ~is_open[tokens - 1]
    precedes_certain = ~is_break[tokens + 1] & ~is_open.take(tokens + 1, mode="clip")
    rest = scores.take(tokens, 0)
    for is_beside, shift, side in ((follows_certain, -1, edges), (precedes_certain, 1, edges.T)):
        neighbours = np.where(is_beside, labels.take(tokens + shift, mode="clip"), size)
        rest += np.vstack([side, np.zeros(size)]).take(neighbours, 0)
    starts = np.flatnonzero(follows_certain | is_break[tokens])
    labels[tokens] = _search(chain, rest, np.diff(starts, append=len(tokens)))
    return labels


def _search(chain: Chain, scores: Floats, lengths: Lengths) -> Ints:
    if len(lengths) == 1:
        return _alone(chain, scores)
    labels = np.empty(len(scores), np.intp)
    for packing in packings(lengths, GROUP_CELLS // scores.shape[1], STEP_CELLS // chain.edges.size):
        if len(packing.steps) == len(packing.tokens):
            labels[packing.tokens] = _alone(chain, scores.take(packing.tokens, 0))
        else:
            labels[packing.tokens] = _together(chain, scores, packing)
    return labels


def _alone(chain: Chain, scores: Floats) -> Ints:
    """Step through one sequence. Here the cost is the number of calls, and noting predecessors takes fewest."""
    size, memory, _ = chain.edges.shape
    entering = chain.edges.reshape(size, -1).T.copy()
    moves = np.empty_like(entering)
    flat, spread, firsts = moves.ravel(), moves.reshape(memory, size, size), np.arange(0, moves.size, size)
    best = scores[0] + chain.initial
    histories = best.reshape(size, memory, 1).transpose(1, 2, 0)
    trail = []
    for row in scores[1:]:
        spread[...] = histories
        moves += entering
        trail.append(oldest := moves.argmax(1))
        np.add(flat[oldest + firsts], row, best)
    state = int(best.argmax())
    states = [state]
    for oldest in reversed(trail):
        state = oldest.item(state) * memory + state // size
        states.append(state)
    return np.array(states[::-1]) % size


def _together(chain: Chain, scores: Floats, packing: Packing) -> Ints:
    """Step through many sequences at once.

    Here the cost is the arithmetic, so the forward pass keeps only maxima, and the backward pass finds the
    one predecessor that each token needs.
    """
    size, memory, _ = chain.edges.shape
    # One small array for each step, with a column for each sequence, stays in the processor's cache.
    bests = [scores.take(packing.tokens[step], 0).T.copy() for step in packing.steps]
    bests[0] += chain.initial[:, None]
    edges = chain.edges[..., None]
    # NumPy copies the operands of a broadcast into buffers unless a row is longer than a buffer.
    usual = np.setbufsize(SHORT_BUFFER)
    try:
        for before, after in pairwise(bests):
            moves = before.reshape(size, memory, 1, -1)[..., : after.shape[1]] + edges
            after += np.maximum.reduce(moves).reshape(after.shape)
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
