"""Arabic named entities: the Noor ANER system, and a recipe that goes beyond it."""

from typing import TYPE_CHECKING

from jflexcrfs.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntagger.ner.buckwalter import from_buckwalter, to_buckwalter
    from jvntagger.ner.corpus import read_entities
    from jvntagger.ner.evaluation import MostFrequentTag, evaluate
    from jvntagger.ner.gazetteer import Gazetteer, name_parts
    from jvntagger.ner.morphology import Morphology
    from jvntagger.ner.noor import inject
    from jvntagger.ner.phrases import base_phrases
    from jvntagger.ner.recognizer import Entity, Recognizer
    from jvntagger.ner.sentences import split_sentences
    from jvntagger.ner.spelling import normalize
    from jvntagger.ner.training import train
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "buckwalter": ["from_buckwalter", "to_buckwalter"],
            "corpus": ["read_entities"],
            "evaluation": ["MostFrequentTag", "evaluate"],
            "gazetteer": ["Gazetteer", "name_parts"],
            "morphology": ["Morphology"],
            "noor": ["inject"],
            "phrases": ["base_phrases"],
            "recognizer": ["Entity", "Recognizer"],
            "sentences": ["split_sentences"],
            "spelling": ["normalize"],
            "training": ["train"],
        },
    )

__all__ = [
    "Entity",
    "Gazetteer",
    "Morphology",
    "MostFrequentTag",
    "Recognizer",
    "base_phrases",
    "evaluate",
    "from_buckwalter",
    "inject",
    "name_parts",
    "normalize",
    "read_entities",
    "split_sentences",
    "to_buckwalter",
    "train",
]
