"""The part-of-speech tagger, for tokens whose clitics are split off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jflexcrfs.reading import StrPath
from jvntagger.features import WORD, Labeller
from jvntagger.ner.attributes import word_attributes
from jvntagger.ner.classes import WordClasses
from jvntagger.ner.spelling import fold
from jvntagger.ner.stage import BASE_OPTIONS, Stage, window

STAGE = Stage(
    "arabic-pos",
    [
        *window("w", -2, -1, 0, 1, 2),
        *window("affixes bare classes", 0),
        *window("ends lead", -1, 0, 1),
        *("lead:-1+lead:0", "lead:0+lead:1", "w:0+lead:1", "w:-1+lead:0", "w:-1+w:0", "w:0+w:1"),
    ],
    replace(BASE_OPTIONS, sigma_square=2, num_iterations=60, margin=2, min_weight=0.06),
)


class PosTagger:
    """Gives tokens their Universal Dependencies part of speech."""

    def __init__(self, folder: StrPath, classes: WordClasses) -> None:
        self._labeller = Labeller.load(folder, STAGE.saved_template(folder, word_attributes(classes)))

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag each sentence's tokens, in any spelling."""
        return self._labeller.tag_sents([[fold(token) or "-" for token in tokens] for tokens in sentences])


def train_pos(
    sentences: Iterable[tuple[Sequence[str], Sequence[str]]], folder: StrPath, classes: WordClasses
) -> None:
    """Learn from sentences of folded tokens with their tags, and save the CRF in a folder."""
    template = STAGE.template(word_attributes(classes))
    sequences = ((template.contexts({WORD: forms}), tags) for forms, tags in sentences)
    STAGE.save(folder, STAGE.fit(sequences))
