"""Rebuild the shipped Persian tagger: python recipes/persian.py DATA_FOLDER [--output model/persian]

DATA_FOLDER has `ud`, with the dev and test files of UD Persian PerDT and Seraji and the three of iPerUDT, and `raw`,
with the plain text that is named below. PerDT test and iPerUDT test are never trained on, and their scores are printed.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from jflexcrfs.support.reading import read_lines
from jvntagger.doc import FORM, TAG, Doc, Tagged
from jvntagger.persian.conjugation import built_in_conjugator
from jvntagger.persian.spelling import NON_JOINER, fold, normalise
from jvntagger.persian.stems import common_stems
from jvntagger.persian.tagger import PersianTagger
from jvntagger.tasks import shipped_model

TRAINING = ("perdt-ud-dev", "seraji-ud-dev", "seraji-ud-test", "iPerUDT_train", "iPerUDT_dev")
HELD_OUT = ("perdt-ud-test", "iPerUDT_test")
RAW = ("perdt-train", "seraji-train", "pquad-wikipedia", "farstail-premises")
OPTIONS = replace(PersianTagger.options, min_weight=0.45)  # This keeps the model near 4 MB.
VERB_TAGS = ("VERB", "AUX")
OBJECT_MARKERS = ("را", "رو", "و")
JOINED_EVERY = 8  # One sentence in so many is also shown with its verbs joined.
# A word is taken to be no verb if the first model calls it one in at most this share of so many uses.
MOST_VERB_SHARE, FEWEST_USES = 0.34, 3
CORRECTIONS, CONTEXT = (
    2,
    2,
)  # For each such word, how many of its mistakes are put right, and in how many words.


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


def corrections(tagger: PersianTagger, lines: list[str]) -> Iterator[Tagged]:
    """Tag plain text, and put right the stray verbs: words that it tags otherwise in most of their uses."""
    doc = tagger.apply(tagger.cut(Doc(lines)))
    words, tags = doc[FORM], doc[TAG]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in zip(words, tags, strict=True):
        votes[word]["VERB" if tag in VERB_TAGS else tag] += 1
    made: Counter[str] = Counter()
    for start, end in doc.bounds():
        for place in range(start, end):
            word = words[place]
            if tags[place] not in VERB_TAGS or made[word] == CORRECTIONS:
                continue
            uses = votes[word].total()
            # An everyday verb may be rarer than the noun that shares its spelling, as مرد is, and still be real.
            if (
                uses >= FEWEST_USES
                and votes[word]["VERB"] <= MOST_VERB_SHARE * uses
                and not _is_common_verb(word)
            ):
                made[word] += 1
                low, high = max(start, place - CONTEXT), min(end, place + CONTEXT + 1)
                usual = next(tag for tag, _ in votes[word].most_common() if tag != "VERB")
                yield Tagged(words[low:high], [*tags[low:place], usual, *tags[place + 1 : high]])


def _is_common_verb(word: str) -> bool:
    return any(
        reading.stems in common_stems() for reading in built_in_conjugator().written_readings(fold(word))
    )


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
    sentences = [sentence for name in TRAINING for sentence in read_split(options.folder / "ud", name)]
    print(f"{sum(len(sentence.words) for sentence in sentences):,} tokens of treebanks")
    sentences += with_joined_verbs(sentences[::JOINED_EVERY])
    lines = [line for name in RAW for _, line in read_lines(options.folder / "raw" / f"{name}.txt.xz")]
    corrected = list(corrections(PersianTagger.train(sentences, options=OPTIONS), lines))
    print(f"{len(corrected):,} corrected passages")
    PersianTagger.train([*sentences, *corrected], options=OPTIONS).save(options.output)
    tagger = PersianTagger.load(options.output)
    for name in HELD_OUT:
        print(f"{name}: {report(tagger, read_split(options.folder / 'ud', name))}")


if __name__ == "__main__":
    main()
