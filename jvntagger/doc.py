"""`Doc`: a batch of texts with their tokens, held by column. Every reader makes one, and every writer takes one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, chain, compress, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np

from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import MAX_LINE

# The columns that several stages or writers know.
WORD = "word"  # The token as it is written, with one space wherever it has white space.
FORM = "form"  # The spelling that a stage should read, where that is not the word itself.
SPELLING = "spelling"  # What an encoder reads, where that is not what the template reads.
OFFSETS = "offsets"  # An array with a row for each token: where it starts and ends in its text.
TAG = "tag"  # A label for each token. In a corpus this holds the gold labels, whatever the task.
UNIVERSAL = "universal"  # The tag of Universal Dependencies.
ENTITY = "entity"  # Labels that mark spans: `B-X`, `I-X` and `O`.
BARE = "bare"  # The word without the clitics that are no part of the name that it opens.
CONFIDENCE = "confidence"  # The probability of the label.
GOLD = "gold"  # The labels that came with words which are being labelled anew.
LINE = "line"  # In a corpus, the number of the token's line.

UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)

_IS_BLANK = np.zeros(0x3002, bool)  # By code point. None after the ideographic space is white space.
_IS_BLANK[[*range(9, 14), *range(28, 33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x200B)]] = True
_IS_BLANK[[0x2028, 0x2029, 0x202F, 0x205F, 0x3000]] = True
_SEPARATORS = np.array(["\n", " ", ""], object)  # Before a new word, a further part of one, and a glued part.


class Place(NamedTuple):
    """The file, and the line of it, at which a text starts."""

    source: str = ""
    line: int = 0


class Tagged(NamedTuple):
    """A view of one labelled sentence, with the file and the line where it starts."""

    words: list[str]
    tags: list[str]
    source: str = ""
    line: int = 0


Sentence = Tagged | tuple[Sequence[str], Sequence[str]]


@dataclass(slots=True)
class Doc:
    """Texts, their sentences and their tokens, end to end, with no object for each token.

        Doc(["A b. C", ""], text_lengths=[2, 0], lengths=[3, 1], columns={WORD: ["A", "b", ".", "C"]})

    `text_lengths` counts each text's sentences, and `lengths` each sentence's tokens. A column may be given
    as a function, which is called only if someone asks for `doc[name]`. A stage leaves its Doc alone, and
    gives a new one. In a corpus each sentence stands for a text, and `texts` is empty.
    """

    texts: Sequence[str] = ()
    places: Sequence[Place] = ()
    text_lengths: Sequence[int] = ()
    lengths: Sequence[int] = ()
    columns: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Doc":
        """Make a corpus of sentences, each given as its words and their labels. Empty ones are left out."""
        if isinstance(sentences, Doc):
            return sentences
        words: list[str] = []
        tags: list[str] = []
        lengths, places = [], []
        for sentence in sentences:
            if len(sentence[0]) != len(sentence[1]):
                shown = excerpt(" ".join(sentence[0]))
                raise FormatError(
                    f"the sentence {shown} has {len(sentence[0])} words but {len(sentence[1])} tags"
                )
            if len(sentence[0]):
                words += sentence[0]
                tags += sentence[1]
                lengths.append(len(sentence[0]))
                places.append(Place(*sentence[2:]) if isinstance(sentence, Tagged) else Place())
        return cls((), places, [1] * len(lengths), lengths, {WORD: words, TAG: tags})

    @classmethod
    def of_words(cls, sentences: Iterable[Sequence[str]]) -> "Doc":
        """Take sentences that are cut already. Each is a text, with a space between its words."""
        words: list[str] = []
        texts, lengths = [], []
        for sentence in sentences:
            if isinstance(sentence, str):
                raise TypeError(f"expected a list of words, found the string {excerpt(sentence)}")
            words += sentence
            texts.append(" ".join(sentence))
            lengths.append(len(sentence))
        offsets = partial(_offsets_of_words, words, lengths)
        return cls(texts, (), [1] * len(lengths), lengths, {WORD: words, OFFSETS: offsets})

    @classmethod
    def concatenated(cls, docs: Sequence["Doc"], names: Iterable[str]) -> "Doc":
        """Put Docs end to end, with the named columns."""
        lists = (
            list(chain.from_iterable(getattr(doc, part) for doc in docs))
            for part in ("texts", "places", "text_lengths", "lengths")
        )
        texts, places, text_lengths, lengths = lists
        columns = {name: list(chain.from_iterable(doc[name] for doc in docs)) for name in names}
        return cls(texts, places, text_lengths, lengths, columns)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> Any:
        column = self.columns[name]
        if callable(column):
            column = self.columns[name] = column()
        return column

    def __iter__(self) -> Iterator[Tagged]:
        """Yield the sentences of a corpus."""
        for (start, end), place in zip(self.bounds(), self.places, strict=True):
            yield Tagged(self[WORD][start:end], self[TAG][start:end], *place)

    def bounds(self) -> Iterator[tuple[int, int]]:
        """Yield the number of each sentence's first token, and of the one after its last."""
        return pairwise(accumulate(self.lengths, initial=0))

    def by_sentence(self, name: str) -> list[list[Any]]:
        """Cut a column into a list for each sentence."""
        return regroup(self[name], self.lengths)

    def by_text(self, name: str) -> list[Any]:
        """Cut a column into a part for each text."""
        column = self[name]
        return [column[start:end] for start, end in pairwise(self.text_bounds().tolist())]

    def chosen(self, are_kept: list[bool]) -> "Doc":
        """Keep some of the texts, with those columns of tokens that are lists."""
        texts, places = list(compress(self.texts, are_kept)), list(compress(self.places, are_kept))
        if not self.text_lengths or all(are_kept):
            return Doc(texts, places, self.text_lengths, self.lengths, dict(self.columns))
        sentences = np.repeat(are_kept, self.text_lengths)
        tokens = np.repeat(sentences, self.lengths).tolist()
        return Doc(
            texts,
            places,
            list(compress(self.text_lengths, are_kept)),
            list(compress(self.lengths, sentences.tolist())),
            {
                name: list(compress(column, tokens))
                for name, column in self.columns.items()
                if isinstance(column, list)
            },
        )

    def interleaved(self, parts: Mapping[str, "Doc"], keys: Sequence[str], names: Iterable[str]) -> "Doc":
        """Undo `chosen`: each text gets the sentences and the named columns of the next one in the part of its key."""

        def in_order(cut: Callable[[Doc], Iterable[Any]]) -> list[Any]:
            waiting = {key: iter(cut(part)) for key, part in parts.items()}
            return [next(waiting[key]) for key in keys]

        def column(name: str) -> Any:
            pieces = in_order(lambda part: part.by_text(name))
            return np.concatenate(pieces) if name == OFFSETS else list(chain.from_iterable(pieces))

        lengths = in_order(lambda part: regroup(list(part.lengths), part.text_lengths))
        columns = {name: partial(column, name) for name in names}
        return Doc(
            self.texts, self.places, list(map(len, lengths)), list(chain.from_iterable(lengths)), columns
        )

    def text_bounds(self) -> Ints:
        """Give the number of each text's first token, and then the number of tokens."""
        return bounds_of(self.lengths)[bounds_of(self.text_lengths)]

    def slices(self) -> list[str]:
        """Give each token exactly as its text has it."""
        texts = chain.from_iterable(map(repeat, self.texts, np.diff(self.text_bounds()).tolist()))
        return [text[start:end] for text, start, end in zip(texts, *self[OFFSETS].T.tolist(), strict=True)]

    def with_columns(self, columns: Mapping[str, Any]) -> "Doc":
        """Give the same tokens with further columns, or with new values in some."""
        return Doc(self.texts, self.places, self.text_lengths, self.lengths, {**self.columns, **columns})

    def cut_at_blanks(
        self, words: list[str], lengths: list[int], text_lengths: list[int], texts: Sequence[str] = ()
    ) -> "Doc":
        """Give the texts their tokens, which between them hold every character that is not white space.

        If the tokens were cut from copies in which other characters were blanked, those are the `texts`.
        """
        offsets = partial(_offsets_between_blanks, texts or self.texts, words)
        return Doc(self.texts, self.places, text_lengths, lengths, {WORD: words, OFFSETS: offsets})

    def cut_by(self, token: re.Pattern[str], sentence_lengths: Callable[[list[str]], list[int]]) -> "Doc":
        """Give the texts their tokens by a pattern that is one group.

        `sentence_lengths` is given each text as `token.split` cuts it: a gap, a token, a gap, and so on.
        """
        cuts = list(map(token.split, self.texts))
        lengths = list(map(sentence_lengths, cuts))
        words = list(chain.from_iterable([pieces[1::2] for pieces in cuts]))
        columns = {WORD: words, OFFSETS: partial(_offsets_of_pieces, cuts)}
        return Doc(
            self.texts, self.places, list(map(len, lengths)), list(chain.from_iterable(lengths)), columns
        )

    def joined(self, continues: Ints, is_glued: Ints | None = None) -> "Doc":
        """Join each token that `continues` to the one before it, with a space unless it `is_glued`."""
        separators = _SEPARATORS.take(continues if is_glued is None else continues * (1 + is_glued))
        parts = [""] * (2 * len(continues))
        parts[::2], parts[1::2] = separators.tolist(), self[WORD]
        words = "".join(parts).split("\n")[1:]
        lengths = (
            [len(words)]
            if len(self.lengths) == 1
            else np.diff(bounds_of(~continues)[bounds_of(self.lengths)]).tolist()
        )
        columns = {WORD: words, OFFSETS: partial(_offsets_of_joined, self, continues)}
        return Doc(self.texts, self.places, self.text_lengths, lengths, columns)

    def is_glued(self) -> Ints:
        """Say, for each token, whether it follows another with nothing between them."""
        offsets = self[OFFSETS]
        is_glued = np.zeros(len(offsets) + 1, bool)
        is_glued[1:-1] = offsets[1:, 0] == offsets[:-1, 1]
        is_glued[self.text_bounds()] = False
        return is_glued[:-1]


def checked_text(text: object) -> str:
    """Refuse what is not a text, such as a table's empty cell, and a line that is past the limit."""
    if not isinstance(text, str):
        raise TypeError(f"expected a text, found {type(text).__name__} {text!r:.30}")
    if len(text) > MAX_LINE and max(map(len, re.split("[\r\n]", text))) > MAX_LINE:
        raise FormatError(f"a line is longer than {MAX_LINE:,} characters; split it")
    return text


def _sizes(strings: Sequence[str]) -> Ints:
    return np.fromiter(map(len, strings), np.intp, len(strings))


def _offsets_between_blanks(texts: Sequence[str], words: list[str]) -> Ints:
    """The tokens share out the characters that are not blank, so their sizes say where each of them lies."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    filled = np.flatnonzero(~_IS_BLANK.take(codes, mode="clip"))
    bounds = bounds_of(_sizes(words))
    offsets = np.empty((len(words), 2), np.intp)
    offsets[:, 0], offsets[:, 1] = filled[bounds[:-1]], filled[bounds[1:] - 1] + 1
    if len(texts) > 1:
        starts = bounds_of(_sizes(texts))
        offsets -= starts[np.searchsorted(starts, offsets[:, :1], "right") - 1]
    return offsets


def _offsets_of_pieces(cuts: list[list[str]]) -> Ints:
    ends = [accumulate(map(len, pieces[:-1])) for pieces in cuts]
    return np.fromiter(chain.from_iterable(ends), np.intp).reshape(-1, 2)


def _offsets_of_words(words: list[str], lengths: list[int]) -> Ints:
    sizes = _sizes(words)
    starts = bounds_of(sizes + 1)
    starts = starts[:-1] - np.repeat(starts[bounds_of(lengths)[:-1]], lengths)
    return np.stack([starts, starts + sizes], axis=1)


def _offsets_of_joined(parts: Doc, continues: Ints) -> Ints:
    firsts = np.flatnonzero(np.append(~continues, True))
    offsets = parts[OFFSETS][firsts[:-1]]
    offsets[:, 1] = parts[OFFSETS][firsts[1:] - 1, 1]
    return offsets
