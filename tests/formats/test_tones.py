"""One spelling of Vietnamese."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jvntagger.formats.tones import normal_spelling


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("hòa khỏe thủy", "hoà khoẻ thuỷ"),
        ("HÒA Ủy Khánh_Hòa họa_sĩ đóa", "HOÀ Uỷ Khánh_Hoà hoạ_sĩ đoá"),
        ("tòan hòang hụych họăc ngòai qúy qùa", "toàn hoàng huỵch hoặc ngoài quý quà"),
        ("của mùa túi hỏi hoà quý người Bartók Jóannes", "của mùa túi hỏi hoà quý người Bartók Jóannes"),
    ],
)
def test_tone_marks_move_off_glides_only(form, typed, normal):
    assert normal_spelling(unicodedata.normalize(form, typed)) == normal


@given(st.text("hoaeuyqnt OY_\u0300\u0323\u0306òủ"))
def test_no_letter_or_mark_is_lost(text):
    normal = normal_spelling(text)
    assert sorted(unicodedata.normalize("NFD", normal)) == sorted(unicodedata.normalize("NFD", text))
    assert unicodedata.is_normalized("NFC", normal)
