"""The one reader of lists: words, dictionaries, gazetteers, verbs and frames."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, display_name, local_path, read_lines
from jvntagger.formats.cells import split_cells

Entry = TypeVar("Entry")

MAX_ROW = 10_000
MAX_TITLE_LINES = 5

_COMMENT = re.compile(r'"?#(?!\w)')  # A hashtag is a word.


class NoEntry(FormatError):
    """A line does not even resemble an entry, so above the first entry it is a title or a header."""


def read_list(
    path: StrPath, parse: Callable[[str], Entry | None], what: str, encoding: str = "utf-8"
) -> list[Entry]:
    """Read a file that has an entry on each line. See `parse_list`."""
    return parse_list(list_lines(path, encoding), display_name(path), parse, what)


def list_lines(path: StrPath, encoding: str = "utf-8") -> list[tuple[int, str]]:
    """Give the numbered lines of a list."""
    return list(read_lines(local_path(path), encoding, option="--list-encoding"))


def parse_list(
    lines: Iterable[tuple[int, str]], name: str, parse: Callable[[str], Entry | None], what: str
) -> list[Entry]:
    """Give what `parse` makes of each line that is not blank or a comment, unless that is None.

    A line that `parse` refuses is refused with its number, and so is a list that has none of `what` it should.
    """
    entries: list[Entry] = []
    titles: list[str] = []
    for number, line in lines:
        try:
            if len(line) > MAX_ROW:
                raise FormatError(f"the line is longer than {MAX_ROW:,} characters, so this is not a list")
            if (
                line.strip('\t,;" ')
                and not _COMMENT.match(line.lstrip())
                and (entry := parse(line)) is not None
            ):
                entries.append(entry)
        except FormatError as error:
            fault = f"{name}:{number}: {error}"
            if entries or not isinstance(error, NoEntry):
                raise FormatError(fault) from None
            titles.append(fault)
            if len(titles) > MAX_TITLE_LINES:
                break
    if not entries:
        raise FormatError(titles[0] if titles else f"{name}: the file lists no {what}")
    return entries


def list_cells(line: str) -> list[str]:
    """Give the cells of a line, which are parted by tabs or, if it has none, by semicolons or by commas."""
    if "\t" in line:
        return split_cells(line, "\t")
    by_semicolon = split_cells(line, ";")
    return by_semicolon if len(by_semicolon) > 1 or line.rstrip().endswith(";") else split_cells(line, ",")
