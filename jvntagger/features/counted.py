"""A model's list as a file: the number of its lines, then the lines, so that a cut-off file is noticed."""

from collections.abc import Sequence

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, read_blocks


def format_counted(lines: Sequence[str]) -> str:
    """Give the text of such a file."""
    return "\n".join([str(len(lines)), *lines, ""])


def read_counted(path: StrPath) -> list[str]:
    """Read such a file's lines."""
    count, *lines = "".join(block for _, block in read_blocks(path)).split("\n")
    if not lines or lines.pop() or count != str(len(lines)):
        raise FormatError(f"{path}: the file is cut off or changed: its first line must count the others")
    return lines
