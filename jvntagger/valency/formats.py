"""Writing an induced lexicon."""

import json
import os

from jflexcrfs.support.errors import UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import write_text
from jvntagger.formats.cells import text_cell
from jvntagger.valency.lexicon import lexicon_line
from jvntagger.valency.notation import UNSOUGHT_SLOTS
from jvntagger.valency.page import lexicon_page
from jvntagger.valency.results import Lexicon


def _tsv(lexicon: Lexicon) -> str:
    rows = (
        f"{text_cell(str(entry.verb))}\t{frame.name}\t{frame.probability:.4f}\t{entry.occurrences}\n"
        for entry in lexicon.entries
        for frame in entry.frames
    )
    return f"# method = {lexicon.method}; threshold = {lexicon.threshold}\n" + "".join(rows)


def _json(lexicon: Lexicon) -> str:
    verbs = [
        {
            "verb": str(entry.verb),
            "infinitive": entry.verb.infinitive,
            "variants": [
                {"verb": str(verb), "infinitive": verb.infinitive}
                for verb in lexicon.variants.get(entry.verb, ())
            ],
            "occurrences": entry.occurrences,
            "frames": [
                {
                    "frame": frame.name,
                    "probability": frame.probability,
                    "examples": list(map(str, frame.examples)),
                    "citations": [
                        {
                            "file": item.source,
                            "line": item.line,
                            "marks": [mark._asdict() for mark in item.marks],
                        }
                        for item in frame.examples
                    ],
                }
                for frame in entry.frames
            ],
        }
        for entry in lexicon.entries
    ]
    settings = {name: getattr(lexicon, name) for name in ("method", "threshold", "min_count", "too_rare")}
    return (
        json.dumps(settings | {"not_sought": UNSOUGHT_SLOTS, "verbs": verbs}, ensure_ascii=False, indent=1)
        + "\n"
    )


def _dadegan(lexicon: Lexicon) -> str:
    return "".join(
        lexicon_line(entry.verb, frame.name) for entry in lexicon.entries for frame in entry.frames
    )


FORMATS = {"tsv": _tsv, "json": _json, "dadegan": _dadegan, "html": lexicon_page}


def format_for(path: StrPath | None) -> str:
    """Give the format that a file's name suggests."""
    suffix = os.path.splitext(path or "")[1].lower()
    return {".json": "json", ".html": "html", ".htm": "html"}.get(suffix, "tsv")


def format_lexicon(lexicon: Lexicon, format: str = "tsv") -> str:
    """Write a lexicon as `tsv`, `json`, `dadegan` or `html`."""
    if format not in FORMATS:
        raise UsageError(f"unknown format {excerpt(format)}; the formats are {', '.join(FORMATS)}")
    return FORMATS[format](lexicon)


def write_lexicon(lexicon: Lexicon, path: StrPath, format: str | None = None) -> None:
    """Replace a file with a lexicon, by default in the format that its name suggests."""
    write_text(path, format_lexicon(lexicon, format or format_for(path)))
