"""Every task through the same verbs and the same commands."""

import json
import os
import shutil
from functools import partial

import conllu
import lxml.html
import pytest

from jvntagger import Pipeline
from jvntagger.formats.writers import FORMATS
from jvntagger.stage import load_stage
from jvntagger.tasks import TASKS

ARABIC = "زار/O سمير/B-PERS مصر/B-LOC\nوصل/O هند/B-PERS\n"
CORPORA = {
    "pos": "Học_sinh/N đọc/V\nTôi/P đi/V\n",
    "segment": "Học_sinh/N đọc/V\nTôi/P làm_việc/V\n",
    "jvnsegmenter": "Học\tB_W\nsinh\tI_W\nđọc\tB_W\n\nTôi\tB_W\nlàm\tB_W\nviệc\tI_W\n\n",
    "ner": ARABIC,
    "ner-noor": ARABIC,
    "ner-vi": "Ông/O An/B-PERS ở/O Hà_Nội/B-LOC\nBà/O Lan/B-PERS đến/O\n",
    "arabic-clitics": "وجلس/1+0 الوزير/0+0\nبمكتبه/1+1 زيد/0+0\n",
    "arabic-pos": "جلس/VERB الوزير/NOUN\nفي/ADP مكتب/NOUN\n",
    "persian-pos": "او/PRON رفت/VERB\nکتاب/NOUN خواندم/VERB\n",
}


def test_a_toy_task_gets_every_command_and_format(run, root, tmp_path):
    toy = partial(
        run,
        module="toy_task",
        cwd=tmp_path,
        env={"PYTHONPATH": os.pathsep.join(map(str, [root, root / "tests"]))},
    )
    (tmp_path / "gold").write_text("take/W 12/NUM apples/W\n7/NUM trees/W\nadd/W 3/NUM\n" * 4)
    assert toy("train", "gold", "--task", "numbers", "--output", "model").returncode == 0
    assert "Accuracy: 100.00% of 28" in toy("evaluate", "gold", "--model", "model").stdout
    assert json.loads(toy("crossval", "gold", "--task", "numbers", "--folds=2", "--json").stdout)[
        "folds"
    ] == [100, 100]

    written = {
        format: toy("tag", "--model", "model", "--format", format, stdin="add  45").stdout
        for format in FORMATS
    }
    assert written.pop("slash") == "add/W 45/NUM\n" and written.pop("conll") == "add W\n45 NUM\n\n"
    assert [token["xpos"] for token in conllu.parse(written.pop("conllu"))[0]] == ["W", "NUM"]
    assert json.loads(written.pop("jsonl"))["tokens"][1] == {"word": "45", "tag": "NUM", "start": 5, "end": 7}
    assert lxml.html.fromstring(written.pop("html")).xpath("//p/mark/@data-type") == ["W", "NUM"]
    assert not written

    (tmp_path / "large").write_text(f"take 9 {'a' * 500}\n" * 15_000)  # Enough for workers to start.
    assert (
        toy("tag", "large", "--model", "model", "--jobs", 2).stdout
        == f"take/W 9/NUM {'a' * 500}/W\n" * 15_000
    )


@pytest.mark.parametrize("task", TASKS)
def test_each_task_trains_scores_cross_validates_and_saves_again(run, tmp_path, task):
    (tmp_path / "gold").write_text(CORPORA[task] * 6, "utf-8")
    command = partial(run, cwd=tmp_path)
    recipe = ["gold", "--task", task]
    if task == "jvnsegmenter":  # It has no template but the user's.
        (tmp_path / "t.xml").write_text('<t><g value="Conjunction"><l value="0:1:syll_conj_gen:0"/></g></t>')
        recipe += ["--template", "t.xml"]
    assert command("train", *recipe, "--output", "model").returncode == 0
    folds = json.loads(command("crossval", *recipe, "--folds=3", "--json").stdout)["folds"]
    assert folds == [100] * 3
    load_stage(tmp_path / "model").save(tmp_path / "copy")
    shutil.rmtree(tmp_path / "model")
    scores = json.loads(command("evaluate", "gold", "--model", "copy", "--json").stdout)
    assert scores.get("accuracy", scores.get("f1")) == 100


@pytest.mark.parametrize(
    ("task", "file", "least"),
    [
        ("persian-pos", "persian/ud/fa_perdt-ud-test.conllu.xz", 89),
        ("arabic-pos", "arabic/morphology/ud-pud/ar_pud-ud-test.conllu.xz", 93),
        ("arabic-clitics", "arabic/morphology/ud-pud/ar_pud-ud-test.conllu.xz", 98),
    ],
)
def test_the_shipped_taggers_are_scored_on_treebanks(run, shared, task, file, least):
    assert json.loads(run("evaluate", shared / file, "--task", task, "--json").stdout)["accuracy"] > least


def test_a_pipeline_takes_a_model_of_any_task(root):
    assert Pipeline(root / "model/persian")("او می رود.")[0][1][:4] == ("می رود", "VERB", 3, 9)
    assert Pipeline(root / "model/ner")("زار مصر")[0][1][:2] == ("مصر", "B-LOC")


@pytest.mark.parametrize(
    "line",
    [
        "train gold --output m --words gold",
        "train gold --output m --task ner --tagger maxent",
        "tag gold --model PERSIAN --words gold",
    ],
)
def test_an_option_that_the_task_cannot_use_is_refused(run, root, tmp_path, line):
    (tmp_path / "gold").write_text(CORPORA["pos"], "utf-8")
    result = run(*line.replace("PERSIAN", str(root / "model/persian")).split(), cwd=tmp_path)
    assert result.returncode == 2 and "has no use in the task" in result.stderr


def test_valency_tags_raw_text_with_the_model_that_it_is_given(run, tmp_path):
    (tmp_path / "gold").write_text("او/PRON رفت/NOUN گفت/VERB\n" * 3, "utf-8")
    run("train", "gold", "--task", "persian-pos", "--output", "model", cwd=tmp_path)
    found = (
        run("valency", "verbs", *flags, stdin="او رفت گفت", cwd=tmp_path).stdout
        for flags in ([], ["--model", "model"])
    )
    assert [text.count("\n") for text in found] == [2, 1]
