"""Training a segmenter."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise

from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.options import Options
from jflexcrfs.support.batching import batched, regroup
from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import Observer, train
from jvntagger.features import Template, TemplateFile
from jvntagger.features.trained import Trained, splits
from jvntagger.formats.corpus import Tagged
from jvntagger.segment.attributes import (
    ATTRIBUTES,
    BEGIN,
    DEFAULT_ENTRIES,
    INSIDE,
    KNOWN,
    LIST_ENTRIES,
    LIST_FILES,
    LISTED,
    TASK,
    columns_of,
)
from jvntagger.segment.scoring import is_clean
from jvntagger.vietnamese.segmenter import Segmenter
from jvntagger.vietnamese.wordlist import KEYS, WordList

OPTIONS = Options(
    cp_rare_threshold=1,
    f_rare_threshold=0,
    num_iterations=50,
    sigma_square=0.5,
    margin=3,
    precondition=True,
    min_weight=0.1,
)
LARGE_WORDS = 100_000
LARGE_OPTIONS = replace(OPTIONS, cp_rare_threshold=4)
# A few lessons must outweigh all that speaks against a new word, so weights are held back less.
STUDENT_OPTIONS = replace(LARGE_OPTIONS, sigma_square=6, min_weight=0.8)
LESSONS_PER_WORD = 8
DECOYS_PER_WORD = 5
LESSON_REACH = 2
LESSON_BATCH = 1 << 15

Lists = dict[str, WordList]


@dataclass(frozen=True)
class SegmenterRecipe:
    """How to train a segmenter.

    The model keeps `words` in its folder and consults them. It keeps no copy of `learn_from`: a teacher
    consults that list and segments its words in borrowed sentences, and the model learns weights from them.
    """

    template: TemplateFile | None = None
    words: Sequence[str] = ()
    learn_from: Sequence[str] = ()
    options: Options | None = None

    def train(self, sentences: Iterable[Tagged], observe: Observer | None = None) -> Trained:
        """Train on segmented sentences, whose tags are not used. The same input always gives the same model."""
        sentences = [sentence._replace(words=list(map(_mended, sentence.words))) for sentence in sentences]
        if not any("_" in word for sentence in sentences for word in sentence.words):
            raise FormatError("the corpus has no word of several syllables to learn from")
        file = self.template or TemplateFile("", TASK, DEFAULT_ENTRIES + LIST_ENTRIES * bool(self.words))
        template, options = file.bind(ATTRIBUTES), self._options(sentences)
        listed = WordList.of(self.words)
        lists = _lists(sentences, listed)
        folds = (_examples(template, _lists(others, listed), part) for others, part in splits(sentences))
        lessons = self._lessons(sentences, template, lists, observe) if self.learn_from else []
        model = train(Dataset.of(chain(*folds, lessons)), options, observe)
        files = {
            LIST_FILES[name]: words.format() for name, words in lists.items() if name in template.columns
        }
        return Trained(TASK, model, options, template, files)

    def _options(self, sentences: list[Tagged]) -> Options:
        is_large = sum(len(sentence.words) for sentence in sentences) >= LARGE_WORDS
        return self.options or (
            STUDENT_OPTIONS if self.learn_from else LARGE_OPTIONS if is_large else OPTIONS
        )

    def _lessons(
        self, sentences: list[Tagged], template: Template, lists: Lists, observe: Observer | None
    ) -> Iterator[Labelled]:
        """Put each listed word in the place of the corpus's words, for the teacher to label.

        Decoys of shuffled syllables go there too, or the model would learn that anything new is a word.
        """
        teacher = segmenter_of(SegmenterRecipe(words=self.learn_from).train(sentences, observe))
        places = [
            (_syllables(words[max(0, at - LESSON_REACH) : at]), _syllables(words[at + 1 :][:LESSON_REACH]))
            for words, *_ in sentences
            for at, word in enumerate(words)
            if "_" in word and word.islower()
        ] or [([], [])]
        choose = random.Random(0).choice
        listed = [word.split() for word in sorted(WordList.of(self.learn_from).words)]
        decoys = [[choose(choose(listed)) for _ in word] for word in listed * DECOYS_PER_WORD]
        chosen = [(word, *choose(places)) for word in listed * LESSONS_PER_WORD + decoys]
        texts = [[*before, *word, *after] for word, before, after in chosen]
        labels = (
            [INSIDE if joins else BEGIN for joins in found]
            for batch in batched(texts, LESSON_BATCH)
            for found in regroup(teacher.joins(batch).tolist(), list(map(len, batch)))
        )
        for (word, before, _), atoms, found in zip(chosen, texts, labels, strict=True):
            taught = slice(len(before), len(before) + len(word) + 1)
            yield template.contexts(columns_of([atoms], lists))[taught], found[taught]


def segmenter_of(trained: Trained) -> Segmenter:
    """Put a segmenter to work without saving it."""
    lists = {
        name: WordList(trained.files[file].split("\n"))
        for name, file in LIST_FILES.items()
        if file in trained.files
    }
    return Segmenter(trained.labeller(), lists)


def _mended(word: str) -> str:
    """Give back one atom for a word such as `50_._000`, which a tokeniser cut and a segmenter joined."""
    return word if is_clean([word]) else word.replace("_", "") or "-"


def _syllables(words: Iterable[str]) -> list[str]:
    return [syllable for word in words for syllable in word.split("_")]


def _lists(sentences: Iterable[Tagged], listed: WordList) -> Lists:
    """Give the corpus's words and the listed ones, less the pairs that the corpus more often writes apart."""
    joined: Counter[str] = Counter()
    apart: Counter[str] = Counter()
    for words, *_ in sentences:
        keys = [KEYS[word].split("_") for word in words]
        joined.update(map(" ".join, keys))
        apart.update(f"{left[-1]} {right[0]}" for left, right in pairwise(keys))
    doubtful = {pair for pair, count in apart.items() if count > joined.get(pair, 0)}
    return {KNOWN: WordList(joined.keys() - doubtful), LISTED: WordList(listed.words - doubtful)}


def _examples(template: Template, lists: Lists, sentences: Iterable[Tagged]) -> Iterator[Labelled]:
    """Yield each sentence, and its names again in lower case, so that the model can do without capitals."""
    for words, *_ in sentences:
        atoms = _syllables(words)
        labels = [label for word in words for label in [BEGIN] + [INSIDE] * word.count("_")]
        yield template.contexts(columns_of([atoms], lists)), labels
        ends = list(accumulate(word.count("_") + 1 for word in words))
        names = [
            slice(start, end + 1)
            for word, start, end in zip(words[1:], ends, ends[1:], strict=False)
            if word[0].isupper()
        ]
        lower = template.contexts(columns_of([list(map(str.lower, atoms))], lists)) if names else []
        yield from ((lower[name], labels[name]) for name in names)
