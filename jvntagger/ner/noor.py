"""The published recipe: split clitics, tag, inject name candidates, and label the tokens."""

import warnings
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby

import numpy as np

from jflexcrfs.options import Options
from jflexcrfs.support.arrays import bounds_of
from jflexcrfs.training import Observer
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import fold
from jvntagger.arabic.stage import BASE_OPTIONS
from jvntagger.doc import CONFIDENCE, ENTITY, TAG, UNIVERSAL, WORD, Doc, Sentence
from jvntagger.features import Attribute, TemplateFile, itself, window
from jvntagger.features.scorer import Columns
from jvntagger.ner.arabic import ArabicRecognizer
from jvntagger.ner.gazetteer import Gazetteer, name_parts, warn_of_no_weight
from jvntagger.spans import Span, spans_of, tags_of

ENRICHED = "enriched"  # The column of parts of speech with the name candidates injected.
ATTRIBUTES = {"w": Attribute(itself, borders=True), "t": Attribute(itself, column=ENRICHED, borders=True)}


def inject(tokens: Sequence[str], tags: Sequence[str], parts: Container[str]) -> list[str]:
    """Enrich one sentence's tags with the name candidates, the tokens whose folded forms are in `parts`.

    A candidate alone gets `NAME_` before its tag. In a run of two or more, every tag becomes `NAME2`.
    """
    enriched: list[str] = []
    for is_name, run in groupby(zip(tokens, tags, strict=True), lambda pair: fold(pair[0]) in parts):
        own = [tag for _, tag in run]
        enriched += own if not is_name else ["NAME2"] * len(own) if own[1:] else [f"NAME_{own[0]}"]
    return enriched


def split_and_tag(doc: Doc, morphology: Morphology, parts: Container[str]) -> tuple[Doc, list[int]]:
    """Do the steps that precede labelling, on written words of which none is only marks.

    Give the tokens, with the columns UNIVERSAL and ENRICHED, and the number of each word's stem among them.
    """
    splitter = morphology.tokenizer
    pairs = list(zip(doc[WORD], splitter.cuts(list(map(fold, doc[WORD])), doc.lengths), strict=True))
    divided = {pair: splitter.pieces(*pair) for pair in set(pairs)}
    pieces = list(map(divided.__getitem__, pairs))
    starts = bounds_of(list(map(len, pieces)))
    stems = [start + cut.proclitics for start, (_, cut) in zip(starts.tolist(), pairs, strict=False)]
    lengths = np.diff(starts[bounds_of(doc.lengths)]).tolist()
    tokens = morphology.tagger.apply(
        replace(doc, lengths=lengths, columns={WORD: list(chain.from_iterable(pieces))})
    )
    enriched = [
        tag
        for start, end in tokens.bounds()
        for tag in inject(tokens[WORD][start:end], tokens[TAG][start:end], parts)
    ]
    return tokens.with_columns({UNIVERSAL: tokens[TAG], ENRICHED: enriched}), stems


def with_token_labels(tokens: Doc, stems: Sequence[int], spans: Iterable[Span]) -> Doc:
    """Give the tokens their gold TAG, given spans of words. An entity runs from its first stem to its last."""
    inner = [Span(stems[start], stems[end - 1] + 1, name) for start, end, name in spans]
    return tokens.with_columns({TAG: tags_of(inner, len(tokens[WORD]))})


def token_columns(tokens: Doc) -> Columns:
    """Give what the paper's template reads."""
    return {WORD: list(map(fold, tokens[WORD])), ENRICHED: tokens[ENRICHED]}


class NoorRecognizer(ArabicRecognizer):
    """A model of the published recipe."""

    task, shipped_adapter = "ner-noor", None  # That adapter reads whole words, and this splits them.
    entries = (
        *window("w t", -2, -1, 0, 1, 2),
        *("w:-1+w:0", "w:0+w:1"),
        *(f"t:{at}+t:{at + 1}" for at in (-2, -1, 0, 1)),
        *(f"t:{at}+t:{at + 1}+t:{at + 2}" for at in (-2, -1, 0)),
        *("w:-1+t:-1", "w:0+t:0", "w:1+t:1", "w:-1+t:0", "w:0+t:-1", "w:0+t:1"),
        *("t:-1+t:0+w:-1", "t:-1+t:0+w:0", "t:0+t:1+w:0"),
        *("w:-1+w:0+t:-1", "w:-1+w:0+t:0"),
    )
    options = replace(BASE_OPTIONS, sigma_square=10, num_iterations=50)

    def attributes(self) -> Mapping[str, Attribute]:
        self._parts = name_parts(self.gazetteers)
        return ATTRIBUTES

    def columns(self, doc: Doc) -> Columns:
        return token_columns(doc)

    def tokens(self, corpus: Doc) -> Doc:
        return self._split(super().tokens(corpus))

    def _split(self, corpus: Doc) -> Doc:
        spans = spans_of(corpus[TAG], corpus.lengths)
        return with_token_labels(*split_and_tag(corpus, self.morphology, self._parts), spans)

    def label(self, words: Doc, confidence: bool) -> Doc:
        """A word takes the label of its stem."""
        tokens, stems = split_and_tag(words, self.morphology, self._parts)
        labelled = super().label(tokens, confidence)
        return words.with_columns(
            {
                name: list(map(labelled[name].__getitem__, stems))
                for name in (ENTITY, CONFIDENCE)
                if name in labelled
            }
        )

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
        gazetteers: Iterable[Gazetteer] = (),
        morphology: Morphology | None = None,
        model_labelled: Iterable[Sentence] = (),
    ) -> "NoorRecognizer":
        """Train with the `gazetteers` that list persons. `morphology` is the shipped model's by default."""
        corpus, gazetteers = cls.learnable(sentences), list(gazetteers)
        if others := sorted({one.type for one in gazetteers if not one.lists_persons}):
            warnings.warn(
                f"the noor recipe uses lists of persons (PERS) only, not {', '.join(others)}", stacklevel=3
            )
        stage = cls.with_lists(
            template, [one for one in gazetteers if one.lists_persons], morphology or Morphology(), {}
        )
        tokens, taught = (
            stage._split(stage.reading(one).with_labels_of(one)) for one in (corpus, cls.gold(model_labelled))
        )
        forms = set(map(fold, tokens[WORD]))
        for number, gazetteer in enumerate(gazetteers, 1):
            if gazetteer.lists_persons and forms.isdisjoint(gazetteer.parts):
                warn_of_no_weight(gazetteer, number)
        return stage.fit(
            stage.examples(tokens, taught),
            options or cls.options,
            observe,
        )
