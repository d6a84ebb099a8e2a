"""FlexCRFs' `crf` command."""

from collections.abc import Sequence

from jflexcrfs.support.console import run_program

USAGE = """\
usage: crf -all|-trn|-tst|-prd -d DIR -o OPTIONFILE

Trains and applies a CRF of first or second order. Every file name is relative to DIR.

  -trn  train, and write the model and the log
  -all  train, then label and score the test data
  -tst  label and score the test data with the saved model
  -prd  label the unlabelled data with the saved model"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    return run_program("crf", _run, arguments)


def _run(arguments: list[str]) -> int:
    # These load NumPy, which must wait until the process has been set up.
    from jflexcrfs.command import modes
    from jflexcrfs.command.experiment import Invocation
    from jflexcrfs.formats.optionfile import read_options

    actions = {"all": modes.train, "trn": modes.train, "tst": modes.test, "prd": modes.predict}
    if call := Invocation.parse(arguments, list(actions), USAGE):
        actions[call.mode](call, read_options(call.path(call.option_file)))
    return 0
