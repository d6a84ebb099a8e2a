"""Linear-chain CRFs of first and second order, in FlexCRFs' formats."""

from typing import TYPE_CHECKING

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jflexcrfs.estimator import CRF
    from jflexcrfs.labeling import Labeling
    from jflexcrfs.options import Options
else:
    __getattr__ = lazy_exports(
        __name__, {"estimator": ["CRF"], "labeling": ["Labeling"], "options": ["Options"]}
    )

__all__ = ["CRF", "FormatError", "Labeling", "Options", "__version__"]
__version__ = "0.1.0"
