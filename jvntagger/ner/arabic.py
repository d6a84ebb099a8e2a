"""What the two Arabic recipes share: morphology, gazetteers, and words of marks alone."""

import copy
import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import compress
from typing import TypeVar

import numpy as np

from jflexcrfs.support.arrays import bounds_of
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.sentences import cut_texts
from jvntagger.arabic.spelling import fold
from jvntagger.doc import BARE, CONFIDENCE, ENTITY, TAG, WORD, Doc, Sentence
from jvntagger.features import TemplateFile
from jvntagger.features.folder import StageFolder
from jvntagger.ner.gazetteer import (
    GAZETTEER_FILE,
    Gazetteer,
    format_gazetteers,
    read_gazetteers,
    read_typed_lists,
)
from jvntagger.ner.listed import ListedNames
from jvntagger.ner.stage import EntityStage, check_types, gold_spans, types_of
from jvntagger.spans import Span, spans_of, tags_of
from jvntagger.stage import check_task

Some = TypeVar("Some", bound="ArabicRecognizer")


class ArabicRecognizer(EntityStage):
    """A recogniser's folder keeps its gazetteers, and a copy of the morphology that it was trained with."""

    language, compose = "ar", False
    list_readers = {"gazetteers": read_typed_lists}  # noqa: RUF012
    _listed: ListedNames | None = None

    def __init__(self, folder: StageFolder, *, morphology: Morphology | None = None) -> None:
        check_task(folder, self.task)
        self.morphology, self.gazetteers = morphology or Morphology(folder), read_gazetteers(folder)
        super().__init__(folder)

    @classmethod
    def with_lists(
        cls: type[Some],
        template: TemplateFile | None,
        gazetteers: Iterable[Gazetteer],
        morphology: Morphology,
        files: Mapping[str, bytes],
    ) -> Some:
        """Make an untrained recogniser."""
        lists = {**morphology.files(), GAZETTEER_FILE: format_gazetteers(gazetteers), **files}
        return cls.untrained(template, lists, morphology=morphology)

    @classmethod
    def folded(cls, sentences: Iterable[Sentence], *, needs_names: bool = True) -> Doc:
        """Give a corpus to train on: folded forms, no words of marks alone, and `B-` opening every entity."""
        gold = cls.gold(sentences)
        if needs_names:
            check_types(gold[TAG])
        return _folded(gold)

    def tokens(self, corpus: Doc) -> Doc:
        """The words are folded, and each type is spelt as this model spells it."""
        check_types([*self.labels, *corpus[TAG]])
        return _folded(corpus.with_columns({TAG: tags_of(gold_spans(corpus, self.types), len(corpus[TAG]))}))

    def with_names(self: Some, gazetteers: Iterable[Gazetteer]) -> Some:
        """Give a recogniser that also marks each listed name, unless it is part of a longer one."""
        if not (lists := list(gazetteers)):
            return self
        stage = copy.copy(self)
        stage._listed = ListedNames(lists, self.morphology, types_of(self.labels))
        return stage

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(sorted({*super().types, *(self._listed.types if self._listed else ())}))

    def cut(self, doc: Doc) -> Doc:
        return cut_texts(doc)

    def apply(self, doc: Doc, *, confidence: bool = False) -> Doc:
        """The model never sees a word of marks alone, so one cannot break a name in two."""
        forms = list(map(fold, doc[WORD]))
        seen = without_marks(doc, forms)
        labelled = self.apply_to_forms(seen, confidence)
        spans = spans_of(labelled[ENTITY], seen.lengths)
        columns = {CONFIDENCE: labelled[CONFIDENCE]} if confidence else {}
        if len(seen[WORD]) < len(forms):
            places = list(compress(range(len(forms)), forms))
            spans = [Span(places[start], places[end - 1] + 1, name) for start, end, name in spans]
            if confidence:
                given = iter(labelled[CONFIDENCE])
                columns[CONFIDENCE] = [next(given) if form else 1.0 for form in forms]
        doc = doc.with_columns(
            columns | {ENTITY: tags_of(spans, len(forms)), BARE: partial(self._bare, doc[WORD], spans)}
        )
        return self._listed(doc) if self._listed else doc

    def apply_to_forms(self, doc: Doc, confidence: bool) -> Doc:
        """Label folded forms."""
        return super().apply(doc, confidence=confidence)

    def _bare(self, words: list[str], spans: list[Span]) -> list[str]:
        bare = list(words)
        stems = self.morphology.name_tokenizer.without_proclitics(words[span.start] for span in spans)
        for start, _, _ in spans:
            bare[start] = stems.get(words[start], words[start])
        return bare


def warn_of_no_weight(gazetteer: Gazetteer, number: int) -> None:
    """Tell whoever trains that a list changes nothing, and what to do instead."""
    warnings.warn(
        f"gazetteer {number} ({gazetteer.type}) earned no weight, since the corpus has too few of its names; "
        "to have them marked, give it when you tag",
        stacklevel=3,
    )


def without_marks(doc: Doc, forms: list[str]) -> Doc:
    """Give a Doc of the folded forms, without those that are empty."""
    lengths = doc.lengths
    if not all(forms):
        lengths = np.diff(bounds_of(list(map(bool, forms)))[bounds_of(lengths)]).tolist()
        forms = list(filter(None, forms))
    return Doc(doc.texts, doc.places, doc.text_lengths, lengths, {WORD: forms})


def _folded(gold: Doc) -> Doc:
    forms = list(map(fold, gold[WORD]))
    corpus = without_marks(gold, forms)
    tags = list(compress(gold[TAG], forms))
    return Doc.of(iter(corpus.with_columns({TAG: tags_of(spans_of(tags, corpus.lengths), len(tags))})))
