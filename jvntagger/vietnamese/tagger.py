"""The Vietnamese part-of-speech tagger, for Java's models and for ours."""

import os
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice

from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, local_path
from jflexcrfs.training import Observer
from jflexcrfs.writing import encode
from jvntagger.doc import FORM, TAG, UNIVERSAL, UNIVERSAL_TAGS, WORD, Doc, Sentence, Tagged
from jvntagger.features import Attribute, Template, TemplateFile
from jvntagger.features.examples import Examples
from jvntagger.features.folder import StageFolder
from jvntagger.features.scorer import Columns
from jvntagger.features.templatefile import JAVA_TASK
from jvntagger.formats.corpus import Dialect, Faults, refuse
from jvntagger.scores import Report
from jvntagger.stage import Stage, Step, jackknifed, weighted
from jvntagger.vietnamese import classpath
from jvntagger.vietnamese.attributes import (
    CLASS_KINDS,
    DEFAULT_ENTRIES,
    DICTIONARY_ENTRIES,
    ENTRY_KINDS,
    own_attributes,
)
from jvntagger.vietnamese.classpath import DICTIONARY_FILE, PACKAGES
from jvntagger.vietnamese.dictionary import (
    Dictionary,
    format_dictionary,
    load_dictionary,
    read_dictionaries,
    respelled,
)
from jvntagger.vietnamese.java_attributes import is_mark, java_attributes
from jvntagger.vietnamese.segmenter import Segmenter, cut_joined, joined_words, sentences_of_lines
from jvntagger.vietnamese.tagclasses import (
    CLASSES_FILE,
    TagClasses,
    class_key,
    count_tags,
    format_classes,
    learn_classes,
    read_classes,
)
from jvntagger.vietnamese.tagset import TAGS, universal_tag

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
CONTEXTS_PER_WORD = 8
CONTEXT_REACH = 3
# Below 1, so that what joins a listed word to a borrowed neighbour, and is met once, gets no weight.
LISTED_WEIGHT = 0.5
STRETCH_PER_MARGIN = 0.3  # Measured on development articles, as written and respelled.


class Tagger(Stage):
    """Tags words, whose syllables are parted by spaces or by `_`.

    A legacy model's `dictionary` may be named, or else is sought on the `class_path`, under Java's `package`.
    With `exact`, the predicates are those that Java's tagger makes, and not those that it trained on.
    """

    task, language, shipped = JAVA_TASK, "vi", "crfs"
    shipped_adapter = "adapter"
    entries = DEFAULT_ENTRIES
    dialect = Dialect(tagset=TAGS)
    encoder_weight = 1.3
    list_readers = dict.fromkeys(("dictionary", "learn_from"), read_dictionaries)

    def __init__(
        self,
        folder: StageFolder,
        *,
        dictionary: StrPath | None = None,
        class_path: str | None = None,
        package: str = PACKAGES[0],
        exact: bool = False,
    ) -> None:
        self._named = None if dictionary is None else local_path(dictionary)
        self._class_path, self._package, self._exact, self.compose = class_path, package, exact, not exact
        self._outside: list[str] = []
        if self._named is not None:
            os.stat(self._named)  # A misspelt name is an error even where the template has no use for it.
        super().__init__(folder)

    def attributes(self) -> Mapping[str, Attribute]:
        kinds = self.folder.template.kinds
        load = (
            partial(load_dictionary, self._find_dictionary(kinds), compose=self.compose)
            if kinds & {"dict", *ENTRY_KINDS}
            else None
        )
        borders = not self._exact or self._package == PACKAGES[0]
        javas = java_attributes(
            load() if load and "dict" in kinds else {}, exact=self._exact, borders=borders
        )
        entries = load(respell=True) if load and kinds.intersection(ENTRY_KINDS) else {}
        return javas | own_attributes(self._classes if kinds.intersection(CLASS_KINDS) else {}, entries)

    def _find_dictionary(self, kinds: set[str]) -> classpath.Found:
        folder = self.folder
        if self._named is not None:
            found = classpath.read_file(self._named)
        elif (
            folder.has(DICTIONARY_FILE) or folder.has(CLASSES_FILE) or not kinds <= java_attributes({}).keys()
        ):
            # A model that we trained keeps its own, and no other will do.
            path = folder.locate(DICTIONARY_FILE)
            return classpath.Found(folder.read(DICTIONARY_FILE), path, path)
        else:
            found = classpath.search(folder.path or ".", self._class_path, self._package)
        self._outside.append(found.file)
        return found

    @cached_property
    def _classes(self) -> TagClasses:
        return read_classes(self.folder)

    @property
    def sources(self) -> list[str]:
        return super().sources + self._outside

    def steps(
        self,
        *,
        segmented: bool = False,
        segmenter: StrPath | Segmenter | None = None,
        words: Iterable[str] = (),
    ) -> list[Step]:
        """Raw text goes through a `segmenter`, by default the shipped one, which keeps `words` whole."""
        if segmented:
            return [cut_joined]
        segmenter = segmenter if isinstance(segmenter, Segmenter) else Segmenter.load(segmenter)
        return [*segmenter.steps(words=words), segmenter, _with_capitals_lowered]

    def columns(self, doc: Doc) -> Columns:
        return {WORD: doc[FORM if FORM in doc else WORD]}

    def with_labels(self, doc: Doc, labels: list[str]) -> Doc:
        words = doc[WORD]
        universal = labels if self.has_universal_tags else lambda: list(map(universal_tag, words, labels))
        return sentences_of_lines(doc.with_columns({TAG: labels, UNIVERSAL: universal}))

    def knows(self, word: str) -> bool:
        """A word is known if it has a class or, in a legacy model, a predicate."""
        if self.folder.has(CLASSES_FILE):
            return class_key(word) in self._classes
        return self.labeller.weights_of(f"w:0:{word}") is not None

    def score(self, sentences: Iterable[Sentence]) -> Report:
        """Score the tags or, where the gold ones are universal and the model's are not, the nearest universal ones."""
        gold = self.gold(sentences)
        tags = set(gold[TAG])
        mapped = tags <= UNIVERSAL_TAGS and not tags & set(self.labels) - {"X"}
        return self.tag_report(gold, self.apply(gold)[UNIVERSAL if mapped else TAG], mapped=mapped)

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        """Write `_` inside words, and refuse files that have different tag sets."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in corpus:
            counts[sentence.source].update(sentence.tags)
        universal, legacy = (
            [
                source
                for source, tags in counts.items()
                if 2 * sum(tags[tag] for tag in tagset if tag != "X") > tags.total()
            ]
            for tagset in (UNIVERSAL_TAGS, TAGS)
        )
        if universal and legacy:
            raise FormatError(
                f"{universal[0]} has universal tags and {legacy[0]} has JVnTagger's; give files of one tag set"
            )
        return joined_words(corpus)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        tagger: str = "crfs",
        template: TemplateFile | None = None,
        options: Options | None = None,
        dictionary: Dictionary | None = None,
        learn_from: Dictionary | None = None,
        model_labelled: Iterable[Sentence] = (),
    ) -> "Tagger":
        """Train a CRF or, if `tagger` is `maxent`, a MaxEnt model.

        The model keeps a `dictionary` in its folder and consults it. It keeps no copy of `learn_from`: a teacher
        consults that list and labels its words in borrowed sentences, and the model learns weights from them.
        `model_labelled` sentences count less than gold ones.
        """
        gold = cls.gold(sentences)
        corpora = weighted(gold, cls.gold(model_labelled))
        options = _options(tagger, options, sum(len(corpus[WORD]) for corpus, _ in corpora))
        file = template or TemplateFile("", cls.task, DEFAULT_ENTRIES + DICTIONARY_ENTRIES * bool(dictionary))
        consults = bool(file.kinds.intersection(["dict", *ENTRY_KINDS]))
        if consults != bool(dictionary):
            fault = (
                "needs a dictionary; name one with --dictionary"
                if consults
                else "has no use for a dictionary"
            )
            raise FormatError(f"{file.path}: the template {fault}")
        totals, folds = jackknifed(corpora, count_tags)
        files = {CLASSES_FILE: format_classes(learn_classes(totals))}
        if dictionary:
            files[DICTIONARY_FILE] = encode(format_dictionary(dictionary))
        stage, examples, entries = cls.untrained(file, files), Examples(), respelled(dictionary or {})
        for others, parts in folds:
            fold = stage.template.with_attributes(own_attributes(learn_classes(others), entries))
            for part, weight in parts:
                examples.add(fold, part.columns, part.lengths, part[TAG], weight)
                if not template:
                    _add_bare_endings(examples, fold, part, weight)
        if learn_from:
            teacher = cls.train(gold, observe, dictionary=learn_from)
            _add_listed(examples, stage, teacher, learn_from, gold)
        return stage.fit(examples.dataset(), options, observe)

    def finished(self, model: Model, options: Options) -> tuple[Model, Options]:
        """Shrink the weights that a margin has stretched, so that confidences are probabilities. No tag changes."""
        return replace(model, weights=model.weights / (1 + STRETCH_PER_MARGIN * options.margin)), options

    def as_corpus(self, labelled: Doc) -> Doc:
        return super().as_corpus(labelled.with_columns(self.columns(labelled)))


@dataclass(frozen=True)
class TaggerRecipe:
    """The settings of `Tagger.train`, kept for any corpus."""

    tagger: str = "crfs"
    template: TemplateFile | None = None
    dictionary: Dictionary = field(default_factory=dict)
    learn_from: Dictionary = field(default_factory=dict)
    options: Options | None = None

    def train(self, sentences: Iterable[Sentence], observe: Observer | None = None) -> Tagger:
        """Train on tagged sentences. The same input always gives the same model."""
        return Tagger.train(sentences, observe, **vars(self))


def read_corpus(
    path: StrPath, encoding: str = "utf-8", *, report: Faults = refuse, conllu_tag: int | None = None
) -> Iterator[Tagged]:
    """Yield the sentences of a tagged file or folder, with `_` for the spaces in a word.

    `report` is told of each bad line, whose sentence is left out. `conllu_tag` is the field that holds the
    tag in CoNLL-U: 3 for the universal one, 4 for the other. By default it is 4 if that has JVnTagger's tags.
    """
    return iter(Tagger.read(path, encoding, report=report, field=conllu_tag))


def checked_words(words: Iterable[str]) -> list[str]:
    """Refuse a string where a sentence's words belong, and an empty word."""
    if isinstance(words, str):
        raise TypeError(f"expected a list of words, found the string {excerpt(words)}; `tagging` takes text")
    listed = list(words)
    if not all(listed):
        raise FormatError("a word is empty")
    return listed


def _with_capitals_lowered(doc: Doc) -> Doc:
    """In a sentence of capitals, the tagger would take every word for a name."""
    forms = words = doc[WORD]
    for start, end in doc.bounds():
        if end - start > 2 and not words[start + 1].islower() and " ".join(words[start:end]).isupper():
            forms = list(words) if forms is words else forms
            forms[start:end] = map(str.lower, words[start:end])
    return doc if forms is words else doc.with_columns({FORM: forms})


def _options(tagger: str, given: Options | None, tokens: int) -> Options:
    if tagger not in ("crfs", "maxent"):
        raise FormatError(f"the tagger must be crfs or maxent, not {tagger!r}")
    options = CRF_OPTIONS if tagger == "crfs" else MAXENT_OPTIONS
    if given:
        return replace(given, order=options.order and (given.order or 1))
    return options if tokens >= PRUNED_FROM_TOKENS else replace(options, min_weight=0)


def _add_bare_endings(examples: Examples, template: Template, corpus: Doc, weight: float) -> None:
    """Add the last two words of some sentences, without the mark after them.

    Where nearly every sentence ends in a mark, a model would take any last word for one.
    """
    chosen = islice(corpus, BARE_ENDING_EVERY - 1, None, BARE_ENDING_EVERY)
    bare = Doc.of((words[:-1], tags[:-1]) for words, tags, *_ in chosen if is_mark(words[-1]))
    kept = [at >= length - 2 for length in bare.lengths for at in range(length)]
    examples.add(template, bare.columns, bare.lengths, bare[TAG], weight, kept=kept)


def _add_listed(
    examples: Examples, student: Tagger, teacher: Tagger, listed: Dictionary, corpus: Doc
) -> None:
    """Put each listed word that is rare in the corpus in other rare words' places, for the teacher to label."""
    counts = Counter(class_key(word).lower() for word in corpus[WORD])
    places = [
        (words[max(0, at - CONTEXT_REACH) : at], words[at + 1 : at + 1 + CONTEXT_REACH])
        for words, *_ in corpus
        for at, word in enumerate(words)
        if _is_plain(word) and counts[class_key(word)] <= RARE_COUNT
    ] or [([], [])]
    choose = random.Random(0).choice
    new = [word for word in sorted(respelled(listed)) if _is_plain(word) and counts[word] <= RARE_COUNT]
    chosen = [(word, *choose(places)) for word in new for _ in range(CONTEXTS_PER_WORD)]
    texts = Doc.of_words([*before, word, *after] for word, before, after in chosen)
    kept = [at == len(before) for _, before, after in chosen for at in range(len(before) + 1 + len(after))]
    tags = teacher.labeller.tag({WORD: texts[WORD]}, texts.lengths)
    examples.add(student.template, texts.columns, texts.lengths, tags, LISTED_WEIGHT, kept=kept)


def _is_plain(word: str) -> bool:
    return word.islower() and word.replace("_", "").isalpha() and word.count("_") < 3
