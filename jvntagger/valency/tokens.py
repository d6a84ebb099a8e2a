"""The index of tagged text that the finder reads: the words, their keys, and a string with one letter for each."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from operator import getitem, itemgetter
from typing import NamedTuple

import numpy as np

from jflexcrfs.support.arrays import bounds_of
from jflexcrfs.support.text import Memo
from jvntagger.doc import FORM, LINE, TAG, WORD, Doc
from jvntagger.persian.conjugation import DETACHED_MARKERS
from jvntagger.persian.spelling import fold, normalise
from jvntagger.persian.tagger import STOPS
from jvntagger.valency.notation import PREPOSITION_BITS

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


class TokenIndex(NamedTuple):
    """The tokens of a Doc with a break after each sentence, their keys, and their letters as one string."""

    tokens: Sequence[Token]
    keys: list[str]
    shape: str

    @classmethod
    def of(cls, doc: Doc) -> "TokenIndex":
        """Index tagged words. More breaks follow the last, so that looking just past either end is safe."""
        made = map(getitem, map(_tokens_by_tag.__getitem__, doc[TAG]), doc[FORM if FORM in doc else WORD])
        tokens: list[Token] = []
        for length in doc.lengths:
            tokens += islice(made, length)
            tokens.append(BREAK)
        tokens += [BREAK] * 3
        shape = "".join(map(itemgetter(2), tokens))
        if "I" in shape:
            shape = re.sub("I{1,2}(?=m?V)", lambda run: "V" * len(run[0]), shape).replace("I", "A")
        return cls(tokens, list(map(itemgetter(1), tokens)), shape)

    def words(self, start: int, end: int) -> str:
        """Give some tokens as they were written, with spaces between them."""
        return " ".join(map(itemgetter(0), self.tokens[start:end])).strip()


def token_lines(doc: Doc) -> list[int]:
    """Give the line of each token of a Doc's index."""
    if LINE in doc:
        return np.insert(np.array(doc[LINE], np.intp), bounds_of(doc.lengths)[1:], 0).tolist()
    lines = np.repeat(np.array([place.line for place in doc.places], np.intp), doc.text_lengths)
    return np.repeat(lines, np.array(doc.lengths, np.intp) + 1).tolist()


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
