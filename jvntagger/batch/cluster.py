"""Workers on an existing Dask cluster. Dask schedules, and redoes the work of a worker that is lost."""

import asyncio
import ctypes
import logging
import os
import pickle
import platform
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple

from jflexcrfs import __version__
from jflexcrfs.support.console import LARGEST_REUSED_BYTES
from jflexcrfs.support.errors import UsageError
from jvntagger.batch.ordering import Item, Result, in_order

CONNECT_SECONDS = 10  # How long a scheduler may be out of reach, or have no worker.
WATCH_SECONDS = 2
AHEAD_PER_THREAD = 3
KEPT_FUNCTIONS = 4
# From mallopt(3): how much free memory glibc may keep, and from what size a block comes straight from the kernel.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
KEPT_FREE_BYTES = 4 * LARGEST_REUSED_BYTES
DEFAULT_MMAP_BYTES = 128 << 10

# In a worker: the functions that it has unpacked lately, by the key of their pickles.
_functions: dict[str, Callable[[Any], Any]] = {}


def map_on_cluster(
    function: Callable[[Item], Result], items: Iterable[Item], address: str, group: int
) -> Iterator[Result]:
    """Yield the function's result for each item, in order. `group` items make one task."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError('a scheduler needs Dask: pip install ".[dask]" in the checkout') from None
    for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own.
        logging.getLogger(name).setLevel(logging.CRITICAL)  # What matters is raised, and reported once.
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ChildProcessError(f"{address}: cannot reach a Dask scheduler: {error}") from None

    # A local function travels as its code, so the scheduler needs no jvntagger and a worker can say that it has none.
    def apply_on_worker(*arguments: Any) -> list[Any]:
        try:
            from jvntagger.batch.cluster import _apply
        except ImportError as error:
            from distributed import get_worker

            raise ImportError(
                f"the worker {get_worker().address} cannot import jvntagger ({error}); install it on every worker"
            ) from None
        return _apply(*arguments)

    rest = iter(items)
    try:
        with client:
            _wait_for_a_worker(client)
            # The scheduler can make a task's result again. What is scattered is lost with its last copy, and
            # Dask's memory manager drops all the others.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                payload = client.submit(bytes, pickle.dumps(function), pure=False)
            groups = iter(lambda: list(islice(rest, group)), [])
            with _reaching_scheduler():
                ahead = AHEAD_PER_THREAD * sum(client.nthreads().values())

            def submit(batch: list[Item]) -> _Watched:
                # As bytes, or Dask would search every item for tasks of its own.
                arguments = __version__, f"model {payload.key}", payload, pickle.dumps(batch)
                with _reaching_scheduler():
                    return _Watched(client, client.submit(apply_on_worker, *arguments, pure=False))

            for results in in_order(submit, groups, ahead):
                yield from results
    except (
        CancelledError,
        KilledWorker,
        TimeoutError,
        asyncio.TimeoutError,
        ImportError,
        ConnectionError,
        RuntimeError,
    ) as error:
        reason = " ".join(str(error).split())[:300]
        raise ChildProcessError(f"{address}: the cluster could not do the work: {reason}") from None


class _Watched(NamedTuple):
    """A future that fails if the cluster is left without workers, for which Dask would wait for ever."""

    client: Any
    future: Any

    def result(self) -> Any:
        while not self._has_ended():
            _wait_for_a_worker(self.client)
        if self.future.status == "error":
            raise self.future.exception()
        with _reaching_scheduler():
            return self.future.result()

    def _has_ended(self) -> bool:
        with suppress(TimeoutError, asyncio.TimeoutError):
            self.future.exception(WATCH_SECONDS)
        return self.future.done()


def _wait_for_a_worker(client: Any) -> None:
    with _reaching_scheduler(), suppress(TimeoutError, asyncio.TimeoutError):
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        return
    raise TimeoutError(f"it has had no worker for {CONNECT_SECONDS} seconds")


@contextmanager
def _reaching_scheduler() -> Iterator[None]:
    """Dask's lost connection is a plain OSError, which would pass for the failure of one file."""
    try:
        yield
    except OSError:
        raise ConnectionError("the connection to its scheduler was lost") from None


def _apply(version: str, key: str, payload: bytes, batch: bytes) -> list[Any]:
    if version != __version__:
        raise ImportError(f"a worker has jvntagger {__version__}, and this machine has {version}")
    function = _functions.get(key) or _functions.setdefault(key, pickle.loads(payload))
    for old in list(_functions)[:-KEPT_FUNCTIONS]:
        _functions.pop(old, None)
    with _reusing_memory():
        return list(map(function, pickle.loads(batch)))


@contextmanager
def _reusing_memory() -> Iterator[None]:
    """Let glibc reuse freed arrays during a task, and then put the worker's own settings back.

    Dask starts workers with a setting that returns each one to the kernel. Tagging then takes half as long again.
    """
    asked = os.environ.get("MALLOC_TRIM_THRESHOLD_", "")
    if not asked.isdecimal() or platform.libc_ver()[0] != "glibc":
        yield
        return
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(M_TRIM_THRESHOLD, KEPT_FREE_BYTES)
    mallopt(M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES)
    try:
        yield
    finally:
        mallopt(M_TRIM_THRESHOLD, int(asked))
        mallopt(M_MMAP_THRESHOLD, int(os.environ.get("MALLOC_MMAP_THRESHOLD_", DEFAULT_MMAP_BYTES)))
