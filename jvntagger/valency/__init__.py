"""Persian verb valency: which complements each verb takes, learned from text with no syntactic annotation."""

from jvntagger.persian.verb import Verb
from jvntagger.valency.examples import Example
from jvntagger.valency.extraction import METHODS, extract
from jvntagger.valency.formats import format_lexicon, write_lexicon
from jvntagger.valency.lexicon import read_frames, read_verbs
from jvntagger.valency.occurrences import Occurrence, corpus_verbs, find_verbs
from jvntagger.valency.results import Entry, Frame, Lexicon
from jvntagger.valency.scoring import evaluate, plot_sweep, read_predictions, sweep

__all__ = [
    "METHODS",
    "Entry",
    "Example",
    "Frame",
    "Lexicon",
    "Occurrence",
    "Verb",
    "corpus_verbs",
    "evaluate",
    "extract",
    "find_verbs",
    "format_lexicon",
    "plot_sweep",
    "read_frames",
    "read_predictions",
    "read_verbs",
    "sweep",
    "write_lexicon",
]
