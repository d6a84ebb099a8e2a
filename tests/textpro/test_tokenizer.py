from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs.support.errors import UsageError
from jvntextpro import CompositeUnicode2Unicode, PennTokenizer, VnSyllParser

tokenize = PennTokenizer.tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("``ồ'' ừ", "` ` ồ ' ' ừ"),
        ("a?b!c;d#e$f&g", "a ? b ! c ; d # e $ f & g"),
        ("chờ...mãi", "chờ ... mãi"),
        ("Xong. Hết. ", "Xong. Hết ."),
        ("(Hết.)", "( Hết . )"),
        ("Hết.\u2028", "Hết . \u2028"),
        ("Hết..", "Hết.."),
        ("1--2", "1 - - 2"),
        ("John's", "John ' s"),
        ("we'll don't", "we ' ll do n ' t"),
        ("Cannot cannot cannot", "Can not cannot can not"),
        ("'tis 'Twas", "t is T was"),
        ("ông A. B. C. nói", "ông A . B. C . nói"),
        ("1,5 và a,b, c", "1,5 và a , b , c"),
        ("a/b/c 1/2", "a / b/c 1/2"),
        ("ki-lô-mét B-52 10-15", "ki- lô - mét B - 52 10-15"),
        ("a_b 5% x²", "a _ b 5 % x ²"),
        ("chữ 𠀀 mặt😀", "chữ 𠀀 mặt 😀"),
        ("a\tb\nc", "a b \n c"),
        ("a. .. b", "a ...  b"),
        ("O\u0302ng", "O \u0302 ng"),
        ("\ufeffAnh", "\ufeff Anh"),
    ],
)
@pytest.mark.parametrize("release", ["2.0", "2.1"])
def test_each_rule_that_the_releases_share(text, tokens, release):
    assert tokenize(text, exact=True, release=release) == tokens


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("“Ừ…”", "Ừ", "“ Ừ … ”"),
        ("lúc 14:30", "lúc 14:30", "lúc 14 : 30"),
        ("1:a 2:b:c:d", "1 : a 2 : b:c : d", "1 : a 2 : b : c : d"),
    ],
)
def test_where_the_releases_differ(text, old, new):
    assert tokenize(text, exact=True) == tokenize(text, exact=True, release="2.0") == old
    assert tokenize(text, exact=True, release="2.1") == new


def test_an_unknown_release_is_refused():
    with pytest.raises(UsageError, match=r"2\.0 or 2\.1, not '3'"):
        tokenize("a", release="3")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("“Ừ…” 'tis", "“ Ừ … ” ' tis"),
        ("lúc 14:30:05, nghỉ:8 giờ", "lúc 14:30:05 , nghỉ : 8 giờ"),
        (
            "(http://bao.vn/a-b?c=1&d#e), toa_soan@bao.vn.",
            "( http://bao.vn/a-b?c=1&d#e ) , toa_soan@bao.vn .",
        ),
        ("www.bao-moi.vn/tin tệp bao-cao.doc", "www.bao-moi.vn/tin tệp bao-cao.doc"),
        ("H'Mông, H’leo và 'nó'", "H'Mông , H’leo và ' nó '"),
        ("(Hà_Nội, TP._HCM)", "( Hà_Nội , TP._HCM )"),
        ("\ufeffAnh\u00a0nói.\r\n“Đi.”", "Anh nói .\n“ Đi . ”"),
        ("vui❤️👨‍👩‍👧🇻🇳!", "vui ❤️ 👨‍👩‍👧 🇻🇳 !"),
        ("Giá 12,5%, tức 1.250 đồng/kg.", "Giá 12,5 % , tức 1.250 đồng / kg ."),
    ],
)
def test_the_default_mode_keeps_things_whole(text, tokens):
    assert tokenize(text) == tokens
    assert tokenize(normalize("NFD", text)) == normalize("NFD", tokens)


@given(st.text("aếAn't1 .,:/-_\"“”…(@\t\u0301\u200d😀\x01`"))
def test_the_default_mode_changes_only_white_space(text):
    assert "".join(tokenize(text).split()) == "".join(text.split())


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("unit", ["ba ", "b", ".", "\u0301\u0323", "' ", "_,"])
def test_a_long_line_without_a_figure_is_done(unit, exact):
    """Java's patterns would take hours over this."""
    text = f"-: {unit * 150_000}"
    assert "".join(tokenize(text, exact=exact).split()) == "".join(text.split())


def test_composing():
    text = "ho\u0300a A\u0301 e\u0302\u0301 ê\u0301"
    assert CompositeUnicode2Unicode(exact=True).convert(text) == "hòa A\u0301 e\u0302\u0301 ế"
    assert CompositeUnicode2Unicode().convert(text) == "hòa Á ế ế"


def test_the_parts_of_a_syllable():
    parser = VnSyllParser("Thuyền")
    parts = parser.get_first_consonant(), parser.get_second_vowel(), parser.get_main_vowel()
    assert (*parts, parser.get_last_consonant()) == ("th", "u", "yê", "n")
    assert (parser.is_valid_vn_syllable(), parser.get_rhyme(), parser.get_non_tone_syll()) == (
        True,
        "uyên",
        "thuyên",
    )
    parser.parse_vn_syllable("đắk")
    assert not parser.is_valid_vn_syllable()
    assert not VnSyllParser("Thuyền", exact=True).is_valid_vn_syllable()
