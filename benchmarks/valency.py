"""Speed of Persian verb valency. No other tool does this job, so there is no peer."""

from itertools import islice
from pathlib import Path

from common import JVNTAGGER, ROOT, SHARED, per_call, report, side_by_side
from valency_accuracy import other_verbs_frames

from jflexcrfs.support.reading import read_blocks, read_lines
from jflexcrfs.writing import write_text
from jvntagger.valency import find_verbs

DATA = SHARED / "persian"


def main(scratch: Path) -> None:
    """Time the commands, and one call on one sentence."""
    corpus, listed, known = DATA / "corpus.tsv.xz", ("--verbs", DATA / "verbs.tsv"), scratch / "known.tsv"
    write_text(
        known, (f"{verb}\t{name}\n" for verb, names in other_verbs_frames(DATA).items() for name in names)
    )
    words = sum(len(block.split()) for path in (DATA / "raw").iterdir() for _, block in read_blocks(path))
    runs = {
        "extract, tagged corpus, with the list": ("extract", corpus, *listed),
        "the same with no list": ("extract", corpus),
        "the same with known frames": ("extract", corpus, *listed, "--known-frames", known),
        "the same by em": ("extract", corpus, *listed, "--method", "em"),
        "the same as a page": ("extract", corpus, *listed, "--format", "html"),
        "the same four times over": ("extract", *[corpus] * 4, *listed),
        f"extract, {words:,} raw words, no list": ("extract", DATA / "raw"),
        "verbs, tagged corpus, with the list": ("verbs", corpus, *listed),
        "extract, the sample": ("extract", ROOT / "examples/persian/sample.txt"),
    }
    for name, arguments in runs.items():
        report(name, *side_by_side([[*JVNTAGGER, "valency", *arguments]], repeats=3))
    sentences = [line for _, line in islice(read_lines(DATA / "raw/perdt-train.txt.xz"), 2000)]
    report("find_verbs, one sentence", per_call(find_verbs, sentences))
