"""A verb by its parts, and how it is written."""

from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.persian.spelling import fold, normalise

FIND = "پیدا"  # The lexicon writes it as a prefix in verbs such as ادامه پیدا کردن.


class Verb(NamedTuple):
    """A simple, prefixed or compound verb. `str` writes it as `past#present|prefix|element|preposition`."""

    past: str
    present: str
    prefix: str = ""
    element: str = ""
    preposition: str = ""

    def __str__(self) -> str:
        return "{}#{}|{}|{}|{}".format(*(field or "-" for field in self))

    @classmethod
    def of(cls, fields: list[str]) -> "Verb":
        """Make a verb from up to five fields as people type them, where `-` is an empty one."""
        return cls(*(" ".join(normalise(field).split()).removeprefix("-") for field in fields))

    @classmethod
    def parse(cls, text: str) -> "Verb":
        """Read what `str` writes. A simple verb may be just `past#present`."""
        stems, *rest = text.split("|")
        if stems.count("#") == 1 and len(rest) in (0, 3):
            verb = cls.of([*stems.split("#"), *rest])
            if verb.present and fold("".join(verb)).isalpha():
                return verb
        raise FormatError(
            f"expected a verb as past#present|prefix|element|preposition, found {excerpt(text)}"
        )

    @property
    def key(self) -> "Verb":
        """The verb with its spelling folded, for comparing."""
        return Verb(*map(fold, self))

    @property
    def infinitive(self) -> str:
        """The dictionary form, such as از دست دادن. A verb without a past stem gives its present one."""
        stem = self.past + "ن" if self.past else self.present
        last = f"{FIND} {stem}" if self.prefix == FIND else self.prefix + stem
        return " ".join(filter(None, (self.preposition, self.element, last)))
