"""FlexCRFs' model file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from jflexcrfs.formats.optionfile import OPTION_FILE, format_options
from jflexcrfs.formats.sections import (
    CRF_RULE,
    Section,
    format_dictionary,
    format_names,
    parse_model,
    read_model_bytes,
    split_sections,
    write_sections,
)
from jflexcrfs.model import NO_FEATURE, Model
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import write_text


def read_crf(path: StrPath) -> Model:
    """Read a CRF of either order from `model.txt`, or from an archive that holds it."""
    return parse_crf(split_sections(read_model_bytes(path), path))


def parse_crf(sections: Sequence[Section]) -> Model:
    """Build a CRF from the sections of its file."""
    if sections[0].rule != CRF_RULE:
        raise FormatError(f"{sections[0].path}: this is a MaxEnt model, not a CRF; use the maxent tagger")
    model = parse_model(sections, 1 if len(sections) == 4 else 2)
    labels = {label: number for number, label in enumerate(model.labels)}
    edges = tuple(np.full((len(labels),) * (order + 2), NO_FEATURE) for order in range(model.order))
    with sections[-1].holding("features"):
        for name, number, _ in (line.rsplit(None, 2) for line in sections[-1].lines if line.startswith("e")):
            edges[int(name[1]) - 1][_edge_labels(name, labels)] = int(number)
    return replace(model, edge_features=edges)


def write_crf(model: Model, path: StrPath) -> None:
    """Replace a CRF's model file."""
    labels, size = model.labels, len(model.labels)
    sections = [
        format_names(model.predicates, model.predicate_numbers.tolist()),
        format_names(labels, range(size)),
    ]
    state_names = [f"s1_{label}_" for label in labels]
    state_keys = [f" 1:{number}:" for number in range(size)]
    if model.order == 2:
        pairs = [divmod(number, size) for number in range(size * size)]
        sections.append(format_names([f"{before}-{now}" for before, now in pairs], range(len(pairs))))
        sections.append([f"{number} {before} {now}" for number, (before, now) in enumerate(pairs)])
        state_names += [f"s2_{labels[now]}_{labels[before]}_" for before, now in pairs]
        state_keys += [f" 2:{number}:" for number in range(len(pairs))]
    names, items = edge_names(model), []
    columns = (model.entry_predicates, model.entry_states, model.entry_counts, model.entry_features)
    for row, state, count, feature in zip(*(column.tolist() for column in columns), strict=True):
        items.append(f"{state_keys[state]}{count}:{feature}")
        names[feature] = state_names[state] + model.predicates[row]
    sections.append(format_dictionary(model, items))
    sections.append(
        [f"{names[number]} {number} {weight:f}" for number, weight in enumerate(model.weights.tolist())]
    )
    write_sections(path, sections, CRF_RULE)


def write_crf_folder(model: Model, options: Options, folder: StrPath) -> None:
    """Write a CRF and the option file that decoding it needs."""
    write_crf(model, os.path.join(folder, options.model_file))
    write_text(os.path.join(folder, OPTION_FILE), format_options(options))


def edge_names(model: Model) -> dict[int, str]:
    """Name each edge feature, and refuse labels whose names could not be read back."""
    labels = {label: number for number, label in enumerate(model.labels)}
    names = {}
    for order, features in enumerate(model.edge_features, 1):
        for history in np.argwhere(features >= 0).tolist():
            name = f"e{order}_" + "_".join(model.labels[label] for label in reversed(history))
            _edge_labels(name, labels)
            names[int(features[tuple(history)])] = name
    return names


def _edge_labels(name: str, labels: dict[str, int]) -> tuple[int, ...]:
    readings = list(_readings(name[3:], int(name[1]) + 1, labels)) if name[:3] in ("e1_", "e2_") else []
    if len(readings) > 1:
        raise FormatError(f"the edge {excerpt(name)} can be read in two ways; rename the labels that hold _")
    if not readings:
        raise FormatError(f"the edge {excerpt(name)} does not join labels of the model")
    return readings[0]


def _readings(text: str, count: int, labels: dict[str, int]) -> Iterator[tuple[int, ...]]:
    """Yield each way to cut a name at `_` into `count` labels, the earliest label first."""
    if count == 1:
        yield from [(labels[text],)] if text in labels else []
        return
    cut = -1
    while (cut := text.find("_", cut + 1)) >= 0:
        if text[:cut] in labels:
            yield from ((*rest, labels[text[:cut]]) for rest in _readings(text[cut + 1 :], count - 1, labels))
