"""`manifest.json`: what a model folder is for, and a digest of each part, by which damage is noticed."""

import codecs
import hashlib
import json
import os
from typing import NamedTuple

from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import write_text

MANIFEST_FILE = "manifest.json"
CARD_FILE = "README.md"
EDITABLE_FILES = (OPTION_FILE, CARD_FILE)
FORMAT_VERSION = 2  # Version 1 had no manifest.


def digest_of(data: bytes) -> str:
    """Give the SHA-256 of a part."""
    return hashlib.sha256(data).hexdigest()


class Manifest(NamedTuple):
    """`parts` maps each file's name, with `/` after a folder, to its digest, or to None if users may edit it."""

    task: str | None
    language: str | None
    parts: dict[str, str | None]

    @classmethod
    def read(cls, folder: StrPath) -> "Manifest | None":
        """Read a folder's manifest, if it has one."""
        path = os.path.join(folder, MANIFEST_FILE)
        try:
            with open(path, "rb") as stream:
                facts = json.load(stream)
            is_newer = facts["format"] > FORMAT_VERSION
            manifest = cls(facts["task"], facts["language"], dict(facts["parts"]))
            if not all(map(_stays_inside, manifest.parts)):
                raise ValueError("a part is outside the folder")
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise FormatError(f"{path}: the manifest is damaged: {error}") from None
        if is_newer:
            raise FormatError(f"{path}: a later version of jvntagger wrote this model; upgrade to open it")
        return manifest

    @classmethod
    def describing(cls, folder: StrPath, task: str | None = None, language: str | None = None) -> "Manifest":
        """Describe a folder that holds a model and nothing else."""
        parts = {}
        for parent, _, names in os.walk(folder):
            for path in (os.path.join(parent, name) for name in names if name != MANIFEST_FILE):
                with open(path, "rb") as stream:
                    digest = None if os.path.basename(path) in EDITABLE_FILES else digest_of(stream.read())
                parts[os.path.relpath(path, folder).replace(os.sep, "/")] = digest
        return cls(task, language, parts)

    def write(self, folder: StrPath) -> None:
        """Put the manifest in a folder."""
        facts = {"format": FORMAT_VERSION, **self._asdict()}
        write_text(os.path.join(folder, MANIFEST_FILE), json.dumps(facts, indent=1, sort_keys=True) + "\n")

    def check(self, name: str, data: bytes, path: str) -> None:
        """Refuse a part that is not the one that was saved. Git and editors may have changed its line ends."""
        expected = self.parts.get(name)
        if expected is None or expected == digest_of(data):
            return
        if expected != digest_of(data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")):
            raise FormatError(
                f"{path}: the file is cut off, changed or from another model; "
                f"restore it or, if you changed it on purpose, delete {MANIFEST_FILE}"
            )


def _stays_inside(name: str) -> bool:
    return all(step not in ("", ".", "..") and not {"\\", ":", "\0"} & set(step) for step in name.split("/"))
