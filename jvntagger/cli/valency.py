"""`jvntagger valency`: learn Persian verbs' complements from text, and score them."""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import BinaryIO

from jflexcrfs.evaluation import Score
from jflexcrfs.support.console import Progress, say
from jflexcrfs.support.reading import STDIN, is_typed
from jflexcrfs.writing import encode, refuse_overwriting, replacing
from jvntagger.cli.options import Arguments, command, list_encoding, switch, value, workers_of
from jvntagger.formats.cells import text_cell
from jvntagger.persian.verb import identity
from jvntagger.plots import check_images
from jvntagger.valency import known
from jvntagger.valency.corpus import corpus_sources
from jvntagger.valency.extraction import DEFAULT_METHOD, METHODS, MIN_COUNT, extract
from jvntagger.valency.formats import FORMATS, format_for, format_lexicon
from jvntagger.valency.lexicon import read_frames, read_verbs
from jvntagger.valency.notation import UNSOUGHT_SLOTS, has_further_slot
from jvntagger.valency.occurrences import corpus_verbs
from jvntagger.valency.scoring import SWEEP, below_cut, evaluate, plot_sweep, read_predictions, sweep

CORPUS_HELP = "files or folders of raw text, word TAB tag columns or CoNLL-U, plain or compressed"
READING = "--encoding --column --list-encoding --model --jobs --scheduler"
SHARED = {
    "verbs": value(
        "FILE",
        "a list of verbs, such as infinitives, or the Dadegan lexicon (default: find them in the corpus)",
    ),
    "output": value("FILE", "(default: standard output)"),
}


def _output(path: str | None, inputs: list[str | None]) -> AbstractContextManager[BinaryIO]:
    """Open the output. Doing so before the work proves that it can be written."""
    if path is None or path == STDIN:
        return nullcontext(sys.stdout.buffer)
    refuse_overwriting(filter(None, inputs), [path])
    return replacing(path)


@command(
    READING,
    paths=value("CORPUS", f"{CORPUS_HELP}; - is standard input", nargs="+"),
    format={"choices": FORMATS, "help": "(default: json or html if the output is so named, else tsv)"},
    method={
        "choices": METHODS,
        "default": DEFAULT_METHOD,
        "help": "em is the published one (default: %(default)s)",
    },
    known_frames=value("FILE", "a partial lexicon to learn from"),
    min_count=value(
        "N", "judge the verbs that occur this often (default: %(default)s)", type=int, default=MIN_COUNT
    ),
    threshold=value(
        "P",
        f"keep the frames with this probability or more (default: {METHODS[DEFAULT_METHOD]}; "
        f"{known.THRESHOLD} with --known-frames; {METHODS['binomial']} for binomial; {METHODS['llr']} for llr)",
        type=float,
    ),
    seed=value("N", "for em-reset (default: 0)", type=int, default=0),
    **SHARED,
)
def valency_extract(arguments: Arguments) -> int:
    """Learn which complements each Persian verb takes."""
    sources, format = (
        corpus_sources(arguments.paths, arguments.encoding, arguments.column),
        arguments.format or format_for(arguments.output),
    )
    with _output(arguments.output, [*sources, arguments.verbs, arguments.known_frames]) as stream:
        with Progress() as progress:
            lexicon = extract(
                sources,
                method=arguments.method,
                verbs=arguments.verbs and read_verbs(arguments.verbs, list_encoding(arguments)),
                known_frames=arguments.known_frames
                and read_frames(arguments.known_frames, list_encoding(arguments)),
                min_count=arguments.min_count,
                threshold=arguments.threshold,
                seed=arguments.seed,
                examples=format in ("json", "html"),
                encoding=arguments.encoding,
                column=arguments.column,
                model=arguments.model,
                mapper=workers_of(arguments, sources),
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
    return 0


@command(
    "--encoding --list-encoding",
    frames=value("FRAMES", "what extract wrote, in any format but html", nargs=None),
    gold=value("GOLD", "verb TAB frame lines, or the Dadegan lexicon", nargs=None),
    sweep=switch("score at each threshold from 0.05 to 0.5"),
    plot=value("FILE", "sweep, and draw it as .png, .svg or .pdf"),
    found_only=switch("leave out the gold verbs that FRAMES lacks"),
    further=switch("score the frames with a preposition beyond the paper's seven, in place of the others"),
)
def valency_evaluate(arguments: Arguments) -> int:
    """Score frames against a lexicon."""
    check_images([arguments.plot], [arguments.frames, arguments.gold])
    predictions = read_predictions(arguments.frames, arguments.encoding)
    gold, found = (
        read_frames(arguments.gold, arguments.list_encoding or arguments.encoding),
        set(map(identity, predictions.frames)),
    )
    if not arguments.further:
        gold = {verb: frames for verb, frames in gold.items() if not all(map(has_further_slot, frames))}
    shared = {verb: frames for verb, frames in gold.items() if identity(verb) in found}
    scored = shared if arguments.found_only else gold
    cut = predictions.threshold
    if arguments.sweep or arguments.plot:
        rows = sweep(predictions, scored, further=arguments.further)
        if arguments.plot:
            plot_sweep(rows, arguments.plot)
        if cut and cut > SWEEP[0]:
            say(f"jvntagger: {below_cut(cut, SWEEP[0])}")
        lines = [_score_line(f"{threshold:.2f}", row) for threshold, row in rows.items()]
    else:
        lines = [
            _score_line(
                "-" if cut is None else f"{cut:g}", evaluate(predictions, scored, further=arguments.further)
            )
        ]
    print("threshold\tprecision\trecall\tF\tcorrect\tpredicted\tgold", *lines, sep="\n", flush=True)
    if len(shared) < len(gold):
        fate = (
            "They are left out" if arguments.found_only else "They cost recall, unless --found-only is given"
        )
        say(f"Gold verbs with no prediction: {len(gold) - len(shared):,} of {len(gold):,}. {fate}.")
    return 0


def _score_line(threshold: str, row: Score) -> str:
    rates = (f"{rate:.2f}" for rate in row.rates)
    return "\t".join([threshold, *rates, *map(str, (row.matched, row.predicted, row.gold))])


@command(READING, paths=value("PATH", f"{CORPUS_HELP} (default: standard input)", nargs="*"), **SHARED)
def valency_verbs(arguments: Arguments) -> int:
    """List each verb of a text."""
    sources = corpus_sources(arguments.paths or [STDIN], arguments.encoding, arguments.column)
    cell = lru_cache(1 << 14)(lambda item: text_cell(str(item)))
    with _output(arguments.output, [*sources, arguments.verbs]) as stream, Progress() as progress:
        is_watched = stream.isatty() or any(map(is_typed, sources))
        found = corpus_verbs(
            sources,
            verbs=arguments.verbs and read_verbs(arguments.verbs, list_encoding(arguments)),
            encoding=arguments.encoding,
            column=arguments.column,
            model=arguments.model,
            mapper=workers_of(arguments, sources),
            progress=progress,
        )
        for verb, words, passive, source, line in found:
            if is_watched:
                progress.clear()
            stream.write(
                encode(
                    f"{cell(verb)}\t{cell(words)}\t{'passive' if passive else 'active'}\t{cell(source)}:{line}\n"
                )
            )
            if is_watched:
                stream.flush()
    return 0
