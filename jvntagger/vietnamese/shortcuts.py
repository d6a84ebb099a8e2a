"""One-line calls with the shipped models, in the manner of NLTK and underthesea."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, overload

from jflexcrfs.support.errors import FormatError
from jvntagger.legacy.taggers import POSTagger
from jvntagger.pipeline import Pipeline
from jvntagger.shipped import TAGSETS, shipped_model
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.sentences import text_spans
from jvntagger.vietnamese.wordlist import FixedWords


def sent_tokenize(text: str) -> list[str]:
    """Give the sentences of a text. A line end always ends one."""
    return [text[start:end] for start, end in text_spans(text)]


@overload
def word_tokenize(text: str, format: None = None, *, fixed_words: Iterable[str] = ()) -> list[str]: ...


@overload
def word_tokenize(text: str, format: Literal["text"], *, fixed_words: Iterable[str] = ()) -> str: ...


def word_tokenize(
    text: str, format: str | None = None, *, fixed_words: Iterable[str] = ()
) -> list[str] | str:
    """Give the words of a text, with a space between syllables or, as `format="text"`, one string with `_`."""
    if format not in (None, "text"):
        raise FormatError(f"format must be None or 'text', not {format!r}")
    sentences = _segmenter().words(sent_tokenize(text), "_" if format else " ", FixedWords(fixed_words))
    words = [word for sentence in sentences for word in sentence]
    return " ".join(words) if format else words


def pos_tag(text: str | Iterable[str], *, tagset: str = "legacy") -> list[tuple[str, str]]:
    """Give `(word, tag)` for each word of a raw text, or of a list of words. `tagset` may be `universal`."""
    if not isinstance(text, str):
        words = list(text)
        return list(zip(words, _tagger(tagset).tag(words), strict=True))
    (sentences,) = _pipeline(tagset).analyse([text], " ")
    return [pair for sentence in sentences for pair in zip(sentence.words, sentence.tags, strict=True)]


@cache
def _segmenter() -> Segmenter:
    return Segmenter.load()


@cache
def _tagger(tagset: str) -> POSTagger:
    if tagset not in TAGSETS:
        raise FormatError(f"tagset must be {' or '.join(TAGSETS)}, not {tagset!r}")
    return POSTagger(shipped_model(TAGSETS[tagset]), exact=False)


@cache
def _pipeline(tagset: str) -> Pipeline:
    return Pipeline(_tagger(tagset), segmenter=_segmenter())
