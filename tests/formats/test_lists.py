"""Word lists and dictionaries, as people save them."""

import pytest

from jflexcrfs import FormatError
from jvntagger.vietnamese.dictionary import read_dictionaries
from jvntagger.vietnamese.wordlist import read_words


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "list").write_text(text, "utf-8")
        return [tmp_path / "list"]

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "đọc sách",
        "đọc sách,5",
        "1\tđọc sách",
        "1;đọc sách;0,5",
        '"đọc sách",V,',
        "# mine\n\n1. đọc sách",
        "đọc sách, 5",
        "đọc sách\tto read",
    ],
)
def test_a_word_is_found_among_numbers_and_notes(saved, text):
    assert read_words(saved(text)) == ["đọc sách"]


def test_a_proverb_keeps_its_comma_and_a_hashtag_is_a_word(saved):
    assert read_words(saved("ăn cây nào, rào cây ấy\n#tin tức")) == ["ăn cây nào, rào cây ấy", "#tin tức"]


@pytest.mark.parametrize(
    "text",
    [
        "đọc sách\tV,N",
        "đọc sách V,N",
        "đọc sách\t\tV\n\tN",
        "đọc sách\t120\tV\tN",
        "đọc sách,V,N",
        "7;đọc sách;V, N",
    ],
)
def test_a_word_and_its_tags_are_found(saved, text):
    assert read_dictionaries(saved(text)) == {"đọc_sách": "V N"}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_words, "", "lists no words"),
        (read_words, "sách\nvở", "no word of several syllables"),
        (read_words, "học sinh\nđọc sách,viết thư", "list:2: expected one word on a line"),
        (read_dictionaries, "sách\tN\nhọc sinh", "list:2: expected a word, a tab and its tags"),
        (read_dictionaries, "sách\t12", "list:1: expected a word, a tab and its tags"),
    ],
)
def test_what_would_be_ignored_is_refused(saved, read, text, message):
    with pytest.raises(FormatError, match=message):
        read(saved(text))
