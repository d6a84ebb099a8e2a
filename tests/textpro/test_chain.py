import pickle
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest

import jvntagger.data
import jvntextpro.data
from jvntextpro import JVnTextPro


@pytest.fixture
def chain(splitter_folder, segmenter_folder):
    folders = splitter_folder(), segmenter_folder()

    def make(**mode):
        made = JVnTextPro(**mode)
        assert (
            made.init_sen_segmenter(folders[0])
            and made.init_sen_tokenization()
            and made.init_segmenter(folders[1])
        )
        return made

    return make


@pytest.mark.parametrize("exact", [True, False])
def test_no_step_is_on_at_first(exact):
    bare = JVnTextPro(exact=exact)
    assert bare.process(" ho\u0323c sinh. Đi, về ") == "học sinh. Đi, về"
    assert bare.sen_segment(" a. B ") == bare.sen_tokenize(" a. B ") == "a. B"
    assert bare.word_segment(" học sinh") == bare.pos_tagging(" học sinh") == " học sinh"


def test_each_step_alone(chain):
    steps = chain()
    assert steps.sen_segment("Có học sinh. Đi, về") == "Có học sinh .\nĐi, về"
    assert steps.sen_tokenize("Đi, về") == "Đi , về"
    assert steps.word_segment("Có học sinh") == "Có học_sinh"
    assert steps.convertor.convert("ho\u0323c") == "học"


def test_only_exact_mode_undoes_doubtful_words():
    text = "Đắk_Lắk Hà_Nội\ta_ _ba 1_ __ ba__ba"
    assert JVnTextPro(exact=True).post_processing(text) == "Đắk Lắk Hà_Nội a_ ba 1 __ ba  ba"
    assert JVnTextPro().process(text) == text


def test_only_exact_mode_loses_a_sentence_that_starts_with_a_hash(chain):
    text = "#1 là học sinh. Hết."
    assert chain(exact=True).process(text) == "Hết ."
    assert chain().process(text) == "# 1 là học_sinh .\nHết ."


def test_a_file(chain, tmp_path):
    (path := tmp_path / "in.txt").write_bytes(
        normalize("NFD", "\ufeff# Ghi chú.\r\nÔng có học sinh.\r\n").encode()
    )
    assert chain().process(path) == normalize("NFD", "# Ghi chú.") + "\nÔng có học_sinh ."
    with pytest.raises(FileNotFoundError):
        chain().process(tmp_path / "absent.txt")
    with pytest.raises(TypeError, match="expected a text"):
        chain().process(None)


def test_a_zipped_model_means_the_later_release(splitter_folder):
    folder = splitter_folder(zipped=True)
    for release, expected in ((None, "14 : 30"), ("2.0", "14:30")):
        made = JVnTextPro(exact=True, release=release)
        made.init_sen_tokenization()
        made.init_sen_segmenter(folder)
        assert made.process("14:30") == expected


@pytest.mark.parametrize("member", ["init_sen_segmenter", "init_segmenter", "init_pos_tagger"])
def test_a_missing_folder_is_an_error(member, tmp_path):
    with pytest.raises(FileNotFoundError):
        getattr(JVnTextPro(), member)(tmp_path / "absent")


def test_the_shipped_models_need_no_files():
    made = JVnTextPro()
    assert (
        made.init_sen_segmenter()
        and made.init_sen_tokenization()
        and made.init_segmenter()
        and made.init_pos_tagger()
    )
    assert made.process("Tôi yêu Hà Nội. Tôi đi!") == "Tôi/P yêu/V Hà_Nội/Np ./.\nTôi/P đi/V !/!"


def test_threads_share_a_pickled_chain(chain):
    shared = pickle.loads(pickle.dumps(chain()))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(shared.process, (f"{number} học sinh. Về" for number in range(200))))
    assert results == [f"{number} học_sinh .\nVề" for number in range(200)]


def test_the_data_classes_are_the_taggers():
    assert [getattr(jvntextpro.data, name) for name in jvntagger.data.__all__] == [
        getattr(jvntagger.data, name) for name in jvntagger.data.__all__
    ]
