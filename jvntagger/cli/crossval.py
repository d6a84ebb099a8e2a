"""`jvntagger crossval`."""

import operator
from functools import partial, reduce

from jflexcrfs.support.console import Progress, say
from jvntagger.batch import Workers
from jvntagger.cli.common import Parser, add_worker_options
from jvntagger.cli.learning import (
    add_corpus_options,
    add_recipe_options,
    add_report_options,
    make_recipe,
    print_report,
    read_sentences,
    recipe_inputs,
    step_reporter,
)
from jvntagger.crossvalidation import folds_of, run_trial, smaller_trials
from jvntagger.plots import check_images, draw_confusions, draw_learning_curve
from jvntagger.scores import TaggingScores

WORTH_WORDS = 5000


def main(arguments: list[str]) -> int:
    """Train and score a model for each fold, and report the folds and their sum."""
    parser = Parser("jvntagger crossval", description="Cross-validate a tagger or a segmenter on a corpus.")
    add_corpus_options(parser, "CORPUS")
    parser.add_argument(
        "--folds", type=int, default=5, metavar="N", help="fold k has every Nth sentence (default: 5)"
    )
    parser.add_argument(
        "--by-file", action="store_true", help="hold out whole files, which is nearer to real use"
    )
    add_report_options(parser)
    parser.add_argument(
        "--learning-curve", metavar="IMAGE", help="draw the first fold's score against training size"
    )
    add_recipe_options(parser)
    add_worker_options(parser)
    options = parser.parse_intermixed_args(arguments)
    if options.task == "segment" and options.confusion:
        parser.error("--confusion is for taggers")
    check_images([options.confusion, options.learning_curve], options.corpora + recipe_inputs(options))
    recipe, folds = (
        make_recipe(options),
        folds_of(read_sentences(options), options.folds, by_file=options.by_file),
    )
    trials = folds + (smaller_trials(folds[0]) if options.learning_curve else [])
    say(f"Training {len(trials)} models.")
    workers = Workers(options.jobs, options.scheduler, worth=2)
    if not options.scheduler and sum(len(sentence.words) for sentence in folds[0].training) < WORTH_WORDS:
        workers = Workers()
    results = []
    with Progress() as progress:
        observe = step_reporter(progress) if workers.jobs == 1 and not workers.scheduler else None
        for number, scores in enumerate(workers(partial(run_trial, recipe, observe=observe), trials), 1):
            say(f"model {number} of {len(trials)}: {scores.measure} {scores.headline:.2f}")
            results.append(scores)
    by_fold = results[: len(folds)]
    total = reduce(operator.add, by_fold)
    facts = {"corpora": options.corpora, "folds": [scores.headline for scores in by_fold]} | total.facts()
    if options.learning_curve:
        sizes = [sum(len(sentence.words) for sentence in trial.training) for trial in trials]
        points = sorted((sizes[at], results[at].headline) for at in [0, *range(len(folds), len(trials))])
        facts["learning_curve"] = points
        draw_learning_curve(points, total.measure, options.learning_curve)
    if options.confusion and isinstance(total, TaggingScores):
        draw_confusions(total, options.confusion)
    print_report(
        options,
        facts,
        [*(f"Fold {at}: {scores.headline:.2f}" for at, scores in enumerate(by_fold)), "", total],
    )
    return 0
