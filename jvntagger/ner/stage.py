"""The stage that finds names, whatever its language and its features."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.doc import ENTITY, TAG, Doc, Sentence
from jvntagger.formats.corpus import Faults
from jvntagger.ner.corpus import DIALECT, entity_corpus
from jvntagger.scores import SpanReport
from jvntagger.spans import Span, spans_of
from jvntagger.stage import Stage

PERSON_TYPES = ("PERS", "PER", "PERSON")
MAX_TYPES = 100


class EntityStage(Stage):
    """Labels tokens with `B-X`, `I-X` and `O`."""

    column, report, dialect, has_every_edge = ENTITY, SpanReport, DIALECT, True

    @property
    def types(self) -> tuple[str, ...]:
        """The types of entity that the model knows."""
        return types_of(self.labels)

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        return entity_corpus(corpus, report)

    def score(self, sentences: Iterable[Sentence]) -> SpanReport:
        gold = self.gold(sentences)
        return score_entities(gold, self.apply(gold)[ENTITY], self.types)

    def finished(self, model: Model, options: Options) -> tuple[Model, Options]:
        """Let `I-X` follow only `B-X` or itself."""
        rules = tuple(f"B{label[1:]}:{label}|{label}" for label in model.labels if label.startswith("I-"))
        return model, replace(options, prevfixedlabels=rules)


def types_of(tags: Iterable[str]) -> tuple[str, ...]:
    """Give the types that some tags have, in alphabetical order."""
    return tuple(sorted({span.type for span in spans_of(list(set(tags)))}))


def check_types(tags: Iterable[str]) -> None:
    """Refuse tags that could not be learned, or saved."""
    types = types_of(tags)
    if not types:
        raise FormatError("the corpus marks no entities, so there is nothing to learn")
    if len(types) > MAX_TYPES:
        raise FormatError(f"the corpus has {len(types):,} entity types, and the limit is {MAX_TYPES}")
    for name in types:
        if re.search(r"[\s:|=]", name):
            raise FormatError(f"the entity type {excerpt(name)} has a blank or one of : | =, so rename it")


def score_entities(gold: Doc, tags: Sequence[str], types: Sequence[str]) -> SpanReport:
    """Score the tags of a tagger that has some `types`, as conlleval does."""
    return SpanReport.of_spans(gold_spans(gold, types), spans_of(tags, gold.lengths))


def gold_spans(gold: Doc, types: Sequence[str]) -> list[Span]:
    """Give a corpus's entities, with their types as `known_type` spells them."""
    names = {name: known_type(name, types) for name in types_of(gold[TAG])}
    return [span._replace(type=names[span.type]) for span in spans_of(gold[TAG], gold.lengths)]


def known_type(name: str, types: Sequence[str]) -> str:
    """Spell a type as it is among some `types`, if they differ only in case or both mean persons."""
    return name if name in types else {_meaning(one): one for one in types}.get(_meaning(name), name)


def _meaning(name: str) -> str:
    return PERSON_TYPES[0] if name.upper() in PERSON_TYPES else name.upper()
