"""Fitting a model's weights."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from jflexcrfs.dataset import Dataset
from jflexcrfs.features import generate_features
from jflexcrfs.model import Model
from jflexcrfs.objective import Objective
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats


class Step(NamedTuple):
    """One evaluation of the objective, and the model at the best point so far."""

    number: int
    objective: float
    gradient_norm: float
    weight_norm: float
    model: Model | None  # CRFsuite does not show its weights until it ends.


Observer = Callable[[Step], None]


class _Finished(Exception):
    """SciPy checks its own cap only between line searches, and has no test of convergence like FlexCRFs'."""


def train(data: Dataset, options: Options, observe: Observer | None = None) -> Model:
    """Choose features and fit their weights. `observe` is told of each step."""
    return fit_weights(generate_features(data, options), data, options, observe)


def fit_weights(model: Model, data: Dataset, options: Options, observe: Observer | None = None) -> Model:
    """Fit a model to the data that its features came from, starting at the weights that it has."""
    if options.algorithm != "lbfgs" or options.l1:
        from jflexcrfs.crfsuite import fit_with_crfsuite

        return fit_with_crfsuite(model, data, options, observe).without_small_weights(options.min_weight)
    model, steps = _maximise(model, data, options, observe, 0)
    if options.min_weight:
        # The features that stay take over the work of those that go.
        rest = replace(options, num_iterations=options.num_iterations // 2)
        model, _ = _maximise(model.without_small_weights(options.min_weight), data, rest, observe, steps)
    return model


def _maximise(
    model: Model, data: Dataset, options: Options, observe: Observer | None, done: int
) -> tuple[Model, int]:
    objective = Objective(model, data, options)
    # Frequent features curve the objective far more than rare ones. Evening that out saves most steps.
    scale = 1 / np.sqrt(objective.counts / 32 + 1) if options.precondition else 1.0
    best, best_value, steps = model, -np.inf, 0

    def loss(point: Floats) -> tuple[float, Floats]:
        nonlocal best, best_value, steps
        weights = point * scale
        value, gradient = objective(weights)
        steps += 1
        if value > best_value:
            best, best_value = replace(model, weights=weights), value
        slope, length = float(np.linalg.norm(gradient)), float(np.linalg.norm(weights))
        if observe:
            observe(Step(done + steps, value, slope, length, best))
        if steps >= options.num_iterations or slope <= options.eps_for_convergence * max(1.0, length):
            raise _Finished
        return -value, -gradient * scale

    unlimited = np.iinfo(np.int32).max
    settings = {
        "maxcor": options.m_for_hessian,
        "ftol": 0,
        "gtol": 0,
        "maxfun": unlimited,
        "maxiter": unlimited,
    }
    with suppress(_Finished):
        if len(model.weights):
            minimize(loss, model.weights / scale, jac=True, method="L-BFGS-B", options=settings)
    return best, done + steps
