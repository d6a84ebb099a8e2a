"""jmaxent's trainer and classifier."""

import lzma
import re
import zipfile

import pytest

from jflexcrfs import FormatError
from jmaxent import Classification
from jmaxent.Trainer import Trainer
from jmaxent.trainlog import java_double

DATA = "sunny warm play\nrainy cold stay\nlonely\n\nsunny cold play\nrainy warm stay\n" * 3


@pytest.fixture
def folder(tmp_path):
    for name in ("train.labeled", "test.labeled"):
        (tmp_path / name).write_text(DATA)
    (tmp_path / "option.txt").write_text("# few steps\nNUMITERATIONS = 12\n")
    return tmp_path


def trainer(mode, folder):
    assert Trainer.main([mode, "-d", str(folder), "-o", "option.txt"]) == 0


def test_the_first_step_matches_javas_log_and_the_model_has_javas_features(shared, tmp_path):
    source = shared / "jvntagger/maxent-training"
    for name in ("train.tagged", "test.tagged"):
        (tmp_path / name).write_bytes(lzma.decompress((source / f"{name}.xz").read_bytes()))
    (tmp_path / "option.txt").write_text((source / "option.txt").read_text() + "\nnumIterations=2\n")
    trainer("-all", tmp_path)
    ours, javas = ((home / "trainlog.txt").read_text() for home in (tmp_path, source))
    assert ours.splitlines()[3:25] == javas.replace("iterations: 150", "iterations: 2").splitlines()[3:25]
    figures = [[float(number) for number in re.findall(r"= (\S+)", text)[:6]] for text in (ours, javas)]
    assert figures[0] == pytest.approx(figures[1], rel=1e-9)
    # Java scores the point after the one that it reports, so its first table is our second.
    tables = [re.findall(r"(?s)\tPer-class.*?Avg\.2[^\n]*", text) for text in (ours, javas)]
    assert tables[0][1] == tables[1][0]

    def without_weights(path):
        sections = path.read_text("utf-8").split("##########\n")
        tables = [sorted(sorted(line.split()) for line in part.split("\n")) for part in sections[:3]]
        return tables, re.sub(r"(?m) \S+$", "", sections[3])

    assert without_weights(tmp_path / "model.txt") == without_weights(
        shared / "jvntagger/install/model/maxent/model.txt"
    )


def test_both_command_lines_train_and_test(run, folder):
    trained = run(
        "-mx512M", "-cp", "bin:lib/lbfgs.jar", "jmaxent.Trainer", "-trn", "-d", folder, "-o", "option.txt"
    )
    assert (trained.returncode, trained.stderr) == (0, "")
    tested = run("-tst", "-d", folder, "-o", "option.txt", module="jmaxent.Trainer")
    assert (tested.returncode, tested.stderr) == (0, "")
    assert "Avg.2\t12\t12\t12\t100.00" in tested.stdout
    model = Classification(folder)
    assert [model.classify("sunny  new"), model.classify(["rainy"]), model.classify("")] == [
        "play",
        "stay",
        "play",
    ]
    assert model.classify_many(["rainy", [], ["sunny"]]) == ["stay", "play", "play"]
    assert model.probabilities("warm") == pytest.approx({"play": 0.5, "stay": 0.5})


def test_the_best_step_is_saved_only_when_asked(folder):
    (folder / "test.labeled").write_text("sunny stay\nrainy play\n")  # So the untrained model scores best.
    trainer("-all", folder)
    assert Classification(folder).probabilities("sunny")["play"] == 0.5
    (folder / "option.txt").write_text("saveBestModel=false\nisLogging=false\nmodelFile=model.zip\n")
    (folder / "trainlog.txt").unlink()
    trainer("-all", folder)
    assert Classification(folder).probabilities("sunny")["play"] > 0.9
    assert zipfile.ZipFile(folder / "model.zip").namelist() == ["model.txt"]
    assert not (folder / "trainlog.txt").exists()


def test_a_failed_run_keeps_the_older_model(folder):
    trainer("-trn", folder)
    older = (folder / "model.txt").read_bytes()
    (folder / "train.labeled").write_text("")
    with pytest.raises(FormatError, match=r"train\.labeled: the file has no labelled lines"):
        trainer("-trn", folder)
    (folder / "option.txt").write_text("numIterations=many\n")
    with pytest.raises(FormatError, match=r"option\.txt:1: numIterations needs a value like 100"):
        trainer("-trn", folder)
    assert (folder / "model.txt").read_bytes() == older


def test_the_2007_model_classifies_as_its_weights_say(shared):
    folder = shared / "jvntagger/jvntextpro/models/jvnsensegmenter"
    lines = (
        zipfile.ZipFile(folder / "model.zip").read("model.txt").decode().split("##########")[3].split("\n")
    )
    features = [fields for fields in map(str.split, lines) if len(fields) == 4]
    model, winners = Classification(folder), set()
    for start in range(0, 600, 6):
        context = [name for _, name, _, _ in features[start : start + 6]]
        scores = {
            label: sum(float(w) * context.count(p) for y, p, _, w in features if y == label)
            for label in model.labels
        }
        winners.add(model.classify(context))
        assert model.classify(context) == max(scores, key=scores.get)
    assert winners == set(model.labels)


def test_numbers_are_written_as_java_writes_them():
    assert list(map(java_double, [0.0, 100.0, 1e-4, -1.25e-5, 12345678.0])) == [
        "0.0",
        "100.0",
        "1.0E-4",
        "-1.25E-5",
        "1.2345678E7",
    ]


@pytest.mark.parametrize(("numbers", "label"), [("012", "n"), ("021", "y"), ("120", "y"), ("013", "tie")])
def test_of_predicates_with_one_name_the_last_listed_counts(tmp_path, numbers, label):
    listed = [number for number in "012" if number in numbers]
    sections = [
        [f"x {number}" for number in numbers],
        ["tie 0", "y 1", "n 2"],
        [f"{number}:1 {2 if number == '2' else 1}:1:{number}" for number in listed],
        [f"{'n' if number == '2' else 'y'} x {number} 1.0" for number in listed],
    ]
    text = "".join("\n".join([str(len(lines)), *lines, "#" * 10, ""]) for lines in sections)
    (tmp_path / "model.txt").write_text(text)
    (tmp_path / "option.txt").write_text("")
    assert Classification(tmp_path).classify("x") == label
