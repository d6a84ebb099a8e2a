"""Maximum-entropy classification in jmaxent's formats: the CRF engine without edges."""

from typing import TYPE_CHECKING

from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jmaxent.classification import Classification
else:
    __getattr__ = lazy_exports(__name__, {"classification": ["Classification"]})

__all__ = ["Classification"]
