"""JVnTextPro's `jvntokenizer.JVnTokenizer` command: from `.sent` files to `.tkn` files."""

import sys
from functools import partial

from jflexcrfs.support.console import run_program
from jvntagger.legacy.program import Work
from jvntextpro.program import LineProgram

USAGE = """\
usage: jvntagger jvntokenizer.JVnTokenizer -inputfile FILE|-inputdir DIR [OPTIONS]

Puts spaces round the punctuation of each line, and writes FILE.tkn beside each input.

  -inputfile FILE      one file
  -inputdir DIR        every {suffix} file directly in a folder
  -release 2.0|2.1     the release that -exact follows (default: 2.0)"""


class JVnTokenizer(LineProgram):
    """The command. The class that programs use is `jvntextpro.PennTokenizer`."""

    usage, valued = USAGE, ("inputfile", "inputdir", "release")
    input_suffix, output_suffix, activity = ".sent", ".tkn", "Tokenising"

    def load(self) -> Work:
        from jvntextpro.releases import find_release
        from jvntextpro.tokenizer import tokenize_lines

        release = find_release(self.release)
        return self.work(partial(tokenize_lines, self.exact, release), release=release.name)


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", JVnTokenizer.main))
