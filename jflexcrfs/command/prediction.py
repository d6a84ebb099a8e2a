"""Labelling a file of predicates without making a string of any of them.

Each field's bytes become a 64-bit key, eight bytes at a time and for a whole block at once.
"""

import re
from collections.abc import Iterator
from itertools import count

import numpy as np

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.datafile import read_data_blocks
from jflexcrfs.keytable import build_table, find_rows
from jflexcrfs.support.arrays import Arrays, Ints, bounds_of, pack_strings
from jflexcrfs.support.reading import StrPath
from jflexcrfs.viterbi import best_labels
from jflexcrfs.writing import encode

SPACE, LINE_FEED = b" \n"
MIXER = np.uint64(0x9E3779B97F4A7C15)
MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def field_tables(predicates: list[str]) -> Arrays:
    """Index a model's predicates by their keys."""
    data = pack_strings(predicates).tobytes()
    starts, sizes, _ = _fields(data)
    for seed in count():
        if table := build_table(_keys(data, starts, sizes, seed), np.arange(1, len(starts) + 1)):
            break
    assert table
    return table | {"key_settings": np.array([seed, sizes.max(initial=0)])}


def labelled_blocks(decoder: Decoder, path: StrPath) -> Iterator[bytes]:
    """Yield a data file with a label after each token. The decoder must have `field_tables`."""
    batch: list[tuple[list[bytes], Ints, Ints]] = []
    tokens = 0
    for data in _whole_sequences(path):
        batch.append(_read(decoder, data))
        tokens += len(batch[-1][0])
        if tokens >= decoder.batch_tokens:
            yield _label(decoder, batch)
            batch, tokens = [], 0
    if batch:
        yield _label(decoder, batch)


def _whole_sequences(path: StrPath) -> Iterator[bytes]:
    """Yield a few sequences at a time, each ended by an empty line."""
    held: list[bytes] = []
    for data in read_data_blocks(path):
        if b"\n\n" not in data:
            data = _tidy(data)
        head, gap, tail = data.rpartition(b"\n\n")
        if gap:
            yield b"".join([*held, head, gap])
            held = []
        held.append(tail)
    yield b"".join([*held, b"\n\n"])


def _tidy(data: bytes) -> bytes:
    return re.sub(rb"  +", b" ", data).replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" ")


def _read(decoder: Decoder, data: bytes) -> tuple[list[bytes], Ints, Ints]:
    """Give the lines, the rows of their predicates, and how many each line has."""
    starts, sizes, ends_line = _fields(data)
    is_gap = sizes == 0
    if is_gap[~(ends_line & np.roll(ends_line, 1))].any():  # Only a whole line may be empty.
        return _read(decoder, _tidy(data))
    widths = np.diff(bounds_of(~is_gap)[1:][ends_line], prepend=0)
    seed, longest = decoder.tables["key_settings"].tolist()
    keys = _keys(data, starts[~is_gap], np.minimum(sizes[~is_gap], longest + 1), seed)
    return data.split(b"\n")[:-1], find_rows(decoder.tables, keys[None])[0], widths


def _label(decoder: Decoder, batch: list[tuple[list[bytes], Ints, Ints]]) -> bytes:
    lines = [line for part in batch for line in part[0] if line]
    rows, widths = (np.concatenate([part[column] for part in batch]) for column in (1, 2))
    ends = np.unique(np.append(0, bounds_of(widths > 0)[:-1][widths == 0]))
    labels = best_labels(decoder.chain, decoder.score_rows(rows, widths[widths > 0]), np.diff(ends))
    labels[ends[1:] - 1] += len(decoder.labels)
    endings = np.array(
        [encode(f" {label}{end}") for end in ("\n", "\n\n") for label in decoder.labels], object
    )
    parts = lines * 2
    parts[::2], parts[1::2] = lines, endings.take(labels).tolist()
    return b"".join(parts)


def _fields(data: bytes) -> tuple[Ints, Ints, Ints]:
    """Give each field's start and size, and whether it ends its line."""
    octets = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((octets == SPACE) | (octets == LINE_FEED))
    starts = np.append(0, ends + 1)[:-1]
    return starts, ends - starts, octets[ends] == LINE_FEED


def _keys(data: bytes, starts: Ints, sizes: Ints, seed: int) -> Ints:
    words = np.ndarray(
        len(data) + 1, "<u8", data + bytes(8), strides=(1,)
    )  # The eight bytes from each place on.
    keys = (sizes + (seed << 32)).astype(np.uint64) * MIXER
    going = np.arange(len(keys))
    while len(going):
        mixed = (keys[going] ^ (words[starts] & MASKS.take(sizes, mode="clip"))) * MIXER
        keys[going] = (mixed ^ (mixed >> np.uint64(32))) * MIXER
        longer = np.flatnonzero(sizes > 8)
        going, starts, sizes = going[longer], starts[longer] + 8, sizes[longer] - 8
    return keys.view(np.int64)
