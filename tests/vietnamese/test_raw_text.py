"""Raw Vietnamese through the Python API, with the inputs that trouble other tools."""

import multiprocessing
import re
import unicodedata
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jvntagger import Pipeline, pos_tag, sent_tokenize, word_tokenize
from jvntagger.vietnamese.spelling import INVISIBLE
from jvntagger.vietnamese.tagset import TAGS, UNIVERSAL_TAGS

PIECES = st.sampled_from(
    [
        *"học sinh Hà Nội đi TP. v.v a.pdf http://a.vn :) 3,5 _ / # 👍🏽 e\u0302\u0301".split(),
        *' .?"”\t\n\r\x0b\xa0\u200d\u0301',
    ]
)
TEXTS = st.lists(PIECES | st.just(" ") | st.text(max_size=3), max_size=30).map("".join)


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(confidence=True)


def test_the_one_line_calls():
    text = "Học sinh đến trường sớm. Trời rất đẹp!"
    assert sent_tokenize(text) == ["Học sinh đến trường sớm.", "Trời rất đẹp!"]
    assert word_tokenize(text) == ["Học sinh", "đến", "trường", "sớm", ".", "Trời", "rất", "đẹp", "!"]
    assert word_tokenize(text, format="text") == "Học_sinh đến trường sớm . Trời rất đẹp !"
    assert pos_tag(text)[:3] == [("Học sinh", "N"), ("đến", "V"), ("trường", "N")]
    assert pos_tag(["Học sinh", "đọc", "sách"], tagset="universal") == [
        ("Học sinh", "NOUN"),
        ("đọc", "VERB"),
        ("sách", "NOUN"),
    ]


@given(TEXTS)
def test_no_character_is_lost_or_changed_and_offsets_select_each_word(pipeline, text):
    text = re.sub(f"[{INVISIBLE}]", "", text)
    tokens = [token for sentence in pipeline(text) for token in sentence]
    words = word_tokenize(text)
    assert (
        "".join(words).replace(" ", "")
        == "".join("".join(sent_tokenize(text)).split())
        == "".join(text.split())
    )
    assert [" ".join(text[token.start : token.end].split()) for token in tokens] == words
    for token in tokens:
        assert token.word == text[token.start : token.end] == token.word.strip() != ""
        assert token.tag in TAGS and 0 < token.confidence <= 1


@given(st.lists(TEXTS, max_size=4))
def test_a_batch_gives_what_each_text_gives_alone(texts):
    for pipeline in PLAIN:
        assert list(pipeline.pipe(iter(texts))) == list(map(pipeline, texts))


PLAIN = [Pipeline(words=["đi học", "a.pdf /"]), Pipeline(segmented=True)]


@pytest.mark.parametrize(
    "text", ["Học sinh đến trường sớm.", "Ông Đ. ở TP.HCM gửi 12/NĐ-CP, H'Mông đọc. Ấy thế mà hay!"]
)
def test_decomposed_text_gives_the_same_words_and_tags(text):
    decomposed = pos_tag(unicodedata.normalize("NFD", text))
    assert decomposed == [(unicodedata.normalize("NFD", word), tag) for word, tag in pos_tag(text)]


def test_tone_placement_changes_nothing_and_is_kept():
    old, new = pos_tag("Chị Thủy yêu hòa bình."), pos_tag("Chị Thuỷ yêu hoà bình.")
    assert [tag for _, tag in old] == [tag for _, tag in new]
    assert [word for word, _ in old + new] == [
        "Chị",
        "Thủy",
        "yêu",
        "hòa bình",
        ".",
        "Chị",
        "Thuỷ",
        "yêu",
        "hoà bình",
        ".",
    ]


@pytest.mark.parametrize(
    "token",
    [
        *(
            "ftp://example.org/tai_lieu/a.pdf",
            "https://example.org/a?b=1&c=(2)#d",
            "www.example.org",
            "example.org",
        ),
        *(
            "lan_anh@example.org",
            "30/4/2025",
            "30-4-2025",
            "7:30",
            "1.250.000",
            "2,5%",
            "51G-123.45",
            "MiG-21",
        ),
        *(
            "youtube.com/watch?v=abc",
            "bbc.co.uk",
            "https://a.org/wiki/Java_(ngôn_ngữ)",
            ":3",
            ">_<",
            "@_@",
            "🙂\u200d↔️",
            "ki-lô-mét",
            "COVID-19",
            "km/h",
            "TP.HCM",
            "so_luong",
            "#hashtag",
            ":))",
            ":D",
            "<3",
            "^^",
            "👍🏽",
            "👨‍👩‍👧",
            "🇻🇳",
            "❤️",
            "1️⃣",
        ),
    ],
)
def test_addresses_numbers_names_and_emoji_stay_whole(token):
    assert word_tokenize(f"Xem {token} nhé") == ["Xem", token, "nhé"]
    assert word_tokenize(f"Xem “{token}”, rồi {token}.") == ["Xem", "“", token, "”", ",", "rồi", token, "."]


def test_punctuation_is_never_joined_or_rewritten():
    assert (
        word_tokenize("Trời đã tối. Minh sửa biến so_luong.", "text")
        == "Trời đã tối . Minh sửa biến so_luong ."
    )
    assert word_tokenize("Phim hay quá :)) 👍🏽 👨‍👩‍👧")[-4:] == ["quá", ":))", "👍🏽", "👨‍👩‍👧"]
    assert word_tokenize("đi nhanh.trong nhà") == ["đi", "nhanh", ".", "trong", "nhà"]
    assert pos_tag('Anh nói " được " rồi đi .')[2:5:2] == [('"', "Mrk")] * 2
    tags = dict(pos_tag("Ngày 30/4/2025, giá tăng 2,5% lên 1.250.000 đồng :)) 👍🏽"))
    assert [tags[word] for word in ("30/4/2025", "2,5%", "1.250.000", ":))", "👍🏽")] == [
        "M",
        "M",
        "M",
        "Mrk",
        "Mrk",
    ]
    assert "".join(word_tokenize("Cô ấy học Đaị học Huế.")).replace(" ", "") == "CôấyhọcĐaịhọcHuế."


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_letter_case_keeps_the_boundaries(case):
    expected = ["tôi", "bay", "từ", "đà nẵng", "ra", "hải phòng"]
    assert word_tokenize(case("tôi bay từ đà nẵng ra hải phòng")) == list(map(case, expected))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("về kinh tế-xã hội", "về kinh_tế - xã_hội"),
        ("từ Hà Nội-Hải Phòng", "từ Hà_Nội - Hải_Phòng"),
        ("mỗi lớp 5/học sinh", "mỗi lớp 5 / học_sinh"),
        ("xe ô-tô màu đỏ:))vui", "xe ô-tô màu đỏ :)) vui"),
    ],
)
def test_a_dash_without_spaces_parts_words_but_not_loan_words(text, words):
    assert word_tokenize(text, "text") == words


def test_an_empty_cell_is_named(pipeline):
    with pytest.raises(TypeError, match="found float nan"):
        list(pipeline.pipe(["a", float("nan")]))


def test_capitals_are_not_all_tagged_as_names():
    assert [tag for _, tag in pos_tag("HỌC SINH ĐANG ĐỌC SÁCH")] == ["N", "R", "V", "N"]


@pytest.mark.parametrize("text", ["", "   ", "\n\n", "\ufeff"])
def test_empty_input_gives_an_empty_list(pipeline, text):
    assert word_tokenize(text) == sent_tokenize(text) == pos_tag(text) == pipeline(text) == []


def test_long_lines_and_runs_of_punctuation(pipeline):
    assert word_tokenize("học sinh đi học " * 5000) == ["học sinh", "đi", "học"] * 5000
    for unit in ("a.", ". ", '." ', "a@", "http:", "-a", "\u0301", ":)", "A.", "a-", "a.vn/("):
        assert "".join(word for word, _ in pos_tag(unit * 20_000)) == unit.strip() * 20_000


def test_a_line_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("jvntagger.doc.MAX_LINE", 10)
    with pytest.raises(FormatError, match="longer than 10"):
        word_tokenize("a" * 11)


def test_extra_white_space_keeps_offsets(pipeline):
    found = [[token[::2][:2] for token in sentence] for sentence in pipeline("thời  gian\n\ntrôi nhanh")]
    assert found == [[("thời  gian", 0)], [("trôi", 12), ("nhanh", 17)]]


def test_fixed_words_match_whole_syllables_and_do_not_linger():
    text = "Tôi mua bánh và sữa"
    assert word_tokenize(text, fixed_words=["Bánh_và sữa", "bánh và"]) == ["Tôi", "mua", "bánh và sữa"]
    assert word_tokenize(text) == word_tokenize(text, fixed_words=["ua bánh", "và s"]) == text.split()
    assert word_tokenize("Xem S.O.S, ta đi", "text", fixed_words=["S.O.S, ta"]) == "Xem S.O.S,_ta đi"


@pytest.mark.parametrize(
    "parts",
    [
        ["Tôi ở TP. Hồ Chí Minh.", "Anh ở đâu?", "2025 đã đến..."],
        ["PGS. TS. Lan gặp ông H. Anh lúc 7.30 sáng.", "Họ vui."],
        ["“Đi thôi!” anh nói.", "“Vâng.”", "Họ đi."],
        ['Anh nói " đi . "', '" Vâng " , tôi đáp .'],
        ["1. Mở đầu"],
        ["Trời đẹp.", "mình đi nhé... được không?", "iPhone của PGS.TS. Lê An."],
        ["tôi đi học.", "bạn ở nhà."],
    ],
)
def test_sentences(parts):
    assert sent_tokenize(" ".join(parts)) == parts


def test_processes_and_threads_give_the_same_tags(pipeline):
    texts = [f"Tôi đi học lúc {hour} giờ ." for hour in range(64)]
    expected = list(map(pipeline, texts))
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(pipeline, texts)) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert processes.submit(pipeline, texts[0]).result() == expected[0]


def test_every_legacy_tag_is_explained(pipeline):
    assert set(pipeline.stage.labels) == set(TAGS)
    assert len(UNIVERSAL_TAGS) == 17
