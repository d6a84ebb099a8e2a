"""An encoder's opinion of each token, for a labeller to add to its template's."""

import os
from collections.abc import Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np

from jflexcrfs.support.arrays import Floats, Lengths, bounds_of
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import StrPath
from jvntagger.doc import SPELLING, WORD
from jvntagger.encoder.adapter import SETTINGS_FILE, Adapter, check_extra
from jvntagger.features.folder import StageFolder
from jvntagger.features.scorer import Columns
from jvntagger.tasks import shipped_model

if TYPE_CHECKING:
    from jvntagger.encoder.network import Pieces

LEAST_SHARED_LABELS = 0.75
TEMPERATURE = 2.5  # The two scorers mostly agree, so their sum is too sure.
REMEMBERED_PIECES = 500_000


class Encoder:
    """An adapter at work. It remembers the last sentences, so that stages which share it read each only once."""

    def __init__(self, adapter: Adapter, source: str | None) -> None:
        check_extra()
        from jvntagger.encoder.network import Network

        self.adapter, self._source = adapter, source
        self.network = Network.of(adapter, source)
        self._remembered: dict[Pieces, Floats] = {}
        self._size = 0
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_encoder, (self.adapter, self._source)

    def scores(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """Give each token the mean scores of its pieces, with all the heads side by side."""
        with self._lock:
            cuts = list(map(self.network.cut, sentences))
            if self._size > REMEMBERED_PIECES:
                self._remembered, self._size = {}, 0
            new = list({pieces: None for pieces, _ in cuts if pieces not in self._remembered})
            self._remembered.update(zip(new, self.network.read(new), strict=True))
            self._size += sum(map(len, new))
            rows = np.concatenate([self._remembered[pieces] for pieces, _ in cuts], dtype=np.float32)
        sizes = np.array([size for _, sizes in cuts for size in sizes])
        return np.add.reduceat(rows, bounds_of(sizes)[:-1]) / sizes[:, None]


_OPEN: WeakValueDictionary[tuple[bytes, str | None], Encoder] = WeakValueDictionary()


def shared_encoder(adapter: Adapter, source: str | None) -> Encoder:
    """Open an adapter on its own encoder or on another `source` of it, unless this process has it open."""
    encoder = _OPEN.get((adapter.weights, source)) or Encoder(adapter, source)
    return _OPEN.setdefault((adapter.weights, source), encoder)


class EncoderScorer:
    """Scores a model's labels by the head of an adapter that knows most of them.

    The adapter is the one in the model's folder or, failing that, the `shipped` one.
    """

    def __init__(
        self,
        folder: StageFolder,
        shipped: str | None,
        labels: Sequence[str],
        source: StrPath | None,
        weight: float,
    ) -> None:
        home = folder
        if not folder.has(SETTINGS_FILE) and shipped:
            home = StageFolder(shipped_model(shipped))
        adapter = Adapter.read(home) if home.has(SETTINGS_FILE) else None
        shared = {
            name: len(set(own) & set(labels)) for name, own in (adapter.heads if adapter else {}).items()
        }
        if not adapter or max(shared.values()) < LEAST_SHARED_LABELS * len(labels):
            raise UsageError(f"{folder.path}: no adapter knows this model's labels; train it with --encoder")
        head = max(shared, key=shared.__getitem__)
        self.encoder = shared_encoder(adapter, None if source is None else os.fspath(source))
        self._weight = weight
        self._head = self.encoder.network.columns[head]
        own = adapter.heads[head]
        self._order = [own.index(label) if label in own else len(own) for label in labels]

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row for each token. A label that the head lacks scores as its worst."""
        if not len(columns[WORD]):
            return np.zeros((0, len(self._order)))
        sentences = regroup(list(columns.get(SPELLING, columns[WORD])), lengths)
        rows = self.encoder.scores(list(filter(None, sentences)))[:, self._head]
        return self._weight * np.column_stack([rows, rows.min(1)])[:, self._order]
