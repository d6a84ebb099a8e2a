"""The methods of Rasooli, Minaei-Bidgoli, Faili and Aminian, and those that they compare with.

Each gives a row for each verb, with a number from 0 to 1 for each frame of the inventory.
"""

import numpy as np

from jflexcrfs.support.arrays import Floats
from jvntagger.valency.cues import BARE
from jvntagger.valency.notation import ANY_PREPOSITION, CLAUSE, OBJECT
from jvntagger.valency.patterns import FRAME_SLOTS, FRAMES, HAS_PREPOSITION, Patterns

ITERATIONS = 50
ALL_ADJUNCTS = 0.1  # The weight of a frame that takes every preposition of a use for an adjunct.
ERROR_RATE = 0.01


def candidates(patterns: Patterns) -> Floats:
    """Give 1 for each frame that each pattern allows, and 0 for the rest."""
    has_object = (FRAMES & OBJECT) > 0
    seen = (FRAMES & ~OBJECT & ~patterns.cues[:, None]) == 0
    return 1.0 * (seen & np.where(has_object, patterns.has(OBJECT | BARE), ~patterns.has(OBJECT)))


def em(patterns: Patterns, seed: int | None = None) -> Floats:
    """Estimate each frame's share of a verb's uses. With a seed, shares are reset at random, ever more rarely."""
    random = None if seed is None else np.random.default_rng(seed)

    def fit(chunk: Patterns) -> Floats:
        weights = candidates(chunk) * np.where(chunk.has(ANY_PREPOSITION) & ~HAS_PREPOSITION, ALL_ADJUNCTS, 1)
        possible = chunk.sums(weights) > 0
        shares = chunk.em_step(weights, possible * (1.0 + FRAME_SLOTS.sum(axis=1)))
        for step in range(1, ITERATIONS + 1):
            if random:
                chosen = possible & (random.random(shares.shape) < 1 / step)
                shares = np.where(chosen, random.random(shares.shape), shares)
                shares /= shares.sum(axis=1, keepdims=True)
            shares = chunk.em_step(weights, shares)
        return shares

    return patterns.in_chunks(fit)


def binomial(patterns: Patterns) -> Floats:
    """Give one less the chance that errors alone would make a frame a candidate so often."""
    from scipy.special import bdtr

    hits = _hits(patterns)
    return np.where(hits > 0, bdtr(np.maximum(hits - 1, 0), patterns.totals.astype(int), ERROR_RATE), 0)


def likelihood_ratio(patterns: Patterns) -> Floats:
    """Give the confidence of the log-likelihood ratio test that a verb has a frame more often than the others."""
    from scipy.special import chdtr, xlogy

    def best_fit(hits: Floats, uses: Floats) -> Floats:
        rate = hits / np.maximum(uses, 1)
        return xlogy(hits, rate) + xlogy(uses - hits, 1 - rate)

    hits, uses = _hits(patterns), patterns.totals
    all_hits, all_uses = hits.sum(axis=0), uses.sum(axis=0)
    gain = best_fit(hits, uses) + best_fit(all_hits - hits, all_uses - uses) - best_fit(all_hits, all_uses)
    return np.where(hits * all_uses > all_hits * uses, chdtr(1, 2 * np.maximum(gain, 0)), 0)


def maximum_likelihood(patterns: Patterns) -> Floats:
    """Give the share of a verb's uses whose cues are exactly each frame's slots."""
    slots = ANY_PREPOSITION | OBJECT | CLAUSE
    return patterns.in_chunks(
        lambda chunk: chunk.sums((chunk.cues[:, None] & slots) == FRAMES) / chunk.totals
    )


def _hits(patterns: Patterns) -> Floats:
    return patterns.in_chunks(lambda chunk: chunk.sums(candidates(chunk)))
