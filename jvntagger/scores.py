"""How well a tagger agrees with tagged text."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from jflexcrfs.evaluation import Score
from jflexcrfs.support.text import Memo
from jvntagger.features import Labeller
from jvntagger.formats.corpus import Tagged
from jvntagger.vietnamese.tagclasses import TagClasses, class_key
from jvntagger.vietnamese.tagset import is_universal, universal_tag

SHOWN_CONFUSIONS = 10


@dataclass
class TaggingScores:
    """Counts of (gold tag, predicted tag), over all tokens and over the words that training never saw."""

    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    unseen: Counter[tuple[str, str]] = field(default_factory=Counter)
    mapped: bool = False
    measure = "accuracy"

    def __add__(self, other: "TaggingScores") -> "TaggingScores":
        return TaggingScores(
            self.pairs + other.pairs, self.unseen + other.unseen, self.mapped or other.mapped
        )

    @property
    def headline(self) -> float:
        """Accuracy, in percent."""
        return _accuracy(self.pairs) or 0.0

    @property
    def rows(self) -> dict[str, Score]:
        """A score for each tag, the commonest first."""
        gold: Counter[str] = Counter()
        predicted: Counter[str] = Counter()
        for (true, found), count in self.pairs.items():
            gold[true] += count
            predicted[found] += count
        tags = sorted(gold | predicted, key=lambda tag: (-gold[tag], tag))
        return {tag: Score(gold[tag], predicted[tag], self.pairs[tag, tag]) for tag in tags}

    @property
    def confusions(self) -> list[tuple[str, str, int]]:
        """The commonest mistakes, as gold tag, predicted tag and count."""
        return [(*pair, count) for pair, count in self.pairs.most_common() if pair[0] != pair[1]][
            :SHOWN_CONFUSIONS
        ]

    def facts(self) -> dict[str, Any]:
        """Give the scores for JSON."""
        return {
            "tokens": self.pairs.total(),
            "accuracy": self.headline,
            "unseen_tokens": self.unseen.total(),
            "unseen_accuracy": _accuracy(self.unseen),
            "mapped_to_universal_tags": self.mapped,
            "tags": {tag: vars(row) | row.rates._asdict() for tag, row in self.rows.items()},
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
        lines += [
            "{:<8}{:8}{:8}{:8}{:11.2f}{:8.2f}{:8.2f}".format(tag, *vars(row).values(), *row.rates)
            for tag, row in self.rows.items()
        ]
        lines += ["", "Commonest confusions:"] * bool(self.confusions)
        return "\n".join(
            lines + [f"{count:8}  {true} tagged as {found}" for true, found, count in self.confusions]
        )


def score_tagger(
    labeller: Labeller, sentences: Sequence[Tagged], classes: TagClasses | None
) -> TaggingScores:
    """Tag gold words and count. A word is unseen if it has no class or, in a legacy model, no predicate."""
    is_seen: Callable[[str], bool] = Memo(
        lambda word: class_key(word) in classes if classes else f"w:0:{word}" in labeller.decoder.rows
    ).__getitem__
    gold = {tag for sentence in sentences for tag in sentence.tags}
    scores = TaggingScores(mapped=is_universal(gold) and not gold & set(labeller.labels) - {"X"})
    for sentence, tags in zip(sentences, labeller.tag_sents([item.words for item in sentences]), strict=True):
        pairs = list(
            zip(
                sentence.tags,
                map(universal_tag, sentence.words, tags) if scores.mapped else tags,
                strict=True,
            )
        )
        scores.pairs.update(pairs)
        scores.unseen.update(
            pair for pair, word in zip(pairs, sentence.words, strict=True) if not is_seen(word)
        )
    return scores


def _accuracy(pairs: Counter[tuple[str, str]]) -> float | None:
    return (
        100 * sum(count for (true, found), count in pairs.items() if true == found) / pairs.total()
        if pairs
        else None
    )
