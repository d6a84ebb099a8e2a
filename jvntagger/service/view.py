"""What the site shows for a text: its marked paragraphs, hints, and the files that a person can take."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

from jflexcrfs.support.reading import BOM, STDIN
from jvntagger.doc import CONFIDENCE, ENTITY, WORD, Doc
from jvntagger.formats.inputs import raw_shape
from jvntagger.formats.openiti import book_pieces, is_book
from jvntagger.formats.pieces import Piece
from jvntagger.formats.writers import conllu_blocks, entity_facts, json_array, token_facts, tsv_table
from jvntagger.ner.scripts import ARABIC, NEITHER, VIETNAMESE, language_of
from jvntagger.pipeline import Pipeline
from jvntagger.service.report import key_bar, languages_of, paragraph_writer
from jvntagger.stage import Stage

PERSIAN = "fa"
LANGUAGE_NAMES = {ARABIC: "Arabic", VIETNAMESE: "Vietnamese", PERSIAN: "Persian"}
WORTH_A_HINT = 0.25  # The share of a text that is in the wrong language, or of its lines that are wrapped.
SHORTEST_WRAPPED_LINE = 30

_PERSIAN_LETTER, _ARABIC_LETTER = re.compile("[پچژگکی]"), re.compile("[كيىة]")


def view_of(pipeline: Pipeline, text: str, *, paragraphs: bool) -> dict[str, Any]:
    """Label a text as the commands label a file of it."""
    text = text.removeprefix(BOM)
    has_markup = pipeline.stage.language == ARABIC and is_book(text)
    pieces = list(book_pieces(STDIN, text, iter(()))) if has_markup else [Piece(STDIN, 1, text)]
    doc = pipeline.run(raw_shape(paragraphs=paragraphs).read(pieces)[0])
    records, rows = _records(doc)
    hints = [_language_hint(pipeline.stage, doc), "" if paragraphs or has_markup else _wrapping_hint(doc)]
    return {
        "html": key_bar(pipeline.stage) + "".join(paragraph_writer(pipeline.stage)(doc)),
        "count": _counted(len(rows), "name") if ENTITY in doc else _counted(_words(doc), "word"),
        "hints": list(filter(None, hints)),
        "files": {
            "tsv": _table(doc, rows),
            "conllu": "".join(conllu_blocks(doc)),
            "json": json_array(records),
        },
    }


def _records(doc: Doc) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Give a record for each text that is not blank, and a row for each name or token."""
    field = "entities" if ENTITY in doc else "sentences"
    found: Sequence[list[Any]] = entity_facts(doc) if ENTITY in doc else token_facts(doc)
    records, rows = [], []
    for place, text, items in zip(doc.places, doc.texts, found, strict=True):
        if text.strip():
            records.append({"line": place.line, "text": getattr(text, "written", text), field: items})
            rows += [{"line": place.line, **one} for one in (items if ENTITY in doc else list(chain(*items)))]
    return records, rows


def _table(doc: Doc, rows: list[dict[str, Any]]) -> str:
    names = ["name", "type", "text"] if ENTITY in doc else ["word", "tag"]
    names += ["line", "start", "end"] + ["confidence"] * (CONFIDENCE in doc)
    return tsv_table([names, *([str(row[name]) for name in names] for row in rows)])


def _words(doc: Doc) -> int:
    return sum(any(map(str.isalnum, word)) for word in doc[WORD])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _language_hint(stage: Stage, doc: Doc) -> str:
    sizes: Counter[str] = Counter()
    for text in doc.texts:
        sizes[_language(text)] += sum(map(str.isalpha, text))
    expected = languages_of(stage)
    wrong = Counter({language: size for language, size in sizes.items() if language not in expected})
    if wrong.total() <= WORTH_A_HINT * sizes.total():
        return ""
    found, names = wrong.most_common(1)[0][0], " or ".join(LANGUAGE_NAMES.get(one, one) for one in expected)
    subject = "This text" if wrong.total() == sizes.total() else "Part of this text"
    if found == NEITHER:
        advice = " If it is, choose its language beside “Names in”." if len(expected) > 1 else ""
        return f"{subject} does not look like {names}, so the result may mean little.{advice}"
    if found == PERSIAN:
        advice = "For Persian there is the command “jvntagger valency”."
    else:
        advice = "Change the language beside “Names in”." if ENTITY in doc else "Try “Find names”."
    return f"{subject} looks like {LANGUAGE_NAMES[found]}, and was read as {names}. {advice}"


def _language(text: str) -> str:
    language = language_of(text)
    is_persian = language == ARABIC and len(_PERSIAN_LETTER.findall(text)) > len(_ARABIC_LETTER.findall(text))
    return PERSIAN if is_persian else language


def _wrapping_hint(doc: Doc) -> str:
    """A wrapped line is long and ends in a word, and the next starts with one that has no capital."""
    pairs = [(line, after) for line, after in pairwise(map(str.strip, doc.texts)) if line and after]
    wrapped = sum(
        len(line) >= SHORTEST_WRAPPED_LINE
        and line[-1].isalnum()
        and after[0].isalpha()
        and not after[0].isupper()
        for line, after in pairs
    )
    if wrapped <= WORTH_A_HINT * len(pairs):
        return ""
    return "Lines seem to end inside sentences, which parts words and names. Try “Join wrapped lines”."
