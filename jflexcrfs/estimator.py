"""A CRF for sequences of your own."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from jflexcrfs.dataset import Dataset
from jflexcrfs.decoder import Contexts, Decoder
from jflexcrfs.formats.folder import ModelFolder, replacing_model
from jflexcrfs.formats.manifest import Manifest
from jflexcrfs.formats.modelfile import read_crf, write_crf_folder
from jflexcrfs.model import START_LABEL, Model
from jflexcrfs.nbest import best_paths
from jflexcrfs.options import MAX_NBEST, Options
from jflexcrfs.posteriors import label_marginals
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath


class CRF:
    """A linear-chain CRF. A sequence is a list of tokens, and a token is a list of predicates.

    The keywords are the keys of FlexCRFs' option file, with its defaults. Threads may share a fitted CRF.
    """

    def __init__(self, **options: Any) -> None:
        self.options = Options(**options)
        if not self.options.order:
            raise FormatError("order must be 1 or 2, not 0")
        self._fitted: tuple[Model, Decoder] | None = None

    @classmethod
    def load(cls, folder: StrPath) -> "CRF":
        """Open a flexCRF folder."""
        saved = ModelFolder(folder)
        model = read_crf(path := saved.locate(saved.model_file))
        options = replace(saved.options, order=model.order, model_file=os.path.basename(path))
        return cls(**vars(options))._adopt(model)

    def save(self, folder: StrPath) -> None:
        """Write the model and its options into a folder. An older model there survives any failure."""
        with replacing_model(folder) as stage:
            write_crf_folder(self.model, self.options, stage)
            Manifest.describing(stage).write(stage)

    def fit(self, sequences: Iterable[Contexts], labels: Iterable[Sequence[str]]) -> "CRF":
        """Train on sequences and their labels, and return this CRF."""
        from jflexcrfs.training import train

        return self._adopt(
            train(Dataset.of(zip(map(_checked, sequences), labels, strict=True)), self.options)
        )

    @property
    def model(self) -> Model:
        """The features and their weights."""
        return self._state[0]

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that can be predicted."""
        return tuple(label for label in self.model.labels if label != START_LABEL)

    def predict(self, sequences: Iterable[Contexts]) -> list[list[str]]:
        """Give the best labels of each sequence."""
        return list(self._state[1].predict(map(_checked, sequences)))

    def marginals(self, sequence: Contexts) -> list[dict[str, float]]:
        """Give each label's probability at each token of one sequence."""
        decoder = self._state[1]
        rows = label_marginals(decoder.chain, decoder.scores(_checked(sequence)), [len(sequence)])
        return [dict(zip(self.labels, row, strict=False)) for row in rows.tolist()]

    def nbest(self, sequence: Contexts, count: int) -> list[tuple[list[str], float]]:
        """Give the `count` best labellings of one sequence, each with its share of their joint probability."""
        decoder = self._state[1]
        if not 1 <= count <= MAX_NBEST:
            raise FormatError(f"the number of paths must be from 1 to {MAX_NBEST}, not {count}")
        if not sequence:
            return [([], 1.0)]
        paths = best_paths(decoder.chain, decoder.scores(_checked(sequence)), count)
        labels = decoder.name(paths.states.ravel() % len(decoder.labels), [len(sequence)] * len(paths.shares))
        return list(zip(labels, paths.shares.tolist(), strict=True))

    @property
    def _state(self) -> tuple[Model, Decoder]:
        if self._fitted is None:
            raise RuntimeError("this CRF has no model yet; call fit or CRF.load")
        return self._fitted

    def _adopt(self, model: Model) -> "CRF":
        self._fitted = model, Decoder.of(model, self.options)
        return self


def _checked(sequence: Contexts) -> Contexts:
    """Refuse what would otherwise be read silently as single letters, or as keys without their values."""
    for token in sequence:
        if isinstance(token, str | dict):
            raise TypeError(
                f"a token must be a list of predicates such as ['w=cat'], not a {type(token).__name__}"
            )
    return sequence
