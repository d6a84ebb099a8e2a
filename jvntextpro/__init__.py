"""JVnTextPro's classes: the sentence splitter, the tokeniser, the word segmenter and the chain of them all."""

from typing import TYPE_CHECKING

from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntextpro.chain import JVnTextPro
    from jvntextpro.conversion import CompositeUnicode2Unicode
    from jvntextpro.segmenter import CRFSegmenter
    from jvntextpro.splitter import JVnSenSegmenter
    from jvntextpro.tokenizer import PennTokenizer
    from jvntextpro.util import VnSyllParser
    from jvntextpro.words import WordDataReader, WordDataWriter
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "chain": ["JVnTextPro"],
            "conversion": ["CompositeUnicode2Unicode"],
            "segmenter": ["CRFSegmenter"],
            "splitter": ["JVnSenSegmenter"],
            "tokenizer": ["PennTokenizer"],
            "util": ["VnSyllParser"],
            "words": ["WordDataReader", "WordDataWriter"],
        },
    )

__all__ = [
    "CRFSegmenter",
    "CompositeUnicode2Unicode",
    "JVnSenSegmenter",
    "JVnTextPro",
    "PennTokenizer",
    "VnSyllParser",
    "WordDataReader",
    "WordDataWriter",
]
