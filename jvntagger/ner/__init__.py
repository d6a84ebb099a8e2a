"""Named entities in Arabic and Vietnamese, with the steps of the Noor ANER system."""

from typing import TYPE_CHECKING

from jflexcrfs.support.lazy import lazy_exports

if TYPE_CHECKING:
    from jvntagger.arabic.buckwalter import from_buckwalter, to_buckwalter
    from jvntagger.arabic.morphology import Morphology
    from jvntagger.arabic.pos import base_phrases
    from jvntagger.arabic.sentences import split_sentences
    from jvntagger.arabic.spelling import normalize
    from jvntagger.ner.gazetteer import Gazetteer, name_parts
    from jvntagger.ner.noor import inject
    from jvntagger.ner.recognizer import MostFrequentTag, Recognizer, evaluate, read_entities, train
    from jvntagger.spans import Entity, ScoredEntity
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            ".arabic.buckwalter": ["from_buckwalter", "to_buckwalter"],
            "gazetteer": ["Gazetteer", "name_parts"],
            ".arabic.morphology": ["Morphology"],
            "noor": ["inject"],
            ".arabic.pos": ["base_phrases"],
            "recognizer": ["MostFrequentTag", "Recognizer", "evaluate", "read_entities", "train"],
            ".spans": ["Entity", "ScoredEntity"],
            ".arabic.sentences": ["split_sentences"],
            ".arabic.spelling": ["normalize"],
        },
    )

__all__ = [
    "Entity",
    "Gazetteer",
    "Morphology",
    "MostFrequentTag",
    "Recognizer",
    "ScoredEntity",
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


def __dir__() -> list[str]:
    return __all__
