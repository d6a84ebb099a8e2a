"""Counting each verb's patterns of cues, one batch of text at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from jvntagger.formats.pieces import Piece
from jvntagger.persian.conjugation import usual_variant
from jvntagger.persian.tagger import PersianTagger
from jvntagger.persian.verb import Verb
from jvntagger.valency.compounds import accept_compounds
from jvntagger.valency.corpus import tagged_docs
from jvntagger.valency.cues import UNUSED, paper_cues, refined_cues
from jvntagger.valency.finder import finder_for
from jvntagger.valency.tokens import TokenIndex

EXAMPLES = 3
IDEAL_EXAMPLE = 12
EXAMPLE_REACH = 25

# A verb and its cues, then the compound that it may be instead, and the cues that it would have then.
Use = tuple[Verb, int, Verb | None, int]


class Example(NamedTuple):
    """A sentence, cut in three round its verb. `length_gap` is how far it is from a handy length."""

    length_gap: int
    before: str
    verb: str
    after: str

    def __str__(self) -> str:
        return " ".join(filter(None, self[1:]))


@dataclass
class Counts:
    """How often each use was seen, with its best examples. Adding them up is exact, in any grouping."""

    uses: Counter[Use] = field(default_factory=Counter)
    examples: dict[Use, list[Example]] = field(default_factory=dict)
    tokens: int = 0

    def add(self, other: "Counts") -> None:
        """Take in the counts of more text."""
        self.uses.update(other.uses)
        self.tokens += other.tokens
        for use, examples in other.examples.items():
            self.examples[use] = _best([*self.examples.get(use, ()), *examples])


@dataclass
class Profile:
    """All that was seen of one verb, under any variant of its stems."""

    names: set[Verb] = field(default_factory=set)
    patterns: Counter[int] = field(default_factory=Counter)
    examples: dict[int, list[Example]] = field(default_factory=dict)
    occurrences: int = 0


@dataclass(frozen=True)
class CountSettings:
    """What to count: the listed verbs or any, the paper's cues or the refined ones, and examples or none."""

    verbs: tuple[Verb, ...] | None = None
    as_paper: bool = False
    examples: bool = False
    tagger: PersianTagger | None = None  # For raw text, in place of the shipped one.


Mapper = Callable[[Callable[[list[Piece]], Counts], Iterator[list[Piece]]], Iterable[Counts]]


def count_batch(settings: CountSettings, batch: list[Piece]) -> Counts:
    """Count one batch. This is pure, and it and its arguments and result can be pickled."""
    finder, read_cues = finder_for(settings.verbs), paper_cues if settings.as_paper else refined_cues
    counts = Counts()
    uses: list[Use] = []
    for text in map(TokenIndex.of, tagged_docs(batch, settings.tagger)):
        counts.tokens += len(text.keys) - text.keys.count("")
        for clause in finder.clauses(text):
            sense, compound = clause.sense, clause.compound
            if not sense:
                continue
            cues = read_cues(text, clause, sense.start)
            if compound:
                uses.append((sense.verb, cues, compound.verb, read_cues(text, clause, compound.start)))
            else:
                uses.append((sense.verb, cues, None, 0))
            if settings.examples and cues != UNUSED:
                counts.examples.setdefault(uses[-1], []).append(_example(text, sense.start, clause.end))
    counts.uses.update(uses)
    counts.examples = {use: _best(examples) for use, examples in counts.examples.items()}
    return counts


def count_corpus(
    settings: CountSettings,
    batches: Iterator[list[Piece]],
    *,
    mapper: Mapper = map,
    progress: Callable[[str], None] | None = None,
) -> Counts:
    """Count all the batches. `mapper` applies a function to each of them, as `map` does."""
    total = Counts()
    for counts in mapper(partial(count_batch, settings), batches):
        total.add(counts)
        if progress:
            progress(f"{total.tokens:,} tokens read")
    return total


def profiles_of(counts: Counts, listed: Iterable[Verb] = ()) -> dict[Verb, Profile]:
    """Settle the compounds, and gather each verb's uses under the folded key of its usual variant."""
    compounds = accept_compounds((use[::2], count) for use, count in counts.uses.items())
    profiles: dict[Verb, Profile] = defaultdict(Profile)
    homes: dict[Verb, Profile] = {}
    for use, count in counts.uses.items():
        verb, cues, compound, compound_cues = use
        examples = counts.examples.get(use, [])
        if compound and compound in compounds:
            verb, cues = compounds[compound], compound_cues
            examples = [_widened(example, verb) for example in examples]
        if verb not in homes:
            homes[verb] = profiles[usual_variant(verb).key]
            homes[verb].names.add(verb)
        profile = homes[verb]
        profile.occurrences += count
        if cues != UNUSED:
            profile.patterns[cues] += count
        if examples:
            profile.examples[cues] = _best([*profile.examples.get(cues, ()), *examples])
    for verb in listed:
        if (key := usual_variant(verb).key) in profiles:
            profiles[key].names.add(verb)
    return dict(sorted(profiles.items()))


def _best(examples: list[Example]) -> list[Example]:
    return sorted(set(examples))[:EXAMPLES]


def _example(text: TokenIndex, start: int, end: int) -> Example:
    low = max(start - EXAMPLE_REACH, 0)
    first = text.shape.rfind(".", low, start) + 1 or low
    last = text.shape.find(".", end, end + EXAMPLE_REACH) + 1 or end + EXAMPLE_REACH
    return Example(
        abs(last - first - IDEAL_EXAMPLE),
        text.words(first, start),
        text.words(start, end),
        text.words(end, last),
    )


def _widened(example: Example, compound: Verb) -> Example:
    """Move a discovered element, and its preposition, into the example's verb."""
    size = 2 if compound.preposition else 1
    words = example.before.split(" ")
    return example._replace(before=" ".join(words[:-size]), verb=" ".join([*words[-size:], example.verb]))
