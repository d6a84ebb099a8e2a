"""Java's command line and `tagging(line)`, beside pyvi."""

import tempfile
from pathlib import Path

from common import (
    JAVA,
    JVNTAGGER,
    PEERS,
    ROOT,
    per_call,
    report,
    run_once,
    segmented_lines,
    side_by_side,
    treebank_folder,
    write_lines,
)
from peers import line_function

from jvntagger import POSTagger

PYVI = [*PEERS, "pyvi-tag"]
MODELS = {
    "2009 CRF": ("crfs", JAVA / "install/model/crfs"),
    "Java's MaxEnt": ("maxent", JAVA / "install/model/maxent"),
    "shipped CRF": ("crfs", ROOT / "model/crfs"),
    "shipped MaxEnt": ("maxent", ROOT / "model/maxent"),
}


def legacy(model: str, path: Path) -> list[object]:
    """Give the command line for a model and a file or a folder."""
    kind, folder = MODELS[model]
    return [
        *JVNTAGGER,
        "-tagger",
        kind,
        "-modeldir",
        folder,
        "-inputdir" if path.is_dir() else "-inputfile",
        path,
    ]


def main(scratch: Path) -> None:
    """Print the rows."""
    lines = list(segmented_lines(218_000))
    one, wiki = write_lines(scratch / "one.seg", lines[:1]), write_lines(scratch / "wiki.seg", lines)
    jobs = {"142 files": treebank_folder(scratch), "as much of Wikipedia": wiki, "one sentence": one}

    def remove_outputs() -> None:
        for output in scratch.rglob("*.seg.*"):
            output.unlink()

    pyvi, ours = side_by_side([[*PYVI, jobs["142 files"]], legacy("2009 CRF", jobs["142 files"])])
    report("142 files, 2009 CRF, replacing older outputs", ours, "pyvi", pyvi)
    for job, path in jobs.items():
        commands = [[*PYVI, path], *(legacy(model, path) for model in MODELS)]
        pyvi, *ours = side_by_side(commands, before=remove_outputs)
        for model, cost in zip(MODELS, ours, strict=True):
            report(f"{job}, {model}", cost, "pyvi", pyvi)
    for model in MODELS:
        first = run_once(legacy(model, one), JVNTAGGER_CACHE=tempfile.mkdtemp(dir=scratch))
        report(f"first run, nothing cached, {model}", first, "pyvi", pyvi)
    pyvi = per_call(line_function("pyvi-tag"), lines)
    for model, (_, folder) in MODELS.items():
        report(f"`tagging(line)`, {model}", per_call(POSTagger(folder).tagging, lines), "pyvi", pyvi)
    large = write_lines(scratch / "large.seg", segmented_lines(10_000_000))
    for model in MODELS:
        report(f"10 million tokens, {model}", run_once(legacy(model, large)))
