"""The one-line calls."""

import unicodedata

import pytest

import jvntagger
from jflexcrfs import FormatError
from jvntagger import Pipeline, pos_tag, word_tokenize


def test_pos_tag_takes_what_word_tokenize_takes():
    text, settings = (
        unicodedata.normalize("NFD", "Hòa đọc sách"),
        {"fixed_words": ["đọc sách"], "normalize": True},
    )
    assert (
        [word for word, _ in pos_tag(text, **settings)]
        == word_tokenize(text, **settings)
        == ["Hoà", "đọc sách"]
    )
    assert [token.partition("/")[0] for token in pos_tag(text, "text", **settings).split()] == [
        "Hoà",
        "đọc_sách",
    ]
    assert Pipeline(normalize=True)(text)[0][0][::3] == ("Hoà", 4)


@pytest.mark.parametrize("call", [pos_tag, word_tokenize, lambda cell: pos_tag(["tôi", cell])])
@pytest.mark.parametrize("cell", [float("nan"), None, b"a"])
def test_an_empty_cell_is_named(call, cell):
    with pytest.raises(TypeError, match=f"found {type(cell).__name__}"):
        call(cell)


@pytest.mark.parametrize("sentences", [["Vâng", "Tôi đi học."], ["Tôi đang đọc sách", "trời đẹp"]])
def test_a_sentence_is_no_word(sentences):
    with pytest.raises(FormatError, match="found the sentence 'Tôi"):
        pos_tag(sentences)


@pytest.mark.parametrize(
    "words", [["học sinh"], ["Hồ Chí Minh"], ["nó", "ăn không ngồi rồi"], ["tôi_đang_đọc_sách"], []]
)
def test_a_long_word_is_a_word(words):
    assert [word for word, _ in pos_tag(words)] == words


def test_a_lexicon_must_be_one():
    with pytest.raises(TypeError, match="expected Lexicon"):
        pos_tag("tôi", lexicon={"tôi": "P"})


def test_dir_lists_the_api():
    assert {"pos_tag", "Pipeline", "Lexicon", "adapt"} < set(dir(jvntagger))
    assert all(hasattr(jvntagger, name) for name in dir(jvntagger))
