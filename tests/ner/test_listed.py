"""Gazetteers that are given when tagging."""

import pickle
import warnings

import pytest

from jflexcrfs import FormatError
from jvntagger import ner


@pytest.fixture(scope="module")
def listed():
    lists = {
        "DRUG": ["الأسبرين", "حمض الفوليك", "حمض"],
        "PROPHET": ["محمد", "رسول الله"],
        "COMPANION": ["أبو هريرة", "عبد الله بن أبي أوفى", "علي", "ريم", "ماري", "حمزة"],
        "loc": ["وادي النمل"],
    }
    return ner.Recognizer(gazetteers=[ner.Gazetteer.of(*item) for item in lists.items()])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("تناول الاسبرين", ("الاسبرين", "DRUG", "الاسبرين")),
        ("لا بديل وللأَسْبِرين", ("وللأَسْبِرين", "DRUG", "الأَسْبِرين")),
        ("عولج بحمض الفوليك", ("بحمض الفوليك", "DRUG", "حمض الفوليك")),
        ("قلت لأبي هريره", ("لأبي هريره", "COMPANION", "أبي هريره")),
        ("عن عبدالله ابن ابي اوفي", ("عبدالله ابن ابي اوفي", "COMPANION", "عبدالله ابن ابي اوفي")),
        ("رأيت محمدًا هناك", ("محمدًا", "PROPHET", "محمدًا")),
        ("مروا بوادي النمل", ("بوادي النمل", "LOC", "وادي النمل")),
    ],
)
def test_a_listed_name_is_marked(listed, text, found):
    assert [(one.text, one.type, one.name) for one in listed(text)] == [found]


@pytest.mark.parametrize(
    "text",
    ["وصل الرئيس محمد حسني مبارك", "جلس على الأرض", "هو رجل كريم", "قالت ماريا", "جاء رسول\nالله أعلم"],
)
def test_longer_names_and_other_words_are_left_alone(listed, recognizer, text):
    assert listed(text) == recognizer(text)


def test_the_types_include_the_new_ones_and_survive_pickling(listed):
    assert {"DRUG", "PERS"} < set(listed.types) and "loc" not in listed.types
    assert pickle.loads(pickle.dumps(listed)).tag(["حمض", "الفوليك"]) == ["B-DRUG", "I-DRUG"]


def test_a_list_that_could_mark_nothing_is_refused():
    with pytest.raises(FormatError, match="has no names"):
        ner.Recognizer(gazetteers=[ner.Gazetteer.of("DRUG", ["?", "..."])])


@pytest.mark.parametrize("recipe", ["full", "noor"])
def test_training_says_which_list_earned_no_weight(clinic, tmp_path, recipe):
    lists = [ner.Gazetteer.of("PERS", ["سمير خوري", "هند"]), ner.Gazetteer.of("PERS", ["زرياب"])]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ner.train(clinic, tmp_path, gazetteers=lists, recipe=recipe)
    assert [str(one.message).partition(",")[0] for one in caught] == ["gazetteer 2 (PERS) earned no weight"]


def test_a_name_is_not_lost_with_the_longer_one_that_held_it(recognizer):
    words = ["وصل", "محمد", "حسني", "مبارك", "أمس"]
    assert recognizer.tag(words) == ["O", "B-PERS", "I-PERS", "I-PERS", "O"]
    listed = ner.Recognizer(gazetteers=[ner.Gazetteer.of("X", ["محمد", "مبارك أمس"])])
    assert listed.tag(words) == ["O", "B-X", "O", "B-X", "I-X"]
