"""What every page is made of: one shell, one look, and one way to mark text. The user's text stays text."""

import base64
import hashlib
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

PAGE_END = "</main>\n</body>\n</html>\n"
RIGHT_TO_LEFT = ("ar", "fa")
DOUBTFUL = 0.7  # A mark that is less probable than this stands out.


class Markup(str):
    """HTML that is ready to write. `element` escapes every other string."""

    __slots__ = ()


class Sign(NamedTuple):
    """A line of a key: a type of mark, what it means, and the kind whose colour it has, if not its own."""

    type: str
    meaning: str = ""
    kind: str = ""


_NAME_MEANINGS = {
    "PERS": {"en": "person", "ar": "شخص", "vi": "người"},
    "LOC": {"en": "place", "ar": "مكان", "vi": "địa danh"},
    "ORG": {"en": "organisation", "ar": "منظمة", "vi": "tổ chức"},
    "MISC": {"en": "other name", "ar": "اسم آخر", "vi": "tên khác"},
}


def element(tag: str, *children: str, **attributes: str | None) -> Markup:
    """Return one HTML element.

    Children that are not `Markup`, and all attribute values, are escaped. In an attribute's
    name a final `_` is dropped and any other becomes `-`: `class_`, `data_type`. None leaves it out.
    """
    pairs = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    content = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{tag}{pairs}>{content}</{tag}>")


def written_in(language: str) -> dict[str, str]:
    """Give the attributes of an element whose text is in a language. If that is unknown, its first letter decides."""
    direction = "rtl" if language in RIGHT_TO_LEFT else "ltr" if language else "auto"
    return {"lang": language, "dir": direction}


def mark(
    text: str, type: str, label: str = "", confidence: float | None = None, **more: str | None
) -> Markup:
    """Mark some words in the colour of their type, with a `label` and any `confidence` after them."""
    if confidence is not None:
        label = f"{label} {confidence:.0%}".lstrip()
        more["class_"] = "doubtful" if confidence < DOUBTFUL else None
    return element("mark", text, element("small", " ", label) if label else "", data_type=type, **more)


def key(signs: Iterable[Sign]) -> Markup:
    """Explain the types of mark. The page's script hides those that it does not use."""
    items = (
        element("li", mark(type, type, data_kind=kind or None), " ", element("bdi", meaning))
        for type, meaning, kind in signs
    )
    return element("ul", *items, id="key", tabindex="0", aria_label="key")


def name_signs(types: Iterable[str], languages: Iterable[str]) -> list[Sign]:
    """Explain some types of name in some languages."""
    shown = list(languages)
    meanings = {name: " · ".join(words[one] for one in shown) for name, words in _NAME_MEANINGS.items()}
    return [Sign(name, meanings.get(name, "")) for name in types]


def bar(*children: str) -> Markup:
    """Keep some elements in sight while the page scrolls."""
    return element("div", *children, id="bar")


def search_box(hint: str, found: str, none: str) -> Markup:
    """Give the box for the script's `searchBy`, and its count. In `found`, `#` stands for the number."""
    box = f'<input type="search" dir="auto" placeholder="{escape(hint)}" aria-label="{escape(hint)}">'
    return element("search", Markup(box), element("output", id="count", data_found=found, data_none=none))


def file_beside(module: str, name: str) -> str:
    """Read a style or a script that lies beside a module's file."""
    return Path(module).with_name(name).read_text("utf-8")


def shared_file(name: str) -> str:
    """Read `page.css` or `page.js`, which every page has."""
    return file_beside(__file__, name)


def page_start(title: str, *, language: str, style: str = "", script: str = "") -> str:
    """Return a page up to its heading, to be followed by elements and `PAGE_END`.

    `style` and `script` are the caller's own CSS and JavaScript, never a user's text. The page's security
    policy lets it load nothing, and run nothing but the shared script and that one.
    """
    script = shared_file("page.js") + script
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        f'<!DOCTYPE html>\n<html lang="{escape(language)}" dir="{written_in(language)["dir"]}">\n'
        '<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"{element('title', title)}\n<style>\n{shared_file('page.css')}{style}</style>\n"
        f'<script type="module">{script}</script>\n</head>\n<body>\n<main>\n{element("h1", title)}\n'
    )
