"""The shipped recognisers as one stage, which gives each text to the model of its script."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.sentences import cut_texts
from jvntagger.doc import BARE, CONFIDENCE, ENTITY, OFFSETS, WORD, Doc, Sentence
from jvntagger.encoder.adapter import check_extra
from jvntagger.features.folder import StageFolder
from jvntagger.ner.arabic import ArabicRecognizer
from jvntagger.ner.corpus import types_of
from jvntagger.ner.gazetteer import Gazetteer
from jvntagger.ner.listed import ListedNames
from jvntagger.ner.scripts import ARABIC, NEITHER, language_of, language_of_corpus, stretches_of
from jvntagger.ner.stage import EntityStage
from jvntagger.scores import SpanReport
from jvntagger.spans import OUTSIDE
from jvntagger.stage import load_stage
from jvntagger.tasks import NAME_TASKS, RECOGNIZERS, shipped_model, stage_class

SHIPPED_LABELS = ("O", *(f"{place}-{kind}" for kind in ("LOC", "MISC", "ORG", "PERS") for place in "BI"))
# Not a column of tokens: `cut` keeps here the language of each stretch of text, and its number of sentences.
_STRETCHES = "stretches"


class ShippedRecognizers(EntityStage):
    """A model is opened when its first text comes. A text in neither language gets only listed names."""

    task, language = RECOGNIZERS[ARABIC], ARABIC

    def __init__(self) -> None:
        self._open: dict[str, EntityStage] = {}
        self._lists: list[Gazetteer] = []
        self._encoder: StrPath | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_open": {}}

    def of(self, language: str) -> EntityStage:
        """Give the recogniser of a language."""
        if language not in self._open:
            stage = open_recognizer(None, language).with_names(self._lists)
            self._open[language] = stage.accurate(self._encoder) if self.is_accurate else stage
        return self._open[language]

    def for_corpus(self, corpus: Doc) -> EntityStage:
        return self.of(language_of_corpus(corpus[WORD]))

    def score(self, sentences: Iterable[Sentence]) -> SpanReport:
        """One model scores a whole corpus, since a short sentence may not show its language."""
        gold = self.gold(sentences)
        return self.for_corpus(gold).score(gold)

    def ready(self) -> "ShippedRecognizers":
        for language in RECOGNIZERS:
            self.of(language)
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        return SHIPPED_LABELS

    @property
    def sources(self) -> list[str]:
        folders = (StageFolder(shipped_model(stage_class(task).shipped)) for task in RECOGNIZERS.values())
        return [folder.locate(part) for folder in folders for part in folder.parts]

    def with_names(self, gazetteers: Iterable[Gazetteer]) -> "ShippedRecognizers":
        stage = copy.copy(self)  # No model is open in a copy.
        stage._lists = list(gazetteers)
        if stage._lists:
            stage.listed = ListedNames(stage._lists, cut_texts, None, types_of(self.labels))
        return stage

    def accurate(self, encoder: StrPath | None = None) -> "ShippedRecognizers":
        """The encoder is opened at once, so that a wrong one is refused before any work."""
        if self.is_accurate:
            return self
        check_extra()
        stage = copy.copy(self)
        stage.is_accurate, stage._encoder = True, encoder
        return stage.ready()

    def cut(self, doc: Doc, *, paragraphs: bool = False) -> Doc:
        stretches = list(map(stretches_of, doc.texts))
        texts, languages = ([one[at] for some in stretches for one in some] for at in range(2))
        cut = _by_language(Doc(texts), languages, partial(self._cut, paragraphs), (WORD, OFFSETS))
        cut = cut.with_columns({_STRETCHES: (languages, cut.text_lengths)})
        if len(texts) == len(doc.texts):
            return replace(cut, places=doc.places)
        starts = [
            start
            for some in stretches
            for start in accumulate((len(text) for text, _ in some[:-1]), initial=0)
        ]
        offsets = cut[OFFSETS] + np.repeat(starts, np.diff(cut.text_bounds()))[:, None]
        counts = list(map(sum, regroup(list(cut.text_lengths), list(map(len, stretches)))))
        return Doc(doc.texts, doc.places, counts, cut.lengths, cut.columns | {OFFSETS: offsets})

    def apply(self, doc: Doc, *, confidence: bool = False) -> Doc:
        languages, counts = doc.columns.get(_STRETCHES) or (
            [language_of(" ".join(words)) for words in doc.by_text(WORD)],
            doc.text_lengths,
        )
        words = Doc(text_lengths=counts, lengths=doc.lengths, columns={WORD: doc[WORD]})
        names = (ENTITY, BARE, CONFIDENCE) if confidence else (ENTITY, BARE)
        labelled = _by_language(words, languages, partial(self._apply, confidence), names)
        return doc.with_columns({name: labelled.columns[name] for name in names})

    def _cut(self, paragraphs: bool, language: str, doc: Doc) -> Doc:
        return (self.of(language).cut if language else cut_texts)(doc, paragraphs=paragraphs)

    def _apply(self, confidence: bool, language: str, doc: Doc) -> Doc:
        if language:
            return self.of(language).apply(doc, confidence=confidence)
        words = doc[WORD]
        doc = doc.with_columns({ENTITY: [OUTSIDE] * len(words), BARE: words, CONFIDENCE: [1.0] * len(words)})
        return self.listed(doc) if self.listed else doc


def open_recognizer(model: StrPath | None, language: str | None = None) -> EntityStage:
    """Open a model folder or else the shipped model of a `language`, and with neither, all the shipped ones."""
    _check_language(language)
    if model is None:
        return stage_class(RECOGNIZERS[language]).load() if language else ShippedRecognizers()
    stage = load_stage(model, NAME_TASKS)
    assert isinstance(stage, EntityStage)
    if language and stage.language != language:
        raise UsageError(f"{model}: this model is for the language {stage.language!r}, not {language!r}")
    return stage


def arabic_stage(stage: EntityStage) -> ArabicRecognizer:
    """Give a stage's Arabic model, or refuse it."""
    stage = stage.of(ARABIC) if isinstance(stage, ShippedRecognizers) else stage
    if not isinstance(stage, ArabicRecognizer):
        raise UsageError(f"{stage.folder.path}: this model is for Vietnamese, and this needs an Arabic one")
    return stage


def recognizer_task(task: str, corpus: Doc, language: str | None) -> Any:
    """Give the stage class that learns a corpus, where `task` is asked for. Its script tells its `language`."""
    _check_language(language)
    if task == RECOGNIZERS[ARABIC]:
        return stage_class(RECOGNIZERS[language or language_of_corpus(corpus[WORD])])
    stage = stage_class(task)
    if stage.language == ARABIC:  # A corpus in neither script counts as Arabic, so only this can be told.
        language = language or language_of_corpus(corpus[WORD])
    if language and language != stage.language:
        raise UsageError(
            f"the task {task!r} is for the language {stage.language!r}, and the corpus is in another"
        )
    return stage


def _check_language(language: str | None) -> None:
    if language is not None and language not in RECOGNIZERS:
        raise UsageError(f"the language must be {' or '.join(RECOGNIZERS)}, not {excerpt(language)}")


def _by_language(
    doc: Doc, languages: Sequence[str], step: Callable[[str, Doc], Doc], names: Iterable[str]
) -> Doc:
    """Do a step to the texts of each language, and give the named columns in the texts' own order."""
    present = sorted(set(languages)) or [NEITHER]
    if len(present) == 1:
        return step(present[0], doc)
    parts = {
        language: step(language, doc.chosen([own == language for own in languages])) for language in present
    }
    return doc.interleaved(parts, languages, names)
