"""The base classes of readers and writers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from jflexcrfs.support.reading import StrPath, local_path, read_blocks
from jflexcrfs.writing import write_text
from jvntagger.data.sentences import Sentence


class DataReader(ABC):
    """Turns text into sentences. A subclass needs only `read_string`."""

    @abstractmethod
    def read_string(self, text: str) -> list[Sentence]:
        """Read the sentences of a text."""

    def read_file(self, path: StrPath) -> list[Sentence]:
        """Read the sentences of a UTF-8 file."""
        return self.read_string("".join(block for _, block in read_blocks(local_path(path))))


class DataWriter(ABC):
    """Turns tagged sentences into text. A subclass needs only `write_string`."""

    @abstractmethod
    def write_string(self, sentences: Sequence[Sentence]) -> str:
        """Give the text of some sentences."""

    def write_file(self, sentences: Sequence[Sentence], path: StrPath) -> None:
        """Replace a file with the text of some sentences, in UTF-8."""
        write_text(local_path(path), self.write_string(sentences))
