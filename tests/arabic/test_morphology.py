"""The shipped tokenisers and tagger."""

import importlib
from pathlib import Path

import pytest

from jvntagger import ner
from jvntagger.arabic.pos import ArabicTagger
from jvntagger.features import TemplateFile

NAMES = """
لبنان ليبيا بغداد بريطانيا باريس فرنسا كندا بشار وليد بكر مكة اليمامة القاهرة بايدن بوتين لندن واشنطن بيروت كريم فلسطين
""".split()


@pytest.fixture(scope="module")
def morphology():
    return ner.Morphology()


@pytest.fixture
def recipe(monkeypatch):
    """Import a recipe, which finds its neighbours as a script does."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "recipes")
    return importlib.import_module


def analysed(morphology, text):
    [pieces] = morphology.tokenizer.split_sents([text.split()])
    tokens = [token for word in pieces for token in word]
    [tags] = morphology.tagger.tag_sents([tokens])
    return " ".join(map("/".join, zip(tokens, tags, strict=True)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "جلس الحسن بن علي ثم نهض فخرج",
            "جلس/VERB الحسن/PROPN بن/PROPN علي/PROPN ثم/CCONJ نهض/VERB ف/PART خرج/VERB",
        ),
        ("جلس علي على الكرسي", "جلس/VERB علي/PROPN على/ADP الكرسي/NOUN"),
        ("فسلم عليه وجلس", "ف/PART سلم/VERB علي/ADP ه/PRON و/CCONJ جلس/VERB"),
        ("فضربه فسقط", "ف/PART ضرب/VERB ه/PRON ف/PART سقط/VERB"),
        (
            "حدثنا محمد بن على عن أبيه",
            "حدث/VERB نا/PRON محمد/PROPN بن/PROPN على/PROPN عن/ADP أبي/NOUN ه/PRON",
        ),
        ("وافق المجلس علي القرار", "وافق/VERB المجلس/NOUN علي/ADP القرار/NOUN"),
    ],
)
def test_verbs_conjunctions_and_lineages(morphology, text, expected):
    assert analysed(morphology, text) == expected


@pytest.mark.parametrize("clitics", ["", "و", "ب", "ل", "وب", "ول"])
def test_a_name_loses_its_clitics_and_keeps_its_own_first_letter(morphology, clitics):
    words = [clitics + (name.removeprefix("ا") if clitics.endswith("ل") else name) for name in NAMES]
    bare = morphology.name_tokenizer.without_proclitics(words)
    assert [bare.get(word, word) for word in words] == NAMES


def test_names_in_a_list(recognizer):
    assert [entity.name for entity in recognizer("زار مصر وسوريا ولبنان")] == ["مصر", "سوريا", "لبنان"]


def test_only_a_template_that_names_the_spelling_sees_it():
    corpus = [(["علي"], ["PROPN"]), (["على"], ["ADP"])] * 5
    words = [["عَلِيّ"], ["على"]]
    assert ArabicTagger.train(corpus).tag_sents(words) == [["PROPN"], ["ADP"]]
    folded = ArabicTagger.train(corpus, template=TemplateFile("", ArabicTagger.task, ["w:0"]))
    first, second = folded.tag_sents(words)
    assert first == second


def test_held_out_pud(morphology, shared, recipe):
    treebank = recipe("ner_treebank")
    split, tagged = treebank.score(
        treebank.read_treebank(shared)[treebank.HELD_OUT :: treebank.FOLDS], morphology
    )
    assert split >= 98
    assert tagged >= 93


def test_held_out_classical_sentences(morphology, shared, recipe):
    treebank = recipe("ner_treebank")
    split, tagged = treebank.score(treebank.read_classical(shared, held_out=True), morphology)
    assert split >= 96.5
    assert tagged >= 92


def test_held_out_first_words_of_names(morphology, shared, recipe):
    openers = recipe("ner_openers")
    assert openers.score(openers.read_openers(shared), morphology) >= 96
