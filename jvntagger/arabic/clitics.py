"""The tokeniser, which splits conjunctions, prepositions and pronouns off written words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Floats, Lengths
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.attributes import word_attributes
from jvntagger.arabic.classes import FIELDS, WordClasses, proclitic_lengths
from jvntagger.arabic.spelling import fold, is_arabic, normalize, without_letters
from jvntagger.features import WORD, Attribute, Labeller, Values
from jvntagger.features.labeller import load_decoder
from jvntagger.ner.stage import BASE_OPTIONS, Stage, window

STAGE = Stage(
    "arabic-clitics",
    [*window("w", -1, 0, 1), *window("affixes ends cuts classes", 0), *window("lead", -1, 0, 1)],
    replace(BASE_OPTIONS, sigma_square=4, num_iterations=60, margin=1, min_weight=0.08),
)
PROCLITICS = re.compile("[وف]?[بلكس]?")
ENCLITICS = ("ه", "ها", "هم", "هما", "هن", "ك", "كم", "كما", "كن", "نا", "ي", "ني")
_ODDS = [FIELDS.index(field) for field in ("ordinary", "verb", "person", "place")]


class Cut(NamedTuple):
    """How a word divides: the number of its one-letter proclitics, and the length of its pronoun."""

    proclitics: int
    enclitic: int

    @property
    def label(self) -> str:
        """The CRF's name for it."""
        return f"{self.proclitics}+{self.enclitic}"


def possible_cuts(form: str) -> list[Cut]:
    """Give the cuts that a folded form's letters allow, starting with no cut at all."""
    if not is_arabic(form):
        return [Cut(0, 0)]
    start = PROCLITICS.match(form)
    endings = [0, *(len(pronoun) for pronoun in ENCLITICS if form.endswith(pronoun))]
    return [
        Cut(before, after)
        for before in range(start.end() + 1 if start else 1)
        for after in endings
        if before + after < len(form)
    ]


class Tokenizer:
    """Splits clitics off the words of sentences. The article stays on its word, as in the paper."""

    def __init__(self, folder: StrPath, classes: WordClasses) -> None:
        self._classes = classes
        template = STAGE.saved_template(folder, _attributes(classes))
        decoder = load_decoder(folder, template)
        self._labeller = Labeller(decoder, template, partial(_forbid, decoder.labels))
        cuts = {cut.label: cut for cut in (Cut(before, after) for before in range(3) for after in range(4))}
        self._cuts = [cuts.get(label, Cut(0, 0)) for label in decoder.labels]

    def cuts(self, forms: Sequence[str], lengths: Lengths) -> list[Cut]:
        """Decide how each folded form of some consecutive sentences divides."""
        return [self._cuts[label] for label in self._labeller.label({WORD: forms}, lengths).tolist()]

    def pieces(self, word: str, cut: Cut) -> list[str]:
        """Divide a written word into normalised tokens: `للقاهرة` into `ل` and `القاهرة`."""
        spelling, form = normalize(word), fold(word)
        if not any(cut):
            return [spelling]
        if len(spelling) != len(form):  # Punctuation is attached, as in some corpora.
            spelling = form
        end = len(form) - cut.enclitic
        host = self._classes.host(form[:end], cut.proclitics)
        stem = host[: len(host) - end + cut.proclitics] + spelling[cut.proclitics : end]
        return [*spelling[: cut.proclitics], stem, *filter(None, [spelling[end:]])]

    def without_proclitics(self, words: Iterable[str]) -> dict[str, str]:
        """Judge written words each alone, and map those that have proclitics to the rest, as it is spelt."""
        doubtful = [word for word in set(words) if proclitic_lengths(fold(word))[-1]]
        forms = list(map(fold, doubtful))
        bare = {}
        for word, form, cut in zip(
            doubtful, forms, self.cuts(forms, [1] * len(forms)) if forms else (), strict=True
        ):
            if letters := min(cut.proclitics, proclitic_lengths(form)[-1]):
                swallowed = self._classes.host(form, letters).removesuffix(form[letters:])
                bare[word] = swallowed + without_letters(word, letters)
        return bare

    def split_sents(self, sentences: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        """Give the tokens of each word of each sentence. A word of marks alone has none."""
        words = list(chain.from_iterable(sentences))
        lengths = [sum(map(bool, map(fold, sentence))) for sentence in sentences]
        cuts = iter(self.cuts(list(filter(None, map(fold, words))), lengths))
        pieces = [self.pieces(word, next(cuts)) if fold(word) else [] for word in words]
        return regroup(pieces, list(map(len, sentences)))


def train_tokenizer(
    sentences: Iterable[tuple[Sequence[str], Sequence[Cut]]], folder: StrPath, classes: WordClasses
) -> None:
    """Learn from sentences of folded forms with their cuts, and save the CRF in a folder."""
    template = STAGE.template(_attributes(classes))
    sequences = ((template.contexts({WORD: forms}), [cut.label for cut in cuts]) for forms, cuts in sentences)
    STAGE.save(folder, STAGE.fit(sequences))


def _attributes(classes: WordClasses) -> dict[str, Attribute]:
    return word_attributes(classes) | {"cuts": Attribute(partial(_evidence, classes))}


def _evidence(classes: WordClasses, form: str) -> Values:
    """For each possible cut: what remains, how much commoner it is than the whole word, and its kind."""
    values = []
    whole = classes.frequency(form)
    for before, after in possible_cuts(form)[1:]:
        end = len(form) - after
        stem = classes.host(form[:end], before)
        if after and stem.endswith("ت"):
            stem = max(stem, stem[:-1] + "ة", key=classes.frequency)
        clitics = f"{form[:before]}_{form[end:]}"
        values += [f"{before}+{after}={stem}", clitics]
        if (row := classes.rows.get(stem)) is None:
            values.append(f"{before}+{after}?")
        else:
            gain = max(-3, min(5, (classes.frequency(stem) - whole) // 2))
            ordinary, verb, *names = classes.numbers[row, _ODDS].tolist()
            values += [f"{clitics}f{gain}", f"{before}+{after}f{gain}", f"{clitics}v{verb}"]
            values += [
                f"{before}+{after}o{ordinary // 2}l{min(len(stem), 4)}",
                f"{before}+{after}n{max(names)}",
            ]
    return values


def _forbid(labels: tuple[str, ...], form: str) -> Floats:
    allowed = {cut.label for cut in possible_cuts(form)}
    return np.array([0.0 if label in allowed else -1e6 for label in labels])
