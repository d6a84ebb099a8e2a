"""The one reader of labelled text: `word/TAG` lines, two columns, CoNLL-U and joined words, in any language."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, count
from operator import itemgetter
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import (
    BOM,
    MAX_LINE,
    STDIN,
    StrPath,
    display_name,
    is_typed,
    read_blocks,
    split_lines,
)
from jflexcrfs.support.text import Memo
from jvntagger.doc import LINE, TAG, WORD, Doc, Place, Tagged
from jvntagger.formats.cells import unquoted
from jvntagger.formats.folders import find_inputs, is_segmented
from jvntagger.formats.layout import (
    COLUMNS,
    CONLLU,
    CONLLU_FIELDS,
    JOINED,
    SAMPLE_LINES,
    SLASHES,
    Layout,
    is_hashtag,
    is_span_tag,
    layout_of,
    split_row,
    split_tagged,
)
from jvntagger.formats.pieces import Block, Piece, whole_units
from jvntagger.spans import OUTSIDE

Faults = Callable[[str], None]  # Is told of each bad line.
Rows = list[list[str]]  # A sentence of CoNLL-U, with its ranges and empty nodes.

NO_TAG = ""
LONGEST_SENTENCE = 1000  # A longer run of rows is cut as if the file had no blank lines.
SEQUENCE_WORDS = 200  # Rows with no full stop among them are cut about this often.

# What a line of columns is. A file is read through a string with one of these for each line.
_WORD, _STOP, _BLANK, _COMMENT, _HASHTAG, _BAD = "w", ".", " ", "#", "h", "!"
_IS_TOKEN = bytes(chr(code) in (_WORD, _STOP) for code in range(256))
_STOP_WORD = re.compile(r"[\u200e\u200f]*[.!?؟۔…]+[\u200e\u200f]*")
_IN_A_SPAN = re.compile(r"[BIEL](?:[-_].*)?|.*-[BIEL]", re.IGNORECASE)
_JOINED_CONLLU = re.compile(rf"{BOM}(?=#|1[\t-])")


class Fault(str):
    """The message for a bad line, with the number of tokens that are left out because of it."""

    tokens: int

    def __new__(cls, place: Place, message: object, tokens: int = 0) -> "Fault":
        fault = super().__new__(
            cls, f"{display_name(place.source)}:{place.line}: {message}" if place.source else message
        )
        fault.tokens = tokens
        return fault


def refuse(fault: str) -> None:
    """The `report` that stops at the first bad line."""
    raise FormatError(str(fault))


def syntactic_words(rows: Rows, field: int) -> tuple[list[str], list[str]]:
    """Give the words of a CoNLL-U sentence and their tags, without ranges and empty nodes."""
    words = [row for row in rows if row[0].isdecimal()]
    return [row[1] for row in words], [row[field] for row in words]


class Dialect(NamedTuple):
    """What a task asks of the reader."""

    tagset: Collection[str] = ()  # CoNLL-U has two fields of tags. The second is read if it has these.
    field: int | None = None  # Or this one is.
    conllu_words: Callable[[Rows, int], tuple[list[str], list[str]]] = syntactic_words
    reads_joined: bool = False  # A `.seg` file is gold too.
    reads_bare_words: bool = False  # A line of columns needs no tag.


def read_corpora(
    paths: StrPath | Iterable[StrPath], encoding: str, dialect: Dialect, report: Faults = refuse
) -> Doc:
    """Read files, and the corpora in folders. `report` is told of each bad line, whose sentence is left out."""
    sources = [
        path for path, _ in find_inputs(paths, encoding, partial(_why_no_corpus, encoding, dialect)).found
    ]
    pieces = (piece for source in sources for piece in corpus_pieces(source, encoding, dialect))
    return Doc.concatenated([read_piece(piece, dialect, report) for piece in pieces], (WORD, TAG, LINE))


def corpus_pieces(
    source: str,
    encoding: str,
    dialect: Dialect,
    settle: Callable[[Layout | None, list[str], str], Layout | None] | None = None,
) -> Iterator[Piece]:
    """Cut a file into whole sentences, with the layout that its first lines show.

    A task that reads raw text too, whose layout is None, may `settle` it from those lines and the file's name.
    """
    blocks = read_blocks(source, encoding)
    first = _first_blocks(blocks, is_typed(source) or (source == STDIN and dialect.reads_bare_words))
    sample = _sample("".join(text for _, text in first))
    name = display_name(source)
    layout = (
        Layout(JOINED)
        if dialect.reads_joined and is_segmented(source)
        else layout_of(sample, name, dialect.tagset)
    )
    if settle:
        layout = settle(layout, sample, name)
    elif layout is None and any(line.strip() and (line[0] != "#" or is_hashtag(line)) for line in sample):
        raise FormatError(
            f"{name}: this is no corpus: expected {SLASHES}, a word and a tag on each line, or {CONLLU}"
        )
    elif layout is None:
        return
    rest: Iterable[Block] = chain(first, blocks)
    if layout and layout.format in (COLUMNS, CONLLU):
        rest = whole_units(rest, source, partial(_last_sentence_end, layout), "sentence")
    for line, text in rest:
        yield Piece(source, line, text, layout)


def read_piece(piece: Piece, dialect: Dialect, report: Faults = refuse) -> Doc:
    """Give the sentences of a piece, with the columns WORD, TAG and LINE."""
    if piece.layout.format == COLUMNS:
        return _columns(piece, dialect.reads_bare_words, report)
    read = _conllu if piece.layout.format == CONLLU else _lines
    doc = Doc.of(read(piece, dialect, report))
    lines = [place.line for place, length in zip(doc.places, doc.lengths, strict=True) for _ in range(length)]
    return doc.with_columns({LINE: lines})


def conllu_sentences(piece: Piece, report: Faults = refuse) -> Iterator[tuple[int, Rows]]:
    """Yield each sentence's first line number and its rows of ten fields."""
    rows: list[tuple[int, list[str]]] = []
    first = 0
    for number, line in enumerate([*split_lines(_JOINED_CONLLU.sub("\n", piece.text)), ""], piece.line):
        if '"' in line:  # A spreadsheet quotes the comments and the words that have such marks, or commas.
            line = "\t".join(map(unquoted, line.split("\t")))
        # Files that were joined may lack the blank line between them.
        starts_anew = line.startswith(("#", "1-")) or (
            line.startswith("1\t") and any(row[0].isdecimal() for _, row in rows)
        )
        if not line.strip() or (rows and starts_anew):
            bad = [(at, row) for at, row in rows if len(row) != CONLLU_FIELDS or not row[1].strip()]
            for at, row in bad:
                fault = f"expected a word in {CONLLU_FIELDS} tab-separated fields, found {len(row)}"
                report(Fault(Place(piece.source, at), fault, len(rows) * (at == bad[0][0])))
            if rows and not bad:
                yield first, [row for _, row in rows]
            rows, first = [], 0
        if line.strip():
            first = first or number
            if line[0] != "#":
                rows.append((number, line.rstrip().split("\t")))


def read_treebank(path: StrPath) -> Iterator[tuple[int, Rows]]:
    """Yield all the fields of each sentence of a CoNLL-U file, with its first line's number."""
    for piece in corpus_pieces(os.fspath(path), "utf-8", Dialect()):
        yield from conllu_sentences(piece)


def _first_blocks(blocks: Iterator[Block], is_awaited: bool) -> list[Block]:
    """Take enough of an input to tell its layout or, if someone awaits each answer, what has come."""
    first: list[Block] = []
    size = 0
    for line, text in blocks:
        first.append((line, text))
        size += len(text)
        if line + text.count("\n") > 2 * SAMPLE_LINES or size > MAX_LINE or is_awaited:
            break
    return first


def _sample(text: str) -> list[str]:
    """Give the lines up to the first that is not blank or a comment, and `SAMPLE_LINES` more."""
    start = re.match(r"(?:[^\S\n]*\n|# .*\n)*", text)
    size = SAMPLE_LINES + (start[0].count("\n") if start else 0)
    return text.split("\n", size)[:size]


def _why_no_corpus(encoding: str, dialect: Dialect, path: str, _: str) -> str | None:
    if dialect.reads_joined and is_segmented(path):
        return None
    try:
        # As bytes, so that a corpus with a bad one is refused by name later, not skipped here.
        start = next(read_blocks(path, encoding, opaque=True), (0, ""))[1]
    except FormatError:
        return None
    layout = layout_of(_sample(re.sub("\r\n?", "\n", start)), path)
    if (layout and layout.is_sure) or "\0" in start:
        return None
    return f"it is not {SLASHES}, {COLUMNS} or {CONLLU} in {encoding.upper()}"


def _lines(piece: Piece, _: Dialect, report: Faults) -> Iterator[Tagged]:
    """Read a sentence from each line: `word/TAG` tokens, or joined words."""
    is_joined = piece.layout.format == JOINED
    for number, line in enumerate(split_lines(piece.text), piece.line):
        tokens = line.replace(BOM, "").split()
        if line[:1] == "#" and not (is_hashtag(line) if is_joined else re.match(r"#\S*/[\w#]", line)):
            continue
        try:
            yield Tagged(
                *((tokens, [NO_TAG] * len(tokens)) if is_joined else split_tagged(tokens)),
                piece.source,
                number,
            )
        except FormatError as error:
            report(Fault(Place(piece.source, number), error, len(tokens)))


def _conllu(piece: Piece, dialect: Dialect, report: Faults) -> Iterator[Tagged]:
    field = dialect.field or piece.layout.field
    for number, rows in conllu_sentences(piece, report):
        words, tags = dialect.conllu_words(rows, field)
        tags = [tag.strip() if tag != "_" and len(tag.split()) == 1 else NO_TAG for tag in tags]
        if NO_TAG in tags and not dialect.reads_bare_words:
            report(
                Fault(
                    Place(piece.source, number),
                    f"a word of this sentence has no tag in field {field + 1}",
                    len(words),
                )
            )
        else:
            yield Tagged([" ".join(word.split()) for word in words], tags, piece.source, number)


@lru_cache(maxsize=4)
def _rows_of(layout: Layout, reads_bare_words: bool) -> Memo[tuple[str, str, str]]:
    """A corpus repeats its lines, so each distinct one is parsed once."""
    return Memo(partial(_row, layout, reads_bare_words))


def _row(layout: Layout, reads_bare_words: bool, line: str) -> tuple[str, str, str]:
    """Give a line's word, its tag, and what it is."""
    text = line.strip()
    if (
        not text.strip(layout.separator)
        or text in (layout.header, '""\t""', '"",""', '"";""')
        or text.startswith("-DOCSTART-")
    ):
        return "", NO_TAG, _BLANK
    if row := split_row(text, layout):
        return *row, _STOP if _STOP_WORD.fullmatch(row[0]) and not _IN_A_SPAN.fullmatch(row[1]) else _WORD
    if reads_bare_words and not text.startswith("# "):
        return " ".join(text.split()), NO_TAG, _WORD
    return text, NO_TAG, _HASHTAG if is_hashtag(text) else _COMMENT if text[0] == "#" else _BAD


def _last_sentence_end(layout: Layout, block: str) -> int:
    """Give the place after a block's last blank line or, in a file without any, after its last sentence's stop."""
    end, following = len(block) if block.endswith("\n") else block.rfind("\n") + 1, _STOP
    while end:
        start = block.rfind("\n", 0, end - 1) + 1
        line = block[start : end - 1]
        code = (
            _rows_of(layout, False)[line][2]
            if layout.format == COLUMNS
            else _WORD
            if line.strip()
            else _BLANK
        )
        if code == _BLANK or (layout.is_unbroken and code == _STOP and following != _STOP):
            break
        end, following = start, code
    return end


def _columns(piece: Piece, reads_bare_words: bool, report: Faults) -> Doc:
    layout: Layout = piece.layout
    lines = split_lines(piece.text)
    lines[: max(0, layout.first_line - piece.line)] = [""] * min(
        len(lines), max(0, layout.first_line - piece.line)
    )
    rows = list(map(_rows_of(layout, reads_bare_words).__getitem__, lines))
    codes = "".join(map(itemgetter(2), rows))
    is_kept = bytearray(codes.encode().translate(_IS_TOKEN))
    places, lengths = [], []
    for start, end in _sentences(codes, rows, layout):
        length = is_kept.count(True, start, end)
        if length < end - start and (
            bad := [at for at in range(start, end) if codes[at] in (_BAD, _HASHTAG)]
        ):
            for at in bad:
                fault = f"expected a word and a tag, found {excerpt(rows[at][0])}"
                report(
                    Fault(Place(piece.source, piece.line + at), fault, (length + len(bad)) * (at == bad[0]))
                )
            is_kept[start:end] = bytes(end - start)
        else:
            places.append(Place(piece.source, piece.line + start))
            lengths.append(length)
    rows = list(compress(rows, is_kept))
    words, tags = (list(map(itemgetter(cell), rows)) for cell in (0, 1))
    columns = {WORD: words, TAG: tags, LINE: lambda: list(compress(count(piece.line), is_kept))}
    return Doc((), places, [1] * len(lengths), lengths, columns)


def _sentences(codes: str, rows: Sequence[tuple[str, str, str]], layout: Layout) -> Iterator[tuple[int, int]]:
    """Yield where each sentence's lines start and end, without the comments above it."""
    for run in re.finditer(f"[{_WORD}{_STOP}{_BAD}][^{_BLANK}]*", codes):
        if not layout.is_unbroken and len(run[0]) <= LONGEST_SENTENCE:
            yield run.span()
            continue
        has_spans = any(map(is_span_tag, layout.tags))
        for part in re.compile(f"(?=[{_WORD}{_STOP}{_BAD}])[^{_STOP}]*[{_STOP}]*").finditer(
            codes, *run.span()
        ):
            start, end = part.span()
            for at in range(start + SEQUENCE_WORDS, end - 1):
                is_between_spans = rows[at - 1][1] == rows[at][1] == OUTSIDE or rows[at][1].startswith(
                    ("B-", "B_")
                )
                if (
                    at - start >= SEQUENCE_WORDS
                    and codes[at] == _WORD
                    and (is_between_spans or not has_spans)
                ):
                    yield start, at
                    start = at
            yield start, end
