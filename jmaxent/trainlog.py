"""The wording of jmaxent's training log and its table."""

from collections.abc import Sequence
from dataclasses import astuple
from decimal import Decimal

from jflexcrfs.command.experiment import Invocation
from jflexcrfs.dataset import Dataset
from jflexcrfs.evaluation import Rates, Table
from jflexcrfs.model import Model
from jflexcrfs.steps import Step
from jmaxent.options import MaxentOptions

RULE = "\t\t-----\t-----\t-----\t-----\t-------\t-------\t--------\n"


def header(
    call: Invocation, settings: MaxentOptions, model: Model, data: Dataset, tests: Dataset | None
) -> str:
    """List the options and the sizes of the data and the model."""
    options = settings.engine
    return f"""\
OPTION VALUES:
==============
Model directory: {call.folder}
Model file: {options.model_file}
Option file: {call.option_file}
Training log file: {options.trainlog_file} (this one)
Training data file: {options.traindata_file}
Testing data file: {options.testdata_file}
Number of training examples {len(data.gold)}
Number of testing examples {len(tests.gold) if tests else 0}
Number of class labels: {len(model.labels)}
Number of context predicates: {len(data.predicates)}
Number of features: {len(model.weights)}
Rare threshold for context predicates: {options.cp_rare_threshold}
Rare threshold for features: {options.f_rare_threshold}
Number of training iterations: {options.num_iterations}
Initial value of feature weights: {java_double(options.init_lambda_val)}
Sigma square: {java_double(options.sigma_square)}
Epsilon for convergence: {java_double(options.eps_for_convergence)}
Number of corrections in L-BFGS: {options.m_for_hessian}
Evaluation during training: {str(options.evaluate_during_training).lower()}
Save the best model towards testing data: {str(settings.save_best_model).lower()}

Start to train ...
"""


def iteration(step: Step, seconds: float) -> str:
    """Report one evaluation of the objective."""
    return f"""
Iteration: {step.number}
\tLog-likelihood                 = {java_double(step.objective)}
\tNorm (log-likelihood gradient) = {java_double(step.gradient_norm)}
\tNorm (lambda)                  = {java_double(step.weight_norm)}
\tIteration elapsed: {round(seconds, 3)} seconds
"""


def class_table(table: Table) -> str:
    """Write the scores of each class, and their averages."""
    return (
        "\n\tPer-class performance evaluation:\n\n"
        f"\t\tClass\tHuman\tModel\tMatch\tPre.(%)\tRec.(%)\tF1-score\n{RULE}"
        + "".join(_line((name, *astuple(score)), score.rates) for name, score in table.rows)
        + f"\n{RULE}"
        + _line(("Avg.1", "", "", ""), table.macro or Rates.of(0, 0))
        + _line(("Avg.2", *astuple(table.total)), table.total.rates)
    )


def best_so_far(score: float, step: int, seconds: float) -> str:
    """Report the best accuracy on the test data."""
    return (
        f"\tCurrent max accuracy: {java_double(score)} (at iteration {step})\n"
        f"\tIteration elapsed (including testing & evaluation): {round(seconds, 3)} seconds\n"
    )


def java_double(value: float) -> str:
    """Write a number as Java's `Double.toString` does: `0.25`, but `1.0E-4`."""
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    mantissa, _, exponent = f"{Decimal(repr(value)).normalize():E}".partition("E")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}E{exponent.lstrip('+')}"


def _line(cells: Sequence[object], rates: Rates) -> str:
    return "\t".join(["", "", *map(str, cells), *(f"{rate:.2f}".lstrip("0") for rate in rates)]) + "\n"
