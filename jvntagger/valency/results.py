"""An induced lexicon."""

from dataclasses import dataclass, field
from typing import NamedTuple

from jvntagger.persian.verb import Verb, as_verb, identity
from jvntagger.valency.examples import Example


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
    """The verbs that were judged, commonest first. `too_rare` counts those seen too seldom to judge.

    `variants` gives the other stems under which an entry's verb was seen or listed, such as گذاردن for گذاشتن.
    """

    entries: list[Entry]
    method: str
    threshold: float
    min_count: int
    too_rare: int
    variants: dict[Verb, tuple[Verb, ...]] = field(default_factory=dict)

    def find(self, verb: Verb | str) -> Entry | None:
        """Give the entry of a verb, which may be named by its infinitive, in any spelling or variant."""
        key = identity(as_verb(verb))
        return next((entry for entry in self.entries if identity(entry.verb) == key), None)

    def frames(self) -> dict[Verb, dict[str, float]]:
        """Give each verb's frames with their probabilities."""
        return {
            entry.verb: {frame.name: frame.probability for frame in entry.frames} for entry in self.entries
        }
