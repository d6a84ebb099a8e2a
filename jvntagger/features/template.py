"""The one definition of a feature, which training, tagging and `get_context` all follow."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.text import Memo, composed
from jvntagger.doc import WORD

BEFORE, AFTER = "BS", "ES"
MAX_OFFSET = 50
MAX_ENTRIES = 1000

Values = Sequence[str]


class Attribute(NamedTuple):
    """A pure function from one token of one column to its values, which hold no blanks.

    Each value makes the predicate `KIND:OFFSET:VALUE`. An attribute with `flags` returns only those names,
    and makes `NAME:OFFSET`. One with `borders` has the values `BS` just before the sentence and `ES` just
    after it. A join takes each part's first value. An attribute with `paired` is written `KIND:I:J`.

    Attributes may share work through a `view`: it is called once for a token, and `values` gets its result
    in place of the token. A false result means that none of them has a value.
    """

    values: Callable[[Any], Values]
    column: str = WORD
    borders: bool = False
    flags: tuple[str, ...] = ()
    paired: bool = False
    view: Callable[[str], Any] | None = None


def itself(token: str) -> Values:
    """The attribute whose value is the token: a word, or what an earlier stage put in a column."""
    return (token,)


class Entry(NamedTuple):
    """A line of a template: attributes at offsets, alone or joined."""

    name: str
    parts: tuple[tuple[str, int], ...]

    @classmethod
    def parse(cls, text: str) -> "Entry":
        """Read `w:-1`, Java's pair `wj:0:1`, or a join such as `w:0+pos:-1`."""
        text = "".join(text.lower().split())
        if not re.fullmatch(r"\w+:-?\d{1,9}(:-?\d{1,9}|(\+\w+:-?\d{1,9})*)", text, re.ASCII):
            raise FormatError(f"expected a kind and an offset such as w:-1, found {excerpt(text)}")
        terms = [
            (kind, list(map(int, offsets)))
            for kind, *offsets in (term.split(":") for term in text.split("+"))
        ]
        parts = tuple((kind, offset) for kind, offsets in terms for offset in offsets)
        if any(abs(offset) > MAX_OFFSET for _, offset in parts):
            raise FormatError(f"{excerpt(text)} reaches further than the limit of {MAX_OFFSET} tokens")
        return cls("+".join(":".join([kind, *map(str, offsets)]) for kind, offsets in terms), parts)

    @property
    def is_escaped(self) -> bool:
        """Whether colons in the values are escaped. In Java's pairs they are not."""
        return "+" in self.name


def escape(value: str) -> str:
    """Write a value so that a join can be cut at its colons."""
    return value.replace("%", "%25").replace(":", "%3A")


def unescape(value: str) -> str:
    """Undo `escape`."""
    return value.replace("%3A", ":").replace("%25", "%")


def window(kinds: str, *offsets: int) -> list[str]:
    """Write the entries for each of some kinds at each of some offsets."""
    return [f"{kind}:{offset}" for kind in kinds.split() for offset in offsets]


def _word(token: str) -> str:
    return token.replace(" ", "_")


def _composed_word(token: str) -> str:
    return composed(token).replace(" ", "_")


class Template:
    """Entries with the attributes that they name.

    A token is looked up with `_` for each space and, unless `compose` is off, in NFC.
    """

    def __init__(
        self, entries: Sequence[str], attributes: Mapping[str, Attribute], compose: bool = True
    ) -> None:
        if not 0 < len(entries) <= MAX_ENTRIES:
            raise FormatError(
                f"a template needs from 1 to {MAX_ENTRIES} entries, and this has {len(entries)}"
            )
        self.entries = tuple(map(Entry.parse, entries))
        for entry in self.entries:
            for kind, _ in entry.parts:
                if kind not in attributes:
                    raise FormatError(f"unknown kind {excerpt(kind)}; the kinds are {', '.join(attributes)}")
                if attributes[kind].paired != (len(entry.parts) == 2 and not entry.is_escaped):
                    raise FormatError(f"{excerpt(entry.name)} has the wrong number of offsets")
        self.attributes = {kind: attributes[kind] for entry in self.entries for kind, _ in entry.parts}
        self.columns = {attribute.column for attribute in self.attributes.values()}
        self.compose = compose
        self.prepare = _composed_word if compose else _word
        self.reach = max(1, *(abs(offset) for entry in self.entries for _, offset in entry.parts))
        self._values = {kind: self._remembering(attribute) for kind, attribute in self.attributes.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return Template, (self.names, self.attributes, self.compose)

    @property
    def names(self) -> list[str]:
        """The entries as a template file writes them."""
        return [entry.name for entry in self.entries]

    def with_attributes(self, attributes: Mapping[str, Attribute]) -> "Template":
        """Give the same entries with other functions for some kinds. What the rest have computed is shared."""
        other = Template(self.names, {**self.attributes, **attributes}, self.compose)
        other._values |= {kind: values for kind, values in self._values.items() if kind not in attributes}
        return other

    def spelling(self, entry: Entry) -> tuple[str, str]:
        """Give what stands before and after the value in an entry's predicates."""
        (kind, offset), *joined = entry.parts
        return ("", f":{offset}") if self.attributes[kind].flags and not joined else (f"{entry.name}:", "")

    def contexts(self, columns: Mapping[str, Sequence[str]]) -> list[list[str]]:
        """Spell out the predicates of each token of one sentence, in template order."""
        length = len(next(iter(columns.values())))
        outside: list[Values] = [()] * (self.reach - 1)
        values = {}
        for kind, attribute in self.attributes.items():
            before, after = ((BEFORE,), (AFTER,)) if attribute.borders else ((), ())
            values[kind] = [
                *outside,
                before,
                *map(self._values[kind], columns[attribute.column]),
                after,
                *outside,
            ]
        contexts: list[list[str]] = [[] for _ in range(length)]
        for entry in self.entries:
            head, tail = self.spelling(entry)
            streams = [values[kind][self.reach + offset :] for kind, offset in entry.parts]
            if len(streams) == 1:
                for context, found in zip(contexts, streams[0], strict=False):
                    for value in found:
                        context.append(f"{head}{value}{tail}")
                continue
            write = escape if entry.is_escaped else str
            for context, parts in zip(contexts, zip(*streams, strict=False), strict=False):
                if all(parts):
                    context.append(head + ":".join([write(found[0]) for found in parts]))
        return contexts

    def _remembering(self, attribute: Attribute) -> Callable[[str], Values]:
        def values(token: str) -> Values:
            seen = (attribute.view or str)(self.prepare(token))
            return attribute.values(seen) if seen or not attribute.view else ()

        return Memo(values).__getitem__
