"""A stage that has just been trained, and the jackknifing that its training needs."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import staging, write_text
from jvntagger.features.labeller import Labeller, save_model
from jvntagger.features.template import Template

Item = TypeVar("Item")

JACKKNIFE_FOLDS = 10


class Trained(NamedTuple):
    """A model with all that its folder needs. `files` maps the names of its lists to their text."""

    task: str
    model: Model
    options: Options
    template: Template
    files: dict[str, str]

    def labeller(self) -> Labeller:
        """Put the model to work without saving it."""
        return Labeller.of(self.model, self.options, self.template)

    def save(self, folder: StrPath) -> None:
        """Write the folder. An older model there survives any failure."""
        with staging(folder) as stage:
            save_model(stage, self.model, self.options, self.task, self.template.names)
            for name, text in self.files.items():
                write_text(os.path.join(stage, name), text)


def splits(
    items: Sequence[Item], count: int = JACKKNIFE_FOLDS
) -> Iterator[tuple[list[Item], Sequence[Item]]]:
    """Yield, for each k, the items whose index modulo `count` is not k, and those whose index is.

    A list that is learned from the training data knows every training word, so a model would trust it too
    far. Describing each part by the list of the other parts shows the model how often new words come.
    """
    for fold in range(min(count, len(items))):
        yield [item for number, item in enumerate(items) if number % count != fold], items[fold::count]
