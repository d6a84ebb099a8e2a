"""How well a stage agrees with gold labels: the counts, and the three ways in which the field reports them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from jflexcrfs.evaluation import Score
from jvntagger.spans import Span

Some = TypeVar("Some", bound="Report")

NOTHING = ""  # In a pair: the other side has a span that this side lacks.
SHOWN_CONFUSIONS = 10


@dataclass(frozen=True)
class Report(ABC):
    """Counts of (gold label, predicted label). The reports of several folds add up."""

    measure: ClassVar[str]

    pairs: Counter[tuple[str, str]]
    unseen: Counter[tuple[str, str]] = field(default_factory=Counter)  # Of words that training never saw.
    left_out: int = 0  # Sentences that could not be scored.
    mapped: bool = False  # Whether the model's tags were mapped to universal ones.

    @classmethod
    def of_spans(cls: type[Some], gold: Iterable[Span], predicted: Iterable[Span], **more: Any) -> Some:
        """Count spans. One is matched when its first token, its last token and its type are all right."""
        true, found = set(gold), set(predicted)
        pairs = Counter((span.type * (span in true), span.type * (span in found)) for span in true | found)
        return cls(pairs, **more)

    def __add__(self: Some, other: Some) -> Some:
        return replace(
            self,
            pairs=self.pairs + other.pairs,
            unseen=self.unseen + other.unseen,
            left_out=self.left_out + other.left_out,
            mapped=self.mapped or other.mapped,
        )

    @property
    def by_type(self) -> dict[str, Score]:
        """A score for each label, in alphabetical order."""
        gold: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (true, found), count in self.pairs.items():
            gold[true] += count
            predicted[found] += count
        names = sorted((gold | predicted).keys() - {NOTHING})
        return {name: Score(gold[name], predicted[name], self.pairs[name, name]) for name in names}

    @property
    def overall(self) -> Score:
        """The micro average."""
        return sum(self.by_type.values(), Score())

    @property
    def headline(self) -> float:
        """The `measure`, in percent."""
        return self.overall.f1

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """Give the scores for JSON."""


class TagReport(Report):
    """For a label on each token: accuracy, a row for each tag, and the commonest confusions."""

    measure = "accuracy"

    @property
    def headline(self) -> float:
        return _accuracy(self.pairs) or 0.0

    @property
    def by_frequency(self) -> dict[str, Score]:
        """A score for each tag, the commonest first."""
        return dict(sorted(self.by_type.items(), key=lambda item: -item[1].gold))

    @property
    def confusions(self) -> list[tuple[str, str, int]]:
        """The commonest mistakes, as gold tag, predicted tag and count."""
        mistakes = [(*pair, count) for pair, count in self.pairs.most_common() if pair[0] != pair[1]]
        return mistakes[:SHOWN_CONFUSIONS]

    def facts(self) -> dict[str, Any]:
        return {
            "tokens": self.pairs.total(),
            "accuracy": self.headline,
            "unseen_tokens": self.unseen.total(),
            "unseen_accuracy": _accuracy(self.unseen),
            "mapped_to_universal_tags": self.mapped,
            "tags": {tag: asdict(score) | score.rates._asdict() for tag, score in self.by_frequency.items()},
            "confusions": [
                dict(zip(("gold", "predicted", "count"), item, strict=True)) for item in self.confusions
            ],
        }

    def __str__(self) -> str:
        lines = [f"Accuracy: {self.headline:.2f}% of {self.pairs.total():,} tokens"]
        if self.unseen:
            lines.append(f"Unseen words: {_accuracy(self.unseen):.2f}% of {self.unseen.total():,} tokens")
        if self.mapped:
            lines.append("The model's tags were mapped to the universal ones of the text.")
        lines += ["", f"{'tag':<8}{'gold':>8}{'model':>8}{'match':>8}{'precision':>11}{'recall':>8}{'F1':>8}"]
        row = "{:<8}{:8}{:8}{:8}{:11.2f}{:8.2f}{:8.2f}".format
        lines += [row(tag, *asdict(score).values(), *score.rates) for tag, score in self.by_frequency.items()]
        if self.confusions:
            lines += ["", "Commonest confusions:"]
        return "\n".join(
            lines + [f"{count:8}  {true} tagged as {found}" for true, found, count in self.confusions]
        )


class WordReport(Report):
    """For segmentation: a word is right when both its ends are."""

    measure = "word F1"

    def facts(self) -> dict[str, Any]:
        return self.overall.rates._asdict() | asdict(self.overall) | {"left_out": self.left_out}

    def __str__(self) -> str:
        text = "Word F1: {f1:.2f} (precision {precision:.2f}, recall {recall:.2f}) on {gold:,} words"
        if self.left_out:
            text += "\nLeft out {left_out} sentences in which a word joins punctuation."
        return text.format(**self.facts())


class SpanReport(Report):
    """For entities, as conlleval scores them."""

    measure = "F1"

    def facts(self) -> dict[str, Any]:
        return _span_facts(self.overall) | {
            "types": {name: _span_facts(one) for name, one in self.by_type.items()}
        }

    def table(self, *more: tuple[str, Score]) -> str:
        """Write a row for each type, the total, and any further rows."""
        rows = [*self.by_type.items(), ("overall", self.overall), *more]
        width = max(len(name) for name, _ in rows)
        row = "{} {:7} {:7} {:8} {:10.2f} {:7.2f} {:7.2f}".format
        lines = (row(name.ljust(width), *asdict(score).values(), *score.rates) for name, score in rows)
        return "\n".join([f"{'':{width}}    gold   found  correct  precision  recall      F1", *lines])

    def __str__(self) -> str:
        return self.table()


def _span_facts(score: Score) -> dict[str, Any]:
    return score.rates._asdict() | {"gold": score.gold, "found": score.predicted, "correct": score.matched}


def _accuracy(pairs: Counter[tuple[str, str]]) -> float | None:
    right = sum(count for (true, found), count in pairs.items() if true == found)
    return 100 * right / pairs.total() if pairs else None
