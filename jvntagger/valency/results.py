"""An induced lexicon."""

from dataclasses import dataclass
from typing import NamedTuple

from jvntagger.persian.verb import Verb
from jvntagger.valency.counting import Example


class Frame(NamedTuple):
    """A frame of one verb, such as `subj+obj+pp:be`, with sentences that show it if they were asked for."""

    name: str
    probability: float
    examples: tuple[Example, ...] = ()


class Entry(NamedTuple):
    """A verb, how often the corpus has it, and its frames, likeliest first."""

    verb: Verb
    occurrences: int
    frames: list[Frame]


@dataclass(frozen=True)
class Lexicon:
    """The verbs that were judged, commonest first. `too_rare` counts those seen too seldom to judge."""

    entries: list[Entry]
    method: str
    threshold: float
    min_count: int
    too_rare: int

    def frames(self) -> dict[Verb, dict[str, float]]:
        """Give each verb's frames with their probabilities."""
        return {
            entry.verb: {frame.name: frame.probability for frame in entry.frames} for entry in self.entries
        }
