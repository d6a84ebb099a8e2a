"""A lexicon as one searchable page, on which a lexicographer can check each frame against its sentences."""

import json

from jvntagger.formats.page import PAGE_END, Markup, element, page_start
from jvntagger.persian.spelling import fold, normalise
from jvntagger.persian.verb import Verb
from jvntagger.valency.examples import VERB, Example
from jvntagger.valency.notation import ALL_PREPOSITIONS, UNSOUGHT_SLOTS
from jvntagger.valency.results import Entry, Frame, Lexicon

TITLE = "فرهنگ ظرفیت فعل"

_SLOT_NAMES = {"subj": "فاعل", "obj": "مفعول", "clause": "بند"}
_SLOT_NAMES |= {f"pp:{name}": f"متمم «{word}»" for name, word in ALL_PREPOSITIONS.items()}
_STYLE = """\
input { position: sticky; top: 0; box-sizing: border-box; width: 100%; padding: 0.4rem 0.7rem; font: inherit; }
section { content-visibility: auto; contain-intrinsic-size: auto 20rem; }
h2 { margin: 1.5rem 0 0; }
small, code, cite, .note { color: #555; font-size: 0.85rem; font-weight: normal; }
table { width: 100%; }
th { width: 13rem; line-height: 1.6; }
th, td { vertical-align: top; }
th + td { width: 3rem; }
cite { font-style: normal; }
u { text-decoration: underline #1a62b3 2px; text-underline-offset: 0.45em; }
td p { margin: 0; }
code { display: block; text-align: right; }
"""
# The box folds what is typed as `fold` does, by a table made from it.
_FOLDS = {
    letter: fold(normalise(letter)) for letter in map(chr, [32, *range(0x621, 0x6D6), *range(0x200B, 0x2010)])
}
_SCRIPT = (
    f"const folds = {json.dumps({key: value for key, value in _FOLDS.items() if key != value})};"
    + """
addEventListener("input", (event) => {
  const letters = [...event.target.value.normalize("NFKC").toLowerCase()];
  const query = letters.map((letter) => folds[letter] ?? letter).join("");
  let shown = 0;
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.dataset.key.includes(query);
    shown += !section.hidden;
  }
  document.getElementById("none").hidden = shown > 0;
});
"""
)


def lexicon_page(lexicon: Lexicon) -> str:
    """Write the page. It loads nothing from outside."""
    note = (
        f"{len(lexicon.entries):,} verbs, by the method {lexicon.method} at a threshold of {lexicon.threshold:g}. "
        f"{lexicon.too_rare:,} more were too rare to judge. Never looked for: {UNSOUGHT_SLOTS}."
    )
    hint = "جست‌وجوی فعل یا ساخت"
    parts = [
        page_start(TITLE, language="fa", style=_STYLE, script=_SCRIPT),
        element("h1", TITLE),
        element("p", note, dir="ltr", lang="en", class_="note"),
        f'<input type="search" placeholder="{hint}" aria-label="{hint}" autofocus>',
        element("p", "فعلی پیدا نشد.", id="none", hidden=""),
        *(_section(entry, lexicon.variants.get(entry.verb, ())) for entry in lexicon.entries),
        PAGE_END,
    ]
    return "\n".join(parts)


def _section(entry: Entry, variants: tuple[Verb, ...]) -> Markup:
    verb = entry.verb
    names = (fold(name) for item in (verb, *variants) for name in (item.infinitive, str(item)))
    key = " ".join([*names, *(frame.name for frame in entry.frames)])
    # Variants may differ only in their present stems, as those of سپردن do.
    others = [f"{item.infinitive} ({item.present})" for item in variants]
    also = f"؛ نیز {'، '.join(others)}" if others else ""
    facts = element("small", element("bdi", str(verb)), f"، {entry.occurrences} بار", also)
    table = element("table", *map(_row, entry.frames))
    return element("section", element("h2", verb.infinitive, " ", facts), table, data_key=key)


def _row(frame: Frame) -> Markup:
    name = " + ".join(_SLOT_NAMES[slot] for slot in frame.name.split("+"))
    return element(
        "tr",
        element("th", name, element("code", frame.name, dir="ltr"), scope="row"),
        element("td", f"{frame.probability:.2f}"),
        element("td", *map(_quotation, frame.examples)),
    )


def _quotation(example: Example) -> Markup:
    sentence, parts, done = example.sentence, [], 0
    for slot, start, end in example.marks:
        words = sentence[start:end]
        marked = element("mark", words) if slot == VERB else element("u", words, title=_SLOT_NAMES[slot])
        parts += [sentence[done:start], marked]
        done = end
    place = element("cite", element("bdi", f"{example.source}:{example.line}", dir="ltr"))
    return element("p", *parts, sentence[done:], " ", place)
