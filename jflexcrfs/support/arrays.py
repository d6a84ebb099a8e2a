"""Array types, and the few array operations that several modules share."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[Any]]  # Of any width, or booleans.
Arrays: TypeAlias = dict[str, np.ndarray[Any, Any]]
Lengths: TypeAlias = Sequence[int] | Ints

SUM_CELLS = 1 << 15


def pack_strings(strings: Iterable[str]) -> Ints:
    """Store strings that hold no line feed as an array of bytes."""
    return np.frombuffer("\n".join([*strings, ""]).encode("utf-8", "surrogateescape"), np.uint8)


def unpack_strings(packed: Ints) -> list[str]:
    """Read back what `pack_strings` stored."""
    return packed.tobytes().decode("utf-8", "surrogateescape").split("\n")[:-1]


def bounds_of(lengths: Lengths) -> Ints:
    """Give where each of some consecutive runs starts, and then where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.intp)
    bounds[1:] = lengths
    np.add.accumulate(bounds, out=bounds)
    return bounds


def spans(starts: Ints, lengths: Ints) -> Ints:
    """Join `range(start, start + length)` for each start and length."""
    bounds = bounds_of(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def sum_runs(table: Floats, rows: Ints, bounds: Lengths, out: Floats) -> None:
    """Add up a table's rows for each run of `rows`, which may have a second axis.

    `bounds` is as `bounds_of` gives it, and no run is empty.
    """
    if rows.size * table.shape[1] <= SUM_CELLS:
        np.add.reduceat(table.take(rows, 0), bounds[:-1], out=out)
        return
    # Runs of one length make a plain block, which sums far faster. Small blocks stay in the processor's cache.
    starts, lengths = np.asarray(bounds[:-1]), np.diff(bounds)
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        runs = np.flatnonzero(lengths == length)
        block = rows.take(starts[runs] + np.arange(length)[:, None], 0)
        step = max(1, SUM_CELLS // (length * out[0].size))
        for low in range(0, len(runs), step):
            out[runs[low : low + step]] = np.add.reduce(table.take(block[:, low : low + step], 0))
