"""Collecting the results of work that is done elsewhere, in the order in which it was sent."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Pending(Protocol):
    """A future, of the standard library or of Dask."""

    def result(self) -> Any: ...


def in_order(submit: Callable[[Item], Pending], items: Iterable[Item], ahead: int) -> Iterator[Any]:
    """Yield each item's result, with at most `ahead` others under way, so that memory stays bounded."""
    pending: deque[Pending] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
