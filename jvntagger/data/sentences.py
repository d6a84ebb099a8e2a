"""Words with optional tags, and sentences of them."""

from collections.abc import Iterable, Iterator


class Sentence:
    """Words, and a tag or None for each. They are kept as two lists, which taggers read and fill in bulk."""

    def __init__(self, words: Iterable[str] = (), tags: Iterable[str | None] | None = None) -> None:
        self.words = list(words)
        self.tags: list[str | None] = [None] * len(self.words) if tags is None else list(tags)
        if tags is not None and len(self.tags) != len(self.words):
            raise ValueError(f"there are {len(self.words)} words but {len(self.tags)} tags")

    def add_tword(self, word: "str | TWord", tag: str | None = None) -> None:
        """Append a word, whose spaces become `_`."""
        added = word if isinstance(word, TWord) else TWord(word, tag)
        self.words.append(added.word)
        self.tags.append(added.tag)

    def get_word_at(self, position: int) -> str:
        """Give the word at a position, counted from 0."""
        return self.words[position]

    def get_tag_at(self, position: int) -> str | None:
        """Give the tag at a position, or None if the word has none yet."""
        return self.tags[position]

    def get_tword_at(self, position: int) -> "TWord":
        """Give the word and tag at a position. Setting its tag changes this sentence."""
        view = TWord.__new__(TWord)
        view._sentence, view._position = self, range(len(self.words))[position]
        return view

    def size(self) -> int:
        """Count the words."""
        return len(self.words)

    __len__ = size
    __getitem__ = get_tword_at

    def __iter__(self) -> Iterator["TWord"]:
        return map(self.get_tword_at, range(len(self.words)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and (self.words, self.tags) == (other.words, other.tags)

    def __repr__(self) -> str:
        return f"Sentence({self.words!r}, {self.tags!r})"


class TWord:
    """A word, whose spaces become `_`, with an optional tag."""

    def __init__(self, word: str, tag: str | None = None) -> None:
        self._sentence, self._position = Sentence([word.replace(" ", "_")], [tag]), 0

    def get_word(self) -> str:
        """Give the word."""
        return self._sentence.words[self._position]

    def get_tag(self) -> str | None:
        """Give the tag, or None."""
        return self._sentence.tags[self._position]

    def set_tag(self, tag: str | None) -> None:
        """Change the tag, here and in the sentence that this word was taken from."""
        self._sentence.tags[self._position] = tag

    word = property(get_word)
    tag = property(get_tag, set_tag)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TWord) and (self.word, self.tag) == (other.word, other.tag)

    def __repr__(self) -> str:
        return f"TWord({self.word!r}, {self.tag!r})"
