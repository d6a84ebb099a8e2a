"""Corpora and dictionaries, in the forms in which people save them."""

import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jvntagger import POSDataReader, POSDataWriter, read_corpus
from jvntagger.data import Sentence
from jvntagger.formats.corpus import corpus_files
from jvntagger.vietnamese.dictionary import format_dictionary, read_dictionaries

EXPECTED = [(["Học_sinh", "đi", '"'], ["N", "V", "Mrk"]), (["1/2"], ["M"])]
ROW = "{}\t{}\t_\t{}\t_\t_\t_\t_\t_\t_\n".format
FORMS = {
    "slashes": 'Học_sinh/N đi/V "/"\n\n# a note\n1/2/M',
    "tabs": 'Học sinh\tN\nđi\tV\n"\tMrk\n\n\n1/2\tM\n',
    "spaces": 'Học_sinh N\nđi   V \n" Mrk\n \n1/2 M',
    "spreadsheet": 'Word\tTag\t\nHọc sinh\tN\t\nđi\tV\t\n""""\tMrk\t\n\t\t\n1/2\tM\t\n',
    "conllu": "# text =x\n"
    + ROW("1-2", "x", "_")
    + ROW(1, "Học sinh", "N")
    + ROW(2, "đi", "V")
    + ROW(3, '"', "Mrk")
    + "\n"
    + ROW(1, "1/2", "M"),
}
WORDS = st.text(st.characters(exclude_categories=["Z", "C"]), min_size=1, max_size=4)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n"), ("\n", "\r")])
def test_every_form_gives_the_same_sentences(tmp_path, form, start, ending):
    (tmp_path / "corpus").write_bytes((start + FORMS[form]).replace("\n", ending).encode())
    assert [sentence[:2] for sentence in read_corpus(tmp_path / "corpus")] == EXPECTED


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a/N b/V\nc/N d e/V\n", ":2: expected word/TAG, found 'd'"),
        ("a\tN\nb\tV\n\nc\tN\nd\n", ":5: expected a word and a tag"),
    ],
)
def test_a_bad_line_is_named_and_costs_only_its_sentence(tmp_path, text, fault):
    (tmp_path / "corpus").write_text(text)
    with pytest.raises(FormatError, match=fault):
        list(read_corpus(tmp_path / "corpus"))
    faults = []
    assert [sentence.words for sentence in read_corpus(tmp_path / "corpus", report=faults.append)] == [
        ["a", "b"]
    ]
    assert len(faults) == 1


def test_the_treebank_as_distributed_reads_as_its_clean_copy(shared, tmp_path):
    with tarfile.open(shared / "jvntagger/treebank/as-distributed.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    (tmp_path / "notes.txt").write_text("These are the files of November.")
    faults, skipped = [], []
    found = [
        item[:2]
        for path in corpus_files([tmp_path], "utf-8", skipped.append)
        for item in read_corpus(path, report=faults.append)
    ]
    assert (len(faults), len(skipped)) == (90, 1)
    assert sorted(found) == sorted(item[:2] for item in read_corpus(shared / "jvntagger/treebank/all.tsv"))


@given(st.lists(st.lists(st.tuples(WORDS, st.sampled_from(["N", "Np"])), min_size=1, max_size=4), max_size=3))
def test_what_the_writer_writes_the_reader_reads(sentences):
    sentences = [Sentence(*zip(*pairs, strict=True)) for pairs in sentences]
    assert POSDataReader(True).read_string(POSDataWriter().write_string(sentences)) == sentences


def test_dictionaries_in_both_formats_merge_and_are_written_back(tmp_path):
    (tmp_path / "java").write_text("\ufeffHọc sinh\tN\r\nđi\tV\r\n\tR\r\n\r\nignored\r\n", "utf-8")
    (tmp_path / "list").write_text("đi\tV, I\nhe\u0301\tV\n", "utf-8")
    merged = read_dictionaries([tmp_path / "java", tmp_path / "list"])
    assert merged == {"học_sinh": "N", "đi": "V R I", "hé": "V"}
    (tmp_path / "again").write_text(format_dictionary(merged), "utf-8")
    assert read_dictionaries([tmp_path / "again"]) == merged
    (tmp_path / "csv").write_text("đi,V\n", "utf-8")
    with pytest.raises(FormatError, match="csv: not a dictionary"):
        read_dictionaries([tmp_path / "csv"])


def test_titles_quoting_and_swapped_columns(tmp_path):
    path, faults = tmp_path / "table", []
    path.write_text('My corpus\n"học sinh"\t"N"\n"đi"\t"V"\n', "utf-8")
    assert [item[:2] for item in read_corpus(path, report=faults.append)] == [
        (["học_sinh", "đi"], ["N", "V"])
    ]
    assert len(faults) == 1 and read_dictionaries([path]) == {"học_sinh": "N", "đi": "V"}
    path.write_text("".join(f"N\tword{number}\n" for number in range(50)))
    for read in (lambda: list(read_corpus(path)), lambda: read_dictionaries([path])):
        with pytest.raises(FormatError, match="columns look swapped"):
            read()


@pytest.mark.parametrize(
    "text", ["\n" * 300 + "# a note\n#vui/N ./.\n", "# note\n#vui N\n. .\n", "#vui\tN\n.\t.\n"]
)
def test_hashtags_are_data_and_punctuation_may_be_its_own_tag(tmp_path, text):
    (tmp_path / "corpus").write_text(text)
    assert [item[:2] for item in read_corpus(tmp_path / "corpus")] == [(["#vui", "."], ["N", "Mrk"])]


def test_notes_lists_and_models_in_a_folder_are_skipped(tmp_path):
    (tmp_path / "model").mkdir()
    texts = {
        "corpus": "a N\nb N\nc N\nd V\n",
        "notes": "Version 1.0\nLicence none\n",
        "model/tagclasses.tsv": "a\tN\n",
    }
    for name, text in (texts | {"model/featuretemplate.xml": ""}).items():
        (tmp_path / name).write_text(text)
    skipped = []
    assert list(corpus_files([tmp_path], "utf-8", skipped.append)) == [str(tmp_path / "corpus")]
    assert len(skipped) == 3
