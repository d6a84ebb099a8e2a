"""The one set of writers. Each gives a string for each text of a Doc, whatever the task."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, pairwise
from operator import add
from typing import Any, NamedTuple

import numpy as np

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import STDIN
from jflexcrfs.support.text import composed
from jvntagger.doc import CONFIDENCE, ENTITY, OFFSETS, TAG, UNIVERSAL, WORD, Doc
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
    words = doc[WORD]
    return [
        _joined("\t".join(words[start:end])) + "\n" for start, end in pairwise(doc.text_bounds().tolist())
    ]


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
    words, is_glued = doc[WORD], np.append(doc.is_glued()[1:], False).tolist()
    universal = doc[UNIVERSAL] if UNIVERSAL in doc else ["X"] * len(words)
    own = doc[TAG] if TAG in doc and doc[TAG] is not universal else ["_"] * len(words)
    notes = ["SpaceAfter=No" if glued else "_" for glued in is_glued]
    for name, key, form in ((ENTITY, "NER", ""), (CONFIDENCE, "Confidence", f".{DECIMALS}f")):
        if name in doc:
            notes = [
                f"{key}={value:{form}}|{note}".removesuffix("|_")
                for value, note in zip(doc[name], notes, strict=False)
            ]
    rows = [
        f"\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{note}\n"
        for word, upos, xpos, note in zip(words, universal, own, notes, strict=False)
    ]
    spaced = [word if glued else word + " " for word, glued in zip(words, is_glued, strict=False)]
    numbers = list(map(str, range(1, max(doc.lengths, default=0) + 1)))
    sentences, texts = doc.bounds(), []
    for place, count in zip(doc.places, doc.text_lengths, strict=True):
        blocks = [
            f"# sent_id = {_sentence_name(place.source)}{place.line}-{number}\n"
            f"# text = {''.join(spaced[start:end]).rstrip()}\n"
            f"{''.join(map(add, numbers, rows[start:end]))}\n"
            for number, (start, end) in enumerate(islice(sentences, count), 1)
            if start < end
        ]
        texts.append(composed("".join(blocks)))
    return texts


def json_records(doc: Doc, *, with_text: bool = False) -> list[str]:
    """Write JSON Lines: a record for each text's entities, or else for each sentence's tokens."""
    if ENTITY in doc:
        contents = [[{"entities": found}] for found in entity_facts(doc)]
    else:
        contents = [[{"tokens": tokens} for tokens in sentences] for sentences in token_facts(doc)]
    texts = []
    for (source, line), text, records in zip(doc.places, doc.texts, contents, strict=True):
        head: dict[str, Any] = (
            {"line": line} if source == STDIN and ENTITY not in doc else {"file": source, "line": line}
        )
        if is_joined := with_text or isinstance(text, Passage):
            head["text"] = text.written if isinstance(text, Passage) else text
        texts.append(
            "".join(json_line(head | record) + "\n" for record in records)
            if text.strip() or not is_joined
            else ""
        )
    return texts


def token_facts(doc: Doc) -> list[list[list[dict[str, Any]]]]:
    """Give the tokens of each sentence of each text, for JSON."""
    tokens = [
        {"word": word, "tag": tag, "start": start, "end": end}
        for word, tag, start, end in zip(spellings(doc), _labels(doc), *doc[OFFSETS].T.tolist(), strict=True)
    ]
    if CONFIDENCE in doc:
        for token, confidence in zip(tokens, doc[CONFIDENCE], strict=True):
            token["confidence"] = round(confidence, DECIMALS)
    return regroup(regroup(tokens, doc.lengths), doc.text_lengths)


def entity_facts(doc: Doc) -> list[list[dict[str, Any]]]:
    """Give the entities of each text, for JSON."""
    spans = spans_of(doc[ENTITY], doc.lengths)
    facts = [
        [(_as_written(entity, text) if isinstance(text, Passage) else entity)._asdict() for entity in found]
        for text, found in zip(doc.texts, entities_of(doc, spans), strict=True)
    ]
    for entity, span in zip(chain.from_iterable(facts), spans, strict=True) if CONFIDENCE in doc else ():
        entity["confidence"] = round(doc[CONFIDENCE][span.start], DECIMALS)
    return facts


def json_line(value: object) -> str:
    """Write JSON with its letters as they are, except three at which `str.splitlines` would cut a record."""
    return (
        _to_json(value).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    )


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
    return "" if source == STDIN else "_".join(source.split()).replace("/", ":") + ":"
