"""Writing the entities of text: as columns, JSON Lines, highlighted lines or a page."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from jflexcrfs.support.batching import regroup
from jvntagger.batch import Job, Piece
from jvntagger.formats.page import PAGE_END, element, page_start
from jvntagger.ner.inputs import Unit, by_line, by_word
from jvntagger.ner.recognizer import Entity, Recognizer
from jvntagger.spans import tags_of

SUFFIXES = {"conll": ".conll", "jsonl": ".jsonl", "html": ".html"}
_COLOURS = {"PERS": 31, "LOC": 32, "ORG": 34}
_OTHER_COLOUR = 35
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_STYLE = """\
p { margin: 0.3rem 0; white-space: pre-wrap; }
mark { padding: 0 0.2em; border-radius: 0.25em; color: inherit; background: #eadcf7; }
mark[data-type="PERS"] { background: #ffdcd2; }
mark[data-type="LOC"] { background: #d3f0d0; }
mark[data-type="ORG"] { background: #d4e6fb; }
mark::after { content: attr(data-type); margin: 0 0.4em; font: bold 0.55em sans-serif; unicode-bidi: isolate; }
"""
_to_json = json.JSONEncoder(ensure_ascii=False).encode
# JSON may hold these raw, but readers that split lines as `str.splitlines` does would cut a record at them.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")

Reader = Callable[[Piece], Iterator[Unit]]


@dataclass(frozen=True)
class Tagging:
    """The work of `ner tag`. `format` is one of `SUFFIXES`, or `colour` or `brackets` for a terminal."""

    recognizer: Recognizer
    read: Reader
    format: str

    def job(self, encoding: str) -> Job:
        """Describe the work for `run_job`."""
        is_page = self.format == "html"
        return Job(
            self,
            encoding,
            whole_paragraphs=self.read is not by_line,
            header=page_start("الأسماء في النص", language="ar", style=_STYLE) if is_page else "",
            footer=PAGE_END if is_page else "",
        )

    def __call__(self, pieces: list[Piece]) -> list[str]:
        grouped = [list(self.read(piece)) for piece in pieces]
        units = list(chain.from_iterable(grouped))
        texts = self._columns(units) if self.format == "conll" else self._records(units)
        return list(map("".join, regroup(list(texts), list(map(len, grouped)))))

    def _columns(self, units: list[Unit]) -> Iterator[str]:
        passages = [unit.passage for unit in units]
        for passage, spans in zip(passages, self.recognizer.spans(passages), strict=True):
            tokens = passage.tokens
            lines = [
                f"{token} {tag}\n" for token, tag in zip(tokens, tags_of(spans, len(tokens)), strict=True)
            ]
            if self.read is by_word:  # The output has the input's own blank lines.
                yield "".join(lines) or "\n"
                continue
            for end in accumulate(passage.lengths):
                lines[end - 1] += "\n"
            yield "".join(lines)

    def _records(self, units: list[Unit]) -> Iterator[str]:
        found = self.recognizer.entities([unit.passage for unit in units])
        for unit, entities in zip(units, found, strict=True):
            text = unit.passage.text
            if self.format == "html":
                yield element("p", *_interleave(text, entities, str, _mark)) + "\n" if text.strip() else ""
            elif self.format != "jsonl":
                show = _coloured if self.format == "colour" else _bracketed
                yield "".join(_interleave(text, entities, _harmless, show)) + "\n"
            elif self.read is by_line:
                yield _json_line(unit, entities)
            else:
                yield _json_line(unit, entities, text=text) if text.strip() else ""


def _json_line(unit: Unit, entities: list[Entity], **more: str) -> str:
    record = {"file": unit.source, "line": unit.line, **more, "entities": [one._asdict() for one in entities]}
    return _LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", _to_json(record)) + "\n"


def _interleave(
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
