"""`jvntagger ner`: tag, train, evaluate and columns."""

import argparse
import json
import os
import sys
from dataclasses import asdict

from jflexcrfs import __version__
from jflexcrfs.support.console import say
from jflexcrfs.writing import refuse_overwriting
from jvntagger import ner
from jvntagger.batch import Job
from jvntagger.cli.common import FaultLog, Parser, add_batch_options, add_encoding, run_batch
from jvntagger.formats.corpus import Tagged
from jvntagger.ner import columns, formats, inputs
from jvntagger.spans import Score, SpanScores

EXAMPLES = """\
examples:
  jvntagger ner tag news.txt --format jsonl
  jvntagger ner tag book.txt --paragraphs --format html > book.html
  jvntagger ner train train.txt --gazetteer PERS=people.txt --output my-model
  jvntagger ner evaluate test.txt --model my-model
  jvntagger ner columns news.txt"""


def main(arguments: list[str]) -> int:
    """Run one of the Arabic commands."""
    commands = {"tag": _tag, "train": _train, "evaluate": _evaluate, "columns": _columns}
    parser = Parser(
        "jvntagger ner",
        description="Find persons, places, organisations and other names in Arabic.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands, help="add --help after it for its options")
    name = parser.parse_args(arguments[:1]).command
    return commands[name](Parser(f"jvntagger ner {name}", description=commands[name].__doc__), arguments[1:])


def _tag(parser: Parser, arguments: list[str]) -> int:
    """Find the names in Arabic text."""
    _add_text_options(parser)
    parser.add_argument(
        "--format", choices=formats.SUFFIXES, help="(default: conll, or highlighted names on a terminal)"
    )
    options = parser.parse_intermixed_args(arguments)
    chosen = options.format or "conll"
    suffix = formats.SUFFIXES[chosen]
    if sys.stdout.isatty() and not (options.format or options.output or options.read is inputs.by_word):
        chosen = "brackets" if os.environ.get("NO_COLOR") else "colour"
    work = formats.Tagging(ner.Recognizer(options.model), options.read, chosen)
    return run_batch(options, work.job(options.encoding), suffix)


def _columns(parser: Parser, arguments: list[str]) -> int:
    """Print each token's Buckwalter form, spelling, tag, phrase and entity, or flexCRF training lines."""
    _add_text_options(parser)
    parser.add_argument("--format", choices=columns.SUFFIXES, default="table", help="(default: table)")
    _add_gazetteers(parser, "persons (PERS=FILE) to inject as name candidates, beside the model's own")
    options = parser.parse_intermixed_args(arguments)
    recognizer, lists = ner.Recognizer(options.model), _gazetteers(options)
    if not all(gazetteer.lists_persons for gazetteer in lists):
        parser.error("only lists of persons are injected, so write --gazetteer PERS=FILE")
    work = columns.Columns(
        recognizer, options.read, options.format, ner.name_parts(recognizer.gazetteers + lists)
    )
    job = Job(work, options.encoding, whole_paragraphs=options.read is not inputs.by_line)
    return run_batch(options, job, columns.SUFFIXES[options.format], [path for _, path in options.gazetteer])


def _train(parser: Parser, arguments: list[str]) -> int:
    """Train a recogniser on files that have a word and its tag on each line."""
    from jvntagger.ner.training import MODEL_FILES, RECIPES

    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="files or folders")
    parser.add_argument("--output", metavar="DIR", required=True, help="the model folder to write")
    parser.add_argument(
        "--recipe", choices=RECIPES, default="full", help="noor is the paper's (default: full)"
    )
    _add_gazetteers(parser, "a list of names of one type, which the model keeps; repeatable")
    add_encoding(parser)
    options = parser.parse_intermixed_args(arguments)
    refuse_overwriting(
        [*options.corpora, *(path for _, path in options.gazetteer)],
        [options.output, *(os.path.join(options.output, name) for name in MODEL_FILES)],
    )
    gazetteers, sentences = _gazetteers(options), _read(options.corpora, options.encoding)
    ner.train(sentences, options.output, recipe=options.recipe, gazetteers=gazetteers)
    words = sum(len(sentence.words) for sentence in sentences)
    say(f"Trained on {words:,} words in {len(sentences):,} sentences. The model is in {options.output}.")
    return 0


def _evaluate(parser: Parser, arguments: list[str]) -> int:
    """Score a recogniser against tagged words, as conlleval does."""
    parser.add_argument("gold", nargs="+", metavar="GOLD", help="files or folders")
    _add_model(parser)
    parser.add_argument(
        "--baseline", metavar="CORPUS", help="also score the most frequent tag of each word in this corpus"
    )
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    add_encoding(parser)
    options = parser.parse_intermixed_args(arguments)
    recognizer, gold = ner.Recognizer(options.model), _read(options.gold, options.encoding)
    scores = ner.evaluate(recognizer, gold)
    baseline = None
    if options.baseline:
        baseline = ner.evaluate(ner.MostFrequentTag(_read([options.baseline], options.encoding)), gold)
    settings = {"version": __version__, "model": recognizer.morphology.folder, "gold_files": options.gold}
    if options.json:
        beside = {"baseline": _facts(baseline)} if baseline else {}
        print(json.dumps(settings | _facts(scores) | beside, ensure_ascii=False, indent=2))
        return 0
    print(f"jvntagger {__version__}, model {settings['model']}, on {', '.join(options.gold)}")
    rows = [*scores.by_type.items(), ("overall", scores.overall)]
    rows += [("most frequent tag", baseline.overall)] if baseline else []
    width = max(len(name) for name, _ in rows)
    print(f"{'':{width}}    gold   found  correct  precision  recall      F1")
    for name, one in rows:
        counts = f"{one.gold:7} {one.found:7} {one.correct:8}"
        print(f"{name:{width}} {counts} {one.precision:10.2f} {one.recall:7.2f} {one.f1:7.2f}")
    return 0


def _facts(scores: SpanScores) -> dict[str, object]:
    def facts(score: Score) -> dict[str, object]:
        return {"precision": score.precision, "recall": score.recall, "f1": score.f1, **asdict(score)}

    return facts(scores.overall) | {"types": {kind: facts(score) for kind, score in scores.by_type.items()}}


def _read(paths: list[str], encoding: str) -> list[Tagged]:
    faults = FaultLog()
    sentences = ner.read_entities(paths, encoding, report=faults)
    faults.sum_up()
    return sentences


def _add_model(parser: Parser) -> None:
    parser.add_argument(
        "--model", metavar="DIR", help="a folder that `ner train` made (default: the shipped one)"
    )


def _add_text_options(parser: Parser) -> None:
    add_batch_options(parser)
    _add_model(parser)
    shapes = parser.add_mutually_exclusive_group()
    for flag, reader, meaning in (
        ("--tokenized", inputs.by_word, "read one word a line, with blank lines between sentences"),
        ("--paragraphs", inputs.by_paragraph, "join hard-wrapped lines, up to each blank line"),
    ):
        shapes.add_argument(flag, action="store_const", dest="read", const=reader, help=meaning)
    parser.set_defaults(read=inputs.by_line)


def _add_gazetteers(parser: Parser, meaning: str) -> None:
    def typed_file(text: str) -> tuple[str, str]:
        kind, _, path = text.partition("=")
        if not path or len(kind.split()) != 1:
            raise argparse.ArgumentTypeError(f"expected TYPE=FILE, such as PERS=people.txt, found {text!r}")
        return kind, os.path.expanduser(path)

    parser.add_argument(
        "--gazetteer", type=typed_file, action="append", default=[], metavar="TYPE=FILE", help=meaning
    )


def _gazetteers(options: argparse.Namespace) -> list[ner.Gazetteer]:
    return [ner.Gazetteer.read(kind, path, options.encoding) for kind, path in options.gazetteer]
