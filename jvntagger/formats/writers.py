"""The one set of writers. Each gives a string for each text of a Doc, whatever the task."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import STDIN
from jflexcrfs.support.text import Memo, composed
from jvntagger.doc import CONFIDENCE, ENTITY, OFFSETS, TAG, UNIVERSAL, WORD, Doc
from jvntagger.formats.cells import quoted_cell, text_cell
from jvntagger.formats.marked import bracketed_lines, coloured_lines
from jvntagger.formats.openiti import Passage
from jvntagger.formats.tones import spellings
from jvntagger.spans import Entity, entities_of, spans_of

FORMATS = ("slash", "conll", "conllu", "jsonl", "html")
DECIMALS = 4
SPACED_WORDS = ("vi", "fa")  # A word of these languages may hold a space, so a tab parts it from its tag.

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

Write = Callable[[Doc], list[str]]


class Writer(NamedTuple):
    """A format: its function, the suffix of its files, and what goes round a whole output."""

    write: Write
    suffix: str
    header: str = ""
    footer: str = ""
    heading: Callable[[str], str] | None = None  # These two are as in a `Job`.
    apology: Callable[[str], str] | None = None


def writer_for(format: str, language: str, *, is_joined: bool = False, is_tokenized: bool = False) -> Writer:
    """Give the writer of a format. Texts that `is_joined` from several lines are written into their records."""
    gap = "\t" if language in SPACED_WORDS else " "
    return {
        "words": Writer(word_lines, ".seg"),
        "sentences": Writer(sentence_lines, ".seg"),
        "slash": Writer(slash_lines, ".pos"),
        "conll": Writer(partial(aligned_rows if is_tokenized else conll_rows, gap=gap), ".conll"),
        "conllu": Writer(conllu_blocks, ".conllu"),
        "jsonl": Writer(partial(json_records, with_text=is_joined), ".jsonl"),
        "brackets": Writer(bracketed_lines, ".txt"),
        "colour": Writer(coloured_lines, ".txt"),
    }[format]


def word_lines(doc: Doc) -> list[str]:
    """Write a line for each text, with `_` inside words and a space between them."""
    return [_joined("\t".join(words)) + "\n" for words in doc.by_text(WORD)]


def sentence_lines(doc: Doc) -> list[str]:
    """Write as `word_lines` does, but with a line for each sentence."""
    return list(
        map("".join, regroup(word_lines(replace(doc, text_lengths=[1] * len(doc.lengths))), doc.text_lengths))
    )


def slash_lines(doc: Doc) -> list[str]:
    """Write a line of `word/TAG` for each text."""
    parts = ["", "/", "", "\t"] * len(doc[WORD])
    parts[::4], parts[2::4] = doc[WORD], _labels(doc)
    return [
        _joined("".join(parts[start:end])[:-1]) + "\n"
        for start, end in pairwise((4 * doc.text_bounds()).tolist())
    ]


def aligned_rows(doc: Doc, gap: str = " ") -> list[str]:
    """Write a `word TAG` line for each word, and a blank line for each text that has none."""
    return [rows or "\n" for rows in _by_text(doc, _rows(doc, gap))]


def conll_rows(doc: Doc, gap: str = " ") -> list[str]:
    """Write a `word TAG` line for each word, and a blank line after each sentence."""
    rows = _rows(doc, gap)
    for _, end in doc.bounds():
        rows[end - 1] += "\n"
    return _by_text(doc, rows)


def conllu_blocks(doc: Doc) -> list[str]:
    """Write CoNLL-U, in NFC as its specification asks. Entities and probabilities go in the last field."""
    bounds, is_glued = bounds_of(doc.lengths), np.append(doc.is_glued(), False)[1:]
    universal = doc[UNIVERSAL] if UNIVERSAL in doc else ["X"] * len(is_glued)
    own = doc[TAG] if TAG in doc and doc[TAG] is not universal else ["_"] * len(is_glued)
    notes = [_each(_ENTITY_NOTES, doc[ENTITY])] if ENTITY in doc else []
    if CONFIDENCE in doc:
        gap = "|" * len(notes)
        notes.insert(0, [f"Confidence={value:.{DECIMALS}f}{gap}" for value in doc[CONFIDENCE]])
    endings = ["\n", "|SpaceAfter=No\n"] if notes else ["_\n", "SpaceAfter=No\n"]
    fields = [
        _numerals("{}\t", np.arange(len(is_glued)) + 1 - np.repeat(bounds[:-1], doc.lengths)),
        _each(_COMPOSED, doc[WORD]),
        _each(_UPOS_FIELDS, universal),
        _each(_XPOS_FIELDS, own),
        *notes,
        _picked(endings, is_glued),
    ]
    lines = _woven([doc[WORD], _picked([" ", ""], is_glued)], bounds)
    sentences = regroup(list(zip(lines, _woven(fields, bounds), strict=True)), doc.text_lengths)
    return [
        "".join(
            [
                f"# sent_id = {_sentence_name(source)}{line}-{number}\n# text = {composed(text.rstrip())}\n{rows}\n"
                for number, (text, rows) in enumerate(some, 1)
                if rows
            ]
        )
        for (source, line), some in zip(doc.places, sentences, strict=True)
    ]


def json_records(doc: Doc, *, with_text: bool = False) -> list[str]:
    """Write JSON Lines: a record for each text's entities, or else for each sentence's tokens."""
    if ENTITY in doc:
        key, contents = "entities", [[found] for found in entity_arrays(doc)]
    else:
        key, contents = "tokens", regroup(token_arrays(doc, bounds_of(doc.lengths)), doc.text_lengths)
    texts = []
    for (source, line), text, arrays in zip(doc.places, doc.texts, contents, strict=True):
        head = f'"line": {line}'
        if source != STDIN or ENTITY in doc:
            head = f'"file": {_STRINGS[source]}, {head}'
        if with_text or isinstance(text, Passage):
            head += f', "text": {json_line(text.written if isinstance(text, Passage) else text)}'
            arrays = arrays if text.strip() else []
        texts.append("".join([f'{{{head}, "{key}": {array}}}\n' for array in arrays]))
    return texts


def token_arrays(doc: Doc, bounds: Ints) -> list[str]:
    """Write the JSON of the tokens between each two `bounds`, in a fraction of the time that `token_facts` needs."""
    starts, ends = doc[OFFSETS].T
    parts = [
        _each(_WORD_MEMBERS, spellings(doc)),
        _each(_TAG_MEMBERS, _labels(doc)),
        _numerals('"start": {}, ', starts),
        _numerals('"end": {}' if CONFIDENCE in doc else '"end": {}}}, ', ends),
    ]
    if CONFIDENCE in doc:
        parts.append([_confidence_member(value) + "}, " for value in doc[CONFIDENCE]])
    return [f"[{tokens[:-2]}]" for tokens in _woven(parts, bounds)]


def token_facts(doc: Doc) -> list[list[list[dict[str, Any]]]]:
    """Give the tokens of each sentence of each text, as the objects that JSON has."""
    tokens = [
        {"word": word, "tag": tag, "start": start, "end": end}
        for word, tag, start, end in zip(spellings(doc), _labels(doc), *doc[OFFSETS].T.tolist(), strict=True)
    ]
    if CONFIDENCE in doc:
        for token, confidence in zip(tokens, doc[CONFIDENCE], strict=True):
            token["confidence"] = round(confidence, DECIMALS)
    return regroup(regroup(tokens, doc.lengths), doc.text_lengths)


def entity_arrays(doc: Doc) -> list[str]:
    """Write the JSON of each text's entities."""
    spans = spans_of(doc[ENTITY], doc.lengths)
    more = (
        (_confidence_member(doc[CONFIDENCE][span.start]) for span in spans)
        if CONFIDENCE in doc
        else repeat("")
    )
    arrays = []
    for whole, found in zip(doc.texts, entities_of(doc, spans), strict=True):
        written = [_as_written(entity, whole) for entity in found] if isinstance(whole, Passage) else found
        objects = [
            f'{{"text": {_STRINGS[text]}, "type": {_STRINGS[kind]}, "start": {start}, "end": {end}, '
            f'"name": {_STRINGS[name]}{next(more)}}}'
            for text, kind, start, end, name in written
        ]
        arrays.append(f"[{', '.join(objects)}]")
    return arrays


def entity_facts(doc: Doc) -> list[list[dict[str, Any]]]:
    """Give the entities of each text, as the objects that JSON has."""
    return list(map(json.loads, entity_arrays(doc)))


def tsv_table(rows: Iterable[Iterable[str]]) -> str:
    """Write rows with tabs between their cells, for a spreadsheet."""
    return "".join("\t".join(quoted_cell(text_cell(cell), "\t") for cell in row) + "\n" for row in rows)


def json_array(records: Iterable[object]) -> str:
    """Write an array with a record on each line."""
    return "[\n" + ",\n".join(map(json_line, records)) + "\n]\n"


def json_line(value: object) -> str:
    """Write JSON with its letters as they are, except three at which `str.splitlines` would cut a record."""
    return (
        _to_json(value).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    )


# What a word or a label becomes in a record or in a row.
_STRINGS = Memo(json_line)
_WORD_MEMBERS = Memo(lambda word: f'{{"word": {json_line(word)}, ')
_TAG_MEMBERS = Memo(lambda tag: f'"tag": {json_line(tag)}, ')
_COMPOSED = Memo(composed)
_UPOS_FIELDS = Memo(lambda tag: f"\t_\t{composed(tag)}")
_XPOS_FIELDS = Memo(lambda tag: f"\t{composed(tag)}\t_\t_\t_\t_\t")
_ENTITY_NOTES = Memo(lambda tag: composed(f"NER={tag}"))


def _woven(columns: Sequence[Iterable[str]], bounds: Ints) -> list[str]:
    """Join the tokens between each two `bounds`, each of which has a part in every column."""
    width = len(columns)
    parts = [""] * (width * bounds[-1])
    for at, column in enumerate(columns):
        parts[at::width] = column
    return ["".join(parts[start:end]) for start, end in pairwise((width * bounds).tolist())]


def _each(memo: Memo[str], keys: Iterable[str]) -> list[str]:
    return list(map(memo.__getitem__, keys))


def _picked(choices: list[str], numbers: Ints) -> list[str]:
    return np.array(choices, object).take(numbers).tolist()


def _numerals(form: str, numbers: Ints) -> list[str]:
    """Format small numbers, each of them only once."""
    is_used = np.bincount(numbers) > 0
    return _picked(list(map(form.format, np.flatnonzero(is_used).tolist())), bounds_of(is_used)[numbers])


def _confidence_member(confidence: float) -> str:
    return f', "confidence": {round(confidence, DECIMALS)}'


def _as_written(entity: Entity, passage: Passage) -> Entity:
    return entity._replace(
        text=passage.written[entity.start : entity.end], name=" ".join(entity.name.split())
    )


def _labels(doc: Doc) -> list[str]:
    return doc[ENTITY if ENTITY in doc else TAG]


def _joined(line: str) -> str:
    """Turn words with tabs between them into words with spaces between them and `_` inside."""
    return line.replace(" ", "_").replace("\t", " ")


def _rows(doc: Doc, gap: str) -> list[str]:
    labels = _labels(doc)
    if CONFIDENCE in doc:
        labels = [
            f"{label}{gap}{value:.{DECIMALS}f}" for label, value in zip(labels, doc[CONFIDENCE], strict=True)
        ]
    return [f"{word}{gap}{label}\n" for word, label in zip(doc[WORD], labels, strict=True)]


def _by_text(doc: Doc, rows: list[str]) -> list[str]:
    return ["".join(rows[start:end]) for start, end in pairwise(doc.text_bounds().tolist())]


@lru_cache(maxsize=1)
def _sentence_name(source: str) -> str:
    """An id has no white space, and a slash in it would mean a parallel sentence."""
    return "" if source == STDIN else composed("_".join(source.split())).replace("/", ":") + ":"
