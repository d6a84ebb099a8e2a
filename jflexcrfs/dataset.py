"""Labelled sequences as numbers, and FlexCRFs' data files."""

import codecs
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat

import numpy as np

from jflexcrfs.arrays import Ints, bounds_of
from jflexcrfs.decoder import Contexts
from jflexcrfs.errors import FormatError
from jflexcrfs.reading import StrPath, read_blocks, split_lines

Labelled = tuple[Contexts, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Sequences whose predicates and labels are numbered in order of first appearance."""

    predicates: list[str]
    labels: list[str]
    fired: Ints  # The predicates of the first token, then those of the second, and so on.
    widths: Ints  # How many of them each token has.
    gold: Ints
    lengths: Ints

    @classmethod
    def of(cls, sequences: Iterable[Labelled]) -> "Dataset":
        """Number sequences, each given as its tokens' predicates and its labels."""
        predicates: dict[str, int] = defaultdict(count().__next__)
        labels: dict[str, int] = defaultdict(count().__next__)
        fired, widths, gold, lengths = (array("i") for _ in range(4))
        for number, (contexts, names) in enumerate(sequences, 1):
            if len(contexts) != len(names):
                raise FormatError(f"sequence {number} has {len(contexts)} tokens but {len(names)} labels")
            fired.extend(map(predicates.__getitem__, chain.from_iterable(contexts)))
            widths.extend(map(len, contexts))
            gold.extend(map(labels.__getitem__, names))
            lengths.extend([len(names)] if len(names) else [])
        columns = (np.array(column, np.intp) for column in (fired, widths, gold, lengths))
        return cls(list(predicates), list(labels), *columns)

    def restricted(self, predicates: Iterable[str]) -> tuple[Ints, Ints]:
        """Give `fired` as indexes into fewer predicates, without the others, and where each token's start."""
        find = dict(zip(predicates, count())).get
        rows = np.fromiter(map(find, self.predicates, repeat(-1)), np.intp)[self.fired]
        return rows[rows >= 0], bounds_of(rows >= 0)[bounds_of(self.widths)]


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
