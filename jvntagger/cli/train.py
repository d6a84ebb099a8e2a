"""`jvntagger train`."""

import os

from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.formats.sections import MODEL_FILE
from jflexcrfs.support.console import Progress, say
from jflexcrfs.writing import refuse_overwriting, staging
from jvntagger.cli.common import Parser
from jvntagger.cli.learning import (
    add_corpus_options,
    add_recipe_options,
    make_recipe,
    read_sentences,
    recipe_inputs,
    step_reporter,
)
from jvntagger.segment.attributes import LIST_FILES
from jvntagger.shipped import TEMPLATE_FILE
from jvntagger.vietnamese.dictionary import DICTIONARY_FILE
from jvntagger.vietnamese.tagclasses import CLASSES_FILE

MODEL_FILES = (
    MODEL_FILE,
    OPTION_FILE,
    TEMPLATE_FILE,
    DICTIONARY_FILE,
    CLASSES_FILE,
    *LIST_FILES.values(),
)


def main(arguments: list[str]) -> int:
    """Train a model, and write its folder."""
    parser = Parser("jvntagger train", description="Train a tagger or a segmenter on a corpus.")
    add_corpus_options(parser, "CORPUS")
    parser.add_argument("--output", metavar="DIR", required=True, help="the model folder to write")
    add_recipe_options(parser)
    options = parser.parse_intermixed_args(arguments)
    recipe, sentences = make_recipe(options), read_sentences(options)
    inputs = {sentence.source for sentence in sentences}.union(recipe_inputs(options))
    refuse_overwriting(inputs, [os.path.join(options.output, name) for name in MODEL_FILES])
    say(
        f"Training on {len(sentences):,} sentences, {sum(len(sentence.words) for sentence in sentences):,} words."
    )
    with staging(options.output) as stage, Progress() as progress:
        trained = recipe.train(sentences, step_reporter(progress))
        trained.save(stage)
    say(
        f"Wrote {options.output}: {len(trained.model.labels)} labels, {len(trained.model.weights):,} features."
    )
    return 0
