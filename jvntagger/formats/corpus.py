"""Reading tagged text: `word/TAG` lines, two columns, and CoNLL-U."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, display_name, read_blocks, read_lines
from jvntagger.formats.cells import check_order, unquoted
from jvntagger.shipped import TEMPLATE_FILE

MARK = "Mrk"
SLASHES, COLUMNS, CONLLU = "word/TAG", "two columns", "CoNLL-U"
CONLLU_FIELDS = 10
SAMPLE_LINES = 200

Line = tuple[int, str]
Report = Callable[[str], None]

_HEADER = re.compile(
    r"(words?|tokens?|forms?|text|từ)[ \t]+([ux]?pos([ _]?tags?)?|tags?|labels?|ner|nhãn|thẻ|từ loại)", re.I
)
_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?\t(.*\t){8}")


class Tagged(NamedTuple):
    """A sentence of a corpus, with the file and the line where it starts."""

    words: list[str]
    tags: list[str]
    source: str = ""
    line: int = 0


def refuse(fault: str) -> None:
    """The `report` that stops at the first bad line."""
    raise FormatError(fault)


def split_tagged(tokens: Iterable[str]) -> tuple[list[str], list[str]]:
    """Cut `word/TAG` tokens at the last slash. `///` is a slash, and a tag of punctuation means `Mrk`."""
    words, tags = [], []
    for token in tokens:
        half = len(token) // 2
        is_own_tag = token[half] == "/" and token[:half] == token[half + 1 :] and "/" in token[:half]
        word, _, tag = (token[:half], "", MARK) if is_own_tag else token.rpartition("/")
        if not word or not tag:
            raise FormatError(f"expected word/TAG, found {excerpt(token)}")
        words.append(word)
        tags.append(_tag(tag))
    return words, tags


def paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Group numbered lines into the runs between blank ones."""
    run: list[Line] = []
    for line in chain(lines, [(0, "")]):
        if line[1].strip():
            run.append(line)
        elif run:
            yield run
            run = []


def conllu_sentences(
    lines: Iterable[Line], source: str, report: Report = refuse
) -> Iterator[tuple[int, list[list[str]]]]:
    """Yield each sentence's first line number and its rows of ten fields, ranges and empty nodes included."""
    for run in paragraphs(lines):
        rows = [(number, line.rstrip().split("\t")) for number, line in run if not line.startswith("#")]
        bad = [(number, row) for number, row in rows if len(row) != CONLLU_FIELDS or not row[1].strip()]
        for number, row in bad:
            report(
                f"{source}:{number}: expected a word in {CONLLU_FIELDS} tab-separated fields, found {len(row)}"
            )
        if rows and not bad:
            yield run[0][0], [row for _, row in rows]


def corpus_kind(lines: Sequence[Line]) -> str | None:
    """Tell a corpus's format from its first lines, or give None if most of them fit no format."""
    texts = [text.strip() for _, text in lines if text.strip() and not _is_comment(text)]
    tokens = [token for text in texts for token in text.split()]
    if 2 * sum(bool(_CONLLU_ROW.match(text)) for text in texts) > len(texts):
        return CONLLU
    if 2 * sum(bool(re.fullmatch(r".+/[^/]{1,12}|/+", token)) for token in tokens) > len(tokens):
        return SLASHES
    if 2 * sum(text.count("\t") == 1 or len(text.split()) == 2 for text in texts) > len(texts):
        return COLUMNS
    return None


def read_corpus(
    path: StrPath, encoding: str = "utf-8", *, report: Report = refuse, conllu_tag: int = 3
) -> Iterator[Tagged]:
    """Yield the sentences of a file in any of the three formats, with `_` for the spaces in a word.

    `report` is told of each bad line, whose sentence is left out. `conllu_tag` is the field that holds
    the tag in CoNLL-U: 3 for the universal one, 4 for the treebank's own.
    """
    source, lines = display_name(path), read_lines(path, encoding)
    sample = list(
        islice(dropwhile(lambda line: _is_comment(line[1]) or not line[1].strip(), lines), SAMPLE_LINES)
    )
    kind, lines = corpus_kind(sample), chain(sample, lines)
    if kind == SLASHES:
        for number, text in lines:
            if text.strip() and not _is_comment(text):
                try:
                    yield Tagged(*split_tagged(text.replace("\ufeff", "").split()), source, number)
                except FormatError as error:
                    report(f"{source}:{number}: {error}")
    elif kind == COLUMNS:
        yield from _column_sentences(lines, sample, source, report)
    elif kind == CONLLU:
        for number, rows in conllu_sentences(lines, source, report):
            words = [row for row in rows if row[0].isdecimal()]
            tags = [row[conllu_tag].strip() for row in words]
            if "_" in tags or not all(len(tag.split()) == 1 for tag in tags):
                report(f"{source}:{number}: a word of this sentence has no tag in field {conllu_tag + 1}")
            else:
                yield Tagged(["_".join(row[1].split()) for row in words], tags, source, number)
    elif sample:
        raise FormatError(
            f"{source}: expected word/TAG lines, a word and a tag with a tab between them, or CoNLL-U"
        )


def corpus_files(
    paths: Iterable[StrPath], encoding: str, skip: Report, also: Callable[[str], bool] | None = None
) -> Iterator[str]:
    """Yield the named files, and the files of each named folder that are corpora. `skip` is told of the rest.

    `also` picks further files by their names.
    """
    for path in paths:
        if not os.path.isdir(path):
            yield os.fspath(path)
            continue
        for name in files_under(path):
            home = os.path.dirname(name)
            if os.path.exists(os.path.join(home, TEMPLATE_FILE)) and not os.path.samefile(home, path):
                skip(f"{name}: skipped, since it is in a model's folder")
            elif (also and also(name)) or _looks_tagged(name, encoding):
                yield name
            else:
                skip(
                    f"{name}: skipped, since it is not {SLASHES}, {COLUMNS} or {CONLLU} in {encoding.upper()}"
                )


def files_under(folder: StrPath, above: frozenset[str] = frozenset()) -> Iterator[str]:
    """Yield the files in a folder and below it, in a fixed order, without the hidden ones.

    Links are followed, except those that lead back to a folder `above`.
    """
    real = os.path.realpath(folder)
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name) if real not in above else ():
        if not entry.name.startswith("."):
            yield from files_under(entry.path, above | {real}) if entry.is_dir() else [entry.path]


def _looks_tagged(path: str, encoding: str) -> bool:
    try:
        # As bytes, so that a corpus with a bad one is refused by name later, not skipped here.
        _, start = next(read_blocks(path, encoding, opaque=True), (0, ""))
    except FormatError:
        return False
    lines = start.lstrip().splitlines()[:SAMPLE_LINES]
    kind = corpus_kind(list(enumerate(lines)))
    if kind != COLUMNS or "\t" in start:
        return kind is not None
    # Two words on a line may be any note or list. Tags are few, and come again and again.
    tags = [cells[1] for cells in map(_cells, lines) if len(cells) == 2]
    return 2 * len(set(tags)) <= len(tags)


def _tag(text: str) -> str:
    return text if any(map(str.isalnum, text)) else MARK


def _is_comment(text: str) -> bool:
    """Say whether a line starts with `#` and is no tagged `#` or hashtag."""
    return text.startswith("#") and not re.match(r"#\S*(/\w|/#|\t)|#\S+ +[A-Z]\S*\s*$", text)


def _cells(text: str) -> list[str]:
    return list(filter(None, map(unquoted, text.split("\t") if "\t" in text else text.split())))


def _column_sentences(
    lines: Iterable[Line], sample: list[Line], source: str, report: Report
) -> Iterator[Tagged]:
    pairs = [cells for _, text in sample if len(cells := _cells(text)) == 2]
    check_order((word for word, _ in pairs), (tag for _, tag in pairs), source)
    has_tabs, is_first = 2 * sum("\t" in text for _, text in sample) > len(pairs), True
    for run in paragraphs(lines):
        rows: list[tuple[str, str]] = []
        is_whole = True
        for number, line in run:
            text = line.strip().lstrip("\ufeff")
            cells = _cells(text)
            is_comment = _is_comment(text) and (len(cells) != 2 or not rows)
            if is_comment or (is_first and _HEADER.fullmatch("\t".join(cells))):
                continue
            is_title = is_first and has_tabs and "\t" not in text
            if len(cells) == 2 and len(cells[1].split()) == 1 and not is_title:
                rows.append(("_".join(cells[0].split()), _tag(cells[1])))
                is_first = False
            else:
                report(f"{source}:{number}: expected a word and a tag, found {excerpt(text)}")
                is_whole &= is_first  # A title above the first word costs no sentence.
        if rows and is_whole:
            yield Tagged([word for word, _ in rows], [tag for _, tag in rows], source, run[0][0])
