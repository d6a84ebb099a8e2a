"""Training a recogniser, and saving it with all that it needs."""

import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import compress

from jflexcrfs.formats.folder import MODEL_ARCHIVE
from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.formats.sections import MODEL_FILE
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jflexcrfs.writing import staging
from jvntagger.arabic.classes import CLASSES_FILE
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.spelling import fold
from jvntagger.formats.corpus import Tagged
from jvntagger.ner.full import train_full
from jvntagger.ner.gazetteer import GAZETTEER_FILE, Gazetteer, own_gazetteers, write_gazetteers
from jvntagger.ner.memory import MEMORY_FILE
from jvntagger.ner.noor import train_noor
from jvntagger.shipped import TEMPLATE_FILE
from jvntagger.spans import spans_of, tags_of

RECIPES = {"full": train_full, "noor": train_noor}
MAX_TYPES = 100
MODEL_FILES = (
    MODEL_ARCHIVE,
    MODEL_FILE,
    OPTION_FILE,
    TEMPLATE_FILE,
    CLASSES_FILE,
    GAZETTEER_FILE,
    MEMORY_FILE,
)

Sentence = Tagged | tuple[Sequence[str], Sequence[str]]


def train(
    sentences: Iterable[Sentence],
    output: StrPath,
    *,
    recipe: str = "full",
    gazetteers: Iterable[Gazetteer] = (),
    morphology: Morphology | None = None,
) -> None:
    """Train on sentences of written words with their tags, and write the model into the folder `output`.

    An older model there is replaced only when the new one is whole. The folder keeps the gazetteers, and a
    copy of `morphology`, which is the shipped model's by default.
    """
    if recipe not in RECIPES:
        raise UsageError(f"the recipe must be {' or '.join(RECIPES)}, not {excerpt(recipe)}")
    lists = _usable(list(gazetteers), recipe)
    folded = [pair for sentence in sentences if (pair := _folded(sentence[0], sentence[1]))[0]]
    _check_types({span.type for _, tags in folded for span in spans_of(tags)})
    morphology = morphology or Morphology()
    with staging(output, obsolete=MODEL_FILES) as stage:
        RECIPES[recipe](folded, stage, morphology, lists)
        write_gazetteers(stage, lists)
        morphology.copy_to(stage)


def _usable(gazetteers: list[Gazetteer], recipe: str) -> list[Gazetteer]:
    if recipe == "full":
        return [*own_gazetteers(), *gazetteers]
    if others := sorted({gazetteer.type for gazetteer in gazetteers if not gazetteer.lists_persons}):
        warnings.warn(
            f"the noor recipe uses lists of persons (PERS) only, not {', '.join(others)}", stacklevel=3
        )
    return [gazetteer for gazetteer in gazetteers if gazetteer.lists_persons]


def _folded(words: Sequence[str], tags: Sequence[str]) -> tuple[list[str], list[str]]:
    """Fold the words, drop those of marks alone, and open every entity with `B-`."""
    if len(words) != len(tags):
        raise FormatError(
            f"the sentence {excerpt(' '.join(words))} has {len(words)} words but {len(tags)} tags"
        )
    forms = list(map(fold, words))
    kept = list(compress(tags, forms))
    return list(filter(None, forms)), tags_of(spans_of(kept), len(kept))


def _check_types(types: set[str]) -> None:
    if not types:
        raise FormatError("the corpus marks no entities, so there is nothing to learn")
    if len(types) > MAX_TYPES:
        raise FormatError(f"the corpus has {len(types):,} entity types, and the limit is {MAX_TYPES}")
    for kind in types:
        if re.search(r"[\s:|=]", kind):
            raise FormatError(f"the entity type {excerpt(kind)} has a blank or one of : | =, so rename it")
