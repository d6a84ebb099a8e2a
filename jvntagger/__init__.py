"""Vietnamese tagging and segmentation, Arabic named entities and Persian verb valency."""

from typing import TYPE_CHECKING

from jflexcrfs import __version__
from jflexcrfs.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntagger.pipeline import Pipeline, Token
    from jvntagger.pos.formats import POSDataReader, POSDataWriter
    from jvntagger.pos.generators import BasicContextGenerator, POSContextGenerator
    from jvntagger.pos.taggers import CRFTagger, MaxentTagger, POSTagger
    from jvntagger.pos.training import TaggerRecipe
    from jvntagger.segment.segmenter import Segmenter
    from jvntagger.segment.training import SegmenterRecipe
    from jvntagger.shortcuts import pos_tag, sent_tokenize, word_tokenize
    from jvntagger.text.corpus import read_corpus
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "pipeline": ["Pipeline", "Token"],
            "pos.training": ["TaggerRecipe"],
            "segment.segmenter": ["Segmenter"],
            "segment.training": ["SegmenterRecipe"],
            "shortcuts": ["pos_tag", "sent_tokenize", "word_tokenize"],
            "text.corpus": ["read_corpus"],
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
    "Pipeline",
    "Segmenter",
    "SegmenterRecipe",
    "TaggerRecipe",
    "Token",
    "__version__",
    "pos_tag",
    "read_corpus",
    "sent_tokenize",
    "word_tokenize",
]
