"""A disposable cache of arrays that are slow to build, such as a parsed model."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from jflexcrfs.arrays import Arrays
from jflexcrfs.writing import encode, replacing

# Raise this whenever any builder's arrays change their meaning.
LAYOUT = 1
MAX_ENTRIES = 200


def cache_folder() -> str:
    """Name the folder that holds the cache. It may be deleted at any time."""
    base = (
        os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    )
    return os.environ.get("JVNTAGGER_CACHE") or os.path.join(base, "jvntagger")


def cached(sources: Sequence[str | bytes], build: Callable[[], Arrays]) -> Arrays:
    """Return `build()`, or what it returned before for the same sources.

    `sources` is a name for the builder, then everything that it reads, by content.
    """
    key = hashlib.sha256(b"%d" % LAYOUT)
    for source in sources:
        data = encode(source) if isinstance(source, str) else source
        key.update(b":%d:" % len(data))
        key.update(data)
    name = key.hexdigest()[:32]
    path = os.path.join(cache_folder(), f"{name}.npz")
    # The archive's checksums cover the arrays, but not its directory, so the names are stored too.
    # Damage surfaces as many kinds of error, and the cure for each is to build again.
    with suppress(Exception), open(path, "rb") as stream, np.load(stream, allow_pickle=False) as stored:
        return {member: stored[member] for member in stored[name].tolist()}
    arrays = build()
    with suppress(OSError):
        _store(path, {**arrays, name: np.array(list(arrays))})
    return arrays


def _store(path: str, arrays: Arrays) -> None:
    folder = os.path.dirname(path)
    if folder.startswith("~"):  # The user has no home.
        return
    os.makedirs(folder, mode=0o700, exist_ok=True)
    with replacing(path) as stream:
        np.savez(stream, **arrays)  # type: ignore[arg-type]
    ours = [entry for entry in os.scandir(folder) if len(entry.name) == 36 and entry.name.endswith(".npz")]
    for entry in sorted(ours, key=lambda entry: entry.stat().st_mtime)[:-MAX_ENTRIES]:
        os.unlink(entry.path)
