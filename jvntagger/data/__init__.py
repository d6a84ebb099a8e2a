"""The classes that programs extend: sentences, readers, writers and context generators."""

from jvntagger.data.contexts import ContextGenerator, TaggingData
from jvntagger.data.formats import DataReader, DataWriter
from jvntagger.data.sentences import Sentence, TWord

__all__ = ["ContextGenerator", "DataReader", "DataWriter", "Sentence", "TWord", "TaggingData"]
