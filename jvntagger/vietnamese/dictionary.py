"""Tag dictionaries: those that people write for training, and those that models keep."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain

from jflexcrfs.support.arrays import Arrays, pack_strings, unpack_strings
from jflexcrfs.support.cache import cached
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import composed
from jvntagger.formats.cells import is_number, split_cells
from jvntagger.formats.layout import check_order
from jvntagger.formats.lists import NoEntry, list_cells, read_list
from jvntagger.vietnamese import spelling
from jvntagger.vietnamese.classpath import Found

Dictionary = dict[str, str]  # Each word's tags, with a space between them.

_WORD_AND_CODES = re.compile(r"(.+?) +((?:[A-Z][A-Za-z]?|[A-Z]{3,5})(?:, ?[A-Z][A-Za-z]{0,4})*)")


def read_dictionaries(paths: Iterable[StrPath], encoding: str = "utf-8") -> Dictionary:
    """Read and merge files that have a word and its tags on each line. A line that starts with a tab adds tags."""
    merged: dict[str, dict[str, None]] = {}
    for path in paths:
        entries = read_list(path, dictionary_entry, "words with tags", encoding)
        check_order([word for word, _ in entries if word], [tag for _, tags in entries for tag in tags], path)
        word = ""
        for named, tags in entries:
            word = composed(named.lower().replace(" ", "_")) or word
            if word and tags:
                merged.setdefault(word, {}).update(dict.fromkeys(tags))
    return {word: " ".join(tags) for word, tags in merged.items()}


def dictionary_entry(line: str) -> tuple[str, list[str]] | None:
    """Give a line's word, or none if it goes on with the word above, and its tags. Counts are passed over."""
    if line.startswith("\t"):
        word, cells = "", list_cells(line)
    elif (
        "\t" not in line
        and (spaced := _WORD_AND_CODES.fullmatch(line.strip()))
        and len(list_cells(spaced[1] + " ,")) == 1
    ):
        word, cells = spaced[1].rstrip(",;"), [spaced[2]]
    else:
        word, *cells = list_cells(line)
        if is_number(word) and sum(not is_number(cell) for cell in cells) > 1:
            word, *cells = cells
    cells = [cell for cell in cells if not is_number(cell)]
    if not cells and word and not line.endswith("\t"):
        raise NoEntry(f"expected a word, a tab and its tags, found {excerpt(line)}")
    # After the tags, a cell that is not in ASCII or has blanks is a gloss.
    cells[1:] = [cell for cell in cells[1:] if cell.isascii() and cell[0].isupper() and " " not in cell]
    return word, " ".join(cells).replace(",", " ").split()


def load_dictionary(found: Found, *, compose: bool = True, respell: bool = False) -> Dictionary:
    """Read a model's dictionary as Java does, since the model was trained that way, and perhaps `respell` it."""

    def build() -> Arrays:
        try:
            # A byte-order mark stays in the first word.
            lines = re.split("\r\n?|\n", found.data.decode())
        except UnicodeDecodeError as error:
            line = found.data.count(b"\n", 0, error.start) + 1
            raise FormatError(f"{found.name}:{line}: this is not UTF-8 text; save it as UTF-8") from None
        dictionary = _parse_javas(lines, found.name, compose)
        dictionary = respelled(dictionary) if respell else dictionary
        return {"words": pack_strings(dictionary), "tags": pack_strings(dictionary.values())}

    arrays = cached([f"dictionary {compose} {respell}", found.data], build)
    return dict(zip(unpack_strings(arrays["words"]), unpack_strings(arrays["tags"]), strict=True))


def _parse_javas(lines: Iterable[str], name: str, compose: bool) -> Dictionary:
    entries: dict[str, list[str]] = {}
    word = ""
    for line in lines:
        head, _, rest = line.partition("\t")
        if tags := " ".join(split_cells(rest.partition("\t")[0], "\t")).replace(",", " ").split():
            word = "".join(split_cells(head, "\t")).lower().replace(" ", "_") or word
            word = composed(word) if compose else word
            entries.setdefault(word, []).extend(tags)
    entries.pop("", None)
    if not entries:
        raise FormatError(f"{name}: not a dictionary: no line has a word, a tab and a tag")
    check_order(entries, list(chain.from_iterable(entries.values())), name)
    return {word: " ".join(tags) for word, tags in entries.items()}


def respelled(dictionary: Mapping[str, str]) -> Dictionary:
    """Merge the words that differ only in how they are typed, and give each its set of tags as `A|N`."""
    merged: dict[str, set[str]] = {}
    for word, tags in dictionary.items():
        merged.setdefault(spelling.respell(word), set()).update(tags.split())
    return {word: "|".join(sorted(tags)) for word, tags in merged.items()}


def format_dictionary(dictionary: Mapping[str, str]) -> str:
    """Give the text of a dictionary in Java's format."""
    return "".join(word + "".join(f"\t{tag}\n" for tag in tags.split()) for word, tags in dictionary.items())
