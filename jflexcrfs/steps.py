"""What a trainer tells its caller as it goes."""

from collections.abc import Callable
from typing import NamedTuple

from jflexcrfs.model import Model


class Step(NamedTuple):
    """One evaluation of the objective, and the model at the best point so far."""

    number: int
    objective: float
    gradient_norm: float
    weight_norm: float
    model: Model | None  # CRFsuite does not show its weights until it ends.


Observer = Callable[[Step], None]
