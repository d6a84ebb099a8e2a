"""Vietnamese names, and the choice of a model by the script of each text."""

import json
import pickle
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger import adapt, ner
from jvntagger.doc import Doc
from jvntagger.ner.scripts import language_of

NEWS = "Ông Nguyễn Văn An sống ở Hà Nội."
NAMES = [("Nguyễn Văn An", "PERS"), ("Hà Nội", "LOC")]
MIXED = [NEWS, "زار كوفي عنان مصر", "", "John Smith lives in New York.", "Bà Lan đến Huế. Bà ở đó.", "ثم عاد"]
CLINIC = [
    ([doctor, "kê", drug, "cho", "bệnh_nhân", "."], ["B-DOCTOR", "O", "B-DRUG", "O", "O", "O"])
    for doctor in ("Trần_Thị_Hoa", "Lê_Minh", "Phạm_Văn_Đức")
    for drug in ("thuốc_ho", "kháng_sinh", "vitamin")
]


def found(entities):
    return [(entity.text, entity.type) for entity in entities]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (NEWS, NAMES),
        ("Cô học ở Trường Đại học Cần Thơ.", [("Trường Đại học Cần Thơ", "ORG")]),
        ("Bộ Giáo dục và Đào tạo vừa công bố đề thi.", [("Bộ Giáo dục và Đào tạo", "ORG")]),
        ("Họ về huyện Lục Ngạn, tỉnh Bắc Giang.", [("huyện Lục Ngạn", "LOC"), ("tỉnh Bắc Giang", "LOC")]),
        ("Ong Nguyen Van An song o Ha Noi.", [("Nguyen Van An", "PERS"), ("Ha Noi", "LOC")]),
        ("Hôm qua anh Tuấn và chị Hoa đi Sa Pa.", [("Tuấn", "PERS"), ("Hoa", "PERS"), ("Sa Pa", "LOC")]),
        ("Tôi yêu Hà Nội", [("Hà Nội", "LOC")]),
        ("Cô ấy quý Việt Nam.", [("Việt Nam", "LOC")]),
        ("Hôm nay trời đẹp. Chúng tôi đi chơi.", []),
    ],
)
def test_names(recognizer, text, names):
    assert found(recognizer(text)) == names


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", NEWS),
        NEWS.replace(" ", "\xa0"),
        "\ufeff" + NEWS.replace(" ở", "\u200b ở"),
        "Ông Nguyễn_Văn_An sống ở Hà_Nội .",
        NEWS.replace("Hà Nội", "#Hà_Nội"),
    ],
)
def test_spelling_changes_no_name(recognizer, text):
    entities = recognizer(text)
    assert [(" ".join(unicodedata.normalize("NFC", one.name).split()), one.type) for one in entities] == NAMES
    assert all(text[one.start : one.end] == one.text for one in entities)


def test_a_dash_parts_two_vietnamese_names_and_no_foreign_one(recognizer):
    cut = recognizer.stage.cut(Doc(["Bà Park Geun-hye đi từ Hà Nội-Hải Phòng"]))
    assert cut["word"] == "Bà Park Geun-hye đi từ Hà Nội - Hải Phòng".split()


def test_a_word_takes_the_name_of_its_syllables(recognizer):
    assert (
        recognizer.tag(["Ông", "Nguyễn Văn An", "sống", "ở", "Hà_Nội", ""]) == "O B-PERS O O B-LOC O".split()
    )


def test_paragraphs_keep_a_wrapped_name_whole(recognizer):
    text = NEWS.replace("Văn ", "Văn\r\n") + "\n\nHuế rất đẹp."
    assert [one.text for one in recognizer(text, paragraphs=True)] == ["Nguyễn Văn\r\nAn", "Hà Nội", "Huế"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Huế", "vi"),
        ("Messi ghi bàn cho Inter Miami", "vi"),
        ("toi di hoc o ha noi", "vi"),
        ("Tên tiếng Ả Rập của Cairo là القاهرة.", "vi"),
        ("زار Hà Nội رئيس الوزراء أمس", "ar"),
        ("قناة BBC World Service", "ar"),
        ("I can go to London on a bus.", ""),
        ("The president of Vietnam met Nguyễn in the White House yesterday.", ""),
        ("Il va à Paris, là où est né René.", ""),
        ("João não vai a São Paulo porque chove muito agora.", ""),
        ("Путин приехал в Москву", ""),
        ("北京欢迎你", ""),
        ("12:30 ...", ""),
    ],
)
def test_the_language_of_a_text(recognizer, text, language):
    assert language_of(text) == language
    assert language or not recognizer(text)


def test_one_text_may_have_lines_in_both_languages(recognizer):
    both = [line for line in MIXED if not line.isascii()]
    for lines in (both, both[::-1]):
        text = "\n".join(lines)
        [_, entities] = recognizer.pipe([NEWS, text])
        assert found(entities) == [name for line in lines for name in found(recognizer(line))]
        assert all(text[one.start : one.end] == one.text for one in entities)


def test_lang_overrides_the_script(recognizer):
    text = "Barack Obama"
    assert not recognizer(text) and found(ner.Recognizer(lang="vi")(text)) == [(text, "PERS")]
    assert not ner.Recognizer(lang="vi")("زار كوفي عنان مصر")
    with pytest.raises(UsageError, match="ar or vi"):
        ner.Recognizer(lang="en")


@given(st.lists(st.sampled_from(MIXED), max_size=8))
def test_a_batch_of_mixed_texts_gives_what_each_gives_alone(recognizer, texts):
    assert list(recognizer.pipe(texts)) == list(map(recognizer, texts))
    sentences = list(map(str.split, texts))
    assert recognizer.tag_sents(sentences) == list(map(recognizer.tag, sentences))


@given(
    st.lists(st.sampled_from([*NEWS.split(), " ", "\n", "_", "#", "-"]) | st.text(max_size=3)).map("".join)
)
def test_any_text_gives_ordered_slices_with_letters(recognizer, text):
    end = 0
    for entity in recognizer(text):
        assert end <= entity.start and text[entity.start : entity.end] == entity.text
        assert any(map(str.isalpha, entity.text))
        end = entity.end


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonl", "slash"])
def test_the_command_writes_a_mixed_file_as_it_writes_each_line(run, format):
    whole = run("ner", "tag", "--format", format, stdin="\n".join(MIXED) + "\n").stdout
    labels = re.findall(r'(?:B-|"type": ")([A-Z]+)', whole)
    assert labels == ["PERS", "LOC", "PERS", "LOC", "PERS", "LOC"]


def test_lists_mark_names_in_any_script_and_respect_capitals():
    lists = {"FIRM": ["Hòa Bình", "Boeing 737", "CNN"], "DRUG": ["thuốc ho"], "PLANE": ["بوينغ 737"]}
    listed = ner.Recognizer(gazetteers=[ner.Gazetteer.of(*item) for item in lists.items()])
    listed = pickle.loads(pickle.dumps(listed))
    assert found(listed("Thuốc ho của Hoà Bình đem lại hòa bình.")) == [
        ("Thuốc ho", "DRUG"),
        ("Hoà Bình", "FIRM"),
    ]
    assert found(listed("A Boeing 737, not a Boeing 747.")) == [("Boeing 737", "FIRM")]
    assert found(listed("وصلت ببوينغ ٧٣٧ كما قالت CNN")) == [("ببوينغ ٧٣٧", "PLANE"), ("CNN", "FIRM")]


@pytest.mark.parametrize("header", ["Tên,Số", "Firm,Count,Note"])
def test_a_list_of_vietnamese_names_is_read_without_its_header(tmp_path, header):
    (tmp_path / "list.csv").write_text(f"{header}\n1. Hòa Phát,3,thép\nVinamilk (công ty),2\n", "utf-8-sig")
    assert ner.Gazetteer.read("ORG", tmp_path / "list.csv").spellings == ["Hòa Phát", "Vinamilk"]


def test_a_vietnamese_corpus_gives_a_vietnamese_model(run, tmp_path):
    text = "\n".join("".join(map("{}\t{}\n".format, *sentence)) for sentence in CLINIC)
    (tmp_path / "corpus.txt").write_text(text, "utf-8")
    assert run("ner", "train", "corpus.txt", "--output", "model", cwd=tmp_path).returncode == 0
    manifest = json.loads((tmp_path / "model/manifest.json").read_text())
    assert (manifest["task"], manifest["language"]) == ("ner-vi", "vi")
    assert not (tmp_path / "model/classes.tsv.xz").exists()
    trained = ner.Recognizer(tmp_path / "model")
    assert found(trained("Lê Minh kê kháng sinh cho bệnh nhân.")) == [
        ("Lê Minh", "DOCTOR"),
        ("kháng sinh", "DRUG"),
    ]
    assert ner.evaluate(trained, CLINIC).overall.f1 == 100
    refused = run("ner", "train", "corpus.txt", "--recipe", "noor", "--output", "other", cwd=tmp_path)
    assert refused.returncode and "language" in refused.stderr
    with pytest.raises(UsageError, match="not 'ar'"):
        ner.Recognizer(tmp_path / "model", lang="ar")
    (tmp_path / "model/runs.tsv").write_text("0\n")
    with pytest.raises(FormatError, match=r"runs\.tsv"):
        ner.Recognizer(tmp_path / "model")


def test_training_learns_from_a_list_what_its_corpus_lacks(tmp_path):
    drugs, foods = ("Alpha Beta Gamma Delta Sigma Omega".split(), "Kappa Theta Lambda Iota Zeta Tau".split())
    corpus = [
        (["mua", name, "về"], ["O", tag, "O"])
        for names, tag in [(drugs[1:], "B-DRUG"), (foods[1:], "O")]
        for name in names
    ]
    ner.train(corpus, tmp_path, gazetteers=[ner.Gazetteer.of("DRUG", drugs)])
    assert found(ner.Recognizer(tmp_path)("mua Alpha về\nmua Kappa về")) == [("Alpha", "DRUG")]


def test_adapting_starts_from_the_model_of_the_corpus_s_language(recognizer):
    stage = adapt(CLINIC, recognizer)
    assert stage.task == "ner-vi" and stage.score(CLINIC).overall.f1 == 100


def test_the_shipped_model_on_the_development_sentences(recognizer, shared):
    lines = (shared / "vietnamese/names/dev.txt").read_text("utf-8").splitlines()
    marked = re.compile(r"\[(PERS|LOC|ORG) ([^]]+)\]")
    gold = {(at, *name) for at, line in enumerate(lines) for name in marked.findall(line)}
    texts = (marked.sub(r"\2", line) for line in lines)
    ours = {(at, one.type, one.text) for at, names in enumerate(recognizer.pipe(texts)) for one in names}
    assert 200 * len(gold & ours) / (len(gold) + len(ours)) >= 80
