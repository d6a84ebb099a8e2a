"""Model folders: those that released versions saved, damage to a part, and replacing one."""

import json
import shutil
import zipfile

import pytest

from jflexcrfs import CRF, FormatError
from jvntagger import Pipeline, POSTagger, TaggerRecipe, ner, valency
from jvntagger.stage import load_stage

CORPUS = [(["Tôi", "đọc", "sách"], ["P", "V", "N"])] * 2


@pytest.fixture(scope="module")
def released(root):
    return root / "tests/fixtures/format-1"


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


@pytest.mark.parametrize(
    ("model", "tags", "confidences"),
    [
        ("crfs", "N V N Np Mrk", [0.8028, 0.602, 0.4781, 0.3933, 0.9794]),
        ("maxent", "N V V Np Mrk", [0.8712, 0.5712, 0.3249, 0.3815, 0.976]),
    ],
)
def test_a_released_tagger_and_segmenter_give_what_they_gave(released, model, tags, confidences):
    [tokens] = Pipeline(released / model, segmenter=released / "segment", confidence=True)(
        "Giáo viên viết báo máy tính."
    )
    assert [token.word for token in tokens] == ["Giáo viên", "viết", "báo", "máy tính", "."]
    assert [(token.tag, round(token.confidence, 4)) for token in tokens] == list(
        zip(tags.split(), confidences, strict=True)
    )


@pytest.mark.parametrize("model", ["ner-full", "ner-noor"])
def test_a_released_recogniser_gives_what_it_gave(released, tmp_path, model):
    load_stage(released / model).save(tmp_path)
    for folder in (released / model, tmp_path):
        found = ner.Recognizer(folder)("وصف وسمير البنسلين للمريض")
        assert found == [("وسمير", "PERS", 4, 9, "سمير"), ("البنسلين", "DRUG", 10, 18, "البنسلين")]


def test_a_released_crf_and_lexicon_give_what_they_gave(released):
    assert CRF.load(released / "crf").marginals([["w=a"], ["w=cat"]])[0]["D"] == pytest.approx(0.99254978)
    frames = {
        valency.Verb("گفت", "گو"): {
            "subj+clause": 0.6818,
            "subj+obj+pp:be": 0.448,
            "subj+pp:be+clause": 0.1014,
        }
    }
    assert (
        valency.read_predictions(released / "frames.tsv")
        == valency.read_predictions(released / "frames.json")
        == (frames, 0.1)
    )
    assert valency.read_frames(released / "dadegan.txt") == {
        verb: set(found) for verb, found in frames.items()
    }


@pytest.mark.parametrize("model", ["crfs", "segment", "ner-full"])
def test_a_part_that_is_cut_emptied_swapped_or_lost_is_refused_by_name(released, tmp_path, model):
    load_stage(released / model).save(tmp_path)
    parts = [
        name
        for name, digest in json.loads((tmp_path / "manifest.json").read_text())["parts"].items()
        if digest
    ]
    assert len(parts) >= 4
    for name in parts:
        whole = (tmp_path / name).read_bytes()
        for data in (
            whole[: whole.rfind(b"\n", 0, -1) + 1],
            b"",
            (released / "ner-noor/model.zip").read_bytes(),
        ):
            (tmp_path / name).write_bytes(data)
            with pytest.raises(
                FormatError, match=f"{name}: the file is cut off, changed or from another model"
            ):
                load_stage(tmp_path)
        (tmp_path / name).unlink()
        with pytest.raises(FileNotFoundError, match=name):
            load_stage(tmp_path)
        (tmp_path / name).write_bytes(whole)


def test_line_ends_and_options_may_change_and_a_later_format_is_refused(tmp_path):
    TaggerRecipe(dictionary={"sách": "N"}).train(CORPUS).save(tmp_path)
    for path in tmp_path.iterdir():
        path.write_bytes(
            path.read_bytes().replace(b"\n", b"\r\n") + b"nbest=2\n" * (path.name == "option.txt")
        )
    assert POSTagger(tmp_path).tag(CORPUS[0][0]) == CORPUS[0][1]
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    for change, message in (
        ({"format": 99}, "a later version"),
        ({"parts": {"../other": None}}, "outside the folder"),
    ):
        (tmp_path / "manifest.json").write_text(json.dumps(manifest | change))
        with pytest.raises(FormatError, match=message):
            POSTagger(tmp_path)


def test_a_model_of_ours_never_takes_another_dictionary(released, tmp_path):
    model = shutil.copytree(released / "crfs", tmp_path / "model/mine")
    (tmp_path / "bin/jvntagger").mkdir(parents=True)
    (model / "ComputerDict.txt").rename(tmp_path / "bin/jvntagger/ComputerDict.txt")
    with pytest.raises(FileNotFoundError, match=r"mine.ComputerDict\.txt"):
        POSTagger(model)


def test_a_jar_with_an_unknown_compression_is_explained(tmp_path):
    CRF().fit([[["dict:0:N"]]] * 2, [["N"]] * 2).save(tmp_path)
    (tmp_path / "featuretemplate.xml").write_text("<t><c value='dict:0'/></t>")
    with zipfile.ZipFile(tmp_path / "a.jar", "w") as jar:
        jar.writestr("jvntagger/ComputerDict.txt", "a\tN\n")
        jar.infolist()[0].compress_type = 99
    with pytest.raises(FormatError, match=r"a\.jar: the jar cannot be read"):
        POSTagger(tmp_path, class_path=str(tmp_path / "a.jar"))


@pytest.mark.parametrize("older", ["crfs", "ner-full"])
@pytest.mark.parametrize("has_manifest", [False, True])
def test_a_model_replaces_a_model_whole_and_nothing_else(released, tmp_path, older, has_manifest):
    if has_manifest:
        load_stage(released / older).save(tmp_path / "m")
    else:
        shutil.copytree(released / older, tmp_path / "m")
    for name in ("README.md", "notes.txt"):
        (tmp_path / "m" / name).write_text("mine")
    for folder in ("m", "fresh"):
        TaggerRecipe().train(CORPUS).save(tmp_path / folder)
    assert names(tmp_path / "m") == sorted([*names(tmp_path / "fresh"), "README.md.old", "notes.txt"])


@pytest.mark.parametrize("name", ["option.txt", "model.txt", "featuretemplate.xml", "manifest.json"])
def test_what_is_not_a_model_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FormatError, match=name):
        TaggerRecipe().train(CORPUS).save(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_the_crf_command_keeps_the_manifest_true(run, tmp_path):
    CRF().fit([[["a"]]] * 2, [["A"]] * 2).save(tmp_path)
    (tmp_path / "train.tagged").write_text("a B\na B\n")
    assert run("-trn", "-d", tmp_path, "-o", "option.txt", module="jflexcrfs").returncode == 0
    assert CRF.load(tmp_path).labels == ("B",)
