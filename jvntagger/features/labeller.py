"""Scorers and a decoder at work on columns of tokens."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, Protocol

import numpy as np

from jflexcrfs.chain import Chain
from jflexcrfs.decoder import Decoder
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.posteriors import label_marginals
from jflexcrfs.support.arrays import Floats, Ints, Lengths
from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jflexcrfs.viterbi import best_labels
from jvntagger.doc import WORD
from jvntagger.features.folder import StageFolder
from jvntagger.features.scorer import Columns, TemplateScorer
from jvntagger.features.tables import build_tables
from jvntagger.features.template import Template

FORBIDDEN = -1e9  # A score that no other evidence can make up for.


class Scorer(Protocol):
    """One source of evidence. It must be picklable, and safe for threads to share."""

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row for each token of consecutive sentences, with a score for each of the model's labels."""


class WordScorer:
    """Scores each word by itself: `row_of` gives the number of its row in `table`."""

    def __init__(self, table: Floats, row_of: Callable[[str], int]) -> None:
        self._table, self._rows = table, Memo(row_of)

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give each word's row."""
        words = columns[WORD]
        return self._table.take(np.fromiter(map(self._rows.__getitem__, words), np.intp, len(words)), 0)


class Labeller:
    """Labels sentences by the sum of a template's scores and any others'. It can be pickled, and threads may share it.

    Any number of sentences are given together: `columns` maps each column's name to the tokens of all of
    them, end to end, and `lengths` says how many each has.
    """

    def __init__(
        self, decoder: Decoder, template: Template, others: Sequence[Scorer] = (), temperature: float = 1
    ) -> None:
        self.labels, self.order = decoder.labels, decoder.order
        self._decoder, self._template, self._others = decoder, template, tuple(others)
        self._temperature = temperature
        self._scorer = TemplateScorer(template, decoder.tables, decoder.weights)

    def __reduce__(self) -> tuple[Any, ...]:
        return Labeller, (self._decoder, self._template, self._others, self._temperature)

    @classmethod
    def load(cls, folder: StrPath, template: Template) -> "Labeller":
        """Open a CRF or MaxEnt folder, given the template that `read_template(folder).bind(...)` made."""
        return cls(StageFolder(folder).decoder_for(template), template)

    @classmethod
    def of(cls, model: Model, options: Options, template: Template) -> "Labeller":
        """Use a model that is in memory."""
        return cls(Decoder.of(model, options, partial(build_tables, template)), template)

    def plus(self, *scorers: Scorer, temperature: float = 1) -> "Labeller":
        """Give a labeller that adds further scores to this one's. Its confidences divide the sum by `temperature`."""
        more = object.__new__(Labeller)  # It shares the template's memory of words, which is slow to set up.
        vars(more).update(
            vars(self), _others=self._others + scorers, _temperature=self._temperature * temperature
        )
        return more

    @property
    def predicates(self) -> Collection[str]:
        """The names that the template's weights have."""
        return self._decoder.rows.keys()

    def weights_of(self, predicate: str) -> Floats | None:
        """Give a predicate's weight for each label, or None if the model lacks it."""
        row = self._decoder.rows.get(predicate)
        return None if row is None else self._decoder.weights[row]

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row of scores for each token, one for each label."""
        scores = self._scorer.scores(columns, lengths)
        for scorer in self._others:
            scores += scorer.scores(columns, lengths)
        return scores

    def label(self, columns: Columns, lengths: Lengths) -> Ints:
        """Give each token's best label, as an index into `labels`."""
        parts = [best_labels(self._decoder.chain, *batch) for batch in self._scored(columns, lengths)]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def best(self, scores: Floats, lengths: Lengths) -> Ints:
        """Give the best labels for some rows of `scores`, where the scorers read tokens that get no label."""
        return best_labels(self._decoder.chain, self._decoder.state_scores(scores), lengths)

    def tag(self, columns: Columns, lengths: Lengths) -> list[str]:
        """Give each token's best label."""
        return self._decoder.names(self.label(columns, lengths))

    def tag_with_confidence(self, columns: Columns, lengths: Lengths) -> tuple[list[str], list[float]]:
        """Give each token's best label, and that label's probability."""
        tags, confidences = [], []
        moves = self._decoder.chain
        tempered = Chain(moves.edges / self._temperature, moves.initial / self._temperature)
        for scores, sizes in self._scored(columns, lengths):
            best = best_labels(moves, scores, sizes)
            marginals = label_marginals(tempered, scores / self._temperature, sizes)
            tags += self._decoder.names(best)
            confidences += np.minimum(marginals[np.arange(len(best)), best], 1.0).tolist()
        return tags, confidences

    def tag_sents(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """Label sentences, when the scorers read only their words."""
        lengths = list(map(len, sentences))
        return regroup(self.tag({WORD: list(chain.from_iterable(sentences))}, lengths), lengths)

    def _scored(self, columns: Columns, lengths: Lengths) -> Iterator[tuple[Floats, Lengths]]:
        """Yield the state scores and the lengths of a few sentences at a time, so that memory stays bounded."""
        if len(lengths) <= 1:
            yield self._decoder.state_scores(self.scores(columns, lengths)), lengths
            return
        start = 0
        for sizes in batched(lengths, self._decoder.batch_tokens, int):
            end = start + sum(sizes)
            part = {name: column[start:end] for name, column in columns.items()}
            yield self._decoder.state_scores(self.scores(part, sizes)), sizes
            start = end
