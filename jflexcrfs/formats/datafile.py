"""FlexCRFs' data files: a line of predicates for each token."""

import codecs
from collections.abc import Iterator
from itertools import chain

from jflexcrfs.dataset import Labelled
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, read_blocks, split_lines


def read_data_blocks(path: StrPath) -> Iterator[bytes]:
    """Yield a data file as whole lines of bytes, in any encoding but UTF-16, with spaces for tabs and CRs."""
    for number, block in read_blocks(path, "latin-1", opaque=True):
        data = block.encode("latin-1")
        if number == 1:
            data = data.removeprefix(codecs.BOM_UTF8)
            if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise FormatError(f"{path}: this is UTF-16 text; save it as UTF-8")
            if b"\n" not in data and b"\r" in data.rstrip():
                raise FormatError(
                    f"{path}: the lines end in CR alone, which parts fields here; use LF or CRLF"
                )
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b" ")
        yield data.replace(b"\t", b" ")


def read_fields(path: StrPath) -> Iterator[list[str]]:
    """Yield the fields of each line of a data file."""
    for data in read_data_blocks(path):
        for line in split_lines(data.decode("utf-8", "surrogateescape")):
            fields = line.split(" ")
            yield fields if all(fields) else list(filter(None, fields))


def read_labelled(path: StrPath) -> Iterator[Labelled]:
    """Yield each sequence of a training or test file as its tokens' predicates and its labels."""
    sequence: list[list[str]] = []
    for fields in chain(read_fields(path), [[]]):
        if fields:
            sequence.append(fields)
        elif sequence:
            yield sequence, list(map(list.pop, sequence))
            sequence = []
