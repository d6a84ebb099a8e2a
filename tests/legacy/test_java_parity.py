"""The 2009 models, through Java's command lines and classes, against what Java wrote."""

import shutil
import unicodedata
import zipfile

import pytest

import jvnpostag
from jflexcrfs import Labeling
from jvntagger import (
    BasicContextGenerator,
    CRFTagger,
    MaxentTagger,
    POSContextGenerator,
    POSDataReader,
    POSDataWriter,
)
from jvntagger.data import TaggingData

VARIANTS = [
    "bom",
    "crlf",
    "cr",
    "nfd",
    "tabs",
    "nbsp",
    "spaces",
    "no-final-newline",
    "blank-lines",
    "comments",
]


@pytest.fixture(scope="module")
def java(shared):
    return shared / "jvntagger"


@pytest.fixture
def inputs(java, tmp_path):
    folder = tmp_path / "inputdir"
    folder.mkdir()
    for path in [*java.glob("install/inputdir/*.seg"), *java.glob("edge/*.seg")]:
        shutil.copyfile(path, folder / path.name)
    return folder


def assert_matches(folder, expected, suffix=".seg"):
    files = list(expected.iterdir())
    assert len(files) >= 15
    for path in files:
        assert (folder / path.name.replace(".seg", suffix)).read_bytes() == path.read_bytes(), path.name


@pytest.mark.parametrize("kind", ["crfs", "maxent"])
def test_default_mode(run, java, inputs, kind):
    result = run("-tagger", kind, "-modeldir", java / "install/model" / kind, "-inputdir", inputs)
    assert result.returncode == 0
    assert result.stdout.splitlines() == [f"Tagging {path.name}" for path in sorted(inputs.glob("*.seg"))]
    assert result.stderr.count("-exact") == 1 and "2 comment lines" in result.stderr
    assert_matches(inputs, java / "expected/default" / kind)
    clean = (inputs / "clean.seg.pos").read_text("utf-8")
    for name in VARIANTS:
        expected = unicodedata.normalize("NFD", clean) if name == "nfd" else clean
        assert (inputs / f"{name}.seg.pos").read_bytes().decode() == expected, name


@pytest.mark.parametrize(
    ("kind", "flags", "env"), [("crfs", ["-EXACT"], {}), ("maxent", [], {"JVNTAGGER_EXACT": "1"})]
)
def test_exact_mode_through_javas_own_line(run, java, inputs, kind, flags, env):
    jvm = ["-mx512M", "-Dfile.encoding=UTF-8", "-cp", "bin:lib\\lbfgs.jar", "jvntagger.POSTagging"]
    line = [*jvm, "-Tagger", kind.upper(), "-modeldir", f"model\\{kind}", "-inputdir", inputs, *flags]
    result = run(*line, env=env, cwd=java / "install")
    assert result.returncode == 0 and "-exact" not in result.stderr
    assert_matches(inputs, java / "expected/exact" / kind)


def test_jvntextpro_reads_wseg_files_and_a_zipped_model(run, java, inputs):
    for path in list(inputs.iterdir()):
        path.rename(path.with_suffix(".wseg"))
    model = java / "jvntextpro/models/jvnpostag/crfs"
    assert (
        run("jvnpostag.POSTagging", "-tagger", "crfs", "-modeldir", model, "-inputdir", inputs).returncode
        == 0
    )
    assert_matches(inputs, java / "expected/default/crfs", ".wseg")
    assert "w:-1:BS" not in jvnpostag.CRFTagger(model, exact=True).stage.template.contexts({"word": ["a"]})[0]


@pytest.mark.parametrize(("kind", "tagger"), [("crfs", CRFTagger), ("maxent", MaxentTagger)])
def test_a_line_at_a_time_gives_the_same_tags(java, kind, tagger):
    tagger = tagger(java / "install/model" / kind, exact=True)
    lines = (java / "install/inputdir/49.seg").read_text("utf-8").splitlines()
    expected = (java / "expected/exact" / kind / "49.seg.pos").read_text("utf-8")
    assert "\n".join(tagger.tagging(line) for line in lines if line.strip()) == expected


@pytest.mark.parametrize("name", ["install/inputdir/49", "edge/symbols", "edge/reduplication"])
def test_both_generators_give_javas_predicates(java, name):
    sentences = POSDataReader(exact=True).read_file(java / f"{name}.seg")
    template = POSContextGenerator(java / "install/model/crfs/featuretemplate.xml")
    for suffix, generator in (("template", template), ("basic", BasicContextGenerator())):
        expected = (java / f"expected/predicates/{name.rpartition('/')[2]}.{suffix}").read_text("utf-8")
        found = [
            " ".join(generator.get_context(sentence, at))
            for sentence in sentences
            for at in range(len(sentence))
        ]
        assert found == list(filter(None, expected.split("\n")))


def test_labeling_with_a_generator_gives_the_taggers_output(java):
    model, data = java / "install/model/crfs", TaggingData()
    data.add_context_generator(POSContextGenerator(model / "featuretemplate.xml"))
    text = Labeling(model, data, POSDataReader(), POSDataWriter()).str_labeling(
        java / "install/inputdir/49.seg"
    )
    assert text == (java / "expected/default/crfs/49.seg.pos").read_text("utf-8")


def test_the_dictionary_is_found_in_each_place_or_its_absence_explained(java, tmp_path, monkeypatch):
    model = shutil.copytree(
        java / "install/model/crfs", tmp_path / "a/b/c/crfs", copy_function=shutil.copyfile
    )
    model.chmod(0o755)
    dictionary, text = java / "install/bin/jvntagger/ComputerDict.txt", java / "edge/clean.seg"
    expected = (java / "expected/default/crfs/clean.seg.pos").read_text("utf-8")
    with pytest.raises(FileNotFoundError, match=r"-dictionary FILE.*class path \(nowhere\).*a/b/c"):
        CRFTagger(model, class_path="nowhere")
    with zipfile.ZipFile(tmp_path / "tagger.jar", "w") as jar:
        jar.write(dictionary, "jvntagger/ComputerDict.txt")
    for options in (
        {"dictionary": dictionary},
        {"class_path": f"C:\\lib;{java}/install/bin"},
        {"class_path": f"bin:{tmp_path}\\tagger.jar"},
        {"class_path": f"{tmp_path}/*"},
    ):
        assert CRFTagger(model, **options).tagging(text) == expected
    monkeypatch.setenv("CLASSPATH", str(tmp_path / "tagger.jar"))
    assert CRFTagger(model).tagging(text) == expected
    (model / "ComputerDict.txt").write_text("đi\tN\n", "utf-8")
    assert CRFTagger(model).tagging(text) != expected
