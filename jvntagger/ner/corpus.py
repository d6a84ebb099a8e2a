"""Reading corpora of named entities, as they are really published."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, display_name, read_lines
from jvntagger.arabic.sentences import STOPS
from jvntagger.arabic.spelling import fold, without_invisibles
from jvntagger.formats.cells import without_quotes
from jvntagger.formats.corpus import Report, Tagged, files_under, paragraphs, refuse
from jvntagger.spans import OUTSIDE

MAX_TAGS = 1000
LONGEST_SENTENCE = 1000
SEQUENCE_WORDS = 200
# A type is a slip for a similar one that is RARE_RATIO times as common, if it opens at most RARE_ENTITIES.
# Up to MAX_SLIPS uses, it is also a slip for one that is VERY_RARE_RATIO times as common.
RARE_ENTITIES, RARE_RATIO = 2, 5
MAX_SLIPS, VERY_RARE_RATIO = 20, 100

# A word and its tag. Further tags are those of nested entities, of which the first is the outermost.
_ROW = re.compile(
    r"""(?: ([^\t]+?) \ *\t\s* | ("(?:[^"]|"")*"|[^\s,;]+(?:\ [^\s,;]+)?|[,;]) \ *[,;]\ * | (\S+) \s+ )
        "?([^\W\d][^\s,;"]*)"? (?:[\s,;]+[BI]-\w+)* [\s,;]*""",
    re.VERBOSE,
)
_PREFIXED = re.compile(r"([BSU]|[IEL])[-_](.+)", re.IGNORECASE)


class _Row(NamedTuple):
    word: str
    tag: str
    line: int


def read_entities(
    paths: StrPath | Iterable[StrPath], encoding: str = "utf-8", *, report: Report = refuse
) -> list[Tagged]:
    """Read files, or folders of files, that have a word and its tag on each line.

    Blanks, a comma or a semicolon separate the two. Tags may have `B-` and `I-` or be bare types. Sentences
    end at blank lines or, in a file without any, at full stops. `report` is told of each malformed line and
    each misspelt tag, which is left out.
    """
    names = [paths] if isinstance(paths, str | os.PathLike) else paths
    read = [file for name in names for file in _files(name, encoding, report)]
    meanings, slips = _judge(Counter(row.tag for _, runs in read for run in runs for row in run))
    sentences = []
    for source, runs in read:
        for run in runs:
            rows = []
            for word, tag, line in run:
                if tag in meanings:
                    rows.append(_Row(word, meanings[tag], line))
                else:
                    report(f"{source}:{line}: {slips[tag]}")
            is_unbroken = len(runs) == 1 or len(rows) > LONGEST_SENTENCE
            for part in _cut(rows) if is_unbroken else filter(None, [rows]):
                words, tags, lines = zip(*part, strict=True)
                sentences.append(Tagged(list(words), list(tags), source, lines[0]))
    if not sentences:
        raise FormatError(
            f"{', '.join(source for source, _ in read) or 'the corpus'}: there are no tagged words"
        )
    return sentences


def _files(path: StrPath, encoding: str, report: Report) -> Iterator[tuple[str, list[list[_Row]]]]:
    if not os.path.isdir(path):
        yield display_name(path), _runs(path, encoding, report)
        return
    for name in files_under(path):
        try:
            yield name, _runs(name, encoding, report)
        except FormatError as error:  # A folder may also hold a licence or notes.
            report(f"{error}; the file is skipped")


def _runs(path: StrPath, encoding: str, report: Report) -> list[list[_Row]]:
    """Give the rows between blank lines."""
    runs: list[list[_Row]] = []
    faults = []
    lines = (
        (number, line.strip() if line.strip(",; \t") else "") for number, line in read_lines(path, encoding)
    )
    for paragraph in paragraphs(lines):
        rows = []
        for number, line in paragraph:
            if line.startswith("-DOCSTART-"):
                continue
            if match := len(line) < 1000 and _ROW.fullmatch(line):
                rows.append(_Row(without_quotes(match[1] or match[2] or match[3]), match[4], number))
            elif not line.startswith("# "):
                faults.append(
                    f"{display_name(path)}:{number}: expected a word and a tag, found {excerpt(line)}"
                )
        runs += filter(None, [rows])
    if len(faults) > sum(map(len, runs)):
        raise FormatError(f"{faults[0]}; most lines are like this, so it is no corpus of entities")
    for fault in faults:
        report(fault)
    if 2 * sum(row.word == OUTSIDE or row.word.startswith(("B-", "I-")) for run in runs for row in run) > sum(
        map(len, runs)
    ):
        raise FormatError(f"{display_name(path)}: the tag is before the word on each line; swap the columns")
    if runs and _is_header(runs[0][0], runs):
        del runs[0][0]
    return list(filter(None, runs))


def _is_header(first: _Row, runs: list[list[_Row]]) -> bool:
    is_label = first.word.isascii() or fold(first.word) in ("كلمة", "الكلمة")
    is_tag = first.tag.upper() == OUTSIDE or _PREFIXED.fullmatch(first.tag)
    return is_label and not is_tag and sum(row.tag == first.tag for run in runs for row in run) == 1


def _judge(counts: Counter[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Give the meaning of each tag that is used consistently, and the fault of each that is not."""
    parsed = {tag: _parse(tag) for tag in counts}
    uses: Counter[str] = Counter()
    openings: Counter[str] = Counter()
    for tag, (prefix, kind) in parsed.items():
        uses[kind] += counts[tag]
        openings[kind] += counts[tag] * (prefix != "I-")
    usual = {kind.upper(): kind for kind, _ in reversed(uses.most_common())}
    if len(usual) > MAX_TAGS:
        raise FormatError(f"there are {len(usual):,} different tags, so this is no corpus of entities")
    prefixed = sum(counts[tag] for tag, (prefix, _) in parsed.items() if prefix)
    meanings, slips = {}, {}
    for tag, (prefix, kind) in parsed.items():
        is_outside = kind.upper() == OUTSIDE
        least = uses[kind] * (
            RARE_RATIO if (openings[kind] or uses[kind]) <= RARE_ENTITIES else VERY_RARE_RATIO
        )
        commoner = [name for name in usual if uses[usual[name]] >= least]
        if uses[kind] <= MAX_SLIPS and (nearest := get_close_matches(kind.upper(), commoner, n=1)):
            slips[tag] = f"the tag {excerpt(tag)} looks like a misspelling of {usual[nearest[0]]}"
        elif (
            not prefix
            and not is_outside
            and counts[tag] <= MAX_SLIPS
            and prefixed >= RARE_RATIO * counts[tag]
        ):
            slips[tag] = f"expected O or a tag with B- or I-, found {excerpt(tag)}"
        else:
            meanings[tag] = OUTSIDE if is_outside else prefix + usual[kind.upper()]
    return meanings, slips


def _parse(tag: str) -> tuple[str, str]:
    """Give a tag's prefix, with those of the BIOES and BILOU schemes reduced to B- and I-, and its type."""
    tag = without_invisibles(tag)
    match = _PREFIXED.fullmatch(tag)
    return ("B-" if match[1].upper() in "BSU" else "I-", match[2]) if match else ("", tag)


def _cut(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Cut after full stops, and wherever a sequence has grown long, but never inside an entity."""
    start = 0
    for at, (row, following) in enumerate(pairwise(rows), 1):
        is_stop = fold(row.word) in STOPS and fold(following.word) not in STOPS
        if row.tag == OUTSIDE and (is_stop or (at - start >= SEQUENCE_WORDS and following.tag == OUTSIDE)):
            yield rows[start:at]
            start = at
    if rows:
        yield rows[start:]
