"""Frames, and how they are written."""

from jflexcrfs.support.errors import FormatError, excerpt
from jvntagger.persian.spelling import fold

PREPOSITIONS = {"az": "از", "ba": "با", "bar": "بر", "baraye": "برای", "be": "به", "dar": "در", "ta": "تا"}
# The further prepositions. Each slot has several spellings and synonyms, and is named for the first.
FURTHER_PREPOSITIONS = {
    "alayh": ("علیه", "بر علیه", "ضد", "بر ضد"),
    "barabar": ("در برابر", "برابر", "در مقابل", "مقابل"),
    "beyn": ("بین", "میان", "در بین", "در میان"),
    "darbare": ("درباره", "در مورد", "در خصوص", "راجع به", "پیرامون", "در باب"),
    "darun": ("درون", "داخل", "توی", "به درون", "به داخل"),
    "dowr": ("دور", "گرد", "حول", "به دور"),
    "nazd": ("نزد", "پیش", "به نزد"),
    "nesbat": ("نسبت به",),
    "ruy": ("روی", "بر روی"),
    "sar": ("بر سر", "سر"),
    "suy": ("به سوی", "سوی", "به طرف", "طرف", "به سمت", "سمت"),
}
ALL_PREPOSITIONS = PREPOSITIONS | {name: words[0] for name, words in FURTHER_PREPOSITIONS.items()}
# A frame is a set of these slots, with the subject understood. As a number, slot i is bit i.
SLOTS = (*(f"pp:{name}" for name in ALL_PREPOSITIONS), "obj", "clause")
OBJECT, CLAUSE = 1 << SLOTS.index("obj"), 1 << SLOTS.index("clause")
ANY_PREPOSITION = OBJECT - 1
PREPOSITION_BITS = {word: 1 << place for place, word in enumerate(PREPOSITIONS.values())}
FURTHER_BITS = {  # By folded spelling.
    fold(word): 1 << SLOTS.index(f"pp:{name}")
    for name, words in FURTHER_PREPOSITIONS.items()
    for word in words
}
ANY_FURTHER = sum(set(FURTHER_BITS.values()))
_FURTHER_SLOTS = {f"pp:{name}" for name in FURTHER_PREPOSITIONS}
UNSOUGHT_SLOTS = (
    "adverbial complements, predicates, tamiz, ezafe objects, second objects, "
    "and objects of rare prepositions"
)


def frame_name(frame: int) -> str:
    """Write a frame's slots in their standard order."""
    slots = [slot for place, slot in enumerate(SLOTS) if frame >> place & 1]
    return "+".join(["subj", *sorted(slots, key=lambda slot: (slot != "obj", slot == "clause", slot))])


def has_further_slot(frame: str) -> bool:
    """Tell whether a frame has a preposition beyond the paper's seven."""
    return not _FURTHER_SLOTS.isdisjoint(frame.split("+"))


def parse_frame(text: str) -> int:
    """Read a frame, with its slots in any order or letter case."""
    slots = set("".join(text.lower().split()).split("+"))
    if "subj" not in slots or not slots <= {"subj", *SLOTS}:
        raise FormatError(f"expected a frame such as subj+obj+pp:be, found {excerpt(text)}")
    return sum(1 << SLOTS.index(slot) for slot in slots - {"subj"})


def _frames(prepositions: dict[str, str]) -> tuple[int, ...]:
    """List each core with each of its choices of prepositions, where `-` is none and a comma joins two."""
    return tuple(
        parse_frame(core if choice == "-" else f"{core}+pp:{choice.replace(',', '+pp:')}")
        for core, choices in prepositions.items()
        for choice in choices.split()
    )


# The frames that Persian verbs have with the seven prepositions: a verb takes two prepositional objects at most.
INVENTORY = _frames(
    {
        "subj": "- az ba bar baraye be dar ta az,ba az,bar az,baraye az,be az,dar az,ta ba,bar ba,baraye ba,be "
        "ba,dar bar,baraye bar,dar baraye,be baraye,dar be,dar be,ta dar,ta",
        "subj+obj": "- az ba bar baraye be dar ta az,bar az,baraye az,be az,dar az,ta be,dar dar,ta",
        "subj+clause": "- az ba bar baraye be dar az,be",
        "subj+obj+clause": "-",
    }
)
FURTHER_INVENTORY = _frames(
    {
        "subj": " ".join(FURTHER_PREPOSITIONS) + " ba,darbare az,darbare be,darbare ba,sar az,suy",
        "subj+obj": " ".join(FURTHER_PREPOSITIONS),
    }
)
