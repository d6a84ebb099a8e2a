"""Training with python-crfsuite: L1 and elastic-net penalties, and its online algorithms."""

import errno
import os
import tempfile
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pycrfsuite

from jflexcrfs.dataset import Dataset
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import Observer, Step


def fit_with_crfsuite(model: Model, data: Dataset, options: Options, observe: Observer | None) -> Model:
    """Fit the weights of an untrained model. CRFsuite sees numbers for names, since it misreads some text."""
    if options.order == 2 or options.highlight_feature or options.margin:
        raise FormatError("l1 and the online algorithms work without order 2, highlight_feature and margin")
    if options.l1 and options.algorithm != "lbfgs":
        raise FormatError("l1 needs algorithm=lbfgs")

    if options.algorithm == "l2sgd" and not options.sigma_square:
        raise FormatError("algorithm=l2sgd needs a sigma_square above 0")

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if self.logparser.feed(message) == "iteration" and observe:
                facts = self.logparser.last_iteration
                norms = facts.get("error_norm", 0.0), facts.get("feature_norm", 0.0)
                observe(Step(facts["num"], -facts["loss"], *norms, None))

    trainer = Trainer(options.algorithm, _parameters(options), verbose=False)
    names = [str(row) for row in range(len(model.predicates))]
    rows, bounds = data.restricted(model.predicates)
    fired = np.array(names, object)[rows].tolist()
    lengths = data.lengths if model.order else [1] * len(data.gold)
    contexts = regroup([fired[low:high] for low, high in pairwise(bounds.tolist())], lengths)
    for sequence, labels in zip(contexts, regroup(list(map(str, data.gold.tolist())), lengths), strict=True):
        trainer.append(sequence, labels)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model.crfsuite")
        trainer.train(path)
        if not os.path.exists(path):  # CRFsuite reports no failure to write.
            raise OSError(errno.EIO, "CRFsuite could not write its model", path)
        with pycrfsuite.Tagger().open(path) as tagger:
            dump = tagger.info()
    return _adopt(model, dump)


def _parameters(options: Options) -> dict[str, float]:
    least = 0 if options.multiple_f_rare_thresholds else options.f_rare_threshold + 1
    parameters: dict[str, float] = {
        "max_iterations": max(1, options.num_iterations),
        "feature.minfreq": least,
    }
    if options.algorithm in ("lbfgs", "l2sgd"):
        parameters["c2"] = 1 / (2 * options.sigma_square) if options.sigma_square else 0.0
    if options.algorithm == "lbfgs":
        parameters |= {
            "c1": options.l1,
            "num_memories": options.m_for_hessian,
            "epsilon": options.eps_for_convergence,
        }
    return parameters


def _adopt(model: Model, dump: Any) -> Model:
    """Give every weight that CRFsuite learned to the entry or the edge that it belongs to."""
    size = len(model.labels)
    learned = {int(row) * size + int(label): weight for (row, label), weight in dump.state_features.items()}
    cells = (model.entry_predicates * size + model.entry_states).tolist()
    weights: list[Floats] = [np.array([learned.get(cell, 0.0) for cell in cells])]
    edges = []
    for features in model.edge_features:
        seen = np.argwhere(features >= 0).tolist()
        weights.append(np.array([dump.transitions.get((str(before), str(now)), 0.0) for before, now in seen]))
        edges.append(
            np.where(features >= 0, len(cells) + np.cumsum(features >= 0).reshape(size, size) - 1, -1)
        )
    return replace(
        model,
        entry_features=np.arange(len(cells)),
        edge_features=tuple(edges),
        weights=np.concatenate(weights),
    )
