"""What tags each word had in the training data: the one statistic that a model keeps beside its weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.text import Memo, composed
from jvntagger.doc import Tagged
from jvntagger.features.folder import StageFolder, counted
from jvntagger.vietnamese.spelling import fold, shape

CLASSES_FILE = "tagclasses.tsv"
MAX_TAGS = 3
LEAST_SHARE = 0.1

# The commonest tags, with `|` between them, of each folded word (capitalised if it was), each family, and each
# first or last syllable, such as `học_` or `_sinh`.
TagClasses = dict[str, str]


def class_key(word: str) -> str:
    """Give the form under which a word is counted."""
    folded = fold(composed(word).replace(" ", "_"))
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
        if name := family(shape(key)):
            groups[name].update(tags)
        elif "_" in key and not key[0].isupper():
            for syllable in (key.partition("_")[0] + "_", "_" + key.rpartition("_")[2]):
                groups[syllable][max(tags, key=tags.__getitem__)] += 1
    return {
        key: "|".join(tag for tag, count in tags.most_common(MAX_TAGS) if count >= LEAST_SHARE * tags.total())
        or "?"
        for key, tags in (groups | words).items()
    }


def format_classes(classes: TagClasses) -> bytes:
    """Give the content of a model's file of classes."""
    return counted([f"{key}\t{tags}" for key, tags in sorted(classes.items())])


def read_classes(folder: StageFolder) -> TagClasses:
    """Read a model folder's classes."""
    lines = folder.counted_lines(CLASSES_FILE)
    fields = " ".join(lines).split()
    if len(fields) != 2 * len(lines):
        raise FormatError(
            f"{folder.locate(CLASSES_FILE)}: the file is damaged: each line must have a word, a tab and its tags"
        )
    return dict(zip(fields[::2], fields[1::2], strict=True))


_KEYS = Memo(class_key)
