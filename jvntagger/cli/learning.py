"""What `train`, `evaluate` and `crossval` share: reading corpora, choosing a recipe, and reporting."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jflexcrfs import __version__
from jflexcrfs.formats.optionfile import read_options
from jflexcrfs.options import Options
from jflexcrfs.support.console import Progress, say
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.training import Observer, Step
from jmaxent.options import read_maxent_options
from jvntagger.cli.common import FaultLog, add_encoding
from jvntagger.features import read_template
from jvntagger.formats.corpus import Tagged, corpus_files, read_corpus
from jvntagger.formats.writers import is_segmented
from jvntagger.legacy.formats import POSDataReader
from jvntagger.segment.training import SegmenterRecipe
from jvntagger.vietnamese.dictionary import read_dictionaries
from jvntagger.vietnamese.tagger import TaggerRecipe
from jvntagger.vietnamese.wordlist import read_words

CONLLU_TAGS = {"upos": 3, "xpos": 4}
LOGGED_STEPS = 20


def add_corpus_options(parser: argparse.ArgumentParser, name: str) -> None:
    """Add the corpora, and how to read them."""
    parser.add_argument(
        "corpora", nargs="+", metavar=name, help="word/TAG, two-column or CoNLL-U files, or folders"
    )
    parser.add_argument(
        "--task", choices=("pos", "segment"), help="tagging, or word segmentation (default: pos)"
    )
    parser.add_argument(
        "--tags", choices=CONLLU_TAGS, default="upos", help="the column of CoNLL-U (default: upos)"
    )
    add_encoding(parser)


def add_recipe_options(parser: argparse.ArgumentParser) -> None:
    """Add what shapes a model."""
    group = parser.add_argument_group("recipe")
    lists: dict[str, Any] = {"metavar": "FILE", "action": "append", "default": []}
    group.add_argument("--tagger", choices=("crfs", "maxent"), default="crfs", help="(default: crfs)")
    group.add_argument("--template", metavar="FILE", help="a featuretemplate.xml, in place of the default")
    group.add_argument(
        "--options", metavar="FILE", help="a FlexCRFs or jmaxent option file, in place of the defaults"
    )
    group.add_argument(
        "--dictionary", help="words with their tags, which a tagger keeps (repeatable)", **lists
    )
    group.add_argument("--words", help="words, which a segmenter keeps (repeatable)", **lists)
    group.add_argument(
        "--learn-from", help="either kind of list, learned from but not kept (repeatable)", **lists
    )


def add_report_options(parser: argparse.ArgumentParser) -> None:
    """Add how scores are shown."""
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument(
        "--confusion", metavar="IMAGE", help="draw the confusion matrix (needs the plot extra)"
    )


def read_sentences(options: argparse.Namespace) -> list[Tagged]:
    """Read the corpora, reporting skipped files and bad lines on standard error."""
    faults = FaultLog()
    sentences: list[Tagged] = []
    is_untagged = is_segmented if options.task == "segment" else None
    for path in corpus_files(options.corpora, options.encoding, say, is_untagged):
        if is_untagged and is_untagged(path):
            lines = POSDataReader(exact=False, encoding=options.encoding).read_file(path)
            sentences += (Tagged(line.words, [], path) for line in lines)
        else:
            sentences += read_corpus(
                path, options.encoding, report=faults, conllu_tag=CONLLU_TAGS[options.tags]
            )
    faults.sum_up()
    if not sentences:
        raise FormatError(f"{', '.join(options.corpora)}: there are no tagged sentences")
    return sentences


def make_recipe(options: argparse.Namespace) -> TaggerRecipe | SegmenterRecipe:
    """Read the files that `add_recipe_options` named."""
    task = options.task or "pos"
    template = read_template(options.template, task) if options.template else None
    settings: Options | None = None
    if options.options:
        settings = (
            read_options(options.options)
            if options.tagger == "crfs"
            else read_maxent_options(options.options).engine
        )
        settings = replace(settings, model_file=Options.model_file)
    if task == "pos":
        if options.words:
            raise UsageError("--words is for --task segment; a tagger takes --dictionary")
        dictionary, learn_from = (
            read_dictionaries(paths) for paths in (options.dictionary, options.learn_from)
        )
        return TaggerRecipe(options.tagger, template, dictionary, learn_from, settings)
    if options.dictionary or options.tagger != "crfs":
        raise UsageError("--dictionary and --tagger are for tagging; a segmenter is a CRF, and takes --words")
    return SegmenterRecipe(template, read_words(options.words), read_words(options.learn_from), settings)


def recipe_inputs(options: argparse.Namespace) -> list[str]:
    """List the files that `add_recipe_options` named."""
    return [
        *filter(None, (options.template, options.options)),
        *options.dictionary,
        *options.words,
        *options.learn_from,
    ]


def step_reporter(progress: Progress) -> Observer:
    """Show every step on a terminal, and now and then in a log."""

    def report(step: Step) -> None:
        message = f"step {step.number}, objective {step.objective:,.1f}"
        if sys.stderr.isatty():
            progress(message)
        elif step.number % LOGGED_STEPS == 0:
            say(message)

    return report


def print_report(options: argparse.Namespace, facts: dict[str, Any], lines: Sequence[object]) -> None:
    """Print scores as `add_report_options` asked."""
    if options.json:
        print(json.dumps(facts | {"version": __version__}, ensure_ascii=False, indent=2))
    else:
        print(*lines, sep="\n")
