"""Learning from a partial lexicon how the corpus's evidence turns into listed frames.

A logistic regression is fitted on the known verbs that the corpus has. It starts from the default method's
decision, so a short lexicon changes little. A verb is left out of its own family's counts.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np

from jflexcrfs.support.arrays import Floats, Ints
from jvntagger.persian.verb import Verb
from jvntagger.valency.background import CIRCUMSTANTIAL
from jvntagger.valency.notation import ANY_PREPOSITION, CLAUSE, OBJECT
from jvntagger.valency.patterns import FRAME_PREPOSITIONS, FRAMES, HAS_PREPOSITION

THRESHOLD = 0.35
# A known verb is learned from if it has `MIN_USES`, and counts fully from `FULL_WEIGHT_USES` on.
MIN_USES = 5
FULL_WEIGHT_USES = 50
MAX_TELLING_USES = 200  # More uses than this make a verb's evidence no surer.
# Added before a logarithm is taken, so that 0 does not become minus infinity.
SCORE_FLOOR = 0.02
IMPLIED_FLOOR = 0.003
# Smoothing. A frame's rate in the lexicon starts from half a verb in 25, and its rate in a family from
# the lexicon's rate, as if so many more verbs had shown that.
PRIOR_FRAMES, PRIOR_VERBS = 0.5, 25
LIGHT_VERB_PRIOR_VERBS = 10
ELEMENT_PRIOR_VERBS = 1
# Before anything is learned, the log odds rise with the log of the default method's score, at this slope,
# and this score lands on the threshold.
START_SLOPE = 1.5
START_SCORE = 0.1
L2_PENALTY = 40.0
NEWTON_STEPS = 12

_SAME_PREPOSITIONS = 1.0 * ((FRAMES[:, None] & ANY_PREPOSITION) == (FRAMES & ANY_PREPOSITION))


class _Lexicon:
    """What the known verbs say about the corpus's verbs. Results have a row for each of the latter."""

    def __init__(self, known: Mapping[Verb, set[int]], verbs: Sequence[Verb]) -> None:
        self._verbs, self._rows = verbs, {verb: row for row, verb in enumerate(known)}
        self._table = np.array(
            [[frame in frames for frame in FRAMES.tolist()] for frames in known.values()], float
        )
        self.is_known = np.array([[verb in known] for verb in verbs])
        self.own_frames = np.array(
            [self._table[self._rows[verb]] if verb in known else np.zeros(len(FRAMES)) for verb in verbs]
        )

    def rates(self) -> Floats:
        """Give the share of the other known verbs that have each frame."""
        others = len(self._table) - self.is_known
        return (self._table.sum(axis=0) - self.own_frames + PRIOR_FRAMES) / (others + PRIOR_VERBS)

    def implied(self, scores: Floats) -> Floats:
        """Score each frame by how often the lexicon lists it beside the verb's other likely frames."""
        together = self._table.T @ self._table * (1 - np.eye(len(FRAMES)))
        return scores @ (together / (self._table.sum(axis=0)[:, None] + 1))

    def family_counts(self, family: Callable[[Verb], Hashable]) -> tuple[Floats, Floats]:
        """Count the frames of the other known verbs of each verb's family, and those verbs."""
        members = defaultdict(list)
        for verb, row in self._rows.items():
            members[family(verb)].append(row)
        families = list(map(family, self._verbs))
        sums = {name: self._table[members[name]].sum(axis=0) for name in set(families)}
        sizes = np.array([[len(members[name])] for name in families])
        return np.array([sums[name] for name in families]) - self.own_frames, sizes - self.is_known


def known_scores(
    verbs: Sequence[Verb], totals: Floats, shares: Floats, scores: Floats, known: Mapping[Verb, set[int]]
) -> Floats:
    """Give the chance that the lexicon would list each frame for each verb. All verbs are given as keys.

    `totals` is a column of the verbs' uses. `shares` and `scores` are the default method's, by verb and frame.
    """
    lexicon = _Lexicon(known, verbs)
    # Many lexicons have only the seven prepositions, so frames with a further one keep the default's decision.
    start = START_SLOPE * np.log((scores + SCORE_FLOOR) / (START_SCORE + SCORE_FLOOR))
    start += np.log(THRESHOLD / (1 - THRESHOLD))
    shares, scores, offsets = (table[:, : len(FRAMES)] for table in (shares, scores, start))
    columns = {
        "intercept": np.ones(1),
        **_corpus_features(shares, scores),
        **_lexicon_features(lexicon, scores),
        **_frame_features(verbs, totals),
    }
    features = np.stack([np.broadcast_to(column, scores.shape) for column in columns.values()], axis=-1)
    taught = (lexicon.is_known & (totals >= MIN_USES))[:, 0]
    trust = np.repeat(np.minimum(totals[taught] / FULL_WEIGHT_USES, 1), len(FRAMES))
    targets = lexicon.own_frames[taught].ravel()
    weights = _fit(features[taught].reshape(-1, len(columns)), offsets[taught].ravel(), targets, trust)
    start[:, : len(FRAMES)] += features @ weights
    return _logistic(start)


def _corpus_features(shares: Floats, scores: Floats) -> dict[str, Floats]:
    """What the default method found."""
    preposition_shares = shares @ FRAME_PREPOSITIONS
    return {
        "root of the score": np.sqrt(scores),
        "log of the score": np.log(scores + SCORE_FLOOR),
        "log shares of the frame's prepositions": np.log(preposition_shares + SCORE_FLOOR)
        @ FRAME_PREPOSITIONS.T,
    }


def _lexicon_features(lexicon: _Lexicon, scores: Floats) -> dict[str, Floats]:
    """How usual the frame is: among all verbs, and in two families.

    For صحبت کردن, one family is the compounds of the light verb کردن, and the other those of the element صحبت.
    A simple verb's families are the verbs with no element that share its past stem, and its present stem.
    """
    rates = lexicon.rates()
    light_frames, light_verbs = lexicon.family_counts(lambda verb: (verb.past, bool(verb.element)))
    light_rates = (light_frames + LIGHT_VERB_PRIOR_VERBS * rates) / (light_verbs + LIGHT_VERB_PRIOR_VERBS)
    element_frames, element_verbs = lexicon.family_counts(lambda verb: verb.element or verb.present)
    element_prepositions = np.minimum(element_frames @ _SAME_PREPOSITIONS, element_verbs)

    def excess(counts: Floats, usual_rates: Floats) -> Floats:
        return (counts - element_verbs * usual_rates) / (element_verbs + ELEMENT_PRIOR_VERBS)

    return {
        "log rate in the lexicon": np.log(rates),
        "log rate beside the verb's other frames": np.log(lexicon.implied(scores) + IMPLIED_FLOOR),
        "log lift with this light verb": np.log(light_rates / rates),
        "excess with this element": excess(element_frames, rates),
        "excess of its prepositions": excess(element_prepositions, rates @ _SAME_PREPOSITIONS)
        * HAS_PREPOSITION,
    }


def _frame_features(verbs: Sequence[Verb], totals: Floats) -> dict[str, Ints]:
    """The frame's slots, and how they go with the verb's frequency and form."""
    prepositions = FRAME_PREPOSITIONS.sum(axis=1)
    log_uses = np.log(np.minimum(totals, MAX_TELLING_USES) / FULL_WEIGHT_USES)
    return {
        "log uses": log_uses,
        "prepositions": prepositions,
        "prepositions times log uses": prepositions * log_uses,
        "prepositions of a simple verb": prepositions * np.array([[not verb.element] for verb in verbs]),
        "prepositions of circumstance": FRAME_PREPOSITIONS @ CIRCUMSTANTIAL,
        "has no slot": FRAMES == 0,
        "has an object": (FRAMES & OBJECT) > 0,
        "has a clause": (FRAMES & CLAUSE) > 0,
    }


def _logistic(values: Floats) -> Floats:
    return (1 + np.tanh(values / 2)) / 2


def _fit(features: Floats, offsets: Floats, targets: Floats, trust: Floats) -> Floats:
    """Fit a ridge logistic regression. Newton's method takes less time here than importing SciPy does."""
    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = _logistic(offsets + features @ weights)
        gradient = features.T @ (trust * (targets - chances)) - L2_PENALTY * weights
        hessian = (features.T * (trust * chances * (1 - chances))) @ features + L2_PENALTY * np.eye(
            len(weights)
        )
        step = np.linalg.solve(hessian, gradient)
        weights += step / max(1, np.abs(step).max())  # A long step could overshoot.
    return weights
