"""Texts as they were written, with their names or tags marked: on a page, or on a terminal."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from unicodedata import bidirectional

from jflexcrfs.support.reading import STDIN
from jvntagger.doc import CONFIDENCE, ENTITY, TAG, UNIVERSAL, Doc
from jvntagger.formats.page import element, mark, written_in
from jvntagger.spans import Entity, Span, entities_of, spans_of


def html_paragraphs(language_of: Callable[[str], str], doc: Doc) -> list[str]:
    """Write a paragraph for each text that is not blank, in its own direction, with its names or tags marked."""
    spans = _spans(doc)
    firsts = (span.start for span in spans)
    has_confidence = CONFIDENCE in doc
    kinds = None if ENTITY in doc else doc[UNIVERSAL if UNIVERSAL in doc else TAG]

    def marked(is_rtl: bool, entity: Entity) -> str:
        at = next(firsts)
        return mark(
            entity.text,
            entity.type,
            entity.type,
            doc[CONFIDENCE][at] if has_confidence else None,
            data_kind=kinds and kinds[at],
            data_flow=_counterflow(entity.text, is_rtl),
            data_name=None if entity.name == entity.text else entity.name,
        )

    def paragraph(text: str, line: int, entities: list[Entity]) -> str:
        language = written_in(language_of(text))
        parts = list(_interleaved(text, entities, str, partial(marked, language["dir"] == "rtl")))
        return (
            element("p", *parts, class_="text", data_line=str(line), **language) + "\n"
            if text.strip()
            else ""
        )

    return list(map(paragraph, doc.texts, (place.line for place in doc.places), entities_of(doc, spans)))


def html_heading(source: str) -> str:
    """Name the file that the next paragraphs come from."""
    return "" if source == STDIN else element("h2", element("bdi", source, dir="ltr")) + "\n"


def html_failure(message: str) -> str:
    """Say that the rest of a file is missing, and why."""
    return element("p", f"Failed: {message}", class_="failure", **written_in("en")) + "\n"


def marked_lines(show: Callable[[Entity], str], doc: Doc) -> list[str]:
    """Write each text for a terminal, with its entities shown."""
    found = zip(doc.texts, entities_of(doc, _spans(doc)), strict=True)
    return ["".join(_interleaved(text, marks, _harmless, show)) + "\n" for text, marks in found]


def _counterflow(text: str, is_rtl: bool) -> str | None:
    """Give the direction in which some words end, if it is not their paragraph's."""
    direction = bidirectional(text.rstrip("0123456789")[-1:] or "0")
    if is_rtl:
        return "ltr" if direction == "L" else None
    return "rtl" if direction == "AL" else None


def _spans(doc: Doc) -> list[Span]:
    if ENTITY in doc:
        return spans_of(doc[ENTITY], doc.lengths)
    return [Span(at, at + 1, tag) for at, tag in enumerate(doc[TAG])]


def _interleaved(
    text: str, entities: Sequence[Entity], plain: Callable[[str], str], named: Callable[[Entity], str]
) -> Iterator[str]:
    at = 0
    for entity in entities:
        yield plain(text[at : entity.start])
        yield named(entity)
        at = entity.end
    yield plain(text[at:])


def _harmless(text: str) -> str:
    """Keep a text from giving commands to the terminal."""
    return _CONTROL.sub("\ufffd", text)


def _bracketed(entity: Entity) -> str:
    return _harmless(f"[{entity.text} {entity.type}]")


def _coloured(entity: Entity) -> str:
    return f"\x1b[1;{_COLOURS.get(entity.type, _OTHER_COLOUR)}m{_bracketed(entity)}\x1b[0m"


_COLOURS = {"PERS": 31, "LOC": 32, "ORG": 34}
_OTHER_COLOUR = 35
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")


bracketed_lines, coloured_lines = partial(marked_lines, _bracketed), partial(marked_lines, _coloured)
