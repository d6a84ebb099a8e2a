"""`jvntagger tag`."""

from functools import partial

from jvntagger.batch import Job
from jvntagger.cli.common import Parser, add_batch_options, run_batch
from jvntagger.formats.writers import is_segmented, tag_pieces
from jvntagger.legacy.taggers import POSTagger
from jvntagger.pipeline import Pipeline
from jvntagger.shipped import TAGSETS, shipped_model
from jvntagger.vietnamese.wordlist import read_words

SUFFIXES = {"slash": ".pos", "conllu": ".conllu", "jsonl": ".jsonl"}


def main(arguments: list[str]) -> int:
    """Tag raw or segmented text."""
    parser = Parser(
        "jvntagger tag", description="Segment raw Vietnamese and tag it. A .seg file is not segmented again."
    )
    add_batch_options(parser)
    parser.add_argument(
        "--format", choices=SUFFIXES, default="slash", help="(default: slash, a line for each line)"
    )
    parser.add_argument(
        "--confidence", action="store_true", help="add each tag's probability to conllu or jsonl"
    )
    parser.add_argument("--segmented", action="store_true", help="the words are joined with _ already")
    parser.add_argument(
        "--words", metavar="FILE", action="append", default=[], help="words to keep whole, one a line"
    )
    group = parser.add_argument_group("models")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--model", metavar="DIR", help="a CRF or MaxEnt folder, legacy or new")
    choice.add_argument(
        "--tagset", choices=TAGSETS, default="legacy", help="which shipped model (default: legacy)"
    )
    group.add_argument("--dictionary", metavar="FILE", help="a legacy model's dictionary, if it is not found")
    group.add_argument("--segmenter", metavar="DIR", help="a segmenter's folder (default: the shipped one)")
    options = parser.parse_intermixed_args(arguments)
    if options.confidence and options.format == "slash":
        parser.error("--confidence needs --format conllu or jsonl")
    folder = shipped_model(TAGSETS[options.tagset]) if options.model is None else options.model
    make = partial(
        Pipeline, POSTagger(folder, dictionary=options.dictionary, exact=False), confidence=options.confidence
    )
    needs_none = options.segmented or all(map(is_segmented, options.paths or [""]))
    raw = make(segmenter=options.segmenter, words=read_words(options.words), segmented=needs_none)
    work = partial(tag_pieces, raw, make(segmented=True), options.format)
    return run_batch(options, Job(work, options.encoding), SUFFIXES[options.format], options.words)
