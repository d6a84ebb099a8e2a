"""Finding names from Python: the recogniser, training one, and scoring it beside a baseline."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.morphology import Morphology
from jvntagger.doc import ENTITY, TAG, WORD, Doc, Sentence, Tagged
from jvntagger.features.folder import replacing_stage
from jvntagger.formats.corpus import Faults, refuse
from jvntagger.ner.corpus import types_of
from jvntagger.ner.gazetteer import Gazetteer
from jvntagger.ner.shipped import arabic_stage, open_recognizer, recognizer_task
from jvntagger.ner.stage import EntityStage, score_entities
from jvntagger.pipeline import docs_of
from jvntagger.scores import SpanReport
from jvntagger.spans import OUTSIDE, Entity, ScoredEntity, entities_of, scored_entities_of
from jvntagger.stage import accepted
from jvntagger.tasks import RECIPES


class Recognizer:
    """Finds named entities in Arabic and Vietnamese. It can be pickled, and threads may share it.

    `model` is a folder that `train` made. By default each text goes to the shipped model of its script, unless
    `lang` is `ar` or `vi`. Each name in `gazetteers` is marked with its list's type, unless it is part of a
    longer name. With `confidence`, entities are `ScoredEntity`. With `accurate`, a pretrained encoder adds its
    scores; `encoder` names a copy of it, in place of the hub's.
    """

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        lang: str | None = None,
        gazetteers: Iterable[Gazetteer] = (),
        confidence: bool = False,
        accurate: bool = False,
        encoder: StrPath | None = None,
    ) -> None:
        stage = open_recognizer(model, lang).with_names(gazetteers)
        self.stage = stage.accurate(encoder) if accurate or encoder is not None else stage
        self.types, self.confidence = self.stage.types, confidence

    @property
    def morphology(self) -> Morphology:
        """The Arabic model's word classes, tokenisers and tagger."""
        return arabic_stage(self.stage).morphology

    @property
    def gazetteers(self) -> list[Gazetteer]:
        """The lists that the Arabic model was trained with."""
        return arabic_stage(self.stage).gazetteers

    def __call__(self, text: str, *, paragraphs: bool = False) -> Sequence[Entity | ScoredEntity]:
        """Find the entities of one text. A line end ends a sentence; with `paragraphs`, only a blank line does."""
        return next(self.pipe([text], paragraphs=paragraphs))

    def pipe(
        self, texts: Iterable[str], *, paragraphs: bool = False
    ) -> Iterator[Sequence[Entity | ScoredEntity]]:
        """Yield the entities of each of many texts, which are read lazily and tagged in batches."""
        for doc in docs_of(texts):
            labelled = self.stage.apply(
                self.stage.cut(doc, paragraphs=paragraphs), confidence=self.confidence
            )
            yield from scored_entities_of(labelled) if self.confidence else entities_of(labelled)

    def tag(self, words: Sequence[str]) -> list[str]:
        """Give one `B-`, `I-` or `O` tag for each written word of a sentence."""
        return self.tag_sents([words])[0]

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag any number of sentences of written words."""
        docs = map(Doc.of_words, batched(sentences, BATCH_CHARACTERS))
        return [tags for doc in docs for tags in self.stage.apply(doc).by_sentence(ENTITY)]


class MostFrequentTag:
    """The baseline: each word gets its commonest tag in training, by exact spelling, and a new word gets O."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        corpus = EntityStage.gold(sentences)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for word, tag in zip(corpus[WORD], corpus[TAG], strict=True):
            counts[word][tag] += 1
        self._tags = {word: tags.most_common(1)[0][0] for word, tags in counts.items()}
        self.types = types_of(self._tags.values())

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag sentences of written words."""
        return [[self._tags.get(word, OUTSIDE) for word in words] for words in sentences]


def read_entities(
    paths: StrPath | Iterable[StrPath], encoding: str = "utf-8", *, report: Faults = refuse
) -> list[Tagged]:
    """Read labelled files, or folders of them. `report` is told of each bad line, whose sentence is left out."""
    sentences = list(EntityStage.read(paths, encoding, report=report))
    if not sentences:
        raise FormatError(f"{paths}: there are no tagged words")
    return sentences


def train(
    sentences: Iterable[Sentence],
    output: StrPath,
    *,
    recipe: str = "full",
    lang: str | None = None,
    gazetteers: Iterable[Gazetteer] = (),
    morphology: Morphology | None = None,
) -> None:
    """Train on sentences of written words with their tags, and write the model into the folder `output`.

    An older model there is replaced only when the new one is whole. The folder keeps the gazetteers, and a
    copy of `morphology`, which is the shipped model's by default. The words' script says whether the model
    is Arabic or Vietnamese, unless `lang` does.
    """
    if recipe not in RECIPES:
        raise UsageError(f"the recipe must be {' or '.join(RECIPES)}, not {excerpt(recipe)}")
    corpus = Doc.of(sentences)
    task = recognizer_task(RECIPES[recipe], corpus, lang)
    with replacing_stage(output) as folder:
        task.train(
            corpus, gazetteers=gazetteers, **accepted(task.train, {"morphology": morphology}, task.task)
        ).save(folder)


def evaluate(tagger: Recognizer | MostFrequentTag, sentences: Iterable[Sentence]) -> SpanReport:
    """Score a tagger on gold sentences, as conlleval does."""
    if isinstance(tagger, Recognizer):
        return tagger.stage.score(sentences)
    gold = EntityStage.gold(sentences)
    return score_entities(
        gold, list(chain.from_iterable(tagger.tag_sents(gold.by_sentence(WORD)))), tagger.types
    )
