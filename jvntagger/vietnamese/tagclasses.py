"""What tags each word had in the training data: the one statistic that a model keeps beside its weights."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.text import Memo, composed
from jvntagger.doc import TAG, WORD, Doc
from jvntagger.features.examples import ROUNDING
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


def count_tags(corpus: Doc) -> Counter[tuple[str, str]]:
    """Count each word with each tag."""
    return Counter(zip(map(_KEYS.__getitem__, corpus[WORD]), corpus[TAG], strict=True))


def learn_classes(counts: Mapping[tuple[str, str], float]) -> TagClasses:
    """Rank the tags of each word, of each family, and of the words that each syllable starts or ends."""
    words: dict[str, dict[str, float]] = defaultdict(dict)
    for (key, tag), count in counts.items():
        if count > ROUNDING:
            words[key][tag] = count
    words = {key: tags for key, tags in words.items() if sum(tags.values()) > 1 - ROUNDING}
    groups: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, tags in words.items():
        if name := _FAMILIES[key]:
            for tag, count in tags.items():
                groups[name][tag] += count
        elif "_" in key and not key[0].isupper():
            for syllable in (key.partition("_")[0] + "_", "_" + key.rpartition("_")[2]):
                groups[syllable][max(tags, key=tags.__getitem__)] += 1
    return {key: _commonest(tags) for key, tags in (groups | words).items()}


def _commonest(tags: Mapping[str, float]) -> str:
    least, ranked = LEAST_SHARE * sum(tags.values()), sorted(tags, key=tags.__getitem__, reverse=True)
    return "|".join([tag for tag in ranked[:MAX_TAGS] if tags[tag] >= least]) or "?"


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
_FAMILIES = Memo(lambda key: family(shape(key)))
