"""How well a segmenter agrees with segmented text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from jflexcrfs.evaluation import Score
from jvntagger.formats.corpus import Tagged
from jvntagger.vietnamese.segmenter import Segmenter


def is_clean(words: Iterable[str]) -> bool:
    """Say whether no word has punctuation for a syllable, as `50_._000` has. That is a tokeniser's trace."""
    return all(any(map(str.isalnum, part)) for word in words if "_" in word for part in word.split("_"))


@dataclass
class WordScores:
    """Counts of words. One is matched when both its ends are right."""

    gold: int = 0
    predicted: int = 0
    matched: int = 0
    left_out: int = 0
    measure = "word F1"

    def __add__(self, other: "WordScores") -> "WordScores":
        return WordScores(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))

    @classmethod
    def of(cls, gold: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]) -> "WordScores":
        """Compare two segmentations of the same sentences."""
        scores = cls()
        for pair in zip(gold, predicted, strict=True):
            true, found = (set(pairwise(accumulate(map(_size, words), initial=0))) for words in pair)
            scores += cls(len(true), len(found), len(true & found))
        return scores

    @property
    def headline(self) -> float:
        """F1, in percent."""
        return float(self.facts()["f1"])

    def facts(self) -> dict[str, Any]:
        """Give the scores for JSON."""
        return Score(self.gold, self.predicted, self.matched).rates._asdict() | vars(self)

    def __str__(self) -> str:
        text = "Word F1: {f1:.2f} (precision {precision:.2f}, recall {recall:.2f}) on {gold:,} words".format(
            **self.facts()
        )
        return text + f"\nLeft out {self.left_out} sentences in which a word joins punctuation." * bool(
            self.left_out
        )


def score_segmenter(segmenter: Segmenter, sentences: Sequence[Tagged]) -> WordScores:
    """Segment gold sentences, given with a space between all their syllables, and count."""
    gold = [sentence.words for sentence in sentences if is_clean(sentence.words)]
    found = segmenter.words(" ".join(words).replace("_", " ") for words in gold)
    return WordScores.of(gold, found) + WordScores(left_out=len(sentences) - len(gold))


def _size(word: str) -> int:
    return len(word) - word.count("_") - word.count(" ")
