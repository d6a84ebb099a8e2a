"""Reading one column of CSV, TSV or JSON Lines, and keeping each row as it is written, with room for a new cell."""

import csv
import io
import json
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import (
    BLOCK_BYTES,
    BOM,
    CTRL_Z,
    MAX_LINE,
    display_name,
    plain_name,
    read_blocks,
)
from jflexcrfs.support.text import composed
from jvntagger.formats.pieces import Block, Piece

JSON_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES)
SEPARATORS = ",;\t|"
JSON = ""  # In place of a separator.
SHOWN_COLUMNS = 30

_DECLARATION = re.compile(r'"?sep=(.)"?[\r\n]+')  # Excel obeys such a first line.
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_FILLER = f" \t\r\n{BOM}{CTRL_Z}"


class Row(NamedTuple):
    """A row's first line, the text in the chosen column, and what is written before and after a new cell.

    A blank line has no `before`, and gets no cell.
    """

    line: int
    text: str
    before: str
    after: str


class Table(NamedTuple):
    """Some rows of a table, as the layout of a piece. The first piece of CSV or TSV also has the `header`."""

    separator: str
    names: Sequence[str]
    rows: list[Row]
    header: Row | None = None


def table_pieces(source: str, encoding: str = "utf-8", *, column: str) -> Iterator[Piece]:
    """Cut a table between rows. It is JSON Lines if its name or its first character says so."""
    blocks = _checked_blocks(source, encoding)
    first = ""
    for _, block in blocks:
        first += block
        if first.strip(_FILLER) and not _DECLARATION.fullmatch(first.lstrip(BOM)):
            break
    if first.strip(_FILLER):
        read = _json_tables if _is_json(source, first) else _separated_tables
        for table in read(display_name(source), chain([(1, first)], blocks), column):
            text = "".join([row.before for row in table.rows])  # Its length is what a batch is measured by.
            yield Piece(source, table.rows[0].line if table.rows else 1, text, table)


def cells_of(piece: Piece) -> tuple[list[str], list[int]]:
    """Give the texts in a piece of a table, and the line on which each one's row starts."""
    rows = piece.layout.rows if piece.layout else ()
    return [row.text for row in rows], [row.line for row in rows]


def not_a_table(path: str, _: str) -> str | None:
    """The filter of a folder's files, when a column is named."""
    return None if plain_name(path).endswith(TABLE_SUFFIXES) else "it is not named as CSV, TSV or JSON Lines"


def refuse_table(source: str, start: str) -> None:
    """Refuse to read as raw text what is named as a table, given its first lines."""
    suffix, start = os.path.splitext(plain_name(source))[1], start.lstrip(_FILLER)
    if suffix not in TABLE_SUFFIXES or not start:
        return
    line = start.partition("\n")[0]
    names = list(_record(source, 1, line)) if _is_json(source, start) else _header(start, "")[1]
    raise FormatError(f"{source}: this is a table, so name its text with --column; {_listing(names)}")


def _is_json(source: str, start: str) -> bool:
    return plain_name(source).endswith(JSON_SUFFIXES) or bool(
        re.match(r'\[?\s*\{\s*"', start.lstrip(_FILLER))
    )


def _checked_blocks(source: str, encoding: str) -> Iterator[Block]:
    """Read with the line ends as they are, since those inside a cell are data."""
    for line, block in read_blocks(source, encoding, verbatim=True, opaque=True):
        if ("\0" in block or _has_surrogates(block)) and (bad := _UNDECODED.search(block)):
            line += block.count("\n", 0, bad.start())
            raise FormatError(
                f"{display_name(source)}:{line}: this is not {encoding.upper()} text; "
                "save it as CSV in UTF-8, or name its encoding with --encoding"
            )
        yield line, block


def _has_surrogates(text: str) -> bool:
    """Encoding finds them several times as fast as a pattern does."""
    try:
        text.encode("utf-16-le")
    except UnicodeEncodeError:
        return True
    return False


def _lines(block: str) -> list[str]:
    return io.StringIO(block, newline="").readlines()


def _listing(names: Sequence[str]) -> str:
    more = ", ..." * (len(names) > SHOWN_COLUMNS)
    return f"its columns are {', '.join(map(excerpt, names[:SHOWN_COLUMNS]))}{more}"


def _matches(names: Sequence[str], column: str) -> list[int]:
    """Find a column by its exact name or, failing that, in any letter case and without blanks round it."""
    wanted = composed(column).strip().casefold()
    return [at for at, name in enumerate(names) if name == column] or [
        at for at, name in enumerate(names) if composed(name).strip(_FILLER + '"\xa0').casefold() == wanted
    ]


def _place_of(names: Sequence[str], column: str, source: str) -> int:
    found = _matches(names, column)
    if len(found) != 1:
        fault = "several columns are" if found else "no column is"
        raise FormatError(f"{source}: {fault} named {excerpt(column)}; {_listing(names)}")
    return found[0]


def _json_tables(source: str, blocks: Iterable[Block], column: str) -> Iterator[Table]:
    """A record may lack the key, but one in the first block must have it."""
    key, number = None, 1
    for _, block in blocks:
        lines = _lines(block)
        records = [_record(source, at, line) for at, line in enumerate(lines, number)]
        names = list(dict.fromkeys(chain.from_iterable(records)))
        if key is None:
            key = names[_place_of(names, column, source)]
        rows = []
        for at, (line, record) in enumerate(zip(lines, records, strict=True), number):
            before = line.rstrip(_FILLER)[:-1]
            text = _json_text(record.get(key), source, at)
            rows.append(Row(at, text, before + ", " * bool(record), _ended(line[len(before) :])))
        number += len(lines)
        yield Table(JSON, names, rows)


def _record(source: str, number: int, line: str) -> dict[str, Any]:
    try:
        record = json.loads(line.strip(_FILLER) or "{}")
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise FormatError(
            f"{source}:{number}: expected one JSON object on each line, found {excerpt(line.strip())}"
        )
    return record


def _json_text(value: object, source: str, number: int) -> str:
    if isinstance(value, str):
        # A surrogate is half of an emoji, where a text was cut short.
        return _SURROGATE.sub("\ufffd", value) if _has_surrogates(value) else value
    if isinstance(value, list | dict):
        raise FormatError(f"{source}:{number}: expected a text in the column, found {excerpt(str(value))}")
    return "" if value is None or value != value else json.dumps(value)  # Only NaN differs from itself.


def _ended(ending: str) -> str:
    return ending if ending.endswith(("\n", "\r")) else ending.rstrip(CTRL_Z) + "\n"


def _header(start: str, column: str) -> tuple[str, list[str]]:
    """Give the separator and the names: those that have the column or, among equals, the most."""
    csv.field_size_limit(MAX_LINE)
    declared = _DECLARATION.match(start)
    lines = _lines(start[declared.end() if declared else 0 :])
    readings = {
        separator: next(csv.reader(lines, delimiter=separator), [])
        for separator in (declared[1] if declared else SEPARATORS)
    }
    return max(readings.items(), key=lambda item: (bool(_matches(item[1], column)), len(item[1])))


def _separated_tables(source: str, blocks: Iterator[Block], column: str) -> Iterator[Table]:
    first = next(blocks)[1]
    start = first.lstrip(f"\r\n{BOM}")
    separator, names = _header(start, column)
    place = _place_of(names, column, source)
    declared = _DECLARATION.match(start)
    above = first[: len(first) - len(start) + (declared.end() if declared else 0)]
    records = _records(source, above, chain([(1, first[len(above) :])], blocks), separator)
    line, _, written, _ = next(records)
    before = written.rstrip("\r\n")
    header: Row | None = Row(line, "", above + before + separator, _ended(written[len(before) :]))
    rows, size = [], 0
    for line, cells, written, is_last_read in records:
        before = written.rstrip(f"\r\n{CTRL_Z}")
        after = _ended(written[len(before) :])
        extra = len(cells) - len(names)
        if extra > 0:
            if not before.endswith(separator * extra) or any(cells[len(names) :]):
                raise FormatError(
                    f"{source}:{line}: the row has {len(cells)} cells, and the header has {len(names)}; "
                    f"a cell that holds {separator!r} needs quotation marks round it"
                )
            before = before[:-extra]
        text = cells[place].rstrip(CTRL_Z) if place < len(cells) else ""
        rows.append(
            Row(line, text, before + separator * max(1, 1 - extra) if before or extra > 0 else "", after)
        )
        size += len(written)
        if is_last_read or size >= BLOCK_BYTES:
            yield Table(separator, names, rows, header)
            rows, size, header = [], 0, None
    if rows or header:
        yield Table(separator, names, rows, header)


def _records(
    source: str, above: str, blocks: Iterable[Block], separator: str
) -> Iterator[tuple[int, list[str], str, bool]]:
    """Yield each record's first line, its cells, its text, and whether it is the last that has arrived."""
    waiting: deque[str] = deque()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for _, block in blocks:
            waiting.extend(_lines(block))
            while waiting:
                taken.append(waiting.popleft())
                yield taken[-1]

    reader = csv.reader(lines(), delimiter=separator, strict=True)
    number = 1 + len(_lines(above.lstrip(BOM)))
    while True:
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if separator != "\t" or len(taken) > 1:
                raise FormatError(
                    f"{source}:{number}: a quoted cell of this row is not closed properly ({error}); "
                    'write "" for a quotation mark inside one'
                ) from None
            cells = taken[0].rstrip("\r\n").split("\t")  # Many programs write TSV with no quoting at all.
        if cells is None:
            return
        yield number, cells, "".join(taken), not waiting
        number += len(taken)
        taken.clear()
