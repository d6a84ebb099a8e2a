"""The two context generators that Java has."""

import os
from collections.abc import Sequence

from jflexcrfs.support.reading import StrPath, local_path
from jvntagger.data import ContextGenerator, Sentence
from jvntagger.features import WORD, read_template
from jvntagger.features.folder import StageFolder
from jvntagger.features.template import AFTER, BEFORE
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.classpath import read_file
from jvntagger.vietnamese.dictionary import load_dictionary
from jvntagger.vietnamese.java_attributes import DictionaryTags, all_capitals, has_digit, is_upper
from jvntagger.vietnamese.syllables import reduplication
from jvntagger.vietnamese.tagger import Tagger

_MARKS = frozenset([".", "...", "?", "!", "(", ")", ":", "-", "/", '"', ","])
_PAIRS = (("2:pp", -2), ("3:nn", 1), ("4:pc", -1), ("5:cn", 0))
_SIGNS = (("8:hyph", "-"), ("9:slash", "/"), ("10:com", ":"))
_REDUPLICATIONS = {"fr": "15:fr", "pr": "16:rr"}


class POSContextGenerator(ContextGenerator):
    """The predicates of a template file. Its dictionary, if it needs one, is found as a tagger finds it."""

    def __init__(
        self, template_file: StrPath, *, dictionary: StrPath | None = None, exact: bool | None = None
    ) -> None:
        file = read_template(local_path(template_file))
        folder = StageFolder(os.path.dirname(file.path) or ".")
        folder.template = file
        self.template = Tagger(folder, dictionary=dictionary, exact=is_exact(exact)).template

    def get_context(self, sentence: Sentence, position: int) -> list[str]:
        """Give the predicates of the token at a position, in template order."""
        start = max(0, position - self.template.reach)
        window = sentence.words[start : position + self.template.reach + 1]
        return self.template.contexts({WORD: window})[position - start]

    def get_contexts(self, sentence: Sentence) -> Sequence[Sequence[str]]:
        """Give the predicates of every token."""
        if type(self).get_context is not POSContextGenerator.get_context:
            return super().get_contexts(sentence)
        return self.template.contexts({WORD: sentence.words})


class BasicContextGenerator(ContextGenerator):
    """The manual's fixed set of predicates. Dictionary tags are among them only if a dictionary is named."""

    def __init__(self, dictionary: StrPath | None = None) -> None:
        self._tags = DictionaryTags(
            {} if dictionary is None else load_dictionary(read_file(local_path(dictionary))), exact=False
        )

    def get_context(self, sentence: Sentence, position: int) -> list[str]:
        """Give the predicates of the token at a position."""
        words = sentence.words
        word, last = words[position], len(words) - 1
        context = [
            f"1:{at - position}:{BEFORE if at < 0 else AFTER if at > last else words[at]}"
            for at in range(max(position - 2, -1), min(position + 2, last + 1) + 1)
        ]
        for name, offset in _PAIRS:
            if 0 <= (at := position + offset) < last:
                context.append(f"{name}:{words[at]}:{words[at + 1]}")
        if all(character == "_" or has_digit(character) for character in word):
            context.append("6:an")
        elif has_digit(word):
            context.append("7:hn")
        context += [name for name, sign in _SIGNS if sign in word]
        if all_capitals(word):
            context.append("12:ac")
        elif is_upper(word[0]):
            context.append("11:ic")
        if word in _MARKS:
            context.append("13:mk")
        context += [f"14:dict-{tag}" for tag in self._tags.values(word)]
        return context + [_REDUPLICATIONS[flag] for flag in reduplication(word)]
