"""Rebuild the shipped Persian tagger: python recipes/persian.py DATA_FOLDER [--output model/persian]

DATA_FOLDER has `ud`, with the dev and test files of UD Persian PerDT and Seraji and the three of iPerUDT, and `raw`,
with the plain text that is named below. PerDT test and iPerUDT test are never trained on, and their scores are printed.
The teacher needs the `neural` extra.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from jflexcrfs.support.reading import read_lines
from jvntagger.doc import Tagged
from jvntagger.persian.conjugation import built_in_conjugator
from jvntagger.persian.spelling import NON_JOINER, fold, normalise
from jvntagger.persian.tagger import VERB_TAGS, PersianTagger, word_keys
from jvntagger.tasks import shipped_model

TRAINING = ("perdt-ud-dev", "seraji-ud-dev", "seraji-ud-test", "iPerUDT_train", "iPerUDT_dev")
DEVELOPMENT = (
    "seraji-ud-test",
    "iPerUDT_dev",
)  # The teacher does not see these, so they can judge its student.
HELD_OUT = ("perdt-ud-test", "iPerUDT_test")
RAW = ("perdt-train", "seraji-train", "pquad-wikipedia", "farstail-premises")
OPTIONS = replace(PersianTagger.options, min_weight=0.45)  # This keeps the model near 4 MB.
OBJECT_MARKERS = ("را", "رو", "و")
JOINED_EVERY = 8  # One sentence in so many is also shown with its verbs joined.


def treebank_path(folder: Path, name: str) -> Path:
    """Find a treebank's file, plain or compressed."""
    return next(folder.rglob(f"*{name}.conllu*"), folder / f"{name}.conllu")


def read_split(folder: Path, name: str) -> list[Tagged]:
    """Read a treebank file, with clitics and detached markers on their hosts as in raw text."""
    return list(map(_as_in_raw_text, PersianTagger.read(treebank_path(folder, name))))


def _as_in_raw_text(sentence: Tagged) -> Tagged:
    words: list[str] = []
    tags: list[str] = []
    for word, tag in zip(sentence.words, sentence.tags, strict=True):
        if tag == "X" and words and words[-1] in ("می", "نمی"):
            words[-1] += NON_JOINER + word
        else:
            words.append(word)
            tags.append("ADP" if tag == "PART" and word in OBJECT_MARKERS else tag)
    return sentence._replace(words=words, tags=tags)


def with_joined_verbs(sentences: Iterable[Tagged]) -> Iterator[Tagged]:
    """Write sentences as normalisers and hasty typists do, with a light verb joined to the word before it."""
    conjugator = built_in_conjugator()
    for sentence in sentences:
        words, tags = sentence.words[:1], sentence.tags[:1]
        for (before, tag_before), (word, tag) in pairwise(zip(sentence.words, sentence.tags, strict=True)):
            may_join = tag in VERB_TAGS and tag_before in ("NOUN", "ADJ", *VERB_TAGS)
            if may_join and conjugator.parts(normalise(before + NON_JOINER + word))[1:] == [
                fold(normalise(word))
            ]:
                words[-1], tags[-1] = words[-1] + NON_JOINER + word, "VERB"
            else:
                words.append(word)
                tags.append(tag)
        if words != sentence.words:
            yield sentence._replace(words=words, tags=tags)


def with_lessons(sentences: list[Tagged]) -> list[Tagged]:
    """Give gold sentences, and some of them again with their verbs joined."""
    return [*sentences, *with_joined_verbs(sentences[::JOINED_EVERY])]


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
    from persian_teacher import Teacher, doubted, labelled, train_teacher

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", default=shipped_model("persian"))
    options = parser.parse_args()
    splits = {name: read_split(options.folder / "ud", name) for name in TRAINING}
    first = [sentence for name in TRAINING if name not in DEVELOPMENT for sentence in splits[name]]
    template = Teacher.train(with_lessons(first), options=OPTIONS)
    lines = [line for name in RAW for _, line in read_lines(options.folder / "raw" / f"{name}.txt.xz")]
    chosen = list(doubted(template, lines, {word_keys[word] for one in first for word in one.words}))
    # Half of the colloquial treebank is enough for the encoder, and keeps it to three minutes on one core.
    fewer = [*splits["perdt-ud-dev"], *splits["seraji-ud-dev"], *splits["iPerUDT_train"][::2]]
    taught = labelled(train_teacher(template, fewer, print), chosen)
    print(f"{len(taught):,} sentences of {sum(map(len, chosen)):,} tokens labelled by the teacher")
    gold = with_lessons([sentence for name in TRAINING for sentence in splits[name]])
    PersianTagger.train(gold, options=OPTIONS, model_labelled=taught).save(options.output)
    tagger = PersianTagger.load(options.output)
    for name in HELD_OUT:
        print(f"{name}: {report(tagger, read_split(options.folder / 'ud', name))}")


if __name__ == "__main__":
    main()
