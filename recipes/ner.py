"""Rebuild the recognisers: python recipes/ner.py DATA WORK [--development] [adapter] [ar] [vi]

DATA is the data folder. What is made is kept in WORK, and a run takes up where it stopped. The teachers use the
shipped adapter, and `adapter` trains another. The Arabic model takes its word classes and its morphology from
the shipped one; `ner_classes.py` and `ner_morphology.py` make those. With --development, the end of ANERcorp's
training part is held out and scored. No test part is read.
"""

import argparse
import json
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import ner_corpora
import ner_lessons
from ner_corpora import Labelled
from ner_doubts import most_doubtful, stretches

from jflexcrfs.formats.manifest import Manifest
from jflexcrfs.options import Options
from jflexcrfs.support.batching import batched
from jvntagger.doc import ENTITY, WORD, Doc
from jvntagger.encoder.adapter import LARGE_ENCODER
from jvntagger.features import TemplateFile, window
from jvntagger.ner.full import FullRecognizer
from jvntagger.ner.stage import EntityStage
from jvntagger.ner.vietnamese import VietnameseRecognizer

AQMAR_WORDS, WIKIFANE_WORDS = 25_000, 70_000
BATCH_WORDS = 10_000
# With this much text, joins pay better than the default's letters of every word, and they cost less time.
ARABIC_ENTRIES = (
    *window("bare classes unfolded", -1, 0, 1),
    *window("w affixes triples names", 0),
    *window("memory", -2, -1, 0, 1, 2),
    *("w:-1", "w:1", "bare:-2", "lead:0", "lead:1", "sketch:-2", "sketch:2"),
    *("w:-1+w:0", "bare:-2+bare:-1", "bare:-1+sketch:0", "sketch:0+bare:1"),
    *("sketch:-1+sketch:0+sketch:1", "memory:-1+memory:0", "memory:0+memory:1", "memory:0+lead:0"),
)


class Plan(NamedTuple):
    """A student, with the tokens of each public file that the teacher is asked about, and that it is sure of itself."""

    task: Any
    entries: Sequence[str]
    options: Options
    asked: dict[str, int]
    sure: dict[str, int]


PLANS = {
    "ar": Plan(
        FullRecognizer,
        ARABIC_ENTRIES,
        replace(
            FullRecognizer.options, num_iterations=40, sigma_square=0.7, cp_rare_threshold=5, min_weight=0.1
        ),
        {"ar-sanad-khaleej": 150_000, "ar-wikipedia": 80_000, "ar-classical-openiti": 60_000},
        {
            "ar-sanad-khaleej": 295_000,
            "ar-wikipedia": 55_000,
            "ar-classical-openiti": 115_000,
            "ar-classical-hadith": 50_000,
            "ar-ntrex": 20_000,
        },
    ),
    "vi": Plan(
        VietnameseRecognizer,
        VietnameseRecognizer.entries,
        replace(VietnameseRecognizer.options, cp_rare_threshold=1, min_weight=0.15),
        {"vi-wikipedia": 200_000},
        {},
    ),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def corpora_of(data: Path, language: str, *, development: bool) -> tuple[list[Labelled], list[Labelled]]:
    """Give the sentences that count in full, and those that count less. In Vietnamese ours are all there is."""
    own = ner_lessons.written(language) + ner_lessons.labelled(data, language)
    if language == "vi":
        return own + ner_lessons.respelled(own), []
    news = ner_corpora.anercorp(data, "training" if development else "whole")
    return list(map(ner_corpora.by_our_conventions, news)), own


def without_development(data: Path, language: str) -> list[Labelled]:
    """Give all that a teacher, or a first student, may learn from."""
    gold, own = corpora_of(data, language, development=True)
    return gold + own


def adapter(data: Path, folder: Path) -> None:
    """Train XLM-R large: once on the three Arabic corpora, each with its head, and once on both languages."""
    from jvntagger.encoder.training import train_adapter

    arabic, vietnamese = FullRecognizer.load(), VietnameseRecognizer.load()

    def seen(stage: EntityStage, sentences: Sequence[Labelled]) -> list[tuple[Any, ...]]:
        corpus = Doc.of(sentences)
        tokens = stage.reading(corpus).with_labels_of(corpus)
        return [one[:2] for one in tokens.with_columns({WORD: list(stage.encoder_words(tokens))})]

    corpora = {
        "ner": list(map(ner_corpora.by_our_conventions, ner_corpora.anercorp(data, "training"))),
        "aqmar": ner_corpora.rich_in_names(ner_corpora.aqmar(data), AQMAR_WORDS),
        "wikifane": ner_corpora.rich_in_names(ner_corpora.wikifane(data), WIKIFANE_WORDS),
    }
    start = train_adapter(
        LARGE_ENCODER, {head: seen(arabic, one) for head, one in corpora.items()}, say, epochs=1
    )
    both = [
        one
        for stage in (arabic, vietnamese)
        for one in seen(stage, without_development(data, stage.language))
    ]
    folder.mkdir(exist_ok=True)
    for name, content in (
        train_adapter(LARGE_ENCODER, {"ner": both}, say, epochs=1, start=start).files().items()
    ):
        (folder / name).write_bytes(content)
    Manifest.describing(str(folder), "adapter", "ar vi").write(str(folder))


def taught(data: Path, language: str) -> list[Labelled]:
    """Have a first student choose text, and the teacher label what that student is in doubt about."""
    plan, held_out = PLANS[language], ner_lessons.DEVELOPMENT_LINES
    student = plan.task.train(without_development(data, language))
    teacher, labelled = student.accurate(), {row[:3] for row in ner_lessons.rows(language)}
    sentences: list[Labelled] = []
    for file in plan.asked | plan.sure:
        free = [
            one for one in stretches(student, data, file) if one.line % held_out and one[:3] not in labelled
        ]
        asked = [one.words for one in sorted(most_doubtful(free, plan.asked.get(file, 0)))]
        for number, batch in enumerate(batched(asked, BATCH_WORDS), 1):
            sentences += zip(batch, teacher.apply(Doc.of_words(batch)).by_sentence(ENTITY), strict=True)
            say(f"{file}: batch {number}")
        # Doubtful text alone would teach that what looks plain often is not.
        sure = [one for one in free if not one.doubts]
        share, draw = plan.sure.get(file, 0) / sum(len(one.words) for one in sure), random.Random(0).random
        sentences += ((one.words, one.tags) for one in sure if draw() < share)
    return sentences


def kept(path: Path, make: Callable[[], list[Labelled]]) -> list[Labelled]:
    """Give some sentences, which are made only if the file does not have them."""
    if not path.exists():
        path.write_text(json.dumps(make()), "ascii")
    return [
        (list(map(sys.intern, words)), list(map(sys.intern, tags)))
        for words, tags in json.loads(path.read_text("ascii"))
    ]


def student(data: Path, work: Path, language: str, *, development: bool) -> None:
    """Train, save and score."""
    plan = PLANS[language]
    gold, labelled = corpora_of(data, language, development=development)
    labelled += kept(work / f"taught-{language}.json", lambda: taught(data, language))
    labelled += ner_lessons.known_in_context(data, language)
    if language == "vi":
        labelled += ner_lessons.everyday(data)
        labelled += ner_lessons.respelled(labelled)
    stage = plan.task.train(
        gold,
        template=TemplateFile("", plan.task.task, list(plan.entries)),
        options=plan.options,
        model_labelled=labelled,
    )
    stage.save(work / f"{stage.shipped}{'-development' * development}")
    print(f"{stage.shipped}: {stage.folder}")
    held_out = {"our own labels": ner_lessons.labelled(data, language, development=True)}
    if language == "vi":
        held_out["development sentences"] = ner_lessons.read_bracketed(
            data / "vietnamese/names/dev.txt", language
        )
    elif development:
        held_out["ANERcorp"] = ner_corpora.anercorp(data, "development")
    for name, sentences in held_out.items():
        print(name, stage.score(sentences), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", nargs="*", default=list(PLANS), help="adapter, or some of: %(default)s")
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_intermixed_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.models:
        if name == "adapter":
            adapter(arguments.data, arguments.work / "ner-adapter")
        else:
            student(arguments.data, arguments.work, name, development=arguments.development)


if __name__ == "__main__":
    main()
