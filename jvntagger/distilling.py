"""Labelling plain text with a teacher, for a student to learn from."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from itertools import chain

from jflexcrfs.support.batching import batched
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath, split_lines
from jflexcrfs.writing import write_text
from jvntagger.doc import Doc, Sentence
from jvntagger.formats.folders import find_inputs, raw_text
from jvntagger.formats.inputs import LINES
from jvntagger.pipeline import Pipeline

CHECKPOINT_CHARACTERS = 200_000

_CHECKPOINT = re.compile(r"[0-9a-f]{32}\.json")


def plain_lines(paths: Iterable[str], encoding: str = "utf-8") -> list[str]:
    """Read the distinct lines of some files and folders of raw text."""
    found = find_inputs(list(paths), encoding, raw_text, None).found
    pieces = (piece for path, _ in found for piece in LINES.pieces(path, encoding))
    lines = (line.strip() for piece in pieces for line in split_lines(piece.text))
    return list(filter(None, dict.fromkeys(lines)))


def model_labelled(
    teacher: Pipeline, lines: list[str], checkpoints: StrPath, progress: Callable[[str], None]
) -> Doc:
    """Give the sentences of some lines as a teacher labels them.

    Each batch is kept in the folder `checkpoints`, so a run that was stopped takes up where it was.
    """
    if not lines:
        raise FormatError("there is no text for the teacher to label")
    os.makedirs(checkpoints, exist_ok=True)
    identity, done = _identity(teacher), 0
    batches: list[list[Sentence]] = []
    for batch in batched(lines, CHECKPOINT_CHARACTERS):
        name = hashlib.sha256(json.dumps([identity, batch]).encode()).hexdigest()[:32]
        path = os.path.join(checkpoints, f"{name}.json")
        if not os.path.exists(path):
            write_text(
                path, json.dumps([one[:2] for one in teacher.stage.as_corpus(teacher.run(Doc(batch)))])
            )
        with open(path, encoding="ascii") as stream:
            batches.append([_shared(sentence) for sentence in json.load(stream)])
        done += len(batch)
        progress(f"labelled {done:,} of {len(lines):,} lines")
    return Doc.of(chain.from_iterable(batches))


def remove_checkpoints(folder: StrPath) -> None:
    """Delete what `model_labelled` kept, and the folder if it holds nothing else."""
    for name in filter(_CHECKPOINT.fullmatch, os.listdir(folder)):
        os.remove(os.path.join(folder, name))
    if not os.listdir(folder):
        os.rmdir(folder)


def _shared(sentence: list[list[str]]) -> Sentence:
    """Keep one copy of each word and label, which millions of tokens repeat."""
    words, labels = sentence
    return list(map(sys.intern, words)), list(map(sys.intern, labels))


def _identity(teacher: Pipeline) -> str:
    digest = hashlib.sha256(repr([stage.is_accurate for stage in teacher.stages]).encode())
    for path in teacher.sources:
        with open(path, "rb") as stream:
            digest.update(stream.read())
    return digest.hexdigest()
