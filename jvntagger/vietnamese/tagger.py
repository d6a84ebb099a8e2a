"""Training a tagger."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import Observer, train
from jvntagger.features import WORD, Template, TemplateFile
from jvntagger.features.templatefile import JAVA_TASK
from jvntagger.features.trained import Trained, splits
from jvntagger.formats.corpus import Tagged
from jvntagger.vietnamese.attributes import (
    CLASS_KINDS,
    DEFAULT_ENTRIES,
    DICTIONARY_ENTRIES,
    ENTRY_KINDS,
    own_attributes,
)
from jvntagger.vietnamese.dictionary import DICTIONARY_FILE, Dictionary, format_dictionary, respelled
from jvntagger.vietnamese.java_attributes import is_mark, java_attributes
from jvntagger.vietnamese.tagclasses import CLASSES_FILE, TagClasses, class_key, format_classes, learn_classes

CRF_OPTIONS = Options(
    cp_rare_threshold=0,
    f_rare_threshold=0,
    num_iterations=40,
    sigma_square=0.5,
    margin=3,
    precondition=True,
    min_weight=0.15,
)
MAXENT_OPTIONS = replace(CRF_OPTIONS, order=0)
# Pruning costs a small corpus accuracy, and saves it nothing that matters.
PRUNED_FROM_TOKENS = 100_000
BARE_ENDING_EVERY = 4
RARE_COUNT = 2
LESSONS_PER_WORD = 8
LESSON_REACH = 3


@dataclass(frozen=True)
class TaggerRecipe:
    """How to train a tagger.

    The model keeps a `dictionary` in its folder and consults it. It keeps no copy of `learn_from`: a teacher
    consults that list and labels its words in borrowed sentences, and the model learns weights from them.
    """

    kind: str = "crfs"
    template: TemplateFile | None = None
    dictionary: Dictionary = field(default_factory=dict)
    learn_from: Dictionary = field(default_factory=dict)
    options: Options | None = None

    def train(self, sentences: Iterable[Tagged], observe: Observer | None = None) -> Trained:
        """Train on tagged sentences. The same input always gives the same model."""
        sentences = list(sentences)
        file = self.template or TemplateFile(
            "", JAVA_TASK, DEFAULT_ENTRIES + DICTIONARY_ENTRIES * bool(self.dictionary)
        )
        consults = bool(file.kinds.intersection(["dict", *ENTRY_KINDS]))
        if consults != bool(self.dictionary):
            fault = (
                "needs a dictionary; name one with --dictionary"
                if consults
                else "has no use for a dictionary"
            )
            raise FormatError(f"{file.path}: the template {fault}")
        javas, folded = java_attributes(self.dictionary), respelled(self.dictionary)

        def bind(classes: TagClasses) -> Template:
            return file.bind(javas | own_attributes(classes, folded))

        classes = learn_classes(sentences)
        template = bind(classes)
        parts: Iterable[tuple[Template, Sequence[Tagged]]] = [(template, sentences)]
        if file.kinds.intersection(CLASS_KINDS):
            parts = ((bind(learn_classes(others)), part) for others, part in splits(sentences))
        examples = (example for fold, part in parts for example in self._examples(fold, part))
        lessons = self._lessons(sentences, template, observe) if self.learn_from else []
        options = self._options(sum(len(sentence.words) for sentence in sentences))
        model = train(Dataset.of(chain(examples, lessons)), options, observe)
        files = {CLASSES_FILE: format_classes(classes)}
        if self.dictionary:
            files[DICTIONARY_FILE] = format_dictionary(self.dictionary)
        return Trained(JAVA_TASK, model, options, template, files)

    def _examples(self, template: Template, sentences: Sequence[Tagged]) -> Iterator[Labelled]:
        """Yield each sentence and, for the default template, some endings without their punctuation.

        Where nearly every sentence ends in a mark, a model would take any last word for one.
        """
        for number, (words, tags, *_) in enumerate(sentences, 1):
            yield template.contexts({WORD: words}), tags
            if (
                not self.template
                and number % BARE_ENDING_EVERY == 0
                and len(words) > 1
                and is_mark(words[-1])
            ):
                yield template.contexts({WORD: words[:-1]})[-2:], tags[:-1][-2:]

    def _options(self, tokens: int) -> Options:
        if self.kind not in ("crfs", "maxent"):
            raise FormatError(f"the kind of tagger must be crfs or maxent, not {self.kind!r}")
        options = CRF_OPTIONS if self.kind == "crfs" else MAXENT_OPTIONS
        if self.options:
            return replace(self.options, order=options.order and (self.options.order or 1))
        return options if tokens >= PRUNED_FROM_TOKENS else replace(options, min_weight=0)

    def _lessons(
        self, sentences: list[Tagged], template: Template, observe: Observer | None
    ) -> Iterator[Labelled]:
        """Put each listed word that is rare in the corpus in other rare words' places, for the teacher to label."""
        teacher = TaggerRecipe(dictionary=self.learn_from).train(sentences, observe).labeller()
        counts = Counter(class_key(word).lower() for sentence in sentences for word in sentence.words)
        places = [
            (words[max(0, at - LESSON_REACH) : at], words[at + 1 : at + 1 + LESSON_REACH])
            for words, *_ in sentences
            for at, word in enumerate(words)
            if _is_plain(word) and counts[class_key(word)] <= RARE_COUNT
        ] or [([], [])]
        choose = random.Random(0).choice
        new = [
            word
            for word in sorted(respelled(self.learn_from))
            if _is_plain(word) and counts[word] <= RARE_COUNT
        ]
        chosen = [(word, *choose(places)) for word in new for _ in range(LESSONS_PER_WORD)]
        texts = [[*before, word, *after] for word, before, after in chosen]
        for (word, before, _), words, tags in zip(chosen, texts, teacher.tag_sents(texts), strict=True):
            # What joins the word to its borrowed neighbours would take weight, and never be met again.
            context = template.contexts({WORD: words})[len(before)]
            yield [[name for name in context if "+" not in name or word not in name]], [tags[len(before)]]


def _is_plain(word: str) -> bool:
    return word.islower() and word.replace("_", "").isalpha() and word.count("_") < 3
