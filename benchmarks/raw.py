"""Segmenting and tagging raw text, beside pyvi and underthesea."""

from functools import partial
from multiprocessing import get_context
from pathlib import Path

from common import (
    JVNTAGGER,
    PEERS,
    SHARED,
    paragraphs,
    per_call,
    report,
    run_once,
    sentences,
    side_by_side,
    write_lines,
)
from peers import line_function

import jvntagger
from jvntagger.vietnamese.segmenter import score_words

JOBS = {"segment": ("segment", jvntagger.word_tokenize), "tag": ("both", jvntagger.pos_tag)}


def main(scratch: Path) -> None:
    """Print the rows."""
    lines, calls = list(paragraphs(800_000)), sentences(800_000)
    sizes = {
        "one sentence": (calls[:1], 5),
        "100,000 syllables": (list(paragraphs(100_000)), 1),
        "800,000 syllables": (lines, 1),
    }
    for command, (peer_job, function) in JOBS.items():
        for size, (text, repeats) in sizes.items():
            path = write_lines(scratch / "raw.txt", text)
            ours, pyvi = side_by_side(
                [[*JVNTAGGER, command, path], [*PEERS, f"pyvi-{peer_job}", path]], repeats
            )
            report(f"`{command}`, {size}", ours, "pyvi", pyvi)
            if text is not lines:
                report(
                    f"`{command}`, {size}",
                    ours,
                    "underthesea",
                    run_once([*PEERS, f"underthesea-{peer_job}", path]),
                )
        # A process of its own knows no word from an earlier row.
        with get_context("fork").Pool(1) as pool:
            ours = pool.apply(per_call, (function, calls))
        theirs = per_call(line_function(f"pyvi-{peer_job}"), calls)
        report(f"`{function.__name__}(sentence)`", ours, "pyvi", theirs)
    for layout in ("conllu", "jsonl"):
        report(
            f"`tag --format {layout}`, 800,000 syllables",
            run_once([*JVNTAGGER, "tag", "--format", layout, path]),
            "pyvi",
            pyvi,
        )
    tuecl = [
        sentence.words
        for sentence in jvntagger.read_corpus(SHARED / "vietnamese/ud-tuecl/vi_tuecl-ud-test.conllu")
    ]
    texts = [" ".join(words).replace("_", " ") for words in tuecl]
    segmenters = {name: line_function(f"{name}-segment") for name in ("pyvi", "underthesea")}
    for name, segment in (
        {"jvntagger": partial(jvntagger.word_tokenize, format="text")} | segmenters
    ).items():
        scores = score_words(tuecl, [segment(text).split() for text in texts])
        print(f"| word F1 on UD TueCL, {name} | {scores.headline:.2f} | | |")
