"""Deciding which input goes to which output, before anything is written."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from jflexcrfs.writing import refuse_overwriting
from jvntagger.formats.folders import Inputs


class Task(NamedTuple):
    """An input file or `-`, and its output file, or None for standard output."""

    source: str
    output: str | None = None


def plan_tasks(
    inputs: Inputs, output_folder: str | None, suffix: str, other_inputs: Iterable[str] = ()
) -> list[Task]:
    """Give each input its task. In an output folder, each has its place in its tree and `suffix` added."""
    tasks = [
        Task(path, output_folder and os.path.join(output_folder, place + suffix))
        for path, place in inputs.found
    ]
    refuse_overwriting(
        [*(task.source for task in tasks), *other_inputs, *inputs.skipped],
        [task.output for task in tasks if task.output],
    )
    return tasks
