"""Tagged text as the finder reads it: the words, their keys, and a string with one letter for each."""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from jvntagger.valency.notation import PREPOSITION_BITS
from jvntagger.valency.spelling import fold, normalise

MAX_REMEMBERED = 200_000
STOPS = ".!?؟#"

# N noun, R name, O pronoun, A adjective, D adverb, T determiner, M number, V verb or auxiliary,
# I participle that may be an adjective, m detached می, p counted preposition, P any other, r را,
# k که, S other subordinator, C coordinator, x anything else. Punctuation is one of , : ; ( ) and ",
# and a full stop is the end of a sentence.
_UNIVERSAL = (
    "NOUN=N PROPN=R PRON=O ADJ=A ADV=D DET=T NUM=M VERB=V AUX=V ADP=P SCONJ=S CCONJ=C CONJ=C "
    'PUNCT=" SYM=" PART=x INTJ=x X=x'
)
_BIJANKHAN = (
    'N=N NP=N NN=M PRO=O QUA=T MQUA=T SPEC=T V=V P=P PP=D CON=S IF=S DELM=" SUBJ=. '
    "AR=x DEFAULT=x INT=x MORP=x MS=x OH=x OHH=x PS=x"
)
_CLASSES = dict(pair.split("=") for pair in f"{_UNIVERSAL} {_BIJANKHAN}".split())
_WORDS = {"را": "r", "که": "k", "می": "m", "نمی": "m", "و": "C", "یا": "C", "اما": "C", "ولی": "C"}
_WORDS |= {"،": ",", ",": ",", ":": ":", "؛": ";", ";": ";", "(": "(", ")": ")"} | dict.fromkeys(STOPS, ".")
_WITH_PRONOUN = re.compile("(برای|از)(?:م|ت|ش|مان|تان|شان)|(به)(?:ش|شان)|(ب)د(?:و|ان|انها)")

Token = tuple[str, str, str]  # The word, its key and its letter.
BREAK: Token = ("", "", ".")
Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """A function's recent results. A hit costs a third of one in `lru_cache`, and there is one a token."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MAX_REMEMBERED:
            self.clear()
        value = self[key] = self._function(key)
        return value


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


def make_token(word: str, tag: str) -> Token:
    """Give a tagged word its key and its letter."""
    key, letter = fold(normalise(word)), tag_letter(tag) or "x"
    if letter == "P":
        if joined := _WITH_PRONOUN.fullmatch(key):
            key = joined[1] or "به"
        letter = "p" if key in PREPOSITION_BITS else "P"
    elif key in ("مرا", "ترا", "انرا"):
        letter = "r"
    return word, key, _WORDS.get(key, letter)


_tokens: Memo[tuple[str, str], Token] = Memo(lambda pair: make_token(*pair))


def make_tokens(words: Iterable[str], tags: Iterable[str]) -> list[Token]:
    """Make the tokens of a sentence."""
    return list(map(_tokens.__getitem__, zip(words, tags, strict=True)))


def join_sentences(sentences: Iterable[tuple[int, list[Token]]]) -> Text:
    """Make a text of sentences, each given with its line number."""
    tokens: list[Token] = []
    lines: list[int] = []
    for line, sentence in sentences:
        tokens += (*sentence, BREAK)
        lines += [line] * (len(sentence) + 1)
    return Text.of(tokens, lines)
