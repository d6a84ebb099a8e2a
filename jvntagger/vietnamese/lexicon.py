"""The user's own words: each is kept whole and gets one of its listed tags, with no retraining."""

import copy
import os
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import compress, count

import numpy as np

from jflexcrfs.support.arrays import Floats, Lengths
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import composed
from jvntagger.doc import WORD
from jvntagger.features import Scorer
from jvntagger.features.labeller import FORBIDDEN, WordScorer
from jvntagger.features.scorer import Columns
from jvntagger.formats.layout import TAG_HEADERS, check_order
from jvntagger.formats.lists import list_cells, read_list
from jvntagger.stage import Some
from jvntagger.vietnamese.atom_attributes import INSIDE
from jvntagger.vietnamese.dictionary import dictionary_entry
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.spelling import respell
from jvntagger.vietnamese.wordlist import KEYS, word_keys

APART = "|"


class Lexicon:
    """Words with their tags, and phrases with `|` between the syllables that are to stay `apart`.

        Lexicon({"trà sữa": "N", "ship": ["N", "V"]}, apart=["học sinh | học"])

    Words match in any letter case and any placement of tone marks. Where one is listed in two letter cases,
    as `Nam` and `nam`, a word that is written as one of them gets that one's tags.
    """

    def __init__(
        self, tags: Mapping[str, str | Iterable[str]] | None = None, *, apart: Iterable[str] = ()
    ) -> None:
        if isinstance(apart, str):
            raise TypeError("expected a list of phrases to keep apart, found one string")
        self.tags = {
            word: tuple(listed.replace(",", " ").split() if isinstance(listed, str) else listed)
            for word, listed in (tags or {}).items()
        }
        for word in (word for word, listed in self.tags.items() if not listed or not word.strip()):
            raise FormatError(f"expected a word with its tags, found {excerpt(word)} with {self.tags[word]}")
        self._phrases = [_sides(phrase) for phrase in apart]
        self.words = list(self.tags)
        whole = set(map(word_keys, self.words))
        for keys in (keys for keys in (sum(sides, ()) for sides in self._phrases) if keys in whole):
            raise FormatError(f"{excerpt(' '.join(keys))} is listed both as one word and as apart")

    @classmethod
    def read(cls, paths: StrPath | Iterable[StrPath], encoding: str = "utf-8") -> "Lexicon":
        """Read files that have, on each line, a word and its tags or a phrase with `|`."""
        tags: dict[str, list[str]] = {}
        apart = []
        for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
            entries = read_list(path, _entry_or_phrase, "words with tags", encoding)
            if entries[0][1] and TAG_HEADERS.fullmatch(entries[0][1][0]):
                del entries[0]
            apart += [phrase for phrase, listed in entries if not listed]
            entries = [entry for entry in entries if entry[1]]
            check_order([word for word, _ in entries], [tag for _, listed in entries for tag in listed], path)
            word = ""
            for named, listed in entries:
                word = named or word  # A line that starts with a tab adds tags.
                tags.setdefault(word, []).extend(listed)
        return cls(tags, apart=apart)

    def applied(self, stage: Some) -> Some:
        """Give a copy of a segmenter or a tagger that obeys this lexicon."""
        if stage.language != "vi":
            raise UsageError(f"a lexicon is for Vietnamese, and has no use in the task {stage.task!r}")
        is_segmenter = isinstance(stage, Segmenter)
        if not (self._phrases if is_segmenter else self.tags):
            return stage
        if is_segmenter and INSIDE not in stage.labels:
            raise UsageError(f"{stage.folder.path}: a folder of JVnSegmenter's cannot keep syllables apart")
        scorer = _Apart(self._phrases, stage.labels) if is_segmenter else self._tag_scorer(stage.labels)
        bound = copy.copy(stage)
        bound.labeller = stage.labeller.plus(scorer)
        return bound

    def _tag_scorer(self, labels: tuple[str, ...]) -> Scorer:
        """The table has a row for each distinct set of allowed tags. The first allows them all."""
        allowed: dict[str | tuple[str, str], frozenset[str]] = {}
        for word, listed in self.tags.items():
            for tag in (tag for tag in listed if tag not in labels):
                raise FormatError(
                    f"the lexicon gives {excerpt(word)} the tag {excerpt(tag)}, which the model lacks; "
                    f"its tags are {' '.join(sorted(labels))}"
                )
            for key in _lookups(word):
                allowed[key] = allowed.get(key, frozenset()).union(listed)
        numbers = {
            tags: row for row, tags in enumerate(dict.fromkeys([frozenset(labels), *allowed.values()]))
        }
        table = np.where([[label in tags for label in labels] for tags in numbers], 0.0, FORBIDDEN)
        return WordScorer(table, partial(_row_of, {key: numbers[tags] for key, tags in allowed.items()}))


class _Apart:
    """Forbids a segmenter to join atoms across the `|` of a phrase."""

    def __init__(self, phrases: Iterable[list[tuple[str, ...]]], labels: tuple[str, ...]) -> None:
        self._size, self._inside = len(labels), labels.index(INSIDE)
        # For the first atom after each `|`: the number of the phrase's atoms before it, and all of them.
        self._places: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
        for sides in phrases:
            for at in range(1, len(sides)):
                self._places.setdefault(sides[at][0], []).append((sum(map(len, sides[:at])), sum(sides, ())))

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        keys = tuple(map(KEYS.__getitem__, columns[WORD]))
        scores = np.zeros((len(keys), self._size))
        for at in compress(count(), map(self._places.__contains__, keys)):
            for before, phrase in self._places[keys[at]]:
                if before <= at and keys[at - before : at - before + len(phrase)] == phrase:
                    scores[at, self._inside] = FORBIDDEN
        return scores


def _sides(phrase: str) -> list[tuple[str, ...]]:
    sides = list(map(word_keys, phrase.split(APART)))
    if len(sides) < 2 or not all(sides):
        raise FormatError(f"expected syllables on both sides of {APART}, found {excerpt(phrase)}")
    return sides


def _entry_or_phrase(line: str) -> tuple[str, list[str]] | None:
    """Give a word and its tags, or a phrase and none."""
    cells = list_cells(line)
    if len(cells) == 1 and APART in cells[0]:
        _sides(cells[0])
        return cells[0], []
    entry = dictionary_entry(line)
    return entry if entry and entry[1] else None


def _lookups(word: str) -> tuple[tuple[str, str], str]:
    """Give a word's key with the case of its first letter, and then without."""
    written = composed(" ".join(word.replace("_", " ").split()))
    key = respell(written)
    return (key, "upper" if written[:1].isupper() else "lower"), key


def _row_of(rows: Mapping[str | tuple[str, str], int], word: str) -> int:
    cased, key = _lookups(word)
    return rows.get(cased, rows.get(key, 0))
