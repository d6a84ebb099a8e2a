"""Scoring a way of training on text that its model has not seen."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import Observer
from jvntagger.doc import Tagged
from jvntagger.scores import Report
from jvntagger.stage import Stage

Recipe = Callable[[Iterable[Tagged], Observer | None], Stage]

CURVE_SHARES = (16, 8, 4, 2)


class Trial(NamedTuple):
    """Sentences to train on, and others to score."""

    training: Sequence[Tagged]
    test: Sequence[Tagged]


def folds_of(sentences: Sequence[Tagged], count: int, *, by_file: bool = False) -> list[Trial]:
    """Hold out, in turn, the sentences or whole files whose index modulo `count` is 0, 1 and so on."""
    groups: dict[object, list[Tagged]] = {}
    for number, sentence in enumerate(sentences):
        groups.setdefault(sentence.source if by_file else number, []).append(sentence)
    if not 2 <= count <= len(groups):
        raise FormatError(
            f"the folds must number from 2 to the {len(groups)} {'files' if by_file else 'sentences'}"
        )
    numbered = [(number % count, one) for number, group in enumerate(groups.values()) for one in group]
    return [
        Trial([one for at, one in numbered if at != fold], [one for at, one in numbered if at == fold])
        for fold in range(count)
    ]


def smaller_trials(trial: Trial) -> list[Trial]:
    """Give the same test with evenly spread parts of the training data, for a learning curve."""
    return [Trial(trial.training[::share], trial.test) for share in CURVE_SHARES]


def run_trial(recipe: Recipe, trial: Trial, observe: Observer | None = None) -> Report:
    """Train and score."""
    return recipe(trial.training, observe).score(trial.test)
