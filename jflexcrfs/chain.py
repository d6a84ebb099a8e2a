"""The edge scores of a model of any order, in one shape."""

from typing import NamedTuple

import numpy as np

from jflexcrfs.model import START_LABEL, Model, start_label
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.errors import FormatError


class Chain(NamedTuple):
    """Scores for starting in a state, and for moving between states.

    A state is a label at order 1 and a pair of labels at order 2, numbered so that `state % L` is the
    current label. `edges[a, m, c]` scores the move from state `(a, m)` to state `(m, c)`; at order 1 the
    middle axis has length 1. What is not allowed scores minus infinity.
    """

    edges: Floats
    initial: Floats


def build_chain(model: Model, weights: Floats, options: Options, *, constrained: bool = True) -> Chain:
    """Lay out a model's edge features with the given weights."""
    size = len(model.labels)
    if model.order == 0:
        return Chain(np.zeros((0, 1, size)), np.zeros(size))
    padded = np.append(weights, 0.0)
    edges = padded[model.edge_features[0]][:, None, :]
    if constrained:
        edges = edges + _constraints(model.labels, options)[:, None, :]
    if model.order == 1:
        return Chain(edges, np.zeros(size))
    edges = padded[model.edge_features[1]] + edges[:, 0]
    initial = np.full((size, size), -np.inf)
    initial[start_label(model.labels, options.label_of_first_observation)] = 0.0
    if START_LABEL in model.labels:
        unreal = model.labels.index(START_LABEL)
        edges[..., unreal] = initial[:, unreal] = -np.inf
    return Chain(edges, initial.ravel())


def _constraints(labels: tuple[str, ...], options: Options) -> Floats:
    allowed = np.ones((len(labels), len(labels)), bool)
    for rules, view, side in ((options.prevfixedlabels, allowed.T, 1), (options.nextfixedlabels, allowed, 0)):
        for parts in (rule.split("|") for rule in rules):
            if len(parts) == 2 and parts[side] in labels:
                listed = np.isin(labels, parts[1 - side].split(":"))
                if listed.any():
                    view[labels.index(parts[side])] &= listed
    lasting = np.array(labels) != START_LABEL
    for _ in labels if not allowed.all() else ():
        lasting &= allowed[:, lasting].any(axis=1)
    if not lasting.any():
        raise FormatError("prevfixedlabels and nextfixedlabels leave a long sequence no path at all")
    return np.where(allowed, 0.0, -np.inf)
