"""Pictures of scores. They need matplotlib, which the `plot` extra installs."""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from jflexcrfs.support.errors import UsageError
from jflexcrfs.writing import refuse_overwriting, replacing

if TYPE_CHECKING:
    from jvntagger.scores import TagReport

IMAGE_SUFFIXES = (".png", ".svg", ".pdf")
MAX_DRAWN_TAGS = 30


def check_images(paths: Iterable[str | None], inputs: Iterable[str]) -> None:
    """Refuse, before any long work, pictures that could not be written."""
    images = list(filter(None, paths))
    for path in images:
        if not find_spec("matplotlib"):
            raise UsageError('drawing needs matplotlib: pip install ".[plot]" in the checkout')
        if not path.lower().endswith(IMAGE_SUFFIXES):
            raise UsageError(f"{path}: a picture's name must end in {', '.join(IMAGE_SUFFIXES)}")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist", path)
    refuse_overwriting(inputs, images)


@contextmanager
def drawing(path: str, size: tuple[float, float] = (6.4, 4.2)) -> Iterator[Any]:
    """Give the axes of a picture that is written when the block ends. Its text is never read as formulas."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False}):
        figure = Figure(size, layout="constrained")
        yield figure.subplots()
        with replacing(path) as stream:
            figure.savefig(stream, format=path.rpartition(".")[2].lower(), dpi=150)


def draw_confusions(scores: "TagReport", path: str) -> None:
    """Draw the counts for the commonest tags, shaded by their share of each gold tag."""
    rows = scores.by_frequency
    tags = list(rows)[:MAX_DRAWN_TAGS]
    shares = [[scores.pairs[true, found] / max(rows[true].gold, 1) for found in tags] for true in tags]
    with drawing(path, (2 + 0.33 * len(tags),) * 2) as axes:
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(tags)), tags, rotation=90)
        axes.set_yticks(range(len(tags)), tags)
        axes.set(xlabel="predicted tag", ylabel="gold tag", title=f"Accuracy {scores.headline:.2f}%")
        for y, true in enumerate(tags):
            for x, found in enumerate(tags):
                colour = "white" if shares[y][x] > 0.5 else "black"
                axes.text(
                    x, y, scores.pairs[true, found] or "", ha="center", va="center", size=6, color=colour
                )


def draw_learning_curve(points: Sequence[tuple[int, float]], measure: str, path: str) -> None:
    """Draw a score against the number of training words."""
    with drawing(path) as axes:
        axes.plot(*zip(*points, strict=True), marker="o")
        axes.set(xlabel="training words", ylabel=f"{measure} (%)", title="Learning curve")
        axes.grid(alpha=0.3)
