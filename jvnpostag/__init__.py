"""The same taggers under the package name that JVnTextPro gave them."""

from typing import TYPE_CHECKING

from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jvnpostag.taggers import CRFTagger, MaxentTagger
else:
    __getattr__ = lazy_exports(__name__, {"taggers": ["CRFTagger", "MaxentTagger"]})

__all__ = ["CRFTagger", "MaxentTagger"]
