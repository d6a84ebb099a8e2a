"""The open Arabic corpora of names, as the teacher and its student learn from them."""

import lzma
import random
import re
from pathlib import Path

from jvntagger import ner
from jvntagger.arabic.spelling import fold, without_invisibles
from jvntagger.spans import OUTSIDE, Span, spans_of, tags_of

Labelled = tuple[list[str], list[str]]

DEVELOPMENT_SENTENCES = 687  # The end of ANERcorp's training part.
AQMAR_TEST = (
    "Christiano_Ronaldo Internet Islamic_History Physics Solaris Summer_Olympics2004 Ummaya_Mosque".split()
)
LONGEST_SENTENCE = 60

# ANERcorp's annotator left most bodies of state unmarked. This finds them among folded words.
_STATE_BODY = re.compile(
    r"(?<!\S)[وف]?[بل]?(?:وزارة (?:ال\S+(?: (?:المائية|الطبيعية|والتجارة|والمعادن|والثقافة))?|خارجية \S+)"
    r"|مجلس (?:النواب|الوزراء|الشيوخ|الشعب|الشوري|الامن|الامة|العموم|التعاون(?: الخليجي)?)"
    r"|ا?لمجلس (?:التشريعي|الوطني)|ا?لمحكمة (?:الجنائية )?العليا|ا?لبرلمان(?= ال\S+ي ))(?!\S)"
)
_GOD = re.compile("[وف]?(?:[بت]?الله|لله|اللهم)")
_PROCLITICS = frozenset("وفبلكس")
_ENCLITICS = frozenset("ه ها هم هما هن نا كم ني".split())
_WIKIFANE_TYPES = {
    "person": "Politician Other_PER Artist Scientist Religious_PER Police Athlete Businessperson Engineer Lawyer",
    "place": "Population-Center Nation Water-Body State-or-Province Continent Land-Region-Natural GPE-Cluster "
    "County-or-District",
    "facility": "Building-Grounds Path Airport Subarea-Facility Plant",
    "body": "Commercial Non-Governmental Government Sports Media Educational Religious_ORG Entertainment "
    "Medical-Science",
    "people": "Group",
}


def anercorp(data: Path, part: str) -> list[Labelled]:
    """Give the `test` part, the `whole` of the rest, or its `training` or `development` part, as it is labelled."""
    name = "test" if part == "test" else "train"
    read = [
        (one[0], one[1])
        for one in ner.read_entities(data / f"arabic/ner/anercorp/ANERCorp_CamelLab_{name}.txt")
    ]
    parts = {"training": read[:-DEVELOPMENT_SENTENCES], "development": read[-DEVELOPMENT_SENTENCES:]}
    return parts.get(part, read)


def by_our_conventions(sentence: Labelled) -> Labelled:
    """Relabel a sentence of ANERcorp: bodies of state are organisations, and God is no entity."""
    words, tags = sentence
    forms = [fold(word) or "-" for word in words]
    line = " ".join(forms)
    spans = [one for one in spans_of(tags) if one.end > one.start + 1 or not _GOD.fullmatch(forms[one.start])]
    for match in _STATE_BODY.finditer(line):
        start = line.count(" ", 0, match.start())
        end = start + len(match[0].split())
        if set(tags[start:end]) == {OUTSIDE}:
            spans.append(Span(start, end, "ORG"))
    return words, tags_of(spans, len(words))


def aqmar(data: Path, *, test: bool = False) -> list[Labelled]:
    """Give AQMAR's articles, with types in lower case, which tells this head from the main one."""
    sentences = []
    for path in sorted((data / "arabic/ner/aqmar").glob("*.txt")):
        if (path.stem in AQMAR_TEST) == test:
            for rows in _rows(path.read_text("utf-8-sig")):
                tags = [re.match("([BI])-+(PER|LOC|ORG|MIS)", tag) for _, tag in rows]
                labels = [f"{tag[1]}-{tag[2].lower()}" if tag else OUTSIDE for tag in tags]
                sentences.append(([word for word, _ in rows], labels))
    return sentences


def wikifane(data: Path) -> list[Labelled]:
    """Give WikiFANE with its clitics joined again, and its fifty classes gathered into six."""
    types = {fine: coarse for coarse, listed in _WIKIFANE_TYPES.items() for fine in listed.split()}
    with lzma.open(
        data / "arabic/ner/wikifane/WikiFANE_Gold_2014_500K.txt.xz", "rt", encoding="utf-8"
    ) as file:
        text = without_invisibles(file.read())
    sentences = []
    for rows in _rows(text):
        words: list[str] = []
        tags: list[str] = []
        for word, fine in rows:
            tag = fine[:2] + types.get(fine[2:], "thing") if fine.startswith(("B-", "I-")) else OUTSIDE
            if words and words[-1] in _PROCLITICS | {"ول", "وب"} and word.isalpha():
                words[-1] = re.sub("^(و?)لال", r"\1لل", words[-1] + word)
                tags[-1] = tag
            elif words and word in _ENCLITICS and words[-1].isalpha():
                words[-1] = re.sub("ة$", "ت", re.sub("ى$", "ي", words[-1])) + word
            else:
                words.append(word)
                tags.append(tag)
        sentences.append((words, tags))
    return sentences


def rich_in_names(sentences: list[Labelled], words: int) -> list[Labelled]:
    """Draw sentences up to some number of words, taking those that have a name not yet drawn."""
    chosen: list[Labelled] = []
    seen: set[tuple[str, ...]] = set()
    for forms, tags in random.Random(0).sample(sentences, len(sentences)):
        names = {tuple(forms[start:end]) for start, end, _ in spans_of(tags)}
        if names - seen and len(forms) <= min(LONGEST_SENTENCE, words):
            chosen.append((forms, tags))
            seen |= names
            words -= len(forms)
    return chosen


def _rows(text: str) -> list[list[list[str]]]:
    blocks = ([line.split() for line in block.splitlines()] for block in re.split(r"\n\s*\n", text))
    return [rows for block in blocks if (rows := [row for row in block if len(row) == 2])]
