"""Training with python-crfsuite: L1 and elastic-net penalties, and its online algorithms."""

import errno
import os
import struct
import sys
import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pycrfsuite

from jflexcrfs.dataset import Dataset
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.steps import Observer, Step
from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import FormatError

# CRFsuite's model file: a header, and five chunks that each start with a name and a size.
HEADER = struct.Struct("<4sI20x5I")  # A name, the file's size, and where each chunk starts.
CHUNK_NAMES = [b"FEAT", b"CQDB", b"CQDB", b"LFRF", b"AFRF"]
FEATURES_HEADER = struct.Struct("<8xI")  # How many features follow.
FEATURE = struct.Struct(
    "<IIId"
)  # Whether it is an edge, its predicate or earlier label, its label, its weight.
NAMES_HEADER = struct.Struct("<16xII")  # How many names there are, and where the list of their places is.
NAME_OFFSET = 8  # A name follows its number and its length.
DECIMALS = 6  # As many as a saved model has.

Weights = dict[tuple[int, int], float]


def fit_with_crfsuite(model: Model, data: Dataset, options: Options, observe: Observer | None) -> Model:
    """Fit the weights of an untrained model. CRFsuite sees numbers for names, since it misreads some text."""
    if options.order == 2 or options.highlight_feature or options.margin:
        raise FormatError("l1 and the online algorithms work without order 2, highlight_feature and margin")
    if (data.weights != 1).any():
        raise FormatError("l1 and the online algorithms cannot weigh some sequences above others")
    if options.init_lambda_val:
        raise FormatError("l1 and the online algorithms always start at 0, so leave init_lambda_val out")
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
    with tempfile.TemporaryDirectory(dir=_temporary_parent()) as folder:
        path = os.path.join(folder, "model.crfsuite")
        trainer.train(os.fsencode(path))  # As a string, it must be ASCII for python-crfsuite 0.9.10.
        return _adopt(model, *_read_weights(path))


def _temporary_parent() -> str:
    """Name a folder that CRFsuite can write in. On Windows it misreads a path that is not ASCII."""
    usual = tempfile.gettempdir()
    if sys.platform == "win32" and not usual.isascii():
        return os.environ.get("PROGRAMDATA", usual)  # Every user may make a folder there.
    return usual


def _read_weights(path: str) -> tuple[Weights, Weights]:
    """Give the weights of state features by predicate and label, and those of edges by their two labels.

    CRFsuite ignores a failure to write. Its own reader then crashes on the file, and shows weights only
    through a second temporary file, which can be cut short in the same way.
    """
    data = Path(path).read_bytes() if os.path.exists(path) else b""
    name, size, *starts = HEADER.unpack_from(data.ljust(HEADER.size))
    if (name, size) != (b"lCRF", len(data)) or not all(map(data.startswith, CHUNK_NAMES, starts)):
        raise OSError(errno.EIO, "CRFsuite could not write its model; is the disk full?", path)
    labels, predicates = _read_names(data, starts[1]), _read_names(data, starts[2])
    (count,), first = FEATURES_HEADER.unpack_from(data, starts[0]), starts[0] + FEATURES_HEADER.size
    states: Weights = {}
    edges: Weights = {}
    for is_edge, source, label, weight in FEATURE.iter_unpack(data[first : first + count * FEATURE.size]):
        weights, sources = (edges, labels) if is_edge else (states, predicates)
        weights[sources[source], labels[label]] = round(weight, DECIMALS)
    return states, edges


def _read_names(data: bytes, chunk: int) -> list[int]:
    """Give our number for each of CRFsuite's, from a chunk that holds the names that it was given."""
    count, places = NAMES_HEADER.unpack_from(data, chunk)
    starts = (chunk + place + NAME_OFFSET for place in struct.unpack_from(f"<{count}I", data, chunk + places))
    return [int(data[start : data.index(b"\0", start)]) for start in starts]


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


def _adopt(model: Model, state_weights: Weights, edge_weights: Weights) -> Model:
    """Give every weight that CRFsuite learned to the entry or the edge that it belongs to."""
    size = len(model.labels)
    cells = list(zip(model.entry_predicates.tolist(), model.entry_states.tolist(), strict=True))
    weights: list[Floats] = [np.array([state_weights.get(cell, 0.0) for cell in cells])]
    edges = []
    for features in model.edge_features:
        seen = np.argwhere(features >= 0).tolist()
        weights.append(np.array([edge_weights.get((before, now), 0.0) for before, now in seen]))
        edges.append(
            np.where(features >= 0, len(cells) + np.cumsum(features >= 0).reshape(size, size) - 1, -1)
        )
    return replace(
        model,
        entry_features=np.arange(len(cells)),
        edge_features=tuple(edges),
        weights=np.concatenate(weights),
    )
