"""One-line calls with the shipped models, in the manner of NLTK and underthesea."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import Literal, overload

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.doc import TAG, WORD, Doc, checked_text
from jvntagger.formats.writers import slash_lines, word_lines
from jvntagger.pipeline import Pipeline, check_lexicon
from jvntagger.tasks import TAGSETS, shipped_model
from jvntagger.vietnamese.lexicon import Lexicon
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.sentences import text_spans, visible
from jvntagger.vietnamese.tagger import Tagger, checked_words

# What tells a sentence from a word: it is long or ends in a stop, and the segmenter finds several words in it.
MAX_SYLLABLES, STOPS, FEWEST_WORDS = 8, (".", "!", "?", "…"), 3


def sent_tokenize(text: str) -> list[str]:
    """Give the sentences of a text. A line end always ends one."""
    return [text[start:end] for start, end in text_spans(visible(checked_text(text)))]


@overload
def word_tokenize(
    text: str,
    format: None = None,
    *,
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> list[str]: ...


@overload
def word_tokenize(
    text: str,
    format: Literal["text"],
    *,
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> str: ...


def word_tokenize(
    text: str,
    format: str | None = None,
    *,
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> list[str] | str:
    """Give the words of a text, with a space between syllables or, as `format="text"`, one string with `_`."""
    check_lexicon(lexicon)
    pipeline = _pipeline(None, _fixed(fixed_words), lexicon, normalize, accurate)
    doc = pipeline.run(Doc([checked_text(text)]))
    return word_lines(doc)[0][:-1] if _is_text(format) else doc[WORD]


@overload
def pos_tag(
    text: str | Iterable[str],
    format: None = None,
    *,
    tagset: str = "legacy",
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> list[tuple[str, str]]: ...


@overload
def pos_tag(
    text: str | Iterable[str],
    format: Literal["text"],
    *,
    tagset: str = "legacy",
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> str: ...


def pos_tag(
    text: str | Iterable[str],
    format: str | None = None,
    *,
    tagset: str = "legacy",
    fixed_words: Iterable[str] = (),
    lexicon: Lexicon | None = None,
    normalize: bool = False,
    accurate: bool = False,
) -> list[tuple[str, str]] | str:
    """Give `(word, tag)` for each word of a raw text, or of a list of words. `tagset` may be `universal`.

    As `format="text"` it is one string of `word/TAG`.
    """
    fixed = _fixed(fixed_words)
    check_lexicon(lexicon)
    pipeline = _pipeline(tagset or "", fixed, lexicon, normalize, accurate)
    if isinstance(text, str | bytes) or not isinstance(text, Iterable):
        doc = pipeline.run(Doc([checked_text(text)]))
    else:
        doc = pipeline.run(Doc.of_words([_sentence(text, [*fixed, *(lexicon.words if lexicon else ())])]))
    return slash_lines(doc)[0][:-1] if _is_text(format) else list(zip(doc[WORD], doc[TAG], strict=True))


def _is_text(format: str | None) -> bool:
    if format not in (None, "text"):
        raise FormatError(f"format must be None or 'text', not {format!r}")
    return bool(format)


def _fixed(words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, str):
        raise TypeError("expected a list of words to keep whole, found one string")
    return tuple(words)


def _sentence(items: Iterable[str], listed: list[str]) -> list[str]:
    """Refuse what is no word, such as a table's empty cell or, unless it is `listed`, a sentence."""
    words = list(items)
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"expected a word, found {type(word).__name__} {word!r:.30}")
    spaced = [word for word in checked_words(words) if " " in word]
    doubtful = [word for word in spaced if word.count(" ") >= MAX_SYLLABLES or word.rstrip()[-1:] in STOPS]
    if len(spaced) == len(words):  # Few sentences have no word of one syllable.
        doubtful += [word for word in spaced if word.count(" ") > 1]
    for word in doubtful:
        if len(word_tokenize(word, fixed_words=listed)) >= FEWEST_WORDS:
            raise FormatError(
                f"expected a word, found the sentence {excerpt(word)}; "
                "call pos_tag on each text or, if this is one word, write _ between its syllables"
            )
    return words


@cache
def _segmenter(accurate: bool) -> Segmenter:
    return _segmenter(False).accurate() if accurate else Segmenter.load()


@cache
def _tagger(tagset: str, accurate: bool) -> Tagger:
    if tagset not in TAGSETS:
        raise FormatError(f"tagset must be {' or '.join(TAGSETS)}, not {tagset!r}")
    return _tagger(tagset, False).accurate() if accurate else Tagger.load(shipped_model(TAGSETS[tagset]))


@lru_cache(maxsize=16)
def _pipeline(
    tagset: str | None, words: tuple[str, ...], lexicon: Lexicon | None, normalize: bool, accurate: bool
) -> Pipeline:
    """Give the pipeline of a tag set or, with none, the one that only segments."""
    make = partial(Pipeline, words=words, lexicon=lexicon, normalize=normalize)
    segmenter = _segmenter(accurate)
    return make(segmenter) if tagset is None else make(_tagger(tagset, accurate), segmenter=segmenter)
