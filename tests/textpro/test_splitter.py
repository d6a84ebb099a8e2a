import pickle
from unicodedata import normalize

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jflexcrfs.support.errors import FormatError, UsageError
from jvntextpro import JVnSenSegmenter
from jvntextpro.marks import FeatureGenerator


def test_the_predicates_of_a_mark():
    first, second = FeatureGenerator(exact=True).get_contexts('xA1, Ba@c.Dê/ "1 2.')
    assert " ".join(first) == (
        "01=Ba@c.Dê/ 02=ba@c.dê/ 03 06 09=1 10=1 11=Ba@c 12=ba@c 13 14=Dê/ 15=dê/ 16"
        ' 17=xA1, 18=xa1, 21 22 23 25=0 26=1 28="1 29="1 39 32 36=0 37=0 39 40=4 41=3 42 43="'
    )
    assert " ".join(second) == (
        '01=2. 02=2. 05 08 09=1 10=1 11=2 12=2 14= 15= 17="1 18="1 21 25=0 26=0 38=null 40=1 41=0'
    )


def test_only_exact_mode_drops_the_first_character():
    assert FeatureGenerator(exact=True).get_contexts("TP. Huế")[0][0] == "01=P."
    assert FeatureGenerator(exact=False).get_contexts("TP. Huế")[0][0] == "01=TP."


def test_lengths_count_utf16_units():
    assert {"40=3", "27=null"} <= set(FeatureGenerator(exact=True).get_contexts("x😀a.")[0])
    assert "40=2" in FeatureGenerator(exact=True).get_contexts("😀a.")[0]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Đi  về. Rồi \t ngủ.", "Đi về .\nRồi ngủ .\n"),
        ("không có dấu ", "không có dấu \n"),
        (". Một", ". Một\n"),
        ("Đi . Về. rồi", "Đi  .\nVề. rồi"),
        ("Một\n Hai", "Một Hai\n"),
        ('rồi. " Rồi', 'rồi. " Rồi'),
    ],
)
def test_javas_rules(splitter_folder, text, result):
    assert JVnSenSegmenter(splitter_folder(), exact=True).sen_segment(text) == result


def test_java_puts_a_row_of_dots_back_together(splitter_folder):
    splitter = JVnSenSegmenter(splitter_folder({"14=": {"y": 1}}), exact=True)
    assert splitter.sen_segment("Chờ mãi... Thôi") == "Chờ mãi...\nThôi"


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ('Nói: "Về rồi." Rồi đi.', ['Nói: "Về rồi ."', "Rồi đi ."]),
        ('Nói: " Về rồi. " Rồi đi.', ['Nói: " Về rồi . "', "Rồi đi ."]),
        ("(Xong. ) Hỏi “Sao?” rồi đi", ["(Xong . )", "Hỏi “Sao?” rồi đi"]),
        ("\ufeffMột\n Hai\r\nBa\u00a0bốn", ["Một", "Hai", "Ba bốn"]),
        ("Thật sao?! Chờ mãi... Thôi", ["Thật sao ?!", "Chờ mãi...", "Thôi"]),
        ("Xem http://a.vn/b.c?d=1 Nhé", ["Xem http://a.vn/b.c?d=1 Nhé"]),
    ],
)
def test_the_default_mode(splitter_folder, with_model, text, sentences):
    splitter, found = JVnSenSegmenter(splitter_folder() if with_model else None), ["stale"]
    assert splitter.sen_segment(text, found) == "\n".join([*sentences, ""])
    assert found == sentences


def test_the_default_mode_looks_up_in_nfc_and_writes_as_given(splitter_folder):
    splitter = pickle.loads(pickle.dumps(JVnSenSegmenter(splitter_folder({"11=về": {"y": 1}}))))
    assert splitter.sen_segment(normalize("NFD", "đi về. ngủ")) == normalize("NFD", "đi về .\nngủ\n")


def test_the_default_mode_changes_only_white_space(splitter_folder):
    splitters = JVnSenSegmenter(splitter_folder()), JVnSenSegmenter()

    @given(st.text('aBc .?!")”\n\t#'))
    @settings(max_examples=300, suppress_health_check=list(HealthCheck))
    def check(text):
        for splitter in splitters:
            assert "".join(splitter.sen_segment(text).split()) == "".join(text.split())

    check()


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("unit", [".", "a.", ". ", '." ', ".)"])
def test_a_long_row_of_marks_is_done(splitter_folder, unit, exact):
    text = f"Đi {unit * 50_000} Về"
    assert "".join(JVnSenSegmenter(splitter_folder(), exact=exact).sen_segment(text).split()) == "".join(
        text.split()
    )


def test_what_cannot_split_is_refused(splitter_folder, tmp_path):
    with pytest.raises(FileNotFoundError):
        JVnSenSegmenter().init(tmp_path / "absent")
    with pytest.raises(UsageError, match="exact mode needs"):
        JVnSenSegmenter(exact=True).sen_segment("Một.")
    model = splitter_folder() / "model.txt"
    model.write_text(model.read_text().replace("\ny ", "\nyes "))
    with pytest.raises(FormatError, match="one of them y"):
        JVnSenSegmenter(model.parent)
