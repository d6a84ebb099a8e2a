"""Labelled sequences as numbers, and FlexCRFs' data files."""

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

    def renumbered(self, rows: dict[str, int]) -> Ints:
        """Give `fired` in a numbering of the predicates that starts at 1, with 0 for those that it lacks."""
        return np.fromiter(map(rows.get, self.predicates, repeat(0)), np.intp)[self.fired]

    def restricted(self, predicates: Sequence[str]) -> tuple[Ints, Ints]:
        """Give `fired` as indexes into fewer predicates, without the others, and where each token's start."""
        rows = self.renumbered(dict(zip(predicates, count(1))))
        return rows[rows > 0] - 1, bounds_of(rows > 0)[bounds_of(self.widths)]


def read_fields(path: StrPath) -> Iterator[list[str]]:
    """Yield the fields of each line of a data file. They are bytes, in any encoding but UTF-16."""
    for number, block in read_blocks(path, opaque=True):
        if number == 1 and block.startswith(("\udcff\udcfe", "\udcfe\udcff")):
            raise FormatError(f"{path}: this is UTF-16 text; save it as UTF-8")
        if number == 1 and "\n" not in block and "\r" in block.rstrip():
            raise FormatError(
                f"{path}: the lines end in CR alone, which parts fields here; save it with LF or CRLF"
            )
        for line in split_lines(block.replace("\t", " ").replace("\r", " ")):
            fields = line.split(" ")
            yield fields if all(fields) else list(filter(None, fields))


def read_sequences(path: StrPath) -> Iterator[list[list[str]]]:
    """Yield each sequence of a data file as the fields of its lines."""
    sequence: list[list[str]] = []
    for fields in chain(read_fields(path), [[]]):
        if fields:
            sequence.append(fields)
        elif sequence:
            yield sequence
            sequence = []


def read_labelled(path: StrPath) -> Iterator[Labelled]:
    """Yield each sequence of a training or test file as its tokens' predicates and its labels."""
    for sequence in read_sequences(path):
        yield sequence, list(map(list.pop, sequence))
