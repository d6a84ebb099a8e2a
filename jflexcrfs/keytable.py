"""A hash table from 64-bit keys to rows, built and searched a whole array at a time.

It is a cuckoo table: a key is in one of two slots, so a search has no loop. Keys must already be well
mixed, since the slots are cut straight from their bits. A key's top bits choose its first slot, so they need
not be stored. A slot holds the rest of the key and then its row, and so costs one read of memory.
"""

from functools import cache

import numpy as np

from jflexcrfs.support.arrays import Arrays, Ints

KEY_BITS = 64
SLOTS_PER_KEY = 2.5  # Under 2, keys cannot be placed.
MAX_ROUNDS = 300


def build_table(keys: Ints, rows: Ints) -> Arrays | None:
    """Place the keys, or return None if they chase each other round and must be mixed afresh."""
    keys, firsts = np.unique(keys, return_index=True)
    keys, rows = np.append(0, keys), np.append(0, rows[firsts])
    size = 1 << max(int(SLOTS_PER_KEY * len(keys)), int(rows.max())).bit_length()
    rests, *both = _taken_apart(keys, size)
    choices, slots = np.array(both), np.zeros(size, np.int32)
    sides = np.ones(len(keys), np.intp)
    homeless = np.arange(1, len(keys))
    for _ in range(MAX_ROUNDS):
        if not len(homeless):
            return {"slots": (rests | rows.astype(np.uint64)).take(slots)}
        sides[homeless] ^= 1
        wanted = choices[sides[homeless], homeless]
        evicted = slots[wanted]
        slots[wanted] = homeless
        homeless = np.union1d(evicted[evicted > 0], homeless[slots[wanted] != homeless])
    return None


def find_rows(table: Arrays, keys: Ints) -> Ints:
    """Give the row of each of an array of keys, or 0 for a key that the table lacks."""
    slots = table["slots"]
    rests, first, second = _taken_apart(keys, len(slots))
    # Where the rest of the key cancels out, only the row is left. Anything else is larger than any row.
    rows: Ints = np.minimum(slots.take(first) ^ rests, slots.take(second) ^ rests)
    rows *= rows < len(slots)
    return rows.view(np.int64)


def _taken_apart(keys: Ints, size: int) -> tuple[Ints, Ints, Ints]:
    """Give the part of each key that a table of some size stores, and its two slots."""
    keys, (slot_bits, rest_bits) = keys.view(np.uint64), _widths(size)
    rests, first = keys << slot_bits, keys >> rest_bits
    return rests, first.view(np.int64), (first ^ rests >> rest_bits).view(np.int64)


@cache
def _widths(size: int) -> tuple[Ints, Ints]:
    """Count the bits of a slot's number and of the rest of a key. NumPy would convert plain numbers in each call."""
    bits = size.bit_length() - 1
    return np.array(bits, np.uint64), np.array(KEY_BITS - bits, np.uint64)
