"""What is written stays text, and CoNLL-U passes the validator of Universal Dependencies."""

import json
import re
import subprocess
import sys
import unicodedata

import pytest

from jvntagger.formats.cells import text_cell

TEXT = "Học sinh (lớp 5) đọc\u00a0sách.  Tôi\u2028yêu Hà Nội!\n"


def complaints(path, level):
    line = [
        sys.executable,
        "-m",
        "udtools.cli",
        "--lang",
        "ud",
        "--level",
        str(level),
        "--max-err",
        "0",
        path,
    ]
    report = subprocess.run(line, capture_output=True, encoding="utf-8").stderr
    assert "*** PASSED ***" in report or "*** FAILED ***" in report, report
    return set(re.findall(r"\[L\d \w+ ([\w-]+)\]", report))


@pytest.mark.parametrize(
    ("command", "name", "data"),
    [
        ("tag --confidence", "b.txt", unicodedata.normalize("NFD", TEXT).encode()),
        (
            "tag --encoding cp1258 --tagset universal",
            "b c.txt",
            "Vi\u00ea\u0323t Nam \u0111e\u0323p.".encode("cp1258"),
        ),
        ("tag", "b.seg", "Học_sinh đọc sách . Tôi đi .".encode()),
        ("ner tag", "b.txt", "زار كوفي عنان مصر.".encode()),
    ],
)
def test_conllu_is_valid_but_for_the_missing_tree(run, tmp_path, command, name, data):
    (tmp_path / "in/sub").mkdir(parents=True)
    (tmp_path / "in/sub" / name).write_bytes(data)
    (tmp_path / "out").write_bytes(
        run(*command.split(), "in", "--format", "conllu", cwd=tmp_path).stdout.encode()
    )
    assert (tmp_path / "out").stat().st_size and not complaints(tmp_path / "out", 1)
    assert complaints(tmp_path / "out", 2) <= {
        "invalid-head",
        "unknown-head",
        "invalid-deprel",
        "unknown-udeprel",
    }


def test_segmented_text_gives_the_conllu_of_raw_text(run):
    raw, segmented = (
        run("tag", "--format", "conllu", *flags, stdin=text).stdout
        for flags, text in (([], "Học sinh đi ."), (["--segmented"], "Học_sinh đi ."))
    )
    assert raw == segmented and "\tHọc sinh\t" in raw


def test_a_record_is_one_line_to_any_reader(run):
    (line,) = run("tag", "--format", "jsonl", stdin="học\u2028sinh").stdout.splitlines()
    assert json.loads(line)["tokens"][0]["word"] == "học\u2028sinh"


def test_a_cell_is_one_cell_and_no_formula(run, tmp_path):
    assert list(map(text_cell, ["=1+1", "@x", "-", "-5", "a\tb\n"])) == [
        "'=1+1",
        "'@x",
        "-",
        "-5",
        "a\\tb\\n",
    ]
    assert run("ner", "columns", "--tokenized", stdin="=1+1").stdout.startswith("'=1+1\t'=1+1\t")
    if sys.platform != "win32":
        (tmp_path / "=a\tb").write_text("او رفت.", "utf-8")
        assert run("valency", "verbs", "=a\tb", cwd=tmp_path).stdout.split("\t")[3:] == ["'=a\\tb:1\n"]


def test_paragraphs_join_wrapped_lines(run):
    assert (
        run("segment", "--paragraphs", stdin="Các học\nsinh đi.\n\nTôi\n").stdout
        == "Các học_sinh đi .\n\nTôi\n"
    )
