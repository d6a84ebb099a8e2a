"""Reading inputs in batches, applying a function, and writing each output only when it is whole."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched
from jflexcrfs.support.console import Progress, say, write_output
from jflexcrfs.support.errors import FormatError, describe
from jflexcrfs.support.reading import STDIN, display_name
from jflexcrfs.writing import encode, replacing
from jvntagger.batch.ledger import Ledger
from jvntagger.batch.planning import Task
from jvntagger.formats.pieces import Piece, PieceReader, line_pieces

Result = bytes | FormatError | OSError
BatchFunction = Callable[[list[Piece]], list[Result]]
Mapper = Callable[[BatchFunction, Iterator[list[Piece]]], Iterable[list[Result]]]


@dataclass(frozen=True)
class Job:
    """What to do with text. `work` turns pieces into their output texts; it must be pure and picklable.

    Small files share a call, and `read` cuts a large one into many pieces. `separator` goes between the texts
    of one input that are not empty. `header` and `footer` go round each output file, or once round standard
    output. The characters of `trimmed`, which are ASCII, are dropped from the two ends of each input's output.
    `heading` is given each input's name and opens its output, and `apology` words a failure for standard output.
    """

    work: Callable[[list[Piece]], list[str]]
    read: PieceReader = line_pieces
    separator: str = ""
    header: str = ""
    footer: str = ""
    trimmed: str = ""
    heading: Callable[[str], str] | None = None
    apology: Callable[[str], str] | None = None


class Failure(NamedTuple):
    """A task that left no new output, and why."""

    task: Task
    reason: str

    def __str__(self) -> str:
        name = display_name(self.task.source)
        return (
            self.reason
            if self.reason.startswith((name, self.task.output or name))
            else f"{name}: {self.reason}"
        )


def run_job(
    job: Job,
    tasks: Sequence[Task],
    *,
    mapper: Mapper = map,
    ledger: Ledger | None = None,
    resume: bool = False,
    on_piece: Callable[[Piece], None] | None = None,
    on_task: Callable[[Task], None] | None = None,
) -> list[Failure]:
    """Do every task, going on past those that fail.

    `mapper` applies the work to batches, in order. A `ledger` is told of each finished task, and with
    `resume` those that it knows are skipped.
    """
    if ledger and resume:
        left = [task for task in tasks if not ledger.is_done(task)]
        say(f"Skipped {len(tasks) - len(left):,} of {len(tasks):,} files, whose output is up to date.")
        tasks = left
    if ledger:
        ledger.expect(tasks)
    failures: list[Failure] = []

    def fail(task: Task, reason: str) -> None:
        failures.append(Failure(task, reason))
        if job.apology and task.output is None:
            write_output(encode(job.apology(str(failures[-1]))))

    done = 0
    to_console = any(task.output is None for task in tasks)
    if to_console:
        write_output(encode(job.header))
    with Progress() as progress, closing(_results(job, tasks, on_piece, mapper)) as stream:
        try:
            for done, results in groupby(stream, itemgetter(0)):
                task = tasks[done]
                if on_task:
                    progress.clear()
                    on_task(task)
                shown = None if task.output is None and sys.stdout.isatty() else progress
                if reason := _attempt(job, task, _texts(results, f"file {done + 1} of {len(tasks)}", shown)):
                    fail(task, reason)
                elif ledger:
                    ledger.record(task)
                done += 1
        except ChildProcessError as error:
            for task in tasks[done:]:
                fail(task, str(error))
    if to_console:
        write_output(encode(job.footer))
    return failures


def report_failures(failures: Sequence[Failure], task_count: int) -> int:
    """List the failures on standard error, and give the exit status."""
    sys.stdout.flush()
    if failures and task_count > 1:
        say(f"jvntagger: {len(failures)} of {task_count} files failed:")
    for failure in failures:
        say(f"jvntagger: {failure}")
    return 1 if failures else 0


def _attempt(job: Job, task: Task, texts: Iterator[bytes]) -> str | None:
    """Write a task's output, or give the reason why not. What ends the whole run is raised."""
    try:
        _deliver(job, task, texts)
    except (BrokenPipeError, ChildProcessError):
        raise
    except (FormatError, OSError) as error:
        return describe(error)
    return None


def _texts(
    results: Iterable[tuple[int, int, Result]], where: str, progress: Progress | None
) -> Iterator[bytes]:
    for _, line, result in results:
        if not isinstance(result, bytes):
            raise result
        if progress:
            progress(f"{where}, line {line:,}")
        yield result


def _trimmed(texts: Iterator[bytes], characters: bytes) -> Iterator[bytes]:
    held = None  # What ended the texts so far, which is written only if more follows.
    for text in texts:
        rest = text.lstrip(characters) if held is None else held + text
        yield (kept := rest.rstrip(characters))
        held = rest[len(kept) :] if rest else held


def _deliver(job: Job, task: Task, texts: Iterator[bytes]) -> None:
    if job.trimmed:
        texts = _trimmed(texts, encode(job.trimmed))
    heading = job.heading(task.source) if job.heading else ""
    if task.output is None:
        write_output(encode(heading))
        _write(write_output, texts, job.separator)
        return
    texts = chain([next(texts)], texts)  # An input that cannot be read must not leave even a folder behind.
    if not os.path.isdir(folder := os.path.dirname(task.output) or "."):
        os.makedirs(folder, exist_ok=True)  # Another run may be making it too.
    with replacing(task.output) as stream:
        stream.write(encode(job.header + heading))
        _write(stream.write, texts, job.separator)
        stream.write(encode(job.footer))


def _results(
    job: Job, tasks: Sequence[Task], on_piece: Callable[[Piece], None] | None, mapper: Mapper
) -> Generator[tuple[int, int, Result], None, None]:
    """Yield each piece's task number, line and result. Every task has at least one."""
    waiting: deque[list[tuple[int, Piece | FormatError | OSError]]] = deque()

    def batches() -> Iterator[list[Piece]]:
        for items in batched(_pieces(job, tasks), BATCH_CHARACTERS, _size):
            waiting.append(items)
            pieces = [item for _, item in items if isinstance(item, Piece)]
            if on_piece:
                for piece in pieces:
                    on_piece(piece)
            yield pieces

    for results in mapper(partial(_apply, job.work), batches()):
        rest = iter(results)
        for number, item in waiting.popleft():
            yield (number, item.line, next(rest)) if isinstance(item, Piece) else (number, 0, item)


def _apply(work: Callable[[list[Piece]], list[str]], pieces: list[Piece]) -> list[Result]:
    try:
        return list(map(encode, work(pieces))) if pieces else []
    except (FormatError, OSError) as error:
        # One bad file must not fail those that shared its batch.
        return (
            [error] if len(pieces) == 1 else [result for piece in pieces for result in _apply(work, [piece])]
        )


def _write(write: Callable[[bytes], object], texts: Iterator[bytes], separator: str) -> None:
    for number, text in enumerate(filter(None, texts)):
        write(encode(separator) + text if number and separator else text)


def _pieces(job: Job, tasks: Sequence[Task]) -> Iterator[tuple[int, Piece | FormatError | OSError]]:
    for number, task in enumerate(tasks):
        is_empty = True
        try:
            for piece in job.read(task.source):
                is_empty = False
                yield number, piece
        except (FormatError, OSError) as error:
            yield number, error
        if is_empty:
            yield number, Piece(task.source, 1, "")


def _size(item: tuple[int, Piece | FormatError | OSError]) -> int:
    piece = item[1]
    if not isinstance(piece, Piece):
        return 0
    # Whoever feeds standard input may be waiting for the answer, so its piece fills a batch.
    return BATCH_CHARACTERS if piece.source == STDIN else len(piece.text)
