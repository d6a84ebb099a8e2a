"""Rebuild the shipped Persian tagger: python recipes/persian.py UD_FOLDER [--output model/persian]

UD_FOLDER holds the dev and test files of UD Persian PerDT and Seraji, plain or compressed. PerDT test is
never trained on, and the score on it is printed.
"""

import argparse
from pathlib import Path

from jvntagger.doc import Tagged
from jvntagger.persian.tagger import PersianTagger
from jvntagger.tasks import shipped_model

TRAINING = ("perdt-ud-dev", "seraji-ud-dev", "seraji-ud-test")
HELD_OUT = "perdt-ud-test"
VERB_TAGS = ("VERB", "AUX")


def read_split(folder: Path, name: str) -> list[Tagged]:
    """Read a treebank file, with clitics on their hosts as in raw text."""
    return list(PersianTagger.read(next(folder.glob(f"fa_{name}.conllu*"), folder / f"fa_{name}.conllu")))


def report(tagger: PersianTagger, sentences: list[Tagged]) -> str:
    """Score the tags, and the finding of verb tokens."""
    scores = tagger.score(sentences)
    both = sum(count for pair, count in scores.pairs.items() if set(pair) <= set(VERB_TAGS))
    verbs = scores.by_type["VERB"] + scores.by_type["AUX"]
    return (
        f"{scores.pairs.total():,} tokens, accuracy {scores.headline:.1f}%, "
        f"verb precision {both / verbs.predicted:.1%}, verb recall {both / verbs.gold:.1%}"
    )


def main() -> None:
    """Train, save and score."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", default=shipped_model("persian"))
    options = parser.parse_args()
    PersianTagger.train(sentence for name in TRAINING for sentence in read_split(options.folder, name)).save(
        options.output
    )
    print(f"{HELD_OUT}: {report(PersianTagger.load(options.output), read_split(options.folder, HELD_OUT))}")


if __name__ == "__main__":
    main()
