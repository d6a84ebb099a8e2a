"""The paper's table of every step's result, and the flexCRF training lines that follow from it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, compress, pairwise

from jflexcrfs.support.batching import regroup
from jvntagger.arabic.buckwalter import to_buckwalter
from jvntagger.arabic.pos import base_phrases
from jvntagger.arabic.spelling import fold
from jvntagger.batch import Piece
from jvntagger.ner import noor
from jvntagger.ner.formats import Reader
from jvntagger.ner.inputs import Unit
from jvntagger.ner.recognizer import Recognizer
from jvntagger.spans import spans_of, tags_of

SUFFIXES = {"table": ".tsv", "flexcrf": ".tagged"}
_TEMPLATE = noor.STAGE.template(noor.ATTRIBUTES)


@dataclass(frozen=True)
class Columns:
    """The work of `ner columns`. `parts` are the name parts to inject, and `format` is one of `SUFFIXES`."""

    recognizer: Recognizer
    read: Reader
    format: str
    parts: Container[str]

    def __call__(self, pieces: list[Piece]) -> list[str]:
        grouped = [list(self._sentences(list(self.read(piece)))) for piece in pieces]
        sentences = list(chain.from_iterable(grouped))
        words = [word for written, _ in sentences for word in written]
        lengths = [len(tags) for _, tags in sentences]
        analyses = noor.analyse(words, lengths, self.recognizer.morphology, self.parts) if words else []
        texts = [self._write(analysis, tags) for analysis, (_, tags) in zip(analyses, sentences, strict=True)]
        return list(map("".join, regroup(texts, list(map(len, grouped)))))

    def _sentences(self, units: list[Unit]) -> Iterator[tuple[list[str], list[str]]]:
        """Yield each sentence's words and their tags, which are the input's own where it has them."""
        for unit, spans in zip(units, self.recognizer.spans([unit.passage for unit in units]), strict=True):
            words = unit.passage.tokens
            tags = unit.tags or tags_of(spans, len(words))
            for start, end in pairwise(accumulate(unit.passage.lengths, initial=0)):
                forms = list(map(fold, words[start:end]))
                if any(forms):
                    yield list(compress(words[start:end], forms)), list(compress(tags[start:end], forms))

    def _write(self, analysis: noor.Analysis, tags: list[str]) -> str:
        labels = analysis.token_labels(spans_of(tags))
        if self.format == "flexcrf":
            contexts = _TEMPLATE.contexts(analysis.columns)
            lines = (" ".join([*context, label]) for context, label in zip(contexts, labels, strict=True))
        else:
            latin = map(to_buckwalter, analysis.tokens)
            rows = zip(
                latin, analysis.tokens, analysis.enriched, base_phrases(analysis.tags), labels, strict=True
            )
            lines = ("\t".join(row) for row in rows)
        return "\n".join(lines) + "\n\n"
