"""The options and steps that several commands share."""

import argparse
from collections.abc import Sequence
from typing import NoReturn

from jflexcrfs.console import say
from jflexcrfs.errors import UsageError
from jvntagger.batch import Job, plan_tasks, report_failures, run_job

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


def run_batch(options: argparse.Namespace, job: Job, suffix: str, other_inputs: Sequence[str] = ()) -> int:
    """Do a job as `add_batch_options` asked, and give the exit status. Output files get `suffix` added."""
    tasks = plan_tasks(options.paths, options.output, suffix, other_inputs)
    return report_failures(run_job(job, tasks), len(tasks))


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
