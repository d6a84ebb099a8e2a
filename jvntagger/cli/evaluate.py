"""`jvntagger evaluate`."""

import os

from jflexcrfs.support.console import say
from jvntagger.cli.common import Parser
from jvntagger.cli.learning import add_corpus_options, add_report_options, print_report, read_sentences
from jvntagger.features import model_folder, read_template
from jvntagger.legacy.taggers import POSTagger
from jvntagger.plots import check_images, draw_confusions
from jvntagger.scores import TaggingScores, score_tagger
from jvntagger.segment.scoring import WordScores, score_segmenter
from jvntagger.shipped import shipped_model
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.tagclasses import CLASSES_FILE, read_classes


def main(arguments: list[str]) -> int:
    """Score a model against tagged text."""
    parser = Parser("jvntagger evaluate", description="Score a tagger or a segmenter against tagged text.")
    add_corpus_options(parser, "GOLD")
    parser.add_argument(
        "--model", metavar="DIR", help="a model folder of any kind (default: the shipped one)"
    )
    parser.add_argument(
        "--dictionary", metavar="FILE", help="a legacy model's dictionary, if it is not found"
    )
    add_report_options(parser)
    options = parser.parse_intermixed_args(arguments)
    shipped = shipped_model("segment" if options.task == "segment" else "crfs")
    folder = model_folder(shipped if options.model is None else options.model)
    options.task = read_template(folder, options.task).task
    is_segmenter = options.task == "segment"
    if is_segmenter and options.confusion:
        parser.error("--confusion is for taggers")
    check_images([options.confusion], options.corpora)
    scores: TaggingScores | WordScores
    if is_segmenter:
        scores = score_segmenter(Segmenter.load(folder), read_sentences(options))
    else:
        labeller = POSTagger(folder, dictionary=options.dictionary, exact=False).labeller
        classes = read_classes(folder) if os.path.exists(os.path.join(folder, CLASSES_FILE)) else None
        assert labeller
        scores = score_tagger(labeller, read_sentences(options), classes)
        if not any(row.gold and row.predicted for tag, row in scores.rows.items() if tag != "X"):
            say("The model and the text have no tags in common, so they must use different tag sets.")
        if options.confusion:
            draw_confusions(scores, options.confusion)
    print_report(options, {"model": folder, "gold_files": options.corpora} | scores.facts(), [scores])
    return 0
