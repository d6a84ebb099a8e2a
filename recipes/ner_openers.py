"""The words that open names, with and without proclitics, for training and scoring the tokenisers.

`text/arabic-openers.tsv` has model-labelled ones from held-out lines, for scoring alone. A row names a file of
DATA/plain, a line, the offset of a word in that line, and the number of the word's proclitics.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

from ner_lessons import TEXT, plain_lines
from ner_morphology_teacher import drawn_lines
from ner_treebank import Word

from jvntagger import ner
from jvntagger.arabic.clitics import Cut
from jvntagger.arabic.names import possible_hosts
from jvntagger.arabic.spelling import TOKEN, fold, is_arabic
from jvntagger.ner.gazetteer import own_gazetteers

# In how many words of each file of plain text the recogniser looks for names.
SOURCES = {"ar-classical-openiti": 1_200_000, "ar-sanad-khaleej": 1_000_000, "ar-wikipedia": 1_200_000}
FIRST_LETTERS = "وفبلك"  # Those that may be proclitics.
# Roughly how often a name has each proclitic, for each time that it has none.
RATES = {"": 1, "و": 0.3, "ل": 0.12, "ب": 0.1, "ول": 0.015, "وب": 0.015, "ف": 0.01, "ك": 0.01, "فل": 0.002}
# A name that follows one of these words seldom has a proclitic.
GOVERNORS = frozenset(
    """
    في من الي عن مع بين عند ضد ان بن ابن بنت ابو ابي ابا ام بني بنو ال يا حدثنا حدثني اخبرنا ثنا قال وقال فقال قالت
    وقالت كان وكان الرئيس الوزراء الملك الامير الشيخ الدكتور السيد اللاعب المدرب مدينة ولاية نادي فريق منتخب شركة
    """.split()
)
LISTS = ("wikidata-person-parts.tsv", "geonames-cities.tsv")
LISTED_NAMES = (
    12_000  # The best known of each list. Of the rest, only those with one of the `FIRST_LETTERS` are taken.
)
LISTED_COUNT, OWN_COUNT = 2, 30  # The uses that a name counts for, if it is in those lists or in our own.
COMMON = 15  # A name with so many uses is shown behind each of the usual proclitics.
# Common names whose first letter could be taken for a clitic. Wikidata's list is mostly of Western ones.
LOOKALIKES = """
بشار باسم باسل بدر بدران بسام بطرس برهان بهاء بندر بديع بهجت بشرى بسمة بثينة بلقيس بدوي بركات باقر بابل بنها
وليد وائل وسام وحيد وسيم وديع وفاء وداد وردة وضاح وجدي وجيه وصفي وفيق وهبة ولاء وجدة
فاروق فارس فهد فهمي فوزي فتحي فادي فرج فريد فواز فلاح فاضل فدوى فاتن فراس فرحات
كمال كامل كريم كاظم كريمة كوثر كرم لطفي لطيف لطيفة ليث لؤي لبنى لمياء لقمان لبيد لينا
وليم بجيلة بطريرك بابا بايدن بوتين
""".split()

_BEFORE_ARTICLE = re.compile("[وف]?(?:[وفبك]ال|لل)")


def found_openers(data: Path, work: Path) -> tuple[Counter[str], Counter[str]]:
    """Count the first words of the names that the shipped recogniser finds: all, and those that follow `GOVERNORS`.

    The folder `work` keeps the counts.
    """
    kept = work / "openers.json"
    if not kept.exists():
        recognizer, found, governed = ner.Recognizer(), Counter[str](), Counter[str]()
        for name, size in SOURCES.items():
            sentences = ner.split_sentences("\n".join(drawn_lines(data, name, size)))
            for words, tags in zip(sentences, recognizer.tag_sents(sentences), strict=True):
                for at, tag in enumerate(tags):
                    if tag.startswith("B-") and is_arabic(form := fold(words[at])):
                        found[form] += 1
                        if at and fold(words[at - 1]) in GOVERNORS:
                            governed[form] += 1
        kept.write_text(json.dumps([found, governed]), "utf-8")
    found, governed = map(Counter, json.loads(kept.read_text("utf-8")))
    return found, governed


def count_names(data: Path, work: Path) -> tuple[Counter[str], Counter[str]]:
    """Count the uses of the words that open names without a proclitic, and of all the words that open names.

    A word that could have proclitics is a name itself if it is listed or governed more often than its host explains.
    """
    found, governed = found_openers(data, work)
    listed = Counter[str]()
    for file in LISTS:
        firsts = [
            entry.split()[0] for entry in ner.Gazetteer.read("", data / "arabic/gazetteers" / file).names
        ]
        rarer = [first for first in firsts[LISTED_NAMES:] if first[0] in FIRST_LETTERS]
        listed.update(dict.fromkeys(rarer, 1) | dict.fromkeys(firsts[:LISTED_NAMES], LISTED_COUNT))
    own = [entry.split()[0] for gazetteer in own_gazetteers() for entry in gazetteer.names]
    listed.update(dict.fromkeys([*own, *map(fold, LOOKALIKES)], OWN_COUNT))
    names = Counter[str]()
    for form in sorted(found + listed, key=len):
        evidence = listed[form] + governed[form] * (not _BEFORE_ARTICLE.match(form))
        rivals = [uses for letters, uses in _readings(form, names) if letters]
        if len(form) > 2 and is_arabic(form) and (not rivals or evidence > max(rivals)):
            names[form] = found[form] + listed[form]
    return names, found


def _readings(form: str, names: Counter[str]) -> list[tuple[int, float]]:
    """Give each number of proclitics that a form could have, with the uses that this would lead one to expect."""
    return [(letters, RATES.get(form[:letters], 0) * names[host]) for letters, host in possible_hosts(form)]


def likeliest(form: str, names: Counter[str]) -> Word:
    """Divide a word that is, or ends in, one of the `names`."""
    letters, _ = max(_readings(form, names), key=itemgetter(1))
    return Word.of(
        form, Cut(letters, 0), ["CCONJ" if one in "وف" else "ADP" for one in form[:letters]] + ["PROPN"]
    )


def openers(names: Counter[str], found: Counter[str]) -> list[Word]:
    """Give names, alone and behind proclitics, and the words that were found. Common ones are repeated."""
    draw = random.Random(0).choices
    forms = []
    for name, uses in names.items():
        clitics = draw(list(RATES), list(RATES.values()), k=uses.bit_length())
        if uses >= COMMON:
            clitics += RATES if name[0] in FIRST_LETTERS else "ولب"
        forms += [
            one + (name[1:] if one.endswith("ل") and name.startswith("ال") else name) for one in clitics
        ]
    forms += [form for form, uses in found.items() for _ in range(uses.bit_length())]
    words = {
        form: likeliest(form, names) for form in set(forms) if any(uses for _, uses in _readings(form, names))
    }
    return [words[form] for form in forms if form in words]


def score(labelled: Sequence[tuple[str, int]], morphology: ner.Morphology) -> float:
    """Give the percentage of words whose proclitics are counted right."""
    cuts = morphology.name_tokenizer.cuts([fold(word) for word, _ in labelled], [1] * len(labelled))
    return (
        100
        * sum(cut.proclitics == letters for cut, (_, letters) in zip(cuts, labelled, strict=True))
        / len(cuts)
    )


def read_openers(data: Path, *, development: bool = False) -> list[tuple[str, int]]:
    """Give every other labelled word, for the test or for development, with the number of its proclitics."""
    rows = (row.split("\t") for row in (TEXT / "arabic-openers.tsv").read_text("utf-8").splitlines())
    return [
        (TOKEN.findall(plain_lines(data, name)[int(line) - 1], int(start))[0], int(letters))
        for name, line, start, letters in rows
    ][0 if development else 1 :: 2]
