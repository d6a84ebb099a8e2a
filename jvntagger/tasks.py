"""The tasks that there are, and where their shipped models lie."""

import os
from importlib import import_module
from typing import Any

from jflexcrfs.support.errors import FormatError, excerpt

# Each task's stage, which is imported only when it is wanted. A program may add its own.
TASKS = {
    "pos": "jvntagger.vietnamese.tagger:Tagger",
    "segment": "jvntagger.vietnamese.segmenter:Segmenter",
    "jvnsegmenter": "jvntextpro.stage:JVnSegmenter",
    "ner": "jvntagger.ner.full:FullRecognizer",
    "ner-noor": "jvntagger.ner.noor:NoorRecognizer",
    "ner-vi": "jvntagger.ner.vietnamese:VietnameseRecognizer",
    "arabic-clitics": "jvntagger.arabic.clitics:CliticSplitter",
    "arabic-pos": "jvntagger.arabic.pos:ArabicTagger",
    "persian-pos": "jvntagger.persian.tagger:PersianTagger",
}
DEFAULT_TASK = "pos"
SEGMENTERS = ("segment", "jvnsegmenter")  # The tasks that join syllables.
RECIPES = {"full": "ner", "noor": "ner-noor"}  # The tasks that find Arabic names.
RECOGNIZERS = {"ar": "ner", "vi": "ner-vi"}  # By language, those that have a shipped model.
NAME_TASKS = ("ner", "ner-noor", "ner-vi")
TAGSETS = {"legacy": "crfs", "universal": "upos"}

_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def stage_class(task: str) -> Any:
    """Give the subclass of `Stage` that does a task."""
    if task not in TASKS:
        raise FormatError(f"unknown task {excerpt(task)}; the tasks are {', '.join(TASKS)}")
    module, _, name = TASKS[task].partition(":")
    return getattr(import_module(module), name)


def shipped_model(name: str) -> str:
    """Give the folder of a shipped model, such as `crfs`: inside an installed package, beside a checkout's."""
    installed = os.path.join(_PACKAGE, "model")
    home = installed if os.path.isdir(installed) else os.path.join(os.path.dirname(_PACKAGE), "model")
    return os.path.join(home, name)
