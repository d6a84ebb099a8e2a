"""A tokenizer and two components for spaCy, which finds them by their entry points."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc as SpacyDoc
from spacy.tokens import Span as SpacySpan
from spacy.tokens import Token as SpacyToken
from spacy.util import filter_spans, minibatch

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import read_blocks
from jflexcrfs.writing import encode
from jvntagger.doc import OFFSETS, TAG, UNIVERSAL, Doc, checked_text
from jvntagger.ner.gazetteer import read_typed_lists
from jvntagger.ner.stage import EntityStage
from jvntagger.pipeline import Pipeline
from jvntagger.spans import entities_of
from jvntagger.stage import Stage, load_stage
from jvntagger.tasks import SEGMENTERS, shipped_model
from jvntagger.vietnamese.lexicon import Lexicon

BATCH_TEXTS = 1000
# The shipped models, by language.
TOKENIZERS = {"vi": "segment", "ar": "ner"}
TAGGERS = {"vi": "crfs"}
RECOGNIZERS = {"ar": "ner", "vi": "ner-vi"}
MODEL, LEXICON = "model", "lexicon.txt"


class _Part:
    """Holds a model and lists, by their paths. `to_disk` copies those that are the user's.

    They are opened at the first use, because `spacy.load` makes each part before it says where the copies are.
    """

    shipped: dict[str, str]

    def __init__(
        self, language: str, model: str | None, lexicon: str | None, gazetteers: dict[str, str]
    ) -> None:
        if model is None and language not in self.shipped:
            raise UsageError(f"no such model is shipped for the language {language!r}; name one as `model`")
        self._language = language
        self._lists = {name: f"gazetteer-{number}.txt" for number, name in enumerate(gazetteers, 1)}
        named = {
            MODEL: model,
            LEXICON: lexicon,
            **{self._lists[name]: path for name, path in gazetteers.items()},
        }
        self._paths = {name: Path(path).absolute() for name, path in named.items() if path is not None}

    @cached_property
    def pipeline(self) -> Pipeline:
        """The model at work, with its lists."""
        stage = load_stage(self._paths.get(MODEL) or shipped_model(self.shipped[self._language]))
        if self._lists:
            if not isinstance(stage, EntityStage):
                raise UsageError(f"gazetteers have no use in the task {stage.task!r}")
            stage = stage.with_names(
                read_typed_lists((kind, self._paths[name]) for kind, name in self._lists.items())
            )
        return Pipeline(stage, lexicon=Lexicon.read(self._paths[LEXICON]) if LEXICON in self._paths else None)

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """Copy the user's model and lists into a folder."""
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, source in self._paths.items():
            if (copy := Path(path, name)).resolve() == source.resolve():
                continue
            if name == MODEL:
                self.pipeline.stage.save(copy)
            else:
                copy.write_bytes(encode("".join(text for _, text in read_blocks(source))))

    def from_disk(self, path: str | Path, **_: Any) -> "_Part":
        """Use the copies in a folder."""
        self._paths = {name: Path(path, name).absolute() for name in self._paths}
        vars(self).pop("pipeline", None)
        return self

    def to_bytes(self, **_: Any) -> bytes:
        """Give nothing, since spaCy's config has the paths."""
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> "_Part":
        """Take what `to_bytes` gave."""
        return self


class Tokenizer(_Part):
    """Makes a Doc of our words and sentences, with exactly the text that it was given."""

    shipped = TOKENIZERS

    def __init__(self, nlp: Language, model: str | None, lexicon: str | None) -> None:
        super().__init__(str(nlp.lang), model, lexicon, {})
        self.vocab = nlp.vocab

    def __call__(self, text: str) -> SpacyDoc:
        cut = self.pipeline.cut(Doc([checked_text(text)]))
        if self.pipeline.stage.task in SEGMENTERS:
            cut = self.pipeline.stage.apply(cut)
        firsts = {start for start, _ in cut.bounds() if start}
        tokens: list[
            tuple[str, bool, bool]
        ] = []  # Each with whether a space follows, and whether it opens a sentence.
        done = 0
        for number, (start, end) in enumerate(cut[OFFSETS].tolist()):
            if done < start:  # Any white space but one space after a word is a token in spaCy.
                tokens.append((text[done:start], False, not tokens))
            has_space = text.startswith(" ", end)
            tokens.append((text[start:end], has_space, not tokens or number in firsts))
            done = end + has_space
        if done < len(text):
            tokens.append((text[done:], False, not tokens))
        words, spaces, starts = ([token[at] for token in tokens] for at in range(3))
        return SpacyDoc(self.vocab, words=words, spaces=spaces, sent_starts=starts)


class _Component(_Part):
    def __call__(self, doc: SpacyDoc) -> SpacyDoc:
        self.annotate([doc])
        return doc

    def pipe(self, docs: Iterable[SpacyDoc], *, batch_size: int = BATCH_TEXTS) -> Iterator[SpacyDoc]:
        """Label many Docs, a batch at a time."""
        for batch in minibatch(docs, batch_size):
            self.annotate(batch)
            yield from batch

    def annotate(self, docs: list[SpacyDoc]) -> None:
        """Label some Docs in place."""
        raise NotImplementedError


class Tagger(_Component):
    """Sets `tag_` and `pos_` on the tokens that a Doc has."""

    shipped = TAGGERS

    def annotate(self, docs: list[SpacyDoc]) -> None:
        sentences = [words for doc in docs for words in _sentences(doc) if words]
        cut = Doc.of_words([" ".join(token.text.split()) for token in words] for words in sentences)
        stage, steps = self.pipeline.stage, self.pipeline.steps
        if stage.column != TAG or stage.task in SEGMENTERS:
            raise UsageError(f"{stage.folder.path}: this is for the task {stage.task!r}, and is no tagger")
        # What follows the segmenter prepares words, whoever has cut them.
        for step in steps[
            max((at + 1 for at, step in enumerate(steps) if isinstance(step, Stage)), default=len(steps)) :
        ]:
            cut = step(cut)
        tagged = stage.apply(cut)
        universal = tagged[UNIVERSAL] if UNIVERSAL in tagged else [""] * len(tagged[TAG])
        tokens = (token for words in sentences for token in words)
        for token, tag, pos in zip(tokens, tagged[TAG], universal, strict=True):
            token.tag_, token.pos_ = tag, pos
        for token in (token for doc in docs for token in doc if token.is_space):
            token.tag_, token.pos_ = "_SP", "SPACE"


class Recognizer(_Component):
    """Adds to `ents`, where no earlier component has put one. A span's `id_` is its name without clitics."""

    shipped = RECOGNIZERS

    def annotate(self, docs: list[SpacyDoc]) -> None:
        if not isinstance(stage := self.pipeline.stage, EntityStage):
            raise UsageError(f"{stage.folder.path}: this is for the task {stage.task!r}, and finds no names")
        found = entities_of(self.pipeline.run(Doc([doc.text for doc in docs])))
        for doc, entities in zip(docs, found, strict=True):
            # Another tokenizer may have left a word and its punctuation together.
            spans = (
                doc.char_span(one.start, one.end, one.type, alignment_mode="expand", span_id=one.name)
                for one in entities
            )
            free = [span for span in spans if span and not any(token.ent_type for token in span)]
            doc.ents = [*doc.ents, *filter_spans(free)]


def _sentences(doc: SpacyDoc) -> list[list[SpacyToken]]:
    parts: Iterable[SpacySpan] = doc.sents if doc.has_annotation("SENT_START") else [doc[:]]
    return [[token for token in part if not token.is_space] for part in parts]


@spacy.registry.tokenizers("jvntagger.Tokenizer.v1")
def make_tokenizer(model: str | None = None, lexicon: str | None = None) -> Any:
    """Give spaCy the function that makes our tokenizer. `model` is a segmenter's folder."""
    return lambda nlp: Tokenizer(nlp, model, lexicon)


@Language.factory(
    "jvntagger_tagger", default_config={"model": None, "lexicon": None}, assigns=["token.tag", "token.pos"]
)
def make_tagger(nlp: Language, name: str, model: str | None, lexicon: str | None) -> Tagger:
    """Make the component that tags."""
    return Tagger(str(nlp.lang), model, lexicon, {})


@Language.factory("jvntagger_ner", default_config={"model": None, "gazetteers": {}}, assigns=["doc.ents"])
def make_recognizer(nlp: Language, name: str, model: str | None, gazetteers: dict[str, str]) -> Recognizer:
    """Make the component that finds names. `gazetteers` maps types to files."""
    return Recognizer(str(nlp.lang), model, None, gazetteers)
