"""`jvntagger valency`, as a user runs it."""

import pytest

from jvntagger.batch import Workers
from jvntagger.valency import corpus, extract

GOLD = "ترسید#ترس|-|-|-\tsubj+pp:az\nدوید#دو|-|-|-\tsubj\n"


def test_extract_says_what_it_left_out(run, sample):
    result = run("valency", "extract", sample, "--min-count", 11, env={"LC_ALL": "C"})
    header, *rows = result.stdout.splitlines()
    assert (result.returncode, header) == (0, "# method = background; threshold = 0.1")
    assert ["گفت#گو|-|-|-", "subj+clause", "11"] in [
        [*row.split("\t")[:2], row.split("\t")[3]] for row in rows
    ]
    assert "too rare to judge: 7" in result.stderr and "Never looked for: adverbial" in result.stderr


def test_extract_then_sweep_and_plot(run, sample, save, tmp_path):
    frames, plot, gold = tmp_path / "frames.json", tmp_path / "sweep.png", save(GOLD)
    assert run("valency", "extract", sample, "--verbs", gold, "--output", frames).stdout == ""
    result = run("valency", "evaluate", frames, gold, "--sweep", "--plot", plot)
    lines = result.stdout.splitlines()
    assert [line[:4] for line in lines[:3]] == ["thre", "0.10", "0.15"]
    assert lines[-1] == "0.50\t100.00\t50.00\t66.67\t1\t1\t2"
    assert "cut at 0.1, so thresholds below that are refused" in result.stderr
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert (
        run("valency", "evaluate", frames, gold, "--found-only").stdout.splitlines()[1].split("\t")[2]
        == "100.00"
    )


def test_lists_have_an_encoding_of_their_own(run, save):
    text, verbs = save("او ترسيد.", encoding="cp1256"), save(GOLD, "verbs.txt", "utf-16")
    arguments = ("valency", "verbs", text, "--encoding", "cp1256", "--verbs", verbs)
    assert run(*arguments).stderr.endswith("name its encoding with --list-encoding\n")
    assert run(*arguments, "--list-encoding", "utf-16").stdout.startswith("ترسید#ترس|")


def test_workers_give_the_same_lexicon(sample, monkeypatch):
    monkeypatch.setattr(corpus, "BATCH_CHARACTERS", 1)
    alone = extract([sample] * 4, examples=True)
    assert extract([sample] * 4, examples=True, mapper=Workers(2, worth=2)) == alone


def test_verbs_reads_standard_input(run):
    result = run("valency", "verbs", stdin="این راز به ما گفته شده است.\nبا او صحبت خواهم کرد.\n")
    assert result.stdout == (
        "گفت#گو|-|-|-\tگفته شده است\tpassive\tstandard input:1\n"
        "کرد#کن|-|صحبت|-\tصحبت خواهم کرد\tactive\tstandard input:2\n"
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("extract input.txt --output old.tsv", 1, "--min-count"),
        ("extract input.txt --output input.txt", 2, "is also an input"),
        ("extract . --output old.tsv", 2, "is also an input"),
        ("extract input.txt --known-frames old.tsv --output old.tsv", 2, "is also an input"),
        ("verbs input.txt --verbs old.tsv --output old.tsv", 2, "is also an input"),
        ("evaluate old.tsv old.tsv --plot old.tsv", 2, "must end in .png"),
        ("extract missing.txt --output old.tsv", 1, "missing.txt: No such file"),
        ("extract input.txt --output no/frames.tsv", 1, "no/frames.tsv: No such file"),
        ("", 2, "extract|evaluate|verbs"),
    ],
)
def test_a_failure_is_one_line_and_harms_nothing(run, save, tmp_path, arguments, status, message):
    files = {save("او رفت.\n"): "او رفت.\n", save(GOLD, "old.tsv"): GOLD}
    result = run("valency", *arguments.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr
    assert {path: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", 'id;text\n1;"او کتاب\nرا خواند."\n2;\n3;ما رفتیم.\n'),
        ("a.jsonl", '{"text": "او کتاب را خواند."}\n{}\n\n\n{"text": "ما رفتیم."}\n'),
    ],
)
def test_a_column_of_a_table_is_read_as_its_text(run, tmp_path, name, table):
    (tmp_path / name).write_text(table, "utf-8")
    found = run("valency", "verbs", name, "--column", "text", cwd=tmp_path).stdout.splitlines()
    assert [line.split("\t")[1] for line in found] == ["خواند", "رفتیم"] and found[1].endswith(f"{name}:5")
    page = run(
        "valency", "extract", name, "--column", "text", "--min-count", 1, "--format", "json", cwd=tmp_path
    )
    assert "ما رفتیم." in page.stdout
    assert "name its text with --column" in run("valency", "extract", name, cwd=tmp_path).stderr
