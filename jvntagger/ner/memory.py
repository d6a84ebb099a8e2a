"""How the training corpus labels each stem, as evidence whose worth the CRF can learn.

A word's own weight would make a model trust memory too far, since in training every word has been seen.
So each part of the corpus is described by what the other parts say of its words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.writing import encode
from jvntagger.features.folder import StageFolder
from jvntagger.spans import OUTSIDE

MEMORY_FILE = "memory.tsv"

Memory = dict[str, str]


def jackknife(parts: Sequence[Iterable[tuple[str, str]]]) -> Iterator[Memory]:
    """Given the stems and tags of each part, yield the memory of all the parts but each, then of all."""
    counts = [_count(part) for part in parts]
    total: dict[str, Counter[str]] = defaultdict(Counter)
    for part in counts:
        for stem, tags in part.items():
            total[stem].update(tags)
    for part in counts:
        yield {stem: _summary(rest) for stem, tags in part.items() if (rest := total[stem] - tags)}
    yield {stem: _summary(tags) for stem, tags in total.items()}


def format_memory(memory: Memory) -> bytes:
    """Give the file that keeps a memory, as `stem TAB summary` lines."""
    return encode("".join(f"{stem}\t{summary}\n" for stem, summary in sorted(memory.items())))


def read_memory(folder: StageFolder) -> Memory:
    """Read the memory that a model keeps."""
    lines = folder.lines(MEMORY_FILE)
    fields = " ".join(lines).split()
    for number, line in enumerate(lines, 1) if len(fields) != 2 * len(lines) else ():
        if len(line.split()) not in (0, 2):
            raise FormatError(
                f"{folder.locate(MEMORY_FILE)}:{number}: expected a stem and a summary, found {excerpt(line)}"
            )
    return dict(zip(fields[::2], fields[1::2], strict=True))


def _count(pairs: Iterable[tuple[str, str]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (stem, tag), times in Counter(pairs).items():
        counts[stem][tag] = times
    return counts


def _summary(tags: Counter[str]) -> str:
    """Name the commonest entity tag, its share of the uses in thirds, and whether those were 3 or more."""
    uses = tags.total()
    times, tag = max(((times, tag) for tag, times in tags.items() if tag != OUTSIDE), default=(uses, OUTSIDE))
    return f"{tag}/{min(3 * times // uses, 2)}{'+' * (uses >= 3)}"
