"""The default recipe: one CRF over written words, with word classes, gazetteers and a memory of the corpus."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress, count, pairwise

import numpy as np

from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.text import Memo
from jflexcrfs.training import Observer
from jvntagger.arabic.attributes import word_attributes
from jvntagger.arabic.classes import Split, WordClasses
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import normalize
from jvntagger.arabic.stage import BASE_OPTIONS
from jvntagger.doc import CONFIDENCE, ENTITY, SPELLING, TAG, WORD, Doc, Sentence
from jvntagger.features import Attribute, TemplateFile, Values, window
from jvntagger.features.examples import Examples
from jvntagger.features.folder import Draft
from jvntagger.features.scorer import Columns
from jvntagger.ner.arabic import WRITTEN, ArabicRecognizer, forms_by, read_as
from jvntagger.ner.classes import list_attributes
from jvntagger.ner.corpus import PERSON_TYPES, known_type, types_of
from jvntagger.ner.gazetteer import Gazetteer, NameMatcher, own_gazetteers, warn_of_no_weight
from jvntagger.ner.memory import MEMORY_FILE, Memory, format_memory, jackknife, read_memory
from jvntagger.ner.mentions import RECALLED, Recall, missed_mentions, sentences_with
from jvntagger.spans import OUTSIDE
from jvntagger.stage import weighted

PARTS = 16
# New text has more unseen names than training suggests, so O is made this much less likely.
RECALL_BIAS = 0.5
SMALLEST_WEIGHT = 0.04
UNFOLDED, USUAL = "unfolded", "-"
PERSIAN_YEH = "\u06cc"

_LOOKALIKES = frozenset(clitic + form for form in ("علي", "مني") for clitic in ("", *"وفلب"))
_NORMAL = Memo(normalize)
_OF_A_LIST = re.compile(r"(?:listed|names):-?\d+:(\d+)")  # A predicate, with the number of its gazetteer.


class FullRecognizer(ArabicRecognizer):
    """A model of the default recipe."""

    task, shipped = "ner", "ner"
    entries = (
        *window("w", -2, -1, 0, 1, 2),
        *window("bare ends classes listed role", -1, 0, 1),
        *window("stem affixes letters triples names", 0),
        *window("lead", 0, 1),
        *("w:-1+w:0", "w:0+w:1", "w:-1+lead:0", "lead:0+w:1", "lead:-1+lead:0"),
        *window("sketch", -2, 2),
        *("sketch:-1+sketch:0", "sketch:0+sketch:1", "sketch:-1+sketch:0+sketch:1"),
        *window("memory", -1, 0, 1),
    )
    options = replace(BASE_OPTIONS, sigma_square=1, num_iterations=35, margin=4, temperature=2.75)

    def attributes(self) -> Mapping[str, Attribute]:
        classes = self.morphology.classes
        self._matcher = NameMatcher(self.gazetteers, classes)
        return (
            word_attributes(classes)
            | list_attributes(classes, self.gazetteers)
            | _recalling(classes, read_memory(self.folder))
            | {UNFOLDED: Attribute(_unless_usual, UNFOLDED)}
        )

    def columns(self, doc: Doc) -> Columns:
        columns = {WORD: doc[WORD], "names": self._matcher.marks(doc[WORD], doc.lengths)}
        if UNFOLDED in self.template.columns:
            columns[UNFOLDED] = _unfolded(doc)
        if RECALLED in doc:
            columns[RECALLED] = doc[RECALLED]
        return columns | {SPELLING: self.encoder_words(doc)} if self.is_accurate else columns

    def label(self, tokens: Doc, confidence: bool) -> Doc:
        """A sentence that may have a surname from elsewhere in its text is labelled again, with that in mind."""
        labelled = super().label(tokens, confidence)
        if places := missed_mentions(labelled, self._person, self.morphology.classes):
            sentences, kept = sentences_with(tokens, places)
            recalling = copy.copy(self)
            recalling.labeller = self.labeller.plus(Recall(self.labels, self._person))
            again = ArabicRecognizer.label(recalling, sentences, confidence)
            for name in (ENTITY, CONFIDENCE) if confidence else (ENTITY,):
                for at, value in zip(kept, again[name], strict=True):
                    labelled[name][at] = value
        return labelled

    @cached_property
    def _person(self) -> str:
        return known_type(PERSON_TYPES[0], types_of(self.labels))

    def encoder_words(self, tokens: Doc) -> Sequence[str]:
        """An encoder knows words with their hamzas and their digits."""
        return list(map(_NORMAL.__getitem__, tokens[WRITTEN]))

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
        gazetteers: Iterable[Gazetteer] = (),
        morphology: Morphology | None = None,
        model_labelled: Iterable[Sentence] = (),
    ) -> "FullRecognizer":
        """Train with some gazetteers beside our own. `morphology` is the shipped model's by default."""
        corpora, morphology = (
            weighted(cls.learnable(sentences), cls.gold(model_labelled)),
            morphology or Morphology(),
        )
        classes = morphology.classes
        forms = forms_by(classes)
        parts = [
            (read_as(forms, part).with_labels_of(part), weight)
            for corpus, weight in corpora
            for part in _parts(corpus)
        ]
        *memories, memory = jackknife([_stems_and_tags(classes, part) for part, _ in parts])
        own, given = own_gazetteers(), list(gazetteers)
        stage = cls.with_lists(template, [*own, *given], morphology, {MEMORY_FILE: format_memory(memory)})
        examples = Examples()
        for (part, weight), others in zip(parts, memories, strict=True):
            stage.add_examples(
                examples, part, weight, stage.template.with_attributes(_recalling(classes, others))
            )
        stage.fit(examples.dataset(), options or cls.options, observe)
        assert isinstance(stage.folder, Draft) and stage.folder.model
        weighed = {int(match[1]) for match in map(_OF_A_LIST.match, stage.folder.model.predicates) if match}
        for number, gazetteer in enumerate(given):
            if len(own) + number not in weighed:
                warn_of_no_weight(gazetteer, number + 1)
        return stage

    def finished(self, model: Model, options: Options) -> tuple[Model, Options]:
        return super().finished(_favour_names(model).without_small_weights(SMALLEST_WEIGHT), options)


def _parts(corpus: Doc) -> Iterator[Doc]:
    """Cut a corpus into stretches, so that the sentences of an article mostly stay together."""
    sentences = list(corpus)
    for low, high in pairwise(len(sentences) * number // PARTS for number in range(PARTS + 1)):
        yield Doc.of(sentences[low:high])


def _stems_and_tags(classes: WordClasses, part: Doc) -> Iterator[tuple[str, str]]:
    return zip((classes.split(form).stem for form in part[WORD]), part[TAG], strict=True)


def _unless_usual(spelling: str) -> Values:
    return () if spelling == USUAL else (spelling,)


def _unfolded(tokens: Doc) -> list[str]:
    """Keep the spelling of the few words that folding confuses, as it does the name علي and the preposition على."""
    forms, written = tokens[WORD], tokens[WRITTEN]
    column = [USUAL] * len(forms)
    for at in compress(count(), map(_LOOKALIKES.__contains__, forms)):
        if PERSIAN_YEH not in written[at]:  # That one letter stands for both.
            column[at] = _NORMAL[written[at]]
    return column


def _favour_names(model: Model) -> Model:
    """Lower O's weight for each `lead`, of which every word has exactly one."""
    weights = model.weights.copy()
    leads = [row for row, name in enumerate(model.predicates) if name.startswith("lead:0:")]
    if OUTSIDE in model.labels:
        chosen = np.isin(model.entry_predicates, leads) & (model.entry_states == model.labels.index(OUTSIDE))
        weights[model.entry_features[chosen]] -= RECALL_BIAS
    return replace(model, weights=weights)


def _recalling(classes: WordClasses, memory: Memory) -> dict[str, Attribute]:
    return {"memory": Attribute(partial(_recall, memory), view=classes.split)}


def _recall(memory: Memory, split: Split) -> Values:
    return (memory.get(split.stem, "?"),)
