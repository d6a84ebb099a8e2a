"""What is known of the non-verbal elements of compounds before any corpus is read."""

import os
import re
from functools import cache

from jflexcrfs.support.reading import read_lines
from jvntagger.persian.spelling import word_set
from jvntagger.persian.verb import ELEMENT_PREPOSITIONS, Verb

# These words are seldom whole elements. The first kind needs a word after it, and the second a word before.
OPENERS = word_set("بی سوء اظهار ابراز تجدید اعاده پیش هم تحت")
CLOSERS = word_set(
    "بینی برداری ریزی گذاری سازی گیری اندازی آوری بندی رسانی دهی زدایی جویی یابی پردازی نویسی کشی پوشی نشینی "
    "شماری نگاری آمیزی آفرینی افکنی پاشی پراکنی چینی خوانی گویی گشایی نمایی شکنی زنی زایی سنجی سپاری فرمایی "
    "طلبی پرسی پذیری تراشی روبی دوزی کوبی پیمایی فشانی انگاری اندیشی ورزی گردانی داری بخشی شویی آرایی"
)


@cache
def known_compounds() -> dict[Verb, set[str]]:
    """Give the built-in compounds, each with what may follow its element: "" for a noun, or a preposition."""
    compounds: dict[Verb, set[str]] = {}
    for _, line in read_lines(os.path.join(os.path.dirname(__file__), "compounds.txt")):
        infinitive, _, entries = line.partition(";")[0].partition(":")
        for entry in entries.split():
            element, *followers = entry.split("+")
            light, words = _light_verb(infinitive), element.split("_")
            preposition = words.pop(0) if _HAS_PREPOSITION.match(element) else ""
            compounds.setdefault(Verb(*light[:3], " ".join(words), preposition), set()).update(followers)
    return compounds


_light_verb = cache(Verb.parse)
_HAS_PREPOSITION = re.compile(f"(?:{'|'.join(ELEMENT_PREPOSITIONS)})_")
