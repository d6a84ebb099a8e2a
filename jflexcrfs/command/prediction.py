"""Labelling a file of predicates without making a string of any of them.

Each field's bytes become a 64-bit key, eight bytes at a time and for a whole block at once.
"""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.datafile import read_data_blocks
from jflexcrfs.keytable import build_table, find_rows
from jflexcrfs.support.arrays import Arrays, Ints, bounds_of, pack_strings
from jflexcrfs.support.batching import batched
from jflexcrfs.support.reading import StrPath
from jflexcrfs.viterbi import best_labels
from jflexcrfs.writing import encode

SPACE, LINE_FEED = b" \n"
WORD_BYTES = 8
HALF_WORD_BITS = 32
# The odd number nearest to 2**64 over the golden ratio. Multiplying by it spreads each bit over the higher ones.
GOLDEN_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(WORD_BYTES + 1)], np.uint64)  # Masks, by size.


class _Sequences(NamedTuple):
    """Whole sequences, with a line for each token."""

    lines: list[bytes]
    rows: Ints  # The decoder's row for each predicate of each line.
    widths: Ints  # How many predicates each line has.
    lengths: Ints  # How many lines each sequence has.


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
    parts = (_read(decoder, data) for data in _whole_sequences(path))
    for batch in batched(parts, decoder.batch_tokens, lambda part: len(part.lines)):
        yield _label(decoder, batch)


def _whole_sequences(path: StrPath) -> Iterator[bytes]:
    """Yield a few sequences at a time, each ended by an empty line."""
    held: list[bytes] = []
    for data in read_data_blocks(path):
        if b"\n\n" not in data:  # The lines between sequences may hold blanks.
            data = _tidy(data)
        head, gap, tail = data.rpartition(b"\n\n")
        if gap:
            yield b"".join([*held, head, gap])
            held = []
        held.append(tail)
    yield b"".join([*held, b"\n\n"])


def _tidy(data: bytes) -> bytes:
    """Leave one space between fields, and none at either end of a line."""
    return re.sub(rb"  +", b" ", data).replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" ")


def _read(decoder: Decoder, data: bytes) -> _Sequences:
    """Look up the predicates of sequences that each end in an empty line."""
    starts, sizes, ends_line = _fields(data)
    is_field = sizes > 0
    is_whole_line = ends_line & np.roll(ends_line, 1)
    if not (is_field | is_whole_line).all():  # A spare blank made an empty field.
        return _read(decoder, _tidy(data))
    widths = np.diff(bounds_of(is_field)[1:][ends_line], prepend=0)
    lengths = np.diff(np.flatnonzero(widths == 0), prepend=-1) - 1  # The lines between the empty ones.
    seed, longest = decoder.tables["key_settings"].tolist()
    # A field that is longer than every predicate matches none, so its start is enough.
    keys = _keys(data, starts[is_field], np.minimum(sizes[is_field], longest + 1), seed)
    lines = list(filter(None, data.split(b"\n")))
    return _Sequences(lines, find_rows(decoder.tables, keys), widths[widths > 0], lengths[lengths > 0])


def _label(decoder: Decoder, batch: list[_Sequences]) -> bytes:
    """Write each line with its label, and an empty line after each sequence."""
    lines = [line for part in batch for line in part.lines]
    rows = np.concatenate([part.rows for part in batch])
    widths = np.concatenate([part.widths for part in batch])
    lengths = np.concatenate([part.lengths for part in batch])
    labels = best_labels(decoder.chain, decoder.score_rows(rows, widths), lengths)
    endings = np.array([encode(f" {label}\n") for label in decoder.labels], object).take(labels)
    endings[np.cumsum(lengths) - 1] += b"\n"
    pieces = [b""] * (2 * len(lines))
    pieces[::2], pieces[1::2] = lines, endings.tolist()
    return b"".join(pieces)


def _fields(data: bytes) -> tuple[Ints, Ints, Ints]:
    """Give each field's start and size, and whether it ends its line."""
    octets = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero((octets == SPACE) | (octets == LINE_FEED))
    starts = np.append(0, ends + 1)[:-1]
    return starts, ends - starts, octets[ends] == LINE_FEED


def _keys(data: bytes, starts: Ints, sizes: Ints, seed: int) -> Ints:
    """Hash each field. A key starts from the seed and the field's size, and takes in a word in each round."""
    # Words that overlap: `words[i]` is the eight bytes from place `i` on, read as one number.
    words = np.ndarray(len(data) + 1, "<u8", data + bytes(WORD_BYTES), strides=(1,))
    keys = (sizes + (seed << HALF_WORD_BITS)).astype(np.uint64) * GOLDEN_MULTIPLIER
    unfinished = np.arange(len(keys))
    while len(unfinished):
        own_bytes = words[starts] & FIRST_BYTES.take(sizes, mode="clip")
        keys[unfinished] = _mix(keys[unfinished] ^ own_bytes)
        longer = np.flatnonzero(sizes > WORD_BYTES)
        unfinished, starts, sizes = (
            unfinished[longer],
            starts[longer] + WORD_BYTES,
            sizes[longer] - WORD_BYTES,
        )
    return keys.view(np.int64)


def _mix(keys: Ints) -> Ints:
    """Make every bit depend on all the others. A product carries bits only upwards, so the top is folded down."""
    keys = keys * GOLDEN_MULTIPLIER
    return (keys ^ (keys >> np.uint64(HALF_WORD_BITS))) * GOLDEN_MULTIPLIER
