"""The commands that turn text into labelled text: `segment`, `tag`, `ner tag` and `ner columns`."""

import os
import sys
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.console import shows_colour
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import COMPRESSORS, STDIN, plain_name
from jvntagger.batch import Job, Ledger, plan_tasks, report_failures, run_job
from jvntagger.cli.options import (
    Arguments,
    check_dictionary,
    command,
    list_encoding,
    list_files,
    refuse_together,
    switch,
    workers_of,
)
from jvntagger.formats.folders import Input, Inputs, find_inputs, is_segmented
from jvntagger.formats.inputs import TOKENS, Shape, column_shape, raw_shape
from jvntagger.formats.newcolumn import with_new_column
from jvntagger.formats.pieces import Piece
from jvntagger.formats.tables import JSON_SUFFIXES
from jvntagger.formats.writers import FORMATS, Write, Writer, writer_for
from jvntagger.pipeline import Pipeline
from jvntagger.stage import Stage, load_stage
from jvntagger.tasks import SEGMENTERS, TAGSETS, shipped_model

if TYPE_CHECKING:
    from jvntagger.ner.gazetteer import Gazetteer
    from jvntagger.ner.stage import EntityStage
    from jvntagger.vietnamese.lexicon import Lexicon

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


@dataclass(frozen=True)
class Widening:
    """The work on a batch of pieces of tables, each of which gains a column."""

    shape: Shape
    pipeline: Pipeline

    def __call__(self, pieces: list[Piece]) -> list[str]:
        groups = (
            list(group) for _, group in groupby(pieces, lambda piece: piece.layout and piece.layout.separator)
        )
        return [
            text
            for group in groups
            for text in with_new_column(self.pipeline.run(self.shape.read(group)[0]), group)
        ]


@command(
    f"{RUNNING} --column --accurate --encoder --words --lexicon --list-encoding --normalize",
    sentences=switch("write a sentence on each line"),
)
def segment(arguments: Arguments) -> int:
    """Join the syllables of raw Vietnamese into words, line by line."""
    stage = load_stage(shipped_model("segment") if arguments.model is None else arguments.model, SEGMENTERS)
    refuse_together(arguments, "column", "sentences")
    return _label(
        arguments, stage, _writer(arguments, stage, "sentences" if arguments.sentences else "words")
    )


@command(
    f"{RUNNING} --column --accurate --encoder --tokenized --segmented --confidence --normalize"
    " --tagset --segmenter --dictionary --words --lexicon --list-encoding",
    format={"choices": FORMATS, "help": "(default: slash, a line for each line)"},
)
def tag(arguments: Arguments) -> int:
    """Segment raw Vietnamese and tag it, or label text with a model of any task. A .seg file is not segmented again."""
    refuse_together(arguments, "model", "tagset")
    refuse_together(arguments, "column", "format")
    folder = (
        shipped_model(TAGSETS[arguments.tagset or "legacy"]) if arguments.model is None else arguments.model
    )
    stage = load_stage(folder, dictionary=arguments.dictionary)
    check_dictionary(arguments, stage.sources)
    if stage.task in SEGMENTERS:
        raise UsageError(
            f"{folder}: this is a segmenter; name it with --segmenter, or use the segment command"
        )
    return _label(arguments, stage, _writer(arguments, stage, arguments.format or "slash"))


@command(
    f"{RUNNING} --lang --accurate --encoder --confidence --tokenized --column --gazetteer --list-encoding",
    format={"choices": FORMATS, "help": "(default: conll, or highlighted names on a terminal)"},
)
def ner_tag(arguments: Arguments) -> int:
    """Find the names in Arabic or Vietnamese text."""
    refuse_together(arguments, "column", "format")
    if sys.stdout.isatty() and not (
        arguments.format or arguments.output or arguments.tokenized or arguments.confidence
    ):
        arguments.format = "colour" if shows_colour() else "brackets"
    stage = listing_recognizer(arguments)
    return _label(arguments, stage, _writer(arguments, stage, arguments.format or "conll"))


@command(
    f"{RUNNING} --tokenized --gazetteer --list-encoding",
    format={"choices": ("table", "flexcrf"), "default": "table", "help": "(default: table)"},
)
def ner_columns(arguments: Arguments) -> int:
    """Print each token's Buckwalter form, spelling, tag, phrase and entity, or flexCRF training lines.

    Name candidates are injected from the model's lists of persons, and from any --gazetteer PERS=FILE.
    """
    from jvntagger.ner.columns import SUFFIXES, step_columns
    from jvntagger.ner.gazetteer import name_parts
    from jvntagger.ner.shipped import arabic_stage, open_recognizer

    stage, lists = arabic_stage(open_recognizer(arguments.model)), gazetteers_of(arguments)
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


def lexicon_of(arguments: Arguments) -> "Lexicon | None":
    """Read the files of --lexicon."""
    if not arguments.lexicon:
        return None
    from jvntagger.vietnamese.lexicon import Lexicon

    return Lexicon.read(arguments.lexicon, list_encoding(arguments))


def gazetteers_of(arguments: Arguments) -> "list[Gazetteer]":
    """Read the files of --gazetteer."""
    from jvntagger.ner.gazetteer import read_typed_lists

    return read_typed_lists(arguments.gazetteers, list_encoding(arguments, "gazetteers"))


def listing_recognizer(arguments: Arguments) -> "EntityStage":
    """Open the recogniser, which also marks the names of --gazetteer."""
    from jvntagger.ner.shipped import open_recognizer

    return open_recognizer(arguments.model, arguments.lang).with_names(gazetteers_of(arguments))


def shape_of(arguments: Arguments, stage: Stage) -> Shape:
    """Give the way to read the inputs. Arabic text may be a book."""
    refuse_together(arguments, "tokenized", "paragraphs", "column")
    if arguments.column == "":
        raise UsageError("--column needs the name of a column")
    if arguments.column:
        return column_shape(arguments.column)
    return (
        TOKENS
        if arguments.tokenized
        else raw_shape(paragraphs=bool(arguments.paragraphs), books=stage.language == "ar")
    )


def _writer(arguments: Arguments, stage: Stage, format: str) -> Writer:
    if arguments.confidence and format == "slash" and not arguments.column:
        raise UsageError("--confidence needs --format conll, conllu, jsonl or html")
    if arguments.normalize and format == "html":
        raise UsageError("--normalize has no use with --format html, which shows the text as it is")
    if format == "html":
        from jvntagger.service.report import report_writer

        return report_writer(stage)
    is_joined = bool(arguments.paragraphs or arguments.tokenized)
    return writer_for(format, stage.language, is_joined=is_joined, is_tokenized=bool(arguments.tokenized))


def _pipelines(arguments: Arguments, stage: Stage, inputs: Inputs) -> tuple[Pipeline, Pipeline]:
    make = partial(
        Pipeline,
        stage,
        confidence=bool(arguments.confidence),
        accurate=bool(arguments.accurate),
        encoder=arguments.encoder,
        lexicon=lexicon_of(arguments),
        normalize=bool(arguments.normalize),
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


def _tables(inputs: Inputs, output: str | None) -> Inputs:
    """A table's output has its own name, less the suffix of any compression."""
    if (
        not output
        and len(inputs.found) > 1
        and not all(plain_name(path).endswith(JSON_SUFFIXES) for path, _ in inputs.found)
    ):
        raise UsageError("each table has its own header, so several need --output DIR")
    parts = ((path, *os.path.splitext(place)) for path, place in inputs.found)
    return inputs._replace(
        found=[
            Input(path, stem + suffix * (suffix.lower() not in COMPRESSORS)) for path, stem, suffix in parts
        ]
    )


def _label(arguments: Arguments, stage: Stage, writer: Writer) -> int:
    if arguments.resume and not arguments.output:
        raise UsageError("--resume needs --output")
    shape = shape_of(arguments, stage)
    inputs = find_inputs(arguments.paths or [STDIN], arguments.encoding, shape.unwanted, arguments.output)
    if arguments.column:
        inputs, writer = _tables(inputs, arguments.output), Writer(writer.write, "")
    tasks = plan_tasks(inputs, arguments.output, writer.suffix, list_files(arguments))
    raw, segmented = _pipelines(arguments, stage, inputs)
    read = partial(shape.pieces, encoding=arguments.encoding)
    work = Widening(shape, raw) if arguments.column else Labelling(shape, raw, segmented, writer.write)
    job = Job(
        work, read, header=writer.header, footer=writer.footer, heading=writer.heading, apology=writer.apology
    )
    settings = {name: value for name, value in vars(arguments).items() if name not in NOT_OF_THE_JOB}
    ledger = Ledger(settings, [*raw.sources, *list_files(arguments)])
    failures = run_job(
        job, tasks, mapper=workers_of(arguments, arguments.paths), ledger=ledger, resume=arguments.resume
    )
    return report_failures(failures, len(tasks))
