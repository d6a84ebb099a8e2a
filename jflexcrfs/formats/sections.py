"""What FlexCRFs' and jmaxent's model files share: counted sections, name tables and the dictionary."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import BinaryIO

import numpy as np

from jflexcrfs.model import NO_FEATURE, Model, check_size
from jflexcrfs.support.arrays import Floats, Ints, bounds_of
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import encode, replacing

MODEL_FILE = "model.txt"
CRF_RULE = "#" * 50
MAXENT_RULE = "#" * 10
MAX_MODEL_BYTES = 2_000_000_000
MAX_WEIGHT = 1e100


@dataclass(frozen=True)
class Section:
    """The lines of one section, with what an error needs to point at it."""

    path: str
    first_line: int
    lines: list[str]
    rule: str

    @contextmanager
    def holding(self, what: str) -> Iterator[None]:
        """Report anything that fails to parse in the block as a fault of this section."""
        try:
            yield
        except FormatError as error:
            raise FormatError(f"{self.path}: {error}") from None
        except (ValueError, IndexError, KeyError, OverflowError) as error:
            where = f"{self.path}:{self.first_line}"
            raise FormatError(f"{where}: the section of {what} is damaged: {str(error)[:100]}") from None


def read_model_bytes(path: StrPath) -> bytes:
    """Read a model file as it is stored."""
    _check_bytes(path, os.path.getsize(path))
    with open(path, "rb") as stream:
        return stream.read()


def split_sections(data: bytes, path: StrPath) -> list[Section]:
    """Cut a model file, or the archive that holds it, into its sections."""
    if _is_archive(path):
        data = _unzip(data, path)
    lines = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n").rstrip().split("\n")
    sections: list[Section] = []
    at = 0
    while at < len(lines):
        count = lines[at].strip()
        if not (count.isdecimal() and len(count) < 19):
            raise FormatError(f"{path}:{at + 1}: not a model: expected a count, found {excerpt(lines[at])}")
        end = at + 1 + int(count)
        if end >= len(lines):
            raise FormatError(
                f"{path}:{at + 1}: the file is cut off inside a section of {int(count):,} lines"
            )
        if lines[end].strip() not in ([sections[0].rule] if sections else [CRF_RULE, MAXENT_RULE]):
            raise FormatError(f"{path}:{end + 1}: expected a whole line of #, found {excerpt(lines[end])}")
        sections.append(Section(os.fspath(path), at + 1, lines[at + 1 : end], lines[end].strip()))
        at = end + 1
    if len(sections) not in (4, 6):
        raise FormatError(f"{path}: the file is cut off, or is no model: it has {len(sections)} sections")
    return sections


def write_sections(path: StrPath, sections: Sequence[Sequence[str]], rule: str) -> None:
    """Replace a model file, as an archive if its name ends in `.zip`."""
    data = encode("".join("\n".join([str(len(lines)), *lines, rule, ""]) for lines in sections))
    with replacing(path) as stream:
        if _is_archive(path):
            _zip(data, stream)
        else:
            stream.write(data)


def parse_model(sections: Sequence[Section], order: int) -> Model:
    """Read everything but the edge features. Order 0 reads jmaxent's shorter dictionary items."""
    with sections[0].holding("predicates"):
        names = _parse_names(sections[0].lines)
    with sections[1].holding("labels"):
        numbered = _parse_names(sections[1].lines)
        labels = tuple(numbered[number] for number in range(len(numbered)))
        if not labels or len(set(labels)) < len(labels):
            raise ValueError("labels are missing or repeated")
        check_size(order, len(labels), len(names))
    with sections[-1].holding("features"):
        weights = _parse_weights(sections[-1].lines)
    with sections[-2].holding("predicate counts"):
        heads, owners, items = _parse_dictionary(sections[-2].lines, 4 if order else 3)
        states, counts, features = items.T[-3:]
        # An item is of order 1 if its state is a label, and of order 2 if it is a pair of labels.
        orders = items[:, 0] if order else np.ones(len(items), np.int64)
        if not (
            (orders >= 1) & (orders <= max(order, 1)) & (states >= 0) & (states < len(labels) ** orders)
        ).all():
            raise ValueError("an item names a label that the model lacks")
        if not ((features >= NO_FEATURE) & (features < len(weights)) & (counts >= 0)).all():
            raise ValueError("an item names a feature that the model lacks")
        predicates = [names[number] for number in heads[:, 0].tolist()]
    states = states + (orders - 1) * len(labels)
    model = Model(
        order, labels, predicates, heads[:, 0], heads[:, 1], owners, states, counts, features, (), weights
    )
    return model if order else _without_repeats(model, names)


def _without_repeats(model: Model, names: dict[int, str]) -> Model:
    """Of predicates with one name, keep the last that the file lists, as jmaxent does."""
    last = {name: number for number, name in names.items()}
    if len(last) == len(names):
        return model
    is_replaced = ~np.isin(model.predicate_numbers, list(last.values()))
    features = np.where(is_replaced[model.entry_predicates], NO_FEATURE, model.entry_features)
    weights = np.where(np.isin(np.arange(len(model.weights)), features), model.weights, 0.0)
    return replace(model, entry_features=features, weights=weights).without_small_weights(0)


def format_names(names: Sequence[str], numbers: Sequence[int]) -> list[str]:
    """Write a table of `NAME NUMBER` lines, sorted bytewise."""
    pairs = sorted(zip(names, numbers, strict=True), key=lambda pair: encode(pair[0]))
    return [f"{name} {number}" for name, number in pairs]


def format_dictionary(model: Model, items: Sequence[str]) -> list[str]:
    """Write each predicate's number and count, then the given text of each of its entries."""
    bounds = bounds_of(np.bincount(model.entry_predicates, minlength=len(model.predicates))).tolist()
    heads = zip(
        model.predicate_numbers.tolist(), model.predicate_counts.tolist(), pairwise(bounds), strict=True
    )
    return [f"{number}:{count}{''.join(items[low:high])}" for number, count, (low, high) in heads]


def _parse_names(lines: list[str]) -> dict[int, str]:
    parts = [line.rstrip(" ").rpartition(" ") for line in lines]
    names = {int(number): name for name, _, number in parts}
    if len(names) < len(lines):
        raise ValueError("a number is used twice")
    return names


def _parse_weights(lines: list[str]) -> Floats:
    parts = [line.rsplit(None, 2) for line in lines]
    numbers = np.array([int(part[1]) for part in parts], np.int64)
    if not np.array_equal(np.sort(numbers), np.arange(len(lines))):
        raise ValueError("features are not numbered from 0 without gaps")
    weights = np.empty(len(lines))
    weights[numbers] = [float(part[2]) for part in parts]
    if not (np.abs(weights) < MAX_WEIGHT).all():
        raise ValueError("a weight is not a finite number")
    return weights


def _parse_dictionary(lines: list[str], width: int) -> tuple[Ints, Ints, Ints]:
    sizes, spare = np.divmod(np.array([line.count(":") - 1 for line in lines], np.int64), width - 1)
    numbers = np.array(list(map(int, " ".join(lines).replace(":", " ").split())), np.int64)
    bounds = bounds_of(2 + width * sizes)
    if spare.any() or bounds[-1] != len(numbers):
        raise ValueError(f"expected items of {width} numbers")
    heads = bounds[:-1, None] + np.arange(2)
    return (
        numbers[heads],
        np.repeat(np.arange(len(lines)), sizes),
        np.delete(numbers, heads).reshape(-1, width),
    )


def _is_archive(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".zip")


def _check_bytes(path: StrPath, size: int) -> None:
    if size > MAX_MODEL_BYTES:
        raise FormatError(f"{path}: the model has {size:,} bytes, over the limit of {MAX_MODEL_BYTES:,}")


def _unzip(data: bytes, path: StrPath) -> bytes:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {os.path.basename(member.filename): member for member in archive.infolist()}
            size = members[MODEL_FILE].file_size
            with archive.open(members[MODEL_FILE]) as stream:
                content = stream.read(size if size <= MAX_MODEL_BYTES else 0)
    except Exception as error:  # zipfile passes on the errors of every decompressor.
        raise FormatError(f"{path}: not a whole archive that holds {MODEL_FILE}") from error
    _check_bytes(path, size)
    return content


def _zip(data: bytes, stream: BinaryIO) -> None:
    import zipfile

    with zipfile.ZipFile(stream, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model gives the same bytes.
        archive.writestr(zipfile.ZipInfo(MODEL_FILE), data, zipfile.ZIP_DEFLATED)
