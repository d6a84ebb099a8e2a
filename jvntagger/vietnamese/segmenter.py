"""Cutting raw Vietnamese into atoms, and joining those into words."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise
from typing import Any, cast

import numpy as np

from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats, Ints, Lengths, bounds_of
from jflexcrfs.support.batching import regroup
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jflexcrfs.training import Observer
from jvntagger.doc import TAG, WORD, Doc, Sentence, Tagged, checked_text
from jvntagger.features import Attribute, Labeller, Scorer, Template, TemplateFile
from jvntagger.features.examples import ROUNDING, Examples
from jvntagger.features.folder import counted
from jvntagger.features.labeller import FORBIDDEN
from jvntagger.features.scorer import Columns
from jvntagger.formats.corpus import NO_TAG, Dialect, Faults
from jvntagger.scores import Report, WordReport
from jvntagger.spans import Span
from jvntagger.stage import Stage, Step, jackknifed, load_stage, weighted
from jvntagger.tasks import SEGMENTERS
from jvntagger.vietnamese.atom_attributes import (
    ATTRIBUTES,
    BEGIN,
    DEFAULT_ENTRIES,
    INSIDE,
    KNOWN,
    LIST_ENTRIES,
    LIST_FILES,
    LISTED,
    columns_of,
)
from jvntagger.vietnamese.atoms import ATOMS
from jvntagger.vietnamese.sentences import SPACED_BREAK, sentence_spans, text_spans, visible
from jvntagger.vietnamese.spelling import LATIN
from jvntagger.vietnamese.wordlist import KEYS, FixedWords, WordList, can_match, open_dashes, read_words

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
# A few examples must outweigh all that speaks against a new word, so weights are held back less.
STUDENT_OPTIONS = replace(LARGE_OPTIONS, sigma_square=6, min_weight=0.8)
CONTEXTS_PER_WORD = 8
DECOYS_PER_WORD = 5
CONTEXT_REACH = 2

Lists = dict[str, WordList]


LINE_BY_LINE = "line by line"  # A Doc with this column has a sentence for each line, which may hold several.

_JOINABLE = re.compile(f"[{LATIN}]+(?:['’][{LATIN}]+)?")  # Names such as `M'gar` have an apostrophe.
_CAN_JOIN = Memo(lambda atom: bool(_JOINABLE.fullmatch(KEYS[atom])))
_INNER_UNDERSCORE = re.compile(r"_(?<=[^\s_]_)(?=[^\s_])")
_SYLLABLE_LABEL = re.compile("[BI](?:[-_]W)?|O", re.IGNORECASE)


class Segmenter(Stage):
    """Cuts sentences into words. Only syllables are ever joined."""

    task, language, shipped = "segment", "vi", "segment"
    shipped_adapter = "adapter"
    entries = DEFAULT_ENTRIES
    report = WordReport
    dialect = Dialect(reads_joined=True)
    list_readers = dict.fromkeys(("words", "learn_from"), read_words)

    @classmethod
    def load(cls, model_dir: StrPath | None = None, **settings: Any) -> "Segmenter":
        """Open a segmenter's folder, ours or JVnSegmenter's, or else the shipped one."""
        if model_dir is None or cls is not Segmenter:
            return super().load(model_dir, **settings)
        return cast(Segmenter, load_stage(model_dir, SEGMENTERS, **settings))

    def attributes(self) -> Mapping[str, Attribute]:
        self._lists = {
            name: WordList(self.folder.counted_lines(file))
            for name, file in LIST_FILES.items()
            if any(kind.startswith(name) for kind in self.folder.template.kinds)
        }
        return ATTRIBUTES

    def scorers(self, labeller: Labeller) -> Sequence[Scorer]:
        if not {BEGIN, INSIDE} <= set(labeller.labels):
            raise FormatError(f"{self.folder.path}: a segmenter needs the labels {BEGIN} and {INSIDE}")
        return [_OnlySyllables(labeller.labels)]

    def cut(self, doc: Doc) -> Doc:
        """Cut texts into sentences of atoms."""
        texts = list(map(visible, doc.texts))
        spans = list(map(text_spans, texts))
        sentences = [
            text[start:end] for text, found in zip(texts, spans, strict=True) for start, end in found
        ]
        return doc.cut_at_blanks(*self._atoms(sentences), list(map(len, spans)), texts)

    def steps(self, *, segmented: bool = False, words: Iterable[str] = ()) -> list[Step]:
        """The `words` are kept whole."""
        fixed = FixedWords(words)
        return [cut_joined] if segmented else [self.cut, fixed] if fixed else [self.cut]

    def columns(self, doc: Doc) -> Columns:
        return columns_of(doc.by_sentence(WORD), self._lists)

    def apply(self, doc: Doc, *, confidence: bool = False) -> Doc:
        """Join atoms into words. Text that came with its words joined stays as it is."""
        return doc if LINE_BY_LINE in doc else doc.joined(self.joins(doc))

    def joins(self, doc: Doc) -> Ints:
        """Say, for each atom, whether it continues the word before it."""
        return self.labeller.label(self.columns(doc), doc.lengths) == self.labels.index(INSIDE)

    def words(self, sentences: Iterable[str], joiner: str = " ") -> list[list[str]]:
        """Give the words of each sentence, with `joiner` between their syllables."""
        texts = [visible(checked_text(sentence)) for sentence in sentences]
        found = self.apply(Doc(texts).cut_at_blanks(*self._atoms(texts), [1] * len(texts)))
        return regroup([word.replace(" ", joiner) for word in found[WORD]], found.lengths)

    def _atoms(self, sentences: list[str]) -> tuple[list[str], list[int]]:
        find, known = ATOMS.__getitem__, self._lists.get(KNOWN)
        atoms: list[str] = []
        lengths = []
        for sentence in sentences:
            found = list(chain.from_iterable(map(find, sentence.split())))
            if known and ("-" in sentence or "/" in sentence):
                found = open_dashes(found, known)
            atoms += found
            lengths.append(len(found))
        return atoms, lengths

    def score(self, sentences: Iterable[Sentence]) -> Report:
        """Segment gold sentences, given with a space between all their syllables, and count."""
        corpus = self.gold(sentences).by_sentence(WORD)
        gold = list(filter(is_clean, corpus))
        return score_words(
            gold, self.words(" ".join(words).replace("_", " ") for words in gold), len(corpus) - len(gold)
        )

    @classmethod
    def prepare(cls, corpus: Doc, report: Faults) -> Doc:
        """Join the syllables of files that label each as `B_W` or `I_W`. Any other tags are not used."""
        sentences = list(joined_words(corpus))
        worded = {one.source for one in sentences if not all(map(_SYLLABLE_LABEL.fullmatch, one.tags))}
        return Doc.of(one if one.source in worded else _joined_by_labels(one) for one in sentences)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
        words: Sequence[str] = (),
        learn_from: Sequence[str] = (),
        model_labelled: Iterable[Sentence] = (),
    ) -> "Segmenter":
        """Train on segmented sentences.

        The model keeps `words` in its folder and consults them. It keeps no copy of `learn_from`: a teacher
        consults that list and segments its words in borrowed sentences, and the model learns weights from them.
        """
        gold = _with_words_mended(cls.gold(sentences))
        if not any("_" in word for word in gold[WORD]):
            raise FormatError("the corpus has no word of several syllables to learn from")
        corpora = weighted(gold, cls.gold(model_labelled))
        file = template or TemplateFile("", cls.task, DEFAULT_ENTRIES + LIST_ENTRIES * bool(words))
        listed = WordList.of(words)
        if words and not listed.words:
            raise FormatError("the list has no word of two to four syllables, so it would change nothing")
        totals, folds = jackknifed(corpora, _count_pairs)
        lists, columns = _lists(totals, listed), file.bind(ATTRIBUTES).columns
        stage = cls.untrained(
            file, {LIST_FILES[name]: counted(sorted(lists[name].words)) for name in lists if name in columns}
        )
        examples = Examples()
        for others, parts in folds:
            fold = _lists(others, listed)
            for part, weight in parts:
                _add_sentences(examples, stage.template, fold, part, weight)
        if learn_from:
            teacher = cls.train(gold, observe, words=learn_from)
            _add_listed(examples, stage, teacher, learn_from, gold)
        is_large = sum(len(corpus[WORD]) for corpus, _ in corpora) >= LARGE_WORDS
        usual = STUDENT_OPTIONS if learn_from else LARGE_OPTIONS if is_large else OPTIONS
        return stage.fit(examples.dataset(), options or usual, observe)

    def tokens(self, corpus: Doc) -> Doc:
        return _as_atoms(_with_words_mended(corpus))

    def as_corpus(self, labelled: Doc) -> Doc:
        return super().as_corpus(labelled.with_columns({TAG: [NO_TAG] * len(labelled[WORD])}))


@dataclass(frozen=True)
class SegmenterRecipe:
    """The settings of `Segmenter.train`, kept for any corpus."""

    template: TemplateFile | None = None
    words: Sequence[str] = ()
    learn_from: Sequence[str] = ()
    options: Options | None = None

    def train(self, sentences: Iterable[Sentence], observe: Observer | None = None) -> Segmenter:
        """Train on segmented sentences, whose tags are not used. The same input always gives the same model."""
        return Segmenter.train(sentences, observe, **vars(self))


class _OnlySyllables:
    """Forbids joining anything but two syllables of one sentence."""

    def __init__(self, labels: tuple[str, ...]) -> None:
        self._rows = np.zeros((2, len(labels)))
        self._rows[0, labels.index(INSIDE)] = FORBIDDEN

    def scores(self, columns: Columns, lengths: Lengths) -> Floats:
        can_join = np.frombuffer(b"\0%b\0" % bytes(map(_CAN_JOIN.__getitem__, columns[WORD])), bool)
        allowed = can_join[:-1] & can_join[1:]
        allowed[bounds_of(lengths)] = False
        return self._rows.take(allowed[:-1], 0)


def cut_joined(doc: Doc) -> Doc:
    """Cut text whose words are joined already. Each line is tagged whole, as Java tags it."""
    texts = list(map(visible, doc.texts))
    lines = [[words for line in re.split("[\r\n]", text) if (words := line.split())] for text in texts]
    sentences = list(chain.from_iterable(lines))
    written = list(chain.from_iterable(sentences))
    words = _INNER_UNDERSCORE.sub(" ", "\n".join(written)).split("\n") if written else []
    cut = doc.cut_at_blanks(written, list(map(len, sentences)), list(map(len, lines)), texts)
    return cut.with_columns({WORD: words, LINE_BY_LINE: ()})


def sentences_of_lines(doc: Doc) -> Doc:
    """Part each line that `cut_joined` left whole into its sentences."""
    if LINE_BY_LINE not in doc:
        return doc
    lines = ["\t".join(words).replace(" ", "_").replace("\t", " ") for words in doc.by_sentence(WORD)]
    parts = [
        [line.count(" ", start, end) + 1 for start, end in sentence_spans(line, SPACED_BREAK)]
        for line in lines
    ]
    text_lengths = list(map(sum, regroup(list(map(len, parts)), doc.text_lengths)))
    return replace(doc, text_lengths=text_lengths, lengths=list(chain.from_iterable(parts)))


def joined_words(corpus: Doc) -> Doc:
    """Write `_` for the spaces in a corpus's words."""
    return corpus.with_columns({WORD: [word.replace(" ", "_") for word in corpus[WORD]]})


def is_clean(words: Iterable[str]) -> bool:
    """Say whether no word has punctuation for a syllable, as `50_._000` has. That is a tokeniser's trace."""
    return all(any(map(str.isalnum, part)) for word in words if "_" in word for part in word.split("_"))


def mended(word: str) -> str:
    """Give back one atom for a word such as `50_._000`, which a tokeniser cut and a segmenter joined."""
    return word if is_clean([word]) else word.replace("_", "") or "-"


def score_words(
    gold: Sequence[Sequence[str]], predicted: Sequence[Sequence[str]], left_out: int = 0
) -> WordReport:
    """Compare two segmentations of the same sentences."""

    def spans(sentences: Sequence[Sequence[str]]) -> Iterator[Span]:
        sizes = (
            len(word) - word.count("_") - word.count(" ")
            for word in visible("\n".join(chain(*sentences))).split("\n")
        )
        return (
            Span(start, end, "word") for start, end in pairwise(accumulate(sizes, initial=0)) if start < end
        )

    return WordReport.of_spans(spans(gold), spans(predicted), left_out=left_out)


def _joined_by_labels(sentence: Tagged) -> Tagged:
    words: list[str] = []
    for syllable, label in zip(sentence.words, sentence.tags, strict=True):
        words.append(f"{words.pop()}_{syllable}" if words and label[0] in "Ii" else syllable)
    return sentence._replace(words=words, tags=[NO_TAG] * len(words))


def _with_words_mended(corpus: Doc) -> Doc:
    return corpus.with_columns({WORD: list(map(mended, corpus[WORD]))})


def _as_atoms(corpus: Doc) -> Doc:
    return Doc.of(
        (_syllables(words), "".join([BEGIN + INSIDE * word.count("_") for word in words]))
        for words in corpus.by_sentence(WORD)
    )


def _syllables(words: Iterable[str]) -> list[str]:
    return [syllable for word in words for syllable in word.split("_")]


def _count_pairs(corpus: Doc) -> Counter[str]:
    """Count each word of several syllables, as `a b`, and each pair of syllables across two words, as `a|b`."""
    counts: Counter[str] = Counter()
    for words in corpus.by_sentence(WORD):
        keys = [KEYS[word].split("_") for word in words]
        counts.update([" ".join(word) for word in keys if len(word) > 1])
        counts.update([f"{left[-1]}|{right[0]}" for left, right in pairwise(keys)])
    return counts


def _lists(counts: Mapping[str, float], listed: WordList) -> Lists:
    """Give the corpus's words and the listed ones, less the pairs that the corpus more often writes apart."""

    def undoubted(words: Iterable[str]) -> WordList:
        return WordList(
            word for word in words if counts.get(word.replace(" ", "|"), 0) <= counts.get(word, 0) + ROUNDING
        )

    known = (word for word, count in counts.items() if count > 1 - ROUNDING and can_match(word))
    return {KNOWN: undoubted(known), LISTED: undoubted(listed.words)}


def _add_sentences(examples: Examples, template: Template, lists: Lists, corpus: Doc, weight: float) -> None:
    """Add each sentence, and its names again in lower case, so that the model can do without capitals."""
    atoms = _as_atoms(corpus)
    columns = columns_of(atoms.by_sentence(WORD), lists)
    examples.add(template, columns, atoms.lengths, atoms[TAG], weight)
    is_name = np.array([word[0].isupper() for word in corpus[WORD]], bool)
    is_name[bounds_of(corpus.lengths)[:-1]] = False
    kept = np.repeat(is_name, [word.count("_") + 1 for word in corpus[WORD]])
    kept[1:] |= kept[:-1].copy()  # The atom after a name shows where it ends.
    lower = {**columns, WORD: list(map(str.lower, atoms[WORD]))}
    examples.add(template, lower, atoms.lengths, atoms[TAG], weight, kept=kept)


def _add_listed(
    examples: Examples, student: Segmenter, teacher: Segmenter, words: Sequence[str], corpus: Doc
) -> None:
    """Put each listed word in the place of the corpus's words, for the teacher to label.

    Decoys of shuffled syllables go there too, or the model would learn that anything new is a word.
    """
    places = [
        (_syllables(words[max(0, at - CONTEXT_REACH) : at]), _syllables(words[at + 1 :][:CONTEXT_REACH]))
        for words, *_ in corpus
        for at, word in enumerate(words)
        if "_" in word and word.islower()
    ] or [([], [])]
    choose = random.Random(0).choice
    listed = [word.split() for word in sorted(WordList.of(words).words)]
    decoys = [[choose(choose(listed)) for _ in word] for word in listed * DECOYS_PER_WORD]
    chosen = [(word, *choose(places)) for word in listed * CONTEXTS_PER_WORD + decoys]
    texts = Doc.of_words([*before, *word, *after] for word, before, after in chosen)
    labels = [INSIDE if joins else BEGIN for joins in teacher.joins(texts).tolist()]
    kept = [
        len(before) <= at <= len(before) + len(word)
        for (word, before, _), length in zip(chosen, texts.lengths, strict=True)
        for at in range(length)
    ]
    examples.add(student.template, student.columns(texts), texts.lengths, labels, kept=kept)
