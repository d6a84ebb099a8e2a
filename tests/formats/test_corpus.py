"""Corpora and dictionaries, in the forms in which people save them."""

import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jvntagger import POSDataReader, POSDataWriter, Segmenter, read_corpus
from jvntagger.data import Sentence
from jvntagger.tasks import shipped_model, stage_class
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
    faults = []
    with pytest.warns(UserWarning, match="notes.txt: skipped") as skipped:
        found = [item[:2] for item in read_corpus(tmp_path, report=faults.append)]
    assert (len(faults), len(skipped)) == (90, 1)
    assert sorted(found) == sorted(item[:2] for item in read_corpus(shared / "jvntagger/treebank/all.tsv"))


@given(st.lists(st.lists(st.tuples(WORDS, st.sampled_from(["N", "Np"])), min_size=1, max_size=4), max_size=3))
def test_what_the_writer_writes_the_reader_reads(sentences):
    sentences = [Sentence(*zip(*pairs, strict=True)) for pairs in sentences]
    assert POSDataReader(True).read_string(POSDataWriter().write_string(sentences)) == sentences


def test_dictionaries_in_both_formats_merge_and_are_written_back(tmp_path):
    (tmp_path / "java").write_text("\ufeffHọc sinh\tN\r\nđi\tV\r\n\tR\r\n\r\nno tag\t\r\n", "utf-8")
    (tmp_path / "list").write_text("đi\tV, I\nhe\u0301\tV\n", "utf-8")
    merged = read_dictionaries([tmp_path / "java", tmp_path / "list"])
    assert merged == {"học_sinh": "N", "đi": "V R I", "hé": "V"}
    (tmp_path / "again").write_text(format_dictionary(merged), "utf-8")
    assert read_dictionaries([tmp_path / "again"]) == merged
    (tmp_path / "csv").write_text("đi\nhọc\n", "utf-8")
    with pytest.raises(FormatError, match="csv:1: expected a word, a tab and its tags"):
        read_dictionaries([tmp_path / "csv"])


def test_titles_quoting_and_swapped_columns(tmp_path):
    path, faults = tmp_path / "table", []
    path.write_text('My corpus\n"học sinh"\t"N"\n"đi"\t"V"\n', "utf-8")
    assert [item[:2] for item in read_corpus(path, report=faults.append)] == [
        (["học_sinh", "đi"], ["N", "V"])
    ]
    assert not faults and read_dictionaries([path]) == {"học_sinh": "N", "đi": "V"}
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
    for name, text in (texts | {"model/featuretemplate.xml": "", "model/option.txt": ""}).items():
        (tmp_path / name).write_text(text)
    with pytest.warns(UserWarning, match="skipped") as skipped:
        assert [sentence.source for sentence in read_corpus(tmp_path)] == [str(tmp_path / "corpus")]
    assert len(skipped) == 2


ROWS = [("زار", "X"), ("مصر", "PROPN"), (".", "X")]
SAME_FILES = {
    "conllu": ("".join(ROW(number, *row) for number, row in enumerate(ROWS, 1)) + "\n") * 2,
    "joined conllu": ("\ufeff" + "".join(ROW(number, *row) for number, row in enumerate(ROWS, 1))) * 2,
    "commas": ("".join(f"{word},{tag}\n" for word, tag in ROWS) + "\n") * 2,
    "no blank lines": "".join(f"{word} {tag}\n" for word, tag in ROWS) * 2,
    "slashes": "زار/X مصر/PROPN ./X\n" * 2,
    **{
        header: f"{header}\n" + "".join(f"{word}\t{tag}\n" for word, tag in ROWS) * 2
        for header in ("Token\tGold", "Từ vựng\tNhãn", "Mot\tÉtiquette", "Mục\tLoại từ")
    },
}


@pytest.mark.parametrize("task", ["pos", "ner", "arabic-pos", "persian-pos"])
@pytest.mark.parametrize("form", SAME_FILES)
def test_each_language_reads_the_same_sentences(tmp_path, task, form):
    (tmp_path / "corpus").write_text(SAME_FILES[form], "utf-8")
    assert [list(zip(*one[:2], strict=True)) for one in stage_class(task).read(tmp_path / "corpus")] == [
        ROWS
    ] * 2


def test_a_first_row_with_a_tag_of_its_own_is_no_header(tmp_path):
    (tmp_path / "corpus").write_text("Từ\tE\nnhà\tN\nđi\tV\n", "utf-8")
    assert next(read_corpus(tmp_path / "corpus")).tags == ["E", "N", "V"]


def test_a_bad_row_in_a_file_without_blank_lines_costs_one_sentence(run, tmp_path):
    (tmp_path / "corpus").write_text("a\tN\n.\t.\n" * 5 + "b\tN\nc\nd\tV\n.\t.\n" + "a\tN\n.\t.\n", "utf-8")
    result = run("evaluate", tmp_path / "corpus")
    assert "corpus:12: expected" in result.stderr and "1 bad line, and so 4 tokens" in result.stderr
    assert "of 12 tokens" in result.stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.seg", "# note\n#covid học_sinh .\n"),
        ("a", "#covid/N học_sinh/N ./.\n"),
        ("a", "#covid\tB_W\nhọc\tB_W\nsinh\tI_W\n.\tO\n"),
        ("a", "# note\n#covid B-W\nhọc B-W\nsinh I-W\n. O\n"),
    ],
)
def test_a_segmenter_reads_hashtags_and_labelled_syllables(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert Segmenter.read(tmp_path / name).by_sentence("word") == [["#covid", "học_sinh", "."]]


def test_a_hashtag_of_several_syllables_is_a_word(tmp_path):
    (tmp_path / "corpus").write_text("#tin tức\tN\nhay\tA\n", "utf-8")
    assert next(read_corpus(tmp_path / "corpus")).words == ["#tin_tức", "hay"]


def test_corrections_to_our_own_conllu_are_read(run, tmp_path):
    (tmp_path / "gold").write_text(
        run("tag", "--format", "conllu", stdin="Tôi đọc sách.").stdout.replace("\tV\t", "\tA\t"), "utf-8"
    )
    assert "1  A tagged as V" in run("evaluate", tmp_path / "gold").stdout
    assert next(read_corpus(tmp_path / "gold")).tags == ["P", "A", "N", "Mrk"]
    assert "100.00% of 4" in run("evaluate", tmp_path / "gold", "--model", shipped_model("upos")).stdout


def test_files_of_two_tag_sets_are_refused(run, tmp_path):
    (tmp_path / "new").write_text("a/NOUN b/VERB\n")
    (tmp_path / "old").write_text("a/N b/V\n")
    assert (
        "new has universal tags and old has"
        in run("train", "old", "new", "--output", "m", cwd=tmp_path).stderr
    )


@pytest.mark.parametrize(
    "row",
    [
        "الأسبرين DRUG",
        "الأسبرين S-DRUG",
        "Word,Tag\nالأسبرين,B-DRUG",
        "الأسبرين/DRUG",
        ROW(1, "الأسبرين", "B-DRUG"),
    ],
)
def test_tokenized_input_is_read_as_a_corpus_is(run, row):
    cells = run("ner", "columns", "--tokenized", stdin=row).stdout.split()
    assert (cells[1], cells[4:]) == ("الأسبرين", ["B-DRUG"])
