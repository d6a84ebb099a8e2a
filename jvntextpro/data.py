"""JVnTextPro's name for the classes that programs extend, which are the tagger's."""

from jvntagger.data import ContextGenerator, DataReader, DataWriter, Sentence, TaggingData, TWord

__all__ = ["ContextGenerator", "DataReader", "DataWriter", "Sentence", "TWord", "TaggingData"]
