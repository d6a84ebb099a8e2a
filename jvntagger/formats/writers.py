"""The batch functions of the `segment` and `tag` commands, and their output formats."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import COMPRESSORS, STDIN, split_lines
from jvntagger.batch import Piece
from jvntagger.legacy.formats import slashed
from jvntagger.pipeline import Analysis, Pipeline, Token, tokens_of
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.sentences import text_spans
from jvntagger.vietnamese.tagset import is_universal, universal_tag
from jvntagger.vietnamese.wordlist import FixedWords

SEGMENTED_SUFFIXES = (".seg", ".wseg")
DECIMALS = 4

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Line(NamedTuple):
    """A line of input, and its sentences."""

    source: str
    number: int
    text: str
    sentences: list[Analysis]


def is_segmented(source: str) -> bool:
    """Say whether a file's name shows that its words are joined already."""
    stem, suffix = os.path.splitext(source.lower())
    return (stem if suffix in COMPRESSORS else source.lower()).endswith(SEGMENTED_SUFFIXES)


def segment_pieces(segmenter: Segmenter, fixed: FixedWords, pieces: Sequence[Piece]) -> list[str]:
    """Give one line of words for each line of each piece."""
    lines = [[] if is_segmented(piece.source) else split_lines(piece.text) for piece in pieces]
    sentences = [[line[start:end] for start, end in text_spans(line)] for line in chain.from_iterable(lines)]
    words = segmenter.words(chain.from_iterable(sentences), "_", fixed)
    joined = [
        " ".join(line) + "\n" for line in regroup(list(map(" ".join, words)), list(map(len, sentences)))
    ]
    texts = map("".join, regroup(joined, list(map(len, lines))))
    return [
        text or "".join(" ".join(line.split()) + "\n" for line in split_lines(piece.text))
        for piece, text in zip(pieces, texts, strict=True)
    ]


def tag_pieces(raw: Pipeline, segmented: Pipeline, format: str, pieces: Sequence[Piece]) -> list[str]:
    """Tag each piece with the pipeline that its name calls for, and write it in a format."""
    texts = [""] * len(pieces)
    write, is_upos = WRITERS[format], is_universal(raw.labeller.labels)
    for pipeline, wanted in ((raw, False), (segmented, True)):
        chosen = {
            at: split_lines(piece.text)
            for at, piece in enumerate(pieces)
            if is_segmented(piece.source) == wanted
        }
        results = iter(
            pipeline.analyse(list(chain.from_iterable(chosen.values())), "_" if format == "slash" else " ")
        )
        for at, lines in chosen.items():
            source, first, _ = pieces[at]
            texts[at] = "".join(
                [
                    write(Line(source, number, text, next(results)), is_upos)
                    for number, text in enumerate(lines, first)
                ]
            )
    return texts


def token_facts(tokens: Sequence[Token]) -> list[dict[str, object]]:
    """Give tokens for JSON."""
    return [
        {"word": word, "tag": tag, "start": start, "end": end}
        if confidence is None
        else {"word": word, "tag": tag, "start": start, "end": end, "confidence": round(confidence, DECIMALS)}
        for word, tag, start, end, confidence in tokens
    ]


def _slash(line: Line, _: bool) -> str:
    return " ".join([slashed(sentence.words, sentence.tags) for sentence in line.sentences]) + "\n"


def _jsonl(line: Line, _: bool) -> str:
    place = {"line": line.number} if line.source == STDIN else {"file": line.source, "line": line.number}
    return "".join(
        _to_json(place | {"tokens": token_facts(tokens_of(line.text, item))}) + "\n"
        for item in line.sentences
    )


def _conllu(line: Line, is_upos: bool) -> str:
    prefix = "" if line.source == STDIN else "_".join(line.source.split()) + ":"
    blocks = []
    for number, sentence in enumerate(line.sentences, 1):
        tokens = tokens_of(line.text, sentence)
        text = " ".join(line.text[tokens[0].start : tokens[-1].end].split())
        blocks += [
            f"# sent_id = {prefix}{line.number}-{number}\n# text = {text}\n",
            *_rows(sentence, tokens, is_upos),
            "\n",
        ]
    return "".join(blocks)


def _rows(sentence: Analysis, tokens: list[Token], is_upos: bool) -> Iterator[str]:
    starts = {token.start for token in tokens}
    for number, (form, (_, tag, _, end, confidence)) in enumerate(
        zip(sentence.words, tokens, strict=True), 1
    ):
        notes = "SpaceAfter=No" if end in starts else ""
        if confidence is not None:
            notes = f"Confidence={confidence:.{DECIMALS}f}|{notes}".rstrip("|")
        tags = f"{tag}\t_" if is_upos else f"{universal_tag(form, tag)}\t{tag}"
        yield f"{number}\t{form}\t_\t{tags}\t_\t_\t_\t_\t{notes or '_'}\n"


WRITERS: dict[str, Callable[[Line, bool], str]] = {"slash": _slash, "conllu": _conllu, "jsonl": _jsonl}
