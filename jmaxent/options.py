"""jmaxent's option file."""

import warnings
from typing import Any, NamedTuple

from jflexcrfs.formats.optionfile import checked_options, read_pairs, unknown_key
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath

# Each of Java's keys, with the engine's name for it and Java's default.
KEYS: dict[str, tuple[str, Any]] = {
    "trainDataFile": ("traindata_file", "train.labeled"),
    "testDataFile": ("testdata_file", "test.labeled"),
    "modelFile": ("model_file", "model.txt"),
    "trainLogFile": ("trainlog_file", "trainlog.txt"),
    "isLogging": ("is_logging", True),
    "cpRareThreshold": ("cp_rare_threshold", 1),
    "fRareThreshold": ("f_rare_threshold", 1),
    "numIterations": ("num_iterations", 100),
    "epsForConvergence": ("eps_for_convergence", 1e-4),
    "mForHessian": ("m_for_hessian", 7),
    "initLambdaVal": ("init_lambda_val", 0.0),
    "sigmaSquare": ("sigma_square", 100.0),
    "evaluateDuringTraining": ("evaluate_during_training", True),
    "saveBestModel": ("save_best_model", True),
}
SWITCHES = {"true": True, "false": False}


class MaxentOptions(NamedTuple):
    """The engine's settings at order 0, and the one setting that only jmaxent has."""

    engine: Options
    save_best_model: bool


def read_maxent_options(path: StrPath) -> MaxentOptions:
    """Read an option file, whose keys have any letter case, with a warning for each line that does nothing."""
    known = {key.lower(): key for key in KEYS}
    values = dict(KEYS.values())
    for number, parts in read_pairs(path):
        key = known.get(parts[0].lower())
        if key and len(parts) == 2:
            name, default = KEYS[key]
            try:
                values[name] = (
                    SWITCHES[parts[1].lower()] if isinstance(default, bool) else type(default)(parts[1])
                )
            except (KeyError, ValueError):
                example = str(default).lower()
                raise FormatError(
                    f"{path}:{number}: {key} needs a value like {example}, not {excerpt(parts[1])}"
                ) from None
        else:
            fault = (
                "expected key=value and nothing more, so the line is skipped"
                if key
                else unknown_key(parts[0], KEYS)
            )
            warnings.warn(f"{path}:{number}: {fault}", stacklevel=2)
    save_best_model = values.pop("save_best_model")
    return MaxentOptions(checked_options(path, {**values, "order": 0}), save_best_model)


def format_maxent_options(options: Options) -> str:
    """Write the settings that shaped a model as jmaxent's option file."""
    keys = ("modelFile", "cpRareThreshold", "fRareThreshold", "numIterations", "sigmaSquare")
    return "".join(f"{key}={getattr(options, KEYS[key][0])}\n" for key in keys)
