"""Labelled spans, and the tags that mark them."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from jflexcrfs.support.text import Memo
from jvntagger.doc import BARE, CONFIDENCE, ENTITY, OFFSETS, WORD, Doc

OUTSIDE = "O"
# The letter of a tag's scheme stands before its type or, in some corpora, after it.
SPAN_TAG = re.compile(r"([BIESLU])[-_](.+)|(.+)-([BIESLU])", re.IGNORECASE)
_PARTS = Memo(lambda tag: (tag.startswith("B-"), tag[2:] if tag.startswith(("B-", "I-")) else tag))


class Span(NamedTuple):
    """The tokens from `start` up to, but not including, `end`, and their type."""

    start: int
    end: int
    type: str


class Entity(NamedTuple):
    """A name in a text. `text` is the slice from `start` to `end`, and `name` is that without its clitics."""

    text: str
    type: str
    start: int
    end: int
    name: str


class ScoredEntity(NamedTuple):
    """An `Entity`, with the probability that its extent and its type are both right."""

    text: str
    type: str
    start: int
    end: int
    name: str
    confidence: float


def spans_of(tags: Sequence[str], lengths: Iterable[int] = ()) -> list[Span]:
    """Give the spans that the tags of one sentence mark, or of consecutive sentences with these `lengths`.

    `B-X` opens a span. `I-X`, or a bare `X`, continues a span of that type and otherwise opens one.
    """
    spans = []
    firsts = set(accumulate(lengths))
    start, end, kind = 0, -1, ""
    for at in [at for at, tag in enumerate(tags) if tag != OUTSIDE]:
        opens, name = _PARTS[tags[at]]
        if opens or at != end or name != kind or at in firsts:
            spans.append((start, end, kind))
            start, kind = at, name
        end = at + 1
    return list(map(Span._make, [*spans, (start, end, kind)][1:]))


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    """Give the tags of `length` tokens, with `B-` opening each span."""
    tags = [OUTSIDE] * length
    for start, end, name in spans:
        tags[start:end] = [f"B-{name}"] + [f"I-{name}"] * (end - start - 1)
    return tags


def entities_of(doc: Doc, spans: Sequence[Span] | None = None) -> list[list[Entity]]:
    """Give each text's entities, or some other spans of its tokens."""
    spans = spans_of(doc[ENTITY], doc.lengths) if spans is None else spans
    if not spans:
        return [[] for _ in doc.texts]
    firsts, lasts = [span.start for span in spans], [span.end - 1 for span in spans]
    owners = (doc.text_bounds().searchsorted(firsts, "right") - 1).tolist()
    words, bare = doc[WORD], doc[BARE if BARE in doc else WORD]
    starts, ends = doc[OFFSETS][firsts, 0].tolist(), doc[OFFSETS][lasts, 1].tolist()
    found: list[list[Entity]] = [[] for _ in doc.texts]
    for (first, _, name), owner, start, end in zip(spans, owners, starts, ends, strict=True):
        text = doc.texts[owner][start:end]
        plain = text if bare[first] == words[first] else bare[first] + text[len(words[first]) :]
        if "_" in plain and ENTITY in doc:
            plain = plain.replace("_", " ").strip()
        found[owner].append(Entity(text, name, start, end, plain.removeprefix("#") or plain))
    return found


def scored_entities_of(doc: Doc) -> list[list[ScoredEntity]]:
    """Give each text's entities with their confidence."""
    spans = spans_of(doc[ENTITY], doc.lengths)
    confidences = (doc[CONFIDENCE][span.start] for span in spans)
    return [[ScoredEntity(*one, next(confidences)) for one in found] for found in entities_of(doc, spans)]
