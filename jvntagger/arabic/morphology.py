"""The stages of a model folder that come before any recogniser."""

import os
import shutil
from functools import cached_property
from typing import Any

from jflexcrfs.formats.folder import model_folder
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.classes import CLASSES_FILE, WordClasses
from jvntagger.arabic.clitics import Tokenizer
from jvntagger.arabic.pos import PosTagger
from jvntagger.shipped import shipped_model

TOKENIZER, NAME_TOKENIZER, TAGGER = "tokenizer", "names", "pos"


class Morphology:
    """The word classes, the tokenisers and the tagger in a model folder, by default the shipped one."""

    def __init__(self, folder: StrPath | None = None) -> None:
        self.folder = os.path.abspath(model_folder(shipped_model("ner") if folder is None else folder))
        self.classes = WordClasses.load(self.folder)

    def __getstate__(self) -> dict[str, Any]:
        # Another machine may not have the folder, so nothing is left to be loaded later.
        return {
            name: getattr(self, name)
            for name in ("folder", "classes", "tokenizer", "name_tokenizer", "tagger")
        }

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The stage that splits clitics."""
        return Tokenizer(os.path.join(self.folder, TOKENIZER), self.classes)

    @cached_property
    def name_tokenizer(self) -> Tokenizer:
        """The same stage for words that are known to open a name, as وليد and لبنان do without any clitic."""
        return Tokenizer(os.path.join(self.folder, NAME_TOKENIZER), self.classes)

    @cached_property
    def tagger(self) -> PosTagger:
        """The stage that tags parts of speech."""
        return PosTagger(os.path.join(self.folder, TAGGER), self.classes)

    def copy_to(self, folder: StrPath) -> None:
        """Give a new model its own copy, so that it outlives any change to the shipped one."""
        shutil.copyfile(os.path.join(self.folder, CLASSES_FILE), os.path.join(folder, CLASSES_FILE))
        for stage in (TOKENIZER, NAME_TOKENIZER, TAGGER):
            os.mkdir(os.path.join(folder, stage))
            for entry in os.scandir(os.path.join(self.folder, stage)):
                if entry.is_file():
                    shutil.copyfile(entry.path, os.path.join(folder, stage, entry.name))
