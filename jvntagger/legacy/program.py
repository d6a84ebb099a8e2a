"""What Java's programs for files share: their flags, their choice of inputs, and an output beside each."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

from jflexcrfs.support.console import narrate, say
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.flags import parse_flags, whole_number
from jflexcrfs.support.reading import local_path
from jflexcrfs.writing import refuse_overwriting, set_aside
from jvntagger.batch import Job, Ledger, Task, Workers, report_failures, run_job
from jvntagger.formats.folders import why_skipped
from jvntagger.formats.pieces import Piece

Flags = dict[str, str]

COMMON_FLAGS = ("encoding", "jobs", "scheduler")
COMMON_SWITCHES = ("exact", "resume")
COMMON_USAGE = """\
  -exact               Java's output, byte for byte, in place of the default, which mends its faults
  -encoding NAME       the inputs' encoding (default: UTF-8)
  -jobs N              worker processes; 0 is one a core (default: 1)
  -scheduler ADDRESS   work on this Dask cluster
  -resume              skip the files whose output is up to date"""


class Work(NamedTuple):
    """A job, with the settings and the model files on which its output depends."""

    job: Job
    settings: Mapping[str, object]
    sources: Sequence[str] = ()
    comments: str = ""  # What to say was done with the lines that start with #.


class FileProgram:
    """One run of a program. A subclass imports its tools in `load`, by when the process has been set up."""

    usage: ClassVar[str]
    valued: ClassVar[tuple[str, ...]]  # Its own flags that take a value.
    switches: ClassVar[tuple[str, ...]] = ()
    strict: ClassVar[bool] = False
    input_suffix: str
    output_suffix: ClassVar[str]
    activity: ClassVar[str]  # What it says before each file's name.

    def __init__(self, flags: Flags, class_path: str | None) -> None:
        self.flags, self.class_path = flags, class_path
        self.encoding, self.model_dir = flags.get("encoding", "utf-8"), flags.get("modeldir")
        if "extras" in flags and "modeldir" in self.valued and self.model_dir is None:
            raise UsageError("with extra arguments, name the model with -modeldir DIR; see -help")

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command, and give its exit status."""
        flags = parse_flags(
            arguments, cls.valued + COMMON_FLAGS, cls.switches + COMMON_SWITCHES, strict=cls.strict
        )
        if "help" in flags:
            print(cls.usage.format(suffix=cls.input_suffix), COMMON_USAGE, sep="\n")
            return 0
        return cls(flags, class_path).run()

    def load(self) -> Work:
        """Open the models."""
        raise NotImplementedError

    def input(self) -> tuple[str, bool]:
        """Give the input's path, and say whether it is a folder."""
        if ("inputfile" in self.flags) == ("inputdir" in self.flags):
            raise UsageError("give one of -inputfile FILE and -inputdir DIR; see -help")
        is_folder = "inputdir" in self.flags
        return local_path(self.flags["inputdir" if is_folder else "inputfile"]), is_folder

    def run(self) -> int:
        """Do the work, and give the exit status."""
        path, is_folder = self.input()
        tasks = [
            Task(name, name + self.output_suffix) for name in (self._files_in(path) if is_folder else [path])
        ]
        clashes = {task.source for task in tasks} & {str(task.output) for task in tasks}
        refuse_overwriting(clashes, sorted(clashes))
        workers = Workers(whole_number(self.flags, "jobs", 1), self.flags.get("scheduler"))
        try:
            work = self.load()
        except (FormatError, OSError) as error:
            # A mistyped line changes nothing.
            if not isinstance(error, UsageError) and os.path.isdir(local_path(self.model_dir or "")):
                _retire(tasks)
            raise
        if not tasks:
            say(f"jvntagger: {path}: the folder has no {self.input_suffix} files, so nothing was written")
        comments = 0

        def count_comments(piece: Piece) -> None:
            nonlocal comments
            comments += piece.text.startswith("#") + piece.text.count("\n#")

        # Java's own lines are spared the cost of a record that they never ask for.
        is_recorded = self.flags.keys() & {"resume", "jobs", "scheduler"}
        settings = {**work.settings, "program": type(self).__name__, "encoding": self.encoding}
        failures = run_job(
            work.job,
            tasks,
            mapper=workers,
            ledger=Ledger(settings, work.sources) if is_recorded else None,
            resume="resume" in self.flags,
            on_piece=count_comments,
            on_task=self._announce if is_folder else None,
        )
        _retire([failure.task for failure in failures])
        if comments and work.comments:
            say(f"{work.comments} {comments} comment line{'s' * (comments > 1)} starting with #.")
        return report_failures(failures, len(tasks))

    def _files_in(self, folder: str) -> list[str]:
        names = []
        for entry in os.scandir(folder):
            if entry.name.lower().endswith(self.input_suffix.lower()) and not entry.is_dir():
                if reason := why_skipped(entry):
                    warnings.warn(f"{entry.path}: skipped, since {reason}", stacklevel=2)
                else:
                    names.append(entry.path)
        return sorted(names)

    def _announce(self, task: Task) -> None:
        narrate(f"{self.activity} {os.path.basename(task.source)}\n")


def _retire(tasks: Sequence[Task]) -> None:
    """Rename the older outputs of failed inputs, since old pipelines read them whatever the exit status."""
    for task in tasks:
        with suppress(OSError):
            set_aside(task.output or "")
