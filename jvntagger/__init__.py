"""Vietnamese tagging and segmentation, Arabic named entities and Persian verb valency."""

from typing import TYPE_CHECKING

from jflexcrfs import __version__
from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntagger.adapting import adapt
    from jvntagger.legacy.formats import POSDataReader, POSDataWriter
    from jvntagger.legacy.generators import BasicContextGenerator, POSContextGenerator
    from jvntagger.legacy.taggers import CRFTagger, MaxentTagger, POSTagger
    from jvntagger.pipeline import Pipeline, Token
    from jvntagger.vietnamese.lexicon import Lexicon
    from jvntagger.vietnamese.segmenter import Segmenter, SegmenterRecipe
    from jvntagger.vietnamese.shortcuts import pos_tag, sent_tokenize, word_tokenize
    from jvntagger.vietnamese.tagger import TaggerRecipe, read_corpus
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "adapting": ["adapt"],
            "vietnamese.lexicon": ["Lexicon"],
            "pipeline": ["Pipeline", "Token"],
            "vietnamese.tagger": ["TaggerRecipe", "read_corpus"],
            "vietnamese.segmenter": ["Segmenter", "SegmenterRecipe"],
            "vietnamese.shortcuts": ["pos_tag", "sent_tokenize", "word_tokenize"],
            "legacy.formats": ["POSDataReader", "POSDataWriter"],
            "legacy.generators": ["BasicContextGenerator", "POSContextGenerator"],
            "legacy.taggers": ["CRFTagger", "MaxentTagger", "POSTagger"],
        },
    )

__all__ = [
    "BasicContextGenerator",
    "CRFTagger",
    "Lexicon",
    "MaxentTagger",
    "POSContextGenerator",
    "POSDataReader",
    "POSDataWriter",
    "POSTagger",
    "Pipeline",
    "Segmenter",
    "SegmenterRecipe",
    "TaggerRecipe",
    "Token",
    "__version__",
    "adapt",
    "pos_tag",
    "read_corpus",
    "sent_tokenize",
    "word_tokenize",
]


def __dir__() -> list[str]:
    return __all__
