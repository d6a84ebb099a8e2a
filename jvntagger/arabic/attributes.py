"""The attributes of one folded form, which the tokeniser, the tagger and the recognisers draw on."""

from functools import partial
from operator import add, getitem

from jvntagger.arabic.classes import FIELDS, MAX_CLASS, Split, WordClasses
from jvntagger.arabic.spelling import is_arabic
from jvntagger.features import Attribute, Values, itself

RARE_FREQUENCY = 12  # One use in a million words.
_NAMES = {field: [f"{field[:3]}{value}" for value in range(MAX_CLASS + 1)] for field in FIELDS}
_NAMES["frequency"] = [f"fre{value // 2}" for value in range(MAX_CLASS + 1)]
_CLASS_NAMES = [_NAMES[field] for field in FIELDS]


def word_attributes(classes: WordClasses) -> dict[str, Attribute]:
    """Give the attributes that need only the table of word classes, by the kinds that templates name."""
    return {
        "w": Attribute(itself, borders=True),
        "affixes": Attribute(_affixes),
        "ends": Attribute(_ends),
        "stem": Attribute(_stem, view=classes.split),
        "bare": Attribute(_bare, view=classes.split),
        "lead": Attribute(_lead, view=classes.split),
        "letters": Attribute(_letter_pairs, view=classes.split),
        "triples": Attribute(partial(_letter_triples, classes), view=classes.split),
        "classes": Attribute(partial(_classes, classes), view=classes.split),
    }


def _affixes(form: str) -> Values:
    return (f"<{form[0]}", f"<{form[:3]}", f"{form[-1]}>", f"{form[-3:]}>", str(min(len(form), 12)))


def _ends(form: str) -> Values:
    return (f"<{form[:2]}", f"{form[-2:]}>")


def _stem(split: Split) -> Values:
    return (split.stem,)


def _bare(split: Split) -> Values:
    """The stem without its article."""
    stem = split.stem
    return (stem[2:] if stem.startswith("ال") and len(stem) > 3 else stem,)


def _lead(split: Split) -> Values:
    """The proclitics and the article."""
    return (split.clitics + ("+ال" if split.stem.startswith("ال") else "+"),)


def _letter_pairs(split: Split) -> Values:
    stem = split.stem[:20]
    return list(map(add, stem, stem[1:]))


def _letter_triples(classes: WordClasses, split: Split) -> Values:
    """Only of a rare word, whose letters are the best evidence there is."""
    if split.row is not None and classes.numbers.item(split.row, 0) > RARE_FREQUENCY:
        return ()
    word = f"<{split.form[:20]}>"
    return [word[at : at + 3] for at in range(len(word) - 2)]


def _classes(classes: WordClasses, split: Split) -> Values:
    if split.row is not None:
        return list(map(getitem, _CLASS_NAMES, classes.numbers[split.row].tolist()))
    form = split.form
    return ("?" if is_arabic(form) else "digit" if form[0] == "0" else "latin" if form.isalpha() else "mark",)
