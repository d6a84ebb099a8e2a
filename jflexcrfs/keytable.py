"""A hash table from 64-bit keys to rows, built and searched a whole array at a time.

It is a cuckoo table: a key is in one of two slots, so a search has no loop. Keys must already be well
mixed, since the slots are cut straight from their bits.
"""

import numpy as np

from jflexcrfs.support.arrays import Arrays, Ints

SHIFTS = np.array([36, 8])[:, None, None]
MAX_ROUNDS = 300


def build_table(keys: Ints, rows: Ints) -> Arrays | None:
    """Place the keys, or return None if they chase each other round and must be mixed afresh."""
    keys, firsts = np.unique(keys, return_index=True)
    keys, rows = np.append(0, keys), np.append(0, rows[firsts])
    slots = np.zeros(1 << (3 * len(keys)).bit_length(), np.int32)
    choices = (keys >> SHIFTS[:, 0]) & (len(slots) - 1)
    sides = np.ones(len(keys), np.intp)
    homeless = np.arange(1, len(keys))
    for _ in range(MAX_ROUNDS):
        if not len(homeless):
            return {"slots": slots, "keys": keys, "key_rows": rows.astype(np.int32)}
        sides[homeless] ^= 1
        wanted = choices[sides[homeless], homeless]
        evicted = slots[wanted]
        slots[wanted] = homeless
        homeless = np.union1d(evicted[evicted > 0], homeless[slots[wanted] != homeless])
    return None


def find_rows(table: Arrays, keys: Ints) -> Ints:
    """Give the row of each key in a matrix of keys, or 0 for a key that the table lacks."""
    slots = table["slots"]
    entries = slots.take((keys >> SHIFTS) & (len(slots) - 1))
    entries *= table["keys"].take(entries) == keys
    rows: Ints = table["key_rows"].take(np.maximum(entries[0], entries[1]))
    return rows
