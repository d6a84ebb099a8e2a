"""Joining atoms into words."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jvntagger.features import WORD, Labeller, model_folder, read_template
from jvntagger.segment.attributes import ATTRIBUTES, BEGIN, INSIDE, KNOWN, LIST_FILES, TASK, columns_of
from jvntagger.shipped import shipped_model
from jvntagger.vietnamese.atoms import ATOMS
from jvntagger.vietnamese.wordlist import KEYS, FixedWords, WordList, open_dashes

FORBIDDEN = -1e9

_CAN_JOIN = Memo(lambda atom: KEYS[atom].isalpha())


class Segmenter:
    """Cuts sentences into words. Only syllables are ever joined. It can be pickled, and threads may share it."""

    def __init__(self, labeller: Labeller, lists: Mapping[str, WordList]) -> None:
        if not {BEGIN, INSIDE} <= set(labeller.labels):
            raise FormatError(
                f"a segmenter needs the labels {BEGIN} and {INSIDE}, and so words of several syllables"
            )
        self._labeller, self._lists, self._inside = labeller, lists, labeller.labels.index(INSIDE)

    @classmethod
    def load(cls, model_dir: StrPath | None = None) -> "Segmenter":
        """Open a segmenter's folder or, if none is named, the shipped one."""
        folder = model_folder(shipped_model(TASK) if model_dir is None else model_dir)
        template = read_template(folder, TASK).bind(ATTRIBUTES)
        lists = {
            name: WordList.load(os.path.join(folder, file))
            for name, file in LIST_FILES.items()
            if name in template.columns
        }
        return cls(Labeller.load(folder, template), lists)

    def words(
        self, sentences: Iterable[str], joiner: str = " ", fixed: FixedWords | None = None
    ) -> list[list[str]]:
        """Give the words of each sentence, with `joiner` between their syllables."""
        find, known = ATOMS.__getitem__, self._lists.get(KNOWN)

        def cut(sentence: str) -> list[str]:
            atoms = list(chain.from_iterable(map(find, sentence.split())))
            if known and ("-" in sentence or "/" in sentence):
                atoms = open_dashes(atoms, known)
            return fixed.merge(sentence, atoms, joiner) if fixed else atoms

        batches = batched(map(cut, sentences), self._labeller.batch_tokens)
        return [words for batch in batches for words in self._join(batch, joiner)]

    def joins(self, sentences: Sequence[Sequence[str]]) -> Ints:
        """Say, for each atom of consecutive sentences, whether it continues the word before it."""
        columns, lengths = columns_of(sentences, self._lists), list(map(len, sentences))
        atoms = columns[WORD]
        scores = self._labeller.scores(columns, lengths)
        allowed = np.fromiter(chain(map(_CAN_JOIN.__getitem__, atoms), [False]), bool, len(atoms) + 1)
        allowed[1:] &= allowed[:-1]
        allowed[bounds_of(lengths)] = False
        scores[~allowed[:-1], self._inside] = FORBIDDEN
        return self._labeller.best(scores, lengths) == self._inside

    def _join(self, sentences: list[list[str]], joiner: str) -> list[list[str]]:
        joins = self.joins(sentences)
        parts = [""] * (2 * len(joins))
        parts[::2] = np.array(["\n", joiner], object).take(joins).tolist()
        parts[1::2] = chain.from_iterable(sentences)
        words = "".join(parts).split("\n")[1:]
        if len(sentences) == 1:
            return [words]
        return regroup(words, np.diff(bounds_of(~joins)[bounds_of(list(map(len, sentences)))]).tolist())
