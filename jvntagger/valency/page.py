"""A lexicon as one searchable page, on which a lexicographer can check each frame against its sentences."""

import json

from jvntagger.formats.page import (
    PAGE_END,
    Markup,
    bar,
    element,
    file_beside,
    mark,
    page_start,
    search_box,
    written_in,
)
from jvntagger.persian.spelling import fold, normalise
from jvntagger.persian.verb import Verb
from jvntagger.valency.examples import VERB, Example
from jvntagger.valency.notation import ALL_PREPOSITIONS, UNSOUGHT_SLOTS
from jvntagger.valency.results import Entry, Frame, Lexicon

TITLE = "فرهنگ ظرفیت فعل"

_SLOT_NAMES = {VERB: "فعل", "subj": "فاعل", "obj": "مفعول", "clause": "بند"}
_SLOT_NAMES |= {f"pp:{name}": f"متمم «{word}»" for name, word in ALL_PREPOSITIONS.items()}
_SLOT_MEANINGS = {
    "subj": ("هر ساختی آن را دارد و در نمونه‌ها رنگ نشده است", "subject"),
    "obj": ("با «را» یا بی آن", "direct object"),
    "pp:be": ("گروه حرف‌اضافه‌ای؛ برای حرف‌های اضافهٔ دیگر نیز چنین است", "object of a preposition"),
    "clause": ("جملهٔ پیرو، بیشتر با «که»", "complement clause"),
}
_PART_NAMES = (
    "بن ماضی",
    "بن مضارع",
    "پیشوند",
    "جزء غیرفعلی",
    "حرف اضافه",
)  # In the order of a Verb's fields.
_GUIDE = (
    "زیر هر فعل ساخت‌های آن آمده است، یعنی وابسته‌هایی که فعل با آن‌ها به کار می‌رود. "
    "«احتمال» عددی از ۰ تا ۱ است که برنامه برای آن ساخت برآورد کرده است. "
    "نمونه‌ها جمله‌های پیکره‌اند، با نام پرونده و شمارهٔ سطر."
)
_STYLE = """\
section { content-visibility: auto; contain-intrinsic-size: auto 20rem; }
details { margin-top: 0.5rem; }
section > .note { margin: 0; }
.frame { margin: 0.7rem 0; padding-inline-start: 0.7rem; border-inline-start: 3px solid #ddd; }
h3 { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline; margin: 0; font-size: 1rem; }
h3 > .score { font-weight: normal; }
/* A quotation is copied as it was written. */
.text small { user-select: none; }
"""
# The box folds what is typed as `fold` does, by a table made from it.
_LETTERS = map(chr, [*b" _", *range(0x621, 0x6D6), *range(0x200B, 0x2010)])
_FOLDS = {letter: key for letter in _LETTERS if (key := fold(normalise(letter))) != letter}


def lexicon_page(lexicon: Lexicon) -> str:
    """Write the page. It loads nothing from outside."""
    script = f"const FOLDS = {json.dumps(_FOLDS)};\n{file_beside(__file__, 'page.js')}"
    sections = (_section(entry, lexicon.variants.get(entry.verb, ())) for entry in lexicon.entries)
    parts = [
        page_start(TITLE, language="fa", style=_STYLE, script=script),
        bar(search_box("فعل یا ساخت: رفتن، می‌ترسد، مفعول", "# فعل", "فعلی پیدا نشد")),
        _guide(lexicon),
        element("div", *sections, id="entries"),
        PAGE_END,
    ]
    return "\n".join(parts)


def _guide(lexicon: Lexicon) -> Markup:
    slots = (
        element(
            "li",
            mark(_SLOT_NAMES[slot], slot),
            f" {persian} ",
            element("span", element("code", slot), f": {english}", class_="note", **written_in("en")),
        )
        for slot, (persian, english) in _SLOT_MEANINGS.items()
    )
    note = (
        "Each verb has its frames, each with its estimated probability (احتمال) and sentences that show it. "
        f"{len(lexicon.entries):,} verbs, by the method {lexicon.method} at a threshold of {lexicon.threshold:g}. "
        f"{lexicon.too_rare:,} more were too rare to judge. Never looked for: {UNSOUGHT_SLOTS}."
    )
    return element(
        "details",
        element("summary", "راهنما"),
        element("p", _GUIDE),
        element("ul", *slots),
        element("p", note, class_="note", **written_in("en")),
        open="",
    )


def _section(entry: Entry, variants: tuple[Verb, ...]) -> Markup:
    verb = entry.verb
    facts = [f"{entry.occurrences} بار در پیکره"]
    facts += [f"{name}: {part}" for name, part in zip(_PART_NAMES, verb, strict=True) if part]
    if variants:  # They may differ only in their present stems, as those of سپردن do.
        facts.append("نیز " + "، ".join(f"{item.infinitive} ({item.present})" for item in variants))
    return element(
        "section",
        element("h2", verb.infinitive),
        element("p", "؛ ".join(facts), class_="note"),
        *map(_frame, entry.frames),
        "\n",
        data_verbs=json.dumps(list(map(_search_keys, (verb, *variants))), ensure_ascii=False),
    )


def _search_keys(verb: Verb) -> dict[str, object]:
    key = verb.key
    return {
        "words": list(map(fold, verb.infinitive.split())),
        "lead": key.preposition + key.element + key.prefix,
        "past": key.past,
        "present": key.present,
        "notation": str(key),
    }


def _frame(frame: Frame) -> Markup:
    slots = frame.name.split("+")
    marks = [part for slot in slots for part in (" + ", mark(_SLOT_NAMES[slot], slot))]
    heading = element(
        "h3",
        element("span", *marks[1:]),
        element("span", f" احتمال {frame.probability:.2f} ", class_="score"),
        element("code", frame.name, **written_in("en")),
    )
    names = " ".join([*slots, *map(_SLOT_NAMES.__getitem__, slots)])
    return element("div", heading, *map(_quotation, frame.examples), class_="frame", data_names=names)


def _quotation(example: Example) -> Markup:
    sentence, parts, done = example.sentence, [], 0
    for slot, start, end in example.marks:
        parts += [sentence[done:start], mark(sentence[start:end], slot, _SLOT_NAMES[slot].partition(" ")[0])]
        done = end
    place = element("cite", f"{example.source}:{example.line}", dir="ltr")
    return element("p", *parts, sentence[done:], " ", place, class_="text")
