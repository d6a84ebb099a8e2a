"""Raw Persian to tokens, and their universal tags."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import compress, count, pairwise

import numpy as np

from jflexcrfs.options import Options
from jflexcrfs.support.arrays import bounds_of
from jflexcrfs.support.text import Memo
from jvntagger.doc import FORM, WORD, Doc
from jvntagger.features import Attribute, Values, itself
from jvntagger.features.scorer import Columns
from jvntagger.formats.corpus import Dialect, Rows
from jvntagger.formats.layout import UPOS_FIELD
from jvntagger.persian.conjugation import DETACHED_MARKERS, PAST, built_in_conjugator
from jvntagger.persian.spelling import NON_JOINER, SILENT, fold, normalise
from jvntagger.persian.stems import common_stems
from jvntagger.stage import Stage

STOPS = (*".!?؟#…", "...")
VERB_TAGS = ("VERB", "AUX")
MAX_SENTENCE = 1000
MAX_WORD = 60

_UNSEEN = f"{SILENT}{NON_JOINER}\u00ad"
_LETTERS = rf"[^\W\d\u0640]{{1,{MAX_WORD}}}"
# A number, a word, or one sign. Marks belong to a word, and so does whatever is unseen between its letters.
# The first choice only repeats the third for the plainest words, which it matches twice as fast.
_TOKEN = re.compile(
    rf"([ء-غف-يپچژکگی]{{1,{MAX_WORD}}}(?=[ .،])|\d+(?:[./٫,:]\d+)*"
    rf"|{_LETTERS}(?:[{_UNSEEN}]+{_LETTERS}){{0,{MAX_WORD}}}[\u064b-\u065f\u0670]*|[^\s{_UNSEEN}])"
)
_GAPS = re.compile(f"[ {NON_JOINER}]+")
_STOPS = frozenset(STOPS)
_ENDING = re.compile(rf"(?:های?ی?|ترین)(?:{NON_JOINER}.*)?")
_PERFECT_ENDING = re.compile(rf"(?:ام|ای|ایم|اید|اند)(?:{NON_JOINER}.*)?")


def _verb_form(word: str) -> Values:
    readings = built_in_conjugator().written_readings(word)
    return [f"{first.tense}{first.marker}{'+' * first.clitic}" for first in readings[:1]] or ["no"]


def _inflection(word: str) -> str:
    """Like `_verb_form`, but it knows colloquial and joined forms, and tells rare verbs from everyday ones."""
    readings, kind = built_in_conjugator().readings(word), ""
    if not readings and len(parts := built_in_conjugator().parts(word)) > 1:
        readings, kind = built_in_conjugator().readings(parts[-1]), "joined-"
    if not readings:
        return "no"
    stems, tense, _, marker, clitic = readings[0]
    if marker.endswith("می"):
        return "continuous"
    if word.endswith("ن") and tense == PAST:
        tense = "infinitive"  # In speech it is also the third person plural.
    return f"{kind or 'rare-' * (stems not in common_stems())}{tense}{marker}{'+' * clitic}"


def _script(word: str) -> Values:
    if word[0].isdigit():
        return ("digits",)
    return ("mark" if not word[0].isalpha() else "latin" if word.isascii() else str(min(len(word), 8)),)


def _start(size: int, word: str) -> Values:
    return (word[:size],) if len(word) > size else ()


def _ending(size: int, word: str) -> Values:
    return (word[-size:],) if len(word) > size else ()


ATTRIBUTES = {
    "w": Attribute(itself, borders=True),
    "verb": Attribute(_verb_form, borders=True),
    "form": Attribute(itself, borders=True, view=_inflection),
    "script": Attribute(_script),
    **{f"p{size}": Attribute(partial(_start, size)) for size in (1, 2, 3)},
    **{f"s{size}": Attribute(partial(_ending, size)) for size in (1, 2, 3, 4)},
}


def surface_words(rows: Rows, field: int = UPOS_FIELD) -> tuple[list[str], list[str]]:
    """Give the words and tags of a CoNLL-U sentence. A clitic stays on its host, which gives the tag."""
    words, tags = [], []
    joined, skipped = "", 0
    for row in rows:
        number, form, tag = row[0], row[1], row[field]
        first, _, last = number.partition("-")
        if first.isdecimal() and last.isdecimal():
            joined, skipped = form, int(last)
        elif number.isdecimal() and (joined or int(number) > skipped):
            words.append(joined or form)
            tags.append(tag)
            joined = ""
    return words, tags


class PersianTagger(Stage):
    """Gives written words their universal tags. A clitic stays on its host."""

    task, language, shipped = "persian-pos", "fa", "persian"
    entries = (
        *("w:-2", "w:-1", "w:0", "w:1", "w:2", "script:0", "script:1"),
        *("p1:0", "p2:0", "p3:0", "s1:0", "s2:0", "s3:0", "s4:0", "s1:-1", "s2:-1", "s1:1", "s2:1"),
        *("form:-1", "form:0", "form:1", "form:0+w:1", "w:0+form:1"),
    )
    options = Options(
        cp_rare_threshold=0,
        f_rare_threshold=0,
        sigma_square=4,
        num_iterations=80,
        precondition=True,
        margin=1,
        min_weight=0.25,
    )
    dialect = Dialect(conllu_words=surface_words)

    def attributes(self) -> Mapping[str, Attribute]:
        return ATTRIBUTES

    def cut(self, doc: Doc) -> Doc:
        """Cut raw texts, and join what was typed apart from its word. FORM has each word's standard spelling."""
        doc = doc.cut_by(_TOKEN, _sentence_lengths)
        words = doc[WORD]
        continues = np.zeros(len(words) + 1, bool)
        for at in compress(count(), map(_may_be_detached.__getitem__, words)):
            form = standard_forms[words[at]]
            if form in DETACHED_MARKERS:
                # Before a word that is no verb, می is the month of May, or wine.
                continues[at + 1] = at + 1 < len(words) and _takes_marker[words[at + 1]]
            elif _ENDING.fullmatch(form):
                continues[at] |= standard_forms[words[at - 1]][-1:].isalnum()
            else:
                continues[at] |= standard_forms[words[at - 1]].endswith("ه")
        continues[bounds_of(doc.lengths)] = False
        joined = doc.joined(continues[:-1])
        return joined.with_columns({FORM: partial(_forms_of, joined[WORD])})

    def columns(self, doc: Doc) -> Columns:
        return {WORD: list(map(word_keys.__getitem__, doc[WORD]))}


def _forms_of(words: list[str]) -> list[str]:
    return list(map(standard_forms.__getitem__, words))


def _standard_form(word: str) -> str:
    """Spell a token with Persian letters, and with a non-joiner between parts that were typed apart."""
    return _GAPS.sub(NON_JOINER, normalise(word).strip()) or word


def _sentence_lengths(pieces: list[str]) -> list[int]:
    """A stop or a line end ends a sentence."""
    tokens, gaps = pieces[1::2], pieces[::2]
    ends = {0, len(tokens), *compress(count(1), map(_STOPS.__contains__, tokens))}
    if "\n" in "".join(gaps):
        ends.update(at for at, gap in enumerate(gaps) if "\n" in gap)
    return [
        min(MAX_SENTENCE, end - low)
        for start, end in pairwise(sorted(ends))
        for low in range(start, end, MAX_SENTENCE)
    ]


def _is_detachable(word: str) -> bool:
    form = standard_forms[word]
    return form in DETACHED_MARKERS or bool(_ENDING.fullmatch(form) or _PERFECT_ENDING.fullmatch(form))


def _is_verb_after_marker(word: str) -> bool:
    stem = standard_forms[word].partition(NON_JOINER)[0]
    return stem in ("توان", "تون", "باید", "بایست") or bool(built_in_conjugator().readings("می" + fold(stem)))


standard_forms: Memo[str] = Memo(_standard_form)
word_keys: Memo[str] = Memo(lambda word: fold(standard_forms[word]) or standard_forms[word])
_may_be_detached = Memo(_is_detachable)
_takes_marker = Memo(_is_verb_after_marker)
