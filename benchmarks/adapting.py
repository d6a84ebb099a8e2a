"""Fifty new sentences, by adapting and by retraining on everything.

The settings of adapting were chosen on `recipes/text/vietnamese-labelled.txt`, on the treebank's sentences that
are left out here, on VTB's development part, on the half of TueCL that is learned here, and on the training
and development parts of the Arabic corpora.
"""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

from common import JAVA, ROOT, SHARED

from jvntagger import adapt
from jvntagger.doc import Sentence
from jvntagger.formats.layout import UPOS_FIELD
from jvntagger.ner.full import FullRecognizer
from jvntagger.spans import spans_of, tags_of
from jvntagger.stage import Stage
from jvntagger.tasks import shipped_model
from jvntagger.vietnamese.tagger import Tagger

COLUMNS = ("new kind of text", "old kind", "CPU seconds")
FEW, DRAWS = 50, 4
OLD_DEVELOPMENT = 1000
WOJOOD_TYPES = {"PERS": "PERS", "GPE": "LOC", "LOC": "LOC", "ORG": "ORG"}

Corpus = Sequence[Sentence]
Draw = tuple[Corpus, Corpus]  # The sentences to learn, and those to be scored on.


def main(_: Path) -> None:
    """Print rows for models that are trained here, and so can be retrained, and for the shipped taggers."""
    tags()
    universal_tags()
    names()


def tags() -> None:
    """From the Viet Treebank's news to reviews and chat."""
    training, news = (list(Tagger.read(JAVA / f"treebank/{part}.tsv")) for part in ("train", "test"))
    news, reviews = news[OLD_DEVELOPMENT:], draws(list(Tagger.read(ROOT / "benchmarks/reviews.txt")))
    show("tags", Tagger.train(training), news, reviews, training)
    show("shipped `crfs`", Tagger.load(), news, reviews)


def universal_tags() -> None:
    """From VTB's news to TueCL's talks, which follow other conventions."""
    training, news = (universal(f"ud-vtb/vi_vtb-ud-{part}") for part in ("train", "test"))
    talks = universal("ud-tuecl/vi_tuecl-ud-test")
    show("universal tags", Tagger.train(training), news, [(talks[::2], talks[1::2])], training)
    show("shipped `upos`", Tagger.load(shipped_model("upos")), news, [(talks[::2], talks[1::2])])


def names() -> None:
    """From ANERcorp to the sample of Wojood."""
    training, news = (
        list(FullRecognizer.read(SHARED / f"arabic/ner/anercorp/ANERCorp_CamelLab_{part}.txt"))
        for part in ("train", "test")
    )
    few = random.Random(1).sample(wojood("train"), FEW)
    show("names", FullRecognizer.train(training), news, [(few, wojood("test"))], training)
    show("shipped `ner`", FullRecognizer.load(), news, [(few, wojood("test"))])


def show(name: str, base: Stage, old: Corpus, new: list[Draw], training: Corpus = ()) -> None:
    """Print the mean scores of a model as it was, retrained if its `training` data is given, and adapted."""
    ways: dict[str, Callable[[Corpus], Stage]] = {"as it was": lambda _: base}
    if training:
        ways["retrained"] = lambda few: base.train([*training, *few])
    ways["adapted"] = lambda few: adapt(few, base)
    for way, make in ways.items():
        rows = []
        for few, test in new:
            start = time.process_time()
            stage = make(few)
            seconds = time.process_time() - start
            rows.append((stage.score(test).headline, stage.score(old).headline, seconds))
        on_new, on_old, seconds = map(mean, zip(*rows, strict=True))
        print(f"| {name}, {way} | {on_new:.2f} | {on_old:.2f} | {seconds:.1f} |", flush=True)


def draws(corpus: Corpus) -> list[Draw]:
    """Part a corpus in several random ways."""
    orders = (random.Random(seed).sample(corpus, len(corpus)) for seed in range(DRAWS))
    return [(order[:FEW], order[FEW:]) for order in orders]


def universal(name: str) -> list[Sentence]:
    """Read a Vietnamese treebank's universal tags."""
    return list(Tagger.read(SHARED / f"vietnamese/{name}.conllu", field=UPOS_FIELD))


def wojood(part: str) -> Corpus:
    """Read a part of Wojood's sample, with the types that it shares with ANERcorp."""
    sentences = []
    for words, tags, *_ in FullRecognizer.read(SHARED / f"arabic/ner/wojood-sample/{part}.txt"):
        spans = [
            one._replace(type=WOJOOD_TYPES[one.type]) for one in spans_of(tags) if one.type in WOJOOD_TYPES
        ]
        sentences.append((words, tags_of(spans, len(words))))
    return sentences
