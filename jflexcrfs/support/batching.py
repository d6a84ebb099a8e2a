"""Gathering items into batches of bounded size, and cutting a batch's results apart again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

Item = TypeVar("Item")

BATCH_CHARACTERS = 150_000


def batched(items: Iterable[Item], size: int, measure: Callable[[Any], int] = len) -> Iterator[list[Item]]:
    """Gather items into lists whose measures add up to about `size`. An empty item counts as 1.

    A batch is yielded as soon as it is full, before the next item is asked for.
    """
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += measure(item) or 1
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def regroup(items: list[Item], lengths: Sequence[int] | Any) -> list[list[Item]]:
    """Cut a flat list into consecutive lists of the given lengths, which may be an array."""
    if len(lengths) == 1:
        return [items]
    rest = iter(items)
    return [list(islice(rest, length)) for length in lengths]
