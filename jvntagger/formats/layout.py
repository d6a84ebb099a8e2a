"""Telling how a labelled file is laid out, and reading one of its lines."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.formats.cells import BLANKS, is_number, split_cells
from jvntagger.spans import OUTSIDE, SPAN_TAG

SLASHES, COLUMNS, CONLLU, JOINED = "word/TAG", "two columns", "CoNLL-U", "joined words"
MARK = "Mrk"  # What a tag without letters or digits means.
UPOS_FIELD, XPOS_FIELD, HEAD_FIELD, CONLLU_FIELDS = 3, 4, 6, 10
SEPARATORS = ("\t", ";", ",", BLANKS)
SAMPLE_LINES = 1000
MAX_ROW = 2000
FEW_TAGS = 30
SURE_SHARE = 0.9

_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?\t([^\t]*\t){8}")
_SLASHED = re.compile(r".+/[^/]{1,30}|/+")
_ASCII_TAG = re.compile(r"[A-Za-z][\w$-]*", re.ASCII)
_WORD_HEADERS = re.compile("words?|tokens?|forms?|text|(ال)?كلمة|کلمه|واژه", re.IGNORECASE)
TAG_HEADERS = re.compile(
    r"[ux]?pos([ _]?tags?)?|tags?|labels?|ner|nhãn|thẻ|từ loại|(ال)?وسم|برچسب", re.IGNORECASE
)

Row = tuple[str, str]


class Layout(NamedTuple):
    """A file's format, and what its first lines show about the rest."""

    format: str
    is_sure: bool = True  # Or else it could be text with few words to a line, or with dates.
    tags: frozenset[str] = frozenset()
    separator: str = BLANKS
    first_line: int = 1  # A title and a header stand above it.
    header: str = ""
    is_unbroken: bool = False  # No blank lines part its sentences.
    field: int = UPOS_FIELD


def layout_of(lines: Sequence[str], source: str, tagset: Collection[str] = ()) -> Layout | None:
    """Tell a corpus's layout from its first lines, or give None if most of them fit no format."""
    texts = [line.strip() for line in lines if line.strip("\t,; ") and not line.startswith("-DOCSTART-")]
    texts = [text for text in texts if text[:1] != "#"] or [text for text in texts if is_hashtag(text)]
    if _most(map(_CONLLU_ROW.match, texts)):
        return _conllu_layout([text.split("\t") for text in texts if _CONLLU_ROW.match(text)], tagset)
    tokens = [token for text in texts for token in text.split()]
    if _most(map(_SLASHED.fullmatch, tokens)) and not _most(
        "\t" in text and "/" not in text.rpartition("\t")[2] for text in texts
    ):
        rows = [token.rpartition("/")[::2] for token in tokens]
        if not _most(set(tag) & set(",;") and tag.strip(",;") for _, tag in rows):
            return Layout(SLASHES, _look_tagged(rows), frozenset(tag for _, tag in rows))
    readings = {
        separator: [cells for text in texts if len(cells := _cells(text, separator)) == 2]
        for separator in SEPARATORS
    }
    # Blanks also part the cells of `word; tag` and of tabbed lines, so they come last.
    separator = next((one for one in SEPARATORS if 2 * len(readings[one]) > len(texts)), None)
    if separator is None:
        return None
    return _column_layout(lines, [(word, tag) for word, tag in readings[separator]], separator, source)


def is_hashtag(line: str) -> bool:
    """Say whether a line starts with a hashtag. Any other line that starts with `#`, and has no tag, is a comment."""
    return line[:1] == "#" and line[1:2].isalnum()


def is_span_tag(tag: str) -> bool:
    """Say whether a tag is `O`, or has the letter of a scheme such as `B-`."""
    return tag == OUTSIDE or bool(SPAN_TAG.fullmatch(tag))


def split_row(line: str, layout: Layout) -> Row | None:
    """Give the word and the tag of a line of columns, or None if it does not have them."""
    cells = _cells(line, layout.separator)
    if len(cells) != 2 or (line[0] == "#" and layout.separator != "\t"):
        # Some lines are parted by blanks, or have them in their word. Only a tag that is in use tells them from notes.
        *words, tag = (cells if len(cells) == 2 else _cells(line, BLANKS, most=None)) or [""]
        is_known = tag in layout.tags or (is_span_tag(tag) and layout.tags.isdisjoint(words))
        is_known |= (len(words) == 1 and is_hashtag(line)) or line.rstrip().endswith("  " + tag)
        if not (words and is_known and layout.tags.isdisjoint(words[1:])) or (
            len(cells) > 2 and layout.separator != BLANKS
        ):
            return None
        cells = [" ".join(words), tag]
    return " ".join(cells[0].split()), _tag(cells[1])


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


def check_order(words: Collection[str], tags: Collection[str], source: object) -> None:
    """Refuse columns that must be the wrong way round."""
    has_tags_first = _most(word.isascii() and word.isupper() for word in words) and not _most(
        map(str.isascii, tags)
    )
    if has_tags_first or len(set(tags)) > max(FEW_TAGS, 2 * len(set(words))):
        raise FormatError(
            f"{source}: the columns look swapped, with the tag before the word; the word comes first"
        )


def _most(tests: Iterable[object]) -> bool:
    results = list(map(bool, tests))
    return 2 * sum(results) > len(results)


def _tag(text: str) -> str:
    return text if any(map(str.isalnum, text)) else MARK


def _cells(line: str, separator: str, most: int | None = 2) -> list[str]:
    """Split a line. Further tags are those of nested entities, of which the first is the outermost."""
    if len(line) > MAX_ROW:
        return []
    cells = split_cells(line, separator)
    if separator in ",;" and line.lstrip().startswith(separator) and len(cells) == 1:
        cells.insert(0, separator)  # The word is the separator itself, and was not quoted.
    if len(cells) > 1 and all(map(is_span_tag, tags := " ".join(cells[1:]).split())):
        return [cells[0], tags[0]]
    return [] if most and len(cells) == most and len(cells[1].split()) > 1 else cells


def _look_tagged(rows: Sequence[Row], separator: str = BLANKS) -> bool:
    """Tags are short names in ASCII. Beside words in ASCII too, they must also come again and again, or after a tab."""
    if not _most(_ASCII_TAG.fullmatch(tag) or is_span_tag(tag) or tag == word for word, tag in rows):
        return False
    is_repeating = 2 * len({tag for _, tag in rows}) <= len(rows)
    return (
        is_repeating or separator == "\t" or _most(not word.isascii() or tag.isupper() for word, tag in rows)
    )


def _conllu_layout(rows: list[list[str]], tagset: Collection[str]) -> Layout:
    """Choose the field that has the wanted tags. A treebank's own tags may share some names with them by chance."""
    words = [row for row in rows if row[0].isdecimal()]
    share = sum(row[XPOS_FIELD] in tagset for row in words) / max(len(words), 1)
    is_ours = all(row[HEAD_FIELD] == "_" for row in words)
    has_spans = _most(is_span_tag(row[XPOS_FIELD]) for row in words) and OUTSIDE in tagset
    lacks_upos = all(row[UPOS_FIELD] == "_" for row in words) and any(row[XPOS_FIELD] != "_" for row in words)
    field = XPOS_FIELD if share >= (0.5 if is_ours else SURE_SHARE) or has_spans or lacks_upos else UPOS_FIELD
    return Layout(CONLLU, tags=frozenset(row[field] for row in words), field=field)


def _column_layout(lines: Sequence[str], rows: list[Row], separator: str, source: str) -> Layout:
    counts = Counter(tag for _, tag in rows)
    first_line, header = 1, ""
    for number, line in enumerate(lines, 1):
        cells = split_cells(line[:MAX_ROW], separator)
        is_row = len(_cells(line, separator)) == 2
        if is_row and line[0] != "#" and counts[cells[1]] == 1 and _is_header(cells[0], cells[1], counts):
            rows.remove((cells[0], cells[1]))
            del counts[cells[1]]
            first_line, header = number + 1, line.strip()
        elif is_row or is_hashtag(line):
            break
        elif line[:1] not in ("", "#") and (
            len(line.split()) != 1 or not "".join(lines[number : number + 1]).strip("\t,; ")
        ):
            if line.split() and line.split()[-1] in counts:
                break
            first_line, header = number + 1, line.strip() if len(cells) == 2 else header
    check_order([word for word, _ in rows], [tag for _, tag in rows], source)
    body = "".join("w" if line.strip('\t,;" ') else " " for line in lines[first_line - 1 :])
    is_unbroken = " " not in body.strip()
    is_sure = _look_tagged(rows, separator) if rows else bool(header)
    return Layout(COLUMNS, is_sure, frozenset(counts), separator, first_line, header, is_unbroken)


def _is_header(word: str, tag: str, counts: Counter[str]) -> bool:
    """Judge a first row whose tag stands nowhere else. It is a header if that is a name, where the others are codes."""
    is_named = TAG_HEADERS.fullmatch(tag), _WORD_HEADERS.fullmatch(word) and len(tag) > 2
    if is_span_tag(tag) or is_number(tag) or (len(counts) == 1 and not all(is_named)):
        return False
    if any(is_named):
        return True
    others = [other for other in counts if other != tag and not is_span_tag(other)]
    if _is_name(tag):
        return not any(map(_is_name, others))
    return word.isupper() and tag.isalpha() and len(tag) > max(map(len, ["PROPN", *others]))


def _is_name(tag: str) -> bool:
    return not tag.isascii() or (len(tag) > 3 and not tag.isupper())
