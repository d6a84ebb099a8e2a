"""What the two Arabic recipes share: morphology, gazetteers, and how written words are read."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import compress
from typing import TypeVar

from jflexcrfs.support.text import Memo
from jvntagger.arabic.classes import FIELDS, WordClasses
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.sentences import cut_texts
from jvntagger.arabic.spelling import fold, without_letters
from jvntagger.doc import WORD, Doc
from jvntagger.features import TemplateFile
from jvntagger.features.folder import StageFolder
from jvntagger.ner.classes import POSSIBLE_PERSON
from jvntagger.ner.corpus import types_of
from jvntagger.ner.gazetteer import (
    GAZETTEER_FILE,
    Gazetteer,
    format_gazetteers,
    read_gazetteers,
    read_typed_lists,
)
from jvntagger.ner.listed import ListedNames
from jvntagger.ner.stage import EntityStage, Reading, reading_of
from jvntagger.spans import Span
from jvntagger.stage import check_task

Some = TypeVar("Some", bound="ArabicRecognizer")

WRITTEN = "written"  # The column of the words before they were folded.
HASHTAG_SIGNS = ("#", "_")
# In quarters of a Zipf unit: how much commoner a name is than the same with يا glued to it, and a word
# that may be no name. That keeps ياسمين and ياقوت whole.
NAME_RARITY, WORD_RARITY = 4, 12

_VOCATIVE = re.compile("و?يا(?=...)")
_PERSON = FIELDS.index("person")


class ArabicRecognizer(EntityStage):
    """A recogniser's folder keeps its gazetteers, and a copy of the morphology that it was trained with."""

    language, compose = "ar", False
    list_readers = {"gazetteers": read_typed_lists}  # noqa: RUF012

    def __init__(self, folder: StageFolder, *, morphology: Morphology | None = None) -> None:
        check_task(folder, self.task)
        self.morphology, self.gazetteers = morphology or Morphology(folder), read_gazetteers(folder)
        self._forms = forms_by(self.morphology.classes)
        super().__init__(folder)

    @classmethod
    def with_lists(
        cls: type[Some],
        template: TemplateFile | None,
        gazetteers: Iterable[Gazetteer],
        morphology: Morphology,
        files: Mapping[str, bytes],
    ) -> Some:
        """Make an untrained recogniser."""
        lists = {**morphology.files(), GAZETTEER_FILE: format_gazetteers(gazetteers), **files}
        return cls.untrained(template, lists, morphology=morphology)

    def listing(self, gazetteers: list[Gazetteer]) -> ListedNames:
        return ListedNames(gazetteers, cut_texts, self.morphology, types_of(self.labels))

    def cut(self, doc: Doc, *, paragraphs: bool = False) -> Doc:
        return cut_texts(doc, paragraphs=paragraphs)

    def reading(self, doc: Doc) -> Reading:
        return read_as(self._forms, doc)

    def bare(self, words: list[str], spans: list[Span]) -> list[str]:
        bare = list(words)
        stems = self.morphology.name_tokenizer.without_proclitics(words[span.start] for span in spans)
        for start, _, _ in spans:
            word = words[start]
            glued = len(fold(word)) - len(self._forms[word])
            bare[start] = without_letters(word, glued) if glued > 0 else stems.get(word, word)
        return bare


def forms_by(classes: WordClasses) -> Memo[str]:
    """Give each written word's form, which is empty if the model should pass over it."""
    return Memo(partial(_form, classes))


def read_as(forms: Mapping[str, str], doc: Doc) -> Reading:
    """Read words as their `forms`. One without a form is not seen, so it cannot break a name in two."""
    seen = list(map(forms.__getitem__, doc[WORD]))
    if all(seen):
        return Reading(
            Doc(doc.texts, doc.places, doc.text_lengths, doc.lengths, {WORD: seen, WRITTEN: doc[WORD]}), None
        )
    columns = {WORD: list(filter(None, seen)), WRITTEN: list(compress(doc[WORD], seen))}
    return reading_of(doc, list(map(bool, seen)), columns)


def _form(classes: WordClasses, word: str) -> str:
    """Fold a word, and read `يامحمد` as the name in it. The signs of a hashtag have no form."""
    form = fold(word)
    if form in HASHTAG_SIGNS:
        return ""
    if (call := _VOCATIVE.match(form)) and (row := classes.rows.get(name := form[call.end() :])) is not None:
        rarity = NAME_RARITY if classes.numbers.item(row, _PERSON) >= POSSIBLE_PERSON else WORD_RARITY
        if classes.frequency(name) - classes.frequency(form) >= rarity:
            return name
    return form
