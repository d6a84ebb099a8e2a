"""The commands that learn and score, for every task: `train`, `evaluate` and `crossval`."""

import inspect
import json
import operator
import os
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import count
from typing import TYPE_CHECKING, Any

from jflexcrfs import __version__
from jflexcrfs.formats.optionfile import read_options
from jflexcrfs.support.console import Progress, say
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.training import Observer
from jmaxent.options import read_maxent_options
from jvntagger.batch import Workers
from jvntagger.cli.options import (
    KEPT_LISTS,
    Arguments,
    check_dictionary,
    command,
    list_encoding,
    list_files,
    refuse_beside,
    switch,
    value,
)
from jvntagger.crossvalidation import Recipe, folds_of, run_trial, smaller_trials
from jvntagger.distilling import model_labelled, plain_lines, remove_checkpoints
from jvntagger.doc import TAG, WORD, Doc
from jvntagger.encoder.adapter import DEFAULT_ENCODER, PINNED_REVISIONS, SETTINGS_FILE, check_extra
from jvntagger.features import read_template
from jvntagger.features.folder import replacing_stage
from jvntagger.formats.cells import text_cell
from jvntagger.formats.corpus import Fault
from jvntagger.formats.layout import UPOS_FIELD, XPOS_FIELD
from jvntagger.pipeline import Pipeline
from jvntagger.plots import check_images, draw_confusions, draw_learning_curve
from jvntagger.scores import Report, SpanReport, TagReport
from jvntagger.stage import Stage, accepted, load_stage
from jvntagger.tasks import DEFAULT_TASK, NAME_TASKS, RECIPES, stage_class

if TYPE_CHECKING:
    from jvntagger.comparison import Mistake

READING = "corpora --encoding --tags"
TRAINING = f"{READING} --task --tagger --template --options --learn-from --gazetteer --list-encoding"
MODEL_OUTPUT = value("DIR", "the model folder to write", required=True)
TUNED_ENCODER = value(
    "NAME|DIR",
    f"also fine-tune this Hugging Face encoder (default: {DEFAULT_ENCODER})",
    nargs="?",
    const=DEFAULT_ENCODER,
)
RECIPE_OPTIONS = ("tagger", "template", "options", "dictionary", "words", "learn_from", "gazetteers")
CHECKPOINTS_SUFFIX = ".labelled"
ENCODER_FILES = ("model.safetensors", "config.json", "tokenizer.json")
CONLLU_FIELDS = {"upos": UPOS_FIELD, "xpos": XPOS_FIELD}
SHOWN_FAULTS = 200
LOGGED_STEPS = 20
WORTH_WORDS = 5000  # Folds that train on fewer are not worth a process.


@command(
    f"{TRAINING} --adapt --teacher --text --accurate",
    output=MODEL_OUTPUT,
    encoder=TUNED_ENCODER,
    **KEPT_LISTS,
)
def train(arguments: Arguments) -> int:
    """Train a model of any task on a corpus, and write its folder."""
    if arguments.adapt is not None:
        return _adapt(arguments, [arguments.task] if arguments.task else [])
    task, corpus = _task_and_corpus(arguments)
    recipe = _recipe(arguments, task)
    inputs = {place.source for place in corpus.places}.union(list_files(arguments))
    if arguments.encoder:
        _check_encoder(arguments.encoder)
    checkpoints = os.path.abspath(arguments.output) + CHECKPOINTS_SUFFIX
    with replacing_stage(arguments.output, inputs) as folder, Progress() as progress:
        if arguments.teacher or arguments.text or arguments.accurate:
            recipe = partial(recipe, **_taught(arguments, task, corpus, checkpoints, _logged(progress)))
        say(f"Training on {len(corpus.lengths):,} sentences, {len(corpus[WORD]):,} words.")
        stage = recipe(corpus, _step_reporter(progress))
        if arguments.encoder:
            stage.train_adapter(corpus, arguments.encoder, _logged(progress))
        stage.save(folder)
    if arguments.teacher:
        remove_checkpoints(checkpoints)
    say(
        f"Wrote {arguments.output}: {stage.folder}."
        + " Its adapter works with --accurate." * bool(arguments.encoder)
    )
    return 0


@command(
    f"{READING} --lang --recipe --adapt --teacher --text --accurate --template --options --gazetteer --list-encoding",
    output=MODEL_OUTPUT,
    encoder=TUNED_ENCODER,
)
def ner_train(arguments: Arguments) -> int:
    """Train a recogniser on words with their entity tags. It keeps its gazetteers."""
    arguments.task = RECIPES[arguments.recipe]
    return train.run(arguments) if arguments.adapt is None else _adapt(arguments, NAME_TASKS)


@command(
    f"{READING} --task --model --accurate --encoder --dictionary --predicted --errors --json --confusion"
)
def evaluate(arguments: Arguments) -> int:
    """Score a model of any task against labelled text, or score another tool's output."""
    if arguments.predicted:
        refuse_beside(arguments, "predicted", "model accurate encoder dictionary")
        return _evaluate_file(arguments, stage_class(arguments.task or DEFAULT_TASK))
    if arguments.model is None and arguments.task == RECIPES["full"]:
        refuse_beside(arguments, "task", "dictionary confusion")
        arguments.baseline = None
        return ner_evaluate.run(arguments)
    if arguments.model is None:
        task: type[Stage] = stage_class(arguments.task or DEFAULT_TASK)
        stage = task.load(**accepted(task, {"dictionary": arguments.dictionary}, task.task))
    else:
        stage = load_stage(
            arguments.model, [arguments.task] if arguments.task else [], dictionary=arguments.dictionary
        )
    check_dictionary(arguments, stage.sources)
    _check_images(arguments, type(stage))
    if arguments.accurate or arguments.encoder:
        stage = stage.accurate(arguments.encoder)
    gold = _read(arguments, type(stage), arguments.corpora, stage.labels)
    report, mistakes = _scored(arguments, stage, gold)
    if isinstance(report, TagReport) and not any(
        one.gold and one.predicted for tag, one in report.by_type.items() if tag != "X"
    ):
        say("The model and the text have no tags in common, so they must use different tag sets.")
    _show(
        arguments, report, {"model": stage.folder.path, "gold_files": arguments.corpora}, [report], mistakes
    )
    return 0


@command(
    f"{READING} --model --lang --accurate --encoder --predicted --errors --json",
    baseline=value("CORPUS", "also score the most frequent tag of each word in this corpus"),
)
def ner_evaluate(arguments: Arguments) -> int:
    """Score a recogniser against tagged words, as conlleval does."""
    from jvntagger import ner

    if arguments.predicted:
        refuse_beside(arguments, "predicted", "model baseline lang accurate encoder")
        return _evaluate_file(arguments, stage_class(RECIPES["full"]))
    opened = ner.Recognizer(arguments.model, lang=arguments.lang).stage
    task = type(opened)
    gold = _read(arguments, task, arguments.corpora)
    stage = opened.for_corpus(gold)
    if arguments.accurate or arguments.encoder:
        stage = stage.accurate(arguments.encoder)
    folder = stage.folder.path
    report, mistakes = _scored(arguments, stage, gold)
    assert isinstance(report, SpanReport)
    facts, rows = {"model": folder, "gold_files": arguments.corpora}, []
    if arguments.baseline:
        baseline = ner.evaluate(ner.MostFrequentTag(_read(arguments, task, [arguments.baseline])), gold)
        facts["baseline"] = baseline.facts()
        rows.append(("most frequent tag", baseline.overall))
    signature = f"jvntagger {__version__}, model {folder}, on {', '.join(arguments.corpora)}"
    _show(arguments, report, facts, [signature, report.table(*rows)], mistakes)
    return 0


@command(
    f"{TRAINING} --json --confusion --jobs --scheduler",
    folds=value("N", "fold k has every Nth sentence (default: 5)", type=int, default=5),
    by_file=switch("hold out whole files, which is nearer to real use"),
    learning_curve=value("IMAGE", "draw the first fold's score against training size"),
    **KEPT_LISTS,
)
def crossval(arguments: Arguments) -> int:
    """Train and score a model of any task for each fold of a corpus, and report the folds and their sum."""
    task, corpus = _task_and_corpus(arguments)
    _check_images(arguments, task, arguments.learning_curve)
    recipe = _recipe(arguments, task)
    folds = folds_of(list(corpus), arguments.folds, by_file=arguments.by_file)
    trials = folds + (smaller_trials(folds[0]) if arguments.learning_curve else [])
    sizes = [sum(len(sentence.words) for sentence in trial.training) for trial in trials]
    say(f"Training {len(trials)} models.")
    workers = Workers(arguments.jobs, arguments.scheduler, worth=2)
    if not arguments.scheduler and sizes[0] < WORTH_WORDS:
        workers = Workers()
    reports = []
    with Progress() as progress:
        observe = _step_reporter(progress) if workers.jobs == 1 and not workers.scheduler else None
        for number, report in enumerate(workers(partial(run_trial, recipe, observe=observe), trials), 1):
            say(f"model {number} of {len(trials)}: {report.measure} {report.headline:.2f}")
            reports.append(report)
    by_fold = [report.headline for report in reports[: len(folds)]]
    total = reduce(operator.add, reports[: len(folds)])
    facts = {"corpora": arguments.corpora, "folds": by_fold}
    if arguments.learning_curve:
        points = sorted((sizes[at], reports[at].headline) for at in [0, *range(len(folds), len(trials))])
        facts["learning_curve"] = points
        draw_learning_curve(points, total.measure, arguments.learning_curve)
    _show(
        arguments, total, facts, [*(f"Fold {at}: {score:.2f}" for at, score in enumerate(by_fold)), "", total]
    )
    return 0


def _task_and_corpus(arguments: Arguments) -> tuple[type[Stage], Doc]:
    """Read the corpora. Their script, or --lang, says which task learns names."""
    task: type[Stage] = stage_class(arguments.task or DEFAULT_TASK)
    corpus = _read(arguments, task, arguments.corpora)
    if task.task in NAME_TASKS:
        from jvntagger.ner.shipped import recognizer_task

        task = recognizer_task(task.task, corpus, arguments.lang)
    return task, corpus


def _adapt(arguments: Arguments, tasks: Sequence[str]) -> int:
    """Do `train --adapt`, from a model of one of some `tasks`, or of any."""
    from jvntagger.adapting import adapt

    if arguments.adapt is True and arguments.task == RECIPES["full"]:
        from jvntagger.ner.shipped import open_recognizer

        old: Stage = open_recognizer(None, arguments.lang)
    elif arguments.adapt is True:
        old = stage_class(arguments.task or DEFAULT_TASK).load()
    else:
        old = load_stage(arguments.adapt, tasks)
    refuse_beside(arguments, "adapt", f"{' '.join(RECIPE_OPTIONS)} teacher text accurate encoder")
    corpus = _read(arguments, type(old), arguments.corpora, old.labels)
    old = old.for_corpus(corpus)
    with replacing_stage(arguments.output, {place.source for place in corpus.places}) as folder:
        say(f"Adapting to {len(corpus.lengths):,} sentences, {len(corpus[WORD]):,} words.")
        stage = adapt(corpus, old)
        stage.save(folder)
    added = " ".join(label for label in stage.labels if label not in old.labels)
    say(f"Wrote {arguments.output}: {stage.folder}." + f" New labels: {added}" * bool(added))
    return 0


def _evaluate_file(arguments: Arguments, task: type[Stage]) -> int:
    """Do `evaluate --predicted`."""
    from jvntagger.comparison import compare, mistakes

    _check_images(arguments, task)
    predicted = _read(arguments, task, [arguments.predicted])
    gold = _read(arguments, task, arguments.corpora, set(predicted[TAG]))
    report, facts = (
        compare(task, gold, predicted),
        {"predicted_file": arguments.predicted, "gold_files": arguments.corpora},
    )
    _show(arguments, report, facts, [report], mistakes(task, gold, predicted) if arguments.errors else ())
    return 0


def _scored(arguments: Arguments, stage: Stage, gold: Doc) -> "tuple[Report, Iterable[Mistake]]":
    if not arguments.errors:
        return stage.score(gold), ()
    from jvntagger.comparison import mistakes, scored_output

    report, output = scored_output(stage, gold)
    return report, mistakes(type(stage), gold, output)


def _read(arguments: Arguments, task: type[Stage], paths: Sequence[str], tagset: Collection[str] = ()) -> Doc:
    """Read corpora, and report their bad lines on standard error."""
    faults: list[str] = []
    corpus = task.read(
        paths,
        arguments.encoding,
        report=faults.append,
        tagset=tagset,
        field=CONLLU_FIELDS.get(arguments.tags),
    )
    if faults:
        lost = sum(fault.tokens for fault in faults if isinstance(fault, Fault))
        shown = f"; the first {SHOWN_FAULTS} are shown" if len(faults) > SHOWN_FAULTS else ""
        say("\n".join(faults[:SHOWN_FAULTS]))
        say(f"Left out {len(faults):,} bad line{'s' * (len(faults) > 1)}, and so {lost:,} tokens{shown}.")
    if not corpus.lengths:
        raise FormatError(f"{', '.join(paths)}: there are no tagged sentences")
    return corpus


def _recipe(arguments: Arguments, task: type[Stage]) -> Recipe:
    """Read the files that shape a model. An option that the task has no use for is refused."""
    settings = accepted(task.train, {name: getattr(arguments, name) for name in RECIPE_OPTIONS}, task.task)
    for name in settings.keys() & task.list_readers.keys():
        settings[name] = task.list_readers[name](settings[name], list_encoding(arguments, name))
    if arguments.template:
        settings["template"] = read_template(arguments.template, task.task)
    if arguments.options:
        options = (
            read_maxent_options(arguments.options).engine
            if arguments.tagger == "maxent"
            else read_options(arguments.options)
        )
        settings["options"] = replace(options, model_file=task.options.model_file)
    return partial(task.train, **settings)


def _check_encoder(name: str) -> None:
    """Fail before long work. An encoder is opened only if its files look wrong, to fetch them or name the fault."""
    check_extra()
    from huggingface_hub import try_to_load_from_cache
    from safetensors import SafetensorError, safe_open

    from jvntagger.encoder.pretrained import open_pretrained

    revision = PINNED_REVISIONS.get(name)
    with suppress(OSError, ValueError, SafetensorError):
        weights, config, tokenizer = (
            os.path.join(name, file)
            if os.path.isdir(name)
            else str(try_to_load_from_cache(name, file, revision=revision))
            for file in ENCODER_FILES
        )
        # `safe_open` reads only the header, which is enough to tell a file that is cut off.
        with safe_open(weights, "numpy"), open(config, "rb") as stream:
            if os.path.isfile(tokenizer) and not json.load(stream).get("is_encoder_decoder"):
                return
    open_pretrained(name, revision)


def _taught(
    arguments: Arguments, task: type[Stage], corpus: Doc, checkpoints: str, progress: Callable[[str], None]
) -> dict[str, Doc]:
    """Have the teacher label the text. It uses its own adapter if it has one, and the shipped one with --accurate."""
    if not (arguments.teacher and arguments.text):
        raise UsageError("distilling needs both --teacher DIR and --text PLAIN")
    if "model_labelled" not in inspect.signature(task.train).parameters:
        raise UsageError(f"--teacher has no use in the task {task.task!r}")
    teacher = load_stage(
        arguments.teacher, list(RECIPES.values()) if task.task in RECIPES.values() else [task.task]
    )
    labels = set(teacher.tokens(corpus)[TAG])
    if 2 * len(labels.intersection(teacher.labels)) <= len(labels):
        raise FormatError(f"{arguments.teacher}: the teacher and the corpus use different tag sets")
    teacher = teacher.accurate() if teacher.folder.has(SETTINGS_FILE) else teacher
    lines = plain_lines(arguments.text, arguments.encoding)
    say(f"Labelling {len(lines):,} lines. If this is stopped, the same command takes it up again.")
    taught = model_labelled(Pipeline(teacher, accurate=arguments.accurate), lines, checkpoints, progress)
    say(f"The teacher labelled {len(taught.lengths):,} sentences, {len(taught[WORD]):,} words.")
    return {"model_labelled": taught}


def _logged(progress: Progress) -> Callable[[str], None]:
    """Show every message on a terminal, and one now and then in a log."""
    numbers = count(1)

    def show(message: str) -> None:
        if sys.stderr.isatty():
            progress(message)
        elif next(numbers) % LOGGED_STEPS == 0:
            say(message)

    return show


def _step_reporter(progress: Progress) -> Observer:
    show = _logged(progress)
    return lambda step: show(f"step {step.number}, objective {step.objective:,.1f}")


def _check_images(arguments: Arguments, task: type[Stage], *more: str | None) -> None:
    if arguments.confusion and task.report is not TagReport:
        raise UsageError("--confusion is for taggers")
    check_images([arguments.confusion, *more], [*arguments.corpora, *list_files(arguments)])


def _show(
    arguments: Arguments,
    report: Report,
    facts: dict[str, Any],
    lines: Sequence[object],
    mistakes: "Iterable[Mistake]" = (),
) -> None:
    if arguments.confusion and isinstance(report, TagReport):
        draw_confusions(report, arguments.confusion)
    if arguments.json:
        facts = facts | ({"errors": [one._asdict() for one in mistakes]} if arguments.errors else {})
        print(json.dumps(facts | report.facts() | {"version": __version__}, ensure_ascii=False, indent=2))
    else:
        print(*lines, sep="\n")
        if arguments.errors:
            print("\nwhere\tword\tgold\tpredicted\tcontext")
            for file, line, *cells in mistakes:
                print(*map(text_cell, (f"{file}:{line}", *cells)), sep="\t")
