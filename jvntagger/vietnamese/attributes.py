"""The kinds of attribute that this project adds to Java's, and the template that it trains by default."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from jflexcrfs.support.text import Memo
from jvntagger.features import Attribute, Values
from jvntagger.vietnamese.spelling import LATIN, fold, respell, shape, without_marks
from jvntagger.vietnamese.syllables import onset_and_rhyme
from jvntagger.vietnamese.tagclasses import TagClasses, family

UNKNOWN = "?"
# Each kind, with the field of `_Word` or of `_Entry` that holds its values.
WORD_KINDS = {
    "lw": "folded",
    "shape": "shapes",
    "class": "tags",
    "top": "top_tag",
    "lowclass": "lower_case_tags",
    "syllable": "syllables",
    "head": "head",
    "tail": "tail",
    "parts": "parts",
    "bare": "bare",
    "origin": "origin",
}
ENTRY_KINDS = {"entry": "tags", "entries": "each_tag", "entryparts": "parts"}
CLASS_KINDS = ("class", "top", "lowclass", "parts")
BORDERED_KINDS = ("lw", "shape", "top")

DEFAULT_ENTRIES = [
    *("lw:0", "lw:-1", "lw:1", "lw:-2", "lw:2", "lw:-1+lw:0", "lw:0+lw:1"),
    *("shape:0", "shape:-1", "shape:1", "syllable:0", "head:0", "tail:0", "rr:0"),
    *("class:0", "lowclass:0", "parts:0", "top:-1", "top:1", "top:-2", "top:2", "top:-1+lw:0", "lw:0+top:1"),
    *("bare:0", "origin:0", "origin:-1+origin:0+origin:1"),
]
DICTIONARY_ENTRIES = ["entry:0", "entries:0", "entry:-1", "entry:1", "entryparts:0", "entry:0+top:0"]


@dataclass(slots=True)
class _Word:
    """What a word's spelling and the training data say of it. The examples are for `Học_sinh`."""

    folded: Values  # học_sinh
    shapes: Values  # Its shape and, if that has no letters, the shape's family.
    tags: Values  # N|V, its commonest tags; ^N|V if it was met only in lower case; ?X if it never was.
    top_tag: Values  # N
    lower_case_tags: Values  # N|V. Only a word with a capital has these.
    syllables: Values  # học, sinh
    bare: Values  # hoc_sinh
    origin: Values  # See `_origin`.
    # Only a word of several syllables has the rest.
    head: Values = ()  # học
    tail: Values = ()  # sinh
    parts: Values = ()  # The tags that go with those two syllables; see `_parts`.


@dataclass(slots=True)
class _Entry:
    """What the dictionary says of a word."""

    tags: Values  # N|V
    each_tag: Values  # N, V
    parts: Values  # 1=V, 2=V: the tags of its first and last syllables, if it has several.


_SHAPES = Memo(lambda form: (form, name) if (name := family(form)) else (form,))


def _roles(classes: TagClasses, syllable: str) -> tuple[str, str]:
    """Give a syllable's commonest tag as a word, with that of the words that it starts, and that it ends."""
    alone, opens, closes = (
        classes.get(key, UNKNOWN).partition("|")[0] for key in (syllable, f"{syllable}_", f"_{syllable}")
    )
    return f"{alone} {opens} ", f"{alone} {closes}"


def _parts(roles: str) -> Values:
    """Name the tags of a word's first and last syllables: alone, and in the words that they start and end."""
    first, opens, last, closes = roles.split(" ")
    return (
        f"1={first}",
        f"2={last}",
        f"12={first}|{last}",
        f"3={opens}",
        f"4={closes}",
        f"34={opens}|{closes}",
    )


def _origin(syllable: str) -> Values:
    """Say whether a syllable can be Vietnamese, or else whether it is in Latin letters or in another script."""
    if not syllable.isalpha() or onset_and_rhyme(syllable):
        return ("own",)
    return ("latin",) if _LATIN.match(syllable) else ("other",)


_LATIN = re.compile(f"[{LATIN}]")
_ORIGINS = Memo(_origin)
_PARTS = Memo(_parts)
_CLASSES = Memo(lambda tags: ((tags,), (tags.partition("|")[0],)))


class _Describer:
    """Works out all the kinds for a word at once, since they share its folding and its syllables."""

    def __init__(self, classes: TagClasses, dictionary: Mapping[str, str]) -> None:
        self._classes, self._dictionary = classes, dictionary
        self._roles = Memo(partial(_roles, classes))

    def word(self, word: str) -> _Word:
        folded, shapes, find = fold(word), _SHAPES[shape(word)], self._classes.get
        found = find(folded)
        lower_case_tags: Values = ()
        if word[:1].isupper():
            lower_case_tags = (found or UNKNOWN,)
            found = find(folded.capitalize()) or (found and "^" + found)
        # A new word takes the tags of its shape's family, or else is known by how its shape starts.
        tags, top_tag = _CLASSES[found or (len(shapes) > 1 and find(shapes[1])) or UNKNOWN + shapes[0][0]]
        syllables = folded.split("_")
        described = _Word(
            (folded,),
            shapes,
            tags,
            top_tag,
            lower_case_tags,
            syllables,
            (without_marks(folded),),
            _ORIGINS[syllables[0]],
        )
        if len(syllables) > 1:
            head, tail = syllables[0], syllables[-1]
            described.head, described.tail = (head,), (tail,)
            described.parts = _PARTS[self._roles[head][0] + self._roles[tail][1]]
        return described

    def entry(self, word: str) -> _Entry:
        key, find = respell(word), self._dictionary.get
        tags = find(key, UNKNOWN)
        parts: Values = ()
        if "_" in key:
            parts = "1=" + find(key.partition("_")[0], UNKNOWN), "2=" + find(key.rpartition("_")[2], UNKNOWN)
        return _Entry((tags,), tags.split("|"), parts)


def own_attributes(classes: TagClasses, dictionary: Mapping[str, str]) -> dict[str, Attribute]:
    """Give this project's kinds. `dictionary` is as `respelled` makes it."""
    describer = _Describer(classes, dictionary)
    return {
        kind: Attribute(attrgetter(field), borders=kind in BORDERED_KINDS, view=view)
        for kinds, view in ((WORD_KINDS, describer.word), (ENTRY_KINDS, describer.entry))
        for kind, field in kinds.items()
    }
