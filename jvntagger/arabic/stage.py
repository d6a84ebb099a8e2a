"""What the Arabic stages share: they read folded forms, and consult the table of word classes."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from jflexcrfs.formats.folder import MODEL_ARCHIVE
from jflexcrfs.options import Options
from jvntagger.arabic.attributes import word_attributes
from jvntagger.arabic.classes import CLASSES_FILE, WordClasses
from jvntagger.arabic.sentences import cut_texts
from jvntagger.arabic.spelling import fold
from jvntagger.doc import WORD, Doc
from jvntagger.features import Attribute, TemplateFile
from jvntagger.features.folder import StageFolder
from jvntagger.features.scorer import Columns
from jvntagger.stage import Stage
from jvntagger.tasks import shipped_model

Some = TypeVar("Some", bound="ArabicStage")

BASE_OPTIONS = Options(model_file=MODEL_ARCHIVE, cp_rare_threshold=0, f_rare_threshold=0, precondition=True)
ONLY_MARKS = "-"  # The form of a token that has no letter left when it is folded.


class ArabicStage(Stage):
    """Unless it is given `classes`, it has its own or, as a part of a recogniser, that folder's."""

    language, compose, has_every_edge = "ar", False, True

    def __init__(self, folder: StageFolder, *, classes: WordClasses | None = None) -> None:
        self._home = folder
        if classes is None and not folder.has(CLASSES_FILE):
            above = os.path.dirname(os.path.abspath(folder.path))
            self._home = StageFolder(above) if os.path.isfile(os.path.join(above, CLASSES_FILE)) else folder
        self.classes = classes or WordClasses.load(self._home)
        super().__init__(folder)

    @classmethod
    def untrained(
        cls: type[Some],
        template: TemplateFile | None,
        files: Mapping[str, bytes] | None = None,
        **settings: Any,
    ) -> Some:
        """A new model keeps a copy of the shipped word classes, so that it outlives any change to them."""
        if files is None:
            files = {CLASSES_FILE: StageFolder(shipped_model("ner")).read(CLASSES_FILE)}
        return super().untrained(template, files, **settings)

    @property
    def sources(self) -> list[str]:
        return [*super().sources, self._home.locate(CLASSES_FILE)]

    def attributes(self) -> Mapping[str, Attribute]:
        return word_attributes(self.classes)

    def cut(self, doc: Doc) -> Doc:
        return cut_texts(doc)

    def columns(self, doc: Doc) -> Columns:
        return {WORD: [form or ONLY_MARKS for form in map(fold, doc[WORD])]}
