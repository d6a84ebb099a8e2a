"""The attributes that say what a model's gazetteers know of a word."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from jvntagger.arabic.classes import FIELDS, Split, WordClasses
from jvntagger.arabic.spelling import is_arabic
from jvntagger.features import Attribute, Values
from jvntagger.ner.gazetteer import NO_MATCH, Gazetteer

QUARTER_ZIPF = 0.415  # As a power of 4.
UNLISTED_FREQUENCY = 4
_PERSON = FIELDS.index("person")


def list_attributes(classes: WordClasses, gazetteers: Sequence[Gazetteer]) -> dict[str, Attribute]:
    """Give the attributes by the kinds that templates name. `names` reads a `NameMatcher`'s marks."""
    persons = [gazetteer for gazetteer in gazetteers if gazetteer.lists_persons]
    lists: Counter[str] = Counter()
    for gazetteer in persons:
        lists.update(gazetteer.parts.keys())
    full_names = [name.split(" ") for gazetteer in persons for name in gazetteer.names if " " in name]
    firsts, lasts = (Counter(words[end] for words in full_names) for end in (0, -1))
    return {
        "listed": Attribute(partial(_listed, classes, gazetteers), view=classes.split),
        "role": Attribute(partial(_role, lists, firsts, lasts), view=classes.split),
        "sketch": Attribute(partial(_sketch, classes, lists), view=classes.split),
        "names": Attribute(_matches, column="names"),
    }


def _listed(classes: WordClasses, gazetteers: Sequence[Gazetteer], split: Split) -> Values:
    """For each list that has the word: how common is it there against all text, and is it a whole name?"""
    form, _, stem, _ = split
    values = []
    for number, gazetteer in enumerate(gazetteers):
        parts = gazetteer.parts
        if (part := stem) in parts or (part := form) in parts:
            share = math.log(parts[part], 4) - QUARTER_ZIPF * (classes.frequency(part) or UNLISTED_FREQUENCY)
            values.append(f"{number}/{math.floor(share)}")
            if part in gazetteer.names:
                values.append(f"{number}S")
    return values


def _role(lists: Counter[str], firsts: Counter[str], lasts: Counter[str], split: Split) -> Values:
    """How many lists of persons have the stem, and whether it tends to open their names or to close them."""
    if split.stem not in lists:
        return ("0",)
    first, last = firsts[split.stem], lasts[split.stem]
    place = f"first{int(3 * (first + 0.3) / (first + last + 0.7))}{'+' * (first + last >= 4)}"
    return (str(lists[split.stem]), place) if first or last else (str(lists[split.stem]),)


def _sketch(classes: WordClasses, lists: Counter[str], split: Split) -> Values:
    """How like a person's name a word is, in so few values that those of neighbours can be joined."""
    if not is_arabic(split.form):
        return ("mark",)
    odds = None if split.row is None else classes.numbers.item(split.row, _PERSON)
    likeness = "?" if odds is None else "P" if odds >= 5 else "p" if odds >= 3 else "o"
    is_listed = lists.get(split.stem, 0) > (likeness == "o")  # An ordinary word needs two lists.
    return ("c" * bool(split.clitics) + "A" * split.stem.startswith("ال") + likeness + "L" * is_listed,)


def _matches(mark: str) -> Values:
    return () if mark == NO_MATCH else mark.split(",")
