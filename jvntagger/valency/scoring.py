"""Precision, recall and F of induced frames against a lexicon, at one threshold or at many."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jflexcrfs.evaluation import Score
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath, display_name, read_lines
from jvntagger.formats.lists import parse_list
from jvntagger.persian.verb import Verb, as_verb, identity
from jvntagger.plots import check_images, drawing
from jvntagger.valency.lexicon import NO_FRAME, Frames, frame_of, parse_entry, read_frames
from jvntagger.valency.notation import has_further_slot
from jvntagger.valency.results import Lexicon

SWEEP = tuple(step / 20 for step in range(1, 11))
_STATED_CUT = re.compile(r"[^#\w]*#.*\bthreshold = ([\d.e-]+)")

Gold = StrPath | Frames


class Predictions(NamedTuple):
    """Verbs' frames with their probabilities, and the threshold that they were cut at.

    `threshold` is None if they have no probabilities, and then each is taken as 1.
    """

    frames: dict[Verb, dict[str, float]]
    threshold: float | None


def read_predictions(path: StrPath, encoding: str = "utf-8") -> Predictions:
    """Read frames in any format that `extract` writes but the page.

    A file that does not say where it was cut is taken to be cut at its lowest probability, rounded down.
    """
    name, lines = display_name(path), list(read_lines(path, encoding))
    first = next((line.lstrip() for _, line in lines if line.strip()), "")
    if first.startswith("{"):
        return _from_json("\n".join(line for _, line in lines), name)
    # Files that were joined end to end are complete only above the highest of their cuts.
    stated = [(number, cut[1]) for number, line in lines if (cut := _STATED_CUT.match(line))]
    cuts = parse_list(stated, name, _probability, "thresholds") if stated else []
    is_empty = bool(cuts) and all(line.lstrip('" ')[:1] in "#" for _, line in lines)
    frames: dict[Verb, dict[str, float]] = {}
    chances: list[float] = []
    for verb, found in [] if is_empty else parse_list(lines, name, _frames_and_chances, "frames"):
        frames.setdefault(verb, {}).update({frame: min(chance, 1) for frame, chance in found.items()})
        chances += found.values()
    if cuts:
        return Predictions(frames, max(cuts))
    return Predictions(
        frames, None if math.inf in chances else math.floor(round(100 * min(chances), 6)) / 100
    )


def _frames_and_chances(line: str) -> tuple[Verb, dict[str, float]] | None:
    verb, rows = parse_entry(line)
    if rows == [[NO_FRAME]]:
        return None
    return verb, {
        frame_of(fields): _probability(fields[1]) if len(fields) > 1 else math.inf for fields in rows
    }


def as_predictions(frames: Lexicon | Predictions | StrPath) -> Predictions:
    """Take frames as a lexicon, as `read_predictions` gives them, or as a file."""
    if isinstance(frames, Lexicon):
        return Predictions(frames.frames(), frames.threshold)
    return frames if isinstance(frames, Predictions) else read_predictions(frames)


def evaluate(frames: Lexicon | Predictions | StrPath, gold: Gold, *, further: bool = False) -> Score:
    """Count the pairs of a verb and a frame that are gold, predicted and both. `.rates` gives P, R and F.

    Predictions for verbs that `gold` lacks are discarded, and spelling is folded on both sides. Frames with a
    preposition beyond the paper's seven are scored apart: if `further` is set, only they count.
    """
    return _count(as_predictions(frames), _gold_frames(gold, further), further, 0)


def sweep(
    frames: Lexicon | Predictions | StrPath,
    gold: Gold,
    thresholds: Iterable[float] | None = None,
    *,
    further: bool = False,
) -> dict[float, Score]:
    """Evaluate at each threshold. One below the frames' own cut is refused, since it would miss frames.

    The default is every step of 0.05 from 0.05 to 0.5 that is not below the cut.
    """
    predictions, wanted = as_predictions(frames), _gold_frames(gold, further)
    cut = predictions.threshold
    if cut is None:
        raise UsageError(
            "these frames have no probabilities to sweep; use the TSV or JSON that extract writes"
        )
    steps = list(thresholds or [step for step in SWEEP if step >= cut] or SWEEP)
    if min(steps) < cut:
        raise UsageError(below_cut(cut, min(steps)))
    return {step: _count(predictions, wanted, further, step) for step in steps}


def below_cut(cut: float, lowest: float) -> str:
    """Word the refusal of thresholds that a file cannot answer for."""
    return (
        f"the frames were cut at {cut:g}, so thresholds below that are refused; "
        f"extract them with --threshold {lowest:g} to sweep from there"
    )


def _gold_frames(gold: Gold, further: bool) -> dict[Verb, set[str]]:
    """Give each scored verb's frames of one kind. For the further slots, a verb that has none is scored too."""
    frames: dict[Verb, set[str]] = {}
    for verb, names in (read_frames(gold) if isinstance(gold, str | os.PathLike) else gold).items():
        if (kept := {name for name in names if has_further_slot(name) == further}) or further:
            frames.setdefault(as_verb(verb).key, set()).update(kept)
    return frames


def _count(predictions: Predictions, gold: dict[Verb, set[str]], further: bool, threshold: float) -> Score:
    by_spelling: dict[Verb, set[str]] = {}
    by_family: dict[Verb, set[str]] = {}
    for verb, frames in predictions.frames.items():
        kept = {
            name
            for name, chance in frames.items()
            if chance >= threshold and has_further_slot(name) == further
        }
        by_spelling.setdefault(verb.key, set()).update(kept)
        by_family.setdefault(identity(verb), set()).update(kept)
    # One entry stands for all the variants of its verb.
    pairs = [
        (names, by_spelling.get(key, by_family.get(identity(key), set()))) for key, names in gold.items()
    ]
    return Score(
        sum(len(names) for names, _ in pairs),
        sum(len(found) for _, found in pairs),
        sum(len(names & found) for names, found in pairs),
    )


def _probability(text: str) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1:
        raise FormatError(f"expected a probability from 0 to 1, found {excerpt(text)}")
    return value


def _from_json(text: str, name: str) -> Predictions:
    try:
        data = json.loads(text)
        frames = {
            Verb.parse(entry["verb"]): {
                frame_of([item["frame"]]): _probability(str(item["probability"])) for item in entry["frames"]
            }
            for entry in data["verbs"]
        }
        return Predictions(frames, _probability(str(data["threshold"])))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise FormatError(f"{name}: this is not the JSON that extract writes: {error}") from None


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
