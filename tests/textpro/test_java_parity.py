"""Exact mode against every file that the two Java releases wrote."""

import shutil

import pytest

from jvntextpro import CRFSegmenter, JVnSenSegmenter, JVnTextPro, WordDataReader
from jvntextpro.text import read_file_lines

releases = pytest.mark.parametrize("release", ["2.0", "2.1"])
SPLIT, TOKENIZE = "jvnsensegmenter.JVnSenSegmenter", "jvntokenizer.JVnTokenizer"
SEGMENT, CHAIN = "jvnsegmenter.WordSegmenting", "jvntextpro.JVnTextProTest"


@pytest.fixture(scope="module")
def models(java, shared, tmp_path_factory):
    """JVnTextPro's `models` folder, with the tagger's MaxEnt model and the dictionary where Java had them."""
    install = tmp_path_factory.mktemp("install")
    shutil.copytree(java / "models", install / "models", copy_function=shutil.copyfile)
    (install / "models").chmod(0o755)
    shutil.copytree(shared / "jvntagger/install/model/maxent", install / "models/jvnpostag/maxent")
    return install / "models"


@pytest.fixture
def program(run, shared):
    def start(name, *arguments):
        result = run("-mx512M", "-cp", shared / "jvntagger/jvntextpro/bin", name, *arguments, "-exact")
        assert result.returncode == 0, result.stderr

    return start


def copy_files(files, folder, suffix=""):
    for path in files:
        shutil.copyfile(path, folder / (path.name + suffix))


def assert_same(expected, count, produce):
    expected = sorted(expected)
    assert len(expected) == count
    assert [path.name for path in expected if produce(path) != path.read_bytes()] == []


@releases
def test_the_three_programs_in_a_row(java, program, tmp_path, release):
    copy_files((java / "input").iterdir(), tmp_path)
    program(SPLIT, "-modeldir", java / "models/jvnsensegmenter", "-inputdir", tmp_path)
    program(TOKENIZE, "-inputdir", tmp_path, "-release", release)
    program(SEGMENT, "-modeldir", java / "models/jvnsegmenter", "-inputdir", tmp_path, "-release", release)
    assert_same(
        (java / "expected" / release / "steps").iterdir(),
        90,
        lambda path: (tmp_path / path.name).read_bytes(),
    )


@releases
def test_the_tokeniser_and_the_segmenter_alone(java, program, tmp_path, release):
    copy_files((java / "input").iterdir(), tmp_path, ".tkn")
    program(SEGMENT, "-modeldir", java / "models/jvnsegmenter", "-inputdir", tmp_path, "-release", release)
    copy_files((java / "input").iterdir(), tmp_path, ".sent")
    program(TOKENIZE, "-inputdir", tmp_path, "-release", release)
    between = {".tkn": ".sent", ".wseg": ".tkn"}
    assert_same(
        (java / "expected" / release / "alone").iterdir(),
        60,
        lambda path: (tmp_path / (path.stem + between[path.suffix] + path.suffix)).read_bytes(),
    )


@releases
def test_all_in_one(java, models, program, tmp_path, release):
    copy_files((java / "input").iterdir(), tmp_path)
    steps = ["-senseg", "-sentoken", "-wordseg", "-postag"]
    program(CHAIN, "-modeldir", models, *steps, "-input", tmp_path, "-release", release)
    assert_same(
        (java / "expected" / release / "all-in-one").iterdir(),
        30,
        lambda path: (tmp_path / path.name).read_bytes(),
    )


@releases
def test_each_set_of_options(java, models, program, tmp_path, release):
    copy_files([java / "input/options.txt"], tmp_path)

    def produce(path):
        steps = [f"-{step}" for step in path.stem.split("+") if step != "none"]
        named = ["-release", release] if release == "2.0" else []  # The models are zipped.
        program(CHAIN, "-modeldir", models, *steps, "-input", tmp_path / "options.txt", *named)
        return (tmp_path / "options.txt.pro").read_bytes()

    assert_same((java / "expected" / release / "options").iterdir(), 16, produce)


@releases
def test_processing_a_file_as_one_text(java, release):
    chain = JVnTextPro(exact=True, release=release)
    chain.init_sen_segmenter(java / "models/jvnsensegmenter")
    chain.init_sen_tokenization()
    chain.init_segmenter(java / "models/jvnsegmenter")
    assert_same(
        (java / "expected" / release / "process").iterdir(),
        25,
        lambda path: chain.process(java / "input" / path.stem).encode(),
    )


@pytest.mark.parametrize(("release", "count"), [("2.0", 17), ("2.1", 23)])
def test_the_small_segmenter(java, release, count):
    segmenter, expected = (
        CRFSegmenter(java / "models/small-segmenter", exact=True, release=release),
        java / "expected" / release,
    )
    assert_same(
        (expected / "small-segmenter").iterdir(),
        count,
        lambda path: segmenter.segmenting(expected / "steps" / path.stem).encode(),
    )


@releases
@pytest.mark.parametrize("model", ["jvnsegmenter", "small-segmenter"])
def test_the_segmenters_predicates(java, release, model):
    features = CRFSegmenter(java / "models" / model, exact=True, release=release).stage.features

    def produce(path):
        sentences = WordDataReader(exact=True).read_file(java / "input" / path.stem)
        rows = [row for sentence in sentences for row in [*features.contexts(sentence.words), []]]
        return "".join(" ".join(row) + "\n" for row in rows).encode()

    assert_same((java / "expected" / release / "predicates").glob(f"*.{model}"), 7, produce)


def test_the_splitters_predicates(java):
    generator = JVnSenSegmenter(exact=True).fea_gen

    def produce(path):
        lines = [line for line in read_file_lines(java / "input" / path.stem, True) if line[:1] not in "#"]
        rows = [" ".join(row) + "\n" for line in lines for row in generator.get_contexts(line)]
        return "".join(rows).encode(errors="replace")

    assert_same((java / "expected/marks").iterdir(), 12, produce)


def test_the_authors_own_samples(java, program, tmp_path):
    copy_files((java / "authors").glob("input?.txt"), tmp_path)
    program(SPLIT, "-modeldir", java / "models/jvnsensegmenter", "-inputdir", tmp_path)
    program(TOKENIZE, "-inputdir", tmp_path)
    assert_same(
        (java / "authors").glob("*.sent"), 4, lambda path: (tmp_path / path.name).read_bytes()[:-1] + b"\r\n"
    )
    assert_same((java / "authors").glob("*.tkn"), 4, lambda path: (tmp_path / path.name).read_bytes())


def test_the_authors_own_training_predicates(java, tmp_path):
    lines = (java / "authors/temp.iob2").read_bytes().splitlines(keepends=True)
    # One line has no label, and the authors' program passed over it.
    (corpus := tmp_path / "temp.iob2").write_bytes(b"".join(line for line in lines if line != b".\r\n"))
    stage = CRFSegmenter(java / "models/jvnsegmenter", exact=True, release="2.0").stage
    ours = [row for contexts, _ in stage.contexts(stage.read(corpus)) for row in contexts]
    theirs = [
        line.split()[:-1]
        for line in (java / "authors/temp.iob2.tagged").read_text("utf-8").splitlines()
        if line
    ]
    assert ours == theirs
