"""The stage that finds names, whatever its language and its features."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.text import Memo
from jvntagger.doc import BARE, CONFIDENCE, ENTITY, TAG, WORD, Doc, Sentence
from jvntagger.formats.corpus import Faults
from jvntagger.ner.corpus import DIALECT, PERSON_TYPES, check_types, entity_corpus, known_type, types_of
from jvntagger.ner.gazetteer import Gazetteer
from jvntagger.ner.listed import ListedNames
from jvntagger.scores import SpanReport
from jvntagger.spans import Span, spans_of, tags_of
from jvntagger.stage import Stage

Some = TypeVar("Some", bound="EntityStage")

LETTERED_TYPES = frozenset([*PERSON_TYPES, "LOC", "ORG", "MISC"])  # A user's own type may be a number.

_HAS_LETTER = Memo(lambda word: any(map(str.isalpha, word)))
_IS_SIGN = Memo(lambda word: not any(map(str.isalnum, word)))


class Reading(NamedTuple):
    """The tokens that a model reads for some words, and how many each word has, unless each has one."""

    tokens: Doc
    counts: Ints | None

    def with_labels_of(self, corpus: Doc, types: Sequence[str] = ()) -> Doc:
        """Give the tokens the labels of their words, with `B-` opening each entity. Empty sentences go."""
        spans = gold_spans(corpus, types)
        if self.counts is not None:
            firsts = bounds_of(self.counts).tolist()
            spans = [Span(firsts[start], firsts[end], name) for start, end, name in spans]
        tags = tags_of((span for span in spans if span.start < span.end), len(self.tokens[WORD]))
        return self.tokens.with_columns({TAG: tags}).chosen(list(map(bool, self.tokens.lengths)))

    def of_words(
        self, spans: list[Span], confidences: list[float] | None
    ) -> tuple[list[Span], list[float] | None]:
        """Carry what was found from the tokens to the words. Of two names that share a word, the first has it."""
        if self.counts is None:
            return spans, confidences
        owners = np.repeat(np.arange(len(self.counts)), self.counts)
        places, free, widened = owners.tolist(), 0, []
        for start, end, name in spans:
            if (first := max(places[start], free)) <= places[end - 1]:
                widened.append(Span(first, free := places[end - 1] + 1, name))
        if confidences is None:
            return widened, None
        least = np.ones(len(self.counts))
        np.minimum.at(least, owners, confidences)
        return widened, least.tolist()


def reading_of(doc: Doc, counts: Sequence[int], columns: Mapping[str, Any]) -> Reading:
    """Make a reading of its tokens' `columns`, and of how many tokens each word of a Doc has."""
    sizes = np.array(counts, np.intp)
    if (sizes == 1).all():
        return Reading(replace(doc, columns=dict(columns)), None)
    lengths = np.diff(bounds_of(sizes)[bounds_of(doc.lengths)]).tolist()
    return Reading(replace(doc, lengths=lengths, columns=dict(columns)), sizes)


class EntityStage(Stage):
    """Labels tokens with `B-X`, `I-X` and `O`."""

    column, report, dialect, has_every_edge = ENTITY, SpanReport, DIALECT, True
    shipped_adapter: ClassVar[str | None] = "ner-adapter"
    encoder_weight = 4.0
    listed: ListedNames | None = None

    @property
    def types(self) -> tuple[str, ...]:
        """The types of entity that the model knows, or that are listed."""
        return tuple(sorted({*types_of(self.labels), *(self.listed.types if self.listed else ())}))

    def for_corpus(self, corpus: Doc) -> "EntityStage":
        return self

    def with_names(self: Some, gazetteers: Iterable[Gazetteer]) -> Some:
        """Give a recogniser that also marks each listed name, unless it is part of a longer one."""
        if not (lists := list(gazetteers)):
            return self
        stage = copy.copy(self)
        stage.listed = self.listing(lists)
        return stage

    def apply(self, doc: Doc, *, confidence: bool = False) -> Doc:
        """Each token of a name has the `confidence` of the whole name."""
        reading = self.reading(doc)
        labelled = self.label(reading.tokens, confidence)
        spans = spans_of(labelled[ENTITY], reading.tokens.lengths)
        spans, confidences = reading.of_words(spans, labelled[CONFIDENCE] if confidence else None)
        spans = _with_letters(_parted_at_hashtags(spans, doc[WORD]), doc[WORD])
        columns = {ENTITY: tags_of(spans, len(doc[WORD])), BARE: partial(self.bare, doc[WORD], spans)}
        if confidences is not None:
            columns[CONFIDENCE] = _of_whole_names(confidences, spans, doc.lengths)
        doc = doc.with_columns(columns)
        return self.listed(doc) if self.listed else doc

    # What a language may define.

    def cut(self, doc: Doc, *, paragraphs: bool = False) -> Doc:
        """Cut raw texts. A line end ends a sentence; with `paragraphs`, only a blank line does."""
        return super().cut(doc)

    def reading(self, doc: Doc) -> Reading:
        """Give what the model reads for a Doc's words."""
        return Reading(doc, None)

    def label(self, tokens: Doc, confidence: bool) -> Doc:
        """Label the tokens of a reading."""
        return super().apply(tokens, confidence=confidence)

    def bare(self, words: list[str], spans: list[Span]) -> list[str]:
        """Give the words without whatever is attached to the front of a name."""
        return words

    def listing(self, gazetteers: list[Gazetteer]) -> ListedNames:
        """Give what marks the names of some lists."""
        return ListedNames(gazetteers, self.cut, None, types_of(self.labels))

    # Learning and scoring.

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        return entity_corpus(corpus, report)

    @classmethod
    def learnable(cls, sentences: Iterable[Sentence]) -> Doc:
        """Take gold sentences to train on, and refuse them if they could not be learned."""
        corpus = cls.gold(sentences)
        check_types(corpus[TAG])
        return corpus

    def tokens(self, corpus: Doc) -> Doc:
        """Each type is spelt as this model spells it."""
        check_types([*self.labels, *corpus[TAG]])
        return self.reading(corpus).with_labels_of(corpus, self.types)

    def score(self, sentences: Iterable[Sentence]) -> SpanReport:
        gold = self.gold(sentences)
        return score_entities(gold, self.apply(gold)[ENTITY], self.types)

    def finished(self, model: Model, options: Options) -> tuple[Model, Options]:
        """Let `I-X` follow only `B-X` or itself."""
        rules = tuple(f"B{label[1:]}:{label}|{label}" for label in model.labels if label.startswith("I-"))
        return model, replace(options, prevfixedlabels=rules)


def score_entities(gold: Doc, tags: Sequence[str], types: Sequence[str]) -> SpanReport:
    """Score the tags of a tagger that has some `types`, as conlleval does."""
    return SpanReport.of_spans(gold_spans(gold, types), spans_of(tags, gold.lengths))


def gold_spans(gold: Doc, types: Sequence[str]) -> list[Span]:
    """Give a corpus's entities, with their types as `known_type` spells them."""
    names = {name: known_type(name, types) for name in types_of(gold[TAG])}
    return [span._replace(type=names[span.type]) for span in spans_of(gold[TAG], gold.lengths)]


def _parted_at_hashtags(spans: list[Span], words: Sequence[str]) -> list[Span]:
    """No model sees the sign, and no name goes on past it."""
    if "#" not in words:
        return spans
    return [
        Span(before + 1, after, name)
        for start, end, name in spans
        for before, after in pairwise([start - 1, *(at for at in range(start, end) if words[at] == "#"), end])
        if before + 1 < after
    ]


def _with_letters(spans: list[Span], words: Sequence[str]) -> list[Span]:
    """A name has letters, and does not start with a sign."""
    kept = []
    for span in spans:
        start, end, name = span
        if _HAS_LETTER[words[start]] or name not in LETTERED_TYPES:
            kept.append(span)
        elif any(map(_HAS_LETTER.__getitem__, words[start:end])):
            kept.append(Span(next(at for at in range(start, end) if not _IS_SIGN[words[at]]), end, name))
    return kept


def _of_whole_names(confidences: list[float], spans: list[Span], lengths: Sequence[int]) -> list[float]:
    """A name is as sure as the least sure of its labels and of the next one, which says that it ends there."""
    whole, breaks = list(confidences), set(bounds_of(lengths).tolist())
    for start, end, _ in spans:
        whole[start:end] = [min(confidences[start : end + (end not in breaks)])] * (end - start)
    return whole
