"""Java's `jvntagger.POSTagging` command: tag a file, or a folder's `.seg` files, into `.pos` files."""

import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from jflexcrfs.support.console import narrate, run_program, say
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.flags import parse_flags, whole_number
from jflexcrfs.support.reading import local_path
from jflexcrfs.writing import set_aside
from jvntagger.batch import Job, Ledger, Task, Workers, report_failures, run_job
from jvntagger.formats.folders import why_skipped
from jvntagger.formats.pieces import Piece, line_pieces

if TYPE_CHECKING:
    from jvntagger.legacy.taggers import POSTagger

USAGE = """\
usage: jvntagger -tagger crfs|maxent [-modeldir DIR] -inputfile FILE|-inputdir DIR
                 [-exact] [-dictionary FILE] [-encoding NAME] [-jobs N|-scheduler ADDRESS] [-resume]

Tags segmented Vietnamese, one sentence a line, and writes FILE.pos beside each input.

  -tagger crfs|maxent  the kind of model
  -modeldir DIR        the model folder (default: the shipped model of that kind)
  -inputfile FILE      one file
  -inputdir DIR        every {suffix} file directly in a folder
  -exact               Java's output, byte for byte, in place of the more accurate default
  -dictionary FILE     a legacy model's dictionary, if it is not found without help
  -encoding NAME       the inputs' encoding (default: UTF-8)
  -jobs N              worker processes; 0 is one a core (default: 1)
  -scheduler ADDRESS   work on this Dask cluster
  -resume              skip the files whose output is up to date"""
VALUED_FLAGS = ("tagger", "modeldir", "inputfile", "inputdir", "dictionary", "encoding", "jobs", "scheduler")
SWITCHES = ("exact", "resume")
OUTPUT_SUFFIX = ".pos"


class POSTagging:
    """The command. JVnTextPro's differs only in its input suffix and its taggers."""

    input_suffix = ".seg"

    @staticmethod
    def taggers() -> "dict[str, type[POSTagger]]":
        """Give the tagger for each name. They are imported only now, when the process has been set up."""
        from jvntagger.legacy.taggers import CRFTagger, MaxentTagger

        return {"crfs": CRFTagger, "maxent": MaxentTagger}

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command, and give its exit status."""
        flags = parse_flags(arguments, VALUED_FLAGS, SWITCHES)
        if "help" in flags:
            print(USAGE.format(suffix=cls.input_suffix))
            return 0
        name = flags.get("tagger", "").lower()
        if name not in ("crfs", "maxent"):
            raise UsageError(f"-tagger must be crfs or maxent, not {excerpt(name)}; see -help")
        if "extras" in flags and "modeldir" not in flags:
            raise UsageError("with extra arguments, name the model with -modeldir DIR; see -help")
        tasks, workers = cls._tasks(flags), Workers(whole_number(flags, "jobs", 1), flags.get("scheduler"))
        try:
            tagger = cls.taggers()[name](
                flags.get("modeldir"),
                dictionary=flags.get("dictionary"),
                class_path=class_path,
                exact="exact" in flags or None,
            )
        except (FormatError, OSError):
            if os.path.isdir(local_path(flags.get("modeldir", ""))):  # A mistyped line changes nothing.
                _retire(tasks)
            raise
        if notice := tagger.mode_notice:
            say(notice)
        if not tasks:
            say(
                f"jvntagger: {flags['inputdir']}: the folder has no {cls.input_suffix} files, so nothing was tagged"
            )
        return _run(tagger, tasks, workers, flags)

    @classmethod
    def _tasks(cls, flags: dict[str, str]) -> list[Task]:
        if ("inputfile" in flags) == ("inputdir" in flags):
            raise UsageError("give one of -inputfile FILE and -inputdir DIR; see -help")
        if "inputfile" in flags:
            names = [local_path(flags["inputfile"])]
        else:
            names = []
            for entry in os.scandir(local_path(flags["inputdir"])):
                if entry.name.lower().endswith(cls.input_suffix) and not entry.is_dir():
                    if reason := why_skipped(entry):
                        warnings.warn(f"{entry.path}: skipped, since {reason}", stacklevel=2)
                    else:
                        names.append(entry.path)
        return [Task(name, name + OUTPUT_SUFFIX) for name in sorted(names)]


def _run(tagger: "POSTagger", tasks: list[Task], workers: Workers, flags: dict[str, str]) -> int:
    comments = 0

    def count_comments(piece: Piece) -> None:
        nonlocal comments
        comments += piece.text.startswith("#") + piece.text.count("\n#")

    encoding = flags.get("encoding", "utf-8")
    job = Job(
        tagger.tag_pieces, partial(line_pieces, encoding=encoding, verbatim=tagger.exact), separator="\n"
    )
    settings = {"package": tagger.package, "exact": tagger.exact, "encoding": encoding}
    failures = run_job(
        job,
        tasks,
        mapper=workers,
        # Java's own lines are spared the cost of a record that they never ask for.
        ledger=Ledger(settings, tagger.stage.sources)
        if flags.keys() & {"resume", "jobs", "scheduler"}
        else None,
        resume="resume" in flags,
        on_piece=count_comments,
        on_task=_announce if "inputdir" in flags else None,
    )
    _retire([failure.task for failure in failures])
    if comments:
        say(f"Left out {comments} comment line{'s' * (comments > 1)} starting with #.")
    return report_failures(failures, len(tasks))


def _announce(task: Task) -> None:
    narrate(f"Tagging {os.path.basename(task.source)}\n")


def _retire(tasks: Sequence[Task]) -> None:
    """Rename the older outputs of failed inputs, since old pipelines read them whatever the exit status."""
    for task in tasks:
        with suppress(OSError):
            set_aside(task.output or "")


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", POSTagging.main))
