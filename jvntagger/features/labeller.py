"""A model folder at work: its template and its weights, applied to columns of tokens."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from jflexcrfs.decoder import Decoder
from jflexcrfs.formats.folder import open_folder
from jflexcrfs.formats.modelfile import parse_crf, write_crf_folder
from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.formats.sections import MAXENT_RULE, Section
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.posteriors import label_marginals
from jflexcrfs.support.arrays import Floats, Ints, Lengths
from jflexcrfs.support.batching import batched
from jflexcrfs.support.reading import StrPath
from jflexcrfs.viterbi import best_labels
from jflexcrfs.writing import write_text
from jmaxent.modelfile import parse_maxent, write_maxent
from jmaxent.options import format_maxent_options
from jvntagger.features.scorer import Columns, Scorer
from jvntagger.features.tables import build_tables
from jvntagger.features.template import WORD, Template
from jvntagger.features.templatefile import write_template
from jvntagger.features.tokentypes import Adjustment

MAXENT_DECIMALS = 6


class Labeller:
    """Labels sentences with a template and a model. It can be pickled, and threads may share it.

    Sentences are given together: `columns` maps each column's name to the tokens of all of them, end to
    end, and `lengths` says how many each has. Keep a call near `batch_tokens`, to bound its memory.
    """

    def __init__(self, decoder: Decoder, template: Template, adjust: Adjustment | None = None) -> None:
        self.decoder, self.template, self._adjust = decoder, template, adjust
        self.labels, self.batch_tokens = decoder.labels, decoder.batch_tokens
        self._scorer = Scorer(template, decoder.tables, decoder.weights, adjust)

    def __reduce__(self) -> tuple[Any, ...]:
        return Labeller, (self.decoder, self.template, self._adjust)

    @classmethod
    def load(cls, folder: StrPath, template: Template) -> "Labeller":
        """Open a CRF or MaxEnt folder, given the template that `read_template(folder).bind(...)` made."""
        return cls(load_decoder(folder, template), template)

    @classmethod
    def of(cls, model: Model, options: Options, template: Template) -> "Labeller":
        """Use a model that is in memory."""
        return cls(Decoder.of(model, options, partial(build_tables, template)), template)

    def label(self, columns: Columns, lengths: Lengths) -> Ints:
        """Give each token's best label, as an index into `labels`."""
        return self.best(self.scores(columns, lengths), lengths)

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row of scores for each token, one for each label."""
        return self._scorer.scores(columns, lengths)

    def best(self, scores: Floats, lengths: Lengths) -> Ints:
        """Give the best labels for some scores, which the caller may have changed."""
        return best_labels(self.decoder.chain, self.decoder.state_scores(scores), lengths)

    def marginals(self, scores: Floats, lengths: Lengths) -> Floats:
        """Give each token's probability for each label."""
        return label_marginals(self.decoder.chain, self.decoder.state_scores(scores), lengths)

    def tag_sents(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """Label any number of sentences, when the template reads only their words."""
        if len(sentences) == 1:
            lengths = [len(sentences[0])]
            return self.decoder.name(self.label({WORD: sentences[0]}, lengths), lengths)
        tags = []
        for batch in batched(sentences, self.batch_tokens):
            lengths = list(map(len, batch))
            tags += self.decoder.name(self.label({WORD: list(chain.from_iterable(batch))}, lengths), lengths)
        return tags


def load_decoder(
    folder: StrPath, template: Template | None, parse: Callable[[Sequence[Section]], Model] | None = None
) -> Decoder:
    """Open a folder's model, of either kind unless `parse` insists on one, with tables for a template."""
    path, options = open_folder(folder)
    if template is None:
        return Decoder.load(path, options, parse or _parse_either)
    description = repr(
        [(kind, item.column, item.flags) for kind, item in template.attributes.items()] + template.names
    )
    return Decoder.load(path, options, parse or _parse_either, (description, partial(build_tables, template)))


def save_model(folder: StrPath, model: Model, options: Options, task: str, entries: Sequence[str]) -> None:
    """Write a model, its options and its template into a folder, which should be a `staging` one."""
    os.makedirs(folder, exist_ok=True)
    if model.order:
        write_crf_folder(model, options, folder)
    else:
        write_maxent(model, os.path.join(folder, options.model_file), decimals=MAXENT_DECIMALS)
        write_text(os.path.join(folder, OPTION_FILE), format_maxent_options(options))
    write_template(folder, task, entries)


def _parse_either(sections: Sequence[Section]) -> Model:
    return (parse_maxent if sections[0].rule == MAXENT_RULE else parse_crf)(sections)
