"""Scoring a recogniser, and the baseline to set beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from jvntagger.ner.gazetteer import PERSON_TYPES
from jvntagger.ner.recognizer import Recognizer
from jvntagger.ner.training import Sentence
from jvntagger.spans import OUTSIDE, SpanScores, score_spans, spans_of, tags_of


class MostFrequentTag:
    """The baseline: each word gets its commonest tag in training, by exact spelling, and a new word gets O."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word, tag in zip(sentence[0], sentence[1], strict=True):
                counts[word][tag] += 1
        self._tags = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}
        self.types = tuple(sorted({span.type for span in spans_of(self._tags.values())}))

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag sentences of written words."""
        return [[self._tags.get(word, OUTSIDE) for word in words] for words in sentences]


def evaluate(tagger: Recognizer | MostFrequentTag, sentences: Sequence[Sentence]) -> SpanScores:
    """Score a tagger on gold sentences, as conlleval does.

    A gold type takes the tagger's name for it if they differ only in case, or both mean persons.
    """
    names = {_meaning(kind): kind for kind in tagger.types} | {kind: kind for kind in tagger.types}
    gold = []
    for sentence in sentences:
        spans = [
            span._replace(type=names.get(span.type) or names.get(_meaning(span.type), span.type))
            for span in spans_of(sentence[1])
        ]
        gold.append(tags_of(spans, len(sentence[1])))
    return score_spans(gold, tagger.tag_sents([sentence[0] for sentence in sentences]))


def _meaning(kind: str) -> str:
    return PERSON_TYPES[0] if kind.upper() in PERSON_TYPES else kind.upper()
