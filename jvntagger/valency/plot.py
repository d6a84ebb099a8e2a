"""The sweep of thresholds as a picture."""

import os
from collections.abc import Mapping

from jflexcrfs.errors import UsageError
from jflexcrfs.evaluation import Row
from jflexcrfs.reading import StrPath
from jflexcrfs.writing import replacing

KINDS = ("png", "svg", "pdf")


def plot_sweep(rows: Mapping[float, Row], path: StrPath) -> None:
    """Draw precision, recall and F against the threshold, into a PNG, SVG or PDF file."""
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in KINDS:
        raise UsageError(f"{path}: a plot's name must end in {', '.join('.' + kind for kind in KINDS)}")
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise UsageError("plots need Matplotlib: pip install 'jvntagger[plot]'") from None
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for column, label in enumerate(("precision", "recall", "F")):
        axes.plot(list(rows), [row.rates[column] for row in rows.values()], marker="os^"[column], label=label)
    axes.set(xlabel="threshold", ylabel="percent", xticks=list(rows), ylim=(0, 102))
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as stream:
        figure.savefig(stream, format=kind, dpi=150)
