"""The fast path gives exactly what the spelled-out predicates give."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError, Options
from jflexcrfs.dataset import Dataset
from jflexcrfs.features import generate_features
from jflexcrfs.keytable import build_table, find_rows
from jvntagger.features import Attribute, Labeller, Template, itself, read_template, tokentypes
from jvntagger.features.labeller import WordScorer
from jvntagger.vietnamese.java_attributes import java_attributes

ATTRIBUTES = java_attributes({"a": "N V N", "đ": "A"}) | {
    "pos": Attribute(itself, column="pos", borders=True)
}
SINGLES = [f"{kind}:{offset}" for kind in ATTRIBUTES if kind != "wj" for offset in (-3, -1, 0, 1)]
JOINS = ["wj:0:1", "wj:-2:1", "w:0+w:1", "w:-1+pos:0+dict:1", "pos:-1+pos:2", "ic:0+sff:1", "w:0+w:0"]
WORDS = st.text("aAđ_:%3-/.😀", min_size=1, max_size=4) | st.sampled_from(
    ["BS", "ES", "a:a", "%3A", "la_là", "e\u0302"]
)
SENTENCES = st.lists(st.lists(WORDS, max_size=5), min_size=1, max_size=6)


def columns_of(words):
    return {"word": words, "pos": [str(len(word)) for word in words]}


def labeller_for(entries, sentences):
    template, options = Template(entries, ATTRIBUTES), Options(cp_rare_threshold=0, f_rare_threshold=0)
    examples = [(template.contexts(columns_of(words)), [word[0] for word in words]) for words in sentences]
    model = generate_features(Dataset.of(examples), options)
    model = replace(model, weights=np.random.default_rng(0).normal(size=len(model.weights)))
    return Labeller.of(model, options, template)


def check(labeller, sentences):
    contexts = [context for words in sentences for context in labeller._template.contexts(columns_of(words))]
    columns = columns_of([word for words in sentences for word in words])
    scores = labeller.scores(columns, list(map(len, sentences)))
    np.testing.assert_allclose(scores, labeller._decoder.scores(contexts), atol=1e-9)


@given(
    st.lists(st.sampled_from(SINGLES) | st.sampled_from(JOINS), min_size=1, max_size=12), SENTENCES, SENTENCES
)
def test_scores_equal_those_of_the_predicates(entries, known, new):
    labeller = labeller_for(entries, [["a", "đ"], *known])
    check(labeller, known + new)
    many = list(map(str, range(tokentypes.MANY_TOKENS)))
    check(pickle.loads(pickle.dumps(labeller)), [*known, *new, many])
    check(pickle.loads(pickle.dumps(labeller)), known[:1])


def test_javas_pairs_are_ambiguous_at_colons():
    labeller = labeller_for(["wj:0:1"], [["a:b", "c"]])
    assert labeller.scores({"word": ["a", "b:c"]}, [2]).any()


@pytest.mark.parametrize("limit", ["MEMORY_TYPES", "MEMORY_CHARACTERS"])
def test_a_full_memory_is_emptied_without_changing_scores(monkeypatch, limit):
    monkeypatch.setattr(tokentypes, limit, 5)
    sentences = [
        [f"{letter}_{number}" for number in range(size)]
        for letter, size in zip("aAđA", (3, 4, 3000, 2), strict=True)
    ]
    labeller = labeller_for(SINGLES + JOINS, sentences)
    for words in sentences * 2:
        check(labeller, [words])


def test_an_interrupted_call_leaves_no_half_learned_word(monkeypatch):
    labeller = labeller_for(["w:0"], [["a", "b"]])
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(tokentypes, "sum_runs", lambda *_: 1 / 0)
        labeller.tag_sents([["a", "b"]])
    check(labeller, [["a", "b"]])


def test_the_key_table_finds_its_keys_and_no_others():
    keys = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, (2, 50_000))
    rows = find_rows(build_table(keys[0], np.arange(1, 50_001)), keys)
    assert rows[0].tolist() == list(range(1, 50_001)) and not rows[1].any()


def test_a_small_key_table_holds_large_rows():
    keys = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, 4)
    assert find_rows(build_table(keys[:2], np.array([4096, 1])), keys).tolist() == [4096, 1, 0, 0]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<t><c value='w:0'></t>", "not well-formed"),
        ("", "not well-formed"),
        ("<t/>", "from 1 to 1000 entries"),
        ("<t>\n<c value='w'/></t>", r":2: expected a kind and an offset"),
        ("<t><c value='zz:0'/></t>", "unknown kind 'zz'"),
        ("<t><c value='wj:0'/></t>", "wrong number of offsets"),
        ("<t><c value='w:0:1'/></t>", "wrong number of offsets"),
        ("<t><c value='w:99999'/></t>", "limit of 50"),
        ("<t task='ner'><c value='w:0'/></t>", "for the task 'ner'"),
    ],
)
def test_bad_templates_are_refused_by_name(tmp_path, body, message):
    (tmp_path / "featuretemplate.xml").write_text(body)
    with pytest.raises(FormatError, match=rf"featuretemplate\.xml.*{message}"):
        read_template(tmp_path, "pos").bind(ATTRIBUTES)


def test_external_entities_are_never_loaded(tmp_path):
    (tmp_path / "more.xml").write_text("<c value='w:1'/>")
    doctype = f"<!DOCTYPE t [<!ENTITY more SYSTEM '{(tmp_path / 'more.xml').as_uri()}'>]>"
    (tmp_path / "t.xml").write_text(f"{doctype}<t><c value='w:0'/>&more;</t>")
    with pytest.raises(FormatError, match="entities are never loaded"):
        read_template(tmp_path / "t.xml")


def test_a_template_as_an_editor_saves_it(tmp_path):
    text = (
        "\ufeff\r\n<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<t><!-- x --><c value = ' W:-1 '/></t>\r\n"
    )
    (tmp_path / "t.xml").write_bytes(text.encode())
    assert read_template(tmp_path / "t.xml").entries == ["w:-1"]


def test_scorers_add_up_and_leave_the_first_labeller_alone():
    plain = labeller_for(["w:0"], [["a", "b"]])
    columns, table = {"word": ["a", "b", "ab"]}, np.array([[0.0, 0.0], [0.0, 50.0], [70.0, 0.0]])
    before = plain.scores(columns, [3])
    both = plain.plus(WordScorer(table, len)).plus(WordScorer(table, len))
    np.testing.assert_allclose(both.scores(columns, [3]), before + 2 * table[[1, 1, 2]])
    assert pickle.loads(pickle.dumps(both)).tag(columns, [3]) == ["b", "b", "a"]
    np.testing.assert_allclose(plain.scores(columns, [3]), before)
