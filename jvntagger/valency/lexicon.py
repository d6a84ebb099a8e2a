"""Lists of verbs and of frames: the Dadegan valency lexicon, and tab-separated files."""

import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jvntagger.formats.lists import NoEntry, read_list
from jvntagger.persian.spelling import fold, normalise
from jvntagger.persian.verb import Verb, as_verb
from jvntagger.valency.notation import (
    ALL_PREPOSITIONS,
    CLAUSE,
    FURTHER_BITS,
    OBJECT,
    PREPOSITION_BITS,
    frame_name,
    parse_frame,
)

LEXICON_FIELDS = 6
MAX_SLOTS = 8
NO_FRAME = "-"

_SLOT = re.compile(r"(\(?)\s*([^\W\d]+)\s*\)?\s*(?:\[([^\]>]*))?")
_CHOICES = {"فا": [0], "Ø": [0], "مف": [OBJECT], "بند": [CLAUSE]}
_BITS = PREPOSITION_BITS | FURTHER_BITS
_UNCOUNTED = ("مق", "تم", "مس", "مسند", "مفن", "مفد")
# A verb in either notation, and then any other fields. The lexicon's entries start with a stem, and have slots.
_ROW = re.compile(
    r"([^\t,;]*#[^\t,;]*?|(?!.*<)[^\t,;]*?[دت]ن[\u064b-\u065f\u200c-\u200f]*)"
    r"(?:\s*[\t,;]\s*|\s+(?=[A-Za-z\d])|$)(.*)"
)

Verbs = StrPath | Iterable[Verb | str]
Frames = Mapping[Verb, Collection[str]] | Mapping[str, Collection[str]]  # By verb, or by its name.


def parse_entry(line: str) -> tuple[Verb, list[list[str]]]:
    """Give a line's verb and its other fields. A lexicon entry has them once for each frame, or has `NO_FRAME`."""
    line = line.replace('"', "").strip().removeprefix("'")
    try:
        return _parse_line(line)
    except FormatError as error:
        # A line that looks like a verb is never passed over as a title.
        raise error if re.search("[<#|]", line) or _ROW.fullmatch(line) else NoEntry(str(error)) from None


def read_verbs(path: StrPath, encoding: str = "utf-8") -> tuple[Verb, ...]:
    """Read the verbs of the lexicon, or of a file whose lines each start with one."""
    return tuple(dict.fromkeys(verb for verb, _ in read_list(path, parse_entry, "verbs", encoding)))


def read_frames(path: StrPath, encoding: str = "utf-8") -> dict[Verb, set[str]]:
    """Read each verb's frames from the lexicon, or from `verb TAB frame` lines."""
    frames: dict[Verb, set[str]] = {}
    for verb, names in read_list(path, _verb_and_frames, "frames", encoding):
        frames.setdefault(verb, set()).update(names)
    return frames


def frame_of(fields: Sequence[str]) -> str:
    """Give the standard name of the frame that some fields start with."""
    return frame_name(parse_frame(fields[0] if fields else ""))


def _verb_and_frames(line: str) -> tuple[Verb, list[str]] | None:
    verb, rows = parse_entry(line)
    return None if rows == [[NO_FRAME]] else (verb, list(map(frame_of, rows)))


def as_verbs(verbs: Verbs | None) -> tuple[Verb, ...] | None:
    """Take a list as a file, or as verbs or their names."""
    if verbs is None:
        return None
    if isinstance(verbs, str | os.PathLike):
        return read_verbs(verbs)
    return tuple(map(as_verb, verbs))


def entry_frames(entry: str) -> list[int]:
    """Expand a lexicon entry's slots into frames. An obligatory slot that is not counted leaves none."""
    slots = _SLOT.findall(normalise(entry))
    if not 0 < len(slots) <= MAX_SLOTS:
        raise FormatError(f"expected from 1 to {MAX_SLOTS} slots between < and >, found {excerpt(entry)}")
    frames = {0}
    for optional, slot, features in slots:
        if slot == "مفح":
            words = map(fold, re.split("[|،]", features))
            choices = [_BITS[word] for word in words if word in _BITS]
        elif slot in _CHOICES or slot in _UNCOUNTED:
            choices = _CHOICES.get(slot, [])
        else:
            raise FormatError(f"unknown slot {excerpt(slot)}")
        frames = {frame | choice for frame, choice in product(frames, choices + [0] * len(optional))}
    return sorted(frames)


def lexicon_line(verb: Verb, frame: str) -> str:
    """Write a frame as an entry of the lexicon. The features of objects and clauses are left open."""
    bits = parse_frame(frame)
    slots = ["فا", *["مف[را+/-]"] * bool(bits & OBJECT)]
    slots += [f"مفح[{word}]" for place, word in enumerate(ALL_PREPOSITIONS.values()) if bits >> place & 1]
    slots += ["بند[التزامی+/-مطابقت+/-]"] * bool(bits & CLAUSE)
    return "\t".join([*(field or "-" for field in verb), f"<{'،'.join(slots)}>"]) + "\n"


def _parse_line(line: str) -> tuple[Verb, list[list[str]]]:
    if row := _ROW.fullmatch(line):
        # Where a spreadsheet writes decimal commas, it parts the fields with tabs or semicolons.
        fields = re.split("[\t;]" if re.search("[\t;]", row[2]) else "[, ]", row[2])
        return Verb.parse(row[1]), [list(filter(None, map(str.strip, fields)))]
    fields = line.split("\t") if "\t" in line else re.split("[,;]", line)
    head, _, slots = line.partition("<")
    if not re.search("[\t,;]", head) and len(head.split()) == LEXICON_FIELDS - 1:
        fields = [*head.split(), slots]
    if len(fields) < LEXICON_FIELDS:
        raise FormatError(
            "expected a verb as an infinitive or as past#present|prefix|element|preposition, "
            f"or the lexicon's {LEXICON_FIELDS} tab-separated fields, found {excerpt(line)}"
        )
    frames = entry_frames(fields[LEXICON_FIELDS - 1])
    verb = Verb.parse("{}#{}|{}|{}|{}".format(*fields))
    return verb, [[frame_name(frame)] for frame in frames] or [[NO_FRAME]]
