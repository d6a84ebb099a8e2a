"""JVnSegmenter's class, which joins syllables into words."""

import os
from collections.abc import Sequence
from itertools import chain

from jflexcrfs.support.arrays import Ints
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import StrPath
from jvntagger.data import DataReader, DataWriter
from jvntagger.doc import Doc, checked_text
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.segmenter import Segmenter
from jvntextpro.releases import find_release
from jvntextpro.stage import JVnSegmenter
from jvntextpro.text import COMMENT, around_comments, read_file_lines, refuse_exact, trim
from jvntextpro.words import (
    BEGIN,
    INSIDE,
    Sentences,
    WordDataReader,
    WordDataWriter,
    find_joins,
    joined_lines,
    lines_of_string,
    syllables_of,
    text_of,
)


class CRFSegmenter:
    """Joins the syllables of tokenised text, with a segmenter's folder or, until it is given one, the shipped model.

    `exact` gives Java's output, and defaults to `JVNTAGGER_EXACT`. It follows the `release` that is named, or else
    2.1 for a zipped model and 2.0 for any other. It can be pickled, and threads may share it.
    """

    def __init__(
        self, model_dir: StrPath | None = None, *, exact: bool | None = None, release: str | None = None
    ) -> None:
        self.exact, self.release = is_exact(exact), release and find_release(release).name
        self.reader: DataReader | None = None
        self.writer: DataWriter | None = None
        self._stage: Segmenter | None = None
        if model_dir is not None:
            self.init(model_dir)

    def init(self, model_dir: StrPath | None) -> bool:
        """Open a model folder, and return True as Java does. A failure raises an error."""
        refuse_exact(self.exact and model_dir is None, "word segmenter")
        if self.exact:
            self._stage = JVnSegmenter.load(model_dir, exact=True, release=self.release)
        else:
            self._stage = Segmenter.load(model_dir)
        return True

    @property
    def stage(self) -> Segmenter:
        """The model at work."""
        if self._stage is None:
            self.init(None)
        assert self._stage
        return self._stage

    def set_data_reader(self, reader: DataReader) -> None:
        """Read the input of `segmenting` with another reader."""
        self.reader = reader

    def set_data_writer(self, writer: DataWriter) -> None:
        """Write the output of `segmenting` with another writer, which is given each syllable's label."""
        self.writer = writer

    def segmenting(self, source: "str | os.PathLike[str]") -> str:
        """Segment a text, or the file at a path object, with a sentence on each line."""
        if not isinstance(source, os.PathLike):
            checked_text(source)
        if self.reader or self.writer:
            return self._through_sentences(source)
        if isinstance(source, str):
            return self.segment_texts([source])[0]
        lines = self.segment_lines(read_file_lines(source, self.exact))
        return text_of([line for line in lines if line is not None], self.exact)

    def segment_texts(self, texts: Sequence[str]) -> list[str]:
        """Segment many texts together, which is much quicker than one by one."""
        parts = [lines_of_string(text, self.exact) for text in texts]
        results = regroup(self._segment(list(chain.from_iterable(parts))), list(map(len, parts)))
        return [text_of(lines, self.exact) for lines in results]

    def segment_lines(self, lines: Sequence[str]) -> Sequence[str | None]:
        """Give what the program writes for each line of a file. Exact mode writes nothing for a comment."""
        if not self.exact:
            return around_comments(self._segment, lines)
        results = map(trim, self._segment([line for line in lines if not line.startswith(COMMENT)]))
        return [None if line.startswith(COMMENT) else next(results) for line in lines]

    def _segment(self, lines: Sequence[str]) -> list[str]:
        sentences = syllables_of(lines, self.exact)
        return joined_lines(sentences, find_joins(sentences, *self._label(sentences), self.exact))

    def _label(self, sentences: Sentences) -> tuple[Sequence[str], Ints]:
        """Give the names of the labels, and the index of each syllable's."""
        if isinstance(self.stage, JVnSegmenter):
            return self.stage.labels, self.stage.label(sentences)
        return (BEGIN, INSIDE), self.stage.joins(Doc.of_words(filter(None, sentences))).astype(int)

    def _through_sentences(self, source: "str | os.PathLike[str]") -> str:
        reader = self.reader or WordDataReader(exact=self.exact)
        sentences = reader.read_string(source) if isinstance(source, str) else reader.read_file(source)
        names, labels = self._label([sentence.words for sentence in sentences])
        tags: list[str | None] = [names[label] for label in labels.tolist()]
        for sentence, own in zip(sentences, regroup(tags, list(map(len, sentences))), strict=True):
            sentence.tags = own
        return (self.writer or WordDataWriter(exact=self.exact)).write_string(sentences)
