"""Precision, recall and F of induced frames against a lexicon, at one threshold or at many."""

import json
import math
import os
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from jflexcrfs.evaluation import Score
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath, display_name, read_lines
from jvntagger.persian.verb import Verb
from jvntagger.valency.lexicon import NO_FRAME, checked_frame, parse_rows, read_frames
from jvntagger.valency.results import Lexicon

SWEEP = tuple(step / 20 for step in range(1, 11))

Gold = StrPath | Mapping[Verb, Collection[str]]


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
    frames: dict[Verb, dict[str, float]] = {}
    chances = []
    for where, verb, fields in parse_rows(lines, name):
        if fields != [NO_FRAME]:
            chances.append(_probability(where, fields[1]) if len(fields) > 1 else math.inf)
            frames.setdefault(verb, {})[checked_frame(where, fields[0] if fields else "")] = min(
                chances[-1], 1
            )
    # Files that were joined end to end are complete only above the highest of their cuts.
    cuts = [
        _probability(f"{name}:{number}", stated[1])
        for number, line in lines
        if (stated := re.match(r"[^#\w]*#.*\bthreshold = ([\d.e-]+)", line))
    ]
    if cuts:
        return Predictions(frames, max(cuts))
    if not chances:
        raise FormatError(f"{name}: the file lists no frames")
    return Predictions(
        frames, None if math.inf in chances else math.floor(round(100 * min(chances), 6)) / 100
    )


def as_predictions(frames: Lexicon | Predictions | StrPath) -> Predictions:
    """Take frames as a lexicon, as `read_predictions` gives them, or as a file."""
    if isinstance(frames, Lexicon):
        return Predictions(frames.frames(), frames.threshold)
    return frames if isinstance(frames, Predictions) else read_predictions(frames)


def evaluate(frames: Lexicon | Predictions | StrPath, gold: Gold) -> Score:
    """Count the pairs of a verb and a frame that are gold, predicted and both. `.rates` gives P, R and F.

    Predictions for verbs that `gold` lacks are discarded, and spelling is folded on both sides.
    """
    return _count(as_predictions(frames), _gold_pairs(gold), 0)


def sweep(
    frames: Lexicon | Predictions | StrPath, gold: Gold, thresholds: Iterable[float] | None = None
) -> dict[float, Score]:
    """Evaluate at each threshold. One below the frames' own cut is refused, since it would miss frames.

    The default is every step of 0.05 from 0.05 to 0.5 that is not below the cut.
    """
    predictions, pairs = as_predictions(frames), _gold_pairs(gold)
    cut = predictions.threshold
    if cut is None:
        raise UsageError(
            "these frames have no probabilities to sweep; use the TSV or JSON that extract writes"
        )
    steps = list(thresholds or [step for step in SWEEP if step >= cut] or SWEEP)
    if min(steps) < cut:
        raise UsageError(below_cut(cut, min(steps)))
    return {step: _count(predictions, pairs, step) for step in steps}


def below_cut(cut: float, lowest: float) -> str:
    """Word the refusal of thresholds that a file cannot answer for."""
    return (
        f"the frames were cut at {cut:g}, so thresholds below that are refused; "
        f"extract them with --threshold {lowest:g} to sweep from there"
    )


def _gold_pairs(gold: Gold) -> set[tuple[Verb, str]]:
    frames = read_frames(gold) if isinstance(gold, str | os.PathLike) else gold
    return {(verb.key, frame) for verb, names in frames.items() for frame in names}


def _count(predictions: Predictions, gold: set[tuple[Verb, str]], threshold: float) -> Score:
    verbs = {verb for verb, _ in gold}
    predicted = {
        (key, frame)
        for verb, frames in predictions.frames.items()
        if (key := verb.key) in verbs
        for frame, probability in frames.items()
        if probability >= threshold
    }
    return Score(len(gold), len(predicted), len(gold & predicted))


def _probability(where: str, text: str) -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1:
        raise FormatError(f"{where}: expected a probability from 0 to 1, found {excerpt(text)}")
    return value


def _from_json(text: str, name: str) -> Predictions:
    try:
        data = json.loads(text)
        frames = {
            Verb.parse(entry["verb"]): {
                checked_frame(name, item["frame"]): _probability(name, str(item["probability"]))
                for item in entry["frames"]
            }
            for entry in data["verbs"]
        }
        return Predictions(frames, _probability(name, str(data["threshold"])))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise FormatError(f"{name}: this is not the JSON that extract writes: {error}") from None
