"""Tagged text as the finder reads it: the words, their keys, and a string with one letter for each."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from operator import getitem, itemgetter
from typing import NamedTuple

from jflexcrfs.support.text import Memo
from jvntagger.persian.conjugation import DETACHED_MARKERS
from jvntagger.persian.spelling import fold, normalise
from jvntagger.valency.notation import PREPOSITION_BITS

STOPS = ".!?؟#"

# N noun, R name, O pronoun, A adjective, D adverb, T determiner, M number, V verb or auxiliary,
# I participle that may be an adjective, m detached می, p counted preposition, q one that ends in its pronoun,
# P any other, r را, k که, S other subordinator, C coordinator, x anything else. Punctuation is one of
# , : ; ( ) and ", and a full stop is the end of a sentence.
_UNIVERSAL = (
    "NOUN=N PROPN=R PRON=O ADJ=A ADV=D DET=T NUM=M VERB=V AUX=V ADP=P SCONJ=S CCONJ=C CONJ=C "
    'PUNCT=" SYM=" PART=x INTJ=x X=x'
)
_BIJANKHAN = (
    'N=N NP=N NN=M PRO=O QUA=T MQUA=T SPEC=T V=V P=P PP=D CON=S IF=S DELM=" SUBJ=. '
    "AR=x DEFAULT=x INT=x MORP=x MS=x OH=x OHH=x PS=x"
)
_CLASSES = dict(pair.split("=") for pair in f"{_UNIVERSAL} {_BIJANKHAN}".split())
_WORDS = {"را": "r", "که": "k", "و": "C", "یا": "C", "اما": "C", "ولی": "C"}
_WORDS |= {"،": ",", ",": ",", ":": ":", "؛": ";", ";": ";", "(": "(", ")": ")"}
_WORDS |= dict.fromkeys(STOPS, ".") | dict.fromkeys(DETACHED_MARKERS, "m")
_WITH_PRONOUN = re.compile("(برای|از)(?:م|ت|ش|مان|تان|شان)|به(?:ش|شان)|بد(?:و|ان|انها)")

Token = tuple[str, str, str]  # The word, its key and its letter.
BREAK: Token = ("", "", ".")


class Text(NamedTuple):
    """Whole sentences, end to end. `lines` gives each token's line in its file."""

    tokens: Sequence[Token]
    keys: list[str]
    shape: str
    lines: Sequence[int]

    @classmethod
    def of(cls, tokens: list[Token], lines: Sequence[int]) -> "Text":
        """Index some tokens. Breaks are added, so that looking just past either end is safe."""
        tokens += [BREAK] * 3
        shape = "".join(map(itemgetter(2), tokens))
        if "I" in shape:
            shape = re.sub("I{1,2}(?=m?V)", lambda run: "V" * len(run[0]), shape).replace("I", "A")
        return cls(tokens, list(map(itemgetter(1), tokens)), shape, lines)

    def words(self, start: int, end: int) -> str:
        """Give some tokens as they were written, with spaces between them."""
        return " ".join(map(itemgetter(0), self.tokens[start:end])).strip()


def tag_letter(tag: str) -> str | None:
    """Give the letter of a universal or Bijankhan tag, or None for any other."""
    tag = tag.upper()
    return "I" if tag.startswith("ADJ_INO") else _CLASSES.get(tag.partition("_")[0])


def make_token(tag: str, word: str) -> Token:
    """Give a tagged word its key and its letter."""
    key, letter = fold(normalise(word)), tag_letter(tag) or "x"
    if letter == "P" and key in PREPOSITION_BITS:
        letter = "p"
    elif letter == "P" and (joined := _WITH_PRONOUN.fullmatch(key)):
        key, letter = joined[1] or "به", "q"
    elif key in ("مرا", "ترا", "انرا"):
        letter = "r"
    return word, key, _WORDS.get(key, letter)


_tokens_by_tag = Memo(lambda tag: Memo(partial(make_token, tag)))


def make_tokens(words: Iterable[str], tags: Iterable[str]) -> list[Token]:
    """Make the tokens of a sentence."""
    return list(map(getitem, map(_tokens_by_tag.__getitem__, tags), words))


def join_sentences(sentences: Iterable[tuple[int, list[Token]]]) -> Text:
    """Make a text of sentences, each given with its line number."""
    tokens: list[Token] = []
    lines: list[int] = []
    for line, sentence in sentences:
        tokens += (*sentence, BREAK)
        lines += [line] * (len(sentence) + 1)
    return Text.of(tokens, lines)
