"""The shell of a self-contained HTML page in which the user's text stays text."""

import base64
import hashlib
from html import escape

PAGE_END = "</body>\n</html>\n"

_STYLE = """\
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #1b1b1b; background: #fff;
  font: 1.15rem/2 "Noto Naskh Arabic", "Vazirmatn", "Segoe UI", Tahoma, sans-serif; }
table { border-collapse: collapse; }
th, td { padding: 0.1rem 0.7rem; border-bottom: 1px solid #ddd; text-align: start; }
"""


class Markup(str):
    """HTML that is ready to write. `element` escapes every other string."""

    __slots__ = ()


def element(tag: str, *children: str, **attributes: str) -> Markup:
    """Return one HTML element.

    Children that are not `Markup`, and all attribute values, are escaped. In an attribute's
    name a final `_` is dropped and any other becomes `-`: `class_`, `data_type`.
    """
    pairs = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value)}"' for name, value in attributes.items()
    )
    content = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{tag}{pairs}>{content}</{tag}>")


def page_start(title: str, *, language: str, is_rtl: bool = True, style: str = "", script: str = "") -> str:
    """Return a page up to its `<body>` tag, to be followed by elements and `PAGE_END`.

    `style` and `script` are the caller's own CSS and JavaScript, never a user's text. The page's security
    policy lets it load nothing, and run nothing but that script.
    """
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    if script:
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
        script = f"<script>{script}</script>\n"
    return (
        f'<!DOCTYPE html>\n<html lang="{escape(language)}" dir="{"rtl" if is_rtl else "ltr"}">\n'
        '<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"{element('title', title)}\n<style>\n{_STYLE}{style}</style>\n{script}</head>\n<body>\n"
    )
