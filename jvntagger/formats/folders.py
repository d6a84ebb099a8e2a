"""The one rule for what a path holds: the user's own text files, and nothing that we wrote."""

import codecs
import errno
import glob
import os
import re
import stat
import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import COMPRESSORS, STDIN, StrPath, plain_name
from jflexcrfs.writing import file_identity

# Given a file's path and its first characters, says why a command has no use for it, or gives None.
Filter = Callable[[str, str], str | None]

MAX_DEPTH = 200
HEAD_BYTES = 2048
SEGMENTED_SUFFIXES = (".seg", ".wseg")
SYSTEM_FILES = ("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin")
MODEL_FILES = ({"featuretemplate.xml", "option.txt"}, {"manifest.json", "option.txt"})

_NOT_TEXT = (b"%PDF-", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_OUTPUT_NAME = re.compile(r"(.+)\.(?:seg|pos|conllu?|jsonl|html|tsv|tagged)(?:(?:\.\d+)?\.old)?")
_RESULTS = re.compile(
    r"""\{"(?:file|line)":\ .*"(?:tokens|entities|text)":   # Records of tokens or of entities.
      | \#\ method\ =\ .*threshold | \{\s+"method":         # A lexicon.
      | [^\s#|]+\#[^\t|]+\|.*\t(?:active|passive)\t         # Verbs.
      | (?:[^\t\n]+\t){5}<فا                                # A lexicon in Dadegan's format.
      | <!DOCTYPE\ html>\n<html\ lang="\w*"\ dir="(?s:.*)default-src\ 'none'""",
    re.VERBOSE,
)
_LABELLED = re.compile(
    r"""\s*(?:\S+/(?:[A-Z][\w-]*|[^\w\s]+)\ ){2,}\S+/\S | \#\ sent_id\ = | (?:\S+\ (?:O|[BI]-\w+)\n+){2}""",
    re.VERBOSE,
)


class Input(NamedTuple):
    """A file or `-`, and its place below the path that was named."""

    path: str
    place: str


class Inputs(NamedTuple):
    """The files to read, and those that were skipped."""

    found: list[Input]
    skipped: list[str]


def is_segmented(source: str) -> bool:
    """Say whether a file's name shows that its words are joined already."""
    return plain_name(source).endswith(SEGMENTED_SUFFIXES)


def raw_text(path: str, head: str) -> str | None:
    """The filter of the commands that read text without labels."""
    is_output = re.search(r"\.w?seg\.pos$|\.pos(\.\d+)?\.old$", path.lower())
    return "it is tagged already" if is_output or _LABELLED.match(head) else None


def find_inputs(
    paths: StrPath | Iterable[StrPath],
    encoding: str = "utf-8",
    unwanted: Filter | None = None,
    output: str | None = None,
) -> Inputs:
    """List the named files, and the files of each named folder in a fixed order. Each one skipped gets a warning.

    A folder's files are skipped if they are hidden, not text, in a model, in the `output` folder, an
    earlier run's output or `unwanted`. A file that is named is always taken, unless standard output goes to it.
    """
    inputs, printed = Inputs([], []), _identity_of(sys.stdout)
    for path in _expanded([paths] if isinstance(paths, str | os.PathLike) else paths):
        if not os.path.isdir(path):
            if printed and printed == (_identity_of(sys.stdin) if path == STDIN else file_identity(path)):
                raise UsageError(f"{path}: standard output goes to this input, so nothing was written")
            inputs.found.append(Input(path, "stdin" if path == STDIN else os.path.basename(path)))
            continue
        inner = {os.path.realpath(output)} - {os.path.realpath(path)} if output else set()
        files = list(_walk(path, frozenset(inner), 0))
        names, before = {os.path.basename(file) for file, _ in files}, len(inputs.found)
        for file, reason in files:
            if printed and not reason and printed == file_identity(file):
                reason = "standard output goes to it"
            if reason := reason or _why_unused(file, names, encoding, unwanted):
                warnings.warn(f"{file}: skipped, since {reason}", stacklevel=2)
                inputs.skipped.append(file)
            else:
                inputs.found.append(Input(file, file[len(os.path.join(path, "")) :]))
        if len(inputs.found) == before:
            raise UsageError(f"{path}: the folder has no files to read")
    return inputs


def why_skipped(entry: os.DirEntry[str]) -> str | None:
    """Say why a name in a folder is none of the user's files or folders, if it is not."""
    if entry.name.startswith((".", "~$")) or entry.name.lower() in SYSTEM_FILES:
        return "it is hidden, or the system's"
    # A broken link is taken, so that it fails by name.
    is_special = not entry.is_file() and not entry.is_dir() and os.path.exists(entry.path)
    return "it is a pipe or a device" if is_special else None


def _expanded(paths: Iterable[StrPath]) -> Iterator[str]:
    """Expand `*` and `?`, which Windows shells pass as they were typed, and refuse what does not exist."""
    for path in [os.fspath(path) for path in paths]:
        if path == STDIN or os.path.exists(path):
            yield path
        elif matches := glob.glob(path.replace("[", "[[]")):
            yield from sorted(matches)
        else:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def _walk(folder: str, above: frozenset[str], depth: int) -> Iterator[tuple[str, str | None]]:
    """Yield each file, with any reason to skip it. Links are followed, but not back to a folder `above`."""
    real = os.path.realpath(folder)
    if real in above:
        return
    if depth > MAX_DEPTH:
        raise UsageError(f"{folder[:60]}...: the folders are nested deeper than the limit of {MAX_DEPTH}")
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    if depth and any(files <= {entry.name for entry in entries} for files in MODEL_FILES):
        yield folder, "it is a model's folder"
        return
    for entry in entries:
        if (reason := why_skipped(entry)) or not entry.is_dir():
            yield entry.path, reason
        else:
            yield from _walk(entry.path, above | {real}, depth + 1)


def _why_unused(path: str, names: set[str], encoding: str, unwanted: Filter | None) -> str | None:
    if (made := _OUTPUT_NAME.fullmatch(os.path.basename(path))) and made[1] in names:
        return f"it is named like our output for {made[1]}"
    head = ""
    if os.path.splitext(path)[1].lower() not in COMPRESSORS:
        try:
            with open(path, "rb", buffering=0) as stream:
                data = stream.read(HEAD_BYTES)
            head = data.decode(encoding, "replace").removeprefix("\ufeff")
        except (OSError, LookupError):
            return None  # Reading it will say what is wrong.
        if data.startswith(_NOT_TEXT) or ("\0" in head and not _may_be_utf16(data)):
            return "it is not text"
    return "it is an earlier run's output" if _RESULTS.match(head) else unwanted and unwanted(path, head)


def _may_be_utf16(data: bytes) -> bool:
    """Such a file is the user's text, so it must fail with advice on its encoding."""
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or (
        b"\0\0" not in data and b" \0" in data
    )


def _identity_of(stream: Any) -> Hashable:
    """Give the identity of the file behind a standard stream, if it is a plain file."""
    try:
        facts = os.fstat(stream.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return (facts.st_dev, facts.st_ino) if stat.S_ISREG(facts.st_mode) else None
