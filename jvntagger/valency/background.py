"""The default method: EM in which any preposition may be an adjunct, at a rate that all verbs share."""

from functools import cache
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Floats
from jvntagger.valency.cues import BARE, NEAREST
from jvntagger.valency.notation import (
    ALL_PREPOSITIONS,
    ANY_FURTHER,
    ANY_PREPOSITION,
    CLAUSE,
    FURTHER_INVENTORY,
    INVENTORY,
    OBJECT,
    SLOTS,
)
from jvntagger.valency.patterns import Patterns

# The paper's frames come first, so that their columns are those of the other methods.
FRAMES = np.array(INVENTORY + FURTHER_INVENTORY)
FRAME_PREPOSITIONS = (FRAMES[:, None] >> np.arange(len(ALL_PREPOSITIONS))) & 1
HAS_PREPOSITION = (FRAMES & ANY_PREPOSITION) > 0
ITERATIONS = 20
FULL_WEIGHT_USES = 20
# The chance of each cue when the frame has its slot, and when it does not.
RA_WITH, RA_WITHOUT = 0.3, 0.03
CLAUSE_WITH, CLAUSE_WITHOUT = 0.9, 0.25
# These few prepositions mostly mark complements. The others mostly give circumstances, such as company and place.
CIRCUMSTANTIAL = np.array(
    [name not in ("az", "bar", "be", "ta", "darbare", "ruy") for name in ALL_PREPOSITIONS]
)

# A verb that takes the first of these takes the second too: روی میز گذاشت, بر میز گذاشت.
SYNONYMS = {"pp:ruy": "pp:bar", "pp:suy": "pp:be"}
OPTIONAL_SHARE = 0.25  # How far a use with only circumstantial complements shows the frame without them.

# A handful of verbs cannot show what is usual, so the rates start as this many verbs' worth of a fair guess.
_PRIOR_VERBS = 10
_PRIOR_RATE = np.where((1 << np.arange(len(ALL_PREPOSITIONS))) & ANY_FURTHER, 0.01, 0.1)


class Settings(NamedTuple):
    """The constants that were tuned."""

    adjunct_share: float = 0.25  # How many of a typical verb's other phrases are adjuncts too.
    far: float = 0.01  # How much less likely a complement is when را or a later phrase follows it.
    no_noun: float = 0.5  # How much less likely an object is when no noun is free to be one.
    caution: float = 1.0  # The standard errors taken off the share of a frame.
    complement_odds: float = 4.0  # The boost for each preposition that is not circumstantial.
    core_odds: float = 8.0  # The boost for a frame that has only an object or a clause.
    omission: float = 0.25  # Uses that leave a complement unsaid, for each use that has it.


def adjunct_rates(patterns: Patterns) -> Floats:
    """Give how often each preposition stands in a typical verb's clause. A few common verbs do not decide it."""
    totals = patterns.totals
    rates = patterns.sums((patterns.cues[:, None] >> np.arange(len(ALL_PREPOSITIONS))) & 1) / totals
    weights = np.minimum(totals / FULL_WEIGHT_USES, 1)
    return ((rates * weights).sum(axis=0) + _PRIOR_VERBS * _PRIOR_RATE) / (weights.sum() + _PRIOR_VERBS)


def frame_shares(patterns: Patterns, rates: Floats, settings: Settings) -> Floats:
    """Estimate each frame's share of each verb's uses."""

    def fit(chunk: Patterns) -> Floats:
        likelihoods = _likelihoods(
            chunk, rates * np.where(CIRCUMSTANTIAL, 1, settings.adjunct_share), settings
        )
        shares = np.ones((len(chunk.sizes), len(FRAMES)))
        for _ in range(ITERATIONS):
            shares = chunk.em_step(likelihoods, shares)
        return shares

    return patterns.in_chunks(fit)


def frame_scores(shares: Floats, totals: Floats, settings: Settings) -> Floats:
    """Turn shares of use into scores from 0 to 1 for belonging in a lexicon, which lists rare complements too."""
    shown = np.minimum(shares @ _implications(), 1)
    support = np.maximum(shown - settings.caution * np.sqrt(shown * (1 - shown) / totals), 0)
    odds = np.where(
        HAS_PREPOSITION,
        settings.complement_odds ** (FRAME_PREPOSITIONS @ ~CIRCUMSTANTIAL),
        settings.core_odds,
    )
    scores = odds * support / (1 + (odds - 1) * support)
    alone = FRAMES == 0
    scores[:, alone] = np.maximum(shown[:, alone] - settings.omission * (1 - shown[:, alone]), 0)
    return scores


@cache
def _implications() -> Floats:
    """Give how far a use of each frame, in the rows, shows that the verb has each frame, in the columns."""
    used = FRAMES[:, None]
    for slot, synonym in SYNONYMS.items():
        used = np.where(used & 1 << SLOTS.index(slot), used | 1 << SLOTS.index(synonym), used)
    same_core = (used & ~ANY_PREPOSITION) == (FRAMES & ~ANY_PREPOSITION)
    # A use with two prepositional objects also shows each of them alone.
    contains = same_core & HAS_PREPOSITION & ((used & FRAMES) == FRAMES)
    is_optional = HAS_PREPOSITION & (FRAME_PREPOSITIONS @ ~CIRCUMSTANTIAL == 0)
    without = same_core & ~HAS_PREPOSITION & is_optional[:, None]
    return np.maximum(contains, np.eye(len(FRAMES))) + OPTIONAL_SHARE * without


def _likelihoods(patterns: Patterns, rates: Floats, settings: Settings) -> Floats:
    """Give the chance of each pattern of cues under each frame, up to a factor that a pattern's frames share."""

    def factor(slot: int, with_slot: Floats | float, without: float) -> Floats:
        return np.where(FRAMES & slot, with_slot, np.where(patterns.has(slot), without, 1 - without))

    no_ra = (1 - RA_WITH) * np.where(patterns.has(BARE), 1, settings.no_noun)
    # A clause mostly takes the object's place, so only را shows a verb to have both.
    no_ra = no_ra * np.where(FRAMES & CLAUSE, 0, 1)
    product = factor(OBJECT, np.where(patterns.has(OBJECT), RA_WITH, no_ra), RA_WITHOUT)
    product *= factor(CLAUSE, np.where(patterns.has(CLAUSE), CLAUSE_WITH, 1 - CLAUSE_WITH), CLAUSE_WITHOUT)
    # A frame's prepositions multiply, so their logarithms are summed by one product of matrices.
    bits = 1 << np.arange(len(rates))
    is_seen, is_nearest = patterns.has(bits), patterns.has(bits << NEAREST)
    as_adjunct = np.log(np.where(is_seen, rates, 1 - rates))
    as_complement = np.log(np.where(is_nearest, 1, settings.far))
    product *= np.exp((as_complement - as_adjunct) @ FRAME_PREPOSITIONS.T)
    product *= (FRAMES & ANY_PREPOSITION & ~patterns.cues[:, None]) == 0
    return product
