"""Written words with their tokens and tags, for training and scoring the tokeniser and the tagger.

They come from UD Arabic PUD, and from `text/arabic-morphology.tsv`, which has model-labelled classical sentences in
PUD's conventions. A row of it names a file of DATA/plain, a line and a stretch of that line, and labels each word:
`CCONJ+VERB+2` is one proclitic, a verb, and a pronoun of two letters. `text/arabic-morphology.txt` has short
sentences that a language model wrote and labelled.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ner_lessons import DEVELOPMENT_LINES, TEXT, plain_lines

from jvntagger.arabic.clitics import Cut, nearest_cut, written_words
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import TOKEN, fold, is_arabic, normalize
from jvntagger.formats import corpus

PUD = "arabic/morphology/ud-pud/ar_pud-ud-test.conllu.xz"
FOLDS, DEVELOPMENT, HELD_OUT = 5, 3, 4


class Word(NamedTuple):
    """A written word: its tokens, as `spelt` gives them, and their tags."""

    tokens: list[str]
    tags: list[str]

    @classmethod
    def of(cls, spelling: str, cut: Cut, tags: list[str]) -> "Word":
        """Divide a word."""
        end = len(spelling) - cut.enclitic
        pieces = [*spelling[: cut.proclitics], spelling[cut.proclitics : end], spelling[end:]]
        return cls(list(filter(None, pieces)), tags)

    @property
    def spelling(self) -> str:
        return "".join(self.tokens)

    @property
    def form(self) -> str:
        return "".join(map(fold, self.tokens))

    @property
    def cut(self) -> Cut:
        """The nearest cut that the tokeniser can make."""
        return nearest_cut(list(map(fold, self.tokens)))

    @property
    def tag(self) -> str:
        """The tag of what the clitics lean on."""
        return self.tags[self.cut.proclitics]


def spelt(token: str) -> str:
    """Give a word of Arabic letters in standard spelling, and fold any other token."""
    spelling, form = normalize(token), fold(token)
    return spelling if is_arabic(form) and len(spelling) == len(form) else form


def read_treebank(data: Path) -> list[list[Word]]:
    """Give the written words of each sentence of PUD."""
    return [
        [Word([spelt(row[1]) for row in word], [row[3] for row in word]) for word in written_words(rows)]
        for _, rows in corpus.read_treebank(data / PUD)
    ]


def read_classical(data: Path, *, held_out: bool = False) -> list[list[Word]]:
    """Give the classical sentences that are trained on, or those that are held out."""
    sentences = []
    for row in (TEXT / "arabic-morphology.tsv").read_text("utf-8").splitlines():
        name, line, start, end, labels = row.split("\t")
        if (int(line) % DEVELOPMENT_LINES == 0) == held_out:
            words = TOKEN.findall(plain_lines(data, name)[int(line) - 1][int(start) : int(end)])
            sentences.append([_labelled(*pair) for pair in zip(words, labels.split(), strict=True)])
    return sentences


def read_written() -> list[list[Word]]:
    """Give the sentences that were written for this project."""
    return [
        [Word(*(half.split("+") for half in word.split("/"))) for word in line.split()]
        for line in (TEXT / "arabic-morphology.txt").read_text("utf-8").splitlines()
    ]


def _labelled(word: str, label: str) -> Word:
    tags = label.split("+")
    enclitic = int(tags.pop()) if tags[-1].isdecimal() else 0
    return Word.of(spelt(word), Cut(len(tags) - 1, enclitic), tags + ["PRON"] * bool(enclitic))


def tagged_tokens(words: list[Word], morphology: Morphology) -> tuple[list[str], list[str]]:
    """Give a sentence's true tokens, spelt as the tokeniser spells them, and their tags."""
    tokens = []
    for word in words:
        pieces = morphology.tokenizer.pieces(word.spelling, word.cut)
        tokens += pieces if len(pieces) == len(word.tokens) else word.tokens
    return tokens, [tag for word in words for tag in word.tags]


def score(sentences: Sequence[list[Word]], morphology: Morphology) -> tuple[float, float]:
    """Give the percentage of words that are split as labelled, and of true tokens that are tagged so."""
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
