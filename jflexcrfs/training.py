"""Fitting a model's weights. SciPy and CRFsuite are slow to import, so each is loaded when it is used."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.features import generate_features
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.steps import Observer, Step
from jflexcrfs.support.arrays import Floats

__all__ = ["Observer", "Step", "fit_weights", "train"]

# The preconditioner leaves a feature nearly alone until it has fired this often.
FREQUENT_COUNT = 32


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
    from scipy.optimize import minimize

    from jflexcrfs.objective import Objective

    objective = Objective(model, data, options)
    # Frequent features curve the objective far more than rare ones. Evening that out saves most steps.
    scale = 1 / np.sqrt(objective.counts / FREQUENT_COUNT + 1) if options.precondition else 1.0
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
