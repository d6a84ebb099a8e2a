"""Java's `Labeling`: a flexCRF folder applied through a program's own reader, generator and writer."""

import os
from collections.abc import Sequence
from typing import Any, Protocol

from jflexcrfs.decoder import Contexts
from jflexcrfs.formats.folder import ModelFolder
from jflexcrfs.formats.modelfile import parse_crf
from jflexcrfs.support.reading import StrPath


class Generator(Protocol):
    """What `jvntagger.data.TaggingData` does."""

    def get_contexts(self, sentence: Any) -> Contexts: ...


class Reader(Protocol):
    """What `jvntagger.data.DataReader` does. Its sentences have a list of `tags`."""

    def read_string(self, text: str) -> list[Any]: ...

    def read_file(self, path: StrPath) -> list[Any]: ...


class Writer(Protocol):
    """What `jvntagger.data.DataWriter` does."""

    def write_string(self, sentences: Sequence[Any]) -> str: ...


class Labeling:
    """Labels a text, or the file at a path object, with a CRF of either order."""

    def __init__(self, model_dir: StrPath, tagging_data: Generator, reader: Reader, writer: Writer) -> None:
        self.decoder = ModelFolder(model_dir).decoder(parse_crf)
        self.tagging_data, self.reader, self.writer = tagging_data, reader, writer

    def seq_labeling(self, source: "str | os.PathLike[str]") -> list[Any]:
        """Give the reader's sentences with their tags set."""
        sentences = (
            self.reader.read_string(source) if isinstance(source, str) else self.reader.read_file(source)
        )
        labels = self.decoder.predict(map(self.tagging_data.get_contexts, sentences))
        for sentence, tags in zip(sentences, labels, strict=True):
            sentence.tags = tags
        return sentences

    def str_labeling(self, source: "str | os.PathLike[str]") -> str:
        """Give the writer's text for the tagged sentences."""
        return self.writer.write_string(self.seq_labeling(source))
