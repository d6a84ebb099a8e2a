"""Vietnamese tagging and segmentation, Arabic named entities and Persian verb valency."""

from typing import TYPE_CHECKING

from jflexcrfs import __version__
from jflexcrfs.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntagger.pos.formats import POSDataReader, POSDataWriter
    from jvntagger.pos.generators import BasicContextGenerator, POSContextGenerator
    from jvntagger.pos.taggers import CRFTagger, MaxentTagger, POSTagger
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "pos.formats": ["POSDataReader", "POSDataWriter"],
            "pos.generators": ["BasicContextGenerator", "POSContextGenerator"],
            "pos.taggers": ["CRFTagger", "MaxentTagger", "POSTagger"],
        },
    )

__all__ = [
    "BasicContextGenerator",
    "CRFTagger",
    "MaxentTagger",
    "POSContextGenerator",
    "POSDataReader",
    "POSDataWriter",
    "POSTagger",
    "__version__",
]
