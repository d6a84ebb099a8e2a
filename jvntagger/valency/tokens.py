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
from jvntagger.doc import LINE, TAG, WORD, Doc
from jvntagger.persian.conjugation import DETACHED_MARKERS, built_in_conjugator
from jvntagger.persian.spelling import normalise, word_set
from jvntagger.persian.tagger import STOPS, standard_forms, word_keys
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
_WITH_PRONOUN = re.compile("(برای?|واس|از|به|باها)(?:م|ت|ش|مان|تان|شان|مون|تون|شون)|بد(?:و|ان|انها)")
_SPOKEN_PREPOSITIONS = {"برا": "برای", "واسه": "برای", "واس": "برای", "باها": "با", "تو": "در"}
_ALWAYS_PREPOSITIONS = ("درباره", "دربارهی", "درمورد", "درخصوص", "علیه", "نزد")
_WITH_RA = ("مرا", "ترا", "انرا")
_RECLASSED = frozenset((*_WORDS, *_WITH_RA, *_ALWAYS_PREPOSITIONS))  # Whatever their tags are.
CLAUSE_ENDS = '.,:;"()CSk'
PART_SEPARATOR = "\t"  # In a verb's key, between the words that were written as one.

# Participles that have become adjectives or nouns, and nouns that are spelled like a verb's form. A tagger
# often takes them for verbs, and they very seldom are.
DEVERBAL_ADJECTIVES = word_set(
    "زاده فرسوده آلوده آسوده افسرده آشفته آزرده آراسته پراکنده پژمرده پوسیده گندیده پلاسیده ورزیده سنجیده پسندیده "
    "نکوهیده شوریده فشرده گسترده پیچیده آکنده آمیخته وابسته برجسته وارسته پیراسته فریفته گداخته رسته ستوده "
    "برازنده درمانده پرورده بازمانده فرآورده برآورده برافروخته نسنجیده"
)
_NOUNS = word_set(
    "نمک برنج بخار بتن بدر نبرد بنام بساب بزی ببال بچه بلیس نوز ندر نساب نگز بجه نجو بتاز برغم مدار مبین "
    "مکش مدید مساز بازدید درخواست بازخواست بازپرداخت بازخرید بازخورد فرآیند درصد بازده برنده دربار "
    "نهم رستم میزان برهم برهه بدوی نسا بتنی"
)

Token = tuple[str, str, str]  # The word, its key and its letter.
BREAK: Token = ("", "", ".")


class TokenIndex(NamedTuple):
    """The tokens of a Doc with a break after each sentence, their keys, and their letters as one string."""

    tokens: Sequence[Token]
    keys: list[str]
    shape: str
    is_raw: bool

    @classmethod
    def of(cls, doc: Doc) -> "TokenIndex":
        """Index tagged words."""
        made = map(getitem, map(_tokens_by_tag.__getitem__, doc[TAG]), doc[WORD])
        tokens: list[Token] = []
        for length in doc.lengths:
            tokens += islice(made, length)
            tokens.append(BREAK)
        return cls.of_tokens(tokens, is_raw=bool(doc.texts))

    @classmethod
    def of_tokens(cls, tokens: list[Token], *, is_raw: bool = False) -> "TokenIndex":
        """Index tokens and breaks. More breaks are added, so that looking just past either end is safe."""
        tokens += [BREAK] * 4
        shape = "".join(map(itemgetter(2), tokens))
        if "I" in shape:
            shape = re.sub("I{1,2}(?=m?V)", lambda run: "V" * len(run[0]), shape).replace("I", "A")
        return cls(tokens, list(map(itemgetter(1), tokens)), shape, is_raw)

    def words(self, start: int, end: int) -> str:
        """Give some tokens with spaces between them: as a corpus has them, or raw ones in standard spelling."""
        words = map(itemgetter(0), self.tokens[start:end])
        return " ".join(map(standard_forms.__getitem__, words) if self.is_raw else words).strip()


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
    key, letter = word_keys[word], _letters[tag]
    if letter in "NRA" and key not in _RECLASSED:
        return word, key, letter
    if letter in "VI" and (key in DEVERBAL_ADJECTIVES or key in _NOUNS):
        letter = "N" if key in _NOUNS else "A"
    elif letter == "V":
        key = PART_SEPARATOR.join(built_in_conjugator().parts(normalise(word)))
    elif letter == "P" and _SPOKEN_PREPOSITIONS.get(key, key) in PREPOSITION_BITS:
        key, letter = _SPOKEN_PREPOSITIONS.get(key, key), "p"
    elif letter == "P" and (joined := _WITH_PRONOUN.fullmatch(key)):
        key, letter = _SPOKEN_PREPOSITIONS.get(joined[1], joined[1] or "به"), "q"
    elif key in _WITH_RA or (key == "رو" and letter in "Px"):
        letter = "r"
    elif key in ("نیز", "هم") and letter in "SC":
        letter = "D"  # "Also" opens no clause.
    elif key in _ALWAYS_PREPOSITIONS:
        letter = "P"
    return word, key, _WORDS.get(key, letter)


_letters: Memo[str] = Memo(lambda tag: tag_letter(tag) or "x")
_tokens_by_tag = Memo(lambda tag: Memo(partial(make_token, tag)))
