"""`evaluate --errors`, `evaluate --predicted` and `train --adapt`."""

import csv
import io
import json

import pytest


@pytest.fixture
def compared(run, tmp_path):
    def compared(gold, predicted, *line, suffix=""):
        for name, text in {"gold": gold, "theirs": predicted}.items():
            (tmp_path / (name + suffix)).write_text(text, "utf-8")
        return run(*line, "gold" + suffix, "--predicted", "theirs" + suffix, "--errors", cwd=tmp_path)

    return compared


def test_tags_in_another_format_and_other_sentences(compared):
    result = compared("Tôi/P đi/V\nHọc_sinh/N hòa/V\n", "Tôi\tP\nđi\tV\nHọc sinh\tV\nhoà\tV\n", "evaluate")
    assert "Accuracy: 75.00% of 4 tokens" in result.stdout
    assert result.stdout.endswith("gold:2\tHọc_sinh\tN\tV\t[Học_sinh] hòa\n")


def test_entities_in_another_scheme(compared):
    gold, theirs = "زار/O كوفي/B-PERS عنان/I-PERS مصر/B-LOC\n", "زار/O كوفي/I-PER عنان/E-PER مصر/O\n"
    facts = json.loads(compared(gold, theirs, "ner", "evaluate", "--json").stdout)
    assert (facts["precision"], facts["recall"]) == (100, 50)
    assert [(one["word"], one["gold"], one["predicted"]) for one in facts["errors"]] == [
        ("مصر", "B-LOC", "O")
    ]


def test_words(compared):
    line = "evaluate", "--task", "segment", "--json"
    facts = json.loads(
        compared("học_sinh học\nsinh_học đi\n", "học sinh học_sinh học đi\n", *line, suffix=".seg").stdout
    )
    assert (facts["gold"], facts["predicted"], facts["matched"]) == (4, 5, 1)
    assert [one["predicted"] for one in facts["errors"]] == ["học sinh", "học_sinh", "học_sinh học"]


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ("a/N b/V\nx/N d/V\n", "theirs:2 has 'x', where the sentence at gold:2 has 'c'"),
        ("a/N b/V\n", "theirs has ended"),
    ],
)
def test_other_words_are_refused(compared, predicted, message):
    result = compared("a/N b/V\nc/N d/V\n", predicted, "evaluate")
    assert result.returncode == 1 and message in result.stderr


@pytest.mark.parametrize("task", ["pos", "segment", "ner"])
def test_a_models_errors_agree_with_its_score(run, tmp_path, task):
    text = "زار/O مصر/B-ORG\n" if task == "ner" else "Tôi/P đi_sách/Mrk\n"
    (tmp_path / "gold").write_text(text, "utf-8")
    facts = json.loads(run("evaluate", tmp_path / "gold", "--task", task, "--errors", "--json").stdout)
    assert [one["word"] for one in facts["errors"]] == ["مصر" if task == "ner" else "đi_sách"]


def test_adapting_a_recognizer_and_then_again_in_place(run, tmp_path):
    (tmp_path / "fixed").write_text("تناول/O الأسبرين/B-DRUG\nأخذ/O الأسبرين/B-DRUG\n" * 2, "utf-8")
    for start in ([], ["mine"]):
        assert not run(
            "ner", "train", "fixed", "--adapt", *start, "--output", "mine", cwd=tmp_path
        ).returncode
    found = run(
        "ner", "tag", "--model", "mine", "--format", "slash", stdin="تناول الأسبرين في مصر", cwd=tmp_path
    )
    assert found.stdout == "تناول/O الأسبرين/B-DRUG في/O مصر/B-LOC\n"


@pytest.mark.parametrize("more", ["--tagger maxent", "--dictionary fixed", "--gazetteer A=fixed"])
def test_adapting_takes_no_recipe(run, tmp_path, more):
    (tmp_path / "fixed").write_text("Tôi/P đi/V\n", "utf-8")
    result = run("train", "fixed", "--adapt", "--output", "mine", *more.split(), cwd=tmp_path)
    assert result.returncode == 2 and "not allowed with --adapt" in result.stderr


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_output_that_a_spreadsheet_saved_is_the_same_corpus(run, compared, format):
    text = 'Học sinh nói "đi", rồi về.\nTôi đọc sách.\n'
    rows = [line.split("\t") for line in run("tag", "--format", format, stdin=text).stdout.splitlines()]
    width, saved = max(map(len, rows)), io.StringIO()
    csv.writer(saved, delimiter="\t").writerows(row + [""] * (width - len(row)) for row in rows)
    result = compared(saved.getvalue(), run("tag", stdin=text).stdout, "evaluate")
    assert "Accuracy: 100.00%" in result.stdout and not result.stderr
