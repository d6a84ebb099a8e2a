"""The default method: EM in which any preposition may be an adjunct, at a rate that all verbs share."""

from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Floats
from jvntagger.valency.cues import BARE, NEAREST
from jvntagger.valency.notation import ANY_PREPOSITION, CLAUSE, OBJECT, PREPOSITIONS
from jvntagger.valency.patterns import FRAME_PREPOSITIONS, FRAMES, HAS_PREPOSITION, Patterns

ITERATIONS = 20
FULL_WEIGHT_USES = 20
# The chance of each cue when the frame has its slot, and when it does not.
RA_WITH, RA_WITHOUT = 0.3, 0.03
CLAUSE_WITH, CLAUSE_WITHOUT = 0.9, 0.15
# با, برای and در mostly give circumstances: company, purpose and place. The others mostly mark complements.
CIRCUMSTANTIAL = np.array([name in ("ba", "baraye", "dar") for name in PREPOSITIONS])

_SAME_CORE = (FRAMES[:, None] & ~ANY_PREPOSITION) == (FRAMES & ~ANY_PREPOSITION)
_CONTAINS = 1.0 * (_SAME_CORE & ((FRAMES[:, None] & FRAMES) == FRAMES))
# A handful of verbs cannot show what is usual, so the rates start as this many verbs' worth of 1 in 10.
_PRIOR_VERBS, _PRIOR_RATE = 10, 0.1


class Settings(NamedTuple):
    """The constants that were tuned."""

    adjunct_share: float = 0.25  # How many of a typical verb's phrases in az, bar, be and ta are adjuncts.
    far: float = 0.03  # How much less likely a complement is when را or a later phrase follows it.
    no_noun: float = 0.5  # How much less likely an object is when no noun is free to be one.
    caution: float = 1.0  # The standard errors taken off the share of a frame.
    complement_odds: float = 4.0  # The boost for an object, a clause, or each of az, bar, be and ta.
    omission: float = 0.25  # Uses that leave a complement unsaid, for each use that has it.


def adjunct_rates(patterns: Patterns) -> Floats:
    """Give how often each preposition stands in a typical verb's clause. A few common verbs do not decide it."""
    totals = patterns.totals
    rates = patterns.sums((patterns.cues[:, None] >> np.arange(len(PREPOSITIONS))) & 1) / totals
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
    # A use with two prepositional objects also shows each of them alone.
    support = np.minimum(np.where(HAS_PREPOSITION, shares @ _CONTAINS, shares), 1)
    support = np.maximum(support - settings.caution * np.sqrt(support * (1 - support) / totals), 0)
    odds = settings.complement_odds ** np.where(HAS_PREPOSITION, FRAME_PREPOSITIONS @ ~CIRCUMSTANTIAL, 1)
    scores = odds * support / (1 + (odds - 1) * support)
    alone = FRAMES == 0
    scores[:, alone] = np.maximum(shares[:, alone] - settings.omission * (1 - shares[:, alone]), 0)
    return scores


def _likelihoods(patterns: Patterns, rates: Floats, settings: Settings) -> Floats:
    """Give the chance of each pattern of cues under each frame."""

    def factor(slot: int, with_slot: Floats | float, without: float) -> Floats:
        return np.where(FRAMES & slot, with_slot, np.where(patterns.has(slot), without, 1 - without))

    no_ra = (1 - RA_WITH) * np.where(patterns.has(BARE), 1, settings.no_noun)
    # A clause mostly takes the object's place, so only را shows a verb to have both.
    no_ra = no_ra * np.where(FRAMES & CLAUSE, 0, 1)
    product = factor(OBJECT, np.where(patterns.has(OBJECT), RA_WITH, no_ra), RA_WITHOUT)
    product *= factor(CLAUSE, np.where(patterns.has(CLAUSE), CLAUSE_WITH, 1 - CLAUSE_WITH), CLAUSE_WITHOUT)
    for place, rate in enumerate(rates):
        slot = 1 << place
        product *= factor(
            slot, np.where(patterns.has(slot << NEAREST), 1, settings.far * patterns.has(slot)), rate
        )
    return product
