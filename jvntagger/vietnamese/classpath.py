"""Finding a legacy model's dictionary, which Java loads from its class path and not from the model's folder."""

import errno
import glob
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import local_path

DICTIONARY_FILE = "ComputerDict.txt"
PACKAGES = ("jvntagger", "jvnpostag")
CLASS_FOLDERS = ("bin", "src", "classes", "build/classes", "target/classes", "src/main/resources", "")
JAR_FOLDERS = ("", "lib", "dist")
FOLDERS_ABOVE = 3
MAX_DICTIONARY_BYTES = 200_000_000


class Found(NamedTuple):
    """A dictionary's content, its name for messages, and the file or the jar that holds it."""

    data: bytes
    name: str
    file: str


def read_file(path: str) -> Found:
    """Read a dictionary that is a file of its own."""
    _check_size(path, os.path.getsize(path))
    with open(path, "rb") as stream:
        return Found(stream.read(), path, path)


def search(folder: str, class_path: str | None, package: str) -> Found:
    """Look in a model folder, on the class path, and then where Java installs keep their classes."""
    own = os.path.join(folder, DICTIONARY_FILE)
    if os.path.isfile(own):
        return read_file(own)
    listed = split_class_path(class_path or "") + split_class_path(os.environ.get("CLASSPATH", ""))
    above = list(
        dict.fromkeys(
            os.path.abspath(os.path.join(start, *[".."] * up))
            for start in (folder, os.path.realpath(folder))
            for up in range(1, FOLDERS_ABOVE + 1)
        )
    )
    members = [f"{name}/{DICTIONARY_FILE}" for name in dict.fromkeys([package, *PACKAGES])]
    for root in _roots(listed, above):
        for member in members:
            path = os.path.join(root, member)
            if os.path.isfile(path):
                return read_file(path)
        if os.path.isfile(root) and (found := _read_jar(root, members)):
            return found
    raise FileNotFoundError(
        errno.ENOENT,
        "the template needs a dictionary; name it with -dictionary FILE (--dictionary after a command). "
        f"There is none here, on the class path ({', '.join(listed) or 'empty'}), "
        f"or as {members[0]} in the class folders and jars of {', '.join(above)}",
        own,
    )


def split_class_path(class_path: str) -> list[str]:
    """Cut a class path at `:` or `;`, but not after a drive letter, and expand `lib/*` into its jars."""
    drive = r"[A-Za-z]:[\\/]" if os.name == "nt" or ";" in class_path else r"[A-Za-z]:\\"
    entries = map(local_path, re.findall(rf"(?:{drive})[^:;]*|[^:;]+", class_path))
    return [path for entry in entries for path in (_jars(entry[:-1]) if entry.endswith("*") else [entry])]


def _roots(listed: list[str], above: list[str]) -> Iterator[str]:
    yield from listed
    for home in above:
        yield from (os.path.join(home, name) for name in CLASS_FOLDERS)
        yield from (jar for name in JAR_FOLDERS for jar in _jars(os.path.join(home, name)))


def _jars(folder: str) -> list[str]:
    return sorted(glob.glob(os.path.join(glob.escape(folder), "*.[jJ][aA][rR]")))


def _read_jar(path: str, members: list[str]) -> Found | None:
    import zipfile
    import zlib

    if not zipfile.is_zipfile(path):  # Java passes over these too.
        return None
    try:
        with zipfile.ZipFile(path) as jar:
            for member in filter(set(jar.namelist()).__contains__, members):
                _check_size(path, size := jar.getinfo(member).file_size)
                with jar.open(member) as stream:
                    return Found(stream.read(size), f"{path}/{member}", path)
    except RuntimeError as error:  # An unknown compression, or a password.
        raise FormatError(
            f"{path}: the jar cannot be read ({error}); unpack it, and name the dictionary with -dictionary"
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FormatError(f"{path}: the jar is damaged: {error}") from None
    return None


def _check_size(path: str, size: int) -> None:
    if size > MAX_DICTIONARY_BYTES:
        raise FormatError(f"{path}: the dictionary is over the limit of {MAX_DICTIONARY_BYTES:,} bytes")
