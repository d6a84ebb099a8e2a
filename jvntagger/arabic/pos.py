"""The part-of-speech tagger, for tokens whose clitics are split off, and the base phrases that follow from its tags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from jflexcrfs.support.text import Memo
from jvntagger.arabic.spelling import fold, normalize
from jvntagger.arabic.stage import BASE_OPTIONS, ONLY_MARKS, ArabicStage
from jvntagger.doc import SPELLING, TAG, WORD, Doc
from jvntagger.features import Attribute, Values, window
from jvntagger.features.scorer import Columns
from jvntagger.spans import OUTSIDE

# Folded forms that stand for words of different parts of speech, as علي does for a name and for على.
_MERGED = frozenset(("علي", "الي", "ان", "اما", "الا", "ابي", "مني"))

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
        *window("w", -1, 0, 1),
        *window("affixes bare classes spelt", 0),
        *window("ends lead", -1, 0, 1),
        *("lead:-1+lead:0", "lead:0+lead:1", "w:0+lead:1", "w:-1+lead:0", "w:-1+w:0", "w:0+w:1"),
    )
    options = replace(BASE_OPTIONS, sigma_square=2, num_iterations=60, margin=2, min_weight=0.06)

    def attributes(self) -> Mapping[str, Attribute]:
        of_forms = super().attributes()
        views = {item.view: partial(_of_form, item.view) for item in of_forms.values()}
        of_keys = {kind: item._replace(view=views[item.view]) for kind, item in of_forms.items()}
        return {**of_keys, "spelt": Attribute(_spelt)}

    def columns(self, doc: Doc) -> Columns:
        """One key holds a token's spelling and its form, since a second column makes tagging a fifth slower."""
        keys = {WORD: list(map(_KEYS.__getitem__, doc[WORD]))}
        return {**keys, SPELLING: self.encoder_words(doc)} if self.is_accurate else keys

    def encoder_words(self, tokens: Doc) -> Sequence[str]:
        return super().columns(tokens)[WORD]

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """Tag each sentence's tokens, in any spelling."""
        return self.apply(Doc.of_words(sentences)).by_sentence(TAG)


def _key(token: str) -> str:
    """Put before a form what folding took: a merged word's whole spelling, or an opening alef and a closing yeh."""
    spelling, form = normalize(token), fold(token) or ONLY_MARKS
    if form not in _MERGED or len(spelling) != len(form):
        first, last = spelling[:1], spelling[-1:]
        spelling = f"{first if first in 'اأإآ' else ''}-{last if last in 'يى' else ''}"
    return f"{spelling}|{form}"


def _spelt(key: str) -> Values:
    return (key.partition("|")[0],)


def _of_form(view: Callable[[str], Any] | None, key: str) -> Any:
    form = key.partition("|")[2]
    return view(form) if view else form


_KEYS = Memo(_key)
