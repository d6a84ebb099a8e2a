"""UD Arabic PUD as written words, for training and scoring the tokeniser and the tagger."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jflexcrfs.support.reading import read_lines
from jvntagger.arabic.clitics import ENCLITICS, Cut, possible_cuts
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import fold, is_arabic
from jvntagger.formats.corpus import conllu_sentences

PUD = "morphology/ud-pud/ar_pud-ud-test.conllu.xz"
CLITICS = [*[""] * 40, *"وووبببللل" * 3, *["وب", "ول"] * 2, "ك", "ف", "فل"]
FOLDS, DEVELOPMENT, HELD_OUT = 5, 3, 4


class Word(NamedTuple):
    """A written word: its folded tokens and their tags."""

    tokens: list[str]
    tags: list[str]

    @property
    def form(self) -> str:
        return "".join(self.tokens)

    @property
    def cut(self) -> Cut:
        """The nearest cut that the tokeniser can make."""
        *front, last = self.tokens
        enclitic = len(last) if front and last in ENCLITICS else 0
        hosts = front if enclitic else self.tokens
        proclitics = next(at for at, token in enumerate(hosts) if len(token) > 1 or at == len(hosts) - 1)
        return max(
            cut for cut in possible_cuts(self.form) if cut[0] <= proclitics and cut[1] in (0, enclitic)
        )


def read_treebank(data: Path) -> list[list[Word]]:
    """Join the Arabic tokens that have no space between them."""
    sentences = []
    for _, rows in conllu_sentences(read_lines(data / PUD), PUD):
        words: list[Word] = []
        is_open = False
        for row in rows:
            if form := fold(row[1]):
                if not (is_open and is_arabic(form) and is_arabic(words[-1].form)):
                    words.append(Word([], []))
                words[-1].tokens.append(form)
                words[-1].tags.append(row[3])
            is_open = bool(words) and "SpaceAfter=No" in row[9]
        sentences.append(words)
    return sentences


def behind_clitics(names: Sequence[str]) -> Iterator[Word]:
    """Yield each name alone, or now and then behind proclitics."""
    pick = random.Random(0).choice
    for name in names:
        clitics = pick(CLITICS)
        yield Word([*clitics, name[1:] if clitics.endswith("ل") and name.startswith("ال") else name], [])


def in_context(names: Iterable[Word], sentences: Sequence[list[Word]]) -> Iterator[list[Word]]:
    """Put each name between the neighbours of one of the treebank's, which has too few of its own."""
    pick = random.Random(0).choice
    places = [(words, at) for words in sentences for at, word in enumerate(words) if word.tags[-1] == "PROPN"]
    for name in names:
        words, at = pick(places)
        yield [*words[max(at - 1, 0) : at], name, *words[at + 1 : at + 2]]


def with_conjunctions(sentences: Sequence[list[Word]]) -> Iterator[list[Word]]:
    """Put و before each word that has another proclitic, since the treebank seldom shows two together."""
    for words in sentences:
        for at, word in enumerate(words):
            if word.cut.proclitics == 1 and word.form[0] not in "وف":
                yield [*words[max(at - 1, 0) : at], Word(["و", *word.tokens], []), *words[at + 1 : at + 2]]


def tagged_tokens(words: list[Word], morphology: Morphology) -> tuple[list[str], list[str]]:
    """Give a sentence's true tokens, spelt as the tokeniser spells them, and their tags."""
    tokens = []
    for word in words:
        pieces = morphology.tokenizer.pieces(word.form, word.cut)
        tokens += pieces if len(pieces) == len(word.tokens) else word.tokens
    return tokens, [tag for word in words for tag in word.tags]


def score(sentences: Sequence[list[Word]], morphology: Morphology) -> tuple[float, float]:
    """Give the percentage of words that are split as in the treebank, and of true tokens that are tagged so."""
    words = [word for sentence in sentences for word in sentence]
    cuts = morphology.tokenizer.cuts([word.form for word in words], list(map(len, sentences)))
    split = [
        cut == word.cut and 1 + cut.proclitics + bool(cut.enclitic) == len(word.tokens)
        for word, cut in zip(words, cuts, strict=True)
    ]
    tokens, gold = zip(*(tagged_tokens(sentence, morphology) for sentence in sentences), strict=True)
    tagged = [
        tag == true
        for tags, truth in zip(morphology.tagger.tag_sents(tokens), gold, strict=True)
        for tag, true in zip(tags, truth, strict=True)
    ]
    return 100 * sum(split) / len(split), 100 * sum(tagged) / len(tagged)
