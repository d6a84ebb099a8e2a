"""Read labelled spans out of `B-`/`I-`/`O` tags, and score them as conlleval does."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

OUTSIDE = "O"


class Span(NamedTuple):
    """The tokens from `start` up to, but not including, `end`, and their type."""

    start: int
    end: int
    type: str


def spans_of(tags: Iterable[str]) -> list[Span]:
    """Return the spans that one sentence's tags mark.

    `B-X` opens a span. `I-X`, or a bare `X`, continues a span of that type and
    otherwise opens one.
    """
    spans: list[Span] = []
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        kind = tag[2:] if tag.startswith(("B-", "I-")) else tag
        if spans and spans[-1][1:] == (position, kind) and not tag.startswith("B-"):
            spans[-1] = Span(spans[-1].start, position + 1, kind)
        else:
            spans.append(Span(position, position + 1, kind))
    return spans


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    """Return the tags of a sentence of `length` tokens, with `B-` opening each span."""
    tags = [OUTSIDE] * length
    for start, end, kind in spans:
        tags[start:end] = [f"B-{kind}"] + [f"I-{kind}"] * (end - start - 1)
    return tags


@dataclass(frozen=True)
class Score:
    """Counts of spans, with precision, recall and F1 as percentages."""

    gold: int
    found: int
    correct: int

    @property
    def precision(self) -> float:
        """The share of the spans found that are correct."""
        return 100 * self.correct / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        """The share of the gold spans that were found."""
        return 100 * self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 200 * self.correct / (self.gold + self.found) if self.correct else 0.0


@dataclass(frozen=True)
class SpanScores:
    """The micro-averaged score, and one score for each type."""

    overall: Score
    by_type: dict[str, Score]


def score_spans(gold: Iterable[Sequence[str]], found: Iterable[Sequence[str]]) -> SpanScores:
    """Compare two taggings of the same sentences.

    A span is correct when its first token, its last token and its type all match. Taggings
    of different lengths raise `ValueError`.
    """
    wanted: Counter[str] = Counter()
    given: Counter[str] = Counter()
    correct: Counter[str] = Counter()
    for number, (truth, guess) in enumerate(zip(gold, found, strict=True), 1):
        if len(truth) != len(guess):
            raise ValueError(f"sentence {number}: expected {len(truth)} tags, found {len(guess)}")
        true_spans, guessed_spans = set(spans_of(truth)), set(spans_of(guess))
        wanted.update(span.type for span in true_spans)
        given.update(span.type for span in guessed_spans)
        correct.update(span.type for span in true_spans & guessed_spans)
    return SpanScores(
        Score(wanted.total(), given.total(), correct.total()),
        {kind: Score(wanted[kind], given[kind], correct[kind]) for kind in sorted(wanted | given)},
    )
