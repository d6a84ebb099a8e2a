import os
import zipfile

import pytest

from jvntextpro import CRFSegmenter
from jvntextpro.service.TaggingClient import TaggingClient

SPLIT, TOKENIZE = "jvnsensegmenter.JVnSenSegmenter", "jvntokenizer.JVnTokenizer"
SEGMENT, CHAIN = "jvnsegmenter.WordSegmenting", "jvntextpro.JVnTextProTest"
SERVICE, CLIENT = "jvntextpro.service.TaggingService", "jvntextpro.service.TaggingClient"
TEXT = "\n# Ghi chú. Hết.\nCó học sinh. #Nhãn mới… Về\n  \nĐi, về\n\n"


@pytest.fixture
def models(splitter_folder, segmenter_folder):
    splitter_folder({"30": {"y": 1}, "43=#": {"y": 1}})
    return segmenter_folder().parent


@pytest.fixture
def text(tmp_path):
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in/a.txt").write_text(TEXT, "utf-8")
    return path


def output(path, suffix):
    return path.with_name(path.name + suffix).read_bytes().decode()


def in_a_row(run, models, folder, *flags):
    for program, model in ((SPLIT, "jvnsensegmenter"), (TOKENIZE, None), (SEGMENT, "jvnsegmenter")):
        named = ["-modeldir", models / model] if model and models else []
        result = run(*named, "-inputdir", folder, *flags, module=program)
        assert result.returncode == 0, result.stderr


def test_javas_layout_and_its_comments(run, models, text):
    (text.parent / "folder.sent").mkdir()
    in_a_row(run, models, text.parent, "-exact")
    assert output(text, ".sent") == "# Ghi chú. Hết.\nCó học sinh .\n#Nhãn mới… Về\n\n\n\nĐi, về\n"
    assert output(text, ".sent.tkn") == "# Ghi chú. Hết .\nCó học sinh .\n# Nhãn mới Về\n\n\n\nĐi , về\n"
    assert output(text, ".sent.tkn.wseg") == "Có học_sinh .\n\n\n\nĐi , về"


def test_by_default_comments_are_copied_and_no_sentence_becomes_one(run, models, text):
    in_a_row(run, models, text.parent)
    assert output(text, ".sent.tkn.wseg") == "# Ghi chú. Hết.\nCó học_sinh .\n # Nhãn mới … Về\n\n\n\nĐi , về"
    assert run("jvnpostag.POSTagging", "-tagger", "maxent", "-inputdir", text.parent).returncode == 0
    assert [line.split("/")[0] for line in output(text, ".sent.tkn.wseg.pos").split("\n")] == [
        "Có",
        "#",
        "Đi",
    ]
    result = run(CHAIN, "-modeldir", models, "-senseg", "-wordseg", "-input", text)
    assert result.stderr == "Copied 1 comment line starting with #.\n"
    assert output(text, ".pro") == "\n# Ghi chú. Hết.\nCó học_sinh .\n # Nhãn mới … Về\n\nĐi , về\n\n"


def test_a_pipeline_needs_no_old_files(run, text):
    text.write_text("Tôi yêu Hà Nội. Tôi đi!", "utf-8")
    in_a_row(run, None, text.parent)
    assert output(text, ".sent.tkn.wseg") == "Tôi yêu Hà_Nội .\nTôi đi !"
    assert run("-senseg", "-wordseg", "-postag", "-input", text.parent, module=CHAIN).returncode == 0
    assert output(text, ".pro") == "Tôi/P yêu/V Hà_Nội/Np ./.\nTôi/P đi/V !/!\n"


@pytest.mark.parametrize("mode", [[], ["-exact"]])
def test_empty_lines_survive_between_the_blocks_of_a_large_file(run, models, text, mode):
    gap = "\n" * 600_000
    text.write_text(f"{gap}học sinh{gap}học sinh{gap}", "utf-8")
    assert run(SEGMENT, "-modeldir", models / "jvnsegmenter", "-inputfile", text, *mode).returncode == 0
    assert output(text, ".wseg") == f"học_sinh{gap}học_sinh"


def test_only_the_earlier_release_tokenises_unasked(run, splitter_folder, text):
    text.write_text("Đi, về", "utf-8")
    zipped = ["-modeldir", splitter_folder(zipped=True).parent]
    for flags, expected in (
        ([], "Đi , về\n"),
        (zipped, "Đi, về\n"),
        ([*zipped, "-release", "2.0"], "Đi , về\n"),
    ):
        assert run(CHAIN, "-input", "overruled", "-input", text, *flags).returncode == 0
        assert output(text, ".pro") == expected


def test_another_file_type(run, text):
    other = text.rename(text.with_suffix(".raw"))
    assert "no .txt files" in run(CHAIN, "-input", text.parent).stderr
    assert run(CHAIN, "-input", text.parent, "-filetype", ".raw").stdout == "Processing a.raw\n"
    assert "Đi , về" in output(other, ".pro")
    assert (
        "a.raw.pro: this output is also an input" in run(CHAIN, "-input", text.parent, "-filetype", "").stderr
    )


def test_bad_bytes_are_refused_or_replaced_as_java_does(run, text):
    text.write_bytes(b"c\xe0 ph\xea \xed\xa0\x80\r")
    result = run(TOKENIZE, "-inputfile", text, "-exact")
    assert "became U+FFFD" in result.stderr
    assert output(text, ".tkn") == "c \ufffd ph \ufffd \ufffd\n"
    result = run(TOKENIZE, "-inputfile", text)
    assert (result.returncode, "a.txt:1: this is not UTF-8" in result.stderr) == (1, True)
    assert sorted(os.listdir(text.parent)) == ["a.txt", "a.txt.tkn.old"]
    text.write_text("cà phê.", "utf-16")
    for mode in ([], ["-exact"]):
        assert run(TOKENIZE, "-inputfile", text, "-encoding", "utf-16", *mode).returncode == 0
        assert output(text, ".tkn") == "cà phê .\n"


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        (f"{SPLIT} -modeldir absent -inputfile in/a.txt", 1, "absent: there is no such model folder"),
        (f"{SPLIT} -exact -inputfile in/a.txt", 2, "exact mode needs"),
        (f"{SPLIT} -model models -inputfile in/a.txt", 2, "name the model with -modeldir"),
        (f"{TOKENIZE} -input in/a.txt", 2, "give one of -inputfile"),
        (f"{TOKENIZE} -inputfile in/a.txt -release 3", 2, "2.0 or 2.1"),
        (f"{SEGMENT} -inputfile in/absent.tkn", 1, "absent.tkn: No such file"),
        (f"{SEGMENT} -modeldir in -inputfile in/a.txt", 1, "featuretemplate.xml"),
        (f"{SEGMENT} -exact -inputfile in/a.txt", 2, "exact mode needs"),
        (CHAIN, 2, "give -input"),
        (f"{CHAIN} -input in/absent", 1, "absent: No such file"),
        (f"{CHAIN} -input in -wordsegg", 2, "-wordsegg"),
        (f"{CHAIN} -input in -modeldir absent -wordseg", 1, "absent: there is no such model folder"),
        (f"{CHAIN} -input in -modeldir in -postag", 1, "maxent: there is no such model folder"),
        (SERVICE, 2, "name the steps"),
    ],
)
def test_an_error_has_a_message_a_status_and_no_output(run, text, tmp_path, line, status, message):
    result = run(*line.split(), cwd=tmp_path)
    assert (result.returncode, message in result.stderr) == (status, True), result.stderr
    assert os.listdir(text.parent) == ["a.txt"]


@pytest.mark.parametrize("program", [SPLIT, TOKENIZE, SEGMENT, CHAIN, SERVICE, CLIENT])
def test_help(run, program):
    assert run("-help", module=program).stdout.startswith(f"usage: jvntagger {program} ")


def test_workers_and_resuming(run, models, text):
    text.write_text("Có học sinh ở đây. Về nhà thôi.\n" * 150_000, "utf-8")
    line = [CHAIN, "-modeldir", models, "-senseg", "-wordseg", "-input", text, "-resume"]
    assert run(*line, "-jobs", "2").stderr.startswith("Skipped 0 of 1")
    assert output(text, ".pro") == "Có học_sinh ở đây .\nVề nhà thôi .\n" * 150_000
    text.write_text("Có học sinh.", "utf-8")
    assert [run(*line).stderr[:9] for _ in range(2)] == ["Skipped 0", "Skipped 1"]
    (models / "jvnsegmenter/VNDic_UTF-8.txt").write_text("##có học\n", "utf-8")
    assert run(*line).stderr.startswith("Skipped 0")
    assert output(text, ".pro") == "Có_học sinh .\n"
    assert run(*line, "-exact").stderr.startswith("Skipped 0")


@pytest.mark.parametrize(
    "manifest",
    [
        f"Main-Class: {CHAIN}\n",
        f"Manifest-Version: 1.0\r\nMain-Class: {CHAIN[:14]}\r\n {CHAIN[14:]}\r\n\r\n",
        f"Main-Class: org.eclipse.jdt.internal.jarinjarloader.JarRsrcLoader\nRsrc-Main-Class: {CHAIN}\n",
    ],
)
def test_a_jar_runs_its_main_class(run, text, tmp_path, manifest):
    with zipfile.ZipFile(jar := tmp_path / "tool.jar", "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", manifest)
    assert run("-Xmx1g", "-jar", jar, "-sentoken", "-input", text).returncode == 0
    assert "Đi , về" in output(text, ".pro")


def test_a_jar_that_does_not_say_what_to_run(run, text, tmp_path):
    result = run("-jar", tmp_path / "absent.jar", "-sentoken", "-input", text)
    assert (result.returncode, "absent.jar" in result.stderr, "-cp" in result.stderr) == (2, True, True)
    assert run("-jar", tmp_path / "absent.jar", "-tagger", "crfs", "-inputfile", text).returncode == 0


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("jvnsegmenter.WordTrainGenerating", "jvntagger train --task jvnsegmenter"),
        ("jvnpostag.POSTrainGenerating", "jvntagger train"),
        ("jvnerecognizer.JVnRecognizer", "jvntagger tag"),
        ("JVnSegmenter.JVnSegmenter", f"jvntagger {SEGMENT}"),
        ("vn.fork.jvnsensegmenter.JVnSenSegmenter", f"jvntagger {SPLIT}"),
        ("jvntextpro.JVnTextPro", f"jvntagger {CHAIN}"),
    ],
)
def test_a_class_that_we_lack_names_the_nearest_command(run, name, nearest):
    result = run("-cp", "bin", name)
    assert (result.returncode, f"`{nearest}`" in result.stderr) == (2, True), result.stderr


def test_the_service_reads_its_options(service, run, models, text):
    with service("-modeldir", models, "-senseg", "-wordseg", "-port", "0", module=SERVICE) as (_, port):
        with TaggingClient(port=port) as client:
            assert client.process("Có học sinh. Đi, về\r\n#1") == "Có học_sinh .\nĐi, về\n#1"
            assert client.process("có học sinh " * 5000) == " ".join(["có học_sinh"] * 5000)
            assert client.process("ERROR: học sinh").strip() == "ERROR: học_sinh"
        text.write_text("Có học sinh. Về", "utf-8")
        assert run(CLIENT, text, f"{text}.out", "-port", port).returncode == 0
    assert output(text, ".out") == "Có học_sinh .\nVề\n"


@pytest.mark.parametrize(
    ("zipped", "model_file", "predicate"), [(False, "model.txt", "ic:Hà"), (True, "model.zip", "ic:0")]
)
def test_retraining_gives_such_a_folder_again(run, segmenter_folder, tmp_path, zipped, model_file, predicate):
    groups = {
        "Conjunction": ["syll_conj_gen:-1:0"],
        "Lexicon": ["location:0:1"],
        "SyllableFeature": ["initial_cap:0"],
    }
    old, new = segmenter_folder(groups=groups, zipped=zipped), tmp_path / "new"
    rows = "ăn B_W\nbánh B_W\nmì I_W\nở B_W\nHà B_W\nNội I_W\n. O\n\n".replace(" ", "\t")
    (corpus := tmp_path / "train.iob2").write_text(rows * 5, "utf-8")
    line = ["train", corpus, "--task", "jvnsegmenter", "--output", new]
    assert "--template" in run(*line).stderr
    result = run(*line, "--template", old / "featuretemplate.xml")
    assert result.returncode == 0, result.stderr
    for name in ("featuretemplate.xml", "VNDic_UTF-8.txt", "vnlocations.txt", "vnpernames.txt"):
        assert (new / name).read_bytes() == (old / name).read_bytes()
    model = zipfile.Path(new / model_file, "model.txt") if zipped else new / model_file
    names = {line.split(" ")[0] for line in model.read_bytes().decode().splitlines()}
    assert {"s:-1:0:bánh:mì", "s:0:ăn", "loc:0:1", predicate, "B-W", "I-W", "O"} <= names
    for exact in (True, False):
        assert CRFSegmenter(new, exact=exact).segmenting("ăn bánh mì ở Hà Nội .") == "ăn bánh_mì ở Hà_Nội ."
    assert "100.00" in run("evaluate", corpus, "--model", new).stdout
