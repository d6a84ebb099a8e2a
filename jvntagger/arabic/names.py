"""The forms that one name takes: its spellings, its cases and its clitics."""

import re

from jvntagger.arabic.classes import WordClasses, proclitic_lengths
from jvntagger.arabic.morphology import Morphology

SON = "بن"
FATHER = "ابو"
# The nouns that show their case in letters: each oblique form, with its nominative.
OBLIQUES = {
    form: forms[0]
    for forms in map(str.split, ("ابو ابي ابا", "ذو ذي ذا", "اخو اخي اخا", "بنو بني"))
    for form in forms[1:]
}
NOMINATIVES = OBLIQUES | {"ابن": SON, "ابنة": "بنت"}  # "Son" and "daughter" have two spellings.
# In quarters of a Zipf unit: how much commoner a name is than its accusative. ماريا is as common as ماري.
ACCUSATIVE_RARITY = 4

_COMPOUND = re.compile("^(عبد(?=ال..)|ابو(?=...))")


def name_key(forms: list[str]) -> str:
    """Give the folded words of a name as one string, which is the same however they are declined or spaced."""
    words = []
    for form, following in zip(forms, [*forms[1:], ""], strict=True):
        # أبي بن كعب is Ubayy, and no one's father.
        is_construct = following and NOMINATIVES.get(following, following) != SON
        words.append(word_key(NOMINATIVES.get(form, form) if is_construct else form))
    return " ".join(words)


def word_key(form: str) -> str:
    """Part عبدالله and أبوظبي as others write them, and drop the dots of ة."""
    return _COMPOUND.sub(r"\1 ", form).replace("ة", "ه")


def without_accusative(form: str, classes: WordClasses) -> str:
    """Give محمد for محمدا, and leave a name such as رضا or ماريا as it is."""
    if form == "عمرا":
        return "عمرو"  # عمر takes no alef, and عمرو drops its silent letter before one.
    if len(form) < 4 or form[-1] != "ا":
        return form
    frequency = classes.frequency(form)
    is_rarer = not frequency or classes.frequency(form[:-1]) - frequency >= ACCUSATIVE_RARITY
    return form[:-1] if is_rarer else form


def possible_hosts(form: str) -> list[tuple[int, str]]:
    """Give each number of letters that could be proclitics, from 0 up, with what they would be attached to."""
    hosts = []
    for letters in proclitic_lengths(form):
        rest = form[letters:]
        is_swallowed = letters and form[letters - 1 : letters + 1] == "لل"
        hosts += [(letters, start + rest) for start in (("ا", "ال", "") if is_swallowed else ("",))]
    return hosts


def has_proclitics(form: str, letters: int, morphology: Morphology) -> bool:
    """Say whether a word's first letters may be taken for clitics. Those of a common word such as كريم may not."""
    classes = morphology.classes
    return (
        not letters
        or form not in classes.rows
        or len(classes.split(form).clitics) == letters
        or morphology.name_tokenizer.cuts([form], [1])[0].proclitics == letters
    )
