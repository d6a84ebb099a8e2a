"""The edge scores of a model of any order, in one shape."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jflexcrfs.model import START_LABEL, Model, start_label
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats, Ints
from jflexcrfs.support.errors import FormatError

MAX_SETTLED_LABELS = 100
ROUNDING = 1e-6


@dataclass
class Chain:
    """Scores for starting in a state, and for moving between states.

    A state is a label at order 1 and a pair of labels at order 2, numbered so that `state % L` is the
    current label. `edges[a, m, c]` scores the move from state `(a, m)` to state `(m, c)`; at order 1 the
    middle axis has length 1. What is not allowed scores minus infinity.
    """

    edges: Floats
    initial: Floats

    @cached_property
    def gains(self) -> Floats | None:
        """At `[y, z]`, the most that a token's label z can gain on y from the edges that enter and leave it.

        Only a small chain of order 1 that allows every move has such bounds.
        """
        size, memory, _ = self.edges.shape
        if memory > 1 or size > MAX_SETTLED_LABELS or not np.isfinite(self.edges).all():
            return None
        sides = self.edges[:, 0], self.edges[:, 0].T
        leaving, entering = ((side[None] - side[:, None]).max(axis=2, initial=0.0) for side in sides)
        gains: Floats = leaving + entering + ROUNDING
        np.fill_diagonal(gains, -np.inf)
        return gains


def build_chain(model: Model, weights: Floats, options: Options, *, constrained: bool = True) -> Chain:
    """Lay out a model's edge features with the given weights."""
    size = len(model.labels)
    if model.order == 0:
        return Chain(np.zeros((0, 1, size)), np.zeros(size))
    padded = np.append(weights, 0.0)  # So that `NO_FEATURE`, which is -1, has the weight 0.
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
    """Score the moves from label to label: 0 if the options allow one, and minus infinity if not."""
    allowed = np.ones((len(labels), len(labels)), bool)
    for befores, label in _rules(options.prevfixedlabels):  # `A:B|C`: only A or B comes before C.
        if label in labels and (listed := np.isin(labels, befores.split(":"))).any():
            allowed[:, labels.index(label)] &= listed
    for label, afters in _rules(options.nextfixedlabels):  # `A|B:C`: only B or C comes after A.
        if label in labels and (listed := np.isin(labels, afters.split(":"))).any():
            allowed[labels.index(label)] &= listed
    if not _has_endless_path(allowed, np.array(labels) != START_LABEL):
        raise FormatError("prevfixedlabels and nextfixedlabels leave a long sequence no path at all")
    return np.where(allowed, 0.0, -np.inf)


def _rules(rules: tuple[str, ...]) -> list[list[str]]:
    """Give the two sides of each rule. FlexCRFs ignores one that has any other number of sides."""
    return [rule.split("|") for rule in rules if rule.count("|") == 1]


def _has_endless_path(allowed: Ints, usable: Ints) -> bool:
    """Drop the labels that lead to no usable label, until none is left to drop. Any that stay go on for ever."""
    while (dead_ends := usable & ~allowed[:, usable].any(axis=1)).any():
        usable = usable & ~dead_ends
    return bool(usable.any())
