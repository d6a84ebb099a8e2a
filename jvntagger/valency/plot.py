"""The sweep of thresholds as a picture."""

import os
from collections.abc import Mapping

from jflexcrfs.evaluation import Score
from jflexcrfs.support.reading import StrPath
from jvntagger.plots import check_images, drawing


def plot_sweep(rows: Mapping[float, Score], path: StrPath) -> None:
    """Draw precision, recall and F against the threshold, into a PNG, SVG or PDF file."""
    check_images([os.fspath(path)], [])
    with drawing(os.fspath(path)) as axes:
        for column, label in enumerate(("precision", "recall", "F")):
            axes.plot(
                list(rows), [row.rates[column] for row in rows.values()], marker="os^"[column], label=label
            )
        axes.set(xlabel="threshold", ylabel="percent", xticks=list(rows), ylim=(0, 102))
        axes.grid(alpha=0.3)
        axes.legend()
