"""Java's ways with strings and files, and the default mode's rule for comments."""

import re
from collections.abc import Callable, Sequence

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import BOM, StrPath, local_path, read_blocks, split_lines

COMMENT = "#"
TRIMMED = "".join(map(chr, range(ord(" ") + 1)))

Step = Callable[[Sequence[str]], list[str]]  # From some texts to the result of each.

_ESCAPED_SURROGATE = re.compile("\udced[\udca0-\udcbf][\udc80-\udcbf]")
_ESCAPED_BYTES = re.compile("[\udc80-\udcff]+")


def refuse_exact(exact: bool, tool: str) -> None:
    """Refuse exact mode for a shipped tool, which Java never had."""
    if exact:
        raise UsageError(f"exact mode needs the folder of Java's {tool}; name it, or leave exact mode off")


def trim(text: str) -> str:
    """Java's `trim`: remove spaces and control characters from both ends, and no other white space."""
    return text.strip(TRIMMED)


def cut_at(text: str, separator: str) -> list[str]:
    """Java's `split`, which drops the empty pieces at the end of any text but the empty one."""
    kept = text.rstrip(separator)
    return kept.split(separator) if kept or not text else []


def without_bom(text: str) -> str:
    """Drop the byte-order mark that starts a text, or any of its lines where files were joined."""
    return "\n".join(line.lstrip(BOM) for line in text.split("\n")) if BOM in text else text


def with_lf(text: str) -> str:
    """Write each CRLF and CR as LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_escapes(text: str) -> str:
    """Put U+FFFD for the bad bytes that were read as surrogate escapes, as many times as Java does."""
    try:
        text.encode("utf-16-le")  # It fails at an escaped byte, and is the quickest codec that does.
    except UnicodeEncodeError:
        return _ESCAPED_BYTES.sub(_replaced, _ESCAPED_SURROGATE.sub("\ufffd", text))
    return text


def read_file_lines(path: StrPath, exact: bool) -> list[str]:
    """Read a UTF-8 file. Exact mode replaces bad bytes and keeps a byte-order mark, as Java does."""
    text = "".join(block for _, block in read_blocks(local_path(path), verbatim=exact, opaque=exact))
    return split_lines(with_lf(without_escapes(text)) if exact else text)


def around_comments(step: Step, lines: Sequence[str]) -> list[str]:
    """Apply a step to the lines of a file, but copy the comments.

    A result's line that starts with `#` gets a space before it, or the next program would take it for one.
    """
    results = iter(step([line for line in lines if not line.startswith(COMMENT)]))
    return [line if line.startswith(COMMENT) else _uncommented(next(results)) for line in lines]


def _uncommented(text: str) -> str:
    return f"\n{text}".replace(f"\n{COMMENT}", f"\n {COMMENT}")[1:] if COMMENT in text else text


def _replaced(escaped: re.Match[str]) -> str:
    return escaped[0].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
