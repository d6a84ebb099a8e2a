"""Learning from a partial lexicon how the corpus's evidence turns into listed frames.

A logistic regression is fitted on the known verbs that the corpus has. It starts from the default method's
decision, so a short lexicon changes little. A verb is left out of its own family's counts.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

import numpy as np

from jflexcrfs.support.arrays import Floats
from jvntagger.persian.verb import Verb
from jvntagger.valency.background import CIRCUMSTANTIAL
from jvntagger.valency.notation import ANY_PREPOSITION, CLAUSE, OBJECT
from jvntagger.valency.patterns import FRAME_PREPOSITIONS, FRAMES, HAS_PREPOSITION

THRESHOLD = 0.35
MIN_USES = 5
FULL_WEIGHT_USES = 50
FLOOR = 0.02
STIFFNESS = 40.0
NEWTON_STEPS = 12

_SAME_PREPOSITIONS = 1.0 * ((FRAMES[:, None] & ANY_PREPOSITION) == (FRAMES & ANY_PREPOSITION))


def known_scores(
    verbs: Sequence[Verb], totals: Floats, shares: Floats, scores: Floats, known: Mapping[Verb, set[int]]
) -> Floats:
    """Give the chance that the lexicon would list each frame for each verb. All verbs are given as keys."""
    table = np.array([[frame in frames for frame in FRAMES.tolist()] for frames in known.values()], float)
    rows = {verb: row for row, verb in enumerate(known)}
    own = np.array([table[rows[verb]] if verb in rows else np.zeros(len(FRAMES)) for verb in verbs])
    is_known = np.array([[verb in rows] for verb in verbs])

    def kin(family: Callable[[Verb], Hashable]) -> tuple[Floats, Floats]:
        """Count the frames of the other known verbs of each verb's family, and those verbs."""
        members = defaultdict(list)
        for verb, row in rows.items():
            members[family(verb)].append(row)
        sums = {name: table[members[name]].sum(axis=0) for name in set(map(family, verbs))}
        sizes = np.array([[len(members[family(verb)])] for verb in verbs])
        return np.array([sums[family(verb)] for verb in verbs]) - own, sizes - is_known

    prior = (table.sum(axis=0) - own + 0.5) / (len(table) - is_known + 25)
    together = table.T @ table * (1 - np.eye(len(FRAMES)))
    implied = scores @ (together / (table.sum(axis=0)[:, None] + 1))
    light, lights = kin(lambda verb: (verb.past, bool(verb.element)))
    cousin, cousins = kin(lambda verb: verb.element or verb.present)
    width, evidence = FRAME_PREPOSITIONS.sum(axis=1), np.log(np.minimum(totals, 200) / FULL_WEIGHT_USES)
    columns = [
        1,
        np.sqrt(scores),
        np.log(scores + FLOOR),
        np.log(shares @ FRAME_PREPOSITIONS + FLOOR) @ FRAME_PREPOSITIONS.T,
        np.log(prior),
        np.log(implied + 0.003),
        np.log((light + 10 * prior) / (lights + 10) / prior),
        (cousin - cousins * prior) / (cousins + 1),
        (np.minimum(cousin @ _SAME_PREPOSITIONS, cousins) - cousins * (prior @ _SAME_PREPOSITIONS))
        / (cousins + 1)
        * HAS_PREPOSITION,
        evidence,
        width,
        width * evidence,
        width * np.array([[not verb.element] for verb in verbs]),
        FRAME_PREPOSITIONS @ CIRCUMSTANTIAL,
        FRAMES == 0,
        (FRAMES & OBJECT) > 0,
        (FRAMES & CLAUSE) > 0,
    ]
    features = np.stack([np.broadcast_to(np.asarray(column), scores.shape) for column in columns], axis=-1)
    # With all weights 0, a score of 0.1 lands on the threshold.
    start = 1.5 * np.log((scores + FLOOR) / (0.1 + FLOOR)) + np.log(THRESHOLD / (1 - THRESHOLD))
    taught = (is_known & (totals >= MIN_USES))[:, 0]
    trust = np.repeat(np.minimum(totals[taught] / FULL_WEIGHT_USES, 1), len(FRAMES))
    weights = _fit(
        features[taught].reshape(-1, len(columns)), start[taught].ravel(), own[taught].ravel(), trust
    )
    return _logistic(start + features @ weights)


def _logistic(values: Floats) -> Floats:
    return (1 + np.tanh(values / 2)) / 2


def _fit(features: Floats, offsets: Floats, targets: Floats, trust: Floats) -> Floats:
    """Fit a ridge logistic regression. Newton's method takes less time here than importing SciPy does."""
    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = _logistic(offsets + features @ weights)
        slope = features.T @ (trust * (targets - chances)) - STIFFNESS * weights
        curve = (features.T * (trust * chances * (1 - chances))) @ features + STIFFNESS * np.eye(len(weights))
        step = np.linalg.solve(curve, slope)
        weights += step / max(1, np.abs(step).max())  # A long step could overshoot.
    return weights
