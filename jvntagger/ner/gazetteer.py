"""Lists of names: reading them, counting their parts, and finding whole names in text."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import compress, count
from typing import Any

from jflexcrfs.support.arrays import Lengths, bounds_of
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jflexcrfs.writing import encode
from jvntagger.arabic.classes import WordClasses
from jvntagger.arabic.spelling import TOKEN, fold, is_arabic
from jvntagger.features.folder import StageFolder
from jvntagger.formats.lists import NoEntry, list_cells, read_list
from jvntagger.ner.corpus import PERSON_TYPES

GAZETTEER_FILE = "gazetteers.tsv"
MAX_NAME_WORDS = 12
NO_MATCH = "-"

HEADERS = frozenset(["name", "names", "entity", "word", "text", "title", "id", "tên", "stt"])

_NUMBERING = re.compile(r"^\s*\d+[.)]?\s+(?=[\u0621-\u06d3])|^\s*\d+[.)]\s+")
_COUNT = re.compile(r"(\d{1,3}(?:[,.\u066c \xa0\u202f]\d{3}){1,4}|\d{1,15})(?:\.0+)?")
_QUALIFIER = re.compile(r"(?<=\w) \([^()]*\)\s*$")


@dataclass(frozen=True)
class Gazetteer:
    """Names of one type.

    `spellings` has each as it was listed. `names` has what an Arabic model learns from: their folded words in
    Arabic letters, with spaces between them, and how often each was listed.
    """

    type: str
    names: Mapping[str, int]
    spellings: Sequence[str] = field(default=(), compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Gazetteer, (self.type, self.names, self.spellings)

    @classmethod
    def of(cls, type: str, names: Iterable[str]) -> "Gazetteer":
        """Make a gazetteer from names in any spelling."""
        spellings = list(map(_spelling, names))
        return cls(type, Counter(filter(None, map(_folded_name, spellings))), spellings)

    @classmethod
    def read(cls, type: str, path: StrPath, encoding: str = "utf-8") -> "Gazetteer":
        """Read a list with a name on each line.

        The name is the first cell that has Arabic letters or, failing that, any letters. A whole number in the
        next cell is its count. Rules and the usual headers are skipped.
        """
        names: Counter[str] = Counter()
        entries = read_list(path, _name_and_count, "names", encoding)
        for spelling, times in entries:
            if name := _folded_name(spelling):
                names[name] += times
        return cls(type, names, [spelling for spelling, _ in entries])

    @property
    def lists_persons(self) -> bool:
        """Whether its type is one of the usual names for persons."""
        return self.type.upper() in PERSON_TYPES

    @cached_property
    def parts(self) -> Counter[str]:
        """Each word of the names, and how often it occurs."""
        parts: Counter[str] = Counter()
        for name, times in self.names.items():
            for part in name.split():
                parts[part] = parts.get(part, 0) + times
        return parts


def name_parts(gazetteers: Iterable[Gazetteer]) -> Counter[str]:
    """Build the paper's gazetteer: the words of the persons' names, with their counts."""
    return sum((gazetteer.parts for gazetteer in gazetteers if gazetteer.lists_persons), Counter())


def read_typed_lists(files: Iterable[tuple[str, StrPath]], encoding: str = "utf-8") -> list[Gazetteer]:
    """Read gazetteers, each given as its type and its file."""
    return [Gazetteer.read(name, path, encoding) for name, path in files]


def warn_of_no_weight(gazetteer: Gazetteer, number: int) -> None:
    """Tell whoever trains that a list changes nothing, and what to do instead."""
    warnings.warn(
        f"gazetteer {number} ({gazetteer.type}) earned no weight, since the corpus has too few of its names; "
        "to have them marked, give it when you tag",
        stacklevel=3,
    )


def format_gazetteers(gazetteers: Iterable[Gazetteer]) -> bytes:
    """Give the file that keeps a model's gazetteers. Each is a line with its type, then `name TAB count` lines."""
    lines = []
    for gazetteer in gazetteers:
        lines.append(f"[{gazetteer.type}]\n")
        lines += (f"{name}\t{times}\n" for name, times in gazetteer.names.items())
    return encode("".join(lines))


def read_gazetteers(folder: StageFolder) -> list[Gazetteer]:
    """Read the gazetteers that a model keeps."""
    gazetteers: list[Gazetteer] = []
    for number, line in enumerate(folder.lines(GAZETTEER_FILE), 1):
        name, _, times = line.partition("\t")
        if line.startswith("["):
            names: dict[str, int] = {}
            gazetteers.append(Gazetteer(line.strip()[1:-1], names))
        elif gazetteers and times.isdecimal() and len(times) < 30:
            names[name] = max(1, int(times))
        elif line.strip():
            where = f"{folder.locate(GAZETTEER_FILE)}:{number}"
            raise FormatError(f"{where}: expected a name, a tab and a count, found {excerpt(line)}")
    return gazetteers


class NameMatcher:
    """Finds the listed names of two or more words. The first word may carry proclitics."""

    def __init__(self, gazetteers: Sequence[Gazetteer], classes: WordClasses) -> None:
        # A tree of words, in which the key "" holds the numbers of the lists that have the name so far.
        tree: dict[str, Any] = {}
        for number, gazetteer in enumerate(gazetteers):
            for name in gazetteer.names:
                if 0 < name.count(" ") < MAX_NAME_WORDS:
                    node = tree
                    for word in name.split():
                        node = node.setdefault(word, {})
                    node.setdefault("", []).append(number)
        self._branches = Memo(partial(_branches, tree, classes))
        self._seconds = {word for node in tree.values() for word in node}

    def marks(self, forms: Sequence[str], lengths: Lengths) -> list[str]:
        """Mark each token with the lists that match there, and its place in their names: `0B,3I`, or `-`."""
        breaks = set(bounds_of(lengths).tolist())
        found: dict[int, set[str]] = {}
        for start in compress(count(), map(self._seconds.__contains__, forms[1:])):
            ends: dict[int, int] = {}
            for node in self._branches[forms[start]]:
                at = start + 1
                while at not in breaks and (node := node.get(forms[at])):
                    for number in node.get("", ()):
                        ends[number] = at
                    at += 1
            for number, last in ends.items():
                for at, place in enumerate("B" + "I" * (last - start - 1) + "E", start):
                    found.setdefault(at, set()).add(f"{number}{place}")
        marks = [NO_MATCH] * len(forms)
        for at, matches in found.items():
            marks[at] = ",".join(sorted(matches))
        return marks


@cache
def own_gazetteers() -> tuple[Gazetteer, ...]:
    """Give the short lists that the full recipe always consults."""
    files = {"LOC": "places.txt", "ORG": "organisations.txt", "MISC": "currencies.txt"}
    here = os.path.dirname(__file__)
    return tuple(Gazetteer.read(name, os.path.join(here, file)) for name, file in files.items())


def _branches(tree: dict[str, Any], classes: WordClasses, form: str) -> list[Any]:
    return [tree[host] for host in classes.hosts(form) if host in tree]


def _spelling(text: str) -> str:
    return _NUMBERING.sub("", _QUALIFIER.sub("", text)).strip()


def _folded_name(text: str) -> str:
    return " ".join(filter(is_arabic, map(fold, TOKEN.findall(text))))


def _name_and_count(line: str) -> tuple[str, int] | None:
    # Wikipedia's lists of titles part their cells with dashes, and qualify a name in brackets.
    cells = list_cells(line.replace(" --- ", "\t"))
    spellings = list(map(_spelling, cells))
    arabic = [bool(_folded_name(spelling)) for spelling in spellings]
    names = arabic if any(arabic) else [any(map(str.isalpha, spelling)) for spelling in spellings]
    if not any(names) or spellings[at := names.index(True)].lower() in HEADERS:
        return None
    count = _COUNT.fullmatch("".join(cells[at + 1 : at + 2]))
    if not count and "\t" not in line and " --- " not in line and any(names[at + 1 :]):
        if not re.search(r"\s[,;]|[,;]\s", line):
            fault = FormatError if any(arabic) else NoEntry  # It may be a header.
            raise fault(f"expected one name on a line, with a tab before any notes, found {excerpt(line)}")
        return _spelling(line), 1  # The comma is punctuation.
    return spellings[at], max(1, int("".join(filter(str.isdecimal, count[1])))) if count else 1
