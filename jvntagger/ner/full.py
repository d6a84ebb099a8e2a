"""The default recipe: one CRF over written words, with word classes, gazetteers and a memory of the corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from jflexcrfs.dataset import Labelled
from jflexcrfs.model import Model
from jflexcrfs.support.arrays import Lengths
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.attributes import word_attributes
from jvntagger.arabic.classes import Split, WordClasses
from jvntagger.arabic.morphology import Morphology
from jvntagger.features import WORD, Attribute, Labeller, Template, Values
from jvntagger.ner.classes import list_attributes
from jvntagger.ner.gazetteer import Gazetteer, NameMatcher
from jvntagger.ner.memory import Memory, jackknife, read_memory, write_memory
from jvntagger.ner.stage import BASE_OPTIONS, Stage, window
from jvntagger.spans import OUTSIDE

MEMORY_ENTRIES = window("memory", -1, 0, 1)
STAGE = Stage(
    "ner",
    [
        *window("w", -2, -1, 0, 1, 2),
        *window("bare ends classes listed role", -1, 0, 1),
        *window("stem affixes letters triples names", 0),
        *window("lead", 0, 1),
        *("w:-1+w:0", "w:0+w:1", "w:-1+lead:0", "lead:0+w:1", "lead:-1+lead:0"),
        *window("sketch", -2, 2),
        *("sketch:-1+sketch:0", "sketch:0+sketch:1", "sketch:-1+sketch:0+sketch:1"),
        *MEMORY_ENTRIES,
    ],
    replace(BASE_OPTIONS, sigma_square=1, num_iterations=35, margin=4),
)
PARTS = 16
# New text has more unseen names than training suggests, so O is made this much less likely.
RECALL_BIAS = 0.5
SMALLEST_WEIGHT = 0.04


class FullModel:
    """A trained model of the default recipe."""

    def __init__(self, folder: StrPath, morphology: Morphology, gazetteers: Sequence[Gazetteer]) -> None:
        self._matcher = NameMatcher(gazetteers, morphology.classes)
        attributes = _attributes(morphology.classes, gazetteers, read_memory(folder))
        self.labeller = Labeller.load(folder, STAGE.saved_template(folder, attributes))

    def tag(self, forms: Sequence[str], lengths: Lengths) -> list[list[str]]:
        """Tag consecutive sentences of folded forms."""
        columns = {WORD: forms, "names": self._matcher.marks(forms, lengths)}
        return self.labeller.decoder.name(self.labeller.label(columns, lengths), lengths)


def train_full(
    sentences: Sequence[tuple[list[str], list[str]]],
    folder: StrPath,
    morphology: Morphology,
    gazetteers: Sequence[Gazetteer],
) -> None:
    """Learn from sentences of folded forms with their tags, and save the CRF and its memory."""
    classes = morphology.classes
    parts = [
        sentences[low:high] for low, high in pairwise(len(sentences) * n // PARTS for n in range(PARTS + 1))
    ]
    *memories, memory = jackknife([_stems_and_tags(classes, part) for part in parts])
    entries = [entry for entry in STAGE.entries if entry not in MEMORY_ENTRIES]
    template = Template(entries, _attributes(classes, gazetteers, {}), compose=False)
    matcher = NameMatcher(gazetteers, classes)

    def sequences() -> Iterator[Labelled]:
        for part, others in zip(parts, memories, strict=True):
            recall = Template(
                MEMORY_ENTRIES, {"memory": Attribute(partial(_recall, others), view=classes.split)}, False
            )
            for forms, tags in part:
                columns = {WORD: forms, "names": matcher.marks(forms, [len(forms)])}
                yield list(map(list.__add__, template.contexts(columns), recall.contexts(columns))), tags

    STAGE.save(folder, _favour_names(STAGE.fit(sequences())).without_small_weights(SMALLEST_WEIGHT))
    write_memory(folder, memory)


def _stems_and_tags(
    classes: WordClasses, sentences: Sequence[tuple[list[str], list[str]]]
) -> Iterator[tuple[str, str]]:
    for forms, tags in sentences:
        yield from zip((classes.split(form).stem for form in forms), tags, strict=True)


def _favour_names(model: Model) -> Model:
    """Lower O's weight for each `lead`, of which every word has exactly one."""
    weights = model.weights.copy()
    leads = [row for row, name in enumerate(model.predicates) if name.startswith("lead:0:")]
    if OUTSIDE in model.labels:
        chosen = np.isin(model.entry_predicates, leads) & (model.entry_states == model.labels.index(OUTSIDE))
        weights[model.entry_features[chosen]] -= RECALL_BIAS
    return replace(model, weights=weights)


def _attributes(
    classes: WordClasses, gazetteers: Sequence[Gazetteer], memory: Memory
) -> dict[str, Attribute]:
    recall = Attribute(partial(_recall, memory), view=classes.split)
    return word_attributes(classes) | list_attributes(classes, gazetteers) | {"memory": recall}


def _recall(memory: Memory, split: Split) -> Values:
    return (memory.get(split.stem, "?"),)
