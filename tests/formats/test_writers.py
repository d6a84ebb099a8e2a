"""What is written stays text, and CoNLL-U passes the validator of Universal Dependencies."""

import json
import re
import subprocess
import sys
import unicodedata

import pytest

from jvntagger import Pipeline
from jvntagger.doc import CONFIDENCE, ENTITY, Doc, Place
from jvntagger.formats.cells import text_cell
from jvntagger.formats.writers import conllu_blocks, json_line, json_records, token_facts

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


@pytest.mark.parametrize("confidence", [False, True])
def test_records_are_what_json_itself_writes(confidence):
    texts = [TEXT, "", 'Nói "a", "b" \\ {} \x01 😀']
    doc = Pipeline(confidence=confidence).run(Doc(texts, [Place('a"b', 7)] * 3))
    assert json_records(doc) == [
        "".join(json_line({"file": 'a"b', "line": 7, "tokens": tokens}) + "\n" for tokens in sentences)
        for sentences in token_facts(doc)
    ]


def test_entities_in_json_and_in_conllu():
    doc = Doc(['ở A"b.'], [Place("-", 1)]).cut_at_blanks(["ở", 'A"b', "."], [3], [1])
    doc = doc.with_columns({ENTITY: ["O", "B-LOC", "O"], CONFIDENCE: [1.0, 0.123456, 0.5]})
    entity = {"text": 'A"b', "type": "LOC", "start": 2, "end": 5, "name": 'A"b', "confidence": 0.1235}
    assert json_records(doc) == [json_line({"file": "-", "line": 1, "entities": [entity]}) + "\n"]
    row = '\n2\tA"b\t_\tX\t_\t_\t_\t_\t_\tConfidence=0.1235|NER=B-LOC|SpaceAfter=No\n'
    assert row in conllu_blocks(doc)[0]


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
