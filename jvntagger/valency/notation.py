"""Frames, and how they are written."""

from jflexcrfs.support.errors import FormatError, excerpt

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
