"""Writing an index of names: as a table, as JSON, or as a page that can be searched."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby

from jflexcrfs.support.reading import display_name
from jvntagger.arabic.names import NOMINATIVES
from jvntagger.arabic.spelling import fold
from jvntagger.formats.cells import quoted_cell, text_cell
from jvntagger.formats.page import PAGE_END, Markup, element, page_start
from jvntagger.formats.writers import json_line
from jvntagger.ner.index import Entry, Mention

TITLE = "فهرس الأعلام"

_STYLE = """\
input { position: sticky; top: 0; box-sizing: border-box; width: 100%; padding: 0.4rem 0.7rem; font: inherit; }
summary { cursor: pointer; }
small, cite { color: #555; font-size: 0.85rem; font-style: normal; margin: 0 0.5em; unicode-bidi: isolate; }
details p { margin: 0.2rem 1.5rem; }
"""
# The page folds the names and what is typed alike, by a table made from `fold`.
_FOLDS = {letter: fold(letter) for letter in map(chr, range(0x621, 0x6D6)) if fold(letter) != letter} | {
    "ة": "ه"
}
_SCRIPT = (
    f"const folds = {json.dumps(_FOLDS)}, cases = new Map({json.dumps(list(NOMINATIVES.items()))});"
    + """
function keys(text) {
  const letters = [...text.normalize("NFKC").toLowerCase()].map((letter) => folds[letter] ?? letter);
  const words = letters.join("").split(/\\s+/);
  return [words.join(""), words.map((word) => cases.get(word) ?? word).join("")];
}
addEventListener("input", (event) => {
  const wanted = keys(event.target.value);
  let shown = 0;
  for (const entry of document.querySelectorAll("details")) {
    entry.keys ??= keys(entry.querySelector("b").textContent);
    entry.hidden = !entry.keys.some((key, at) => key.includes(wanted[at]));
    shown += !entry.hidden;
  }
  document.getElementById("none").hidden = shown > 0;
});
"""
)


def index_table(entries: Sequence[Entry]) -> str:
    """Write a row for each name, with tabs between the cells. A page or a line is cited once."""
    rows = [("name", "type", "count", "where")]
    for name, kind, mentions in entries:
        places = (
            f"{display_name(file)}: {', '.join(dict.fromkeys(mention.citation for mention in group))}"
            for file, group in groupby(mentions, lambda mention: mention.file)
        )
        rows.append((name, kind, str(len(mentions)), "; ".join(places)))
    return "".join("\t".join(quoted_cell(text_cell(cell), "\t") for cell in row) + "\n" for row in rows)


def index_json(entries: Sequence[Entry]) -> str:
    """Write an array with an object for each name."""
    records = (
        {"name": name, "type": kind, "count": len(mentions), "mentions": list(map(_facts, mentions))}
        for name, kind, mentions in entries
    )
    return "[\n" + ",\n".join(map(json_line, records)) + "\n]\n"


def index_page(entries: Sequence[Entry]) -> str:
    """Write one page, which loads nothing from outside."""
    hint = "ابحث عن اسم"
    has_one_file = len({mention.file for entry in entries for mention in entry.mentions}) == 1
    parts = [
        page_start(TITLE, language="ar", style=_STYLE, script=_SCRIPT),
        element("h1", TITLE),
        f'<input type="search" placeholder="{hint}" aria-label="{hint}" autofocus>',
        element("p", "لم يُعثر على اسم.", id="none", **({"hidden": ""} if entries else {})),
        *(_details(entry, has_one_file) for entry in entries),
        PAGE_END,
    ]
    return "\n".join(parts)


def _facts(mention: Mention) -> dict[str, object]:
    return mention._asdict() | {"page": mention.page or None}


def _details(entry: Entry, has_one_file: bool) -> Markup:
    lines = (
        element(
            "p",
            element("cite", one.citation if has_one_file else f"{one.file}: {one.citation}", dir="ltr"),
            f"{one.before} ",
            element("mark", one.text),
            f" {one.after}",
        )
        for one in entry.mentions
    )
    facts = element("small", f"{entry.type}, {len(entry.mentions):,}", dir="ltr")
    return element("details", element("summary", element("b", entry.name), facts), *lines)


INDEX_FORMATS: dict[str, Callable[[Sequence[Entry]], str]] = {
    "tsv": index_table,
    "json": index_json,
    "html": index_page,
}
