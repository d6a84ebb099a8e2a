"""The published recipe: split clitics, tag, inject name candidates, and label the tokens."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

from jflexcrfs.support.arrays import Lengths
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.clitics import Cut
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import fold
from jvntagger.features import WORD, Attribute, Labeller, itself
from jvntagger.ner.gazetteer import Gazetteer, name_parts
from jvntagger.ner.stage import BASE_OPTIONS, Stage, window
from jvntagger.spans import Span, spans_of, tags_of

ATTRIBUTES = {"w": Attribute(itself, borders=True), "t": Attribute(itself, column="tag", borders=True)}
STAGE = Stage(
    "ner-noor",
    [
        *window("w t", -2, -1, 0, 1, 2),
        *("w:-1+w:0", "w:0+w:1"),
        *(f"t:{at}+t:{at + 1}" for at in (-2, -1, 0, 1)),
        *(f"t:{at}+t:{at + 1}+t:{at + 2}" for at in (-2, -1, 0)),
        *("w:-1+t:-1", "w:0+t:0", "w:1+t:1", "w:-1+t:0", "w:0+t:-1", "w:0+t:1"),
        *("t:-1+t:0+w:-1", "t:-1+t:0+w:0", "t:0+t:1+w:0"),
        *("w:-1+w:0+t:-1", "w:-1+w:0+t:0"),
    ],
    replace(BASE_OPTIONS, sigma_square=10, num_iterations=50),
)


def inject(tokens: Sequence[str], tags: Sequence[str], parts: Container[str]) -> list[str]:
    """Enrich one sentence's tags with the name candidates, the tokens whose folded forms are in `parts`.

    A candidate alone gets `NAME_` before its tag. In a run of two or more, every tag becomes `NAME2`.
    """
    enriched: list[str] = []
    for is_name, run in groupby(zip(tokens, tags, strict=True), lambda pair: fold(pair[0]) in parts):
        own = [tag for _, tag in run]
        enriched += own if not is_name else ["NAME2"] * len(own) if own[1:] else [f"NAME_{own[0]}"]
    return enriched


class Analysis(NamedTuple):
    """One sentence after the steps that precede labelling. `stems` has the token of each word's stem."""

    tokens: list[str]
    tags: list[str]
    enriched: list[str]
    stems: list[int]

    @property
    def columns(self) -> dict[str, list[str]]:
        """What the template reads."""
        return {WORD: list(map(fold, self.tokens)), "tag": self.enriched}

    def token_labels(self, spans: Sequence[Span]) -> list[str]:
        """Label the tokens, given spans of words. An entity runs from its first stem to its last."""
        inner = [Span(self.stems[start], self.stems[end - 1] + 1, kind) for start, end, kind in spans]
        return tags_of(inner, len(self.tokens))


def analyse(
    words: Sequence[str], lengths: Lengths, morphology: Morphology, parts: Container[str]
) -> list[Analysis]:
    """Split, tag and inject consecutive sentences of written words, none of which is only marks."""
    tokenizer = morphology.tokenizer
    cuts = tokenizer.cuts(list(map(fold, words)), lengths)
    pairs: list[tuple[str, Cut]] = list(zip(words, cuts, strict=True))
    divided = {pair: tokenizer.pieces(*pair) for pair in set(pairs)}
    sentences, stems = [], []
    for sentence in regroup(pairs, lengths):
        tokens: list[str] = []
        places = []
        for pair in sentence:
            places.append(len(tokens) + pair[1].proclitics)
            tokens += divided[pair]
        sentences.append(tokens)
        stems.append(places)
    return [
        Analysis(tokens, tags, inject(tokens, tags, parts), places)
        for tokens, tags, places in zip(sentences, morphology.tagger.tag_sents(sentences), stems, strict=True)
    ]


class NoorModel:
    """A trained model of the published recipe."""

    def __init__(self, folder: StrPath, morphology: Morphology, gazetteers: Sequence[Gazetteer]) -> None:
        self._morphology, self._parts = morphology, name_parts(gazetteers)
        self.labeller = Labeller.load(folder, STAGE.saved_template(folder, ATTRIBUTES))

    def tag(self, forms: Sequence[str], lengths: Lengths) -> list[list[str]]:
        """Tag consecutive sentences of folded forms. A word takes the label of its stem."""
        analyses = analyse(forms, lengths, self._morphology, self._parts)
        columns = [analysis.columns for analysis in analyses]
        joined = {name: list(chain.from_iterable(one[name] for one in columns)) for name in (WORD, "tag")}
        sizes = [len(analysis.tokens) for analysis in analyses]
        labels = self.labeller.decoder.name(self.labeller.label(joined, sizes), sizes)
        return [[row[stem] for stem in one.stems] for one, row in zip(analyses, labels, strict=True)]


def train_noor(
    sentences: Sequence[tuple[list[str], list[str]]],
    folder: StrPath,
    morphology: Morphology,
    gazetteers: Sequence[Gazetteer],
) -> None:
    """Learn from sentences of folded forms with their tags, and save the CRF."""
    forms = [form for sentence, _ in sentences for form in sentence]
    analyses = analyse(forms, [len(tags) for _, tags in sentences], morphology, name_parts(gazetteers))
    template = STAGE.template(ATTRIBUTES)
    sequences = (
        (template.contexts(analysis.columns), analysis.token_labels(spans_of(tags)))
        for analysis, (_, tags) in zip(analyses, sentences, strict=True)
    )
    STAGE.save(folder, STAGE.fit(sequences))
