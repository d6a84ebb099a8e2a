"""The cells of a line, as people type them and as spreadsheets save and read them."""

import csv
import re
from contextlib import suppress

BLANKS = " "  # As a separator: any run of white space.
FORMULA_SIGNS = "=+-@"

_NUMBER = re.compile(r"[+-]?\d[\d.,\u066c \xa0\u202f]*")
_CONTROLS = {code: ascii(chr(code))[1:-1] for code in (*range(32), 0x85, 0x2028, 0x2029)}


def split_cells(line: str, separator: str) -> list[str]:
    """Give the cells of a line that are not empty, trimmed and unquoted."""
    if separator == BLANKS:
        return list(map(unquoted, line.split()))
    cells = None
    if separator != "\t" and '"' in line:
        # In a tagged text, a quotation mark that quotes nothing is a word.
        with suppress(csv.Error):
            cells = [
                cell.strip()
                for cell in next(
                    csv.reader([line.strip()], delimiter=separator, skipinitialspace=True, strict=True)
                )
            ]
    if cells is None:
        cells = [unquoted(cell.strip()) for cell in line.split(separator)]
    return list(filter(None, cells))


def is_number(cell: str) -> bool:
    """Say whether a cell is a count, a rank or a score."""
    return bool(_NUMBER.fullmatch(cell))


def text_cell(text: str) -> str:
    """Write text as one cell of a tab-separated table, which no spreadsheet takes for a formula."""
    if not text.isprintable():
        text = text.translate(_CONTROLS)
    is_formula = len(text) > 1 and text.lstrip('"')[:1] in tuple(FORMULA_SIGNS) and not is_number(text)
    return f"'{text}" if is_formula else text


def quoted_cell(cell: str, separators: str) -> str:
    """Put a cell of one line in quotation marks if it has one of them, or any of some `separators`."""
    return '"' + cell.replace('"', '""') + '"' if any(map(cell.__contains__, separators + '"')) else cell


def unquoted(cell: str) -> str:
    """Take off the quotation marks that a spreadsheet put round a cell."""
    if cell[:1] != '"' or cell[-1] != '"' or len(cell) < 2:
        return cell
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 2 else cell
