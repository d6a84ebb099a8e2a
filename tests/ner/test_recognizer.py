"""The shipped model, through the Python interface."""

import pickle
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jvntagger import ner

NEWS = "زار الرئيس الفرنسي جاك شيراك القاهرة عام 2006، والتقى كوفي عنان في مقر الأمم المتحدة."
NAMES = [("جاك شيراك", "PERS"), ("القاهرة", "LOC"), ("كوفي عنان", "PERS"), ("الأمم المتحدة", "ORG")]
SHAPED = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFE80, 0xFEF5)}
DISGUISES = {
    "vowels": lambda text: re.sub("([ب-ي])", "\\1\u064e", text),
    "kashida": lambda text: re.sub("(?<=[ب-ي])(?=[ا-ي])", "ــ", text),
    "wasla": lambda text: text.replace(" ال", " ٱل"),
    "presentation forms": lambda text: text.translate(str.maketrans(SHAPED)),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "direction marks": lambda text: "\u202b" + text.replace(" ", "\u200f \u200e").replace("ر", "ر\u200f"),
    "persian": lambda text: text.translate(str.maketrans("يىك", "ییک")),
    "stretched": lambda text: re.sub("(?<=[ب-ي])([اوي])(?!\\1)(?<!\\1\\1)", "\\1" * 4, text),
    "lone marks": lambda text: text.replace(" ", " \u064e ـ "),
    "digits": lambda text: text.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")),
    "glued dates": lambda text: re.sub(r"(?<=[ء-ي]) (?=\d)|(?<=\d) (?=[ء-ي])", "", text),
}


def folded(entities):
    return [("".join(map(ner.normalize, one.name.split())).replace("ى", "ي"), one.type) for one in entities]


def test_news(recognizer):
    entities = recognizer(NEWS)
    assert [(entity.text, entity.type) for entity in entities] == NAMES
    assert entities[0] == ner.Entity("جاك شيراك", "PERS", 19, 28, "جاك شيراك")
    assert recognizer.types == ("LOC", "MISC", "ORG", "PERS")


def test_a_chain_of_transmitters(recognizer):
    text = "حدثنا أبو كريب محمد بن العلاء قال أخبرنا زكريا بن أبي زائدة عن ابن جريج أن النبي صلى الله عليه وسلم قال"
    assert [entity.text for entity in recognizer(text)] == [
        "أبو كريب محمد بن العلاء",
        "زكريا بن أبي زائدة",
        "ابن جريج",
    ]


@pytest.mark.parametrize("disguise", DISGUISES)
def test_spelling_never_changes_an_entity(recognizer, disguise):
    text = DISGUISES[disguise](NEWS)
    assert text != NEWS
    entities = recognizer(text)
    assert [entity.type for entity in entities] == [kind for _, kind in NAMES]
    assert folded(entities) == folded(recognizer(NEWS))
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)


@pytest.mark.parametrize("disguise", DISGUISES)
def test_spelling_never_changes_an_entity_of_real_news(recognizer, arabic, disguise):
    lines = (arabic / "ner/wojood-sample/test.txt").read_text("utf-8").split("\n\n")
    texts = [
        " ".join(ner.normalize(row.split()[0]) for row in line.splitlines() if row.strip()) for line in lines
    ]
    changed = recognizer.pipe(map(DISGUISES[disguise], texts))
    assert list(map(folded, changed)) == list(map(folded, recognizer.pipe(texts)))


@pytest.mark.parametrize(
    ("text", "written", "name"),
    [
        ("زار مصر وسوريا", "وسوريا", "سوريا"),
        ("سافر للقاهرة أمس", "للقاهرة", "القاهرة"),
        ("قدم دعما للبنان", "للبنان", "لبنان"),
        ("عقد الاجتماع وَبِبَغْدادَ أيضا", "وَبِبَغْدادَ", "بَغْدادَ"),
        ("قدم دعما ﻹيران", "ﻹيران", "إيران"),
        ("قال الرئيس بشار الأسد", "بشار الأسد", "بشار الأسد"),
        ("قال النائب وليد جنبلاط", "وليد جنبلاط", "وليد جنبلاط"),
        ("وصل إلى بيروت12/3/2006", "بيروت", "بيروت"),
    ],
)
def test_the_name_loses_its_clitics_and_nothing_else(recognizer, text, written, name):
    assert (written, name) in [(entity.text, entity.name) for entity in recognizer(text)]


@given(
    st.lists(st.sampled_from([*NEWS.split(), " ", "\n", "ﷺ", "لل", "\u0651"]) | st.text(max_size=3)).map(
        "".join
    )
)
def test_any_text_gives_ordered_slices(recognizer, text):
    end = 0
    for entity in recognizer(text):
        assert end <= entity.start < entity.end
        assert text[entity.start : entity.end] == entity.text
        end = entity.end


def test_paragraphs_keep_a_wrapped_name_whole(recognizer):
    text = NEWS.replace("جاك ", "جاك\r\n")
    assert recognizer(text, paragraphs=True)[0].text == "جاك\r\nشيراك"
    assert not any("\n" in entity.text for entity in recognizer(text))


def test_each_word_gets_one_tag_and_a_lone_mark_breaks_no_name(recognizer):
    sentences = [["\u200f", "قال", "كوفي", "\u064e", "عنان،", ""], [], ["ـ"]]
    assert recognizer.tag_sents(sentences) == [["O", "O", "B-PERS", "I-PERS", "I-PERS", "O"], [], ["O"]]


def test_a_text_is_not_taken_for_a_list(recognizer):
    with pytest.raises(TypeError, match="list of words"):
        recognizer.tag(NEWS)
    with pytest.raises(TypeError, match="several texts"):
        list(recognizer.pipe(NEWS))


def test_batches_and_pickles_change_nothing(recognizer):
    texts = [NEWS, "", "ووصل إلى لندن", NEWS[20:]]
    assert list(pickle.loads(pickle.dumps(recognizer)).pipe(texts)) == list(map(recognizer, texts))


def test_the_shipped_model_and_the_baseline_on_the_camel_split(recognizer, arabic):
    training, gold = (
        ner.read_entities(arabic / f"ner/anercorp/ANERCorp_CamelLab_{part}.txt") for part in ("train", "test")
    )
    baseline = ner.evaluate(ner.MostFrequentTag(training), gold).overall
    assert baseline.gold == 2285
    assert [round(value, 2) for value in (baseline.precision, baseline.recall, baseline.f1)] == [
        54.93,
        40.22,
        46.44,
    ]
    assert ner.evaluate(recognizer, gold).overall.f1 >= 70


def test_the_shipped_model_on_classical_persons(recognizer, arabic):
    sequences = ner.read_entities(arabic / "ner/canercorpus/CANERCorpus.csv.xz")
    assert ner.evaluate(recognizer, sequences[-200:]).by_type["PERS"].f1 >= 80
