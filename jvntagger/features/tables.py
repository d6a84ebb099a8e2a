"""Taking a model's predicates apart, so that tagging finds them without spelling any out."""

import hashlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np

from jflexcrfs.keytable import build_table
from jflexcrfs.support.arrays import Arrays, Ints, pack_strings
from jvntagger.features.template import Entry, Template, unescape

UNKNOWN = 0  # The number, and the code, of every value that the model lacks.


class Layout:
    """Where each entry of a template goes in the tables.

    Entries that stand alone are summed for each token type into one row for each offset. An entry that is
    written twice must count twice, so a *source* is a kind with the number of its repeat.
    """

    def __init__(self, template: Template) -> None:
        self.joins = [entry for entry in template.entries if len(entry.parts) > 1]
        self.width = max((len(entry.parts) for entry in self.joins), default=0)
        self.joined_kinds = list(dict.fromkeys(kind for entry in self.joins for kind, _ in entry.parts))
        self.sources: dict[tuple[str, int], list[Entry]] = {}
        repeats: dict[Entry, Iterator[int]] = defaultdict(count)
        offsets: dict[str, set[int]] = {}
        for entry in template.entries:
            for kind, offset in entry.parts:
                offsets.setdefault(template.attributes[kind].column, {0}).add(offset)
            if len(entry.parts) == 1:
                self.sources.setdefault((entry.parts[0][0], next(repeats[entry])), []).append(entry)
        self.offsets = {column: sorted(found) for column, found in offsets.items()}


def build_tables(template: Template, predicates: list[str]) -> Arrays:
    """Index predicates by the values in them. Predicate `i` has row `i + 1`, and values count from 1 too."""
    layout = Layout(template)
    rows = dict(zip(predicates, count(1)))
    ordered = sorted(rows)

    def found(entry: Entry) -> Iterator[tuple[str, int]]:
        head, tail = template.spelling(entry)
        if tail:
            flags = template.attributes[entry.parts[0][0]].flags
            return ((flag, rows[flag + tail]) for flag in flags if flag + tail in rows)
        span = ordered[bisect_left(ordered, head) : bisect_left(ordered, head[:-1] + ";")]
        return ((name[len(head) :], rows[name]) for name in span)

    tables: Arrays = {}
    for column, offsets in layout.offsets.items():
        lines: list[str] = []
        sizes, cells = [], []
        for (kind, _), entries in layout.sources.items():
            if template.attributes[kind].column == column:
                numbers: dict[str, int] = defaultdict(count(len(lines) + 1).__next__)
                for entry in entries:
                    slot = offsets.index(entry.parts[0][1])
                    cells += [(numbers[value], slot, row) for value, row in found(entry)]
                lines += numbers
                sizes.append(len(numbers))
        table = np.zeros((len(lines) + 1, len(offsets)), np.int32)
        values, slots, weight_rows = np.array(cells, np.intp).reshape(-1, 3).T
        table[values, slots] = weight_rows
        tables |= {
            f"values.{column}": pack_strings(lines),
            f"sizes.{column}": np.array(sizes),
            f"rows.{column}": table,
        }

    codes: dict[str, dict[str, int]] = {kind: defaultdict(count(1).__next__) for kind in layout.joined_kinds}
    joins = []
    for entry in layout.joins:
        coders = [codes[kind].__getitem__ for kind, _ in entry.parts]
        readings = [(*values, row) for text, row in found(entry) for values in _readings(entry, text)]
        *parts, join_rows = zip(*readings, strict=True) if readings else [()] * (len(coders) + 1)
        part_codes = np.array(
            [list(map(code, part)) for code, part in zip(coders, parts, strict=True)], np.int64
        )
        joins.append((part_codes, np.array(join_rows, np.int64)))
    tables |= {f"codes.{kind}": pack_strings(values) for kind, values in codes.items()}
    return tables | (_key_tables(joins, layout.width) if joins else {})


def _readings(entry: Entry, text: str) -> Iterator[list[str]]:
    """Yield each list of values that gives a join this text."""
    values = text.split(":")
    if len(values) == len(entry.parts):
        yield list(map(unescape, values)) if entry.is_escaped and "%" in text else values
    elif not entry.is_escaped:
        yield from ([":".join(values[:cut]), ":".join(values[cut:])] for cut in range(1, len(values)))


def _key_tables(joins: list[tuple[Ints, Ints]], width: int) -> Arrays:
    """A join's key is the sum of its values' codes, each times a random number of its own, modulo 2**64."""
    for attempt in count():
        noise = hashlib.shake_128(b"%d" % attempt).digest(8 * len(joins) * width)
        mixers = np.frombuffer(noise, "<i8").reshape(len(joins), width) | 1
        keys = [
            mixer[: len(part_codes)] @ part_codes
            for mixer, (part_codes, _) in zip(mixers, joins, strict=True)
        ]
        if table := build_table(np.concatenate(keys), np.concatenate([rows for _, rows in joins])):
            break
    assert table
    return table | {"mixers": mixers}
