"""FlexCRFs' option file."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from jflexcrfs.options import CHUNK_TYPES, Options
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, read_blocks

OPTION_FILE = "option.txt"
UNUSED_KEYS = (
    "num_labels",
    "num_trnseqs",
    "num_tstseqs",
    "num_ulbseqs",
    "num_cps",
    "num_features",
    "is_scaling",
)
DEFAULTS = {field.name: field.default for field in fields(Options)}


def read_pairs(path: StrPath) -> list[tuple[int, list[str]]]:
    """Give the number and the fields of each line of an option file that is not empty or a comment."""
    text = "".join(block for _, block in read_blocks(path, opaque=True))
    lines = enumerate((re.findall(r"[^= \t]+", line) for line in re.split(r"\r\n?|\n", text)), 1)
    pairs = [(number, parts) for number, parts in lines if parts and not parts[0].startswith("#")]
    if any("\0" in parts[0] for _, parts in pairs):
        raise FormatError(f"{path}: this is not UTF-8 text; save it as UTF-8")
    return pairs


def read_options(path: StrPath, *, lenient: bool = False) -> Options:
    """Read an option file as FlexCRFs does, with a warning for each line that does nothing.

    `lenient` reads it as the Java taggers do: keys in any letter case, jmaxent's name for the model file,
    and no warnings.
    """
    values: dict[str, Any] = {}
    for number, parts in read_pairs(path):
        key, text = parts[0].lower().replace("modelfile", "model_file") if lenient else parts[0], parts[-1]
        fault = ""
        if len(parts) != 2:
            fault = "expected key=value and nothing more, so the line is skipped"
        elif key not in DEFAULTS:
            fault = "" if key in UNUSED_KEYS or lenient else unknown_key(key, DEFAULTS)
        elif key == "chunktype":
            if text.upper() in CHUNK_TYPES and (text.isupper() or text.islower()):
                values[key] = text.upper()
            else:
                fault = f"chunktype is not one of {', '.join(CHUNK_TYPES)}, so the line is skipped"
        elif isinstance(DEFAULTS[key], tuple):
            values[key] = (*values.get(key, ()), text)
        elif isinstance(DEFAULTS[key], str):
            values[key] = text
        else:
            values[key], whole = _leading_number(text, type(DEFAULTS[key]))
            fault = "" if whole else f"{key} is read as {values[key]:g} from {excerpt(text)}"
        if fault and not lenient:
            warnings.warn(f"{path}:{number}: {fault}", stacklevel=2)
    if values.get("order") == 0:
        raise FormatError(f"{path}: order must be 1 or 2, not 0")
    return checked_options(path, values)


def checked_options(path: StrPath, values: dict[str, Any]) -> Options:
    """Build the options that a file gave, naming the file if one is out of range."""
    try:
        return Options(**values)
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None


def unknown_key(key: str, known: Iterable[str]) -> str:
    """Word the warning for a key that means nothing, with the nearest one that does."""
    from difflib import get_close_matches

    nearest = get_close_matches(key.lower()[:100], list(known), n=1)
    return f"unknown key {excerpt(key)} is skipped" + (f"; did you mean {nearest[0]}?" if nearest else "")


def format_options(options: Options) -> str:
    """Write the order, and every other setting that is not the default, as an option file."""
    lines: list[str] = []
    for key, default in DEFAULTS.items():
        value = getattr(options, key)
        if value != default or key == "order":
            items = (
                value if isinstance(default, tuple) else [int(value) if isinstance(value, bool) else value]
            )
            lines += (f"{key}={item}\n" for item in items)
    return "".join(lines)


def _leading_number(text: str, kind: type) -> tuple[float, bool]:
    pattern = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?" if kind is float else r"[+-]?\d{1,18}"
    match = re.match(pattern, text, re.ASCII)
    number = (float if kind is float else int)(match[0] if match else 0)
    return kind(number), match is not None and match[0] == text
