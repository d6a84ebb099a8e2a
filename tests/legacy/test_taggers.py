"""The tagger classes, with the shipped models."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import jvnpostag
from jflexcrfs import CRF, FormatError, Labeling
from jvntagger import BasicContextGenerator, CRFTagger, MaxentTagger, POSDataReader, POSDataWriter, POSTagger
from jvntagger.data import ContextGenerator, DataReader, DataWriter, Sentence, TaggingData, TWord


@pytest.fixture(scope="module")
def tagger():
    return CRFTagger()


class Endings(ContextGenerator):
    def get_context(self, sentence, position):
        return [f"#end={sentence.get_word_at(position)[-1]}"]


class Commas(DataReader):
    def read_string(self, text):
        sentence = Sentence()
        for word in text.split(","):
            sentence.add_tword(word)
        return [sentence]


class TagsOnly(DataWriter):
    def write_string(self, sentences):
        return "|".join(word.get_tag() for sentence in sentences for word in sentence)


def test_the_manuals_example(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    assert MaxentTagger("model\\maxent").tagging("Mãi_mãi tuổi 20.") == "Mãi_mãi/R tuổi/N 20/M ./."
    assert capsys.readouterr() == ("", "")


def test_a_named_path_never_falls_back_to_the_shipped_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("model/crfs", "crfs", ""):
        with pytest.raises(FileNotFoundError):
            CRFTagger(name)


def test_text_has_no_comments_but_a_file_has(tagger, tmp_path):
    (tmp_path / "a.seg").write_text("# tôi\nTôi đi .", "utf-8")
    assert tagger.tagging(tmp_path / "a.seg") == "Tôi/P đi/V ./Mrk"
    assert tagger.tagging("# tôi\r\nTôi đi .").count("\n") == 1
    assert tagger.tagging(" \n") == ""


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("20.", "20 ."),
        ("đi?!", "đi ? !"),
        ("nữa...", "nữa ..."),
        ('đi."', 'đi . "'),
        ("(a).", "(a) ."),
        *((word, word) for word in ("...", "U.S.A.", "TP.", "TP_.", "100%", ":))")),
    ],
)
def test_punctuation_that_ends_a_line_is_split_off(ending, words):
    assert POSDataReader().read_string(f"a. {ending}")[0].words == ["a.", *words.split()]
    assert POSDataReader(exact=True).read_string(ending)[0].words == [ending]


def test_lists_of_words(tagger):
    assert tagger.tag(["Học sinh", "đọc", "sách", "."]) == ["N", "V", "N", "Mrk"]
    assert tagger.tag_sents(iter([[], ("Tôi", "đi")])) == [[], ["P", "V"]]
    assert (tagger.tag([]), tagger.tag_sents([])) == ([], [])
    with pytest.raises(TypeError, match="list of words"):
        tagger.tag("Tôi đi")
    with pytest.raises(FormatError, match="empty"):
        tagger.tag([""])


def test_pickles_and_threads_give_the_same_tags(root):
    lines = [line for path in root.glob("inputdir/*.seg") for line in path.read_text("utf-8").splitlines()]
    lines = [f"{line} mã_{number}" for number in range(20) for line in lines]
    for kind in (CRFTagger, MaxentTagger):
        expected = list(map(kind().tagging, lines))
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(pickle.loads(pickle.dumps(kind())).tagging, lines)) == expected


def test_own_reader_and_writer(tmp_path):
    tagger = POSTagger()
    tagger.set_data_reader(Commas())
    tagger.set_data_writer(TagsOnly())
    (tmp_path / "a.csv").write_text("Học sinh,đọc,sách", "utf-8")
    assert tagger.tagging("Học sinh,đọc,sách") == tagger.tagging(tmp_path / "a.csv") == "N|V|N"


@pytest.mark.parametrize("order", [1, 2])
def test_own_generator_through_labeling_and_the_tagger(tmp_path, order):
    data = TaggingData([Endings()])
    data.add_context_generator(BasicContextGenerator())
    sentences = POSDataReader(True).read_string("cats/N ran/V ///\ndogs/N began/V ./.\n" * 3)
    CRF(order=order).fit(map(data.get_contexts, sentences), [sentence.tags for sentence in sentences]).save(
        tmp_path
    )
    labeling = Labeling(tmp_path, data, POSDataReader(), POSDataWriter())
    assert labeling.seq_labeling("rats span .") == [Sentence(["rats", "span", "."], ["N", "V", "Mrk"])]
    assert labeling.str_labeling("rats span") == CRFTagger(tmp_path, context_generator=data).tagging(
        "rats span"
    )


def test_a_second_order_model_works_with_a_template(tmp_path):
    (tmp_path / "featuretemplate.xml").write_text("<t><c value='w:0'/></t>")
    CRF(order=2).fit([[["w:0:a"]] * 6] * 5, [list("XXYXXY")] * 5).save(tmp_path)
    assert CRFTagger(tmp_path).tag_sents([["a"] * 6, ["a"] * 3]) == [list("XXYXXY"), list("XXY")]


def test_jvntextpro_writes_x_for_a_word_tagged_as_a_mark(tmp_path):
    rule = "#" * 10
    (tmp_path / "model.txt").write_text(f"0\n{rule}\n1\nMrk 0\n{rule}\n0\n{rule}\n0\n{rule}\n")
    (tmp_path / "featuretemplate.xml").write_text("<t><c value='w:0'/></t>")
    assert jvnpostag.MaxentTagger(tmp_path).tagging("a1 !") == "a1/X !/!"
    assert MaxentTagger(tmp_path).tagging("a1 !") == "a1/a1 !/!"


def test_a_word_taken_from_a_sentence_writes_through():
    sentence = Sentence()
    sentence.add_tword(TWord("học sinh"))
    sentence.get_tword_at(0).set_tag("N")
    assert (sentence.size(), sentence.get_word_at(0), sentence.get_tag_at(0)) == (1, "học_sinh", "N")
