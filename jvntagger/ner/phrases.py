"""Base phrases, derived by rule from universal part-of-speech tags."""

from collections.abc import Sequence

from jvntagger.text.spans import OUTSIDE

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
