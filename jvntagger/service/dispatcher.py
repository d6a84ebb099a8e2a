"""Keeping long requests from holding up short ones."""

import asyncio
import copy
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Generic, TypeVar

from jvntagger.service.connections import serving_client

Tool = TypeVar("Tool")
Result = TypeVar("Result")

QUICK_SIZE = 20_000


class Dispatcher(Generic[Tool]):
    """Does short work at once on the event loop, and long work in turn on one thread.

    The thread has a copy of the tool, so that the loop never waits for its lock. Taking long requests one at a
    time also bounds their memory.
    """

    def __init__(self, tool: Tool) -> None:
        self._tool, self._thread = tool, ThreadPoolExecutor(1)

    async def run(self, size: int, work: Callable[[Tool], Result]) -> Result:
        """Give `work(tool)` for a request of about `size` characters."""
        with serving_client():
            if size <= QUICK_SIZE:
                return work(self._tool)
            return await asyncio.get_running_loop().run_in_executor(self._thread, lambda: work(self._spare))

    @cached_property
    def _spare(self) -> Tool:
        return copy.deepcopy(self._tool)
