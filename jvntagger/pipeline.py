"""Raw Vietnamese in, tagged words with offsets out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jvntagger.batch.running import BATCH_CHARACTERS
from jvntagger.features import WORD
from jvntagger.legacy.taggers import POSTagger
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.sentences import checked_text, sentence_spans, text_spans
from jvntagger.vietnamese.wordlist import FixedWords


class Token(NamedTuple):
    """A word exactly as the text has it at `start:end`, its tag and, on request, the tag's probability."""

    word: str
    tag: str
    start: int
    end: int
    confidence: float | None = None


class Analysis(NamedTuple):
    """One sentence's words, with a joiner between their syllables, their tags, and where it starts."""

    start: int
    words: list[str]
    tags: list[str]
    confidences: list[float] | None


class Pipeline:
    """Splits sentences, segments them and tags them. It can be pickled, and threads may share it.

    `model` is a tagger's folder of any kind, or a tagger, and `segmenter` likewise; the shipped ones are the
    defaults. `words` are kept whole. With `segmented`, the text has `_` inside words and blanks between them.
    """

    def __init__(
        self,
        model: StrPath | POSTagger | None = None,
        *,
        segmenter: StrPath | Segmenter | None = None,
        words: Iterable[str] = (),
        segmented: bool = False,
        confidence: bool = False,
    ) -> None:
        tagger = model if isinstance(model, POSTagger) else POSTagger(model, exact=False)
        if tagger.labeller is None:
            raise FormatError("a pipeline needs a tagger with a template, not one with a context generator")
        self.labeller, self.confidence, self.fixed = tagger.labeller, confidence, FixedWords(words)
        self.segmenter = (
            None
            if segmented
            else segmenter
            if isinstance(segmenter, Segmenter)
            else Segmenter.load(segmenter)
        )

    def __call__(self, text: str) -> list[list[Token]]:
        """Give a text's sentences, as lists of tokens with offsets into the text."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """Yield the sentences of each of many texts, which are taken a batch at a time."""
        if isinstance(texts, str):
            raise TypeError("expected many texts, found one string; call the pipeline itself for one")
        for batch in batched(map(checked_text, texts), BATCH_CHARACTERS):
            for text, sentences in zip(batch, self.analyse(batch, " "), strict=True):
                yield [tokens_of(text, sentence) for sentence in sentences]

    def analyse(self, texts: Sequence[str], joiner: str) -> list[list[Analysis]]:
        """Give each text's sentences without making tokens, which costs as much again."""
        spans = [text_spans(text, split=self.segmenter is not None) for text in texts]
        sentences = [
            text[start:end] for text, found in zip(texts, spans, strict=True) for start, end in found
        ]
        words = (
            self.segmenter.words(sentences, joiner, self.fixed)
            if self.segmenter
            else list(map(str.split, sentences))
        )
        forms = words
        if self.segmenter:
            # In a sentence of capitals, the tagger would take every word for a name.
            forms = [
                _forms(found, joiner, text.isupper()) for text, found in zip(sentences, words, strict=True)
            ]
        tags, confidences = (
            self._with_confidences(forms)
            if self.confidence
            else (self.labeller.tag_sents(forms), repeat(None))
        )
        starts = (start for found in spans for start, _ in found)
        results = regroup(list(map(Analysis, starts, words, tags, confidences)), list(map(len, spans)))
        if self.segmenter:
            return results
        return [
            [part for line in lines for part in _split(text, line)]
            for text, lines in zip(texts, results, strict=True)
        ]

    def _with_confidences(
        self, sentences: list[list[str]]
    ) -> tuple[list[list[str]], Iterable[list[float] | None]]:
        tags, confidences = [], []
        for batch in batched(sentences, self.labeller.batch_tokens):
            lengths = list(map(len, batch))
            scores = self.labeller.scores({WORD: list(chain.from_iterable(batch))}, lengths)
            marginals = self.labeller.marginals(scores, lengths)
            best = self.labeller.best(scores, lengths)
            tags += self.labeller.decoder.name(best, lengths)
            confidences += regroup(np.minimum(marginals[np.arange(len(best)), best], 1.0).tolist(), lengths)
        return tags, confidences


def tokens_of(text: str, sentence: Analysis) -> list[Token]:
    """Find the words of a sentence, whose joiner was a space, in its text."""
    tokens, end = [], sentence.start
    for word, tag, confidence in zip(
        sentence.words, sentence.tags, sentence.confidences or repeat(None), strict=False
    ):
        start = text.index(word[0], end)
        end = start + len(word)
        if not text.startswith(word, start):  # Its syllables are parted by more than one space.
            end = start
            for syllable in word.split():
                end = text.index(syllable, end) + len(syllable)
            word = text[start:end]
        tokens.append(Token(word, tag, start, end, confidence))
    return tokens


def _forms(words: list[str], joiner: str, is_upper: bool) -> list[str]:
    if joiner == "_" and not is_upper:
        return words
    text = "\n".join(words).replace(joiner, "_")
    return (text.lower() if is_upper and len(words) > 2 else text).split("\n")


def _split(text: str, line: Analysis) -> Iterator[Analysis]:
    """Cut a segmented line, which was tagged whole as Java tags it, into its sentences."""
    joined, first, start = " ".join(line.words), 0, line.start
    for low, high in sentence_spans(joined):
        part = slice(first, first + joined.count(" ", low, high) + 1)
        sentence = Analysis(
            start, line.words[part], line.tags[part], line.confidences and line.confidences[part]
        )
        yield sentence
        if high < len(joined):
            first, start = part.stop, tokens_of(text, sentence)[-1].end
