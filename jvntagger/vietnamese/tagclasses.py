"""What tags each word had in the training data: the one statistic that a model keeps beside its weights."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from unicodedata import normalize

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jvntagger.features.counted import format_counted, read_counted
from jvntagger.formats.corpus import Tagged
from jvntagger.vietnamese.spelling import fold, shape

CLASSES_FILE = "tagclasses.tsv"
MAX_TAGS = 3
LEAST_SHARE = 0.1

# The commonest tags, with `|` between them, of each folded word (capitalised if it was), each family, and each
# first or last syllable, such as `học_` or `_sinh`.
TagClasses = dict[str, str]


def class_key(word: str) -> str:
    """Give the form under which a word is counted."""
    folded = fold(normalize("NFC", word))
    return folded.capitalize() if word[0].isupper() else folded


def family(form: str) -> str | None:
    """Name the family of a shape without letters, whose tags stand in for a date or an emoticon that is new."""
    return None if "x" in form or "X" in form else "<number>" if "0" in form else "<sign>"


def learn_classes(sentences: Iterable[Tagged]) -> TagClasses:
    """Count the tags of each word, of each family, and of the words that each syllable starts or ends."""
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        pairs.update(zip(map(_KEYS.__getitem__, sentence.words), sentence.tags, strict=True))
    words: dict[str, Counter[str]] = defaultdict(Counter)
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for (key, tag), count in pairs.items():
        words[key][tag] = count
    for key, tags in words.items():
        if kind := family(shape(key)):
            groups[kind].update(tags)
        elif "_" in key and not key[0].isupper():
            for syllable in (key.partition("_")[0] + "_", "_" + key.rpartition("_")[2]):
                groups[syllable][max(tags, key=tags.__getitem__)] += 1
    return {
        key: "|".join(tag for tag, count in tags.most_common(MAX_TAGS) if count >= LEAST_SHARE * tags.total())
        or "?"
        for key, tags in (groups | words).items()
    }


def format_classes(classes: TagClasses) -> str:
    """Give the text of a model's file of classes."""
    return format_counted([f"{key}\t{tags}" for key, tags in sorted(classes.items())])


def read_classes(folder: StrPath) -> TagClasses:
    """Read a model folder's classes."""
    path = os.path.join(folder, CLASSES_FILE)
    lines = read_counted(path)
    fields = " ".join(lines).split()
    if len(fields) != 2 * len(lines):
        raise FormatError(f"{path}: the file is damaged: each line must have a word, a tab and its tags")
    return dict(zip(fields[::2], fields[1::2], strict=True))


_KEYS = Memo(class_key)
