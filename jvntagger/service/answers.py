"""What each HTTP endpoint answers. A request is worked a batch at a time, and only its JSON is kept."""

import copy
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched, regroup
from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger.doc import WORD, Doc
from jvntagger.formats.writers import entity_facts, token_facts
from jvntagger.ner import Recognizer
from jvntagger.ner.shipped import ShippedRecognizers
from jvntagger.pipeline import Pipeline
from jvntagger.service import schemas
from jvntagger.service.protocol import check_tokens, line_blocks
from jvntagger.service.view import view_of
from jvntagger.vietnamese.sentences import unwrapped

MAX_VIEW_CHARACTERS = 500_000


class Tools:
    """The models that a service holds, all open, and what each endpoint does with them."""

    def __init__(self, pipeline: Pipeline, recognizer: Recognizer) -> None:
        self._tagger = pipeline
        self._recognizer = Pipeline(recognizer.stage.ready(), confidence=recognizer.confidence)

    def segment(self, request: schemas.Request) -> bytes:
        """Split raw Vietnamese into sentences and words."""

        def words(doc: Doc, _: list[int]) -> list[list[Any]]:
            doc = self._tagger.cut(doc)
            return regroup(doc.by_sentence(WORD), doc.text_lengths)

        return _answer(request, "sentences", words)

    def tag(self, request: schemas.TagRequest) -> bytes:
        """Segment raw Vietnamese and tag it."""
        pipeline = _with_confidence(self._tagger, request.confidence)

        def tokens(doc: Doc, starts: list[int]) -> list[list[Any]]:
            found = token_facts(pipeline.run(doc))
            for sentences, start in zip(found, starts, strict=True):
                _shift(chain.from_iterable(sentences), start)
            return found

        return _answer(request, "sentences", tokens)

    def ner(self, request: schemas.NerRequest) -> bytes:
        """Find the names in Arabic or Vietnamese."""
        pipeline = _with_confidence(self._recognizer_of(request.lang), request.confidence)

        def entities(doc: Doc, starts: list[int]) -> list[list[Any]]:
            found = entity_facts(pipeline.run(doc))
            for names, start in zip(found, starts, strict=True):
                _shift(names, start)
            return found

        return _answer(request, "entities", entities)

    def view(self, request: schemas.ViewRequest) -> bytes:
        """Give the site all that it shows and exports for one text."""
        if len(request.text) > MAX_VIEW_CHARACTERS:
            command = "ner tag" if request.task == "ner" else "tag"
            raise FormatError(
                f"this page takes up to {MAX_VIEW_CHARACTERS:,} characters; "
                f"for more, run “jvntagger {command} FILE --format html”"
            )
        pipeline = self._recognizer_of(request.lang) if request.task == "ner" else self._tagger
        pipeline = _with_confidence(pipeline, request.confidence)
        return _encoded(view_of(pipeline, request.text, paragraphs=request.paragraphs))

    def _recognizer_of(self, language: str | None) -> Pipeline:
        stage = self._recognizer.stage
        if language and isinstance(stage, ShippedRecognizers):
            return Pipeline(stage.of(language), confidence=self._recognizer.confidence)
        if language and language != stage.language:
            raise UsageError(f"this service finds names in the language {stage.language!r}, not {language!r}")
        return self._recognizer


def _with_confidence(pipeline: Pipeline, is_asked: bool) -> Pipeline:
    if is_asked:
        pipeline = copy.copy(pipeline)
        pipeline.confidence = True
    return pipeline


def _answer(request: schemas.Request, field: str, find: Callable[[Doc, list[int]], list[list[Any]]]) -> bytes:
    """`find` gives a list for each text of a Doc, given where each starts in one of the request's."""
    texts = list(map(unwrapped, request.all_texts)) if request.paragraphs else request.all_texts
    check_tokens(texts)

    def lists() -> Iterator[tuple[int, bytes]]:
        numbered = ((number, *block) for number, text in enumerate(texts) for block in line_blocks(text))
        for batch in batched(numbered, BATCH_CHARACTERS, lambda part: len(part[2])):
            numbers, starts, parts = zip(*batch, strict=True)
            for number, items in zip(numbers, find(Doc(parts), list(starts)), strict=True):
                yield number, _encoded(items)[1:-1]

    answers = b", ".join(
        b'{"%b": [%b]}' % (field.encode(), b", ".join(items for _, items in parts if items))
        for _, parts in groupby(lists(), itemgetter(0))
    )
    return b'{"results": [%b]}' % answers if request.text is None else answers


def _shift(found: Iterable[dict[str, Any]], start: int) -> None:
    for item in found if start else ():
        item["start"] += start
        item["end"] += start


def _encoded(value: object) -> bytes:
    # Half a surrogate pair goes back as it came.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
