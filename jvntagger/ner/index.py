"""An index of names: each with its type and its mentions, whatever its vowels, its clitics and its case."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.names import (
    FATHER,
    OBLIQUES,
    has_proclitics,
    name_key,
    possible_hosts,
    without_accusative,
)
from jvntagger.arabic.spelling import TOKEN, fold, is_arabic, normalize
from jvntagger.batch import Workers
from jvntagger.formats.inputs import Shape
from jvntagger.formats.openiti import Passage
from jvntagger.formats.pieces import Piece
from jvntagger.ner.arabic import ArabicRecognizer
from jvntagger.ner.corpus import PERSON_TYPES
from jvntagger.ner.stage import EntityStage
from jvntagger.spans import Entity, ScoredEntity, entities_of, scored_entities_of
from jvntagger.vietnamese.spelling import respell, without_marks

CONTEXT_WORDS = 8
CONTEXT_CHARACTERS = 200

_LINE_END = re.compile("\n")
_STRAY = re.compile(r'[][()«»":،؛؟!]')  # An editor's punctuation, which the recogniser may take into a name.


class Mention(NamedTuple):
    """Where a name occurs, as it is written there, with the words round it.

    `start` and `end` count characters from the start of `line`. `page` is empty unless a book marks it.
    """

    file: str
    line: int
    start: int
    end: int
    page: str
    before: str
    text: str
    after: str
    confidence: float | None = None

    @property
    def citation(self) -> str:
        """The page or, failing that, the line."""
        return self.page or str(self.line)


class Entry(NamedTuple):
    """A name, and its mentions in the order of the text."""

    name: str
    type: str
    mentions: list[Mention]


class _Found(NamedTuple):
    name: str
    type: str
    mention: Mention


class _PageEnd(NamedTuple):
    file: str
    page: str


def build_index(
    stage: EntityStage,
    sources: Iterable[str],
    shape: Shape,
    encoding: str,
    mapper: Workers,
    *,
    confidence: bool = False,
) -> list[Entry]:
    """Find the names of some files, and list them in alphabetical order."""
    pieces = chain.from_iterable(shape.pieces(source, encoding) for source in sources)
    batches = batched(pieces, BATCH_CHARACTERS, lambda piece: len(piece.text))
    events = chain.from_iterable(mapper(partial(_names_and_pages, stage, shape, confidence), batches))
    return _entries(
        _with_pages(events), stage.morphology if isinstance(stage, ArabicRecognizer) else Morphology()
    )


def _names_and_pages(
    stage: EntityStage, shape: Shape, confidence: bool, pieces: list[Piece]
) -> list[_Found | _PageEnd]:
    """Give the names and the ends of pages, in the order of the text."""
    doc = stage.apply(stage.cut(shape.read(pieces)[0]), confidence=confidence)
    found: Sequence[Sequence[Entity | ScoredEntity]] = (
        scored_entities_of(doc) if confidence else entities_of(doc)
    )
    events: list[_Found | _PageEnd] = []
    for text, (file, line), entities in zip(doc.texts, doc.places, found, strict=True):
        written = text.written if isinstance(text, Passage) else ""
        placed: list[tuple[int, _Found | _PageEnd]] = []
        if isinstance(text, Passage):
            placed += [(at, _PageEnd(file, page)) for at, page in text.page_ends()]
        starts = [0, *(end.end() for end in _LINE_END.finditer(written))]
        for entity in entities:
            below = bisect_right(starts, entity.start) - 1
            mention = _mention(entity, text, file, line + below, starts[below])
            placed.append((entity.start, _Found(" ".join(entity.name.split()), entity.type, mention)))
        events += [event for _, event in sorted(placed, key=lambda pair: pair[0])]
    return events


def _mention(entity: Entity | ScoredEntity, text: str, file: str, line: int, line_start: int) -> Mention:
    start, end = entity.start, entity.end
    before = text[max(0, start - CONTEXT_CHARACTERS) : start].split()[-CONTEXT_WORDS:]
    after = text[end : end + CONTEXT_CHARACTERS].split()[:CONTEXT_WORDS]
    words = map(" ".join, (before, entity.text.split(), after))
    mention = Mention._make([file, line, start - line_start, end - line_start, "", *words, None])
    return mention._replace(confidence=entity.confidence) if isinstance(entity, ScoredEntity) else mention


def _with_pages(events: Iterable[_Found | _PageEnd]) -> list[_Found]:
    """A mark ends its page, so a name is on the page of the next mark in its file."""
    found, following = [], _PageEnd("", "")
    for event in reversed(list(events)):
        if isinstance(event, _PageEnd):
            following = event
        elif following.file == event.mention.file:
            found.append(event._replace(mention=event.mention._replace(page=following.page)))
        else:
            found.append(event)
    return found[::-1]


def _entries(found: Sequence[_Found], morphology: Morphology) -> list[Entry]:
    """Group the mentions. Where its clitics or its last alef leave a name in doubt, the other mentions decide."""
    keys = {name: name_key(_forms(name)) for name in {one.name for one in found}}
    counts = Counter((keys[one.name], one.type) for one in found)
    chosen: dict[tuple[str, str, str], str] = {}
    groups: dict[tuple[str, str], list[_Found]] = defaultdict(list)
    for one in found:
        if (case := (one.name, one.mention.text, one.type)) not in chosen:
            readings = _readings(one.name, one.mention.text, morphology)
            forms = max(readings, key=lambda forms: counts[name_key(forms), one.type])
            nominative = name_key([without_accusative(form, morphology.classes) for form in forms])
            chosen[case] = nominative if counts[nominative, one.type] else name_key(forms)
        groups[chosen[case], one.type].append(one)
    entries = []
    for (key, kind), group in groups.items():
        if key:  # A mark of punctuation alone is no name.
            names = [one.name for one in group if keys[one.name] == key] or [group[0].name]
            entries.append(Entry(_heading(names, kind), kind, [one.mention for one in group]))
    return sorted(entries, key=lambda entry: (_filed_under(entry.name), entry.name, entry.type))


def _forms(name: str) -> list[str]:
    """Give a name's folded words. Its numbers stay as they are, since they tell names apart."""
    tokens = [token for token in TOKEN.findall(name) if token[0].isalnum()]
    return [form if is_arabic(form := fold(token)) else respell(normalize(token)) for token in tokens]


def _readings(name: str, text: str, morphology: Morphology) -> Iterator[list[str]]:
    """Yield the folded words that a mention could stand for, starting with the recogniser's own."""
    forms, written = _forms(name), _forms(text)
    yield forms
    for letters, host in possible_hosts(written[0]) if written else ():
        if has_proclitics(written[0], letters, morphology):
            yield [host, *written[1:]]


def _heading(names: list[str], kind: str) -> str:
    """Choose the commonest spelling without vowels, and put a person's أبي or أبا in the nominative."""
    spellings = Counter(
        " ".join(filter(None, map(normalize, _STRAY.sub(" ", name).split()))) for name in names
    )
    heading = max(spellings, key=lambda name: (fold(name.split()[0]) not in OBLIQUES, spellings[name]))
    forms = _forms(heading)
    if (
        kind.upper() in PERSON_TYPES
        and OBLIQUES.get(forms[0]) == FATHER
        and name_key(forms).startswith(FATHER)
    ):
        return heading[:2] + "و" + heading[3:]
    return heading


def _filed_under(name: str) -> list[str]:
    """The article does not count in the alphabet, nor do Vietnamese marks."""
    return [without_marks(form).removeprefix("ال") for form in _forms(name)]
