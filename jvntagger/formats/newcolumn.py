"""Writing a table again, with one more column: `words`, `tags` or `entities`."""

from collections.abc import Iterator, Sequence
from itertools import islice

from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.reading import display_name
from jvntagger.doc import CONFIDENCE, ENTITY, TAG, WORD, Doc
from jvntagger.formats.cells import quoted_cell, text_cell
from jvntagger.formats.pieces import Piece
from jvntagger.formats.tables import JSON, Table
from jvntagger.formats.writers import entity_arrays, json_line, slash_lines, token_arrays, word_lines
from jvntagger.spans import entities_of

WORDS, TAGS, ENTITIES = "words", "tags", "entities"


def with_new_column(doc: Doc, pieces: Sequence[Piece]) -> list[str]:
    """Write each piece of some tables, given their rows as the texts of a Doc. All are JSON Lines, or none is."""
    name = ENTITIES if ENTITY in doc else TAGS if TAG in doc else WORDS
    is_json = any(piece.layout and piece.layout.separator == JSON for piece in pieces)
    if CONFIDENCE in doc and doc.texts and not is_json:
        raise UsageError("--confidence needs JSON Lines, since a cell of CSV or TSV has no room for it")
    cells = (
        (f'"{name}": {array}' for array in _arrays(doc, name))
        if is_json
        else map(text_cell, _texts(doc, name))
    )
    return [_written(piece.layout, name, cells, piece.source) if piece.layout else "" for piece in pieces]


def _arrays(doc: Doc, name: str) -> list[str]:
    if name == ENTITIES:
        return entity_arrays(doc)
    return token_arrays(doc, doc.text_bounds()) if name == TAGS else list(map(json_line, doc.by_text(WORD)))


def _texts(doc: Doc, name: str) -> list[str]:
    if name == ENTITIES:
        return [
            "; ".join([f"{' '.join(entity.name.split())}/{entity.type}" for entity in found])
            for found in entities_of(doc)
        ]
    return [line[:-1] for line in (slash_lines if name == TAGS else word_lines)(doc)]


def _written(table: Table, name: str, cells: Iterator[str], source: str) -> str:
    if name in table.names:
        raise FormatError(
            f"{display_name(source)}: the table has a column {name!r} already; rename or remove it"
        )
    cells = islice(cells, len(table.rows))
    if table.separator != JSON:
        # A spreadsheet may part cells at a comma or a semicolon whatever the file uses, and so find a formula.
        cells = (quoted_cell(cell, table.separator + ",;") for cell in cells)
    rows = [
        row.before + cell + row.after if row.before else row.after
        for row, cell in zip(table.rows, cells, strict=True)
    ]
    return (table.header.before + name + table.header.after if table.header else "") + "".join(rows)
