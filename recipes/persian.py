"""Rebuild the shipped Persian tagger: python recipes/persian.py UD_FOLDER [--output model/persian]

UD_FOLDER holds the dev and test files of UD Persian PerDT and Seraji, plain or compressed. PerDT test is
never trained on, and the score on it is printed.
"""

import argparse
from pathlib import Path

from jflexcrfs.support.reading import read_lines
from jflexcrfs.writing import staging
from jvntagger.features import Labeller, Template, save_model
from jvntagger.formats.corpus import conllu_sentences
from jvntagger.persian.spelling import normalise
from jvntagger.persian.tagger import ATTRIBUTES, ENTRIES, OPTIONS, TASK, train_tagger, word_key
from jvntagger.valency.corpus import surface_words

TRAINING = ("perdt-ud-dev", "seraji-ud-dev", "seraji-ud-test")
HELD_OUT = "perdt-ud-test"

Sentence = tuple[list[str], list[str]]


def read_split(folder: Path, name: str) -> list[Sentence]:
    """Read a treebank file, with clitics on their hosts as in raw text."""
    path = next(folder.glob(f"fa_{name}.conllu*"), folder / f"fa_{name}.conllu")
    return [surface_words(rows) for _, rows in conllu_sentences(read_lines(path), str(path))]


def report(labeller: Labeller, sentences: list[Sentence]) -> str:
    """Score the tags, and the finding of verb tokens."""
    predicted = labeller.tag_sents([[word_key(normalise(word)) for word in words] for words, _ in sentences])
    pairs = [
        pair
        for (_, gold), tags in zip(sentences, predicted, strict=True)
        for pair in zip(gold, tags, strict=True)
    ]
    verbs = [(gold in ("VERB", "AUX"), tag in ("VERB", "AUX")) for gold, tag in pairs]
    both = verbs.count((True, True))
    return (
        f"{len(pairs):,} tokens, accuracy {sum(gold == tag for gold, tag in pairs) / len(pairs):.1%}, "
        f"verb precision {both / sum(tag for _, tag in verbs):.1%}, "
        f"verb recall {both / sum(gold for gold, _ in verbs):.1%}"
    )


def main() -> None:
    """Train, save and score."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", default=Path(__file__).parent.parent / "model" / "persian")
    options = parser.parse_args()
    with staging(options.output) as stage:
        model = train_tagger(sentence for name in TRAINING for sentence in read_split(options.folder, name))
        save_model(stage, model, OPTIONS, TASK, ENTRIES)
    labeller = Labeller.load(options.output, Template(ENTRIES, ATTRIBUTES))
    print(f"{HELD_OUT}: {report(labeller, read_split(options.folder, HELD_OUT))}")


if __name__ == "__main__":
    main()
