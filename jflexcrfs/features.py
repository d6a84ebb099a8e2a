"""Choosing a model's features from its training data, in FlexCRFs' order."""

import re
from itertools import chain
from typing import NamedTuple

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.formats.modelfile import edge_names
from jflexcrfs.model import NO_FEATURE, START_LABEL, Model, check_size, start_label
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.errors import FormatError, excerpt

COUNTED_TOKENS = 1 << 17


class _Entries(NamedTuple):
    """How often each predicate was seen in each state, and where it first was, in rising order of `keys`."""

    keys: Ints  # The predicate times the number of states, plus the state.
    counts: Ints
    firsts: Ints  # Places in `Dataset.fired`.


def generate_features(data: Dataset, options: Options) -> Model:
    """Make the untrained model for some training data."""
    _check_names(data)
    labels = tuple(data.labels)
    if options.order == 2 and options.label_of_first_observation not in labels:
        labels += (START_LABEL,)
    size = len(labels)
    check_size(options.order, size, 0)

    state_count = size + size * size
    states = [data.gold, size + gold_states(data, labels, options)] if options.order == 2 else [data.gold]
    entries = _count_entries(data, states, state_count)
    predicates, entry_states = np.divmod(entries.keys, state_count)
    is_pair = entry_states >= size
    totals = np.bincount(predicates, entries.counts * ~is_pair, len(data.predicates)).astype(np.int64)
    chosen = totals[predicates] > options.cp_rare_threshold
    chosen &= entries.counts > _thresholds(data, options)[predicates]
    if options.order == 2:  # Only a predicate that starts with # has features for pairs of labels.
        chosen &= ~is_pair | np.array([name.startswith("#") for name in data.predicates], bool)[predicates]
    kept = np.unique(predicates[chosen])
    check_size(options.order, size, len(kept))

    features = np.full(len(chosen), NO_FEATURE)
    features[chosen], edges = _number_features(data, labels, options, entries.firsts[chosen], is_pair[chosen])
    # A CRF's file also counts the states that were too rare for a feature. A MaxEnt model's does not.
    listed = np.isin(predicates, kept) if options.order else chosen
    feature_count = sum(np.count_nonzero(table != NO_FEATURE) for table in (features, *edges))
    model = Model(
        order=options.order,
        labels=labels,
        predicates=[data.predicates[number] for number in kept.tolist()],
        predicate_numbers=kept,
        predicate_counts=totals[kept],
        entry_predicates=np.searchsorted(kept, predicates[listed]),
        entry_states=entry_states[listed],
        entry_counts=entries.counts[listed],
        entry_features=features[listed],
        edge_features=edges,
        weights=np.full(feature_count, float(options.init_lambda_val)),
    )
    edge_names(model)  # Labels that could not be saved are refused now, not after the training.
    return model


def _count_entries(data: Dataset, states: list[Ints], state_count: int) -> _Entries:
    """Count each predicate with each of its token's `states`, a few tokens at a time to bound the memory."""
    bounds = bounds_of(data.widths)
    total = _Entries(*np.empty((3, 0), np.int64))
    for low in range(0, len(data.gold), COUNTED_TOKENS):
        high = min(low + COUNTED_TOKENS, len(data.gold))
        bases = data.fired[bounds[low] : bounds[high]].astype(np.int64) * state_count
        for column in states:
            keys = bases + np.repeat(column[low:high], data.widths[low:high])
            keys, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
            total = _merge(total, _Entries(keys, counts, bounds[low] + firsts))
    return total


def _merge(earlier: _Entries, later: _Entries) -> _Entries:
    places = np.searchsorted(earlier.keys, later.keys)
    is_new = np.append(earlier.keys, -1)[places] != later.keys
    earlier.counts[places[~is_new]] += later.counts[~is_new]
    return _Entries(
        *(np.insert(old, places[is_new], new[is_new]) for old, new in zip(earlier, later, strict=True))
    )


def _number_features(
    data: Dataset, labels: tuple[str, ...], options: Options, firsts: Ints, is_pair: Ints
) -> tuple[Ints, tuple[Ints, ...]]:
    """Number the state features, given where each first fires, and make the tables of edge features.

    FlexCRFs numbers features as it meets them. At each token it meets the edge from one label back, the edge
    from two labels back, and then, predicate by predicate, the feature of the label and that of the pair.
    """
    # Each feature is met at a token, and has a turn there. The turns of edges are negative, to come first.
    tokens = [np.searchsorted(bounds_of(data.widths), firsts, "right") - 1]
    turns = [2 * firsts + is_pair]
    tables = tuple(np.full((len(labels),) * (back + 1), NO_FEATURE) for back in range(1, options.order + 1))
    reached, moves = gold_edges(data, labels, options)
    cells = []
    for turn, table in enumerate(tables, -len(tables)):
        seen, first_moves = np.unique(moves % table.size, return_index=True)
        cells.append(seen)
        tokens.append(reached[first_moves])
        turns.append(np.full(len(seen), turn))
    ranks = np.argsort(np.lexsort((np.concatenate(turns), np.concatenate(tokens))))
    state_numbers, *edge_numbers = np.split(ranks, np.cumsum(list(map(len, tokens)))[:-1])
    for table, seen, numbers in zip(tables, cells, edge_numbers, strict=True):
        table.ravel()[seen] = numbers
    return state_numbers, tables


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
