"""The user's lexicon."""

import pickle
import unicodedata

import pytest

from jflexcrfs import FormatError
from jvntagger import Lexicon, Pipeline, pos_tag, word_tokenize


def test_a_listed_word_is_whole_and_has_a_listed_tag():
    lexicon = Lexicon({"đọc sách": "Np", "hòa": ["E", "C"]})
    for text in ("Tôi Đọc sách rồi hoà .", unicodedata.normalize("NFD", "Tôi đọc sách rồi hòa .")):
        tags = [tag for _, tag in pos_tag(text, lexicon=lexicon)]
        assert len(tags) == 5 and tags[1] == "Np" and tags[3] in ("E", "C")
    assert pos_tag(["đọc_sách"], lexicon=lexicon) == [("đọc_sách", "Np")]
    assert ("đọc sách", "Np") not in pos_tag("Tôi đọc sách")


def test_two_letter_cases_keep_their_own_tags():
    lexicon = Lexicon({"Nam": "Np", "nam": "A"})
    assert pos_tag(["Nam", "nam"], lexicon=lexicon) == [("Nam", "Np"), ("nam", "A")]


def test_syllables_stay_apart_in_their_phrase_only():
    lexicon = Lexicon(apart=["các học | sinh"])
    words = word_tokenize("Các học sinh gặp một học sinh", lexicon=lexicon)
    assert words[1:3] == ["học", "sinh"] and words[-1] == "học sinh"


def test_a_pipeline_with_a_lexicon_can_be_pickled():
    pipeline = Pipeline(lexicon=Lexicon({"sinh": "Np"}, apart=["học|sinh"]), confidence=True)
    token = pickle.loads(pickle.dumps(pipeline))("học sinh")[0][1]
    assert (token.word, token.tag, token.confidence) == ("sinh", "Np", pytest.approx(1))


@pytest.mark.parametrize(
    "text",
    [
        "trà sữa\tN\nship\tN,V\nhọc | sinh\n",
        "\ufeffword,tag\r\nhọc | sinh,\r\ntrà sữa,N\r\nship,N\r\nship,V\r\n",
        "# mine\ntrà sữa N\nship\tN\n\tV\nhọc|sinh",
    ],
)
def test_files(tmp_path, text):
    (tmp_path / "lexicon").write_bytes(text.encode())
    lexicon = Lexicon.read(tmp_path / "lexicon")
    assert lexicon.tags == {"trà sữa": ("N",), "ship": ("N", "V")}
    assert word_tokenize("học sinh", lexicon=lexicon) == ["học", "sinh"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pipeline(lexicon=Lexicon({"a": "NOUN"})), "'NOUN', which the model lacks"),
        (lambda: Lexicon({"a": []}), "expected a word with its tags"),
        (lambda: Lexicon(apart=["học sinh"]), "both sides"),
        (lambda: Lexicon({"học sinh": "N"}, apart=["học | sinh"]), "both as one word and as apart"),
    ],
)
def test_what_could_not_be_obeyed_is_refused(make, message):
    with pytest.raises(FormatError, match=message):
        make()


def test_another_language_is_refused(recognizer):
    with pytest.raises(FormatError, match="no use in the task 'ner'"):
        Pipeline(recognizer, lexicon=Lexicon({"a": "O"}))
