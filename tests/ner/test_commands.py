"""`jvntagger ner`, as a user runs it."""

import json
import os
import subprocess
import sys

import lxml.html
import pytest

from jvntagger import ner

TEXT = "قال كوفي عنان إنه سيعود.\n\nووصل الرئيس جاك\nشيراك للقاهرة.\n"


def records(result):
    assert result.returncode == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def test_conll_is_the_default(run):
    lines = run("ner", "tag", stdin="زار مصر. ثم عاد\n").stdout
    assert lines == "زار O\nمصر B-LOC\n. O\n\nثم O\nعاد O\n\n"


def test_jsonl_has_a_record_for_each_line(run, tmp_path):
    path = tmp_path / "خبر.txt"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("cp1256"))
    found = records(run("ner", "tag", path, "--format", "jsonl", "--encoding", "cp1256"))
    assert [record["line"] for record in found] == [1, 2, 3, 4]
    assert found[1] == {"file": str(path), "line": 2, "entities": []}
    assert found[3]["entities"][-1] == {
        "text": "للقاهرة",
        "type": "LOC",
        "start": 6,
        "end": 13,
        "name": "القاهرة",
    }


def test_paragraphs_join_wrapped_lines(run):
    _, second = records(run("ner", "tag", "--paragraphs", "--format", "jsonl", stdin=TEXT))
    name = second["entities"][0]
    assert (second["line"], name["text"]) == (3, "جاك شيراك")
    assert second["text"][name["start"] : name["end"]] == "جاك شيراك"


def test_tokenized_gives_a_line_for_each_line(run):
    result = run("ner", "tag", "--tokenized", stdin="\nقال\nكوفي O\n\u200f\nعنان،\n\n\n(بمصر)\t B-X\n#")
    assert result.stdout == "\nقال O\nكوفي B-PERS\n\u200f I-PERS\nعنان، I-PERS\n\n\n(بمصر) B-LOC\n# O\n"


def test_markup_stays_text_in_the_page(run):
    line = '<script>alert(1)</script> زار كوفي عنان "مصر" &amp; <b>'
    page = lxml.html.fromstring(run("ner", "tag", "--format", "html", stdin=line).stdout)
    (paragraph,) = page.find_class("text")
    assert paragraph.get("dir") == "rtl"
    assert {element.tag for element in paragraph.iterdescendants()} == {"mark", "small"}
    assert "".join(paragraph.xpath("text() | mark/text()")) == line
    assert ("كوفي عنان", "PERS") in [(mark.text, mark.get("data-type")) for mark in paragraph.iter("mark")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_highlighted_names_and_none_of_the_texts_escapes():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "jvntagger", "ner", "tag"]
    subprocess.run(
        command,
        input="زار مصر \x1b[2J\n".encode(),
        stdout=theirs,
        env=os.environ | {"NO_COLOR": ""},
        check=True,
    )
    shown = os.read(ours, 1000).decode()
    os.close(ours), os.close(theirs)
    assert shown == "زار \x1b[1;32m[مصر LOC]\x1b[0m \ufffd[2J\r\n"


def test_output_mirrors_a_folder_and_goes_on_past_a_bad_file(run, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/deep/a.txt").write_text("زار مصر", encoding="utf-8")
    (tmp_path / "in/bad.txt").write_bytes(b"\xff\xff")
    result = run("ner", "tag", tmp_path / "in", "--output", tmp_path / "out")
    assert (result.returncode, "bad.txt:1" in result.stderr) == (1, True)
    assert (tmp_path / "out/deep/a.txt.conll").read_text("utf-8") == "زار O\nمصر B-LOC\n\n"


def test_resume_skips_finished_files(run, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    arguments = ("ner", "tag", tmp_path / "a.txt", "--format", "jsonl", "--output", tmp_path / "out")
    run(*arguments)
    assert "Skipped 1 of 1" in run(*arguments, "--resume").stderr


def test_columns_prints_the_papers_table(run, tmp_path):
    (tmp_path / "people").write_text("كوفي عنان\n", encoding="utf-8")
    table = run(
        "ner", "columns", "--gazetteer", f"PERS={tmp_path / 'people'}", stdin="جلس كوفي عنان بلندن"
    ).stdout
    assert [line.split("\t") for line in table.splitlines()] == [
        ["jls", "جلس", "VERB", "B-VP", "O"],
        ["kwfy", "كوفي", "NAME2", "B-NP", "B-PERS"],
        ["EnAn", "عنان", "NAME2", "I-NP", "I-PERS"],
        ["b", "ب", "ADP", "B-PP", "O"],
        ["lndn", "لندن", "PROPN", "B-NP", "B-LOC"],
        [""],
    ]


def test_crf_trains_on_the_flexcrf_lines(run, clinic_file, tmp_path):
    lines = run("ner", "columns", "--tokenized", "--format", "flexcrf", clinic_file).stdout
    assert {line.split()[-1] for line in lines.splitlines() if line} == {
        "O",
        "B-DOCTOR",
        "I-DOCTOR",
        "B-DRUG",
    }
    (tmp_path / "train.tagged").write_text(lines, encoding="utf-8")
    (tmp_path / "option.txt").write_text("num_iterations=5\n")
    assert run("-trn", "-d", tmp_path, "-o", "option.txt", module="jflexcrfs").returncode == 0
    assert "s1_B-DRUG_w:0:الاسبرين" in (tmp_path / "model.txt").read_text("utf-8")


def test_train_then_evaluate(run, clinic_file, tmp_path):
    corpus, drugs, model = tmp_path / "dirty.txt", tmp_path / "drugs.txt", tmp_path / "model"
    corpus.write_text("دواء B-DURG\n" + clinic_file.read_text("utf-8"), encoding="utf-8")
    drugs.write_text("الأسبرين\n", encoding="utf-8")
    trained = run("ner", "train", corpus, "--output", model, "--gazetteer", f"DRUG={drugs}")
    assert f"{corpus}:1: the tag 'B-DURG' looks like a misspelling of DRUG" in trained.stderr
    drugs.unlink()
    assert ner.Recognizer(model).gazetteers[-1] == ner.Gazetteer.of("DRUG", ["الأسبرين"])
    table = run(
        "ner", "evaluate", clinic_file, "--model", model, "--baseline", clinic_file
    ).stdout.splitlines()
    assert table[-2].split() == ["overall", "48", "48", "48", "100.00", "100.00", "100.00"]
    assert table[-1].startswith("most frequent tag")
    facts = json.loads(run("ner", "evaluate", clinic_file, "--json").stdout)
    assert (facts["gold"], facts["types"]["DRUG"]["f1"]) == (48, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "required"),
        ("tag --tokenized --paragraphs", 2, "not allowed with"),
        ("tag --model nowhere", 1, "nowhere: there is no such model folder"),
        ("train memory.tsv --output . ", 2, "memory.tsv: this is no part of a whole model"),
        ("train memory.tsv --output m --gazetteer people.txt", 2, "expected TYPE=FILE"),
        ("train memory.tsv --output m --gazetteer PERS=none.txt", 1, "none.txt"),
    ],
)
def test_mistakes_get_one_line(run, tmp_path, arguments, status, message):
    (tmp_path / "memory.tsv").write_text("مصر B-LOC\n", encoding="utf-8")
    result = run("ner", *arguments.split(), cwd=tmp_path)
    (error,) = [line for line in result.stderr.splitlines() if not line.startswith("Training on")]
    assert (result.returncode, message in error) == (status, True)
    assert [path.name for path in tmp_path.iterdir()] == ["memory.tsv"]
