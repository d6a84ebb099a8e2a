"""JVnTextPro's commands beside pyvi, with Java's kinds of model and with the shipped ones."""

import shutil
from pathlib import Path

from common import (
    JAVA,
    JVNTAGGER,
    PEERS,
    SHARED,
    paragraphs,
    report,
    run_once,
    sentences,
    side_by_side,
    treebank_folder,
    write_lines,
)

SEGMENT = [*JVNTAGGER, "jvnsegmenter.WordSegmenting"]
CHAIN = [*JVNTAGGER, "-cp", JAVA / "jvntextpro/bin", "jvntextpro.JVnTextProTest"]
STEPS = ["-senseg", "-sentoken", "-wordseg", "-postag"]
NO_FIGURES = dict.fromkeys(map(ord, "0123456789"))


def main(scratch: Path) -> None:
    """Print the rows."""
    models = scratch / "models"
    shutil.copytree(JAVA / "install/model/maxent", models / "jvnpostag/maxent")
    for name in ("jvnsensegmenter", "jvnsegmenter"):
        (models / name).symlink_to(SHARED / "jvntextpro/models" / name)

    def modes(folder: Path) -> dict[str, list[object]]:
        return {
            "Java's models": ["-modeldir", folder],
            "`-exact`": ["-modeldir", folder, "-exact"],
            "shipped": [],
        }

    folder = treebank_folder(scratch)
    for path in sorted(folder.glob("*.seg")):
        raw = path.read_text("utf-8").replace("_", " ")
        for name in (path, path.with_suffix(".tkn"), path.with_suffix(".txt")):
            name.write_text(raw, "utf-8")

    def clear() -> None:
        for path in folder.glob("*.*.*"):
            path.unlink()

    def compare(job: str, commands: dict[str, list[object]], peer: list[object]) -> None:
        *costs, pyvi = side_by_side([*commands.values(), [*PEERS, *peer]], before=clear)
        for mode, cost in zip(commands, costs, strict=True):
            report(f"{job}, {mode}", cost, "pyvi", pyvi)

    def chains(path: Path) -> dict[str, list[object]]:
        return {mode: [*CHAIN, *STEPS, *flags, "-input", path] for mode, flags in modes(models).items()}

    segmenters = {
        mode: [*SEGMENT, *flags, "-inputdir", folder]
        for mode, flags in modes(models / "jvnsegmenter").items()
    }
    compare("`WordSegmenting`, 142 files", segmenters, ["pyvi-segment", folder])
    compare("the whole chain, 142 files", chains(folder), ["pyvi-both", folder])
    path = write_lines(scratch / "raw.txt", sentences(1)[:1])
    compare("the whole chain, one sentence", chains(path), ["pyvi-both", path])
    cold = run_once(chains(path)["Java's models"], JVNTAGGER_CACHE=str(scratch / "cold"))
    report("the same with Java's models and nothing cached", cold)
    write_lines(path, paragraphs(250_000))
    compare("the whole chain, 250,000 syllables of Wikipedia", chains(path), ["pyvi-both", path])
    for syllables in (1_000_000, 6_000_000):
        write_lines(path, paragraphs(syllables))
        report(
            f"the whole chain, one file of {syllables:,} syllables", run_once(chains(path)["Java's models"])
        )
    for syllables in (100_000, 1_000_000):
        write_lines(path, [" ".join(paragraphs(syllables)).translate(NO_FIGURES)])
        for mode, command in list(chains(path).items())[:2]:
            report(
                f"the whole chain, one line of {syllables:,} syllables without a figure, {mode}",
                run_once(command),
            )
