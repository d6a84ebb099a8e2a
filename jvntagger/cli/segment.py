"""`jvntagger segment`."""

from functools import partial

from jvntagger.batch import Job
from jvntagger.cli.common import Parser, add_batch_options, run_batch
from jvntagger.formats.writers import segment_pieces
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.wordlist import FixedWords, read_words


def main(arguments: list[str]) -> int:
    """Write each line with `_` inside its words and single spaces between them."""
    parser = Parser(
        "jvntagger segment", description="Join the syllables of raw Vietnamese into words, line by line."
    )
    add_batch_options(parser)
    parser.add_argument("--model", metavar="DIR", help="a segmenter's folder (default: the shipped one)")
    parser.add_argument(
        "--words", metavar="FILE", action="append", default=[], help="words to keep whole, one a line"
    )
    options = parser.parse_intermixed_args(arguments)
    work = partial(segment_pieces, Segmenter.load(options.model), FixedWords(read_words(options.words)))
    return run_batch(options, Job(work, options.encoding), ".seg", options.words)
