"""Vietnamese names: one CRF over syllables, which also sees each run of capitals whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from jflexcrfs.formats.folder import MODEL_ARCHIVE
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Lengths, bounds_of
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.text import Memo, composed
from jflexcrfs.training import Observer
from jvntagger.doc import TAG, WORD, Doc, Sentence
from jvntagger.features import Attribute, TemplateFile, Values, window
from jvntagger.features.examples import ROUNDING, Examples
from jvntagger.features.folder import counted
from jvntagger.features.scorer import Columns
from jvntagger.ner.corpus import known_type, types_of
from jvntagger.ner.gazetteer import Gazetteer, read_typed_lists, warn_of_no_weight
from jvntagger.ner.stage import EntityStage, Reading, reading_of
from jvntagger.stage import jackknifed, weighted
from jvntagger.vietnamese.atom_attributes import ATTRIBUTES as ATOM_ATTRIBUTES
from jvntagger.vietnamese.atoms import ATOMS
from jvntagger.vietnamese.sentences import text_spans, unwrapped, visible
from jvntagger.vietnamese.spelling import fold
from jvntagger.vietnamese.syllables import onset_and_rhyme

RUNS_FILE = "runs.tsv"
# The columns that describe a run of capitalised syllables, at its first one.
KNOWN, ENDING, FOLLOWER = "known", "ending", "follower"
NOTHING, UNKNOWN = "-", "?"
INSIDE_ORGANISATION = "I-ORG/I-ORG"
LONGEST_RUN = 4  # A longer one counts as this long.
WELL_KNOWN_USES = 3
LEAST_SHARE = 0.8  # Of a run's uses, for its usual label to be called sure.

Runs = dict[str, str]  # What the training data, and the user's lists, say of each run.

_DASH = re.compile("([-/])")
_JOINER = re.compile("[#_]")
_KEYS = Memo(lambda syllable: fold(composed(syllable)))
_IS_CAPITALISED = Memo(lambda syllable: syllable[0].isupper())


def _atoms(chunk: str) -> tuple[str, ...]:
    """Give a chunk's atoms, and also cut at a dash between two names, as in `Việt-Mỹ`."""
    return tuple(
        part
        for atom in ATOMS[chunk]
        for parts in [_DASH.split(atom)]
        for part in (parts if len(parts) > 1 and _are_names(parts[::2]) else [atom])
    )


def _are_names(parts: list[str]) -> bool:
    return not all(map(str.isascii, parts)) and all(
        part[:1].isupper() and onset_and_rhyme(_KEYS[part]) for part in parts
    )


_ATOMS = Memo(_atoms)
_SYLLABLES = Memo(lambda word: tuple(chain.from_iterable(map(_atoms, _JOINER.sub(" ", word).split()))))


def _cased(syllable: str) -> Values:
    """The syllable, with a mark if it has a capital."""
    return ("^" * syllable[0].isupper() + fold(syllable),)


def _letters(syllable: str) -> Values:
    """The ends of a foreign name."""
    key = fold(syllable)
    if not syllable[0].isupper() or onset_and_rhyme(key):
        return ()
    return f"<{key[:3]}", f"{key[-1]}>", f"{key[-2:]}>", f"{key[-3:]}>"


def _facts(value: str) -> Values:
    return () if value == NOTHING else value.split("|")


ATTRIBUTES = {
    "s": ATOM_ATTRIBUTES["s"],
    "form": ATOM_ATTRIBUTES["form"],
    "cased": Attribute(_cased, borders=True),
    "letters": Attribute(_letters),
    **{column: Attribute(_facts, column) for column in (KNOWN, ENDING, FOLLOWER)},
}


class VietnameseRecognizer(EntityStage):
    """Labels syllables. A word that is given with its syllables joined takes the name that they are part of."""

    task, language, shipped = "ner-vi", "vi", "ner-vi"
    entries = (
        *window("s form", -2, -1, 0, 1, 2),
        *window("cased", -1, 0, 1),
        *window("known", -2, -1, 0, 1, 2),
        *window("letters ending follower", 0),
        *("s:-2+s:-1", "s:-1+s:0", "s:0+s:1", "s:1+s:2"),
        *("form:-1+form:0+form:1", "s:-1+form:0", "s:0+form:1", "form:-1+s:0"),
        *("s:-2+s:-1+form:0", "s:-1+s:0+form:1", "s:0+s:1+form:2", "form:-1+known:0"),
    )
    options = Options(
        model_file=MODEL_ARCHIVE,
        cp_rare_threshold=0,
        f_rare_threshold=0,
        num_iterations=60,
        sigma_square=2,
        margin=3,
        min_weight=0.04,
        precondition=True,
        temperature=2.25,
    )
    list_readers = {"gazetteers": read_typed_lists}  # noqa: RUF012

    def attributes(self) -> Mapping[str, Attribute]:
        lines = [line.split("\t") for line in self.folder.counted_lines(RUNS_FILE)]
        if any(len(fields) != 2 for fields in lines):
            raise FormatError(f"{self.folder.locate(RUNS_FILE)}: the file is damaged: a line lacks its tab")
        self._runs: Runs = dict(lines)
        return ATTRIBUTES

    def cut(self, doc: Doc, *, paragraphs: bool = False) -> Doc:
        texts = list(map(visible, doc.texts))
        if paragraphs:
            texts = [unwrapped(text.replace("\r", " ")) for text in texts]
        spans = list(map(text_spans, texts))
        sentences = [
            list(chain.from_iterable(map(_ATOMS.__getitem__, text[start:end].split())))
            for text, found in zip(texts, spans, strict=True)
            for start, end in found
        ]
        atoms = list(chain.from_iterable(sentences))
        return doc.cut_at_blanks(atoms, list(map(len, sentences)), list(map(len, spans)), texts)

    @classmethod
    def syllables(cls, doc: Doc) -> Reading:
        """Read each word as its syllables."""
        parts = list(map(_SYLLABLES.__getitem__, doc[WORD]))
        return reading_of(doc, list(map(len, parts)), {WORD: list(chain.from_iterable(parts))})

    def reading(self, doc: Doc) -> Reading:
        return self.syllables(doc)

    def columns(self, doc: Doc) -> Columns:
        return _columns(doc, self._runs)

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        observe: Observer | None = None,
        *,
        template: TemplateFile | None = None,
        options: Options | None = None,
        gazetteers: Iterable[Gazetteer] = (),
        model_labelled: Iterable[Sentence] = (),
    ) -> "VietnameseRecognizer":
        """Train on syllables, or on words with their syllables joined. The model keeps what `gazetteers` list."""
        gold, taught = (
            cls.syllables(corpus).with_labels_of(corpus)
            for corpus in (cls.learnable(sentences), cls.gold(model_labelled))
        )
        listed = _listed_runs(gazetteers, gold)
        totals, folds = jackknifed(weighted(gold, taught), _count_runs)
        lines = [f"{run}\t{facts}" for run, facts in sorted(_summaries(totals, listed).items())]
        stage = cls.untrained(template, {RUNS_FILE: counted(lines)})
        examples = Examples()
        for others, parts in folds:
            runs = _summaries(others, listed)
            for part, weight in parts:
                examples.add(stage.template, _columns(part, runs), part.lengths, part[TAG], weight)
        return stage.fit(examples.dataset(), options or cls.options, observe)


def _runs_of(syllables: Sequence[str], lengths: Lengths) -> Iterator[tuple[int, int, str]]:
    """Yield the start, the end and the folded spelling of each run of capitalised syllables within a sentence."""
    is_capitalised = np.fromiter(map(_IS_CAPITALISED.__getitem__, syllables), bool, len(syllables))
    continues = np.zeros(len(syllables) + 1, bool)
    continues[1:-1] = is_capitalised[1:] & is_capitalised[:-1]
    continues[bounds_of(lengths)] = False
    starts, lasts = (np.flatnonzero(is_capitalised & ~joined) for joined in (continues[:-1], continues[1:]))
    for start, end in zip(starts.tolist(), (lasts + 1).tolist(), strict=True):
        yield start, end, "_".join(map(_KEYS.__getitem__, syllables[start:end]))


def _columns(doc: Doc, runs: Runs) -> Columns:
    syllables, breaks = doc[WORD], set(bounds_of(doc.lengths).tolist())
    known, ending, follower = ([NOTHING] * len(syllables) for _ in range(3))
    for start, end, run in _runs_of(syllables, doc.lengths):
        known[start] = runs.get(run) or f"{UNKNOWN}{min(end - start, LONGEST_RUN)}"
        if end > start + 1:
            ending[start] = run.rpartition("_")[2]
            if end not in breaks:
                follower[start] = _KEYS[syllables[end]]
            # A title, or a sentence's first word, may stand before a name that is known.
            if run not in runs:
                known[start + 1] = runs.get(run.partition("_")[2], NOTHING)
    return {WORD: syllables, KNOWN: known, ENDING: ending, FOLLOWER: follower}


def _count_runs(corpus: Doc) -> Counter[tuple[str, str]]:
    """Count each run with the labels of its first and its last syllable."""
    tags = corpus[TAG]
    return Counter(
        (run, f"{tags[start]}/{tags[end - 1]}") for start, end, run in _runs_of(corpus[WORD], corpus.lengths)
    )


def _summaries(counts: Mapping[tuple[str, str], float], listed: Runs) -> Runs:
    """Give each run its usual labels, with `+` if they are sure, and then what the lists say of it."""
    uses: dict[str, dict[str, float]] = defaultdict(dict)
    for (run, labels), count in counts.items():
        if count > ROUNDING:
            uses[run][labels] = count
    runs = {}
    for run, every in uses.items():
        # That an organisation's name may end in a place says little of that place by itself.
        found = {labels: count for labels, count in every.items() if labels != INSIDE_ORGANISATION} or every
        usual = max(sorted(found), key=found.__getitem__)
        is_sure = found[usual] >= max(WELL_KNOWN_USES, LEAST_SHARE * sum(found.values()))
        runs[run] = f"{usual}|{usual}+" if is_sure else usual
    return runs | {run: f"{runs.get(run, UNKNOWN)}|{facts}" for run, facts in listed.items()}


def _listed_runs(gazetteers: Iterable[Gazetteer], gold: Doc) -> Runs:
    """Give each run of capitals in some lists the types of those that have it."""
    seen = {run for *_, run in _runs_of(gold[WORD], gold.lengths)}
    types = types_of(gold[TAG])
    kinds: dict[str, set[str]] = defaultdict(set)
    for number, gazetteer in enumerate(gazetteers, 1):
        names = [_SYLLABLES[name.title() if name.islower() else name] for name in gazetteer.spellings]
        runs = {run for *_, run in _runs_of(list(chain.from_iterable(names)), list(map(len, names)))}
        if runs.isdisjoint(seen):
            warn_of_no_weight(gazetteer, number)
        kind = f"listed-{known_type(gazetteer.type, types)}"
        for run in runs:
            kinds[run].add(kind)
    return {run: "|".join(sorted(found)) for run, found in kinds.items()}
