"""Laying many sequences side by side, so that one array operation takes a step in all of them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Ints, Lengths, bounds_of, spans


class Packing(NamedTuple):
    """Sequences from the longest to the shortest: all their first tokens, then all their second, and so on.

    The sequences that go on after a step are thus the first few of that step.
    """

    tokens: Ints
    steps: list[slice]


def packings(lengths: Lengths, max_tokens: int, max_sequences: int) -> Iterator[Packing]:
    """Cut consecutive sequences into groups of like length, within the limits, and pack each group."""
    sizes = np.asarray(lengths, np.intp)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    starts, sizes = bounds_of(sizes)[order], sizes[order]
    bounds = bounds_of(sizes)
    low = 0
    while low < len(sizes):
        fitting = int(np.searchsorted(bounds, bounds[low] + max_tokens, "right")) - 1
        high = max(low + 1, min(fitting, low + max_sequences))
        widths = high - low - np.cumsum(np.bincount(sizes[low:high]))[:-1]
        tokens = starts[spans(np.full(len(widths), low), widths)] + np.repeat(np.arange(len(widths)), widths)
        yield Packing(tokens, [slice(*ends) for ends in pairwise(bounds_of(widths).tolist())])
        low = high
