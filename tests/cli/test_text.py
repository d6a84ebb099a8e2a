"""`segment`, `tag` and `tags`."""

import gzip
import json
import os
import re
import subprocess
import sys

import conllu
import pytest

from jvntagger.cli import COMMANDS

TEXT = "Học sinh đọc sách. Tôi  đi học!\n\n# Hà Nội\n"
WORDS = "Học_sinh đọc sách . Tôi đi học !\n\n# Hà_Nội\n"
TAGGED = "Học_sinh/N đọc/V sách/N ./Mrk Tôi/P đi/V học/V !/Mrk\n\n"


def test_plain_output_has_a_line_for_each_line(run):
    assert run("segment", stdin="\ufeff" + TEXT.replace("\n", "\r\n")).stdout == WORDS
    tagged = run("tag", stdin=TEXT.rstrip()).stdout
    assert tagged.startswith(TAGGED + "#/") and tagged.endswith(" Hà_Nội/Np\n")
    assert run("tag", "--segmented", stdin=WORDS).stdout == tagged
    assert (run("tag").stdout, run("segment", stdin=" \n").stdout) == ("", "\n")


@pytest.mark.parametrize(("text", "flags"), [(TEXT, []), (WORDS, ["--segmented"])])
def test_json_lines(run, text, flags):
    lines = list(
        map(
            json.loads,
            run("tag", "--format", "jsonl", "--confidence", *flags, stdin=text).stdout.splitlines(),
        )
    )
    assert [(line["line"], len(line["tokens"])) for line in lines] == [(1, 4), (1, 4), (3, 2)]
    for line in lines:
        for token in line["tokens"]:
            assert text.split("\n")[line["line"] - 1][token["start"] : token["end"]] == token["word"]
            assert 0 < token["confidence"] <= 1


def test_conllu_loads_and_has_both_tags(run):
    first, second, _ = conllu.parse(run("tag", "--format", "conllu", stdin=TEXT).stdout)
    assert [(token["form"], token["upos"], token["xpos"], token["misc"]) for token in first] == [
        ("Học sinh", "NOUN", "N", None),
        ("đọc", "VERB", "V", None),
        ("sách", "NOUN", "N", {"SpaceAfter": "No"}),
        (".", "PUNCT", "Mrk", None),
    ]
    assert second.metadata == {"sent_id": "1-2", "text": "Tôi đi học!"}
    universal = conllu.parse(
        run("tag", "--format", "conllu", "--tagset", "universal", "--confidence", stdin=TEXT).stdout
    )
    assert (universal[0][0]["upos"], universal[0][0]["xpos"], list(universal[0][0]["misc"])) == (
        "NOUN",
        None,
        ["Confidence"],
    )


def test_a_tree_is_mirrored_and_seg_files_are_left_as_they_are(run, tmp_path):
    (tmp_path / "in/tin tức").mkdir(parents=True)
    (tmp_path / "in/tin tức/a.txt.gz").write_bytes(gzip.compress("Học sinh đi.\n".encode("utf-16")))
    (tmp_path / "in/b.SEG").write_text("Học sinh đi.\n", "utf-16")
    for command in ("segment", "tag"):
        result = run(
            command, "in", "--output", "out", "--encoding", "utf-16", cwd=tmp_path, env={"LC_ALL": "C"}
        )
        assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    found = {
        path.relative_to(tmp_path / "out").as_posix(): path.read_text("utf-8")
        for path in tmp_path.glob("out/**/*.*")
    }
    assert found.pop("b.SEG.pos").count("/") == 3
    assert found == {
        "tin tức/a.txt.gz.seg": "Học_sinh đi .\n",
        "tin tức/a.txt.gz.pos": "Học_sinh/N đi/V ./Mrk\n",
        "b.SEG.seg": "Học sinh đi.\n",
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a/x b/x --output out", "two inputs"),
        ("a --output a", "also an input"),
        ("a/x --output link --words a/x.pos", "also an input"),
        ("a/x missing --output out", "missing: No such file"),
        ("a/x --encoding klingon", "not a known text encoding"),
        ("a/x --confidence", "needs --format"),
        ("a/x --model nowhere", "no such model folder"),
    ],
)
def test_refusals_come_before_any_writing(run, tmp_path, line, message):
    for name in ("a/x", "a/x.pos", "b/x"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("đi", "utf-8")
    (tmp_path / "link").symlink_to("a")
    result = run("tag", *line.split(), cwd=tmp_path)
    (error,) = [line for line in result.stderr.splitlines() if "warning" not in line]
    assert result.returncode and message in error
    assert [path.read_text("utf-8") for path in tmp_path.glob("[abo]*/*")] == ["đi"] * 3


def test_words_to_keep_whole(run, tmp_path):
    (tmp_path / "words").write_text("\ufeffbánh và sữa\tN\r\n\r\n", "utf-8")
    assert (
        run("segment", "--words", tmp_path / "words", stdin="Mua bánh và sữa").stdout == "Mua bánh_và_sữa\n"
    )


@pytest.mark.parametrize("kind", ["crfs", "maxent"])
def test_a_legacy_folder_of_either_kind(run, shared, kind):
    java = shared / "jvntagger"
    found = run("tag", java / "edge/clean.seg", "--model", java / "install/model" / kind).stdout
    assert (
        found
        == re.sub(r"/[.%]", "/Mrk", (java / "expected/default" / kind / "clean.seg.pos").read_text("utf-8"))
        + "\n"
    )


def test_a_line_is_answered_at_once_and_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(
        [sys.executable, "-m", "jvntagger", "segment"], bufsize=0, env=environment, **pipes
    ) as process:
        process.stdin.write("học sinh\n".encode())
        assert process.stdout.readline().decode() == "học_sinh\n"
        process.stdout.close()
        process.stdin.write(b"a\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_help_shows_every_command_and_each_has_its_own(run):
    overview = run("--help").stdout
    for command in COMMANDS:
        assert f"jvntagger {command}" in overview
        assert run(*command.split(), "--help").stdout.startswith(f"usage: jvntagger {command}")
    assert "proper noun" in run("tags").stdout and "danh từ riêng" in run("tags").stdout


def test_a_folder_gives_its_linked_files_but_not_earlier_outputs(run, tmp_path):
    for name in ("top/a.seg", "top/a.seg.pos", "real/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("đi", "utf-8")
    (tmp_path / "top/link").symlink_to("../real")
    (tmp_path / "real/loop").symlink_to("../top")
    assert "a.seg.pos: skipped" in run("tag", ".", "--output", "out", cwd=tmp_path / "top").stderr
    assert "Skipped 2 of 2" in run("tag", ".", "--output", "out", "--resume", cwd=tmp_path / "top").stderr
    assert sorted(path.name for path in tmp_path.glob("top/out/**/*.pos")) == ["a.seg.pos", "b.txt.pos"]
