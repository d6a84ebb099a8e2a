"""A disposable cache of arrays that are slow to build, such as a parsed model."""

import hashlib
import io
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from jflexcrfs.support.arrays import Arrays
from jflexcrfs.writing import encode, replacing

# Raise this whenever any builder's arrays change their meaning.
LAYOUT = 2
MAX_ENTRIES = 200
KEY_DIGITS = 32
SUFFIX = ".arrays"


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
    path = os.path.join(cache_folder(), key.hexdigest()[:KEY_DIGITS] + SUFFIX)
    with suppress(OSError), open(path, "rb") as stream:
        checksum, data = stream.read(4), stream.read()
        if data and checksum == _checksum(data):
            stored = io.BytesIO(data)
            return {
                name: np.load(stored, allow_pickle=False)
                for name in np.load(stored, allow_pickle=False).tolist()
            }
    arrays = build()
    with suppress(OSError):
        _store(path, arrays)
    return arrays


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _store(path: str, arrays: Arrays) -> None:
    """Write a checksum, the names, and the arrays. An `.npz` would do, but zipfile is slow to import."""
    folder = os.path.dirname(path)
    if folder.startswith("~"):  # The user has no home.
        return
    os.makedirs(folder, mode=0o700, exist_ok=True)
    stored = io.BytesIO()
    for array in (np.array(list(arrays)), *arrays.values()):
        np.save(stored, array, allow_pickle=False)
    with replacing(path) as stream:
        stream.writelines([_checksum(data := stored.getvalue()), data])
    ours = [entry for entry in os.scandir(folder) if entry.name[KEY_DIGITS:] == SUFFIX]
    for entry in sorted(ours, key=lambda entry: entry.stat().st_mtime)[:-MAX_ENTRIES]:
        os.unlink(entry.path)
