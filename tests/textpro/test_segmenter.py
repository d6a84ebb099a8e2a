import pickle
import random
from unicodedata import normalize

import numpy as np
import pytest

from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger import Pipeline, Segmenter
from jvntagger.data import DataReader, Sentence
from jvntextpro import CRFSegmenter, WordDataReader, WordDataWriter

CAPITALS = {"SyllableFeature": ["initial_cap:0"]}


def contexts(folder, text, release="2.0"):
    stage = CRFSegmenter(folder, exact=True, release=release).stage
    return [" ".join(context) for context in stage.features.contexts(text.split(" "))]


@pytest.mark.parametrize(
    ("group", "lines", "text", "expected"),
    [
        ("Conjunction", "syll_conj_gen:-1:0 syll_conj_gen:1", "a:% b", ["s:0:a:% s:1:b", "s:-1:0:a:%:b"]),
        ("Conjunction", "syll_conj_gen:-2:1", "a b c d", ["s:1:b", "s:1:c", "s:-2:1:a:d", "s:-2:b"]),
        ("Lexicon", "vietnamese_dict:0:1 vietnamese_dict:-1", "Học SINH học", ["d:0:1", "d:0:1 d:-1", ""]),
        ("Lexicon", "vietnamese_dict:0:1", "a dua", ["", ""]),
        ("Lexicon", "vietnamese_dict:0:1", "\thọc \t", ["d:0:1", ""]),
        ("Lexicon", "vietnamese_dict:-1:0:1", "ki lô gam", ["", "d:-1:0:1", ""]),
        (
            "Lexicon",
            "family_name:0 middle_name:0 last_name:0",
            "Lê Thị Th Mai lê",
            ["fam:0", "", "mdl:0", "lst:0", ""],
        ),
        ("Lexicon", "location:0:1 location:1", "Hà Nội Huế \t", ["loc:0:1", "loc:1", "loc:0:1 loc:1", ""]),
        ("SyllableFeature", "initial_cap:1:0 all_cap:0 mark:0", "UB Hà .", ["ic:Hà ac:UB", "", "ac:. ma:."]),
        ("SyllableFeature", "first_obsrv:0 first_obsrv:-1 first_obsrv:1", "a b c", ["fi:0", "fi:-1", ""]),
        ("ViSyllableFeature", "not_valid_vnsyll:-1 full_dup:0:1", "Đắk Hà x", ["nvs:", "nvs:đắk", ""]),
        ("ViSyllableFeature", "not_valid_vnsyll:0:1", "Hà Nội", ["nvs:hà nội", ""]),
        (
            "Regex",
            "number:0 percentage:0 syll_conj_gen:0",
            "-1,5.0 5% 1,",
            ["re:0:number", "re:0:percentage", ""],
        ),
        ("Regex", "currency:0 currency:0:1", "$5 5 € #5", ["re:0:currency", "re:0:1:currency", "", ""]),
        ("Regex", "short_date:0", "123 27-7 9/4", ["re:0:short-date", "", "re:0:short-date"]),
        ("Regex", "long_date:0", "9/2004 1234 1/2:3", ["re:0:long-date", "", "re:0:long-date"]),
    ],
)
def test_each_kind_of_predicate(segmenter_folder, group, lines, text, expected):
    assert contexts(segmenter_folder(groups={group: lines.split()}), text) == expected


def test_many_searches_for_phrases(segmenter_folder):
    lines = [f"vietnamese_dict:0:{offset}" for offset in range(1, 10)]
    folder = segmenter_folder(groups={"Lexicon": lines})
    for offset in range(1, 10):
        assert contexts(folder, f"học {'x ' * (offset - 1)}sinh")[0] == f"d:0:{offset}"


def test_the_tuned_path_scores_the_very_predicates_that_are_spelled_out(segmenter_folder):
    groups = {
        "Conjunction": [
            f"syll_conj_gen:{at}" for at in ("0", "1", "-1:0", "0:1", "0:1", "-1:0:1", "0:1:2", "-3:2")
        ],
        "Lexicon": ["vietnamese_dict:0:1", "vietnamese_dict:-2:-1", "location:0:2", "family_name:1"],
        "SyllableFeature": ["initial_cap:-1", "initial_cap:0", "mark:1", "first_obsrv:-1"],
        "ViSyllableFeature": ["not_valid_vnsyll:1"],
        "Regex": ["short_date:0", "currency:0:1"],
    }
    rng, syllables = (
        random.Random(0),
        ["học", "sinh", "Hà", "Nội", "Lê", ":", "1", "2", "1:2", "$", "BS", "%3A"],
    )
    sentences = [rng.choices(syllables, k=rng.randint(1, 6)) for _ in range(300)]
    features = CRFSegmenter(segmenter_folder(groups=groups, name="bare"), exact=True).stage.features
    spelled = [context for sentence in sentences for context in features.contexts(sentence)]
    weights = {name: rng.randint(1, 999) for context in spelled[:500] for name in context}
    folder = segmenter_folder({name: {"I-W": weight} for name, weight in weights.items()}, groups)
    stage = CRFSegmenter(folder, exact=True).stage
    columns, places = stage.features.columns(sentences)
    scores = stage.labeller.scores(columns, [len(columns["word"])])[places, 1]
    assert np.array_equal(scores, [sum(weights.get(name, 0) for name in context) for context in spelled])


@pytest.mark.parametrize(("predicate", "release"), [("ic:Nội", "2.0"), ("ic:0", "2.1")])
@pytest.mark.parametrize("zipped", [False, True])
def test_a_release_has_one_spelling_and_the_default_mode_both(segmenter_folder, predicate, release, zipped):
    folder = segmenter_folder({predicate: {"I-W": 1}}, CAPITALS, zipped=zipped)
    assert CRFSegmenter(folder).segmenting("hà Nội") == "hà_Nội"
    for named in ("2.0", "2.1", None):
        is_joined = release == (named or ("2.1" if zipped else "2.0"))
        result = CRFSegmenter(folder, exact=True, release=named).segmenting("hà Nội")
        assert result == ("hà_Nội" if is_joined else "hà Nội")


def test_labels_as_the_manual_spells_them(segmenter_folder):
    folder = segmenter_folder(labels=("B_W", "I_W"))
    assert CRFSegmenter(folder).segmenting("học sinh") == "học_sinh"
    assert CRFSegmenter(folder, exact=True).segmenting("học sinh") == "học sinh"


def test_the_writer():
    sentences = [
        Sentence(),
        Sentence("a b c , d e f".split(), "I-W i-w X I-W I-W B-W X".split()),
        Sentence(),
        Sentence(["g", "h"], ["X", "I_W"]),
        Sentence(),
    ]
    assert WordDataWriter(exact=True).write_string(sentences) == "_a_b_c_,_d e f\n\ng h"
    assert WordDataWriter().write_string(sentences) == "a_b c , d e f\n\ng_h"
    assert WordDataWriter().write_string([]) == WordDataWriter(exact=True).write_string([]) == ""


def test_the_reader(tmp_path):
    text = "#a b\nc\td\u00a0e\r\n\nf"
    assert [s.words for s in WordDataReader(exact=True).read_string(text)] == [["c\td\u00a0e\r"], [], ["f"]]
    assert [s.words for s in WordDataReader().read_string(text)] == [["#a", "b"], ["c", "d", "e"], [], ["f"]]
    (path := tmp_path / "train.txt").write_text("\ufeff# note\nhọc/B-W sinh/I-W\nlỗi\n", "utf-8")
    with pytest.raises(FormatError, match=r"train\.txt:3: expected"):
        WordDataReader(True).read_file(path)
    assert WordDataReader(True).read_string("học/B-W sinh/I-W") == [Sentence(["học", "sinh"], ["B-W", "I-W"])]


def test_the_default_mode_looks_up_in_nfc_and_splits_at_any_white_space(segmenter_folder):
    segmenter = pickle.loads(pickle.dumps(CRFSegmenter(segmenter_folder())))
    assert segmenter.segmenting(normalize("NFD", "\ufeffhọc\tsinh\r\n# học\u00a0sinh")) == normalize(
        "NFD", "học_sinh\n# học_sinh"
    )


def test_comments_of_a_file(segmenter_folder, tmp_path):
    (path := tmp_path / "in.tkn").write_text("# học sinh\n # học sinh\n", "utf-8")
    folder = segmenter_folder()
    assert CRFSegmenter(folder).segmenting(path) == "# học sinh\n # học_sinh"
    assert CRFSegmenter(folder, exact=True).segmenting(path) == "# học_sinh"


def test_only_the_default_mode_reads_a_dictionary_as_people_save_it(segmenter_folder):
    folder = segmenter_folder()
    (folder / "VNDic_UTF-8.txt").write_text(normalize("NFD", "##a b\n\n##học\u00a0sinh \n"), "utf-8")
    assert CRFSegmenter(folder, exact=True).segmenting("a b học sinh") == "a_b học sinh"
    assert CRFSegmenter(folder).segmenting("a b học sinh") == "a_b học_sinh"


def test_each_segmenter_has_its_own_state(segmenter_folder):
    class Reversed(DataReader):
        def read_string(self, text):
            return [Sentence(text.split()[::-1])]

    first, second = segmenter_folder(), segmenter_folder(name="other")
    (second / "VNDic_UTF-8.txt").write_text("##bánh mì\n", "utf-8")
    one, other = CRFSegmenter(first), CRFSegmenter()
    assert other.init(second) and other.init(second)
    assert [each.segmenting("học sinh bánh mì") for each in (one, other)] == [
        "học_sinh bánh mì",
        "học sinh bánh_mì",
    ]
    other.set_data_reader(Reversed())
    assert other.segmenting("mì bánh") == "bánh_mì"


def test_foreign_predicates_get_a_warning_every_time(segmenter_folder):
    folder = segmenter_folder({"d:-1:0": {"I-W": 1}, "dup:0:1": {"I-W": 1}})
    for _ in range(2):
        with pytest.warns(UserWarning, match="never makes.*'dup'"):
            CRFSegmenter(folder)


@pytest.mark.parametrize(
    ("file", "text", "error", "message"),
    [
        ("vnpernames.txt", None, FileNotFoundError, "vnpernames"),
        (
            "featuretemplate.xml",
            '<t><g value="Regex"><l value="number:0"/></g></t>',
            FormatError,
            "xml.*number:0",
        ),
        (
            "featuretemplate.xml",
            '<t><g value="Regex"><l value="0:1:number:99"/></g></t>',
            FormatError,
            "limit",
        ),
        (
            "featuretemplate.xml",
            '<t><g value="Other"><l value="0:1:number:0"/></g></t>',
            FormatError,
            "entries",
        ),
        ("featuretemplate.xml", '<t><l value="w:0"/></t>', FormatError, "task 'pos'"),
    ],
)
def test_a_bad_folder_is_refused(segmenter_folder, file, text, error, message):
    path = segmenter_folder() / file
    path.unlink() if text is None else path.write_text(text)
    with pytest.raises(error, match=message):
        CRFSegmenter(path.parent)


def test_a_model_without_the_labels_is_refused(segmenter_folder):
    with pytest.raises(FormatError, match="I-W"):
        CRFSegmenter(segmenter_folder(labels=("N", "V")))


def test_the_shipped_segmenter_serves_without_a_folder():
    assert CRFSegmenter().segmenting("Sinh viên ở Hà Nội .\n\nTôi đi") == "Sinh_viên ở Hà_Nội .\n\nTôi đi"
    with pytest.raises(UsageError, match="exact mode needs"):
        CRFSegmenter(exact=True).segmenting("Hà Nội")


def test_our_own_interfaces_take_such_a_folder(segmenter_folder, run):
    folder = segmenter_folder()
    text = "Hà Nội có học  sinh, ki lô."
    words = ["Hà", "Nội", "có", "học  sinh", ",", "ki lô", "."]
    for segmenter in (folder, Segmenter.load(folder)):
        (tokens,) = Pipeline(segmenter=segmenter, words=["ki lô"])(text)
        assert (
            [token.word for token in tokens] == [text[token.start : token.end] for token in tokens] == words
        )
    assert run("segment", "--model", folder, stdin=text).stdout == "Hà Nội có học_sinh , ki lô .\n"
