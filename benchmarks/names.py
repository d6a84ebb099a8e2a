"""The shipped recognisers: python benchmarks/names.py [accuracy] [accurate] [speed]

`accuracy` scores the default models and their confidences, and `accurate` does so with the encoder, which takes
about ten minutes. `speed` times Vietnamese beside underthesea.
"""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from common import JVNTAGGER, ROOT, SHARED, Cost, report, run_once, write_lines

from jvntagger.doc import CONFIDENCE, ENTITY, WORD
from jvntagger.ner import Recognizer
from jvntagger.ner.stage import gold_spans
from jvntagger.spans import spans_of

sys.path.append(str(ROOT / "recipes"))
import ner_corpora
import ner_lessons
from ner import classical_sequences, show

CLASSICAL_TEST = 683
BANDS = (0, 0.5, 0.7, 0.9)
TIMED_LINES, PEER_LINES = 12_000, 600


def accuracy(accurate: bool) -> None:
    """Print each corpus's scores, and how often names of each band of confidence are right."""
    own = partial(ner_lessons.labelled, SHARED, development=True)
    test = ner_corpora.anercorp(SHARED, "test")
    corpora = {
        "ANERcorp, test": ("ar", test),
        "the same, by our conventions": ("ar", list(map(ner_corpora.by_our_conventions, test))),
        "our news": ("ar", own("ar", sources="khaleej|ntrex")),
        "our classical text": ("ar", own("ar", sources="classical")),
        "Vietnamese, development": (
            "vi",
            ner_lessons.read_bracketed(SHARED / "vietnamese/names/dev.txt", "vi"),
        ),
        "our Vietnamese": ("vi", own("vi")),
    }
    if not accurate:
        corpora["CANERCorpus, test"] = ("ar", classical_sequences()[-CLASSICAL_TEST:])
    stages = {language: Recognizer(lang=language, accurate=accurate).stage for language in ("ar", "vi")}
    print("| corpus | P | R | F1 | PERS | LOC | ORG | MISC |")
    for name, (language, sentences) in corpora.items():
        stage = stages[language]
        gold, start = stage.gold(sentences), time.process_time()
        labelled = stage.apply(gold, confidence=True)
        rate = len(gold[WORD]) / (time.process_time() - start)
        show(name, stage.score(gold))
        found, true = spans_of(labelled[ENTITY], gold.lengths), set(gold_spans(gold, stage.types))
        sure = np.array([labelled[CONFIDENCE][span.start] for span in found])
        right, bands = np.array([span in true for span in found]), np.digitize(sure, BANDS)
        cells = (
            f"{sure[bands == at].mean():.0%} are {right[bands == at].mean():.0%} right"
            for at in np.unique(bands)
        )
        print(
            f"  {len(true):,} names; {rate:,.0f} tokens a second; mean confidence {sure.mean():.1%};",
            *cells,
            sep="  ",
        )


def speed() -> None:
    """Time Vietnamese Wikipedia. underthesea gets a part of it, once its model is loaded."""
    import underthesea

    lines = ner_lessons.plain_lines(SHARED, "vi-wikipedia")[-TIMED_LINES:]
    syllables = sum(len(line.split()) for line in lines)
    underthesea.ner("Xin chào Hà Nội")
    start = time.process_time()
    for line in lines[:PEER_LINES]:
        underthesea.ner(line)
    peer = Cost(
        (time.process_time() - start) * syllables / sum(len(line.split()) for line in lines[:PEER_LINES])
    )
    recognizer = Recognizer()
    recognizer("Xin chào Hà Nội")
    start = time.process_time()
    list(recognizer.pipe(lines))
    report(f"pipe, {syllables:,} syllables", Cost(time.process_time() - start), "underthesea", peer)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"all": lines, "one line": lines[:1]}.items():
            cost = run_once([*JVNTAGGER, "ner", "tag", write_lines(Path(folder, "text.txt"), text)])
            report(f"ner tag, {name}", cost, *(("underthesea", peer) if text is lines else ()))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    parts = {"accuracy": partial(accuracy, False), "accurate": partial(accuracy, True), "speed": speed}
    for part in sys.argv[1:] or ("accuracy", "speed"):
        parts[part]()
