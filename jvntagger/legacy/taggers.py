"""The Vietnamese taggers."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

import numpy as np

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.modelfile import parse_crf
from jflexcrfs.formats.sections import Section
from jflexcrfs.model import Model
from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jmaxent.modelfile import parse_maxent
from jvntagger.data import ContextGenerator, DataReader, DataWriter, Sentence
from jvntagger.features import Labeller, Template, model_folder
from jvntagger.features.labeller import load_decoder
from jvntagger.formats.corpus import MARK
from jvntagger.legacy.formats import POSDataReader, POSDataWriter, is_exact
from jvntagger.pos.templates import open_template
from jvntagger.shipped import shipped_model
from jvntagger.vietnamese.dictionary import PACKAGES
from jvntagger.vietnamese.java_attributes import is_mark, java_attributes

NOTICE = "Applying the model as it was trained; add -exact for the Java tagger's own, less accurate, tags."
OUTRIGHT = 1e9


class POSTagger:
    """Tags text whose words are already segmented, with a CRF or MaxEnt folder, whichever it is given.

    Only an omitted `model_dir` means the shipped model. `dictionary` names a legacy model's dictionary, and
    `class_path` is searched for it. `exact` gives Java's output, and defaults to `JVNTAGGER_EXACT`. A
    `context_generator` takes the place of the folder's template. Taggers can be pickled and shared by threads.
    """

    shipped: ClassVar[str] = "crfs"
    package: ClassVar[str] = PACKAGES[0]
    parse: ClassVar[Callable[[Sequence[Section]], Model] | None] = None

    def __init__(
        self,
        model_dir: StrPath | None = None,
        *,
        dictionary: StrPath | None = None,
        class_path: str | None = None,
        exact: bool | None = None,
        context_generator: ContextGenerator | None = None,
    ) -> None:
        folder = model_folder(shipped_model(self.shipped) if model_dir is None else model_dir)
        self.exact = is_exact(exact)
        self.reader: DataReader = POSDataReader(exact=self.exact)
        self.writer: DataWriter = POSDataWriter()
        self.context_generator = context_generator
        self.labeller: Labeller | None = None
        if context_generator is not None:
            self.decoder = load_decoder(folder, None, type(self).parse)
            return
        template = open_template(
            folder, dictionary=dictionary, class_path=class_path, package=self.package, exact=self.exact
        )
        self.decoder = load_decoder(folder, template, type(self).parse)
        has_rules = self.exact and self.decoder.order == 0 and "dict:0" in template.names
        self.labeller = Labeller(
            self.decoder, template, _JavaRules(self.decoder, template) if has_rules else None
        )

    @property
    def labels(self) -> tuple[str, ...]:
        """The model's tags."""
        return self.decoder.labels

    @property
    def mode_notice(self) -> str:
        """What a command should say if Java could run this model, and would give other tags."""
        is_legacy = self.labeller and self.labeller.template.attributes.keys() <= java_attributes({}).keys()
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
        return self._labels([Sentence(_joined(words)) for words in sentences])

    def annotate(self, sentences: Sequence[Sentence]) -> None:
        """Set the sentences' tags as Java writes them: a MaxEnt model's `Mrk` becomes the word itself."""
        for sentence, tags in zip(sentences, self._labels(sentences), strict=True):
            if not self.decoder.order:
                at = -1
                for _ in range(tags.count(MARK)):
                    at = tags.index(MARK, at + 1)
                    word = sentence.words[at]
                    tags[at] = word if self.package == PACKAGES[0] or is_mark(word) else "X"
            sentence.tags = tags  # type: ignore[assignment]

    def _labels(self, sentences: Sequence[Sentence]) -> list[list[str]]:
        if self.labeller:
            return self.labeller.tag_sents([sentence.words for sentence in sentences])
        assert self.context_generator is not None
        return list(self.decoder.predict(map(self.context_generator.get_contexts, sentences)))


class CRFTagger(POSTagger):
    """A `POSTagger` for a flexCRF folder, of either order."""

    parse = parse_crf


class MaxentTagger(POSTagger):
    """A `POSTagger` for a jmaxent folder."""

    shipped = "maxent"
    parse = parse_maxent


def _joined(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise TypeError(f"expected a list of words, found the string {excerpt(words)}; `tagging` takes text")
    joined = [word.replace(" ", "_") for word in words]
    if not all(joined):
        raise FormatError("a word is empty")
    return joined


class _JavaRules:
    """The extra weight that Java's MaxEnt tagger gives to a word's dictionary entry."""

    def __init__(self, decoder: Decoder, template: Template) -> None:
        self._decoder, self._tags = decoder, template.attributes["dict"].values
        self._knows_words = "w:0" in template.names

    def __call__(self, word: str) -> Floats | None:
        rows, labels = self._decoder.rows, self._decoder.labels
        for tag in self._tags(word):  # In exact mode a word has one at most.
            if row := rows.get(f"dict:0:{tag}"):
                weights: Floats = self._decoder.weights[row]
                if tag not in labels:
                    return 2 * weights
                if self._knows_words and f"w:0:{word}" in rows:
                    return 3 * weights
                return np.where(np.arange(len(labels)) == labels.index(tag), OUTRIGHT, 0.0)
        return None
