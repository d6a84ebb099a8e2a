"""Raw text in, labelled words with offsets out."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple, Protocol, runtime_checkable

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched, regroup
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import StrPath
from jvntagger.doc import CONFIDENCE, OFFSETS, WORD, Doc, checked_text
from jvntagger.formats.tones import spellings, with_normal_words
from jvntagger.stage import Some, Stage, accepted, load_stage
from jvntagger.tasks import DEFAULT_TASK, stage_class


class Token(NamedTuple):
    """A word exactly as the text has it at `start:end`, its tag and, on request, the tag's probability."""

    word: str
    tag: str
    start: int
    end: int
    confidence: float | None = None


@runtime_checkable
class HasStage(Protocol):
    """A tagger or a recogniser."""

    @property
    def stage(self) -> Stage: ...


class Rules(Protocol):
    """A user's lexicon: the `words` that it keeps whole, and what it makes of each stage."""

    words: list[str]

    def applied(self, stage: Some) -> Some: ...


class Pipeline:
    """Cuts texts into sentences and words, and labels them. It can be pickled, and threads may share it.

    `model` is a folder of any task, or a tagger; the default is the shipped Vietnamese one. Where the task
    needs a `segmenter`, that is a folder or a segmenter, and `words` are kept whole. With `segmented`, the
    text has `_` inside words and blanks between them. With `accurate`, a pretrained encoder adds its scores;
    `encoder` names a copy of it, in place of the hub's. A `lexicon` overrules the models. With `normalize`,
    Vietnamese words are given in NFC with one placement of tone marks, and are no longer exact slices.
    """

    def __init__(
        self,
        model: StrPath | Stage | HasStage | None = None,
        *,
        segmenter: StrPath | Stage | None = None,
        words: Iterable[str] = (),
        segmented: bool = False,
        confidence: bool = False,
        accurate: bool = False,
        encoder: StrPath | None = None,
        lexicon: Rules | None = None,
        normalize: bool = False,
    ) -> None:
        if model is None:
            model = stage_class(DEFAULT_TASK).load()
        self.stage: Stage = (
            model
            if isinstance(model, Stage)
            else model.stage
            if isinstance(model, HasStage)
            else load_stage(model)
        )
        if normalize and self.stage.language != "vi":
            raise UsageError(f"--normalize is for Vietnamese, and has no use in the task {self.stage.task!r}")
        check_lexicon(lexicon)
        if lexicon is not None:
            self.stage = lexicon.applied(self.stage)
            words = words if segmented or isinstance(words, str) else [*words, *lexicon.words]
        settings = {"segmenter": segmenter, "words": words if isinstance(words, str) else list(words)}
        self.steps = self.stage.steps(
            segmented=segmented, **accepted(self.stage.steps, settings, self.stage.task)
        )
        if lexicon is not None:
            self.steps = [lexicon.applied(step) if isinstance(step, Stage) else step for step in self.steps]
        self.confidence, self.normalize = confidence, normalize
        if accurate or encoder is not None:
            self.stage = self.stage.accurate(encoder)
            self.steps = [step.accurate(encoder) if isinstance(step, Stage) else step for step in self.steps]

    def __call__(self, text: str) -> list[list[Token]]:
        """Give a text's sentences, as lists of tokens with offsets into the text."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """Yield the sentences of each of many texts, which are taken a batch at a time."""
        for doc in map(self.run, docs_of(texts)):
            columns = spellings(doc), doc[self.stage.column], *doc[OFFSETS].T.tolist()
            tokens = list(
                map(
                    Token._make,
                    zip(*columns, doc[CONFIDENCE] if CONFIDENCE in doc else repeat(None), strict=False),
                )
            )
            yield from regroup(regroup(tokens, doc.lengths), doc.text_lengths)

    @property
    def stages(self) -> list[Stage]:
        """The trained models that a text goes through, in order."""
        return [step for step in (*self.steps, self.stage) if isinstance(step, Stage)]

    @property
    def sources(self) -> list[str]:
        """The files on which the output depends."""
        return [path for stage in self.stages for path in stage.sources]

    def cut(self, doc: Doc) -> Doc:
        """Cut a Doc's texts into the sentences and words that the stage labels."""
        for step in self.steps:
            doc = step(doc)
        return doc

    def run(self, doc: Doc) -> Doc:
        """Label a Doc, whose texts are cut first unless it has words."""
        doc = self.stage.apply(doc if WORD in doc else self.cut(doc), confidence=self.confidence)
        return with_normal_words(doc) if self.normalize else doc


def check_lexicon(lexicon: object) -> None:
    """Refuse a dictionary or a path where a lexicon belongs."""
    if lexicon is not None and not hasattr(lexicon, "applied"):
        raise TypeError(f"expected Lexicon(tags) or Lexicon.read(path), found {type(lexicon).__name__}")


def docs_of(texts: Iterable[str]) -> Iterator[Doc]:
    """Gather many texts into Docs of bounded size."""
    if isinstance(texts, str):
        raise TypeError("pipe takes several texts, and this is one string; call the object itself for one")
    return map(Doc, batched(map(checked_text, texts), BATCH_CHARACTERS))
