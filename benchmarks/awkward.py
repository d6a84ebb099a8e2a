"""Inputs of awkward shapes, beside pyvi."""

import itertools
from collections import Counter
from pathlib import Path

from common import (
    JAVA,
    JVNTAGGER,
    PEERS,
    paragraphs,
    per_call,
    report,
    run_once,
    segmented_lines,
    write_lines,
)
from peers import line_function

from jflexcrfs import Labeling
from jvntagger import POSDataReader, POSDataWriter
from jvntagger.data import ContextGenerator, Sentence


class Window(ContextGenerator):
    """A generator as a user might write one."""

    def get_context(self, sentence: Sentence, position: int) -> list[str]:
        """Give the words nearby."""
        near = range(max(0, position - 2), min(sentence.size(), position + 3))
        return [f"w:{at - position}:{sentence.get_word_at(at)}" for at in near]


def main(scratch: Path) -> None:
    """Print the rows."""
    lines = list(segmented_lines(1_000_000))
    run_once([*JVNTAGGER, "tag", write_lines(scratch / "warm.txt", lines[:1])])  # Fills the cache.
    (scratch / "tiny").mkdir()
    for number, line in enumerate(lines[:20_000]):
        write_lines(scratch / f"tiny/{number}.seg", [line])
    counts = Counter(word for line in lines for word in line.split() if word.isalpha())
    words = map("_".join, itertools.product([word for word, _ in counts.most_common(1000)], repeat=2))
    novel = [" ".join(itertools.islice(words, 20)) for _ in range(50_000)]
    shapes = {
        "20,000 one-sentence files": scratch / "tiny",
        "one line of a million words": write_lines(scratch / "line.seg", [" ".join(lines)]),
        "a million words that never repeat": write_lines(scratch / "novel.seg", novel),
    }
    for shape, path in shapes.items():
        ours = run_once([*JVNTAGGER, "-tagger", "crfs", "-inputdir" if path.is_dir() else "-inputfile", path])
        report(shape, ours, "pyvi", run_once([*PEERS, "pyvi-tag", path]))
    raw = write_lines(scratch / "line.txt", [" ".join(paragraphs(100_000))])
    ours = run_once([*JVNTAGGER, "tag", raw])
    report("`tag`, one raw line of 100,000 syllables", ours, "pyvi", run_once([*PEERS, "pyvi-both", raw]))
    write_lines(raw, [" ".join(paragraphs(1_000_000))])  # pyvi takes minutes over this one.
    report("`tag`, one raw line of a million syllables", run_once([*JVNTAGGER, "tag", raw]))
    own = Labeling(JAVA / "install/model/crfs", Window(), POSDataReader(), POSDataWriter()).str_labeling
    pyvi = per_call(line_function("pyvi-tag"), lines[:5000])
    report("own `ContextGenerator`, a sentence a call", per_call(own, lines[:5000]), "pyvi", pyvi)
    report(
        "own `ContextGenerator`, 5,000 sentences in one call",
        per_call(own, ["\n".join(lines[:5000])]),
        "pyvi",
        pyvi._replace(seconds=pyvi.seconds * 5000),
    )
