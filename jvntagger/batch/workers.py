"""Applying a function to batches, in order, in this process, in several, or on a cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from jflexcrfs.support.errors import UsageError
from jvntagger.batch.ordering import Item, Result

# About a second's work, below which starting processes costs more than they save.
WORTH_BATCHES = 24
MAX_JOBS = 256


@dataclass(frozen=True)
class Workers:
    """A `map` that keeps order and reads its items only a little ahead.

    `jobs` is a number of processes, or 0 for one on each core. They start only if there are at least `worth`
    items. `scheduler` is the address of a Dask cluster to use in their place. The function must be
    picklable, and goes to each worker once. A worker that is lost for good raises `ChildProcessError`.
    """

    jobs: int = 1
    scheduler: str | None = None
    worth: int = WORTH_BATCHES

    def __post_init__(self) -> None:
        if not 0 <= self.jobs <= MAX_JOBS:
            raise UsageError(f"the number of jobs must be from 1 to {MAX_JOBS}, or 0 for one on each core")
        if self.scheduler and self.jobs != 1:
            raise UsageError("give either a number of jobs or a scheduler")

    def __call__(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        if self.scheduler:
            from jvntagger.batch.cluster import map_on_cluster

            # A cluster's overhead is by the task, so small items travel a few at a time.
            return map_on_cluster(function, items, self.scheduler, group=max(1, self.worth // 3))
        jobs, rest = self.jobs or _cores(), iter(items)
        first = list(islice(rest, max(self.worth, jobs))) if jobs > 1 else []
        if len(first) < max(self.worth, 2):
            return map(function, chain(first, rest))
        from jvntagger.batch.processes import map_in_processes

        return map_in_processes(function, chain(first, rest), min(jobs, len(first)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
