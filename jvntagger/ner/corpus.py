"""The tags of named entities, as they are really published, brought into one scheme."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.arabic.spelling import without_invisibles
from jvntagger.doc import LINE, TAG, Doc, Place
from jvntagger.formats.corpus import Dialect, Fault, Faults, Rows, syntactic_words
from jvntagger.spans import OUTSIDE, SPAN_TAG, spans_of

MAX_TAGS = 1000
MAX_TYPES = 100
PERSON_TYPES = ("PERS", "PER", "PERSON")
UNTYPED = "NAME"  # The type of the spans that bare `B` and `I` mark.
# A tag is rare if it has at most RARE_USES uses, and others have RARE_RATIO times as many.
RARE_USES, RARE_RATIO = 20, 5
LIKENESS = 0.65

_OPENING, _CLOSING = ("B", "S", "U"), ("E", "L", "S", "U")


def _words_and_entities(rows: Rows, field: int) -> tuple[list[str], list[str]]:
    """Take the tags from the last field of CoNLL-U, where it has them as `NER=B-LOC`."""
    words, tags = syntactic_words(rows, field)
    notes = [re.search(r"(?:^|\|)(?:NER|name)=([^|]+)", row[-1]) for row in rows if row[0].isdecimal()]
    return words, [note[1] if note else OUTSIDE for note in notes] if any(notes) else tags


DIALECT = Dialect(tagset=(OUTSIDE,), conllu_words=_words_and_entities)


def one_scheme(tags: Sequence[str]) -> list[str]:
    """Write one sentence's tags of IOB, IOE, BIOES or BILOU with `B-` and `I-`. Bare types stay bare."""
    return _rewritten(tags, _parsed(set(tags)), {})


def _rewritten(
    tags: Sequence[str], parsed: Mapping[str, tuple[str, str]], usual: Mapping[str, str]
) -> list[str]:
    """`usual` gives the spelling to use for each type, by its name in capitals."""
    rewritten, closed = [], None
    for letter, name in map(parsed.__getitem__, tags):
        name = usual.get(name.upper(), name)
        rewritten.append(
            name if not letter else f"{'B' if letter in _OPENING or closed == name else 'I'}-{name}"
        )
        closed = name if letter in _CLOSING else None
    return rewritten


def entity_corpus(corpus: Doc, report: Faults) -> Doc:
    """Give a corpus in one scheme, with one spelling of each type.

    In a file whose tags have letters, a rare one without is a bad line. A type that resembles a commoner one
    is kept, with a warning if it was read from a file.
    """
    counts = Counter(corpus[TAG])
    if len(counts) > MAX_TAGS:
        raise FormatError(f"there are {len(counts):,} different tags, so this is no corpus of entities")
    parsed = _parsed(counts)
    uses: Counter[str] = Counter()
    for tag, count in counts.items():
        uses[parsed[tag][1]] += count
    usual = {name.upper(): name for name, _ in reversed(uses.most_common())}
    sentences = list(corpus)
    by_file: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        by_file[sentence.source].update(sentence.tags)
    malformed = {source: _malformed(tags, parsed) for source, tags in by_file.items()}
    doubts = _doubts(uses, usual) if LINE in corpus else {}
    kept = []
    for sentence, (start, _) in zip(sentences, corpus.bounds(), strict=True):
        lost = len(sentence.words)
        for at, tag in enumerate(sentence.tags, start) if doubts or malformed[sentence.source] else ():
            if tag in malformed[sentence.source] or parsed[tag][1] in doubts:
                place = Place(sentence.source, corpus[LINE][at] if LINE in corpus else sentence.line)
                if tag in malformed[sentence.source]:
                    report(Fault(place, f"expected O or a tag with B- or I-, found {excerpt(tag)}", lost))
                    lost = 0
                else:
                    meant = doubts.pop(parsed[tag][1])
                    doubt = f"the tag {excerpt(tag)} looks like a misspelling of {meant}; it is kept as it is"
                    warnings.warn(Fault(place, doubt), stacklevel=2)
        if lost:
            kept.append(sentence._replace(tags=_rewritten(sentence.tags, parsed, usual)))
    return Doc.of(kept)


def _parsed(tags: Collection[str]) -> dict[str, tuple[str, str]]:
    """Give each tag's letter, or none, and its type."""
    plain = {tag: without_invisibles(tag) for tag in tags}
    are_letters = set(plain.values()) <= set("BIOESLU") and not {"B", "I"}.isdisjoint(plain.values())
    parsed = {}
    for tag, text in plain.items():
        if text.upper() == OUTSIDE:
            parsed[tag] = "", OUTSIDE
        elif match := SPAN_TAG.fullmatch(text):
            parsed[tag] = (match[1] or match[4]).upper(), match[2] or match[3]
        else:
            parsed[tag] = (text, UNTYPED) if are_letters else ("", text)
    return parsed


def _malformed(counts: Counter[str], parsed: Mapping[str, tuple[str, str]]) -> set[str]:
    lettered = sum(count for tag, count in counts.items() if parsed[tag][0])
    bare = (tag for tag in counts if not parsed[tag][0] and parsed[tag][1] != OUTSIDE)
    return {tag for tag in bare if counts[tag] <= RARE_USES and lettered >= RARE_RATIO * counts[tag]}


def _doubts(uses: Counter[str], usual: Mapping[str, str]) -> dict[str, str]:
    """Map each rare type to a far commoner one that it resembles, and that does not start as it does."""
    doubts = {}
    for name in (name for name in usual.values() if uses[name] <= RARE_USES):
        commoner = [
            key
            for key in usual
            if uses[usual[key]] >= RARE_RATIO * uses[name] and key[:3] != name.upper()[:3]
        ]
        if nearest := get_close_matches(name.upper(), commoner, 1, LIKENESS):
            doubts[name] = usual[nearest[0]]
    return doubts


def types_of(tags: Iterable[str]) -> tuple[str, ...]:
    """Give the types that some tags have, in alphabetical order."""
    return tuple(sorted({span.type for span in spans_of(list(set(tags)))}))


def check_types(tags: Iterable[str]) -> None:
    """Refuse tags that could not be learned, or saved."""
    types = types_of(tags)
    if not types:
        raise FormatError("the corpus marks no entities, so there is nothing to learn")
    if len(types) > MAX_TYPES:
        raise FormatError(f"the corpus has {len(types):,} entity types, and the limit is {MAX_TYPES}")
    for name in types:
        if re.search(r"[\s:|=]", name):
            raise FormatError(f"the entity type {excerpt(name)} has a blank or one of : | =, so rename it")


def known_type(name: str, types: Sequence[str]) -> str:
    """Spell a type as it is among some `types`, if they differ only in case or both mean persons."""
    return name if name in types else {_meaning(one): one for one in types}.get(_meaning(name), name)


def _meaning(name: str) -> str:
    return PERSON_TYPES[0] if name.upper() in PERSON_TYPES else name.upper()
