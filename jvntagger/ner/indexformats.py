"""Writing an index of names: as a table, as JSON, or as a page that can be searched."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby

from jflexcrfs.support.reading import display_name
from jvntagger.arabic.names import NOMINATIVES
from jvntagger.arabic.spelling import fold
from jvntagger.formats.page import (
    PAGE_END,
    Markup,
    bar,
    element,
    file_beside,
    key,
    mark,
    name_signs,
    page_start,
    search_box,
    written_in,
)
from jvntagger.formats.writers import DECIMALS, json_array, tsv_table
from jvntagger.ner.index import Entry, Mention
from jvntagger.ner.scripts import ARABIC, VIETNAMESE, language_of

# The title, what the search box asks for, and what it says of some names and of none.
_WORDING = {
    ARABIC: ("فهرس الأعلام", "ابحث عن اسم", "الأسماء: #", "لم يُعثر على اسم"),
    VIETNAMESE: ("Bảng tra tên riêng", "Tìm một tên", "# tên", "Không tìm thấy tên nào"),
}
_STYLE = """\
summary { padding: 0.2rem 0; font-size: 1.15rem; }
summary > .note, cite { margin-inline: 0.5em; }
details > .text { margin-inline: 1.2rem 0; }
"""
# The page folds the names and what is typed alike, by a table made from `fold`.
_FOLDS = {letter: fold(letter) for letter in map(chr, range(0x621, 0x6D6)) if fold(letter) != letter}
_FOLDS |= {"ة": "ه", "đ": "d"}


def index_table(entries: Sequence[Entry]) -> str:
    """Write a row for each name, with tabs between the cells. A page or a line is cited once."""
    rows = [("name", "type", "count", "where")]
    for name, kind, mentions in entries:
        places = (
            f"{display_name(file)}: {', '.join(dict.fromkeys(mention.citation for mention in group))}"
            for file, group in groupby(mentions, lambda mention: mention.file)
        )
        rows.append((name, kind, str(len(mentions)), "; ".join(places)))
    return tsv_table(rows)


def index_json(entries: Sequence[Entry]) -> str:
    """Write an array with an object for each name."""
    records = (
        {"name": name, "type": kind, "count": len(mentions), "mentions": list(map(_facts, mentions))}
        for name, kind, mentions in entries
    )
    return json_array(records)


def index_page(entries: Sequence[Entry]) -> str:
    """Write one page, which loads nothing from outside. It is in the language of most of its names."""
    languages = [_language(entry.mentions[0]) for entry in entries]
    present = sorted(_WORDING.keys() & languages) or [ARABIC]
    language = max(present, key=languages.count)
    title, *search = _WORDING[language]
    tables = (
        f"const FOLDS = {json.dumps(_FOLDS)}, CASES = new Map({json.dumps(list(NOMINATIVES.items()))});\n"
    )
    has_one_file = len({mention.file for entry in entries for mention in entry.mentions}) == 1
    details = (_details(entry, own, has_one_file) for entry, own in zip(entries, languages, strict=True))
    parts = [
        page_start(
            title, language=language, style=_STYLE, script=tables + file_beside(__file__, "indexpage.js")
        ),
        bar(
            search_box(*search), key(name_signs(sorted({entry.type for entry in entries}), [*present, "en"]))
        ),
        element("div", *details, id="entries"),
        PAGE_END,
    ]
    return "\n".join(parts)


def _facts(mention: Mention) -> dict[str, object]:
    facts = mention._asdict() | {"page": mention.page or None}
    del facts["confidence"]
    return (
        facts if mention.confidence is None else facts | {"confidence": round(mention.confidence, DECIMALS)}
    )


def _language(mention: Mention) -> str:
    return language_of(f"{mention.before} {mention.text} {mention.after}")


def _details(entry: Entry, language: str, has_one_file: bool) -> Markup:
    lines = (
        element(
            "p",
            element("cite", one.citation if has_one_file else f"{one.file}: {one.citation}", dir="ltr"),
            f" {one.before} ",
            mark(one.text, entry.type, confidence=one.confidence),
            f" {one.after}",
            class_="text",
            **written_in(_language(one)),
        )
        for one in entry.mentions
    )
    count = element("bdi", f" ×{len(entry.mentions):,}", class_="note", dir="ltr")
    summary = element("summary", mark(entry.name, entry.type, entry.type), count)
    return element("details", summary, *lines, "\n", **written_in(language))


INDEX_FORMATS: dict[str, Callable[[Sequence[Entry]], str]] = {
    "tsv": index_table,
    "json": index_json,
    "html": index_page,
}
