"""Worker processes on this machine.

Each has a pipe of its own, so that its death is the end of that pipe. The standard pools share one, and wait
for ever if a worker is killed in the middle of a message.
"""

import multiprocessing
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue

from jflexcrfs.support.console import tune_process
from jvntagger.batch.ordering import Item, Result, in_order

AHEAD_PER_WORKER = 3
KILLED = "a worker process was killed, perhaps for want of memory"
NOT_STARTED = (
    "a worker process ended as it started; each imports the main script, "
    'so that must be a file, with its work under `if __name__ == "__main__":`'
)


def map_in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """Yield the function's result for each item, in order, from `count` spawned processes."""
    context, payload = multiprocessing.get_context("spawn"), pickle.dumps(function)
    idle: SimpleQueue[Connection] = SimpleQueue()
    processes, pipes = [], []

    def call(item: Item) -> Result:
        pipe = idle.get()
        try:
            with _watching():
                pipe.send(item)
                result, error = pipe.recv()
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    threads = ThreadPoolExecutor(count)
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            processes.append(process)
            pipes.append(ours)
        for process, pipe in zip(processes, pipes, strict=True):
            # On Windows the far end stays open in this process until the worker has started and taken it.
            if pipe not in wait([pipe, process.sentinel]):
                raise ChildProcessError(NOT_STARTED)
            with _watching(NOT_STARTED):
                pipe.recv()
            with _watching():
                pipe.send_bytes(payload)
            idle.put(pipe)
        yield from in_order(lambda item: threads.submit(call, item), items, AHEAD_PER_WORKER * count)
    finally:
        for process in processes:
            process.kill()
            process.join()
        threads.shutdown(cancel_futures=True)
        for pipe in pipes:
            pipe.close()


@contextmanager
def _watching(reason: str = KILLED) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise ChildProcessError(reason) from None


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    tune_process()
    with suppress(EOFError, OSError):  # The parent has gone.
        pipe.send("started")
        try:
            function = pipe.recv()
        except (AttributeError, ImportError) as error:  # As for a function that a notebook defines.
            function = partial(_refuse, f"a worker process cannot import its work: {error}")
        while True:
            item = pipe.recv()
            try:
                answer: tuple[object, Exception | None] = function(item), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


def _refuse(reason: str, _: object) -> None:
    raise ChildProcessError(reason)
