"""Listing the verbs of a text, one occurrence at a time."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from jflexcrfs.support.reading import StrPath, display_name, is_typed
from jvntagger.formats.pieces import Piece
from jvntagger.persian.tagger import PersianTagger
from jvntagger.persian.verb import Verb
from jvntagger.valency.compounds import Proposal, Verdict, judge
from jvntagger.valency.corpus import Model, corpus_sources, read_batches, tagged_docs, tagger_of
from jvntagger.valency.finder import Clause, Sense, finder_for, is_counted
from jvntagger.valency.lexicon import Verbs, as_verbs
from jvntagger.valency.tokens import TokenIndex, token_lines


class Occurrence(NamedTuple):
    """A verb, the words that make it, and where they are."""

    verb: Verb
    words: str
    passive: bool
    source: str
    line: int


# An occurrence, what it would be if its proposed compound were accepted, and its form if that is doubtful.
Found = list[tuple[Occurrence, Occurrence | None, str]]
Mapper = Callable[[Callable[[list[Piece]], Found], Iterator[list[Piece]]], Iterable[Found]]


def find_verbs(text: str, *, verbs: Verbs | None = None, model: Model = None) -> list[Occurrence]:
    """Find the verbs of some raw text. `verbs` limits it to a list, given as a file or as verbs."""
    return list(_settled(_find(as_verbs(verbs), tagger_of(model), [Piece("", 1, text)])))


def corpus_verbs(
    corpus: StrPath | Iterable[StrPath],
    *,
    verbs: Verbs | None = None,
    encoding: str = "utf-8",
    column: str | None = None,
    model: Model = None,
    mapper: Mapper = map,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Occurrence]:
    """Yield the verbs of some files or folders, in order.

    With no list the compounds depend on the whole corpus, so nothing comes until all of it is read.
    """
    listed, sources = as_verbs(verbs), corpus_sources(corpus, encoding, column)

    def batches() -> Iterator[Found]:
        total = 0
        for found in mapper(
            partial(_find, listed, tagger_of(model)), read_batches(sources, encoding, column)
        ):
            total += len(found)
            if progress:
                progress(f"{total:,} verbs found")
            yield found

    if listed is None and not any(map(is_typed, sources)):
        yield from _settled_on_disk(batches())
    else:
        for found in batches():
            yield from _settled(found)


def _find(verbs: tuple[Verb, ...] | None, tagger: PersianTagger | None, batch: list[Piece]) -> Found:
    finder, found = finder_for(verbs), []
    for source, pieces in groupby(batch, attrgetter("source")):
        for doc in tagged_docs(list(pieces), tagger):
            text, lines, name = TokenIndex.of(doc), token_lines(doc), display_name(source)
            for clause in finder.clauses(text):
                place = name, lines[clause.start]
                compound = clause.compound and _occurrence(text, clause, clause.compound, place)
                found.append((_occurrence(text, clause, clause.sense, place), compound, clause.doubt))
    return found


def _occurrence(text: TokenIndex, clause: Clause, sense: Sense, place: tuple[str, int]) -> Occurrence:
    words = text.words(sense.start, clause.end)
    if sense.apart is not None:
        words = f"{text.words(sense.apart, sense.apart + 1)} … {words}"
    return Occurrence(sense.verb, words, clause.group.passive, *place)


def _tally(found: Found) -> Iterator[Proposal]:
    return ((plain.verb, compound and compound.verb, doubt) for plain, compound, doubt in found)


def _choose(found: Found, verdict: Verdict) -> Iterator[Occurrence]:
    for plain, compound, doubt in found:
        if compound and compound.verb in verdict.compounds:
            yield Occurrence(verdict.compounds[compound.verb], *compound[1:])
        elif doubt not in verdict.ghosts and is_counted(plain.verb):
            yield plain


def _settled(found: Found) -> Iterator[Occurrence]:
    return _choose(found, judge(Counter(_tally(found)).items()))


def _settled_on_disk(batches: Iterable[Found]) -> Iterator[Occurrence]:
    """Settle the compounds of a corpus of any size. What was found waits in a private file, not in memory."""
    counts: Counter[Proposal] = Counter()
    with tempfile.SpooledTemporaryFile(max_size=1 << 24) as spool:
        for found in batches:
            counts.update(_tally(found))
            pickle.dump(found, spool)
        verdict, size = judge(counts.items()), spool.tell()
        spool.seek(0)
        while spool.tell() < size:
            yield from _choose(pickle.load(spool), verdict)
