"""The text that people really bring: typing slips, chat, today's names, other scripts and no marks."""

import unicodedata

import pytest

from jvntagger import Pipeline, pos_tag, sent_tokenize, word_tokenize
from jvntagger.vietnamese.spelling import respell


def tagged(text):
    return " ".join(f"{word.replace(' ', '_')}/{tag}" for word, tag in pos_tag(text))


@pytest.mark.parametrize(
    "pair", ["qủa quả", "gía giá", "ngừơi người", "víêt viết", "cúôi cuối", "tóan toán", "qúy quý", "hòa hoà"]
)
def test_a_tone_that_is_typed_early_is_the_same_tone(pair):
    assert len(set(map(respell, pair.split()))) == 1


@pytest.mark.parametrize("word", ["của", "gìn", "phía", "mùa", "cứu", "giữa", "túi"])
def test_a_tone_in_its_place_stays(word):
    assert respell(word) == word


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Kết qủa học tập", "Kết_qủa học_tập"),
        ("Họ đến TP.Cần Thơ", "Họ đến TP. Cần_Thơ"),
        ("Ban Tổ chức T.Ư họp", "T.Ư họp"),
        ("tiếng中文ở", "tiếng 中文 ở"),
        ("huyện Cư M'gar", "huyện Cư_M'gar"),
        ("Thủ tướng Malaysia Anwar Ibrahim", "Thủ_tướng Malaysia Anwar_Ibrahim"),
        ("Ông gặp Chủ tịch Tập Cận Bình", "Chủ_tịch Tập_Cận_Bình"),
        ("Tập Cận Bình đến Hà Nội.", "Tập_Cận_Bình đến Hà_Nội ."),
        ("game ok pin ok", "game ok pin ok"),
        ("Ông ta biển thủ công quỹ", "biển_thủ công_quỹ"),
        ("Tính từ thời điểm này", "Tính từ thời_điểm này"),
        ("Học sinh học sinh học", "Học_sinh học sinh_học"),
        ("toi di hoc o ha noi", "toi di hoc o ha_noi"),
        ("My brother bought a new house last week", "My brother bought a new house last week"),
    ],
)
def test_words(text, words):
    assert f" {word_tokenize(text, format='text')}".endswith(f" {words}")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Máy dùng tốt.", "Máy/N "),
        ("Ông gặp Chủ tịch Tập Cận Bình", "Chủ_tịch/N "),
        *((f"pin {short} nhạy", f"pin/N {short}/R nhạy/A") for short in ("k", "ko", "kh", "hok")),
        ("khánh thành tuyến metro số 1", "metro/N"),
        ("tiêm vắc xin", "tiêm/V vắc_xin/N"),
        ("Họ dùng AI để dịch sách.", "AI/Ny"),
        ("Giá 15tr, 200k", "15tr/M ,/Mrk 200k/M"),
        ("Shop giao nhanh, sẽ ủng hộ tiếp ạ.", "ạ/T"),
        ("toi di hoc o ha noi", "toi/P di/V hoc/V o/E ha_noi/Np"),
    ],
)
def test_tags(text, part):
    assert part in tagged(text)


@pytest.mark.parametrize("short", ["đc", "dc"])
def test_a_short_form_is_tagged_as_the_full_one(short):
    assert [tag for _, tag in pos_tag(f"Em nhận {short} hàng rồi.")] == [
        tag for _, tag in pos_tag("Em nhận được hàng rồi.")
    ]


@pytest.mark.parametrize(
    "text", ["زار الوزير مدينة القاهرة صباح يوم الأحد الماضي", "他 喜欢 看 电影", "Он читает новую газету"]
)
def test_each_word_of_another_script_is_a_foreign_token(text):
    assert pos_tag(text) == [(word, "X") for word in text.split()]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Giá 5 tr. đồng một chiếc."],
        ["Giá 5 tr. ", "Rẻ thật."],
        ["Sản phẩm tốt.", "Giao hàng nhanh."],
        ["Đẹp quá!", "Ưng lắm?"],
        ["Họ đến TP.Cần Thơ gặp ThS.Nguyễn An."],
        ["Xem http://a.vn/tin.Moi và an.Le@a.vn nhé."],
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_sentences(sentences, form):
    sentences = [unicodedata.normalize(form, sentence) for sentence in sentences]
    assert sent_tokenize("".join(sentences)) == [sentence.strip() for sentence in sentences]


@pytest.mark.parametrize("invisible", "\u200b\u200c\u200e\u202a\u202c\u2060\u2066\ufeff")
@pytest.mark.parametrize(
    "text", ["Học sinh | đọc.", "Tôi đi.| Học sinh đọc.", "|Học |sinh đọc.", "Học| sinh| đọc|.", "|"]
)
def test_invisible_characters_change_nothing(text, invisible):
    marked = text.replace("|", invisible)
    assert pos_tag(marked) == pos_tag(text.replace("|", ""))
    assert len(Pipeline()(marked)) == len(sent_tokenize(text.replace("|", "")))
