"""Reading text, with errors that name the file and the line."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

from jflexcrfs.support.errors import FormatError

StrPath = str | os.PathLike[str]

STDIN = "-"
BOM = "\ufeff"
CTRL_Z = "\x1a"  # Old Windows programs end a file with it.
ENCODING_OPTION = "--encoding (-encoding on a Java command line)"
MAX_LINE = 16_000_000
BLOCK_BYTES = 1 << 18
COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}

_FILE_ENDS = re.compile(f"(?m)^{CTRL_Z}?{BOM}+|{CTRL_Z}$")


def local_path(path: StrPath) -> str:
    """Read backslashes as separators, unless a file really has that name."""
    name = os.fspath(path)
    return name.replace("\\", "/") if "\\" in name and not os.path.lexists(name) else name


def is_typed(source: str) -> bool:
    """Tell whether a person is typing this input, and waiting for each line's answer."""
    return source == STDIN and sys.stdin.isatty()


def display_name(source: StrPath) -> str:
    """Name a path, or standard input, in a message."""
    return "standard input" if source == STDIN else os.fspath(source)


def plain_name(source: str) -> str:
    """Give a file's name in lower case, without the suffix of its compression."""
    stem, suffix = os.path.splitext(source.lower())
    return stem if suffix in COMPRESSORS else stem + suffix


def read_blocks(
    source: StrPath,
    encoding: str | None = None,
    *,
    verbatim: bool = False,
    opaque: bool = False,
    option: str = ENCODING_OPTION,
) -> Iterator[tuple[int, str]]:
    """Yield a text in blocks of whole lines, each with the number of its first line.

    `source` is a file, compressed if its suffix says so, or `-` for standard input, whose lines are
    yielded as soon as they arrive. LF, CRLF and CR all become LF. `opaque` is for formats whose fields
    are bytes: CR is kept, and bytes that do not decode survive as surrogate escapes. With no `encoding`,
    the text must be UTF-8, and an error does not suggest the `option`. Unless the reading is `verbatim`, what marks
    the ends of a file is dropped, also where files were joined: a byte-order mark, and Ctrl-Z.
    """
    for number, block in _whole_lines(source, encoding or "utf-8", opaque):
        if not verbatim and (BOM in block or CTRL_Z in block):
            block = _FILE_ENDS.sub("", block)
        if block:
            yield number, block if opaque else _checked(block, display_name(source), number, encoding, option)


def read_lines(
    source: StrPath, encoding: str | None = None, *, option: str = ENCODING_OPTION
) -> Iterator[tuple[int, str]]:
    """Yield each line's number and text, without its line end."""
    for first, block in read_blocks(source, encoding, option=option):
        yield from enumerate(split_lines(block), first)


def split_lines(block: str) -> list[str]:
    """Split a block at LF alone: `str.splitlines` would also cut at characters that words may hold."""
    return block.removesuffix("\n").split("\n") if block else []


def _open(source: StrPath) -> AbstractContextManager[Any]:
    if source == STDIN:
        return nullcontext(sys.stdin.buffer)
    compressor = COMPRESSORS.get(os.path.splitext(source)[1].lower())
    return (import_module(compressor).open if compressor else open)(source, "rb")


def _decode(source: StrPath, encoding: str, opaque: bool) -> Iterator[str]:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise FormatError(f"{encoding!r} is not a known text encoding") from None
    letters = codecs.getincrementaldecoder(encoding)("surrogateescape")
    decoder = letters if opaque else io.IncrementalNewlineDecoder(letters, translate=True)
    with _open(source) as stream:
        data = b"start"
        while data:
            try:
                data = stream.read1(BLOCK_BYTES)
                text = decoder.decode(data, final=not data)
            except MemoryError:
                raise
            except Exception as error:  # Each decompressor and codec has error types of its own.
                raise FormatError(f"{display_name(source)}: cannot be read: {error}") from error
            yield text


def _checked(block: str, name: str, first: int, encoding: str | None, option: str) -> str:
    try:
        block.encode("utf-16-le")  # It fails at an escaped byte, and is the quickest codec that does.
        fault = block.find("\0")
    except UnicodeEncodeError as error:
        fault = error.start
    if fault < 0:
        return block
    line = first + block.count("\n", 0, fault)
    advice = f", or name its encoding with {option}" if encoding else ""
    raise FormatError(
        f"{name}:{line}: this is not {(encoding or 'utf-8').upper()} text; save it as UTF-8{advice}"
    )


def _whole_lines(source: StrPath, encoding: str, opaque: bool) -> Iterator[tuple[int, str]]:
    name, number = display_name(source), 1
    held: list[str] = []
    held_size = 0
    for text in _decode(source, encoding, opaque):
        end = text.rfind("\n") + 1
        if held_size + (text.find("\n") if end else len(text)) > MAX_LINE:
            raise FormatError(f"{name}:{number}: the line is longer than {MAX_LINE:,} characters; split it")
        if end:
            block = "".join([*held, text[:end]])
            yield number, block
            number += block.count("\n")
            held, held_size = [], 0
        held.append(text[end:])
        held_size += len(text) - end
    if held_size:
        yield number, "".join(held)
