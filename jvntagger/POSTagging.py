"""Java's `jvntagger.POSTagging` command: tag a file, or a folder's `.seg` files, into `.pos` files."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from jflexcrfs.console import run_program, say
from jflexcrfs.errors import FormatError, UsageError, excerpt
from jflexcrfs.flags import parse_flags
from jflexcrfs.reading import local_path
from jvntagger.batch import Job, Piece, Task, report_failures, run_job

if TYPE_CHECKING:
    from jvntagger.pos.taggers import POSTagger

USAGE = """\
usage: jvntagger -tagger crfs|maxent [-modeldir DIR] -inputfile FILE|-inputdir DIR
                 [-exact] [-dictionary FILE] [-encoding NAME]

Tags segmented Vietnamese, one sentence a line, and writes FILE.pos beside each input.

  -tagger crfs|maxent  the kind of model
  -modeldir DIR        the model folder (default: the shipped model of that kind)
  -inputfile FILE      one file
  -inputdir DIR        every {suffix} file directly in a folder
  -exact               Java's output, byte for byte, in place of the more accurate default
  -dictionary FILE     a legacy model's dictionary, if it is not found without help
  -encoding NAME       the inputs' encoding (default: UTF-8)"""
OUTPUT_SUFFIX = ".pos"
STALE_SUFFIX = ".old"


class POSTagging:
    """The command. JVnTextPro's differs only in its input suffix and its taggers."""

    input_suffix = ".seg"

    @staticmethod
    def taggers() -> "dict[str, type[POSTagger]]":
        """Give the tagger for each name. They are imported only now, when the process has been set up."""
        from jvntagger.pos.taggers import CRFTagger, MaxentTagger

        return {"crfs": CRFTagger, "maxent": MaxentTagger}

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command, and give its exit status."""
        valued = ("tagger", "modeldir", "inputfile", "inputdir", "dictionary", "encoding")
        flags = parse_flags(arguments, valued, ("exact",))
        if "help" in flags:
            print(USAGE.format(suffix=cls.input_suffix))
            return 0
        kind = flags.get("tagger", "").lower()
        if kind not in ("crfs", "maxent"):
            raise UsageError(f"-tagger must be crfs or maxent, not {excerpt(kind)}; see -help")
        tasks = cls._tasks(flags)
        try:
            tagger = cls.taggers()[kind](
                flags.get("modeldir"),
                dictionary=flags.get("dictionary"),
                class_path=class_path,
                exact="exact" in flags or None,
            )
        except (FormatError, OSError):
            _retire(tasks)
            raise
        if (
            not tagger.exact
            and tagger.labeller
            and tagger.labeller.template.attributes.keys() <= _java_kinds()
        ):
            say(
                "Applying the model as it was trained; add -exact for the Java tagger's own, less accurate, tags."
            )
        if not tasks:
            say(
                f"jvntagger: {flags['inputdir']}: the folder has no {cls.input_suffix} files, so nothing was tagged"
            )
        comments = 0

        def count_comments(piece: Piece) -> None:
            nonlocal comments
            comments += piece.text.startswith("#") + piece.text.count("\n#")

        job = Job(
            partial(_tag, tagger), flags.get("encoding", "utf-8"), keep_bom=tagger.exact, separator="\n"
        )
        failures = run_job(
            job, tasks, on_piece=count_comments, on_task=_announce if "inputdir" in flags else None
        )
        _retire([failure.task for failure in failures])
        if comments:
            say(f"Left out {comments} comment line{'s' * (comments > 1)} starting with #.")
        return report_failures(failures, len(tasks))

    @classmethod
    def _tasks(cls, flags: dict[str, str]) -> list[Task]:
        if ("inputfile" in flags) == ("inputdir" in flags):
            raise UsageError("give one of -inputfile FILE and -inputdir DIR; see -help")
        if "inputfile" in flags:
            names = [local_path(flags["inputfile"])]
        else:
            entries = os.scandir(local_path(flags["inputdir"]))
            names = [
                item.path
                for item in entries
                if item.name.lower().endswith(cls.input_suffix) and not item.is_dir()
            ]
        return [Task(name, name + OUTPUT_SUFFIX) for name in sorted(names)]


def _java_kinds() -> set[str]:
    from jvntagger.pos.java_attributes import java_attributes

    return set(java_attributes({}))


def _tag(tagger: "POSTagger", pieces: list[Piece]) -> list[str]:
    from jvntagger.pos.formats import POSDataReader

    reader = POSDataReader(exact=tagger.exact)
    parts = [reader.read_block(piece.text, piece.source, piece.line) for piece in pieces]
    tagger.annotate(list(chain.from_iterable(parts)))
    return list(map(tagger.writer.write_string, parts))


def _announce(task: Task) -> None:
    print("Tagging", os.path.basename(task.source))


def _retire(tasks: Sequence[Task]) -> None:
    """Rename the older outputs of failed inputs, since old pipelines read them whatever the exit status."""
    for task in tasks:
        if task.output and os.path.isfile(task.output):
            with suppress(OSError):
                os.replace(task.output, task.output + STALE_SUFFIX)


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", POSTagging.main))
