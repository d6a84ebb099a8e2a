"""The teacher of the tokeniser and the tagger: an encoder that reads written words, mixed with template models."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ner_lessons import DEVELOPMENT_LINES, plain_lines
from ner_treebank import Word, spelt

from jflexcrfs.support.arrays import Floats, Ints, bounds_of
from jflexcrfs.support.batching import batched, regroup
from jvntagger import ner
from jvntagger.arabic.clitics import Cut
from jvntagger.arabic.spelling import fold, is_arabic
from jvntagger.arabic.stage import ArabicStage
from jvntagger.doc import Doc
from jvntagger.encoder.adapter import DEFAULT_ENCODER, SETTINGS_FILE, Adapter
from jvntagger.encoder.scorer import Encoder
from jvntagger.features.folder import StageFolder

# How many words of each file of plain text the teacher labels.
SOURCES = {
    "ar-classical-openiti": 13_648,
    "ar-classical-hadith": 1_783,
    "ar-sanad-khaleej": 4_364,
    "ar-wikipedia": 4_426,
}
POOL = 400_000  # The words of each file that sentences are chosen from.
LENGTHS = range(4, 60)
NEW_SHARE = 0.2  # Of a chosen sentence's words, so many recur in the pool and were not chosen before.
EPOCHS = 3
BATCH_WORDS = 5_000
CUT, TAG = "cut", "tag"  # The encoder's heads.
WEIGHTS = {CUT: 1.5, TAG: 3.0}  # What a head's scores count, beside the template's.


class Opinions(NamedTuple):
    """Sentences, the labels of each head, and each head's row of scores for every word."""

    sentences: list[list[str]]
    labels: dict[str, list[str]]
    scores: dict[str, Floats]


def trained_encoder(gold: Sequence[list[Word]], work: Path) -> Encoder:
    """Fit an adapter, unless the folder `work` has one."""
    if not (work / SETTINGS_FILE).exists():
        from jvntagger.encoder.training import train_adapter

        spellings = [[word.spelling for word in words] for words in gold]
        tasks = {
            CUT: zip(spellings, ([word.cut.label for word in words] for words in gold), strict=True),
            TAG: zip(spellings, ([word.tag for word in words] for words in gold), strict=True),
        }
        for name, content in train_adapter(DEFAULT_ENCODER, tasks, print, epochs=EPOCHS).files().items():
            (work / name).write_bytes(content)
    return Encoder(Adapter.read(StageFolder(work)), None)


def opinions_of(encoder: Encoder, sentences: list[list[str]]) -> Opinions:
    """Let the encoder read some sentences."""
    rows = np.concatenate([encoder.scores(batch) for batch in batched(sentences, BATCH_WORDS)])
    heads = encoder.adapter.heads
    return Opinions(sentences, heads, {head: rows[:, encoder.network.columns[head]] for head in heads})


def opinions_of_plain_text(data: Path, gold: Sequence[list[Word]], work: Path) -> Opinions:
    """Teach the encoder and let it read the `SOURCES`, unless the folder `work` has the result."""
    text, scores = work / "sentences.json", work / "scores.npz"
    if not scores.exists():
        sentences = [words for name, size in SOURCES.items() for words in rich_in_words(data, name, size)]
        opinions = opinions_of(trained_encoder(gold, work), sentences)
        text.write_text(json.dumps([sentences, opinions.labels]), "utf-8")
        np.savez(scores, cut=opinions.scores[CUT], tag=opinions.scores[TAG])
    sentences, labels = json.loads(text.read_text("utf-8"))
    return Opinions(sentences, labels, dict(np.load(scores)))


def drawn_lines(data: Path, name: str, size: int) -> Iterator[str]:
    """Yield lines of a file of plain text at random, up to some number of words. None of them is held out."""
    lines = [line for number, line in enumerate(plain_lines(data, name), 1) if number % DEVELOPMENT_LINES]
    for line in random.Random(0).sample(lines, len(lines)):
        if (size := size - len(line.split())) < 0:
            return
        yield line


def rich_in_words(data: Path, name: str, size: int) -> Iterator[list[str]]:
    """Yield sentences of `size` words in all, each with enough words that the earlier ones lack."""
    pool = ner.split_sentences("\n".join(drawn_lines(data, name, POOL)))
    counts = Counter(map(fold, chain.from_iterable(pool)))
    wanted = {form for form, count in counts.items() if count > 1 and is_arabic(form)}
    for words in random.Random(0).sample(pool, len(pool)):
        forms = set(map(fold, words))
        if len(words) in LENGTHS and "" not in forms and len(forms & wanted) >= NEW_SHARE * len(words):
            if (size := size - len(words)) < 0:
                return
            wanted -= forms
            yield list(map(spelt, words))


def labelled(opinions: Opinions, morphology: ner.Morphology) -> list[list[Word]]:
    """Split and tag by the sum of the encoder's scores and those of template models. These alone tag the clitics."""
    spellings, lengths = list(chain.from_iterable(opinions.sentences)), list(map(len, opinions.sentences))
    labels = _mixed(morphology.tokenizer, opinions.sentences, np.arange(len(spellings)), opinions, CUT)
    cuts = [Cut(*map(int, label.split("+"))) for label in labels]
    pieces = list(map(morphology.tokenizer.pieces, spellings, cuts))
    sizes = list(map(len, pieces))
    hosts = bounds_of(sizes)[:-1] + [cut.proclitics for cut in cuts]
    tokens = [list(chain.from_iterable(words)) for words in regroup(pieces, lengths)]
    tags = regroup(_mixed(morphology.tagger, tokens, hosts, opinions, TAG), sizes)
    return regroup(list(map(Word.of, spellings, cuts, tags)), lengths)


def _mixed(
    stage: ArabicStage, sentences: list[list[str]], at: Ints, opinions: Opinions, head: str
) -> list[str]:
    """Label tokens, with a head's scores added to those that are `at` some places."""
    doc = Doc.of_words(sentences)
    scores = stage.labeller.scores(stage.columns(doc), doc.lengths)
    own, rows = opinions.labels[head], opinions.scores[head]
    added = [rows[:, own.index(label)] if label in own else rows.min(1) for label in stage.labels]
    scores[at] += WEIGHTS[head] * np.column_stack(added)
    return [stage.labels[number] for number in stage.labeller.best(scores, doc.lengths)]
