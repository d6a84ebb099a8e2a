"""The commands that turn text into labelled text: `segment`, `tag`, `ner tag` and `ner columns`."""

import sys
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.console import shows_colour
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN
from jvntagger.batch import Job, Ledger, plan_tasks, report_failures, run_job
from jvntagger.cli.options import Arguments, command, list_encoding, list_files, refuse_together, workers_of
from jvntagger.formats.folders import Inputs, find_inputs, is_segmented
from jvntagger.formats.inputs import LINES, PARAGRAPHS, TOKENS, Shape
from jvntagger.formats.pieces import Piece
from jvntagger.formats.writers import FORMATS, Write, Writer, writer_for
from jvntagger.pipeline import Pipeline
from jvntagger.stage import Stage, load_stage
from jvntagger.tasks import RECIPES, SEGMENTERS, TAGSETS, shipped_model

RUNNING = "paths --encoding --paragraphs --output --model --jobs --scheduler --resume"
# These options do not change what is written for an input.
NOT_OF_THE_JOB = ("paths", "output", "jobs", "scheduler", "resume")


@dataclass(frozen=True)
class Labelling:
    """The work on a batch of pieces. A file whose name says that its words are joined has its own pipeline."""

    shape: Shape
    raw: Pipeline
    segmented: Pipeline
    write: Write

    def __call__(self, pieces: list[Piece]) -> list[str]:
        texts: list[str] = []
        for is_joined, group in groupby(pieces, lambda piece: is_segmented(piece.source)):
            doc, counts = self.shape.read(list(group))
            texts += map(
                "".join, regroup(self.write((self.segmented if is_joined else self.raw).run(doc)), counts)
            )
        return texts


@command(f"{RUNNING} --accurate --encoder --words --list-encoding")
def segment(arguments: Arguments) -> int:
    """Join the syllables of raw Vietnamese into words, line by line."""
    stage = load_stage(shipped_model("segment") if arguments.model is None else arguments.model, SEGMENTERS)
    return _label(arguments, stage, _writer(arguments, stage, "words"))


@command(
    f"{RUNNING} --accurate --encoder --tokenized --segmented --confidence"
    " --tagset --segmenter --dictionary --words --list-encoding",
    format={"choices": FORMATS, "default": "slash", "help": "(default: slash, a line for each line)"},
)
def tag(arguments: Arguments) -> int:
    """Segment raw Vietnamese and tag it, or label text with a model of any task. A .seg file is not segmented again."""
    refuse_together(arguments, "model", "tagset")
    folder = (
        shipped_model(TAGSETS[arguments.tagset or "legacy"]) if arguments.model is None else arguments.model
    )
    stage = load_stage(folder, dictionary=arguments.dictionary)
    if stage.task in SEGMENTERS:
        raise UsageError(
            f"{folder}: this is a segmenter; name it with --segmenter, or use the segment command"
        )
    return _label(arguments, stage, _writer(arguments, stage, arguments.format))


@command(
    f"{RUNNING} --tokenized",
    format={"choices": FORMATS, "help": "(default: conll, or highlighted names on a terminal)"},
)
def ner_tag(arguments: Arguments) -> int:
    """Find the names in Arabic text."""
    if sys.stdout.isatty() and not (arguments.format or arguments.output or arguments.tokenized):
        arguments.format = "colour" if shows_colour() else "brackets"
    stage = _recognizer(arguments)
    return _label(arguments, stage, _writer(arguments, stage, arguments.format or "conll"))


@command(
    f"{RUNNING} --tokenized --gazetteer --list-encoding",
    format={"choices": ("table", "flexcrf"), "default": "table", "help": "(default: table)"},
)
def ner_columns(arguments: Arguments) -> int:
    """Print each token's Buckwalter form, spelling, tag, phrase and entity, or flexCRF training lines.

    Name candidates are injected from the model's lists of persons, and from any --gazetteer PERS=FILE.
    """
    from jvntagger.ner.arabic import ArabicRecognizer
    from jvntagger.ner.columns import SUFFIXES, step_columns
    from jvntagger.ner.gazetteer import name_parts, read_typed_lists

    stage, lists = (
        _recognizer(arguments),
        read_typed_lists(arguments.gazetteers, list_encoding(arguments, "gazetteers")),
    )
    assert isinstance(stage, ArabicRecognizer)
    if not all(gazetteer.lists_persons for gazetteer in lists):
        raise UsageError("only lists of persons are injected, so write --gazetteer PERS=FILE")
    write = partial(step_columns, stage.morphology, name_parts(stage.gazetteers + lists), arguments.format)
    return _label(arguments, stage, Writer(write, SUFFIXES[arguments.format]))


@command()
def tags(_: Arguments) -> int:
    """Explain the Vietnamese tag set, in English and Vietnamese."""
    from jvntagger.vietnamese.tagset import TAGS

    for row in [
        ("tag", "UPOS", "English", "Tiếng Việt", "examples"),
        *((tag, *item) for tag, item in TAGS.items()),
    ]:
        print("{:<5}{:<7}{:<23}{:<26}{}".format(*row).rstrip())
    return 0


def _recognizer(arguments: Arguments) -> Stage:
    return load_stage(
        shipped_model("ner") if arguments.model is None else arguments.model, list(RECIPES.values())
    )


def _writer(arguments: Arguments, stage: Stage, format: str) -> Writer:
    if arguments.confidence and format not in ("conllu", "jsonl"):
        raise UsageError("--confidence needs --format conllu or jsonl")
    is_joined = bool(arguments.paragraphs or arguments.tokenized)
    return writer_for(format, stage.language, is_joined=is_joined, is_tokenized=bool(arguments.tokenized))


def _pipelines(arguments: Arguments, stage: Stage, inputs: Inputs) -> tuple[Pipeline, Pipeline]:
    make = partial(
        Pipeline,
        stage,
        confidence=bool(arguments.confidence),
        accurate=bool(arguments.accurate),
        encoder=arguments.encoder,
    )
    for name in ("segmenter", "words"):
        refuse_together(arguments, "tokenized", "segmented", name)
    words: list[str] = []
    if arguments.words:
        from jvntagger.vietnamese.wordlist import read_words

        words = read_words(arguments.words, list_encoding(arguments))
    needs_none = (
        arguments.segmented or arguments.tokenized or all(is_segmented(path) for path, _ in inputs.found)
    )
    return make(segmenter=arguments.segmenter, words=words, segmented=needs_none), make(segmented=True)


def _label(arguments: Arguments, stage: Stage, writer: Writer) -> int:
    refuse_together(arguments, "tokenized", "paragraphs")
    if arguments.resume and not arguments.output:
        raise UsageError("--resume needs --output")
    shape = TOKENS if arguments.tokenized else PARAGRAPHS if arguments.paragraphs else LINES
    inputs = find_inputs(arguments.paths or [STDIN], arguments.encoding, shape.unwanted, arguments.output)
    tasks = plan_tasks(inputs, arguments.output, writer.suffix, list_files(arguments))
    raw, segmented = _pipelines(arguments, stage, inputs)
    read = partial(shape.pieces, encoding=arguments.encoding)
    job = Job(
        Labelling(shape, raw, segmented, writer.write), read, header=writer.header, footer=writer.footer
    )
    settings = {name: value for name, value in vars(arguments).items() if name not in NOT_OF_THE_JOB}
    ledger = Ledger(settings, [*raw.sources, *list_files(arguments)])
    failures = run_job(
        job, tasks, mapper=workers_of(arguments, arguments.paths), ledger=ledger, resume=arguments.resume
    )
    return report_failures(failures, len(tasks))
