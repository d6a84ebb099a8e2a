"""JVnTagger's text formats: one sentence a line, as words or as `word/TAG`."""

import os
import re
from collections.abc import Sequence
from typing import Any

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import BOM, StrPath, local_path, read_blocks
from jvntagger.data import DataReader, DataWriter, Sentence
from jvntagger.formats.layout import split_tagged
from jvntagger.vietnamese.spelling import ABBREVIATIONS

COMMENT = "#"
_STOPS = ".,;:!?…"
_CLOSERS = "\"'”’»)]"


class POSDataReader(DataReader):
    """Reads one sentence a line. With `is_train_reading`, each token is `word/TAG`."""

    def __init__(
        self, is_train_reading: bool = False, *, exact: bool | None = None, encoding: str = "utf-8"
    ) -> None:
        self.is_train_reading, self.exact, self.encoding = is_train_reading, is_exact(exact), encoding

    def read_string(self, text: str) -> list[Sentence]:
        """Read a text, which has no comments. Punctuation that ends a line is split off, except in exact mode."""
        sentences = self._read(text.replace("\r\n", "\n").replace("\r", "\n"), "the text", 1, comments=False)
        if not self.exact and not self.is_train_reading:
            for sentence in sentences:
                if len(sentence.words[-1]) > 1:
                    sentence.words[-1:] = _split_ending(sentence.words[-1])
                    sentence.tags = [None] * len(sentence.words)
        return sentences

    def read_file(self, path: StrPath) -> list[Sentence]:
        """Read a file, leaving out the lines that start with `#`."""
        blocks = read_blocks(local_path(path), self.encoding, verbatim=self.exact)
        return [sentence for line, block in blocks for sentence in self.read_block(block, str(path), line)]

    def read_block(self, text: str, source: str, first_line: int) -> list[Sentence]:
        """Read some whole lines of a file, ended by LF."""
        return self._read(text, source, first_line, comments=True)

    def _read(self, text: str, source: str, first_line: int, *, comments: bool) -> list[Sentence]:
        lines = text.split("\n")
        if not self.exact and BOM in text:  # Joined files have one at the start of each part.
            lines = [line.lstrip(BOM) for line in lines]
        sentences = []
        for number, line in enumerate(lines, first_line):
            words = list(filter(None, line.split(" "))) if self.exact else line.split()
            if not words or (comments and line[0] == COMMENT):
                continue
            try:
                sentences.append(Sentence(*split_tagged(words)) if self.is_train_reading else Sentence(words))
            except FormatError as error:
                raise FormatError(f"{source}:{number}: {error}") from None
        return sentences


class POSDataWriter(DataWriter):
    """Writes `word/TAG` with single spaces, one sentence a line, and no line end after the last."""

    def write_string(self, sentences: Sequence[Sentence]) -> str:
        """Give the text of some sentences. A word that has no tag stands alone."""
        return "\n".join([slashed(sentence.words, sentence.tags) for sentence in sentences])


def slashed(words: Sequence[str], tags: Sequence[str | None]) -> str:
    """Write one sentence as `word/TAG word/TAG`."""
    if not all(tags):
        return " ".join(f"{word}/{tag}" if tag else word for word, tag in zip(words, tags, strict=True))
    parts: list[Any] = ["", "/", "", " "] * len(words)
    parts[::4], parts[2::4], parts[-1:] = words, tags, []
    return "".join(parts)


def _split_ending(word: str) -> list[str]:
    """Cut `20.` into `20` and `.`, but leave `...`, `U.S.A.`, `TP.`, `TP_.` and the bracket of `(a)` alone."""
    opens = any(opener in word[:-1] for opener in "([“‘«") or word[0] in "\"'"
    stem = word.rstrip(_STOPS if opens else _STOPS + _CLOSERS)
    if stem == word or not stem or stem.endswith("_") or re.fullmatch(r"(?:[^\W\d_]\.){2,}", word):
        return [word]
    if stem in ABBREVIATIONS and word == f"{stem}.":
        return [word]
    return [stem, *re.findall(r"\.+|.", word[len(stem) :])]


EXACT_VARIABLE = "JVNTAGGER_EXACT"


def is_exact(exact: bool | None) -> bool:
    """Follow the argument or, if it is None, the environment."""
    if exact is not None:
        return exact
    return os.environ.get(EXACT_VARIABLE, "").strip().lower() not in ("", "0", "false", "no", "off")
