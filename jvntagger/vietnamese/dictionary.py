"""Tag dictionaries: reading them, and finding the one that a legacy model was trained with."""

import errno
import glob
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from jflexcrfs.support.arrays import Arrays, pack_strings, unpack_strings
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, local_path, read_lines
from jvntagger.formats.cells import check_order, unquoted
from jvntagger.vietnamese import spelling

DICTIONARY_FILE = "ComputerDict.txt"
PACKAGES = ("jvntagger", "jvnpostag")
CLASS_FOLDERS = ("bin", "src", "classes", "build/classes", "target/classes", "src/main/resources", "")
JAR_FOLDERS = ("", "lib", "dist")
FOLDERS_ABOVE = 3
MAX_DICTIONARY_BYTES = 200_000_000

Dictionary = dict[str, str]  # Each word's tags, with a space between them.


def read_dictionaries(paths: Iterable[StrPath]) -> Dictionary:
    """Read and merge files in Java's format, or with lines of `word TAB tag,tag`, for training."""
    merged: Dictionary = {}
    for path in paths:
        for word, tags in _parse((line for _, line in read_lines(local_path(path))), path, True).items():
            known = merged.get(word, "").split()
            merged[word] = " ".join(known + [tag for tag in tags.split() if tag not in known])
    return merged


def respelled(dictionary: Mapping[str, str]) -> Dictionary:
    """Merge the words that differ only in how they are typed, and give each its set of tags as `A|N`."""
    merged: dict[str, set[str]] = {}
    for word, tags in dictionary.items():
        merged.setdefault(spelling.respell(word), set()).update(tags.split())
    return {word: "|".join(sorted(tags)) for word, tags in merged.items()}


def format_dictionary(dictionary: Mapping[str, str]) -> str:
    """Give the text of a dictionary in Java's format."""
    return "".join(word + "".join(f"\t{tag}\n" for tag in tags.split()) for word, tags in dictionary.items())


def load_dictionary(
    folder: StrPath | None,
    named: StrPath | None = None,
    *,
    class_path: str | None = None,
    package: str = PACKAGES[0],
    compose: bool = True,
    respell: bool = False,
) -> Dictionary:
    """Read the `named` dictionary, or else the first that is found for a model folder, as Java reads it.

    With `respell`, the result is then `respelled`.
    """
    if named is not None:
        place, data = local_path(named), _read_file(local_path(named))
    else:
        place, data = _search(os.fspath(folder or "."), class_path, package)

    def build() -> Arrays:
        try:
            # The byte-order mark stays in the first word, because Java's models were trained that way.
            lines = re.split("\r\n?|\n", data.decode())
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise FormatError(f"{place}:{line}: this is not UTF-8 text; save it as UTF-8") from None
        dictionary = _parse(lines, place, compose)
        dictionary = respelled(dictionary) if respell else dictionary
        return {"words": pack_strings(dictionary), "tags": pack_strings(dictionary.values())}

    arrays = cached([f"dictionary {compose} {respell}", data], build)
    return dict(zip(unpack_strings(arrays["words"]), unpack_strings(arrays["tags"]), strict=True))


def split_class_path(class_path: str) -> list[str]:
    """Cut a class path at `:` or `;`, but not after a drive letter, and expand `lib/*` into its jars."""
    drive = r"[A-Za-z]:[\\/]" if os.name == "nt" or ";" in class_path else r"[A-Za-z]:\\"
    entries = map(local_path, re.findall(rf"(?:{drive})[^:;]*|[^:;]+", class_path))
    return [path for entry in entries for path in (_jars(entry[:-1]) if entry.endswith("*") else [entry])]


def _parse(lines: Iterable[str], place: StrPath, compose: bool) -> Dictionary:
    entries: dict[str, list[str]] = {}
    word = ""
    for line in lines:
        head, _, rest = line.partition("\t")
        if tags := unquoted(rest.partition("\t")[0]).replace(",", " ").split():
            word = unquoted(head).lower().replace(" ", "_") or word
            word = unicodedata.normalize("NFC", word) if compose else word
            entries.setdefault(word, []).extend(tags)
    entries.pop("", None)
    if not entries:
        raise FormatError(f"{place}: not a dictionary: no line has a word, a tab and a tag")
    check_order(entries, chain.from_iterable(entries.values()), place)
    return {word: " ".join(tags) for word, tags in entries.items()}


def _search(folder: str, class_path: str | None, package: str) -> tuple[str, bytes]:
    own = os.path.join(folder, DICTIONARY_FILE)
    if os.path.isfile(own):
        return own, _read_file(own)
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
                return path, _read_file(path)
        if os.path.isfile(root) and (found := _read_jar(root, members)):
            return found
    raise FileNotFoundError(
        errno.ENOENT,
        "the template needs a dictionary; name it with -dictionary FILE (--dictionary after a command). "
        f"There is none here, on the class path ({', '.join(listed) or 'empty'}), "
        f"or as {members[0]} in the class folders and jars of {', '.join(above)}",
        own,
    )


def _roots(listed: list[str], above: list[str]) -> Iterator[str]:
    yield from listed
    for home in above:
        yield from (os.path.join(home, name) for name in CLASS_FOLDERS)
        yield from (jar for name in JAR_FOLDERS for jar in _jars(os.path.join(home, name)))


def _jars(folder: str) -> list[str]:
    return sorted(glob.glob(os.path.join(glob.escape(folder), "*.[jJ][aA][rR]")))


def _read_file(path: str) -> bytes:
    _check_size(path, os.path.getsize(path))
    with open(path, "rb") as stream:
        return stream.read()


def _read_jar(path: str, members: list[str]) -> tuple[str, bytes] | None:
    import zipfile
    import zlib

    if not zipfile.is_zipfile(path):  # Java passes over these too.
        return None
    try:
        with zipfile.ZipFile(path) as jar:
            for member in filter(set(jar.namelist()).__contains__, members):
                _check_size(path, size := jar.getinfo(member).file_size)
                with jar.open(member) as stream:
                    return f"{path}/{member}", stream.read(size)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FormatError(f"{path}: the jar is damaged: {error}") from None
    return None


def _check_size(path: str, size: int) -> None:
    if size > MAX_DICTIONARY_BYTES:
        raise FormatError(f"{path}: the dictionary is over the limit of {MAX_DICTIONARY_BYTES:,} bytes")
