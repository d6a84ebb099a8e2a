"""Corpora of any kind as bounded batches of whole sentences, and batches as tagged text."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import MAX_LINE, StrPath, display_name, is_typed, read_blocks, split_lines
from jflexcrfs.support.text import Memo
from jvntagger.batch import plan_tasks
from jvntagger.formats.corpus import (
    COLUMNS,
    CONLLU,
    SAMPLE_LINES,
    SLASHES,
    conllu_sentences,
    corpus_kind,
    split_tagged,
)
from jvntagger.valency.tokens import (
    BREAK,
    STOPS,
    Text,
    Token,
    join_sentences,
    make_token,
    make_tokens,
    tag_letter,
)

RAW = "raw text"
BATCH_CHARACTERS = 200_000

# Each matches a block up to the last place where a sentence surely ends. Bijankhan has no blank lines.
_WHOLE = {
    COLUMNS: re.compile(rf"(?s:.*)^(?:[^\S\n]*|\"?[{STOPS}]\"?[ \t]+\S+[ \t]*)\n", re.MULTILINE),
    CONLLU: re.compile(r"(?s:.*)^[^\S\n]*\n", re.MULTILINE),
}
_TAG = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_BAD: Token = ("", "", "!")


class Part(NamedTuple):
    """Whole sentences of one input, with the number of their first line and the input's format."""

    source: str
    line: int
    text: str
    kind: str


def corpus_sources(corpus: StrPath | Iterable[StrPath]) -> list[str]:
    """List the files of one path or of several, and refuse a missing one before any is read."""
    paths = [os.fspath(path) for path in ([corpus] if isinstance(corpus, str | os.PathLike) else corpus)]
    return [task.source for task in plan_tasks(paths, None, "")] if paths else []


def read_batches(sources: Iterable[str], encoding: str = "utf-8") -> Iterator[list[Part]]:
    """Yield the text of files, or of `-`, in batches. Small files share one."""
    batch: list[Part] = []
    size = 0
    for source in sources:
        for part in _parts(source, encoding):
            batch.append(part)
            size += len(part.text)
            if size >= BATCH_CHARACTERS or is_typed(source):
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def tagged_texts(batch: Sequence[Part]) -> list[Text]:
    """Read the tags of each part, or tag it if it is raw."""
    raw = [(part.line, part.text) for part in batch if part.kind == RAW]
    tagged: Iterator[Text] = iter(())
    if raw:
        from jvntagger.persian.tagger import tag_texts

        tagged = iter(tag_texts(raw))
    readers = {COLUMNS: _columns, CONLLU: _conllu, SLASHES: _slashes}
    return [next(tagged) if part.kind == RAW else readers[part.kind](part) for part in batch]


def surface_words(rows: list[list[str]]) -> tuple[list[str], list[str]]:
    """Give the words and tags of a CoNLL-U sentence. A clitic stays on its host, which gives the tag."""
    words, tags = [], []
    joined, skipped = "", 0
    for number, form, _, tag, *_ in rows:
        first, _, last = number.partition("-")
        if first.isdecimal() and last.isdecimal():
            joined, skipped = form, int(last)
        elif number.isdecimal() and (joined or int(number) > skipped):
            words.append(joined or form)
            tags.append(tag)
            joined = ""
    return words, tags


def kind_of(sample: str, name: str) -> str:
    """Tell a corpus's format from its start, and refuse one whose tags cannot be used."""
    lines = split_lines(sample)[:SAMPLE_LINES]
    kind = corpus_kind(list(enumerate(lines)))
    rows = [
        re.split(r"[\s,;/]+", line.replace('"', " ").strip())
        for line in lines
        if line[:1] != "#" and line.strip()
    ]
    if kind == CONLLU:
        return kind
    # Raw text with two words to a line, or with dates, can look like either of the others.
    tags = [row[-1] for row in rows if len(row) > 1 and _TAG.fullmatch(row[-1])]
    is_tagged = 2 * sum(any(field.isupper() and tag_letter(field) for field in row) for row in rows) > len(
        rows
    )
    if kind and 2 * len(tags) > len(rows) and not all("".join(row).isascii() for row in rows):
        unknown = [tag for tag in tags if not tag_letter(tag)]
        if 2 * len(unknown) <= len(tags):
            return kind
        raise FormatError(f"{name}: expected universal or Bijankhan tags, found {excerpt(unknown[-1])}")
    if is_tagged:
        raise FormatError(f"{name}: this text has tags, but not as a word, a tab and a tag on each line")
    return RAW


def _parts(source: str, encoding: str) -> Iterator[Part]:
    name, blocks = display_name(source), read_blocks(source, encoding)
    sample = ""
    for _, block in blocks:
        sample += block
        if sample.count("\n") >= SAMPLE_LINES or len(sample) > MAX_LINE or is_typed(source):
            break
    kind, line, held = kind_of(sample, name), 1, ""
    for block in chain([sample], (block for _, block in blocks)):
        cut = len(block)
        if kind in _WHOLE:
            whole = _WHOLE[kind].match(block)
            cut = whole.end() if whole else 0
        if cut:
            text = held + block[:cut]
            yield Part(name, line, text, kind)
            line, held = line + text.count("\n"), ""
        held += block[cut:]
        if len(held) > MAX_LINE:
            raise FormatError(f"{name}:{line}: no sentence ends in the next {MAX_LINE:,} characters")
    if held:
        yield Part(name, line, held, kind)


def _column_token(line: str) -> Token:
    fields = [field.strip().strip('"') or '"' for field in line.strip().rsplit(None, 1)]
    if not fields or (line.startswith("#") and "\t" not in line):
        return BREAK
    if len(fields) == 2 and _TAG.fullmatch(fields[1]) and "\t" not in fields[0]:
        return make_token(fields[1], fields[0])
    return _BAD


# A corpus repeats its lines, so each distinct one is parsed once: `read_corpus` would take most of the run.
_column_tokens = Memo(_column_token)


def _columns(part: Part) -> Text:
    lines = split_lines(part.text)
    tokens = list(map(_column_tokens.__getitem__, lines))
    if part.line == 1:  # A title or a header stands above the first Persian word.
        for place, token in enumerate(tokens):
            if token is not _BAD and token[2] not in "x.":
                break
            tokens[place] = BREAK
    text = Text.of(tokens, range(part.line, part.line + len(lines)))
    if (bad := text.shape.find(_BAD[2])) >= 0:
        raise FormatError(
            f"{part.source}:{part.line + bad}: expected a word and a tag, found {excerpt(lines[bad])}"
        )
    return text


def _conllu(part: Part) -> Text:
    sentences = []
    for line, rows in conllu_sentences(enumerate(split_lines(part.text), part.line), part.source):
        words, tags = surface_words(rows)
        if "_" in tags:
            raise FormatError(f"{part.source}:{line}: a word of this sentence has no universal tag")
        sentences.append((line, make_tokens(words, tags)))
    return join_sentences(sentences)


def _slashes(part: Part) -> Text:
    sentences = []
    for number, line in enumerate(split_lines(part.text), part.line):
        try:
            if not line.startswith("#") or line.startswith("#/"):
                sentences.append((number, make_tokens(*split_tagged(line.split()))))
        except FormatError as error:
            raise FormatError(f"{part.source}:{number}: {error}") from None
    return join_sentences(sentences)
