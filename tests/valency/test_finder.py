"""Reducing inflected, prefixed, compound and passive forms to verbs."""

import unicodedata

import pytest

from jvntagger.doc import FORM, Doc
from jvntagger.persian.conjugation import Conjugator
from jvntagger.persian.spelling import fold
from jvntagger.persian.stems import families
from jvntagger.persian.tagger import PersianTagger
from jvntagger.valency import Verb, corpus_verbs, find_verbs

SAY = "گفت#گو|-|-|-"
LISTED = [
    SAY,
    "کرد#کن",
    "داد#ده",
    "گذاشت#گذار",
    "داشت#دار",
    "داشت#دار|بر|-|-",
    "داد#ده|-|دست|از",
    "داد#ده|-|دست|-",
    "گذاشت#گذار|-|تأثیر|-",
    "کرد#کن|-|تأکید|-",
    "کرد#کن|-|تلاش|-",
    "کرد#کن|-|مبارزه|-",
    "کرد#کن|-|برنامه‌ریزی|-",
    "کرد#کن|پیدا|ادامه|-",
    "کرد#کن|-|پیدا|-",
    "کشانید#کشان",
    "لمباند#لمبان",
]


def names(occurrences):
    return [str(item.verb) for item in occurrences]


@pytest.mark.parametrize(
    ("words", "verb", "passive"),
    [
        ("گفت", SAY, False),
        ("می‌گویم", SAY, False),
        ("می گویم", SAY, False),
        ("نمیگفتند", SAY, False),
        ("بگویید", SAY, False),
        ("نگو", SAY, False),
        ("گفتمش", SAY, False),
        ("خواهم گفت", SAY, False),
        ("نخواهند گفت", SAY, False),
        ("گفته‌اند", SAY, False),
        ("گفته اند", SAY, False),
        ("گفته بوده است", SAY, False),
        ("می‌توان گفت", SAY, False),
        ("گفته شده است", SAY, True),
        ("گفته می شود", SAY, True),
        ("گفته خواهد شد", SAY, True),
        ("گفته گردید", SAY, True),
        ("بیاید", "آمد#آ|-|-|-", False),
        ("نیامده بود", "آمد#آ|-|-|-", False),
        ("بیفتد", "افتاد#افت|-|-|-", False),
        ("نینداختم", "انداخت#انداز|-|-|-", False),
        ("می‌کند", "کرد#کن|-|-|-", False),
        ("کنده شد", "کند#کن|-|-|-", True),
        ("برد", "برد#بر|-|-|-", False),
        ("می‌خواهم", "خواست#خواه|-|-|-", False),
        ("برنمی‌دارد", "داشت#دار|بر|-|-", False),
        ("برنمی دارد", "داشت#دار|بر|-|-", False),
        ("برخواهد گشت", "گشت#گرد|بر|-|-", False),
        ("درآمدند", "آمد#آ|در|-|-", False),
    ],
)
def test_a_group_is_one_verb(columns, words, verb, passive):
    found = list(corpus_verbs(columns(" ".join(f"{word}/VERB" for word in words.split()))))
    assert found == [(Verb.parse(verb), words, passive, found[0].source, 1)]


def test_every_built_in_verb_reads_back_from_its_participle():
    conjugator = Conjugator()
    assert len(families()) > 250
    for stems in families():
        assert stems in [reading.stems for reading in conjugator.readings(fold(f"{stems[0]}ه‌اند"))]


@pytest.mark.parametrize("words", ["است", "بودند", "شده است", "باید", "هستیم", "می‌گردد"])
def test_copulas_and_modals_are_not_counted(columns, words):
    assert not list(corpus_verbs(columns("آن/PRON " + " ".join(f"{word}/AUX" for word in words.split()))))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("آن/PRON را/ADP از/ADP دست/NOUN داد/VERB", ["از دست دادن"]),
        ("با/ADP او/PRON دست/NOUN داد/VERB", ["دست دادن"]),
        ("کتاب/NOUN داد/VERB", ["دادن"]),
        ("تاکید/NOUN خواهد/AUX کرد/VERB", ["تأکید کردن"]),
        ("برنامه/NOUN ریزی/NOUN کردند/VERB", ["برنامه‌ریزی کردن"]),
        ("بر/ADP می/X دارد/VERB", ["برداشتن"]),
        ("ادامه/NOUN پیدا/ADJ کرد/VERB", ["ادامه پیدا کردن"]),
        ("آن/PRON را/ADP پیدا/ADJ کرد/VERB", ["پیدا کردن"]),
        ("تلاشی/NOUN نکرد/VERB", ["تلاش کردن"]),
        ("تأثیر/NOUN زیادی/ADJ بر/ADP او/PRON گذاشت/VERB", ["تأثیر گذاشتن"]),
        ("تأثیر/NOUN را/ADP گذاشت/VERB", ["گذاشتن"]),
        ("با/ADP تلاش/NOUN زیاد/ADJ کرد/VERB", ["کردن"]),
        ("تلاش/NOUN و/CCONJ مبارزه/NOUN کرد/VERB", ["تلاش کردن", "مبارزه کردن"]),
        ("تلاش/NOUN ./PUNCT کرد/VERB", ["کردن"]),
        ("گفت/VERB و/CCONJ گو/NOUN", []),
        ("رفت/VERB", []),
        ("کشاند/VERB", ["کشانیدن"]),
        ("می‌لمباند/VERB", ["لمباندن"]),
    ],
)
def test_the_longest_listed_verb_is_taken(columns, sentence, expected):
    assert [item.verb.infinitive for item in corpus_verbs(columns(sentence), verbs=LISTED)] == expected


def test_a_separated_element_is_shown(columns):
    (found,) = corpus_verbs(columns("تأثیر/NOUN زیادی/ADJ گذاشت/VERB"), verbs=LISTED)
    assert found.words == "تأثیر … گذاشت"


def test_without_a_list_a_weak_light_verb_needs_the_word_to_recur(columns):
    strait, book = "به/ADP تنگنا/NOUN آورد/VERB", "کتاب/NOUN آورد/VERB"
    found = corpus_verbs(
        columns(strait, strait, book, strait, "صحبت/NOUN کرد/VERB", "این/DET کتاب/NOUN داد/VERB")
    )
    assert [item.verb.infinitive for item in found] == [
        *("به تنگنا آوردن", "به تنگنا آوردن", "آوردن", "به تنگنا آوردن", "صحبت کردن", "دادن")
    ]


def test_a_preposition_with_its_pronoun_does_not_take_the_element(columns):
    assert names(corpus_verbs(columns("برایم/ADP صحبت/NOUN کرد/VERB"))) == ["کرد#کن|-|صحبت|-"]


def test_a_discovered_compound_has_one_spelling(columns):
    found = corpus_verbs(columns(*["تاکید/NOUN کرد/VERB"] * 2, "تأكيد/NOUN كرد/VERB"))
    assert names(found) == ["کرد#کن|-|تأکید|-"] * 3


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("ی", "ي").replace("ک", "ك"),
        lambda text: text.replace("می\u200c", "می "),
        lambda text: text.replace("می\u200c", "می"),
        lambda text: text.replace("می\u200c", "می \u200c"),
        lambda text: text.replace("\u200c", " "),
        lambda text: text.replace("گ", "گُ").replace("ر", "رَ").replace("حب", "حـب"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["arabic", "space", "nothing", "both", "no-joiners", "vowels", "decomposed"],
)
def test_spelling_does_not_change_the_verbs(sample, respell):
    text = sample.read_text(encoding="utf-8")
    assert respell(text) != text
    assert names(find_verbs(respell(text))) == names(find_verbs(text))


def test_the_tagger_sees_a_detached_marker_on_its_verb_only():
    doc = PersianTagger.load().cut(Doc(["او نمي رود و برمی  گردد در ماه می سال کمی دارد"]))
    assert doc.slices()[1:4] == ["نمي رود", "و", "برمی  گردد"]
    assert doc[FORM] == ["او", "نمی‌رود", "و", "برمی‌گردد", "در", "ماه", "می", "سال", "کمی", "دارد"]


def test_raw_text_gives_lines_and_words():
    found = find_verbs("سلام\n\nاو کتاب را برمی دارد. در ماه می سال پیش آن را دیدم")
    assert [(item.line, item.words) for item in found] == [(3, "برمی‌دارد"), (3, "دیدم")]


@pytest.mark.parametrize("text", ["", "\n", "\u200c", "می", "hello", "ـ", "۱۲۳", "می " * 3000, "ا" * 5000])
def test_text_without_verbs_gives_none(text):
    assert find_verbs(text) == []
