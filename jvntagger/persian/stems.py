"""The built-in simple verbs: their stems, their variants, and the prefixes that they take."""

import os
from functools import cache

from jflexcrfs.support.reading import read_lines
from jvntagger.persian.spelling import fold, word_set

Stems = tuple[str, str]  # Past and present.

# The verbs that each prefix goes with, by the past stem of their usual variant.
PREFIXED = {
    "بر": "داشت گشت گرداند آمد آورد خاست گزید انگیخت شمرد گرفت خورد تابید انداخت افراشت چید افروخت آشفت گماشت "
    "کشید کند افتاد نهاد افکند بست نشست نشاند جهید داد",
    "در": "آمد آورد یافت گذشت گرفت ماند رفت افتاد نوردید آمیخت کشید برد رسید انداخت افکند غلتید آویخت",
    "باز": "گشت گرداند ماند داشت یافت گرفت ایستاد آمد آورد گفت خواند شناخت گشود فرستاد ستاند نگریست جست آفرید "
    "نهاد گذاشت تاباند نمایاند",
    "فرو": "رفت ریخت برد نشست نشاند کرد کوبید بست خورد آمد آورد افتاد پاشید کاست گذاشت نهاد ماند کشید داد "
    "غلتید افکند انداخت شکست چکید گرفت فرستاد",
    "فرا": "گرفت رسید خواند رفت آمد آورد داد افکند",
    "وا": "داشت گذاشت نهاد ماند رفت زد کرد داد ایستاد رهاند رهید گشت خورد کاوید نمود شد",
    "ور": "رفت آمد داشت افتاد زد چید پرید انداخت",
}
PREFIXES = tuple(PREFIXED)
BECOMING = ("شد", "گردید", "گشت")
# The verbs that make compounds, by their past stems, folded.
LIGHT = word_set(
    "کرد نمود ورزید داد زد گرفت داشت یافت خورد کشید آورد آمد برد گذاشت گذارد نهاد رفت افتاد انداخت بست بخشید "
    "ساخت ماند رسید رساند پذیرفت جست دید گفت سپرد گرداند شد گردید گشت"
)
COMMON_STEMS = 100  # So many of the table's first pairs are everyday verbs.


@cache
def families() -> dict[Stems, Stems]:
    """Map each stem pair of the built-in table to the usual variant of its verb, commonest verbs first."""
    table: dict[Stems, Stems] = {}
    for _, line in read_lines(os.path.join(os.path.dirname(__file__), "stems.txt")):
        for entry in line.partition(";")[0].split():
            stem = entry.removesuffix("+")
            if "#" in entry:
                pairs = [pair.partition("#")[::2] for pair in entry.split(",")]
            else:
                pairs = [(stem + ending, stem) for ending in (("ید",) if stem == entry else ("د", "ید"))]
            table |= dict.fromkeys(pairs, pairs[0])
    return table


@cache
def common_stems() -> frozenset[Stems]:
    """Give the everyday verbs."""
    return frozenset(list(families())[:COMMON_STEMS])


@cache
def prefixed_stems() -> frozenset[tuple[str, Stems]]:
    """Give each prefix with each stem pair that takes it."""
    return frozenset(
        (prefix, stems)
        for prefix, pasts in PREFIXED.items()
        for stems, usual in families().items()
        if usual[0] in pasts.split()
    )


@cache
def stems_by_infinitive() -> dict[str, Stems]:
    """Map each folded infinitive to its stems, or to the commonest that share it."""
    return {fold(stems[0]) + "ن": stems for stems in reversed(families())}
