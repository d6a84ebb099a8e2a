"""JVnTextPro's `jvnsegmenter.WordSegmenting` command: from `.tkn` files to `.wseg` files."""

import sys

from jflexcrfs.support.console import run_program
from jvntagger.legacy.program import Work
from jvntextpro.program import RELEASE_USAGE, LineProgram

USAGE = f"""\
usage: jvntagger jvnsegmenter.WordSegmenting [-modeldir DIR] -inputfile FILE|-inputdir DIR [OPTIONS]

Joins the syllables of tokenised sentences, one a line, and writes FILE.wseg beside each input.

  -modeldir DIR        a segmenter's folder (default: the shipped one)
  -inputfile FILE      one file
  -inputdir DIR        every {{suffix}} file directly in a folder
{RELEASE_USAGE}"""


class WordSegmenting(LineProgram):
    """The command. The class that programs use is `jvntextpro.CRFSegmenter`."""

    usage, valued = USAGE, ("modeldir", "inputfile", "inputdir", "release")
    input_suffix, output_suffix, activity = ".tkn", ".wseg", "Segmenting"

    def load(self) -> Work:
        from jvntextpro.segmenter import CRFSegmenter

        tool = CRFSegmenter(self.model_dir, exact=self.exact, release=self.release)
        work = self.work(tool.segment_lines, tool.stage.sources, is_trimmed=True, release=self.release)
        return work._replace(comments="Left out") if self.exact else work


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", WordSegmenting.main))
