"""Java's `jmaxent.Trainer` command."""

import sys
from collections.abc import Sequence

from jflexcrfs.support.console import run_program

USAGE = """\
usage: python -m jmaxent.Trainer -all|-trn|-tst -d DIR -o OPTIONFILE

Trains and scores a maximum-entropy classifier. Every file name is relative to DIR.

  -trn  train, and write the model and the log
  -all  train, and score the test data
  -tst  score the test data with the saved model"""


class Trainer:
    """The command."""

    @staticmethod
    def main(arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command, and give its exit status. It has no use for Java's class path."""
        # These load NumPy, which must wait until the process has been set up.
        from jflexcrfs.command.experiment import Invocation
        from jmaxent import modes
        from jmaxent.options import read_maxent_options

        actions = {"all": modes.train, "trn": modes.train, "tst": modes.test}
        if call := Invocation.parse(arguments, list(actions), USAGE):
            actions[call.mode](call, read_maxent_options(call.path(call.option_file)))
        return 0


if __name__ == "__main__":
    sys.exit(run_program("jmaxent.Trainer", Trainer.main))
