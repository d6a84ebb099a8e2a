"""A record of finished outputs, by which a later run knows what it may skip."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from jflexcrfs import __version__
from jflexcrfs.support.reading import BLOCK_BYTES, STDIN
from jflexcrfs.writing import encode
from jvntagger.batch.planning import Task

DIGEST_DIGITS = 32


class Ledger:
    """Digests of (input, output) for one job. They live in the cache, so losing them only costs time.

    A job is known by this version, its `settings`, and the content of the `files` of its models and lists.
    """

    def __init__(self, settings: Mapping[str, object], files: Iterable[str]) -> None:
        self._settings, self._files = settings, list(files)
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
        # This loads NumPy, which must wait until the process is set up.
        from jflexcrfs.support.cache import cache_folder

        job = _digest_of(repr([__version__, *sorted(self._settings.items())]), self._files)
        return os.path.join(cache_folder(), f"{job}.done")

    @cached_property
    def _digests(self) -> set[bytes]:
        with suppress(OSError), open(self._path, "rb") as stream:
            return set(stream.read().split())
        return set()


def _is_file(task: Task) -> bool:
    return task.output is not None and task.source != STDIN and os.path.isfile(task.source)


def _stamp(path: str) -> tuple[int, int]:
    facts = os.stat(path)
    return facts.st_size, facts.st_mtime_ns


def _digest(task: Task) -> bytes:
    # The input's name counts too, since some formats write it.
    return _digest_of(task.source, [task.source, task.output or ""]).encode()


def _digest_of(text: str, paths: Iterable[str]) -> str:
    digest = hashlib.sha256(encode(text))
    for path in paths:
        if not os.path.isfile(path):  # A pipe has been read already, and what it held is not known.
            raise OSError(f"{path}: not a plain file")
        with open(path, "rb") as stream:
            digest.update(b"\0%d\0" % os.fstat(stream.fileno()).st_size)
            while block := stream.read(BLOCK_BYTES):
                digest.update(block)
    return digest.hexdigest()[:DIGEST_DIGITS]
