"""jmaxent's model file."""

from collections.abc import Sequence

from jflexcrfs.formats.sections import (
    MAXENT_RULE,
    Section,
    format_dictionary,
    format_names,
    parse_model,
    write_sections,
)
from jflexcrfs.model import Model
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath


def parse_maxent(sections: Sequence[Section]) -> Model:
    """Build a MaxEnt model from the sections of its file."""
    if sections[0].rule != MAXENT_RULE or len(sections) != 4:
        raise FormatError(f"{sections[0].path}: this is a CRF model, not MaxEnt; use the crfs tagger")
    return parse_model(sections, 0)


def write_maxent(model: Model, path: StrPath, *, decimals: int | None = None) -> None:
    """Replace a MaxEnt model's file. Weights are written in full, as Java does, unless `decimals` is given."""
    names, items = {}, []
    columns = (model.entry_predicates, model.entry_states, model.entry_counts, model.entry_features)
    for row, label, count, feature in zip(*(column.tolist() for column in columns), strict=True):
        items.append(f" {label}:{count}:{feature}")
        names[feature] = f"{model.labels[label]} {model.predicates[row]}"
    weights = model.weights if decimals is None else model.weights.round(decimals)
    sections = [
        format_names(model.predicates, model.predicate_numbers.tolist()),
        format_names(model.labels, range(len(model.labels))),
        format_dictionary(model, items),
        [f"{names[number]} {number} {weight}" for number, weight in enumerate(weights.tolist())],
    ]
    write_sections(path, sections, MAXENT_RULE)
