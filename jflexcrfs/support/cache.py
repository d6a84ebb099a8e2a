"""A disposable cache of arrays that are slow to build, such as a parsed model."""

import hashlib
import json
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from jflexcrfs.support.arrays import Arrays
from jflexcrfs.writing import encode, replacing

# Raise this whenever any builder's arrays change their meaning.
LAYOUT = 4
MAX_ENTRIES = 200
KEY_DIGITS = 32
SUFFIX = ".arrays"
CHECKSUM_BYTES, INDEX_SIZE_BYTES, ALIGNMENT = 4, 4, 64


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
    with suppress(OSError):
        stored = np.fromfile(path, np.uint8)
        content, checksum = stored[:-CHECKSUM_BYTES], stored[-CHECKSUM_BYTES:].tobytes()
        if len(content) and checksum == _checksum(content.data):
            return _unpacked(content)
    arrays = build()
    with suppress(OSError):
        _store(path, arrays)
    return arrays


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_BYTES, "big")


def _packed(arrays: Arrays) -> bytes:
    """Give the arrays' bytes, an index of them, and its size. Reading an `.npz` would copy each array twice."""
    data, index = bytearray(), []
    for name, array in arrays.items():
        index.append((name, array.dtype.str, array.shape, len(data), array.nbytes))
        data += array.tobytes() + bytes(-array.nbytes % ALIGNMENT)
    text = json.dumps(index).encode()
    return bytes(data) + text + len(text).to_bytes(INDEX_SIZE_BYTES, "big")


def _unpacked(data: NDArray[np.uint8]) -> Arrays:
    end = len(data) - INDEX_SIZE_BYTES
    size = int.from_bytes(data[end:].tobytes(), "big")
    return {
        name: data[start : start + length].view(kind).reshape(shape)
        for name, kind, shape, start, length in json.loads(data[end - size : end].tobytes())
    }


def _store(path: str, arrays: Arrays) -> None:
    folder = os.path.dirname(path)
    if folder.startswith("~"):  # The user has no home.
        return
    os.makedirs(folder, mode=0o700, exist_ok=True)
    with replacing(path) as stream:
        stream.writelines([data := _packed(arrays), _checksum(data)])
    ours = [entry for entry in os.scandir(folder) if entry.name[KEY_DIGITS:] == SUFFIX]
    for entry in sorted(ours, key=lambda entry: entry.stat().st_mtime)[:-MAX_ENTRIES]:
        os.unlink(entry.path)
