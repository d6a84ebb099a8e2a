"""Texts as they were written, with their names or tags marked: on a page, or on a terminal."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from jvntagger.doc import ENTITY, TAG, Doc
from jvntagger.formats.page import element, page_start
from jvntagger.spans import Entity, Span, entities_of

_STYLE = """\
p { margin: 0.3rem 0; white-space: pre-wrap; }
mark { padding: 0 0.2em; border-radius: 0.25em; color: inherit; background: #eadcf7; }
mark[data-type="PERS"] { background: #ffdcd2; }
mark[data-type="LOC"] { background: #d3f0d0; }
mark[data-type="ORG"] { background: #d4e6fb; }
mark::after { content: attr(data-type); margin: 0 0.4em; font: bold 0.55em sans-serif; unicode-bidi: isolate; }
"""
TITLES = {"ar": "الأسماء في النص"}


def html_start(language: str) -> str:
    """Give a page up to its first paragraph."""
    title = TITLES.get(language, "jvntagger")
    return page_start(title, language=language, is_rtl=language in RIGHT_TO_LEFT, style=_STYLE)


def html_paragraphs(doc: Doc) -> list[str]:
    """Write a paragraph for each text that is not blank, with its entities or its tags marked."""
    return [
        element("p", *_interleaved(text, marks, str, _mark)) + "\n" if text.strip() else ""
        for text, marks in _marks(doc)
    ]


def marked_lines(show: Callable[[Entity], str], doc: Doc) -> list[str]:
    """Write each text for a terminal, with its entities shown."""
    return ["".join(_interleaved(text, marks, _harmless, show)) + "\n" for text, marks in _marks(doc)]


def _marks(doc: Doc) -> Iterator[tuple[str, list[Entity]]]:
    spans = None if ENTITY in doc else [Span(at, at + 1, tag) for at, tag in enumerate(doc[TAG])]
    return zip(doc.texts, entities_of(doc, spans), strict=True)


def _interleaved(
    text: str, entities: Sequence[Entity], plain: Callable[[str], str], named: Callable[[Entity], str]
) -> Iterator[str]:
    at = 0
    for entity in entities:
        yield plain(text[at : entity.start])
        yield named(entity)
        at = entity.end
    yield plain(text[at:])


def _mark(entity: Entity) -> str:
    return element("mark", entity.text, data_type=entity.type, title=entity.name)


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
RIGHT_TO_LEFT = ("ar", "fa")


bracketed_lines, coloured_lines = partial(marked_lines, _bracketed), partial(marked_lines, _coloured)
