"""The settings of training and decoding."""

import math
import re
from dataclasses import dataclass

from jflexcrfs.support.errors import FormatError, excerpt

ALGORITHMS = ("lbfgs", "l2sgd", "ap", "pa", "arow")
CHUNK_TYPES = ("IOB1", "IOB2", "IOE1", "IOE2")
MAX_START = 1000
MAX_NBEST = 1000
MAX_HISTORY = 1000


@dataclass(frozen=True)
class Options:
    """Settings, under the names and with the defaults of FlexCRFs. Order 0 is a MaxEnt model."""

    traindata_file: str = "train.tagged"
    testdata_file: str = "test.tagged"
    unlbldata_file: str = "data.untagged"
    model_file: str = "model.txt"
    trainlog_file: str = "trainlog.txt"
    is_logging: bool = True
    debug_level: int = 1
    order: int = 1
    label_of_first_observation: str = ""
    cp_rare_threshold: int = 1
    f_rare_threshold: int = 1
    multiple_f_rare_thresholds: bool = False
    highlight_feature: bool = False
    num_iterations: int = 50
    init_lambda_val: float = 0.0
    sigma_square: float = 100.0
    eps_for_convergence: float = 1e-4
    m_for_hessian: int = 7
    evaluate_during_training: bool = False
    chunk_evaluate_during_training: bool = False
    chunktype: str = "IOB2"
    chunk: tuple[str, ...] = ()
    prevfixedlabels: tuple[str, ...] = ()
    nextfixedlabels: tuple[str, ...] = ()
    nbest: int = 1
    # FlexCRFs has none of the rest.
    algorithm: str = "lbfgs"
    l1: float = 0.0
    margin: float = 0.0
    precondition: bool = False
    min_weight: float = 0.0
    temperature: float = 1.0

    def __post_init__(self) -> None:
        if self.order not in (0, 1, 2):
            raise FormatError(f"order must be 1 or 2, not {self.order}")
        if self.algorithm not in ALGORITHMS:
            raise FormatError(
                f"algorithm must be one of {', '.join(ALGORITHMS)}, not {excerpt(self.algorithm)}"
            )
        for name in ("sigma_square", "eps_for_convergence", "l1", "margin", "min_weight"):
            if not 0 <= getattr(self, name) < math.inf:
                raise FormatError(f"{name} must be 0 or more, not {getattr(self, name)}")
        if not 0 < self.temperature < math.inf:
            raise FormatError(f"temperature must be above 0, not {self.temperature}")
        if not abs(self.init_lambda_val) <= MAX_START:
            raise FormatError(f"init_lambda_val must be within {MAX_START} of 0, not {self.init_lambda_val}")
        for name in ("chunk", "prevfixedlabels", "nextfixedlabels"):
            rules = getattr(self, name)
            object.__setattr__(self, name, (rules,) if isinstance(rules, str) else tuple(rules))
        for text in (
            *self.chunk,
            *self.prevfixedlabels,
            *self.nextfixedlabels,
            self.label_of_first_observation,
        ):
            if re.search(r"[= \t\r\n]", text):
                raise FormatError(
                    f"{excerpt(text)} could not be saved: an option's value has no = and no blanks"
                )
        if not 1 <= self.m_for_hessian <= MAX_HISTORY:
            raise FormatError(f"m_for_hessian must be from 1 to {MAX_HISTORY}, not {self.m_for_hessian}")
        if self.nbest > MAX_NBEST:
            raise FormatError(f"nbest must be at most {MAX_NBEST}, not {self.nbest}")
