"""A record of finished outputs, by which a later run knows what it may skip."""

import hashlib
import io
import os
import pickle
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from jflexcrfs import __version__
from jflexcrfs.support.reading import BLOCK_BYTES, STDIN
from jflexcrfs.writing import encode
from jvntagger.batch.planning import Task


class Ledger:
    """Digests of (input, output) for one job. They live in the cache, so losing them only costs time.

    The job is known by its pickle, which holds its models, its lists and its settings.
    """

    def __init__(self, job: object) -> None:
        self._job = job
        self._before: dict[Task, tuple[int, int]] = {}

    def is_done(self, task: Task) -> bool:
        """Say whether a task's output is whole, and was made from this very input by this very job."""
        with suppress(OSError):
            return _is_file(task) and bool(self._digests) and _digest(task) in self._digests
        return False

    def expect(self, tasks: Iterable[Task]) -> None:
        """Note how the inputs stand before they are read."""
        for task in filter(_is_file, tasks):
            with suppress(OSError):
                self._before[task] = _stamp(task.source)

    def record(self, task: Task) -> None:
        """Note that a task's output has been written, unless its input changed meanwhile."""
        with suppress(OSError):
            if task not in self._before or not os.path.isfile(task.output or ""):
                return
            digest = _digest(task)
            if (
                self._before[task] == _stamp(task.source)
                and digest not in self._digests
                and self._path[0] != "~"
            ):
                os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
                with open(self._path, "ab") as stream:
                    stream.write(b"\n" + digest)

    @cached_property
    def _path(self) -> str:
        from jflexcrfs.support.cache import (
            cache_folder,  # It loads NumPy, which must wait until the process is set up.
        )

        stream = io.BytesIO()
        _SteadyPickler(stream).dump((__version__, self._job))
        return os.path.join(cache_folder(), hashlib.sha256(stream.getbuffer()).hexdigest()[:32] + ".done")

    @cached_property
    def _digests(self) -> set[bytes]:
        with suppress(OSError), open(self._path, "rb") as stream:
            return set(stream.read().split())
        return set()


class _SteadyPickler(pickle.Pickler):
    """Writes equal objects alike in every process: sets in order, and nothing by its identity."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, 5)
        self.fast = True

    def persistent_id(self, item: Any) -> object:
        if isinstance(item, set | frozenset):
            return sorted(map(repr, item))
        # An array's own pickle also says how its memory is held, which depends on whether it was cached.
        return (
            (item.dtype.str, item.shape, item.tobytes())
            if hasattr(item, "__array_interface__") and not item.dtype.hasobject
            else None
        )


def _is_file(task: Task) -> bool:
    return task.output is not None and task.source != STDIN and os.path.isfile(task.source)


def _stamp(path: str) -> tuple[int, int]:
    facts = os.stat(path)
    return facts.st_size, facts.st_mtime_ns


def _digest(task: Task) -> bytes:
    digest = hashlib.sha256(encode(task.source))  # Some formats write the input's name.
    for path in (task.source, task.output or ""):
        with open(path, "rb") as stream:
            digest.update(b"\0%d\0" % os.fstat(stream.fileno()).st_size)
            while block := stream.read(BLOCK_BYTES):
                digest.update(block)
    return digest.hexdigest()[:32].encode()
