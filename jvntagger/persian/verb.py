"""A verb by its parts, and how it is written."""

import re
from functools import cache
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.persian.spelling import NON_JOINER, fold, normalise, spelling_of
from jvntagger.persian.stems import LIGHT, PREFIXES, Stems, families, stems_by_infinitive

FIND = "پیدا"  # The lexicon writes it as a prefix in verbs such as ادامه پیدا کردن.
ELEMENT_PREPOSITIONS = ("به", "از", "در", "بر")

_REGULAR_INFINITIVE = re.compile("(.{2,})یدن|(.{2,}ان)دن")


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
        """Read an infinitive, or what `str` writes. A simple verb may be just `past#present`."""
        stems, *rest = text.split("|")
        verb = None
        if stems.count("#") == 1 and len(rest) in (0, 3):
            verb = cls.of([*stems.split("#"), *rest])
        elif not rest:
            verb = _from_infinitive(normalise(text).replace("_", " ").split())
        if verb and verb.present and fold("".join(verb)).isalpha():
            return verb
        raise FormatError(
            f"expected a verb as an infinitive or as past#present|prefix|element|preposition, found {excerpt(text)}"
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


def as_verb(name: Verb | str) -> Verb:
    """Take a verb as it is, or by any name that `Verb.parse` reads."""
    return Verb.parse(name) if isinstance(name, str) else name


def usual_variant(verb: Verb) -> Verb:
    """Give the same verb on its usual stems: کشاندن for کشانیدن."""
    return Verb(*families().get(verb[:2], verb[:2]), *verb[2:])


def identity(verb: Verb) -> Verb:
    """Give the key that all variants and spellings of one verb share."""
    key = verb.key
    return Verb(*_usual_keys().get(key[:2], key[:2]), *key[2:])


@cache
def _usual_keys() -> dict[Stems, Stems]:
    return {Verb(*stems).key[:2]: Verb(*usual).key[:2] for stems, usual in families().items()}


def _from_infinitive(words: list[str]) -> Verb | None:
    head = _last_word(words[-1]) if words else None
    if not head:
        return None
    words, prefix = [*words[:-1], *filter(None, [head.element])], head.prefix
    # In باز کردن and در زدن the first word is an element, and so is پیدا with none before it.
    is_find = len(words) > 1 and words[-1] == FIND and head.past == "کرد"
    is_phrase = len(words) == 2 and words[0] in ELEMENT_PREPOSITIONS  # In در بر داشتن, بر is a noun.
    if not prefix and words and not is_phrase and (is_find or is_detached_prefix(words[-1], head.past)):
        prefix = words.pop()
    preposition = words.pop(0) if len(words) > 1 and words[0] in ELEMENT_PREPOSITIONS else ""
    return Verb(head.past, head.present, prefix, " ".join(words), preposition)


def is_detached_prefix(word: str, past: str) -> bool:
    """Tell whether a word that is written apart may be the prefix of the verb after it."""
    return word in PREFIXES and (word in ("فرو", "وا") or past not in ("کرد", "نمود", "زد", "شد", "بود"))


def _last_word(word: str) -> Verb | None:
    """Read an infinitive, with a prefix or an element that is joined to it."""
    key, known = fold(word), stems_by_infinitive()
    for cut in range(len(key)):
        if stems := known.get(key[cut:]):
            start = spelling_of(key[:cut], word)
            if not start or (start in PREFIXES and (stems[0] != "کرد" or is_detached_prefix(start, "کرد"))):
                return Verb(*stems, start)
            if cut > 1 and (fold(stems[0]) in LIGHT or word.startswith(start + NON_JOINER)):
                return Verb(*stems, "", start)
    regular = _REGULAR_INFINITIVE.fullmatch(word)
    return Verb(word[:-1], regular[1] or regular[2]) if regular else None
