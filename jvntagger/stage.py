"""`Stage`: a trained labeller with five verbs, which are load, apply, train, score and save."""

import copy
import inspect
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, pairwise
from typing import Any, ClassVar, TypeVar

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.features import generate_features
from jflexcrfs.formats.manifest import Manifest
from jflexcrfs.model import NO_FEATURE, Model
from jflexcrfs.options import Options
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jflexcrfs.training import Observer, fit_weights
from jvntagger.doc import CONFIDENCE, TAG, UNIVERSAL, UNIVERSAL_TAGS, WORD, Doc, Sentence
from jvntagger.features import Attribute, Labeller, Scorer, Template, TemplateFile
from jvntagger.features.examples import Examples
from jvntagger.features.folder import Draft, StageFolder, replacing_stage
from jvntagger.features.scorer import Columns
from jvntagger.formats.corpus import Dialect, Faults, read_corpora, refuse
from jvntagger.scores import Report, TagReport
from jvntagger.tasks import TASKS, shipped_model, stage_class

Some = TypeVar("Some", bound="Stage")
Item = TypeVar("Item")
Counts = dict[Item, float]
Step = Callable[[Doc], Doc]

JACKKNIFE_FOLDS = 10
MODEL_LABELLED_WEIGHT = 1 / 3  # What such a sentence counts in training, where a gold one counts 1.

_CHUNK = re.compile(r"(\S+)")


class Stage:
    """Gives each token a label. It can be pickled, and threads may share it.

    A new task sets `task`, `language` and `entries`, defines `attributes`, and gets a line in `TASKS`. The
    other members are there for the tasks that need them.
    """

    task: ClassVar[str]
    language: ClassVar[str]
    entries: ClassVar[Sequence[str]]  # The template that training uses by default.
    options: ClassVar[Options] = Options(
        cp_rare_threshold=0, f_rare_threshold=0, sigma_square=4, precondition=True
    )
    shipped: ClassVar[str | None] = None  # The name of the model that `load` opens by default.
    column: ClassVar[str] = TAG  # Where `apply` puts the labels.
    report: ClassVar[type[Report]] = TagReport
    dialect: ClassVar[Dialect] = Dialect()
    list_readers: ClassVar[
        Mapping[str, Callable[..., Any]]
    ] = {}  # For each list of `train`, what reads its files.
    has_every_edge: ClassVar[bool] = False  # Whether training may learn to rule out moves that it never sees.
    encoder_weight: ClassVar[float] = 2.0  # What an encoder's log-odds count, beside the template's scores.
    shipped_adapter: ClassVar[str | None] = None  # For a model that has no adapter of its own.
    is_accurate = False
    compose = True  # Whether tokens are looked up in NFC.

    def __init__(self, folder: StageFolder) -> None:
        self.folder = folder
        check_task(folder, self.task)
        self.template = folder.template.bind(self.attributes(), compose=self.compose)

    def __getstate__(self) -> dict[str, Any]:
        # Another machine may not have the folder, so nothing is left to be loaded later.
        return {**vars(self), "labeller": self.labeller}

    def __call__(self, doc: Doc) -> Doc:
        """Apply this stage as a step before another."""
        return self.apply(doc)

    # The five verbs.

    @classmethod
    def load(cls: type[Some], model_dir: StrPath | None = None, **settings: Any) -> Some:
        """Open a model folder or, if none is named, the shipped one."""
        if model_dir is None and cls.shipped is None:
            raise UsageError(f"no model is shipped for the task {cls.task!r}; name one with --model")
        folder = StageFolder(shipped_model(str(cls.shipped)) if model_dir is None else model_dir)
        return cls(folder, **settings).ready()

    def apply(self, doc: Doc, *, confidence: bool = False) -> Doc:
        """Give the tokens their labels and, on request, each label's probability."""
        columns = self.columns(doc)
        if not confidence:
            return self.with_labels(doc, self.labeller.tag(columns, doc.lengths))
        labels, confidences = self.labeller.tag_with_confidence(columns, doc.lengths)
        return self.with_labels(doc.with_columns({CONFIDENCE: confidences}), labels)

    @classmethod
    def train(
        cls: type[Some],
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
        model_labelled: Iterable[Sentence] = (),
    ) -> Some:
        """Learn from gold sentences, and less from `model_labelled` ones. The same input gives the same model."""
        stage = cls.untrained(template)
        return stage.fit(
            stage.examples(cls.gold(sentences), cls.gold(model_labelled)), options or cls.options, observe
        )

    def score(self, sentences: Iterable[Sentence]) -> Report:
        """Label the words of gold sentences, and count what agrees."""
        gold = self.gold(sentences)
        return self.tag_report(gold, self.apply(gold)[self.column])

    def save(self, path: StrPath) -> None:
        """Write the folder. An older model there is replaced whole, and survives any failure."""
        with replacing_stage(path) as stage:
            self.folder.write(stage)
            Manifest.describing(stage, self.task, self.language).write(stage)

    # With a pretrained encoder. These need the `neural` extra.

    def accurate(self: Some, encoder: StrPath | None = None) -> Some:
        """Give this stage with the scores of its adapter added. `encoder` names a copy of the adapter's encoder."""
        from jvntagger.encoder.scorer import TEMPERATURE, EncoderScorer

        if self.is_accurate:
            return self
        stage = copy.copy(self)
        scorer = EncoderScorer(self.folder, self.shipped_adapter, self.labels, encoder, self.encoder_weight)
        stage.labeller, stage.is_accurate = self.labeller.plus(scorer, temperature=TEMPERATURE), True
        return stage

    def train_adapter(
        self, sentences: Iterable[Sentence], encoder: str, progress: Callable[[str], None]
    ) -> None:
        """Fine-tune an encoder on gold sentences, for a stage that has just been trained to keep in its folder."""
        from jvntagger.encoder.training import train_adapter

        assert isinstance(self.folder, Draft)
        tokens = self.tokens(self.gold(sentences))
        seen = tokens.with_columns({WORD: list(self.encoder_words(tokens))})
        self.folder.files |= train_adapter(encoder, {self.task: [one[:2] for one in seen]}, progress).files()

    # What a task may define.

    def attributes(self) -> Mapping[str, Attribute]:
        """Give the kinds that a template may name, with any lists that they need from `self.folder`."""
        raise NotImplementedError

    def scorers(self, labeller: Labeller) -> Sequence[Scorer]:
        """Give the scorers that add to the template's, such as rules that forbid some labels."""
        return ()

    def cut(self, doc: Doc) -> Doc:
        """Cut raw texts into sentences of tokens."""
        return cut_at_blanks(doc)

    def steps(self, *, segmented: bool = False) -> list[Step]:
        """Give what raw texts go through before this stage. If they are `segmented`, blanks part their words."""
        return [cut_at_blanks if segmented else self.cut]

    def columns(self, doc: Doc) -> Columns:
        """Give what the scorers read."""
        return {WORD: doc[WORD]}

    def encoder_words(self, tokens: Doc) -> Sequence[str]:
        """Give what an encoder reads. If that is not the scorers' WORD, `columns` gives it as SPELLING."""
        return self.columns(tokens)[WORD]

    def for_corpus(self, corpus: Doc) -> "Stage":
        """Give the one model that suits a corpus, where this stage stands for several."""
        return self

    def tokens(self, corpus: Doc) -> Doc:
        """Give a gold corpus as the tokens and the labels that the labeller works with."""
        return corpus

    def as_corpus(self, labelled: Doc) -> Doc:
        """Give what `apply` gave, as sentences to train on."""
        return Doc.of(zip(labelled.by_sentence(WORD), labelled.by_sentence(self.column), strict=True))

    def with_labels(self, doc: Doc, labels: list[str]) -> Doc:
        """Put the labels, and what follows from them, into a Doc."""
        return doc.with_columns(
            {self.column: labels, UNIVERSAL: labels} if self.has_universal_tags else {self.column: labels}
        )

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        """Bring gold labels, from files or from Python, into the task's own scheme. Doing so twice changes nothing."""
        return corpus

    def finished(self, model: Model, options: Options) -> tuple[Model, Options]:
        """Give a newly trained model, and the options of its decoding, their last touches."""
        return model, options

    def knows(self, word: str) -> bool:
        """Say whether training saw a word. A stage that cannot tell says yes."""
        return True

    # What the verbs share.

    @cached_property
    def labeller(self) -> Labeller:
        """The model at work. A stage that is only trained and saved never pays for it."""
        labeller = Labeller(self.folder.decoder_for(self.template), self.template)
        return labeller.plus(*self.scorers(labeller), temperature=self.folder.options.temperature)

    def ready(self: Some) -> Some:
        """Open the model now, so that a damaged one is refused before any work, and give this stage."""
        _ = self.labeller
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        """The model's labels."""
        return self.labeller.labels

    @cached_property
    def has_universal_tags(self) -> bool:
        """Whether the labels are those of Universal Dependencies."""
        return self.column == TAG and UNIVERSAL_TAGS.issuperset(self.labels)

    @property
    def sources(self) -> list[str]:
        """The files on which this stage's output depends."""
        return list(map(self.folder.locate, self.folder.parts))

    @classmethod
    def read(
        cls,
        paths: StrPath | Iterable[StrPath],
        encoding: str = "utf-8",
        *,
        report: Faults = refuse,
        tagset: Collection[str] = (),
        field: int | None = None,
    ) -> Doc:
        """Read corpora. From CoNLL-U, the labels are in the `field` that is given, or that has the `tagset`."""
        dialect = cls.dialect._replace(tagset=tagset or cls.dialect.tagset, field=field)
        return cls.prepare(read_corpora(paths, encoding, dialect, report), report)

    @classmethod
    def gold(cls, sentences: Iterable[Sentence]) -> Doc:
        """Take labelled sentences as `read` would."""
        return cls.prepare(Doc.of(sentences), refuse)

    @classmethod
    def untrained(
        cls: type[Some],
        template: TemplateFile | None,
        files: Mapping[str, bytes] | None = None,
        **settings: Any,
    ) -> Some:
        """Make a stage that can describe tokens, given the lists of its folder, but that has no weights yet."""
        return cls(Draft(template or TemplateFile("", cls.task, list(cls.entries)), files or {}), **settings)

    def examples(self, tokens: Doc, model_labelled: Doc | None = None) -> Dataset:
        """Give the training data of some gold tokens, and of any model-labelled ones."""
        examples = Examples()
        for corpus, weight in weighted(tokens, model_labelled or Doc()):
            self.add_examples(examples, corpus, weight)
        return examples.dataset()

    def add_examples(
        self, examples: Examples, tokens: Doc, weight: float = 1, template: Template | None = None
    ) -> None:
        """Describe labelled `tokens` by this stage's template, or by a variant of it."""
        examples.add(template or self.template, self.columns(tokens), tokens.lengths, tokens[TAG], weight)

    def fit(self: Some, data: Dataset, options: Options, observe: Observer | None) -> Some:
        """Give an untrained stage its weights."""
        assert isinstance(self.folder, Draft)
        model = generate_features(data, options)
        if self.has_every_edge and model.order == 1:
            model = _with_every_edge(model)
        self.folder.model, self.folder.options = self.finished(
            fit_weights(model, data, options, observe), options
        )
        return self

    def tag_report(self, gold: Doc, tags: Sequence[str], *, mapped: bool = False) -> TagReport:
        """Compare a label for each token with the gold one."""
        pairs = list(zip(gold[TAG], tags, strict=True))
        is_new = Memo(lambda word: not self.knows(word))
        return TagReport(
            Counter(pairs), Counter(compress(pairs, map(is_new.__getitem__, gold[WORD]))), mapped=mapped
        )


def check_task(folder: StageFolder, *tasks: str) -> None:
    """Refuse the folder of another task."""
    if folder.template.task not in tasks:
        raise FormatError(
            f"{folder.template.path}: this is for the task {excerpt(folder.template.task)}, not {tasks[0]!r}"
        )


def load_stage(model_dir: StrPath, tasks: Sequence[str] = (), **settings: Any) -> Stage:
    """Open a model folder of any task, or of one of some `tasks`."""
    folder = StageFolder(model_dir)
    if tasks:
        check_task(folder, *tasks)
    if (task := folder.template.task) not in TASKS:
        raise FormatError(
            f"{folder.template.path}: unknown task {excerpt(task)}; the tasks are {', '.join(TASKS)}"
        )
    stage: type[Stage] = stage_class(task)
    return stage(folder, **accepted(stage, settings, task)).ready()


def accepted(function: Callable[..., Any], settings: Mapping[str, Any], task: str) -> dict[str, Any]:
    """Give the settings that are set, and refuse one that a task's function has no keyword for."""
    given = {name: value for name, value in settings.items() if value}
    for name in given.keys() - inspect.signature(function).parameters.keys() if given else ():
        raise UsageError(f"--{name.replace('_', '-')} has no use in the task {task!r}")
    return given


def cut_at_blanks(doc: Doc) -> Doc:
    """Take each line as a sentence, and white space as what parts its words."""
    return doc.cut_by(_CHUNK, line_lengths)


def line_lengths(pieces: list[str]) -> list[int]:
    """Count the tokens on each line that has any, given a text as `Doc.cut_by` cuts it."""
    gaps = pieces[::2]
    ends = {0, len(gaps) - 1, *(at for at, gap in enumerate(gaps) if "\n" in gap or "\r" in gap)}
    return [end - start for start, end in pairwise(sorted(ends))]


def weighted(gold: Doc, model_labelled: Doc) -> list[tuple[Doc, float]]:
    """Give the corpora that have sentences, each with what a sentence of it counts in training."""
    if not model_labelled.lengths:
        return [(gold, 1.0)]
    return [(gold, 1.0), (model_labelled, MODEL_LABELLED_WEIGHT)]


def jackknifed(
    corpora: Sequence[tuple[Doc, float]], count: Callable[[Doc], Counter[Item]]
) -> tuple[Counts[Item], Iterator[tuple[Counts[Item], list[tuple[Doc, float]]]]]:
    """Count something in weighted corpora. Give the totals and, for each fold, the other folds' totals and its parts.

    A list that is learned from the training data knows every training word, so a model would trust it too
    far. Describing each fold by the list of the others shows the model how often new words come. Fold k has
    every tenth sentence of each corpus, from the kth.
    """
    sentences = [(list(corpus), weight) for corpus, weight in corpora]
    folds = [
        [
            (Doc.of(listed[fold::JACKKNIFE_FOLDS]), weight)
            for listed, weight in sentences
            if len(listed) > fold
        ]
        for fold in range(JACKKNIFE_FOLDS)
    ]
    counts = [_added((count(part), weight) for part, weight in parts) for parts in folds]
    totals = _added((one, 1) for one in counts)
    others = ({key: total - own.get(key, 0) for key, total in totals.items()} for own in counts)
    return totals, ((rest, parts) for rest, parts in zip(others, folds, strict=True) if parts)


def _added(counts: Iterable[tuple[Mapping[Item, float], float]]) -> Counts[Item]:
    totals: Counts[Item] = {}
    for one, weight in counts:
        for key, count in one.items():
            totals[key] = totals.get(key, 0) + weight * count
    return totals


def _with_every_edge(model: Model) -> Model:
    edges = model.edge_features[0].copy()
    unseen = np.flatnonzero(edges == NO_FEATURE)
    edges.flat[unseen] = len(model.weights) + np.arange(len(unseen))
    return replace(model, edge_features=(edges,), weights=np.append(model.weights, np.zeros(len(unseen))))
