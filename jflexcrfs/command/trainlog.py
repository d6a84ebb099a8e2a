"""The wording of FlexCRFs' training log."""

from collections.abc import Sequence

from jflexcrfs.evaluation import Table, format_tables
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.steps import Step


def header(folder: str, options: Options, model: Model, training_count: int, test_count: int) -> str:
    """List the options and the sizes of the data and the model."""
    scheme = f"Label representation: {options.chunktype}\n" if options.chunk_evaluate_during_training else ""
    return f"""\
OPTION VALUES:

Model directory: {folder.removesuffix("/")}/
Training data file: {options.traindata_file}
Testing data file: {options.testdata_file}
Unlabeled data file: {options.unlbldata_file}
{scheme}Model file: {options.model_file}
Training log file (this one): {options.trainlog_file}

{"First" if model.order == 1 else "Second"}-order Markov CRFs

Number of labels: {len(model.labels)}
Number of training sequences: {training_count}
Number of testing sequences: {test_count}
Number of unlabeled sequences: 0
Number of context predicates: {len(model.predicates)}
Number of features: {len(model.weights)}
Feature rare threshold: {options.f_rare_threshold}
Context predicate rare threshold: {options.cp_rare_threshold}
Using multiple rare thresholds for features: {options.multiple_f_rare_thresholds:d}
Highlight feature: {options.highlight_feature:d}

Number of training iterations: {options.num_iterations}
Initial lambda value: {options.init_lambda_val:10.4f}
Sigma square (for smoothing): {options.sigma_square:10.4f}
Epsilon for L-BFGS convergence: {options.eps_for_convergence:10.6f}
Number of approximated hessian matrixes: {options.m_for_hessian}
Start to train ...
"""


def iteration(step: Step, seconds: float, debug_level: int) -> str:
    """Report one evaluation of the objective."""
    figures = f"""
Iteration: {step.number}
\tLog-likelihood                       = {step.objective:17.6f}
\tNorm(log-likelihood gradient vector) = {step.gradient_norm:17.6f}
\tNorm(lambda vector)                  = {step.weight_norm:17.6f}
"""
    return (figures if debug_level else "") + f"\tIteration elapsed: {int(seconds)} seconds\n"


def evaluation(tables: Sequence[Table], best_score: float, best_step: int, seconds: float) -> str:
    """Report one step's scores on the test data."""
    return (
        f"{format_tables(tables)}\n"
        f"\tCurrent max {'chunk' if len(tables) > 1 else 'tag'}-based F1: {best_score:6.2f} (iteration {best_step})\n"
        f"\tTraining iteration elapsed (including testing & evaluation time): {int(seconds)} seconds\n"
    )


def ending(seconds: float) -> str:
    """Report the total time."""
    return f"\nThe training process elapsed: {int(seconds)} seconds\n\n"
