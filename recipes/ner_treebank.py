"""UD Arabic PUD as written words, for training and scoring the tokeniser and the tagger."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jvntagger.arabic.clitics import Cut, nearest_cut, written_words
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import fold
from jvntagger.formats import corpus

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
        return nearest_cut(self.tokens)


def read_treebank(data: Path) -> list[list[Word]]:
    """Give each sentence's written words."""
    return [
        [Word([fold(row[1]) for row in word], [row[3] for row in word]) for word in written_words(rows)]
        for _, rows in corpus.read_treebank(data / PUD)
    ]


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
