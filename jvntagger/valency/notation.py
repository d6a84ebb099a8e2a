"""Verbs and frames, and how they are written."""

from typing import NamedTuple

from jflexcrfs.errors import FormatError, excerpt
from jvntagger.valency.spelling import fold, normalise

PREPOSITIONS = {"az": "از", "ba": "با", "bar": "بر", "baraye": "برای", "be": "به", "dar": "در", "ta": "تا"}
# A frame is a set of these slots, with the subject understood. As a number, slot i is bit i.
SLOTS = (*(f"pp:{name}" for name in PREPOSITIONS), "obj", "clause")
OBJECT, CLAUSE = 1 << SLOTS.index("obj"), 1 << SLOTS.index("clause")
ANY_PREPOSITION = OBJECT - 1
PREPOSITION_BITS = {word: 1 << place for place, word in enumerate(PREPOSITIONS.values())}
UNSOUGHT_SLOTS = (
    "adverbial complements, predicates, tamiz, ezafe objects, second objects, "
    f"and objects of prepositions other than {', '.join(PREPOSITIONS)}"
)
FIND = "پیدا"  # The lexicon writes it as a prefix in verbs such as ادامه پیدا کردن.


class Verb(NamedTuple):
    """A simple, prefixed or compound verb. `str` writes it as `past#present|prefix|element|preposition`."""

    past: str
    present: str
    prefix: str = ""
    element: str = ""
    preposition: str = ""

    def __str__(self) -> str:
        return "{}#{}|{}|{}|{}".format(*(field or "-" for field in self))

    @classmethod
    def of(cls, fields: list[str]) -> "Verb":
        """Make a verb from up to five fields as people type them, where `-` is an empty one."""
        return cls(*(" ".join(normalise(field).split()).removeprefix("-") for field in fields))

    @classmethod
    def parse(cls, text: str) -> "Verb":
        """Read what `str` writes. A simple verb may be just `past#present`."""
        stems, *rest = text.split("|")
        if stems.count("#") == 1 and len(rest) in (0, 3):
            verb = cls.of([*stems.split("#"), *rest])
            if verb.present and fold("".join(verb)).isalpha():
                return verb
        raise FormatError(
            f"expected a verb as past#present|prefix|element|preposition, found {excerpt(text)}"
        )

    @property
    def key(self) -> "Verb":
        """The verb with its spelling folded, for comparing."""
        return Verb(*map(fold, self))

    @property
    def infinitive(self) -> str:
        """The dictionary form, such as از دست دادن. A verb without a past stem gives its present one."""
        stem = self.past + "ن" if self.past else self.present
        last = f"{FIND} {stem}" if self.prefix == FIND else self.prefix + stem
        return " ".join(filter(None, (self.preposition, self.element, last)))


def frame_name(frame: int) -> str:
    """Write a frame's slots in their standard order."""
    slots = [slot for place, slot in enumerate(SLOTS) if frame >> place & 1]
    return "+".join(["subj", *sorted(slots, key=lambda slot: slot != "obj")])


def parse_frame(text: str) -> int:
    """Read a frame, with its slots in any order or letter case."""
    slots = set("".join(text.lower().split()).split("+"))
    if "subj" not in slots or not slots <= {"subj", *SLOTS}:
        raise FormatError(f"expected a frame such as subj+obj+pp:be, found {excerpt(text)}")
    return sum(1 << SLOTS.index(slot) for slot in slots - {"subj"})


def _inventory() -> tuple[int, ...]:
    """List the frames that Persian verbs have: a verb takes two prepositional objects at most."""
    prepositions = {
        "subj": "az ba bar baraye be dar ta az,ba az,bar az,baraye az,be az,dar az,ta ba,bar ba,baraye ba,be "
        "ba,dar bar,baraye bar,dar baraye,be baraye,dar be,dar be,ta dar,ta",
        "subj+obj": "az ba bar baraye be dar ta az,bar az,baraye az,be az,dar az,ta be,dar dar,ta",
        "subj+clause": "az ba bar baraye be dar az,be",
        "subj+obj+clause": "",
    }
    frames: list[int] = []
    for core, choices in prepositions.items():
        names = [core, *(f"{core}+pp:{choice.replace(',', '+pp:')}" for choice in choices.split())]
        frames += map(parse_frame, names)
    return tuple(frames)


INVENTORY = _inventory()
