"""Array types, and the few array operations that several modules share."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[Any]]  # Of any width, or booleans.
Arrays: TypeAlias = dict[str, np.ndarray[Any, Any]]
Lengths: TypeAlias = Sequence[int] | Ints

SUM_CELLS = 1 << 17


def pack_strings(strings: Iterable[str]) -> Ints:
    """Store strings that hold no line feed as an array of bytes."""
    return np.frombuffer("\n".join([*strings, ""]).encode("utf-8", "surrogateescape"), np.uint8)


def unpack_strings(packed: Ints) -> list[str]:
    """Read back what `pack_strings` stored."""
    return packed.tobytes().decode("utf-8", "surrogateescape").split("\n")[:-1]


def bounds_of(lengths: Lengths) -> Ints:
    """Give where each of some consecutive runs starts, and then where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def spans(starts: Ints, lengths: Ints) -> Ints:
    """Join `range(start, start + length)` for each start and length."""
    bounds = bounds_of(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def sum_runs(table: Floats, rows: Ints, bounds: Lengths) -> Floats:
    """Add up a table's rows for each run of `rows`. `bounds` is as `bounds_of` gives it; no run is empty.

    `rows` may have a second axis, which the result keeps.
    """
    parts = -(-rows.size * table.shape[1] // SUM_CELLS)
    if parts <= 1:
        return np.add.reduceat(table.take(rows, 0), bounds[:-1])
    # Gathering a little at a time keeps the rows in the processor's cache.
    edges = np.asarray(bounds)
    sums = np.empty((len(edges) - 1, *rows.shape[1:], table.shape[1]))
    for low, high in pairwise([*range(0, len(sums), max(1, len(sums) // parts)), len(sums)]):
        gathered = table.take(rows[edges[low] : edges[high]], 0)
        np.add.reduceat(gathered, edges[low:high] - edges[low], out=sums[low:high])
    return sums
