"""The part-of-speech tagger, for tokens whose clitics are split off."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.attributes import word_attributes
from jvntagger.arabic.classes import WordClasses
from jvntagger.arabic.spelling import fold
from jvntagger.features import WORD, Labeller
from jvntagger.ner.stage import BASE_OPTIONS, Stage, window
from jvntagger.spans import OUTSIDE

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


_PHRASE_OF = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "DET", "NUM"), "NP"),
    **dict.fromkeys(("VERB", "AUX"), "VP"),
    "ADJ": "ADJP",
    "ADP": "PP",
    "ADV": "ADVP",
    "SCONJ": "SBAR",
}
# The tags that stay in a phrase after each tag: a construct chain and its adjectives, the parts
# of a name, a counted noun, and a verb after its auxiliary or particle.
_CONTINUES = {
    "NOUN": {"NOUN", "PROPN", "ADJ", "NUM", "PRON"},
    "PROPN": {"PROPN", "ADJ"},
    "DET": {"NOUN", "PROPN", "NUM", "PRON"},
    "NUM": {"NOUN", "NUM"},
    "ADJ": {"ADJ"},
    "AUX": {"VERB", "AUX"},
    "PART": {"VERB", "AUX"},
}


def base_phrases(tags: Sequence[str]) -> list[str]:
    """Return a `B-`/`I-` phrase label, or `O`, for each tag of one sentence.

    The phrases are flat: NP, VP, PP (the preposition alone), ADJP, ADVP and SBAR.
    """
    labels: list[str] = []
    previous = ""
    for tag, following in zip(tags, [*tags[1:], ""], strict=False):
        if tag in _CONTINUES.get(previous, ()):
            labels.append("I-" + labels[-1][2:])
        elif tag == "PART" and following in _CONTINUES[tag]:
            labels.append("B-VP")
        else:
            labels.append(f"B-{_PHRASE_OF[tag]}" if tag in _PHRASE_OF else OUTSIDE)
        previous = tag
    return labels
