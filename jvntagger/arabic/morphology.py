"""The stages of a model folder that come before any recogniser."""

from functools import cached_property
from typing import Any

from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.classes import CLASSES_FILE, WordClasses
from jvntagger.arabic.clitics import CliticSplitter
from jvntagger.arabic.pos import ArabicTagger
from jvntagger.features.folder import StageFolder
from jvntagger.tasks import shipped_model

TOKENIZER, NAME_TOKENIZER, TAGGER = "tokenizer", "names", "pos"


class Morphology:
    """The word classes, the tokenisers and the tagger in a model folder, by default the shipped one."""

    def __init__(self, folder: StrPath | StageFolder | None = None) -> None:
        if not isinstance(folder, StageFolder):
            folder = StageFolder(shipped_model("ner") if folder is None else folder)
        self.folder, self.classes = folder, WordClasses.load(folder)

    def __getstate__(self) -> dict[str, Any]:
        # Another machine may not have the folder, so nothing is left to be loaded later.
        return {
            name: getattr(self, name)
            for name in ("folder", "classes", "tokenizer", "name_tokenizer", "tagger")
        }

    @cached_property
    def tokenizer(self) -> CliticSplitter:
        """The stage that splits clitics."""
        return CliticSplitter(self.folder.below(TOKENIZER), classes=self.classes)

    @cached_property
    def name_tokenizer(self) -> CliticSplitter:
        """The same stage for words that are known to open a name, as وليد and لبنان do without any clitic."""
        return CliticSplitter(self.folder.below(NAME_TOKENIZER), classes=self.classes)

    @cached_property
    def tagger(self) -> ArabicTagger:
        """The stage that tags parts of speech."""
        return ArabicTagger(self.folder.below(TAGGER), classes=self.classes)

    def files(self) -> dict[str, bytes]:
        """Give a new model its own copy, so that it outlives any change to the shipped one."""
        homes = (CLASSES_FILE, TOKENIZER, NAME_TOKENIZER, TAGGER)
        return {name: self.folder.read(name) for name in self.folder.parts if name.partition("/")[0] in homes}
