"""Lists of verbs and of frames: the Dadegan valency lexicon, and tab-separated files."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import product

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, display_name, read_lines
from jvntagger.persian.spelling import normalise
from jvntagger.persian.verb import Verb
from jvntagger.valency.notation import CLAUSE, OBJECT, PREPOSITION_BITS, frame_name, parse_frame

LEXICON_FIELDS = 6
MAX_SLOTS = 8
MAX_TITLE_LINES = 5
MAX_ROW = 10_000
NO_FRAME = "-"

_SLOT = re.compile(r"(\(?)\s*([^\W\d]+)\s*\)?\s*(?:\[([^\]>]*))?")
_CHOICES = {"فا": [0], "Ø": [0], "مف": [OBJECT], "بند": [CLAUSE]}
_UNCOUNTED = ("مق", "تم", "مس", "مسند", "مفن", "مفد")
_ROW = re.compile(r"([^\t,;]*#[^\t,;]*?)(?:\s*[\t,;]\s*|\s+(?=[A-Za-z0-9])|$)(.*)")

Verbs = StrPath | Iterable[Verb | str]
Row = tuple[str, Verb, list[str]]  # Where it is, for messages; its verb; and its other fields.


def read_rows(path: StrPath, encoding: str = "utf-8") -> Iterator[Row]:
    """Yield each verb of a list. A lexicon entry gives a row for each frame, or one with `NO_FRAME`."""
    return parse_rows(read_lines(path, encoding), display_name(path))


def parse_rows(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Row]:
    """Do `read_rows` on numbered lines. Comments, and a title or a header above the first verb, are skipped."""
    titles: list[str] | None = []
    for number, line in lines:
        where, line = f"{name}:{number}", line.replace('"', "").strip().lstrip("\ufeff")
        if len(line) > MAX_ROW:
            raise FormatError(
                f"{where}: the line is longer than {MAX_ROW:,} characters, so this is not a list"
            )
        if not line.strip("\t,; ") or line.startswith("#"):
            continue
        try:
            verb, rows = _parse_line(line)
        except FormatError as error:
            if titles is None or re.search("[<#|]", line):
                raise FormatError(f"{where}: {error}") from None
            titles.append(f"{where}: {error}")
            if len(titles) > MAX_TITLE_LINES:
                break
            continue
        titles = None
        yield from ((where, verb, fields) for fields in rows)
    if titles:
        raise FormatError(titles[0])


def read_verbs(path: StrPath, encoding: str = "utf-8") -> tuple[Verb, ...]:
    """Read the verbs of the lexicon, or of a file whose lines each start with one."""
    verbs = tuple(dict.fromkeys(verb for _, verb, _ in read_rows(path, encoding)))
    if not verbs:
        raise FormatError(f"{display_name(path)}: the file lists no verbs")
    return verbs


def as_verbs(verbs: Verbs | None) -> tuple[Verb, ...] | None:
    """Take a list as a file, or as verbs or their names."""
    if verbs is None:
        return None
    if isinstance(verbs, str | os.PathLike):
        return read_verbs(verbs)
    return tuple(Verb.parse(verb) if isinstance(verb, str) else verb for verb in verbs)


def read_frames(path: StrPath, encoding: str = "utf-8") -> dict[Verb, set[str]]:
    """Read each verb's frames from the lexicon, or from `verb TAB frame` lines."""
    frames: dict[Verb, set[str]] = {}
    for where, verb, fields in read_rows(path, encoding):
        if fields != [NO_FRAME]:
            frames.setdefault(verb, set()).add(checked_frame(where, fields[0] if fields else ""))
    if not frames:
        raise FormatError(f"{display_name(path)}: the file lists no frames")
    return frames


def checked_frame(where: str, text: str) -> str:
    """Give a frame's standard name, or an error that says where it stood."""
    try:
        return frame_name(parse_frame(text))
    except FormatError as error:
        raise FormatError(f"{where}: {error}") from None


def entry_frames(entry: str) -> list[int]:
    """Expand a lexicon entry's slots into frames. An obligatory slot of an uncounted kind leaves none."""
    slots = _SLOT.findall(normalise(entry))
    if not 0 < len(slots) <= MAX_SLOTS:
        raise FormatError(f"expected from 1 to {MAX_SLOTS} slots between < and >, found {excerpt(entry)}")
    frames = {0}
    for optional, kind, features in slots:
        if kind == "مفح":
            words = map(str.strip, re.split("[|،]", features))
            choices = [PREPOSITION_BITS[word] for word in words if word in PREPOSITION_BITS]
        elif kind in _CHOICES or kind in _UNCOUNTED:
            choices = _CHOICES.get(kind, [])
        else:
            raise FormatError(f"unknown slot {excerpt(kind)}")
        frames = {frame | choice for frame, choice in product(frames, choices + [0] * len(optional))}
    return sorted(frames)


def lexicon_line(verb: Verb, frame: str) -> str:
    """Write a frame as an entry of the lexicon. The features of objects and clauses are left open."""
    bits = parse_frame(frame)
    slots = ["فا", *["مف[را+/-]"] * bool(bits & OBJECT)]
    slots += [f"مفح[{word}]" for word, bit in PREPOSITION_BITS.items() if bits & bit]
    slots += ["بند[التزامی+/-مطابقت+/-]"] * bool(bits & CLAUSE)
    return "\t".join([*(field or "-" for field in verb), f"<{'،'.join(slots)}>"]) + "\n"


def _parse_line(line: str) -> tuple[Verb, list[list[str]]]:
    if row := _ROW.fullmatch(line):
        # Where a spreadsheet writes decimal commas, it parts the fields with tabs or semicolons.
        fields = re.split("[\t;]" if re.search("[\t;]", row[2]) else "[, ]", row[2])
        return Verb.parse(row[1]), [list(filter(None, map(str.strip, fields)))]
    fields = line.split("\t") if "\t" in line else re.split("[,;]", line)
    head, _, slots = line.partition("<")
    if "\t" not in line and len(head.split()) == LEXICON_FIELDS - 1:
        fields = [*head.split(), slots]
    if len(fields) < LEXICON_FIELDS:
        raise FormatError(
            f"expected a verb as past#present|prefix|element|preposition, or the lexicon's {LEXICON_FIELDS} "
            f"tab-separated fields, found {excerpt(line)}"
        )
    frames = entry_frames(fields[LEXICON_FIELDS - 1])
    verb = Verb.parse("{}#{}|{}|{}|{}".format(*fields))
    return verb, [[frame_name(frame)] for frame in frames] or [[NO_FRAME]]
