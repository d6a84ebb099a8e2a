"""Deciding which input goes to which output, before anything is written."""

import errno
import os
from collections.abc import Sequence
from typing import NamedTuple

from jflexcrfs.support.console import say
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN
from jflexcrfs.writing import refuse_overwriting
from jvntagger.formats.corpus import files_under

TAGGED_SUFFIXES = (".seg.pos", ".wseg.pos", ".pos.old")


class Task(NamedTuple):
    """An input file or `-`, and its output file, or None for standard output."""

    source: str
    output: str | None = None


def plan_tasks(
    paths: Sequence[str], output_folder: str | None, suffix: str, other_inputs: Sequence[str] = ()
) -> list[Task]:
    """List the files of some paths. In an output folder, each has its place in its tree and `suffix` added."""
    tasks, skipped = [], []
    for path in paths or [STDIN]:
        if os.path.isdir(path):
            # An output folder inside this one holds an earlier run's work, not inputs.
            inner = {os.path.realpath(output_folder)} - {os.path.realpath(path)} if output_folder else set()
            found = []
            for name in files_under(path, frozenset(inner)):
                if name.lower().endswith(TAGGED_SUFFIXES):
                    say(f"{name}: skipped, since it is tagged already")
                    skipped.append(name)
                else:
                    found.append((name, os.path.relpath(name, path)))
            if not found:
                raise UsageError(f"{path}: the folder has no files to read")
        elif path == STDIN or os.path.exists(path):
            found = [(path, "stdin" if path == STDIN else os.path.basename(path))]
        else:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        tasks += [
            Task(name, output_folder and os.path.join(output_folder, place + suffix)) for name, place in found
        ]
    refuse_overwriting(
        [*(task.source for task in tasks), *other_inputs, *skipped],
        [task.output for task in tasks if task.output],
    )
    return tasks
