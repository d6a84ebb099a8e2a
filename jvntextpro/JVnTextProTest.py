"""JVnTextPro's all-in-one command, `jvntextpro.JVnTextProTest`: from `.txt` files to `.pro` files."""

import os
import sys

from jflexcrfs.support.console import run_program, say
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import local_path
from jvntagger.legacy.program import Work
from jvntextpro.program import STEP_SWITCHES, STEP_USAGE, LineProgram, open_chain

USAGE = f"""\
usage: jvntagger jvntextpro.JVnTextProTest [-modeldir DIR] [-senseg] [-sentoken] [-wordseg] [-postag]
                 -input FILE|DIR [OPTIONS]

Takes each line through the steps that are named, and writes FILE.pro beside each input.
Release 2.0 splits off punctuation without being asked.

  -input FILE|DIR      one file, or every {{suffix}} file directly in a folder
  -filetype END        in a folder, take the names that end so instead
{STEP_USAGE}"""


class JVnTextProTest(LineProgram):
    """The command. The class that programs use is `jvntextpro.JVnTextPro`."""

    usage, valued = USAGE, ("input", "filetype", "modeldir", "dictionary", "release")
    switches, strict = STEP_SWITCHES, True
    input_suffix, output_suffix, activity = ".txt", ".pro", "Processing"

    def input(self) -> tuple[str, bool]:
        if "input" not in self.flags:
            raise UsageError("give -input FILE or -input DIR; see -help")
        self.input_suffix = self.flags.get("filetype", self.input_suffix)
        path = local_path(self.flags["input"])
        return path, os.path.isdir(path)

    def load(self) -> Work:
        chain = open_chain(self.flags, self.class_path)
        if chain.release.always_tokenizes:
            chain.init_sen_tokenization()
        if notice := chain.mode_notice:
            say(notice)
        steps = [step for step in STEP_SWITCHES if step in self.flags]
        return self.work(chain.process_lines, chain.sources, release=chain.release.name, steps=steps)


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", JVnTextProTest.main))
