"""Accuracy and speed of the Arabic recogniser: python benchmarks/ner.py [accuracy] [speed]

The splits are described in docs/arabic.md. Times are CPU seconds of whole processes.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import ner_baseline
from common import JVNTAGGER, PYTHON, Cost, per_call, report, run_once, side_by_side, write_lines
from ner_baseline import DATA, LISTS

from jflexcrfs.support.reading import read_lines
from jvntagger import ner
from jvntagger.doc import Sentence
from jvntagger.scores import SpanReport

TRAIN, TEST = (DATA / f"ner/anercorp/ANERCorp_CamelLab_{part}.txt" for part in ("train", "test"))
CLASSICAL_TRAINING = 3555
SHUFFLES = 3


def classical_sequences() -> list[tuple[list[str], list[str]]]:
    """Cut CANERCorpus at hadith numbers, and keep only its persons."""
    sequences: list[tuple[list[str], list[str]]] = [([], [])]
    for sentence in ner.read_entities(DATA / "ner/canercorpus/CANERCorpus.csv.xz"):
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            words, tags = sequences[-1]
            if len(words) >= 20 and "Pers" not in (tag, tags[-1]) and (word.isdigit() or len(words) >= 200):
                sequences.append(([], []))
            sequences[-1][0].append(word)
            sequences[-1][1].append("Pers" if tag == "Pers" else "O")
    return sequences


def show(name: str, scores: SpanReport, only: str = "") -> None:
    """Print a row of a Markdown table."""
    overall = scores.by_type[only] if only else scores.overall
    types = (
        []
        if only
        else [scores.by_type[kind].f1 for kind in ("PERS", "LOC", "ORG", "MISC") if kind in scores.by_type]
    )
    print(
        f"| {name}",
        *(f"{value:.2f}" for value in (overall.precision, overall.recall, overall.f1, *types)),
        sep=" | ",
        end=" |\n",
        flush=True,
    )


def accuracy(scratch: Path) -> None:
    """Train each recipe and score it."""

    def score(
        training: Sequence[Sentence],
        gold: Sequence[Sentence],
        lists: Sequence[ner.Gazetteer] = (),
        recipe: str = "full",
    ) -> SpanReport:
        ner.train(training, scratch / "model", gazetteers=lists, recipe=recipe)
        return ner.evaluate(ner.Recognizer(scratch / "model"), gold)

    training, test = ner.read_entities(TRAIN), ner.read_entities(TEST)
    lists = [ner.Gazetteer.read(kind, path) for kind, path in LISTS]
    wikidata, _, anergazet, *_ = lists
    print("| CAMeL split | P | R | F1 | PERS | LOC | ORG | MISC |")
    show("most frequent tag", ner.evaluate(ner.MostFrequentTag(training), test))
    show("noor, without injection", score(training, test, recipe="noor"))
    show("noor, injecting ANERgazet", score(training, test, [anergazet], "noor"))
    show("noor, injecting ANERgazet and Wikidata", score(training, test, [anergazet, wikidata], "noor"))
    show("full, no --gazetteer", score(training, test))
    show("full, with the lists", score(training, test, lists))
    for seed in range(SHUFFLES):
        mixed = random.Random(seed).sample(training + test, len(training + test))
        cut = len(mixed) * 5 // 6
        show(f"shuffled with seed {seed}: full, with the lists", score(mixed[:cut], mixed[cut:], lists))
    classical = classical_sequences()
    training_part, test_part = classical[:CLASSICAL_TRAINING], classical[CLASSICAL_TRAINING:]
    show("CANERCorpus persons: full, no --gazetteer", score(training_part, test_part), "Pers")
    show("CANERCorpus persons: full, with the lists", score(training_part, test_part, lists), "Pers")


def raw_texts() -> dict[str, list[str]]:
    """Give real corpora as raw text, each only once, so that no cache is flattered."""
    corpora = [DATA / "ner/aqmar", DATA / "ner/wojood-sample", TEST]
    modern = [" ".join(one.words) for one in ner.read_entities(corpora, report=lambda _: None)]
    modern += [line for _, line in read_lines(DATA / "morphology/wikinews/WikiNewsTruth.txt")]
    return {"modern": modern, "classical": [" ".join(words) for words, _ in classical_sequences()]}


def main(scratch: Path) -> None:
    """Time training and tagging beside the python-crfsuite baseline."""
    peer, name = [*PYTHON, ner_baseline.__file__], "python-crfsuite"
    ours, theirs = scratch / "model", scratch / "baseline.crfsuite"
    lists = [f"--gazetteer={kind}={path}" for kind, path in LISTS]
    trained = run_once([*JVNTAGGER, "ner", "train", TRAIN, "--output", ours, *lists])
    report("train on ANERcorp, with the lists", trained, name, run_once([*peer, "train", TRAIN, theirs]))
    texts = raw_texts()
    tag = [*JVNTAGGER, "ner", "tag"]
    for title, lines in {"one sentence": texts["modern"][:1], **texts}.items():
        path = write_lines(scratch / "text.txt", lines)
        words = sum(len(line.split()) for line in lines)
        commands = {"conll": [], "jsonl": ["--format=jsonl"], "conll, with the lists": ["--model", ours]}
        costs = side_by_side([[*tag, path, *more] for more in commands.values()], 3)
        baseline = run_once([*peer, "tag", path, theirs])
        for command, cost in zip(commands, costs, strict=True):
            report(
                f"{title}, {words:,} words, {command}: {words / cost.seconds:,.0f} a second",
                cost,
                name,
                baseline,
            )
    sentence = write_lines(scratch / "text.txt", texts["modern"][:1])
    report("one sentence, empty cache", run_once([*tag, sentence], JVNTAGGER_CACHE=str(scratch / "empty")))
    report("Python, one call on a sentence", per_call(ner.Recognizer(), texts["modern"][:2000]))
    recognizer, start = ner.Recognizer(), time.process_time()
    found = sum(map(len, recognizer.pipe(texts["classical"])))
    report(f"Python, pipe on the classical text ({found:,} entities)", Cost(time.process_time() - start))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    parts = {"accuracy": accuracy, "speed": main}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](Path(folder))
