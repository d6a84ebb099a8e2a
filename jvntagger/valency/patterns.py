"""Verbs' patterns of cues as arrays, and the EM that two families of methods run on them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Floats, Ints, bounds_of
from jvntagger.valency.notation import ALL_PREPOSITIONS, ANY_PREPOSITION, INVENTORY, SLOTS

FRAMES = np.array(INVENTORY)
FRAME_SLOTS = (FRAMES[:, None] >> np.arange(len(SLOTS))) & 1
FRAME_PREPOSITIONS = FRAME_SLOTS[:, : len(ALL_PREPOSITIONS)]
HAS_PREPOSITION = (FRAMES & ANY_PREPOSITION) > 0
CHUNK_ROWS = 2048


class Patterns(NamedTuple):
    """A row for each pattern of cues of each verb, verb after verb. Every verb has at least one."""

    cues: Ints
    counts: Floats
    sizes: Ints  # How many rows each verb has.

    @classmethod
    def of(cls, verbs: Sequence[Mapping[int, int]]) -> "Patterns":
        """Lay out each verb's counts, in an order that does not depend on the corpus's."""
        rows = np.array([row for patterns in verbs for row in sorted(patterns.items())], np.int64).reshape(
            -1, 2
        )
        return cls(rows[:, 0], rows[:, 1].astype(float), np.array(list(map(len, verbs)), np.intp))

    @property
    def totals(self) -> Floats:
        """Each verb's number of uses, as a column."""
        return self.sums(np.ones((len(self.cues), 1)))

    def sums(self, values: Floats | Ints) -> Floats:
        """Add up a row of values for each pattern, over each verb's uses."""
        return np.add.reduceat(values * self.counts[:, None], bounds_of(self.sizes)[:-1])

    def has(self, bit: int | Ints) -> Ints:
        """Tell which patterns have a cue, as a column, or a column for each of several cues."""
        return (self.cues[:, None] & bit) > 0

    def in_chunks(self, function: Callable[["Patterns"], Floats]) -> Floats:
        """Apply a function that gives a row for each verb to a few verbs at a time, to bound its memory."""
        bounds = bounds_of(self.sizes)
        cuts = [*np.flatnonzero(np.diff(bounds[:-1] // CHUNK_ROWS, prepend=-1)), len(self.sizes)]
        chunks = (
            Patterns(
                self.cues[bounds[low] : bounds[high]],
                self.counts[bounds[low] : bounds[high]],
                self.sizes[low:high],
            )
            for low, high in pairwise(cuts)
        )
        return np.concatenate(list(map(function, chunks)))

    def em_step(self, likelihoods: Floats, shares: Floats) -> Floats:
        """Share each use among the frames, and give each verb's mean shares.

        `likelihoods` has a row for each pattern and `shares` one for each verb, with a column for each frame.
        """
        joint = likelihoods * np.repeat(shares, self.sizes, axis=0)
        joint /= np.maximum(joint.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        return self.sums(joint) / self.totals
