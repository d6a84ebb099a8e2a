"""`--column`, and the other options that shape what `segment` and `tag` write."""

import io
import json
import unicodedata

import pandas as pd
import pytest

TEXTS = ["Học sinh đọc sách,\nrất vui.", None, "=1+1", 'Tôi nói "đi"']


@pytest.mark.parametrize(("command", "name"), [("segment", "words"), ("tag", "tags")])
def test_a_spreadsheet_comes_back_with_one_more_column(run, tmp_path, command, name):
    table = pd.DataFrame({"id": range(4), "nội dung": TEXTS})
    table.to_csv(tmp_path / "a.csv.gz", sep=";", index=False, encoding="utf-8-sig")
    assert not run(command, "a.csv.gz", "--column", "nội dung", "--output", "out", cwd=tmp_path).returncode
    found = pd.read_csv(tmp_path / "out/a.csv", sep=";")
    plain = run(command, stdin="Học sinh đọc sách, rất vui.").stdout.strip()
    assert found[list(table)].equals(table) and list(found)[2:] == [name]
    assert found[name][0] == plain and pd.isna(found[name][1]) and found[name][2].startswith("'=")


def test_json_lines_hold_the_usual_objects(run):
    line = json.dumps({"id": 1, "body": "ثم\nزار مصر"})
    record = json.loads(run("ner", "tag", "--column", "body", stdin=line).stdout)
    assert record["entities"] == [{"text": "مصر", "type": "LOC", "start": 7, "end": 10, "name": "مصر"}]
    record = json.loads(run("tag", "--column", "t", "--confidence", stdin='{"t": "Đi. Về."}').stdout)
    assert [token["start"] for token in record["tags"]] == [0, 2, 4, 6] and "confidence" in record["tags"][0]


def test_entities_in_a_cell(run):
    found = run("ner", "tag", "--column", "t", stdin="t\nوصل كوفي عنان للقاهرة\n").stdout
    assert pd.read_csv(io.StringIO(found))["entities"][0] == "كوفي عنان/PERS; القاهرة/LOC"


def test_a_folder_of_both_kinds(run, tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in {
        "a.csv": "t\nđi\n",
        "b.jsonl": '{"t": "đi"}\n',
        "c.tsv": "",
        "notes.txt": "đi",
    }.items():
        (tmp_path / "in" / name).write_text(text, "utf-8")
    result = run("segment", "in", "--column", "t", "--output", "out", cwd=tmp_path)
    assert result.returncode == 0 and "notes.txt: skipped" in result.stderr
    found = {path.name: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert found == {"a.csv": "t,words\nđi,đi\n", "b.jsonl": '{"t": "đi", "words": ["đi"]}\n', "c.tsv": ""}
    assert "--output" in run("segment", "in", "--column", "t", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tag a.csv", "its columns are 'id', 't'"),
        ("ner tag a.csv", "its columns are 'id', 't'"),
        ("tag a.csv --column t --format conllu", "--format is not allowed with --column"),
        ("tag a.csv --column t --confidence", "needs JSON Lines"),
        ("segment a.csv --column t --sentences", "not allowed with"),
        ("tag --dictionary a.csv", "--lexicon"),
        ("evaluate a.csv --dictionary a.csv", "--lexicon"),
        ("tag --normalize --format html", "--normalize"),
    ],
)
def test_what_would_have_no_effect_is_refused(run, tmp_path, line, message):
    (tmp_path / "a.csv").write_text("id,t\n1,đi\n", "utf-8")
    result = run(*line.split(), cwd=tmp_path)
    assert result.returncode and message in result.stderr and not result.stdout


def test_normalize_and_sentences(run):
    text = unicodedata.normalize("NFD", "Khỏe! Hòa?\n\nĐi\n")
    assert run("segment", "--normalize", "--sentences", stdin=text).stdout == "Khoẻ !\nHoà ?\nĐi\n"
    token = json.loads(run("tag", "--normalize", "--format", "jsonl", stdin=text).stdout.split("\n")[0])[
        "tokens"
    ][0]
    assert (token["word"], token["end"]) == ("Khoẻ", 5)


def test_a_lexicon_serves_raw_and_segmented_text(run, tmp_path):
    (path := tmp_path / "lexicon.tsv").write_text("đọc sách\tNp\n", "utf-8")
    assert run("tag", "--lexicon", path, stdin="đọc sách").stdout == "đọc_sách/Np\n"
    assert run("tag", "--lexicon", path, "--segmented", stdin="đọc_sách").stdout == "đọc_sách/Np\n"
    assert run("segment", "--lexicon", path, stdin="đọc sách").stdout == "đọc_sách\n"


def test_jobs_give_the_same_table(run, tmp_path):
    rows = "".join(f'{at},"Học sinh\r\nđọc {at}",{"x" * 2000}\r\n' for at in range(4000))
    (path := tmp_path / "a.csv").write_bytes(f"id,text,padding\r\n{rows}".encode())
    alone, together = (run("segment", path, "--column", "text", "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == together and len(pd.read_csv(io.StringIO(alone))) == 4000
