"""Raw Persian to tagged tokens, with the shipped model."""

import re
from collections.abc import Iterable
from functools import cache, partial
from itertools import compress, count

from jflexcrfs.dataset import Dataset
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.batching import batched
from jflexcrfs.support.text import Memo
from jvntagger.features import WORD, Attribute, Labeller, Template, Values, itself, read_template
from jvntagger.persian.conjugation import PREFIXES, Conjugator
from jvntagger.persian.spelling import JOINER, fold, normalise
from jvntagger.shipped import shipped_model
from jvntagger.valency.tokens import STOPS, Text, Token, join_sentences, make_tokens

TASK = "persian-pos"
MAX_SENTENCE = 1000
MAX_WORD = 60

_TOKEN = re.compile(
    rf"\d+(?:[./٫,:]\d+)*|[^\W\d](?:[^\W\d]|{JOINER}+(?=[^\W\d])){{0,{MAX_WORD}}}|[^\s{JOINER}]"
)
_STOPS = frozenset(STOPS)
_GAP = rf"(?:[^\S\n]|{JOINER}){{1,9}}"
_DETACHED_MARKER = re.compile(rf"می{_GAP}(?=(\w+))")
_MARKER_START = re.compile(rf"(?<!\w)(?:{'|'.join(PREFIXES)})?ن?\Z")
_DETACHED_ENDING = re.compile(r" (?:(?<=\w )(?=های?ی?\b|ترین\b)|(?<=ه )(?=(?:ام|ای|ایم|اید|اند)\b))")


@cache
def _conjugator() -> Conjugator:
    return Conjugator()


def _verb_form(word: str) -> Values:
    readings = _conjugator().readings(word)
    return [f"{first.tense}{first.marker}{'+' * first.clitic}" for first in readings[:1]] or ["no"]


def _script(word: str) -> Values:
    if word[0].isdigit():
        return ("digits",)
    return ("mark" if not word[0].isalpha() else "latin" if word.isascii() else str(min(len(word), 8)),)


def _start(size: int, word: str) -> Values:
    return (word[:size],) if len(word) > size else ()


def _ending(size: int, word: str) -> Values:
    return (word[-size:],) if len(word) > size else ()


ATTRIBUTES = {
    "w": Attribute(itself, borders=True),
    "verb": Attribute(_verb_form, borders=True),
    "script": Attribute(_script),
    **{f"p{size}": Attribute(partial(_start, size)) for size in (1, 2, 3)},
    **{f"s{size}": Attribute(partial(_ending, size)) for size in (1, 2, 3, 4)},
}
ENTRIES = [
    *("w:-2", "w:-1", "w:0", "w:1", "w:2", "script:0", "script:1"),
    *("p1:0", "p2:0", "p3:0", "s1:0", "s2:0", "s3:0", "s4:0", "s1:-1", "s2:-1", "s1:1", "s2:1"),
    *("verb:-1", "verb:0", "verb:1", "verb:0+w:1", "w:0+verb:1"),
]
OPTIONS = Options(
    cp_rare_threshold=0,
    f_rare_threshold=0,
    sigma_square=4,
    num_iterations=80,
    precondition=True,
    margin=1,
    min_weight=0.25,
)


def word_key(word: str) -> str:
    """Give the form in which the model sees a normalised word."""
    return fold(word) or word


def train_tagger(sentences: Iterable[tuple[list[str], list[str]]]) -> Model:
    """Train a model for `ENTRIES` on sentences, each given as its words and their universal tags."""
    from jflexcrfs.training import train

    template = Template(ENTRIES, ATTRIBUTES)
    labelled = (
        (template.contexts({WORD: [word_key(normalise(word)) for word in words]}), tags)
        for words, tags in sentences
    )
    return train(Dataset.of(labelled), OPTIONS)


@cache
def shipped_labeller() -> Labeller:
    """Open the shipped tagger, which takes `word_key`s."""
    folder = shipped_model("persian")
    return Labeller.load(folder, read_template(folder, TASK).bind(ATTRIBUTES))


def split_sentences(text: str, first_line: int = 1) -> Iterable[tuple[int, list[str]]]:
    """Yield each sentence's line number and its normalised words. A line's end ends a sentence."""
    text = _DETACHED_ENDING.sub(JOINER, _DETACHED_MARKER.sub(_attach_marker, normalise(text)))
    for number, line in enumerate(text.split("\n"), first_line):
        words, start = _TOKEN.findall(line), 0
        for end in [*compress(count(1), map(_STOPS.__contains__, words)), len(words)]:
            for low in range(start, end, MAX_SENTENCE):
                yield number, words[low : min(low + MAX_SENTENCE, end)]
            start = end


def tag_texts(texts: Iterable[tuple[int, str]]) -> list[Text]:
    """Tag raw texts together. Each is given with the number of its first line."""
    labeller = shipped_labeller()
    parts = [list(split_sentences(text, line)) for line, text in texts]
    tagged: list[list[Token]] = []
    for batch in batched((words for part in parts for _, words in part), labeller.batch_tokens):
        tags = labeller.tag_sents([list(map(_keys.__getitem__, words)) for words in batch])
        tagged += map(make_tokens, batch, tags)
    rest = iter(tagged)
    return [join_sentences((line, next(rest)) for line, _ in part) for part in parts]


def _attach_marker(match: re.Match[str]) -> str:
    """Join می to a verb. Before any other word it is the month of May, or wine."""
    is_word = _MARKER_START.search(match.string, max(match.start() - 4, 0), match.start())
    return "می" + JOINER if is_word and _takes_marker[match[1]] else match[0]


_keys = Memo(word_key)
_takes_marker: Memo[bool] = Memo(
    lambda word: word in ("توان", "باید", "بایست") or bool(_conjugator().readings("می" + fold(word)))
)
