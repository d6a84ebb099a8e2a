"""The attributes that say what a model's gazetteers know of a word."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from jvntagger.arabic.classes import FIELDS, Split, WordClasses
from jvntagger.arabic.spelling import is_arabic
from jvntagger.features import Attribute, Values
from jvntagger.ner.gazetteer import NO_MATCH, Gazetteer

# A word's count in a list is set against its frequency in all text, and the ratio is given as a power of 4.
RATIO_BASE = 4
QUARTER_ZIPF = 0.415  # The unit of frequency, 10 ** 0.25, as a power of `RATIO_BASE`.
UNLISTED_FREQUENCY = 4  # In quarters of a Zipf unit, for a word that the table of classes lacks.
# The share of a stem's full names that it opens is smoothed by these counts, and cut into thirds.
PRIOR_FIRSTS, PRIOR_NAMES = 0.3, 0.7
SHARE_BINS = 3
WELL_ATTESTED_NAMES = 4
# The rounded log odds from which a word is likely to be a person's name, and from which it may be one.
LIKELY_PERSON, POSSIBLE_PERSON = 5, 3
ARTICLE = "ال"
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
    """For each list that has the word: how common is it there against all text, and is it a whole name?

    `2/-3` says that its count in list 2 over its frequency is about 4 ** -3, and `2S` that it is a name there.
    """
    form, _, stem, _ = split
    values = []
    for number, gazetteer in enumerate(gazetteers):
        parts = gazetteer.parts
        if (part := stem) in parts or (part := form) in parts:
            log_frequency = QUARTER_ZIPF * (classes.frequency(part) or UNLISTED_FREQUENCY)
            log_ratio = math.log(parts[part], RATIO_BASE) - log_frequency
            values.append(f"{number}/{math.floor(log_ratio)}")
            if part in gazetteer.names:
                values.append(f"{number}S")
    return values


def _role(lists: Counter[str], firsts: Counter[str], lasts: Counter[str], split: Split) -> Values:
    """How many lists of persons have the stem, and whether it tends to open their names or to close them.

    A stem that closes nearly all its names is `first0`, and one that opens them is `first2`. A `+` follows if
    there are enough names to trust that.
    """
    if split.stem not in lists:
        return ("0",)
    first, last = firsts[split.stem], lasts[split.stem]
    if not first and not last:
        return (str(lists[split.stem]),)
    share_bin = int(SHARE_BINS * (first + PRIOR_FIRSTS) / (first + last + PRIOR_NAMES))
    trust = "+" if first + last >= WELL_ATTESTED_NAMES else ""
    return str(lists[split.stem]), f"first{share_bin}{trust}"


def _sketch(classes: WordClasses, lists: Counter[str], split: Split) -> Values:
    """How like a person's name a word is, in so few values that those of neighbours can be joined.

    `cAPL` has a clitic, has the article, is likely a person, and is listed. In place of `P`, `p` is possibly a
    person, `o` an ordinary word, and `?` an unknown one.
    """
    if not is_arabic(split.form):
        return ("mark",)
    odds = None if split.row is None else classes.numbers.item(split.row, _PERSON)
    likeness = (
        "?" if odds is None else "P" if odds >= LIKELY_PERSON else "p" if odds >= POSSIBLE_PERSON else "o"
    )
    clitic = "c" if split.clitics else ""
    article = "A" if split.stem.startswith(ARTICLE) else ""
    needed_lists = 2 if likeness == "o" else 1
    listed = "L" if lists.get(split.stem, 0) >= needed_lists else ""
    return (clitic + article + likeness + listed,)


def _matches(mark: str) -> Values:
    return () if mark == NO_MATCH else mark.split(",")
