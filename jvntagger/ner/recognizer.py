"""Finding names in text, with a model of either recipe."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, islice
from typing import NamedTuple

from jflexcrfs.formats.folder import model_folder
from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.sentences import Passage
from jvntagger.arabic.spelling import fold
from jvntagger.features import read_template
from jvntagger.ner import full, noor
from jvntagger.ner.gazetteer import read_gazetteers
from jvntagger.shipped import shipped_model
from jvntagger.spans import Span, spans_of, tags_of

BATCH_WORDS = 30_000
BATCH_CHARACTERS = 6 * BATCH_WORDS
_MODELS: dict[str, type[full.FullModel | noor.NoorModel]] = {
    full.STAGE.task: full.FullModel,
    noor.STAGE.task: noor.NoorModel,
}


class Entity(NamedTuple):
    """A name in a text. `text` is the slice from `start` to `end`, and `name` is that without its clitics."""

    text: str
    type: str
    start: int
    end: int
    name: str


class Recognizer:
    """Finds named entities in Arabic. It can be pickled, and threads may share it.

    `model` is a folder that `train` made. The default is the shipped model.
    """

    def __init__(self, model: StrPath | None = None) -> None:
        folder = model_folder(shipped_model("ner") if model is None else model)
        template = read_template(folder)
        if template.task not in _MODELS:
            raise FormatError(f"{template.path}: this is for the task {excerpt(template.task)}, not 'ner'")
        self.morphology, self.gazetteers = Morphology(folder), read_gazetteers(folder)
        self._model = _MODELS[template.task](folder, self.morphology, self.gazetteers)
        self.types = tuple(sorted({span.type for span in spans_of(self._model.labeller.labels)}))

    def __call__(self, text: str, *, paragraphs: bool = False) -> list[Entity]:
        """Find the entities of one text. A line end ends a sentence; with `paragraphs`, only a blank line does."""
        return next(self.pipe([text], paragraphs=paragraphs))

    def pipe(self, texts: Iterable[str], *, paragraphs: bool = False) -> Iterator[list[Entity]]:
        """Yield the entities of each of many texts, which are read lazily and tagged in batches."""
        if isinstance(texts, str):
            raise TypeError("pipe takes several texts; for one, call the recogniser itself")
        for batch in batched(texts, BATCH_CHARACTERS):
            yield from self.entities([Passage.of_text(text, unwrapped=paragraphs) for text in batch])

    def tag(self, words: Sequence[str]) -> list[str]:
        """Give one `B-`, `I-` or `O` tag for each written word of a sentence."""
        return self.tag_sents([words])[0]

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag any number of sentences of written words."""
        tags: list[list[str]] = []
        for batch in batched(sentences, BATCH_WORDS):
            if any(isinstance(words, str) for words in batch):
                raise TypeError("a sentence is a list of words; for raw text, call the recogniser itself")
            passages = [Passage.of_words(list(words)) for words in batch]
            tags += map(tags_of, self.spans(passages), map(len, batch))
        return tags

    def spans(self, passages: Sequence[Passage]) -> list[list[Span]]:
        """Find each passage's entities, as spans of its tokens."""
        forms = list(map(fold, chain.from_iterable(passage.tokens for passage in passages)))
        lengths = [length for passage in passages for length in passage.lengths]
        sentences = iter(zip(self._sentence_spans(forms, lengths), lengths, strict=True))
        found = []
        for passage in passages:
            spans, at = [], 0
            for within, length in islice(sentences, len(passage.lengths)):
                spans += [Span(at + start, at + end, kind) for start, end, kind in within] if at else within
                at += length
            found.append(spans)
        return found

    def entities(self, passages: Sequence[Passage]) -> list[list[Entity]]:
        """Find each passage's entities, with their offsets and names."""
        found = self.spans(passages)
        firsts = [
            passage.pieces[2 * span.start + 1]
            for passage, spans in zip(passages, found, strict=True)
            for span in spans
        ]
        bare = self.morphology.name_tokenizer.without_proclitics(firsts) if firsts else {}
        entities = []
        for passage, spans in zip(passages, found, strict=True):
            offsets = passage.offsets if spans else []
            for first, after, kind in spans:
                start, end = offsets[2 * first], offsets[2 * after - 1]
                text, word = passage.text[start:end], passage.pieces[2 * first + 1]
                entities.append(Entity(text, kind, start, end, bare.get(word, word) + text[len(word) :]))
        return regroup(entities, list(map(len, found)))

    def _sentence_spans(self, forms: list[str], lengths: list[int]) -> list[list[Span]]:
        if not forms:
            return [[] for _ in lengths]
        if all(forms):
            return list(map(spans_of, self._model.tag(forms, lengths)))
        # The model never sees a word of marks alone, so one cannot break a name in two.
        places = [list(compress(range(len(words)), words)) for words in regroup(forms, lengths)]
        found = self._sentence_spans(list(filter(None, forms)), list(map(len, places)))
        return [
            [Span(kept[start], kept[end - 1] + 1, kind) for start, end, kind in spans]
            for kept, spans in zip(places, found, strict=True)
        ]
