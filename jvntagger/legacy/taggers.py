"""JVnTagger's taggers, which read and write Java's text formats."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from typing import ClassVar

import numpy as np

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.folder import Parser
from jflexcrfs.formats.modelfile import parse_crf
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jmaxent.modelfile import parse_maxent
from jvntagger.data import ContextGenerator, DataReader, DataWriter, Sentence
from jvntagger.features import Labeller, Scorer, Values
from jvntagger.features.folder import StageFolder
from jvntagger.features.labeller import WordScorer
from jvntagger.formats.layout import MARK
from jvntagger.formats.pieces import Piece
from jvntagger.legacy.formats import POSDataReader, POSDataWriter, is_exact
from jvntagger.tasks import shipped_model
from jvntagger.vietnamese.classpath import PACKAGES
from jvntagger.vietnamese.java_attributes import is_mark, java_attributes
from jvntagger.vietnamese.tagger import Tagger, checked_words

NOTICE = "Applying the model as it was trained; add -exact for the Java tagger's own, less accurate, tags."
OUTRIGHT = 1e9  # A score that decides the tag.


class POSTagger:
    """Tags text whose words are already segmented, with a CRF or MaxEnt folder, whichever it is given.

    Only an omitted `model_dir` means the shipped model. `dictionary` names a legacy model's dictionary, and
    `class_path` is searched for it. `exact` gives Java's output, and defaults to `JVNTAGGER_EXACT`. A
    `context_generator` takes the place of the folder's template. Taggers can be pickled and shared by threads.
    """

    shipped: ClassVar[str] = "crfs"
    package: ClassVar[str] = PACKAGES[0]
    parse: ClassVar[Parser | None] = None

    def __init__(
        self,
        model_dir: StrPath | None = None,
        *,
        dictionary: StrPath | None = None,
        class_path: str | None = None,
        exact: bool | None = None,
        context_generator: ContextGenerator | None = None,
    ) -> None:
        folder = StageFolder(
            shipped_model(self.shipped) if model_dir is None else model_dir, type(self).parse
        )
        self.exact = is_exact(exact)
        self.reader: DataReader = POSDataReader(exact=self.exact)
        self.writer: DataWriter = POSDataWriter()
        self.context_generator = context_generator
        self._model: Decoder | Labeller
        if context_generator is not None:
            self._model = folder.decoder_for(None)
            return
        self._stage = Tagger(
            folder, dictionary=dictionary, class_path=class_path, package=self.package, exact=self.exact
        )
        self._model = self._stage.labeller
        if self.exact and self._model.order == 0 and "dict:0" in self._stage.template.names:
            self._model = self._stage.labeller = self._model.plus(_javas_rules(self._stage))

    @property
    def stage(self) -> Tagger:
        """The stage that does the work, for a pipeline."""
        if self.context_generator is not None:
            raise FormatError("a pipeline needs a tagger with a template, not one with a context generator")
        return self._stage

    @property
    def labels(self) -> tuple[str, ...]:
        """The model's tags."""
        return self._model.labels

    @property
    def mode_notice(self) -> str:
        """What a command should say if Java could run this model, and would give other tags."""
        is_legacy = self.stage.template.attributes.keys() <= java_attributes({}).keys()
        return NOTICE if is_legacy and not self.exact else ""

    def set_data_reader(self, reader: DataReader) -> None:
        """Read the input of `tagging` with another reader."""
        self.reader = reader

    def set_data_writer(self, writer: DataWriter) -> None:
        """Write the output of `tagging` with another writer."""
        self.writer = writer

    def tagging(self, source: "str | os.PathLike[str]") -> str:
        """Tag a text, or the file at a path object, and return the writer's text."""
        sentences = (
            self.reader.read_string(source) if isinstance(source, str) else self.reader.read_file(source)
        )
        self.annotate(sentences)
        return self.writer.write_string(sentences)

    def tag(self, words: Iterable[str]) -> list[str]:
        """Give the tag of each word of one sentence. A word's syllables are joined by `_` or by spaces."""
        return self.tag_sents([words])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[str]]:
        """Give the tags of many sentences, which is much quicker than one by one."""
        return self._labels(
            [Sentence([word.replace(" ", "_") for word in checked_words(words)]) for words in sentences]
        )

    def annotate(self, sentences: Sequence[Sentence]) -> None:
        """Set the sentences' tags as Java writes them: a MaxEnt model's `Mrk` becomes the word itself."""
        for sentence, tags in zip(sentences, self._labels(sentences), strict=True):
            if not self._model.order:
                at = -1
                for _ in range(tags.count(MARK)):
                    at = tags.index(MARK, at + 1)
                    word = sentence.words[at]
                    tags[at] = word if self.package == PACKAGES[0] or is_mark(word) else "X"
            sentence.tags = tags  # type: ignore[assignment]

    def tag_pieces(self, pieces: Sequence[Piece]) -> list[str]:
        """Tag pieces of `.seg` files together, and give each one's text."""
        reader = POSDataReader(exact=self.exact)
        parts = [reader.read_block(piece.text, piece.source, piece.line) for piece in pieces]
        self.annotate(list(chain.from_iterable(parts)))
        return list(map(self.writer.write_string, parts))

    def _labels(self, sentences: Sequence[Sentence]) -> list[list[str]]:
        if isinstance(self._model, Labeller):
            return self._model.tag_sents([sentence.words for sentence in sentences])
        assert self.context_generator is not None
        return list(self._model.predict(map(self.context_generator.get_contexts, sentences)))


class CRFTagger(POSTagger):
    """A `POSTagger` for a flexCRF folder, of either order."""

    parse = parse_crf


class MaxentTagger(POSTagger):
    """A `POSTagger` for a jmaxent folder."""

    shipped = "maxent"
    parse = parse_maxent


def _javas_rules(stage: Tagger) -> Scorer:
    """Give the extra weight that Java's MaxEnt tagger adds for a word's dictionary entry.

    The entry's predicate counts three times if its tag is no label, and four times if the model knows the
    word too. Otherwise its tag wins outright. The table has a row of zeros, then two rows for each tag.
    """
    labeller, labels = stage.labeller, np.array(stage.labels)
    table, rows = [np.zeros(len(labels))], {}
    for name in labeller.predicates:
        if name.startswith("dict:0:") and (weights := labeller.weights_of(name)) is not None:
            tag = name.removeprefix("dict:0:")
            rows[tag] = len(table)
            table += [OUTRIGHT * (labels == tag), 3 * weights] if tag in stage.labels else [2 * weights] * 2
    known = labeller if "w:0" in stage.template.names else None
    return WordScorer(
        np.array(table), partial(_rule_row, rows, stage.template.attributes["dict"].values, known)
    )


def _rule_row(
    rows: dict[str, int], tags_of: Callable[[str], Values], labeller: Labeller | None, word: str
) -> int:
    for tag in tags_of(word.replace(" ", "_")):  # In exact mode a word has one at most.
        if tag in rows:
            return rows[tag] + (labeller is not None and labeller.weights_of(f"w:0:{word}") is not None)
    return 0
