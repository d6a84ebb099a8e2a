"""Choosing a model's features from its training data, in FlexCRFs' order."""

import re
from itertools import chain

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.formats.modelfile import edge_names
from jflexcrfs.model import NO_FEATURE, START_LABEL, Model, check_size, start_label
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.errors import FormatError, excerpt


def generate_features(data: Dataset, options: Options) -> Model:
    """Make the untrained model for some training data."""
    _check_names(data)
    labels = tuple(data.labels)
    if options.order == 2 and options.label_of_first_observation not in labels:
        labels += (START_LABEL,)
    size = len(labels)
    check_size(options.order, size, 0)
    # Within a token the edges come first, then each predicate's label feature and pair feature. A feature's
    # number is its rank by the `moment` at which it is first met.
    owners = np.repeat(np.arange(len(data.gold)), data.widths)
    states = [data.gold, size + gold_states(data, labels, options)][: max(options.order, 1)]
    state_count = size + size * size
    keys = np.stack([data.fired * state_count + column[owners] for column in states], axis=1).ravel()
    keys, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    predicates, entry_states = np.divmod(keys, state_count)
    places, is_pair = np.divmod(firsts, len(states))
    moments = [2 * (places + owners[places] + 1) + is_pair]

    totals = np.bincount(data.fired, minlength=len(data.predicates))
    chosen = (totals[predicates] > options.cp_rare_threshold) & (
        counts > _thresholds(data, options)[predicates]
    )
    if options.order == 2:
        chosen &= (is_pair == 0) | np.array([name.startswith("#") for name in data.predicates], bool)[
            predicates
        ]
    moments[0] = moments[0][chosen]

    tokens, moves = gold_edges(data, labels, options)
    cells = []
    for order in range(options.order):
        seen, firsts = np.unique(moves % size ** (order + 2), return_index=True)
        cells.append(seen)
        moments.append(2 * (bounds_of(data.widths)[tokens[firsts]] + tokens[firsts]) + order)
    numbers = np.split(
        np.argsort(np.argsort(np.concatenate(moments))), bounds_of(list(map(len, moments)))[1:-1]
    )

    features = np.full(len(keys), NO_FEATURE)
    features[chosen] = numbers[0]
    edges = tuple(np.full((size,) * (order + 2), NO_FEATURE) for order in range(options.order))
    for table, seen, edge_numbers in zip(edges, cells, numbers[1:], strict=True):
        table.ravel()[seen] = edge_numbers
    kept = np.unique(predicates[chosen])
    check_size(options.order, size, len(kept))
    listed = np.isin(predicates, kept) if options.order else chosen
    model = Model(
        order=options.order,
        labels=labels,
        predicates=[data.predicates[number] for number in kept.tolist()],
        predicate_numbers=kept,
        predicate_counts=totals[kept],
        entry_predicates=np.searchsorted(kept, predicates[listed]),
        entry_states=entry_states[listed],
        entry_counts=counts[listed],
        entry_features=features[listed],
        edge_features=edges,
        weights=np.full(sum(map(len, moments)), float(options.init_lambda_val)),
    )
    edge_names(model)  # Labels that could not be saved are refused now, not after the training.
    return model


def gold_states(data: Dataset, labels: tuple[str, ...], options: Options) -> Ints:
    """Give each token's true state: its label or, at order 2, its pair of labels."""
    if options.order < 2:
        return data.gold
    previous = np.roll(data.gold, 1)
    previous[bounds_of(data.lengths)[:-1]] = start_label(labels, options.label_of_first_observation)
    return previous * len(labels) + data.gold


def gold_edges(data: Dataset, labels: tuple[str, ...], options: Options) -> tuple[Ints, Ints]:
    """Give the tokens that follow another, and the cell of `Chain.edges` by which each is truly reached."""
    tokens = np.delete(np.arange(len(data.gold)), bounds_of(data.lengths)[:-1])
    return tokens, gold_states(data, labels, options)[tokens - 1] * len(labels) + data.gold[tokens]


def _thresholds(data: Dataset, options: Options) -> Ints:
    if not options.multiple_f_rare_thresholds:
        return np.full(len(data.predicates), options.f_rare_threshold)
    digits = map(re.compile(r"#?([0-9])").match, data.predicates)
    return np.array([int(digit[1]) if digit else options.f_rare_threshold for digit in digits], np.intp)


def _check_names(data: Dataset) -> None:
    if not data.labels:
        raise FormatError("there is nothing to train on")
    if START_LABEL in data.labels:
        raise FormatError(f"{START_LABEL} is reserved, and cannot be a label")
    blank = re.compile(r"[ \t\r\n]").search
    for name in chain(data.labels, data.predicates):
        if not isinstance(name, str) or not name or blank(name):
            raise FormatError(
                f"labels and predicates must be strings without blanks, found {excerpt(str(name))}"
            )
