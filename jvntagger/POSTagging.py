"""Java's `jvntagger.POSTagging` command: tag a file, or a folder's `.seg` files, into `.pos` files."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from jflexcrfs.support.console import run_program, say
from jflexcrfs.support.errors import UsageError, excerpt
from jvntagger.batch import Job
from jvntagger.formats.pieces import line_pieces
from jvntagger.legacy.program import FileProgram, Flags, Work

if TYPE_CHECKING:
    from jvntagger.legacy.taggers import POSTagger

USAGE = """\
usage: jvntagger -tagger crfs|maxent [-modeldir DIR] -inputfile FILE|-inputdir DIR [OPTIONS]

Tags segmented Vietnamese, one sentence a line, and writes FILE.pos beside each input.

  -tagger crfs|maxent  the kind of model
  -modeldir DIR        the model folder (default: the shipped model of that kind)
  -inputfile FILE      one file
  -inputdir DIR        every {suffix} file directly in a folder
  -dictionary FILE     a legacy model's dictionary, if it is not found without help"""


class POSTagging(FileProgram):
    """The command. JVnTextPro's differs only in its input suffix and its taggers."""

    usage, valued = USAGE, ("tagger", "modeldir", "inputfile", "inputdir", "dictionary")
    input_suffix, output_suffix, activity = ".seg", ".pos", "Tagging"

    def __init__(self, flags: Flags, class_path: str | None) -> None:
        self._name = flags.get("tagger", "").lower()
        if self._name not in ("crfs", "maxent"):
            raise UsageError(f"-tagger must be crfs or maxent, not {excerpt(self._name)}; see -help")
        super().__init__(flags, class_path)

    @staticmethod
    def taggers() -> "dict[str, type[POSTagger]]":
        """Give the tagger for each name."""
        from jvntagger.legacy.taggers import CRFTagger, MaxentTagger

        return {"crfs": CRFTagger, "maxent": MaxentTagger}

    def load(self) -> Work:
        tagger = self.taggers()[self._name](
            self.model_dir,
            dictionary=self.flags.get("dictionary"),
            class_path=self.class_path,
            exact="exact" in self.flags or None,
        )
        if notice := tagger.mode_notice:
            say(notice)
        read = partial(line_pieces, encoding=self.encoding, verbatim=tagger.exact)
        settings = {"package": tagger.package, "exact": tagger.exact}
        return Work(Job(tagger.tag_pieces, read, separator="\n"), settings, tagger.stage.sources, "Left out")


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", POSTagging.main))
