"""A person who is named in full helps to find the same surname elsewhere in that text."""

from collections.abc import Sequence
from itertools import compress, count, pairwise

import numpy as np

from jflexcrfs.support.arrays import Floats, Lengths, bounds_of
from jflexcrfs.support.text import Memo
from jvntagger.arabic.classes import WordClasses
from jvntagger.doc import ENTITY, WORD, Doc
from jvntagger.features.scorer import Columns
from jvntagger.spans import OUTSIDE

RECALLED = "recalled"  # The column that says whether a token is such a surname.
RECALL_SCORE = 5.0

_WITH_CLITICS = Memo(
    lambda form: [
        form,
        "و" + form,
        "ف" + form,
        "ب" + form,
        "ل" + form.removeprefix("ا" * form.startswith("ال")),
    ]
)


class Recall:
    """The scorer that favours a person's opening at each recalled token."""

    def __init__(self, labels: Sequence[str], person: str) -> None:
        self._row = RECALL_SCORE * (np.array(labels) == f"B-{person}")

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        """Give a row for each token."""
        return np.outer(np.array(columns[RECALLED], float), self._row)


def missed_mentions(labelled: Doc, person: str, classes: WordClasses) -> list[int]:
    """Give the tokens that are no person, yet repeat the last word of a full name in their text."""
    words, tags, opening, inside = labelled[WORD], labelled[ENTITY], f"B-{person}", f"I-{person}"
    missed: list[int] = []
    for start, end in pairwise(labelled.text_bounds().tolist()):
        own = [*tags[start:end], OUTSIDE]
        if inside in own:
            lasts = {
                words[start + at] for at, tag in enumerate(own) if tag == inside and own[at + 1] != inside
            }
            forms = set().union(*map(_WITH_CLITICS.__getitem__, lasts))
            again = compress(count(start), map(forms.__contains__, words[start:end]))
            missed += (
                at
                for at in again
                if tags[at] != opening
                and tags[at][0] != "I"
                and (words[at] in lasts or classes.split(words[at]).clitics)
            )
    return missed


def sentences_with(tokens: Doc, places: list[int]) -> tuple[Doc, list[int]]:
    """Give the sentences that hold some tokens, with those RECALLED, and where each of their tokens was."""
    bounds, recalled = bounds_of(tokens.lengths), set(places)
    numbers = np.unique(bounds.searchsorted(places, "right") - 1)
    starts, ends = bounds[numbers].tolist(), bounds[numbers + 1].tolist()
    kept = [at for start, end in zip(starts, ends, strict=True) for at in range(start, end)]
    columns = {name: list(map(tokens[name].__getitem__, kept)) for name in tokens.columns}
    lengths = np.diff(bounds)[numbers].tolist()
    return Doc(lengths=lengths, columns=columns | {RECALLED: list(map(recalled.__contains__, kept))}), kept
