"""The kinds of attribute that this project adds to Java's, and the template that it trains by default."""

from collections.abc import Mapping
from functools import partial
from operator import itemgetter

from jflexcrfs.support.text import Memo
from jvntagger.features import Attribute, Values
from jvntagger.vietnamese.spelling import fold, respell, shape
from jvntagger.vietnamese.tagclasses import TagClasses, family

UNKNOWN = "?"
# In the order in which the two views give their values.
WORD_KINDS = ("lw", "shape", "class", "top", "lowclass", "syllable", "head", "tail", "parts")
ENTRY_KINDS = ("entry", "entries", "entryparts")
CLASS_KINDS = ("class", "top", "lowclass", "parts")
BORDERED_KINDS = ("lw", "shape", "top")

DEFAULT_ENTRIES = [
    *("lw:0", "lw:-1", "lw:1", "lw:-2", "lw:2", "lw:-1+lw:0", "lw:0+lw:1"),
    *("shape:0", "shape:-1", "shape:1", "syllable:0", "head:0", "tail:0", "rr:0"),
    *("class:0", "lowclass:0", "parts:0", "top:-1", "top:1", "top:-2", "top:2", "top:-1+lw:0", "lw:0+top:1"),
]
DICTIONARY_ENTRIES = ["entry:0", "entries:0", "entry:-1", "entry:1", "entryparts:0", "entry:0+top:0"]


_SHAPES = Memo(lambda form: (form, kind) if (kind := family(form)) else (form,))


def _roles(classes: TagClasses, syllable: str) -> tuple[str, str]:
    """Give a syllable's commonest tag as a word, with that of the words that it starts, and that it ends."""
    alone, opens, closes = (
        classes.get(key, UNKNOWN).partition("|")[0] for key in (syllable, f"{syllable}_", f"_{syllable}")
    )
    return f"{alone} {opens} ", f"{alone} {closes}"


def _parts(roles: str) -> Values:
    first, opens, last, closes = roles.split(" ")
    return (
        f"1={first}",
        f"2={last}",
        f"12={first}|{last}",
        f"3={opens}",
        f"4={closes}",
        f"34={opens}|{closes}",
    )


_PARTS = Memo(_parts)
_CLASSES = Memo(lambda tags: ((tags,), (tags.partition("|")[0],)))


class _Describer:
    """Works out all the kinds for a word at once, since they share its folding and its syllables."""

    def __init__(self, classes: TagClasses, dictionary: Mapping[str, str]) -> None:
        self._classes, self._dictionary = classes, dictionary
        self._roles = Memo(partial(_roles, classes))

    def word(self, word: str) -> tuple[Values, ...]:
        folded, shapes, find = fold(word), _SHAPES[shape(word)], self._classes.get
        tags = find(folded)
        lower: Values = ()
        if word[:1].isupper():
            lower = (tags or UNKNOWN,)
            tags = find(folded.capitalize()) or (tags and "^" + tags)
        kinds, top = _CLASSES[tags or (len(shapes) > 1 and find(shapes[1])) or UNKNOWN + shapes[0][0]]
        if "_" not in folded:
            return (folded,), shapes, kinds, top, lower, (folded,), (), (), ()
        syllables = folded.split("_")
        head, tail = syllables[0], syllables[-1]
        parts = _PARTS[self._roles[head][0] + self._roles[tail][1]]
        return (folded,), shapes, kinds, top, lower, syllables, (head,), (tail,), parts

    def entry(self, word: str) -> tuple[Values, ...]:
        key, find = respell(word), self._dictionary.get
        tags = find(key, UNKNOWN)
        parts: Values = ()
        if "_" in key:
            parts = "1=" + find(key.partition("_")[0], UNKNOWN), "2=" + find(key.rpartition("_")[2], UNKNOWN)
        return (tags,), tags.split("|"), parts


def own_attributes(classes: TagClasses, dictionary: Mapping[str, str]) -> dict[str, Attribute]:
    """Give this project's kinds. `dictionary` is as `respelled` makes it."""
    describer = _Describer(classes, dictionary)
    return {
        kind: Attribute(itemgetter(number), borders=kind in BORDERED_KINDS, view=view)
        for kinds, view in ((WORD_KINDS, describer.word), (ENTRY_KINDS, describer.entry))
        for number, kind in enumerate(kinds)
    }
