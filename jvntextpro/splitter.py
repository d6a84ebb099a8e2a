"""Finding where sentences end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo, composed
from jmaxent.classification import Classification
from jvntagger.doc import checked_text
from jvntagger.features.folder import StageFolder
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.sentences import sentence_spans
from jvntextpro import marks
from jvntextpro.marks import MARKS, FeatureGenerator, Mark
from jvntextpro.text import COMMENT, around_comments, refuse_exact, trim, with_lf, without_bom
from jvntextpro.tokenizer import inner_places

CLOSERS = "\"'”’»)]}"

_BLANKS = re.compile("[ \t\n]{2,}")
# The closing marks after a stop. One that stands apart closes too, but a straight quote might be opening.
_CLOSING = re.compile(rf"[{re.escape(CLOSERS)}]*(?: [”’»)\]}}]+)*")
_LONE_QUOTE = re.compile(r' "(?![^ ])')
_CHUNK = re.compile("[^ ]+")


class JVnSenSegmenter:
    """Splits sentences with a MaxEnt folder or, until it is given one, by the shipped rules.

    `exact` gives Java's output, and defaults to `JVNTAGGER_EXACT`. It can be pickled, and threads may share it.
    """

    positive_label = "y"

    def __init__(self, model_dir: StrPath | None = None, *, exact: bool | None = None) -> None:
        self.exact = is_exact(exact)
        self.fea_gen = FeatureGenerator(self.exact)
        self.classifier: Classification | None = None
        self._model: _MarkModel | None = None
        self.sources: list[str] = []  # The files on which the output depends.
        if model_dir is not None:
            self.init(model_dir)

    def init(self, model_dir: StrPath | None) -> bool:
        """Open a model folder, and return True as Java does. A failure raises an error."""
        classifier, model, sources = None, None, []
        if model_dir is None:
            refuse_exact(self.exact, "sentence splitter")
        else:
            classifier = Classification(model_dir)
            if len(classifier.labels) != 2 or self.positive_label not in classifier.labels:
                raise FormatError(
                    f"{model_dir}: a sentence model has two labels, one of them {self.positive_label}"
                )
            model = _MarkModel(classifier, self.positive_label, compose=not self.exact)
            folder = StageFolder(model_dir)
            sources = list(map(folder.locate, folder.parts))
        self.classifier, self._model = classifier, model
        self.sources = sources
        return True

    def sen_segment(self, text: str, sentences: list[str] | None = None) -> str:
        """Give the text with a line end after each sentence, and put the sentences in a list if one is given."""
        result = self.split_texts([checked_text(text)])[0]
        if sentences is not None:
            sentences[:] = filter(None, result.split("\n"))
        return result

    def split_texts(self, texts: Sequence[str]) -> list[str]:
        """Split each of many texts."""
        if self.exact:
            return list(map(self._split_as_java, texts))
        lines = (with_lf(without_bom(text)).removesuffix("\n").split("\n") for text in texts)
        return ["\n".join(map(self._split_line, text)) + "\n" for text in lines]

    def split_lines(self, lines: Sequence[str]) -> list[str]:
        """Give what the program writes for each line of a file: a paragraph has an empty line after it."""
        if self.exact:
            texts = [line if line.startswith(COMMENT) else trim(self._split_as_java(line)) for line in lines]
        else:
            texts = around_comments(lambda rest: list(map(self._split_line, rest)), lines)
        return [text + "\n" * (line[:1] not in COMMENT) for line, text in zip(lines, texts, strict=True)]

    def _split_as_java(self, text: str) -> str:
        refuse_exact(self._model is None, "sentence splitter")
        assert self._model
        if "  " in text or "\t" in text or "\n" in text:
            text = _BLANKS.sub(lambda run: run[0][-1], text)
        found = list(self.fea_gen.marks(text))
        if not found:
            return f"{text}\n"
        ends = [(mark.place, mark.place + 1) for mark in found if self._model.ends_sentence(mark)]
        return _broken(text, ends).replace("\n ", "\n").replace("\n\n", "\n").replace(".. .", "...")

    def _split_line(self, line: str) -> str:
        # No white space but the space is printable, and asking is far quicker than splitting.
        line = line.strip() if line.isprintable() and "  " not in line else " ".join(line.split())
        ends = self._ends_by_model(self._model, line) if self._model else _ends_by_rule(line)
        return _broken(line, _with_whole_stops(line, ends)).replace("\n ", "\n").removesuffix("\n")

    def _ends_by_model(self, model: "_MarkModel", line: str) -> Iterator[tuple[int, int]]:
        """Ask about the last mark of each row of them, as if no closing marks came after it."""
        quotes = counted = 0
        are_paired = line.count('"') % 2 == 0
        for mark in self.fea_gen.marks(line):
            after = end = mark.place + 1
            if after < len(line):
                if line[after] in MARKS:
                    continue
                end += len(_matched(_CLOSING, line, end))
                quotes, counted = quotes + line.count('"', counted, end), end
                if (quotes % 2 and are_paired) or end + len(' "') == len(line):
                    end += len(_matched(_LONE_QUOTE, line, end))
                if line[end : end + 1].strip():  # No space follows.
                    if end > after or mark.offset + 1 in inner_places(mark.chunk):
                        continue
                elif end > after:
                    following = _matched(_CHUNK, line, end + 1)
                    if following[:1].islower() or following.startswith(tuple(f"{MARKS},;:")):
                        continue  # The sentence goes on after a quotation or a bracket.
                    mark = mark._replace(chunk=mark.chunk[: mark.offset + 1], following=following)
            if model.ends_sentence(mark):
                yield mark.place, end


class _MarkModel:
    """A classifier of two labels, as each predicate's lead for one of them, summed once for each distinct chunk."""

    def __init__(self, classifier: Classification, label: str, compose: bool) -> None:
        decoder, number = classifier.decoder, classifier.labels.index(label)
        leads = (decoder.weights[:, number] - decoder.weights[:, 1 - number]).tolist()
        self._leads = {predicate: leads[row] for predicate, row in decoder.rows.items()}
        self._wins_ties, self._compose, self._arguments = number == 0, compose, (classifier, label, compose)
        self._own, self._previous, self._next = map(Memo, (self._of_own, self._of_previous, self._of_next))

    def __reduce__(self) -> tuple[Any, ...]:
        return _MarkModel, self._arguments

    def ends_sentence(self, mark: Mark) -> bool:
        own = f"{mark.chunk[: mark.offset]} {mark.chunk[mark.offset :]}"
        lead = self._own[own] + self._previous[mark.previous] + self._next[mark.following]
        return lead > 0 or (lead == 0 and self._wins_ties)

    def _of_own(self, parts: str) -> float:
        head, tail = self._form(parts).split(" ")
        return self._lead(marks.own_chunk(head, tail) + marks.own_sizes(head, tail))

    def _of_previous(self, chunk: str) -> float:
        return self._lead(marks.previous_chunk(self._form(chunk)))

    def _of_next(self, chunk: str) -> float:
        form = self._form(chunk)
        return self._lead(marks.next_chunk(form) + marks.next_initial(form))

    def _form(self, text: str) -> str:
        return composed(text) if self._compose else text

    def _lead(self, predicates: list[str]) -> float:
        return sum(map(self._leads.get, predicates, repeat(0.0)))


def _matched(pattern: re.Pattern[str], line: str, start: int) -> str:
    return match[0] if (match := pattern.match(line, start)) else ""


def _ends_by_rule(line: str) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(line):
        yield start + max(len(line[start:end].rstrip(f"{CLOSERS} ")) - 1, 0), end


def _with_whole_stops(line: str, ends: Iterable[tuple[int, int]]) -> Iterator[tuple[int | None, int]]:
    """Say where a space should set off each sentence's stop: before all of `?!`, and nowhere for a row of dots."""
    start = 0
    for last, end in ends:
        first = start + len(line[start : last + 1].rstrip(MARKS))
        is_attached = start < first <= last and line[first - 1] != " " and not line.startswith("...", first)
        yield first if is_attached else None, end
        start = end


def _broken(text: str, ends: Iterable[tuple[int | None, int]]) -> str:
    """Put a space at each pair's first place, if it has one, and a line end at its second."""
    parts, start = [], 0
    for stop, end in ends:
        parts.append(text[start:end] if stop is None else f"{text[start:stop]} {text[stop:end]}")
        start = end
    return "\n".join([*parts, text[start:]])
