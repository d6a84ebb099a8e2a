"""One-line calls with the shipped models, in the manner of NLTK and underthesea."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, overload

from jflexcrfs.support.errors import FormatError
from jvntagger.doc import TAG, WORD, Doc, checked_text
from jvntagger.pipeline import Pipeline
from jvntagger.tasks import TAGSETS, shipped_model
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.sentences import text_spans, visible
from jvntagger.vietnamese.tagger import Tagger, checked_words
from jvntagger.vietnamese.wordlist import FixedWords


def sent_tokenize(text: str) -> list[str]:
    """Give the sentences of a text. A line end always ends one."""
    return [text[start:end] for start, end in text_spans(visible(checked_text(text)))]


@overload
def word_tokenize(
    text: str, format: None = None, *, fixed_words: Iterable[str] = (), accurate: bool = False
) -> list[str]: ...


@overload
def word_tokenize(
    text: str, format: Literal["text"], *, fixed_words: Iterable[str] = (), accurate: bool = False
) -> str: ...


def word_tokenize(
    text: str, format: str | None = None, *, fixed_words: Iterable[str] = (), accurate: bool = False
) -> list[str] | str:
    """Give the words of a text, with a space between syllables or, as `format="text"`, one string with `_`."""
    if format not in (None, "text"):
        raise FormatError(f"format must be None or 'text', not {format!r}")
    segmenter = _segmenter(accurate)
    atoms = segmenter.cut(Doc([checked_text(text)]))
    words = segmenter.apply(
        atoms if isinstance(fixed_words, tuple) and not fixed_words else FixedWords(fixed_words)(atoms)
    )[WORD]
    return " ".join([word.replace(" ", "_") for word in words]) if format else words


def pos_tag(
    text: str | Iterable[str], *, tagset: str = "legacy", accurate: bool = False
) -> list[tuple[str, str]]:
    """Give `(word, tag)` for each word of a raw text, or of a list of words. `tagset` may be `universal`."""
    if isinstance(text, str):
        doc = _pipeline(tagset, accurate).run(Doc([checked_text(text)]))
    else:
        doc = _tagger(tagset, accurate).apply(Doc.of_words([checked_words(text)]))
    return list(zip(doc[WORD], doc[TAG], strict=True))


@cache
def _segmenter(accurate: bool) -> Segmenter:
    return _segmenter(False).accurate() if accurate else Segmenter.load()


@cache
def _tagger(tagset: str, accurate: bool) -> Tagger:
    if tagset not in TAGSETS:
        raise FormatError(f"tagset must be {' or '.join(TAGSETS)}, not {tagset!r}")
    return _tagger(tagset, False).accurate() if accurate else Tagger.load(shipped_model(TAGSETS[tagset]))


@cache
def _pipeline(tagset: str, accurate: bool) -> Pipeline:
    return Pipeline(_tagger(tagset, accurate), segmenter=_segmenter(accurate))
