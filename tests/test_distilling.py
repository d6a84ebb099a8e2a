"""A teacher labels plain text, and a student learns from it."""

import os
import subprocess
import sys

import pytest

from jflexcrfs import FormatError
from jvntagger import Pipeline, distilling
from jvntagger.stage import load_stage
from jvntagger.tasks import shipped_model
from jvntagger.vietnamese.tagger import Tagger

GOLD = "Tôi/P đọc/V sách/N ./Mrk\nHọc_sinh/N viết/V thư/N ./Mrk\n"
PLAIN = "".join(f"{who} thấy bệnh viện rất đẹp.\n" for who in ("Tôi", "Họ", "Nó", "Bạn", "Ta", "Mẹ"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "gold").write_text(GOLD, "utf-8")
    (tmp_path / "plain").write_text(PLAIN, "utf-8")
    return tmp_path


def test_students_learn_what_only_the_text_has(run, folder):
    for task, teacher in [("pos", "crfs"), ("segment", "segment")]:
        line = f"train gold --task {task} --text plain --output {task} --teacher".split()
        result = run(*line, shipped_model(teacher), cwd=folder)
        assert "The teacher labelled 6 sentences" in result.stderr and not result.returncode
    (tokens,) = Pipeline(folder / "pos", segmenter=folder / "segment")("Tôi thấy bệnh viện rất đẹp")
    assert [token[:2] for token in tokens][2:] == [("bệnh viện", "N"), ("rất", "R"), ("đẹp", "A")]
    assert sorted(os.listdir(folder)) == ["gold", "plain", "pos", "segment"]


def test_gold_outweighs_the_teacher():
    gold, taught = [(["xa"], ["A"])] * 10, [(["xa"], ["V"])] * 20
    assert Tagger.train(gold, model_labelled=taught).labeller.tag_sents([["xa"]]) == [["A"]]
    assert Tagger.train(gold + taught).labeller.tag_sents([["xa"]]) == [["V"]]


def test_a_stopped_run_labels_only_what_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(distilling, "CHECKPOINT_CHARACTERS", 60)
    teacher, lines, labelled = Pipeline(), PLAIN.splitlines(), []
    whole = distilling.model_labelled(teacher, lines, tmp_path / "whole", labelled.append)

    def stop(message):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        distilling.model_labelled(teacher, lines, tmp_path / "parts", stop)
    runs, real = [], teacher.run
    monkeypatch.setattr(teacher, "run", lambda doc: runs.append(doc) or real(doc))
    assert distilling.model_labelled(teacher, lines, tmp_path / "parts", str) == whole
    assert len(runs) == len(labelled) - 1 > 0
    other = Pipeline(load_stage(shipped_model("upos")))
    assert distilling.model_labelled(other, lines, tmp_path / "parts", str) != whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--text", "plain"], "needs both"),
        (["--teacher", shipped_model("upos"), "--text", "plain"], "different tag sets"),
        (["--teacher", shipped_model("segment"), "--text", "plain"], "for the task 'segment'"),
        (["--teacher", shipped_model("crfs"), "--text", "missing"], "missing"),
        (["--teacher", shipped_model("crfs"), "--text", "plain", "missing"], "missing"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(run, folder, options, message):
    result = run("train", "gold", "--output", "m", *options, cwd=folder)
    assert result.returncode and message in result.stderr
    assert sorted(os.listdir(folder)) == ["gold", "plain"]


def test_a_table_is_no_plain_text(tmp_path):
    (tmp_path / "reviews.csv").write_text("id,review\n1,Tôi đi\n", "utf-8")
    with pytest.raises(FormatError, match=r"this is a table.*'id', 'review'"):
        distilling.plain_lines([str(tmp_path / "reviews.csv")])


@pytest.mark.parametrize("line", ["tag --accurate", "train gold --output m --encoder"])
def test_an_encoder_without_the_extra_names_it(folder, line):
    program = "import sys, jvntagger.cli as cli; sys.modules['peft'] = None; sys.exit(cli.main())"
    result = subprocess.run(
        [sys.executable, "-c", program, *line.split()], input=b"a", capture_output=True, cwd=folder
    )
    assert result.returncode == 2 and b".[neural]" in result.stderr


@pytest.mark.parametrize("task", ["ner", "ner-noor"])
def test_names_are_distilled_too(run, tmp_path, task):
    (tmp_path / "gold").write_text("زار O\nمحمد B-PERS\nمصر B-LOC\n", "utf-8")
    (tmp_path / "plain").write_text(
        "".join(f"{verb} إلى باريس\n" for verb in "وصل سافر ذهب عاد رجع".split()), "utf-8"
    )
    line = f"train gold --task {task} --text plain --output student --teacher".split()
    assert not run(*line, shipped_model("ner"), cwd=tmp_path).returncode
    assert Pipeline(tmp_path / "student")("سافر إلى باريس")[0][2][:2] == ("باريس", "B-LOC")
