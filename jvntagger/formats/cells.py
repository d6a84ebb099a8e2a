"""Two columns of words and tags, as spreadsheets save them."""

from collections.abc import Iterable

from jflexcrfs.support.errors import FormatError

FEW_TAGS = 30


def unquoted(cell: str) -> str:
    """Trim a cell, and undo a spreadsheet's quoting."""
    return without_quotes(cell.strip())


def without_quotes(cell: str) -> str:
    """Undo a spreadsheet's quoting."""
    return cell[1:-1].replace('""', '"') if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def check_order(words: Iterable[str], tags: Iterable[str], source: object) -> None:
    """Refuse columns that must be the wrong way round, since there are far more different tags than words."""
    if len(set(tags)) > max(FEW_TAGS, 2 * len(set(words))):
        raise FormatError(f"{source}: the columns look swapped; the word comes first, then its tag")
