"""`jvntagger valency`: learn Persian verbs' complements from text, and score them."""

import argparse
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import BinaryIO, TypeVar

from jflexcrfs.evaluation import Score
from jflexcrfs.support.console import Progress, say
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import STDIN, is_typed
from jflexcrfs.writing import encode, refuse_overwriting, replacing
from jvntagger.cli.common import Parser, add_encoding, add_worker_options, workers_of
from jvntagger.plots import check_images
from jvntagger.valency import known
from jvntagger.valency.corpus import corpus_sources
from jvntagger.valency.extraction import DEFAULT_METHOD, METHODS, MIN_COUNT, extract
from jvntagger.valency.formats import FORMATS, format_for, format_lexicon
from jvntagger.valency.lexicon import read_frames, read_verbs
from jvntagger.valency.notation import UNSOUGHT_SLOTS
from jvntagger.valency.occurrences import corpus_verbs
from jvntagger.valency.plot import plot_sweep
from jvntagger.valency.scoring import SWEEP, below_cut, evaluate, read_predictions, sweep

Listed = TypeVar("Listed")

CORPUS_HELP = "files or folders of raw text, word TAB tag columns or CoNLL-U, plain or compressed"


def main(arguments: list[str]) -> int:
    """Run one of the three subcommands."""
    options = _parser().parse_args(arguments)
    options.run(options)
    return 0


def _parser() -> Parser:
    parser = Parser(prog="jvntagger valency", description="Learn which complements each Persian verb takes.")
    commands = parser.add_subparsers(required=True, metavar="extract|evaluate|verbs")

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, epilog=f"example: jvntagger valency {name} {example}"
        )

    extracting = command("extract", "learn verbs' frames from a corpus", "corpus.txt --output frames.html")
    extracting.set_defaults(run=_extract)
    extracting.add_argument("paths", nargs="+", metavar="CORPUS", help=f"{CORPUS_HELP}; - is standard input")
    _add_corpus_options(extracting)
    extracting.add_argument(
        "--format", choices=FORMATS, help="(default: json or html if the output is so named, else tsv)"
    )
    learning = extracting.add_argument_group("learning")
    learning.add_argument(
        "--method",
        choices=METHODS,
        default=DEFAULT_METHOD,
        help="em is the published one (default: %(default)s)",
    )
    learning.add_argument("--known-frames", metavar="FILE", help="a partial lexicon to learn from")
    learning.add_argument(
        "--min-count",
        type=int,
        default=MIN_COUNT,
        metavar="N",
        help="judge the verbs that occur this often (default: %(default)s)",
    )
    learning.add_argument(
        "--threshold",
        type=float,
        metavar="P",
        help=f"keep the frames with this probability or more (default: {METHODS[DEFAULT_METHOD]}; "
        f"{known.THRESHOLD} with --known-frames; {METHODS['binomial']} for binomial; {METHODS['llr']} for llr)",
    )
    learning.add_argument("--seed", type=int, default=0, metavar="N", help="for em-reset (default: 0)")

    scoring = command("evaluate", "score frames against a lexicon", "frames.tsv gold.tsv --sweep")
    scoring.set_defaults(run=_evaluate)
    scoring.add_argument("frames", metavar="FRAMES", help="what extract wrote, in any format but html")
    scoring.add_argument("gold", metavar="GOLD", help="verb TAB frame lines, or the Dadegan lexicon")
    scoring.add_argument("--sweep", action="store_true", help="score at each threshold from 0.05 to 0.5")
    scoring.add_argument("--plot", metavar="FILE", help="sweep, and draw it as .png, .svg or .pdf")
    scoring.add_argument(
        "--found-only", action="store_true", help="leave out the gold verbs that FRAMES lacks"
    )
    add_encoding(scoring)

    listing = command("verbs", "list each verb of a text", "news.txt")
    listing.set_defaults(run=_verbs)
    listing.add_argument("paths", nargs="*", metavar="PATH", help=f"{CORPUS_HELP} (default: standard input)")
    _add_corpus_options(listing)
    return parser


def _add_corpus_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--verbs",
        metavar="FILE",
        help="a list of verbs, or the Dadegan lexicon (default: find them in the corpus)",
    )
    parser.add_argument("--output", metavar="FILE", help="(default: standard output)")
    add_encoding(parser)
    parser.add_argument(
        "--list-encoding", default="utf-8", metavar="NAME", help="that of the lists alone (default: UTF-8)"
    )
    add_worker_options(parser)


def _read_list(reader: Callable[[str, str], Listed], path: str | None, encoding: str) -> Listed | None:
    """Read a list, if one was named. An old corpus and a list that was downloaded seldom share an encoding."""
    try:
        return None if path is None else reader(path, encoding)
    except FormatError as error:
        advice, is_encoding, _ = str(error).partition(" with --encoding")
        raise FormatError(f"{advice} with --list-encoding" if is_encoding else advice) from None


def _output(path: str | None, inputs: list[str | None]) -> AbstractContextManager[BinaryIO]:
    """Open the output. Doing so before the work proves that it can be written."""
    if path is None or path == STDIN:
        return nullcontext(sys.stdout.buffer)
    refuse_overwriting(filter(None, inputs), [path])
    return replacing(path)


def _extract(options: argparse.Namespace) -> None:
    sources, format = corpus_sources(options.paths), options.format or format_for(options.output)
    with _output(options.output, [*sources, options.verbs, options.known_frames]) as stream:
        with Progress() as progress:
            lexicon = extract(
                sources,
                method=options.method,
                verbs=_read_list(read_verbs, options.verbs, options.list_encoding),
                known_frames=_read_list(read_frames, options.known_frames, options.list_encoding),
                min_count=options.min_count,
                threshold=options.threshold,
                seed=options.seed,
                examples=format in ("json", "html"),
                encoding=options.encoding,
                mapper=workers_of(options, sources),
                progress=progress,
            )
        stream.write(encode(format_lexicon(lexicon, format)))
        stream.flush()
    frames = sum(len(entry.frames) for entry in lexicon.entries)
    say(
        f"Verbs judged: {len(lexicon.entries):,}. Frames kept: {frames:,}. "
        f"Verbs too rare to judge: {lexicon.too_rare:,} (--min-count is {lexicon.min_count})."
    )
    say(f"Never looked for: {UNSOUGHT_SLOTS}.")


def _evaluate(options: argparse.Namespace) -> None:
    check_images([options.plot], [options.frames, options.gold])
    predictions = read_predictions(options.frames, options.encoding)
    gold, found = read_frames(options.gold, options.encoding), {verb.key for verb in predictions.frames}
    shared = {verb: frames for verb, frames in gold.items() if verb.key in found}
    scored = shared if options.found_only else gold
    cut = predictions.threshold
    if options.sweep or options.plot:
        rows = sweep(predictions, scored)
        if options.plot:
            plot_sweep(rows, options.plot)
        if cut and cut > SWEEP[0]:
            say(f"jvntagger: {below_cut(cut, SWEEP[0])}")
        lines = [_score_line(f"{threshold:.2f}", row) for threshold, row in rows.items()]
    else:
        lines = [_score_line("-" if cut is None else f"{cut:g}", evaluate(predictions, scored))]
    print("threshold\tprecision\trecall\tF\tcorrect\tpredicted\tgold", *lines, sep="\n", flush=True)
    if len(shared) < len(gold):
        fate = "They are left out" if options.found_only else "They cost recall, unless --found-only is given"
        say(f"Gold verbs with no prediction: {len(gold) - len(shared):,} of {len(gold):,}. {fate}.")


def _score_line(threshold: str, row: Score) -> str:
    rates = (f"{rate:.2f}" for rate in row.rates)
    return "\t".join([threshold, *rates, *map(str, (row.matched, row.predicted, row.gold))])


def _verbs(options: argparse.Namespace) -> None:
    sources = corpus_sources(options.paths or [STDIN])
    name = lru_cache(1 << 14)(str)
    with _output(options.output, [*sources, options.verbs]) as stream, Progress() as progress:
        is_watched = stream.isatty() or any(map(is_typed, sources))
        found = corpus_verbs(
            sources,
            verbs=_read_list(read_verbs, options.verbs, options.list_encoding),
            encoding=options.encoding,
            mapper=workers_of(options, sources),
            progress=progress,
        )
        for verb, words, passive, source, line in found:
            if is_watched:
                progress.clear()
            stream.write(
                encode(f"{name(verb)}\t{words}\t{'passive' if passive else 'active'}\t{source}:{line}\n")
            )
            if is_watched:
                stream.flush()
