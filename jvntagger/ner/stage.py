"""What the learned stages share: their training, and their folders."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.features import generate_features
from jflexcrfs.formats.folder import MODEL_ARCHIVE
from jflexcrfs.model import NO_FEATURE, Model
from jflexcrfs.options import Options
from jflexcrfs.support.console import Progress
from jflexcrfs.support.reading import StrPath
from jvntagger.features import Attribute, Template, read_template, save_model

BASE_OPTIONS = Options(model_file=MODEL_ARCHIVE, cp_rare_threshold=0, f_rare_threshold=0, precondition=True)


class Stage(NamedTuple):
    """The recipe of one CRF: the task that its folder names, its template's entries and its settings."""

    task: str
    entries: Sequence[str]
    options: Options

    def template(self, attributes: Mapping[str, Attribute]) -> Template:
        """Make the template of a new model."""
        return Template(self.entries, attributes, compose=False)

    def saved_template(self, folder: StrPath, attributes: Mapping[str, Attribute]) -> Template:
        """Read the template of a saved model."""
        return read_template(folder, self.task).bind(attributes, compose=False)

    def fit(self, sequences: Iterable[Labelled]) -> Model:
        """Train on each sequence's predicates and labels."""
        from jflexcrfs.training import fit_weights  # Tagging must not pay for importing SciPy.

        with Progress() as progress:
            data = Dataset.of(sequences)
            model = _with_every_edge(generate_features(data, self.options))
            return fit_weights(
                model, data, self.options, lambda step: progress(f"training, step {step.number}")
            )

    def save(self, folder: StrPath, model: Model) -> None:
        """Write a trained model as a flexCRF folder, in which `I-X` may follow only `B-X` or itself."""
        rules = tuple(f"B{label[1:]}:{label}|{label}" for label in model.labels if label.startswith("I-"))
        save_model(folder, model, replace(self.options, prevfixedlabels=rules), self.task, self.entries)


def _with_every_edge(model: Model) -> Model:
    """Give a weight to the moves that the corpus never makes too, so that training can rule them out."""
    edges = model.edge_features[0].copy()
    unseen = np.flatnonzero(edges == NO_FEATURE)
    edges.flat[unseen] = len(model.weights) + np.arange(len(unseen))
    return replace(model, edge_features=(edges,), weights=np.zeros(len(model.weights) + len(unseen)))


def window(kinds: str, *offsets: int) -> list[str]:
    """Write the entries for each of some kinds at each of some offsets."""
    return [f"{kind}:{offset}" for kind in kinds.split() for offset in offsets]
