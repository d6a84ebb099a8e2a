"""Counting each verb's patterns of cues, one batch of text at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat

from jvntagger.formats.pieces import Piece
from jvntagger.persian.tagger import PersianTagger
from jvntagger.persian.verb import Verb, identity
from jvntagger.valency.compounds import is_sure, judge
from jvntagger.valency.corpus import tagged_docs, token_indexes
from jvntagger.valency.cues import UNUSED, paper_cues, refined_cues
from jvntagger.valency.examples import Candidate, Quoter, best
from jvntagger.valency.finder import finder_for, is_counted
from jvntagger.valency.tokens import TokenIndex

# A verb, the compound that it may be instead, and its form if that is doubtful. Then the cues of each reading.
Use = tuple[Verb, Verb | None, str, int, int]


@dataclass
class Counts:
    """How often each use was seen, with its best examples. Adding them up is exact, in any grouping."""

    uses: Counter[Use] = field(default_factory=Counter)
    # By use, and by whether they show it as its compound.
    examples: dict[tuple[Use, bool], list[Candidate]] = field(default_factory=dict)
    tokens: int = 0

    def add(self, other: "Counts") -> None:
        """Take in the counts of more text."""
        self.uses.update(other.uses)
        self.tokens += other.tokens
        for use, examples in other.examples.items():
            self.examples[use] = best([*self.examples.get(use, ()), *examples])


@dataclass
class Profile:
    """All that was seen of one verb, under any variant of its stems."""

    names: Counter[Verb] = field(default_factory=Counter)
    patterns: Counter[int] = field(default_factory=Counter)
    examples: dict[int, list[Candidate]] = field(default_factory=dict)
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
    for text, quoter in _texts(settings, batch):
        counts.tokens += len(text.keys) - text.shape.count(".")
        for clause in finder.clauses(text):
            sense, compound = clause.sense, clause.compound
            compound_cues = read_cues(text, clause, compound.start) if compound else UNUSED
            cues = UNUSED if compound and is_sure(compound.verb) else read_cues(text, clause, sense.start)
            uses.append(use := (sense.verb, compound and compound.verb, clause.doubt, cues, compound_cues))
            if quoter and cues != UNUSED:
                quoter.offer(counts.examples.setdefault((use, False), []), clause, sense, cues)
            if quoter and compound and compound_cues != UNUSED:
                quoter.offer(counts.examples.setdefault((use, True), []), clause, compound, compound_cues)
    counts.uses.update(uses)
    return counts


def _texts(settings: CountSettings, batch: list[Piece]) -> Iterator[tuple[TokenIndex, Quoter | None]]:
    if not settings.examples:
        yield from zip(token_indexes(batch, settings.tagger), repeat(None))
        return
    for doc in tagged_docs(batch, settings.tagger):
        text = TokenIndex.of(doc)
        yield text, Quoter(doc, text, settings.as_paper)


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
    verdict = judge((use[:3], count) for use, count in counts.uses.items())
    profiles: dict[Verb, Profile] = defaultdict(Profile)
    homes: dict[Verb, Profile] = {}
    for use, count in counts.uses.items():
        verb, compound, doubt, cues, compound_cues = use
        accepted = verdict.compounds.get(compound) if compound else None
        if accepted:
            verb, cues = accepted, compound_cues
        elif doubt in verdict.ghosts or not is_counted(verb):
            continue
        if verb not in homes:
            homes[verb] = profiles[identity(verb)]
        profile = homes[verb]
        profile.names[verb] += count
        profile.occurrences += count
        if cues != UNUSED:
            profile.patterns[cues] += count
        if examples := counts.examples.get((use, bool(accepted))):
            profile.examples[cues] = best([*profile.examples.get(cues, ()), *examples])
    for verb in listed:
        if (key := identity(verb)) in profiles:
            profiles[key].names[verb] += 0
    return dict(sorted(profiles.items()))
