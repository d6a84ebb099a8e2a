"""The options and steps that several commands share."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from jflexcrfs.support.console import say
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN, is_typed
from jvntagger.batch import Job, Ledger, Workers, plan_tasks, report_failures, run_job

SHOWN_FAULTS = 200


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line, like every other error."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding`."""
    parser.add_argument(
        "--encoding", default="utf-8", metavar="NAME", help="the inputs' encoding (default: UTF-8)"
    )


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    """Add the inputs and the options of a command that turns text into text."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument(
        "--output", metavar="DIR", help="write a file for each input here, mirroring the folders"
    )
    add_encoding(parser)
    add_worker_options(parser).add_argument(
        "--resume", action="store_true", help="skip the files whose output in --output is up to date"
    )


def add_worker_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    """Add `--jobs` and `--scheduler`, and give their group."""
    group = parser.add_argument_group("large runs")
    group.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="worker processes; 0 is one a core (default: 1)"
    )
    group.add_argument(
        "--scheduler", metavar="ADDRESS", help="work on this Dask cluster (needs the dask extra)"
    )
    return group


def workers_of(options: argparse.Namespace, paths: Sequence[str]) -> Workers:
    """Give the `mapper` that `add_worker_options` asked for. Typed lines are always answered here, at once."""
    workers = Workers(options.jobs, options.scheduler)
    return Workers() if any(map(is_typed, paths or [STDIN])) else workers


def run_batch(options: argparse.Namespace, job: Job, suffix: str, other_inputs: Sequence[str] = ()) -> int:
    """Do a job as `add_batch_options` asked, and give the exit status. Output files get `suffix` added."""
    tasks = plan_tasks(options.paths, options.output, suffix, other_inputs)
    if options.resume and not options.output:
        raise UsageError("--resume needs --output")
    failures = run_job(
        job, tasks, mapper=workers_of(options, options.paths), ledger=Ledger(job), resume=options.resume
    )
    return report_failures(failures, len(tasks))


class FaultLog:
    """A `report` for corpus readers, which prints bad lines and counts them."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, fault: str) -> None:
        self.count += 1
        if self.count <= SHOWN_FAULTS:
            say(fault)

    def sum_up(self) -> None:
        """Say how many there were."""
        if self.count:
            shown = f"; the first {SHOWN_FAULTS} are shown" if self.count > SHOWN_FAULTS else ""
            say(f"Left out {self.count} bad line{'s' * (self.count > 1)}{shown}.")
