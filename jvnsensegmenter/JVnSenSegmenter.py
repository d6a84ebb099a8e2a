"""JVnTextPro's `jvnsensegmenter.JVnSenSegmenter` command: from `.txt` files to `.sent` files."""

import sys

from jflexcrfs.support.console import run_program
from jvntagger.legacy.program import Work
from jvntextpro.program import LineProgram

USAGE = """\
usage: jvntagger jvnsensegmenter.JVnSenSegmenter [-modeldir DIR] -inputfile FILE|-inputdir DIR [OPTIONS]

Splits paragraphs, one a line, into sentences, and writes FILE.sent beside each input.

  -modeldir DIR        a sentence model's folder (default: the shipped rules)
  -inputfile FILE      one file
  -inputdir DIR        every {suffix} file directly in a folder
  -release 2.0|2.1     accepted; both releases split alike"""


class JVnSenSegmenter(LineProgram):
    """The command. The class that programs use is `jvntextpro.JVnSenSegmenter`."""

    usage, valued = USAGE, ("modeldir", "inputfile", "inputdir", "release")
    input_suffix, output_suffix, activity = ".txt", ".sent", "Splitting"

    def load(self) -> Work:
        from jvntextpro import releases, splitter

        releases.find_release(self.release)
        tool = splitter.JVnSenSegmenter(exact=self.exact)
        tool.init(self.model_dir)
        return self.work(tool.split_lines, tool.sources, is_trimmed=True, ending="\n")


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", JVnSenSegmenter.main))
