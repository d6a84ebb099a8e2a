"""The tokeniser, which splits conjunctions, prepositions and pronouns off written words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Lengths
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.arabic.classes import FIELDS, WordClasses, proclitic_lengths
from jvntagger.arabic.spelling import fold, is_arabic, normalize, without_letters
from jvntagger.arabic.stage import BASE_OPTIONS, ArabicStage
from jvntagger.doc import TAG, Doc
from jvntagger.features import WORD, Attribute, Labeller, Scorer, Values, window
from jvntagger.features.labeller import FORBIDDEN, WordScorer
from jvntagger.formats.corpus import Dialect, Faults, Rows, syntactic_words
from jvntagger.formats.layout import XPOS_FIELD

PROCLITICS = re.compile("[وف]?[بلكس]?")
ENCLITICS = ("ه", "ها", "هم", "هما", "هن", "ك", "كم", "كما", "كن", "نا", "ي", "ني")
LONGEST_ENCLITIC = max(map(len, ENCLITICS))
_ENCLITIC = re.compile(f"(?:{'|'.join(ENCLITICS)})$")
_ODDS = [FIELDS.index(field) for field in ("ordinary", "verb", "person", "place")]


class Cut(NamedTuple):
    """How a word divides: the number of its one-letter proclitics, and the length of its pronoun."""

    proclitics: int
    enclitic: int

    @property
    def label(self) -> str:
        """The CRF's name for it."""
        return f"{self.proclitics}+{self.enclitic}"


_CUTS = {cut.label: cut for cut in (Cut(before, after) for before in range(3) for after in range(4))}


def possible_cuts(form: str) -> Sequence[Cut]:
    """Give the cuts that a folded form's letters allow, starting with no cut at all."""
    if not is_arabic(form):
        return _cuts_within(0, "", 1)
    start, pronoun = PROCLITICS.match(form), _ENCLITIC.search(form[-LONGEST_ENCLITIC:])
    return _cuts_within(start.end() if start else 0, pronoun[0] if pronoun else "", len(form))


@lru_cache(maxsize=1024)
def _cuts_within(proclitics: int, pronoun: str, length: int) -> tuple[Cut, ...]:
    """Forms share their cuts, given the most proclitics and the longest pronoun that they could have."""
    endings = [0, *(len(one) for one in ENCLITICS if pronoun.endswith(one))]
    return tuple(
        Cut(before, after) for before in range(proclitics + 1) for after in endings if before + after < length
    )


def nearest_cut(tokens: Sequence[str]) -> Cut:
    """Give the cut that comes nearest to a treebank's folded tokens of one written word."""
    *front, last = tokens
    enclitic = len(last) if front and last in ENCLITICS else 0
    hosts = front if enclitic else tokens
    proclitics = next(at for at, token in enumerate(hosts) if len(token) > 1 or at == len(hosts) - 1)
    return max(
        cut
        for cut in possible_cuts("".join(tokens))
        if cut.proclitics <= proclitics and cut.enclitic in (0, enclitic)
    )


def written_words(rows: Rows) -> list[Rows]:
    """Group a treebank's Arabic tokens that have no space between them, and leave out those of marks alone."""
    words: list[Rows] = []
    is_open, range_end = False, 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if not row[0].isdecimal():
            range_end = int(last) if first.isdecimal() and last.isdecimal() else range_end
            continue
        if form := fold(row[1]):
            if not (is_open and is_arabic(form) and is_arabic(fold(words[-1][0][1]))):
                words.append([])
            words[-1].append(row)
        is_open = bool(words) and ("SpaceAfter=No" in row[-1] or int(first) < range_end)
    return words


def _words_and_cuts(rows: Rows, field: int) -> tuple[list[str], list[str]]:
    """Read cuts off a treebank's tokens, unless its tags are cuts already."""
    if all(row[XPOS_FIELD] in _CUTS for row in rows):
        return syntactic_words(rows, XPOS_FIELD)
    words = [[fold(row[1]) for row in word] for word in written_words(rows)]
    return list(map("".join, words)), [nearest_cut(tokens).label for tokens in words]


class CliticSplitter(ArabicStage):
    """Labels written words with their cuts, and splits them. The article stays on its word, as in the paper."""

    task, shipped = "arabic-clitics", "ner/tokenizer"
    entries = (*window("w", -1, 0, 1), *window("affixes ends cuts classes", 0), *window("lead", -1, 0, 1))
    options = replace(BASE_OPTIONS, sigma_square=4, num_iterations=60, margin=1, min_weight=0.08)
    dialect = Dialect(conllu_words=_words_and_cuts)

    def attributes(self) -> Mapping[str, Attribute]:
        return {**super().attributes(), "cuts": Attribute(partial(_evidence, self.classes))}

    def scorers(self, labeller: Labeller) -> Sequence[Scorer]:
        """Forbid the cuts that a word's letters rule out. The table has a row for each set of labels, as bits."""
        if not _CUTS.keys() >= set(labeller.labels):
            raise FormatError(f"{self.folder.path}: the labels must be cuts, such as 1+0")
        size = len(labeller.labels)
        is_allowed = (np.arange(1 << size)[:, None] >> np.arange(size)) & 1
        return [WordScorer(np.where(is_allowed, 0.0, FORBIDDEN), partial(_allowed_labels, labeller.labels))]

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        for label in set(corpus[TAG]) - _CUTS.keys():
            raise FormatError(
                f"expected a treebank in CoNLL-U, or words with cuts such as 1+0, found the tag {excerpt(label)}"
            )
        return corpus

    def cuts(self, forms: Sequence[str], lengths: Lengths) -> list[Cut]:
        """Decide how each folded form of some consecutive sentences divides."""
        return list(map(_CUTS.__getitem__, self.labeller.tag({WORD: forms}, lengths)))

    def pieces(self, word: str, cut: Cut) -> list[str]:
        """Divide a written word into normalised tokens: `للقاهرة` into `ل` and `القاهرة`."""
        spelling, form = normalize(word), fold(word)
        if not any(cut):
            return [spelling]
        if len(spelling) != len(form):  # Punctuation is attached, as in some corpora.
            spelling = form
        end = len(form) - cut.enclitic
        host = self.classes.host(form[:end], cut.proclitics)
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
                swallowed = self.classes.host(form, letters).removesuffix(form[letters:])
                bare[word] = swallowed + without_letters(word, letters)
        return bare

    def split_sents(self, sentences: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        """Give the tokens of each word of each sentence. A word of marks alone has none."""
        words = list(chain.from_iterable(sentences))
        lengths = [sum(map(bool, map(fold, sentence))) for sentence in sentences]
        cuts = iter(self.cuts(list(filter(None, map(fold, words))), lengths))
        pieces = [self.pieces(word, next(cuts)) if fold(word) else [] for word in words]
        return regroup(pieces, list(map(len, sentences)))


def _evidence(classes: WordClasses, form: str) -> Values:
    """For each possible cut: what remains, how much commoner it is than the whole word, and its classes."""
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


def _allowed_labels(labels: tuple[str, ...], form: str) -> int:
    return sum(1 << labels.index(cut.label) for cut in possible_cuts(form) if cut.label in labels)
