"""Fifty new sentences, by adapting and by retraining on everything: python benchmarks/adapting.py [pos] [ner]

The settings of adapting were chosen on the Vietnamese sentences that are left out here, on UD's TueCL and
VTB, and on the development parts of the Arabic corpora.
"""

import random
import sys
import time
from collections.abc import Sequence

from common import JAVA, ROOT, SHARED

from jvntagger import adapt
from jvntagger.doc import Sentence
from jvntagger.ner.full import FullRecognizer
from jvntagger.spans import spans_of, tags_of
from jvntagger.stage import Stage
from jvntagger.vietnamese.tagger import Tagger

FEW = 50
OLD_DEVELOPMENT, NEW_DEVELOPMENT = 1000, 60
WOJOOD_TYPES = {"PERS": "PERS", "GPE": "LOC", "LOC": "LOC", "ORG": "ORG"}

Corpus = Sequence[Sentence]


def show(name: str, task: type[Stage], training: Corpus, old: Corpus, few: Corpus, new: Corpus) -> None:
    """Print a row for the model as it was, retrained and adapted, with its scores on new and on old text."""
    base = task.train(training)
    ways = {
        "as it was": lambda: base,
        "retrained": lambda: task.train([*training, *few]),
        "adapted": lambda: adapt(few, base),
    }
    for way, make in ways.items():
        start = time.process_time()
        stage = make()
        seconds = time.process_time() - start
        scores = (f"{stage.score(gold).headline:.2f}" for gold in (new, old))
        print(f"| {name}, {way}", *scores, f"{seconds:.1f} s |", sep=" | ", flush=True)


def pos() -> None:
    """From the Viet Treebank's news to reviews and chat."""
    training, old = (list(Tagger.read(JAVA / f"treebank/{part}.tsv")) for part in ("train", "test"))
    new = list(Tagger.read(ROOT / "recipes/text/vietnamese-labelled.txt"))
    random.Random(0).shuffle(new)
    show("tags", Tagger, training, old[OLD_DEVELOPMENT:], new[:FEW], new[FEW + NEW_DEVELOPMENT :])


def ner() -> None:
    """From ANERcorp to the sample of Wojood, with the types that they share."""

    def wojood(part: str) -> Corpus:
        sentences = []
        for words, tags, *_ in FullRecognizer.read(SHARED / f"arabic/ner/wojood-sample/{part}.txt"):
            spans = [
                one._replace(type=WOJOOD_TYPES[one.type])
                for one in spans_of(tags)
                if one.type in WOJOOD_TYPES
            ]
            sentences.append((words, tags_of(spans, len(words))))
        return sentences

    training, old = (
        list(FullRecognizer.read(SHARED / f"arabic/ner/anercorp/ANERCorp_CamelLab_{part}.txt"))
        for part in ("train", "test")
    )
    show(
        "names", FullRecognizer, training, old, random.Random(1).sample(wojood("train"), FEW), wojood("test")
    )


if __name__ == "__main__":
    print("| model | new text | old text | CPU |\n| --- | --: | --: | --: |")
    for part in sys.argv[1:] or ["pos", "ner"]:
        {"pos": pos, "ner": ner}[part]()
