"""A JVnSegmenter folder as a stage: its template, its three word lists and its CRF."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.manifest import digest_of
from jflexcrfs.formats.modelfile import parse_crf, write_crf_folder
from jflexcrfs.formats.sections import split_sections
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Arrays, Ints, bounds_of, pack_strings, spans, unpack_strings
from jflexcrfs.support.batching import batched
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.training import Observer
from jvntagger.doc import WORD, Doc, Sentence
from jvntagger.features import Labeller, TemplateFile
from jvntagger.features.folder import Draft, StageFolder
from jvntagger.features.tables import build_tables
from jvntagger.features.templatefile import GROUPED_TASK, TEMPLATE_FILE
from jvntagger.stage import check_task
from jvntagger.vietnamese.java_attributes import is_mark
from jvntagger.vietnamese.segmenter import Segmenter
from jvntextpro import wordlists
from jvntextpro.features import PREFIXES, Features, read_lines
from jvntextpro.releases import OFFSET, SYLLABLE, find_release, release_of
from jvntextpro.words import BEGIN, INSIDE, OTHER, Sentences, find_joins

BATCH_SYLLABLES = 1 << 15


class JVnSegmenter(Segmenter):
    """Joins syllables with JVnSegmenter's features.

    Exact mode gives a model only its release's spelling of `ic`, `ac` and `ma`. The default gives both.
    """

    task = GROUPED_TASK
    shipped = None  # type: ignore[assignment]
    list_readers = {}  # noqa: RUF012

    def __init__(self, folder: StageFolder, *, exact: bool = False, release: str | None = None) -> None:
        self.folder, self.exact, self._lists = folder, exact, {}
        check_task(folder, self.task)
        file, own = folder.template, find_release(release) if release else release_of(folder)
        # A model that is being trained learns one spelling, so that Java can use it too.
        spellings = [own.case_predicate] if exact or isinstance(folder, Draft) else [SYLLABLE, OFFSET]
        lines = read_lines(file)
        lists = wordlists.WordLists.load(folder, exact) if wordlists.are_needed(lines) else None
        try:
            self.features = Features(lines, spellings, lists, compose=not exact)
        except FormatError as error:
            raise FormatError(f"{file.path}: {error}") from None
        self.template = self.features.template

    @cached_property
    def labeller(self) -> Labeller:
        folder, name = self.folder, self.folder.model_file
        if isinstance(folder, Draft):
            assert folder.model
            tables = self._tables(folder.model)
        else:
            data = folder.read(name)
            tables = cached(
                [self.task, repr(folder.options), repr(self.features.features), digest_of(data)],
                lambda: self._tables(parse_crf(split_sections(data, folder.locate(name)))),
            )
        labeller = Labeller(Decoder(tables), self.template)
        if INSIDE not in (label.upper().replace("_", "-") for label in labeller.labels):
            raise FormatError(f"{folder.locate(name)}: a segmenter needs the labels {BEGIN} and {INSIDE}")
        if foreign := " ".join(unpack_strings(tables["foreign"])):
            warnings.warn(
                f"{folder.locate(name)}: the model has kinds of predicate that JVnSegmenter never makes,"
                f" whose weights go unused: {excerpt(foreign)}",
                stacklevel=2,
            )
        return labeller

    def label(self, sentences: Sentences) -> Ints:
        """Give the index in `labels` of the label of each syllable of consecutive sentences."""
        parts = [np.zeros(0, np.intp)]
        for batch in batched(filter(None, sentences), BATCH_SYLLABLES):
            columns, places = self.features.columns(batch)
            scores = self.labeller.scores(columns, [len(columns[WORD])])
            parts.append(self.labeller.best(scores.take(places, 0), list(map(len, batch))))
        return np.concatenate(parts)

    def joins(self, doc: Doc) -> Ints:
        sentences = doc.by_sentence(WORD)
        return find_joins(sentences, self.labels, self.label(sentences), self.exact)

    @classmethod
    def train(  # type: ignore[override]
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
    ) -> "JVnSegmenter":
        """Retrain the folder that `template` is in, with its word lists, its options and its release."""
        if template is None or template.task != cls.task:
            raise UsageError(f"name the {TEMPLATE_FILE} of a JVnSegmenter folder with --template")
        source = StageFolder(os.path.dirname(template.path) or os.curdir)
        names = wordlists.FILES if wordlists.are_needed(read_lines(template)) else ()
        with open(template.path, "rb") as stream:
            files = {TEMPLATE_FILE: stream.read(), **{name: source.read(name) for name in names}}
        release = release_of(source)
        stage = cls(_JavaDraft(template, files), release=release.name)
        corpus = cls.gold(sentences)
        if not any("_" in word.strip("_") for word in corpus[WORD]):
            raise FormatError("the corpus has no word of several syllables to learn from")
        chunk = (f"{BEGIN}:{INSIDE}:word",)  # The released options name labels that Java's own writer lacks.
        options = replace(options or source.options, model_file=release.model_file, order=1, chunk=chunk)
        return stage.fit(Dataset.of(stage.contexts(corpus)), options, observe)

    def contexts(self, corpus: Doc) -> Iterator[Labelled]:
        """Yield the predicates, in Java's spelling, and the labels of each sentence."""
        for words in corpus.by_sentence(WORD):
            parts = [list(filter(None, word.split("_"))) or [word] for word in words]
            firsts = [OTHER if is_mark(word) else BEGIN for word in words]
            labels = [
                INSIDE if at else first
                for first, part in zip(firsts, parts, strict=True)
                for at in range(len(part))
            ]
            yield self.features.contexts([syllable for part in parts for syllable in part]), labels

    def _tables(self, model: Model) -> Arrays:
        decoder = Decoder.of(
            _translated(model, self.features), self.folder.options, partial(build_tables, self.template)
        )
        kinds = {predicate.partition(":")[0] for predicate in model.predicates}
        # The tables find the predicates, so their names, which are half the bulk, need not be kept.
        return decoder.tables | {
            "predicates": pack_strings([]),
            "foreign": pack_strings(sorted(kinds - {*PREFIXES})),
        }


class _JavaDraft(Draft):
    """A draft whose template is Java's own file, which is among its `files`."""

    def write(self, path: str) -> None:
        assert self.model
        StageFolder.write(self, path)
        write_crf_folder(self.model, self.options, path)


def _translated(model: Model, features: Features) -> Model:
    """Give a model that has our predicates in place of Java's, each with the weights of the one it stands for."""
    ours = features.translate(model.predicates)
    sources = np.array(list(ours.values()), np.intp)
    sizes = np.bincount(model.entry_predicates, minlength=len(model.predicates))
    entries = spans(bounds_of(sizes)[sources], sizes[sources])
    return replace(
        model,
        predicates=list(ours),
        predicate_numbers=np.arange(len(ours)),
        predicate_counts=model.predicate_counts[sources],
        entry_predicates=np.repeat(np.arange(len(ours)), sizes[sources]),
        entry_states=model.entry_states[entries],
        entry_counts=model.entry_counts[entries],
        entry_features=model.entry_features[entries],
    )
