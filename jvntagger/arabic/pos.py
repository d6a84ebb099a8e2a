"""The part-of-speech tagger, for tokens whose clitics are split off, and the base phrases that follow from its tags."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jvntagger.arabic.stage import BASE_OPTIONS, ArabicStage
from jvntagger.doc import TAG, Doc
from jvntagger.features import window
from jvntagger.spans import OUTSIDE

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


class ArabicTagger(ArabicStage):
    """Gives tokens their Universal Dependencies part of speech."""

    task, shipped = "arabic-pos", "ner/pos"
    entries = (
        *window("w", -2, -1, 0, 1, 2),
        *window("affixes bare classes", 0),
        *window("ends lead", -1, 0, 1),
        *("lead:-1+lead:0", "lead:0+lead:1", "w:0+lead:1", "w:-1+lead:0", "w:-1+w:0", "w:0+w:1"),
    )
    options = replace(BASE_OPTIONS, sigma_square=2, num_iterations=60, margin=2, min_weight=0.06)

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag each sentence's tokens, in any spelling."""
        return self.apply(Doc.of_words(sentences)).by_sentence(TAG)
