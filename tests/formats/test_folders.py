"""What a folder holds, for every command."""

import os
import stat
import subprocess
import sys
import warnings

import pytest

from jflexcrfs import FormatError, writing
from jvntagger.batch import Job, Task, run_job
from jvntagger.formats.folders import MAX_DEPTH, find_inputs


def found(*paths):
    with warnings.catch_warnings(record=True) as skipped:
        warnings.simplefilter("always")
        return [place for _, place in find_inputs(paths).found], len(skipped)


def test_what_is_not_text_is_skipped_and_named(tmp_path):
    others = {
        "Thumbs.db": b"x",
        "desktop.ini": b"[x]",
        "._a.seg": b"\0",
        "a.docx": b"PK\3\4x",
        "b.pdf": b"%PDF-1.4",
        "c": b"\1\0\0\0",
    }
    for name, data in (others | {"a.txt": b"a", "wide.txt": "a b".encode("utf-16")}).items():
        (tmp_path / name).write_bytes(data)
    if has_pipes := hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
    assert found(tmp_path) == (["a.txt", "wide.txt"], len(others) + has_pipes)


def test_standard_outputs_file_is_never_an_input(tmp_path):
    (tmp_path / "a.txt").write_text("Tôi đi học.\n" * 40_000, "utf-8")
    for path, mode, status in ((".", "wb", 0), ("out.txt", "ab", 2)):
        with open(tmp_path / "out.txt", mode) as output:
            assert (
                subprocess.run(
                    [sys.executable, "-m", "jvntagger", "tag", path], stdout=output, cwd=tmp_path, timeout=60
                ).returncode
                == status
            )
        assert (tmp_path / "out.txt").read_text("utf-8").count("\n") == 40_000


@pytest.mark.parametrize(
    ("text", "writes", "reads"),
    [
        (
            "Tôi đi học.",
            ["tag v --output v/out", "tag v --output v/o --format jsonl", "segment v --output v/s"],
            "tag v",
        ),
        ("زار مصر", ["ner tag v --output v/out", "ner tag v --output v/p --format html"], "ner tag v"),
        (
            "Tôi/P đi/V",
            ["tag v/a.txt --output v/out", "tag v/a.txt --output v/c --format conllu"],
            "evaluate v",
        ),
        (
            "او رفت.",
            [
                *(
                    f"valency extract v --min-count 1 --format {name} --output v/{name}"
                    for name in ("tsv", "json", "html", "dadegan")
                ),
                "valency verbs v --output v/verbs",
            ],
            "valency extract v --min-count 1 --format json",
        ),
    ],
)
def test_earlier_outputs_change_nothing(run, tmp_path, text, writes, reads):
    (tmp_path / "v").mkdir()
    (tmp_path / "v/a.txt").write_text(text, "utf-8")
    before = run(*reads.split(), cwd=tmp_path).stdout
    assert [run(*line.split(), cwd=tmp_path).returncode for line in writes] == [0] * len(writes)
    after = run(*reads.split(), cwd=tmp_path)
    assert (after.stdout, after.stderr.count("skipped")) == (before, len(writes))


def test_a_star_is_expanded_and_a_final_ctrl_z_is_nothing(run, tmp_path):
    for name, text in {"a.txt": "đi\r\n\x1a", "b[1].txt": "ăn\x1a", "c.md": "no"}.items():
        (tmp_path / name).write_bytes(text.encode())
    assert run("segment", "*.txt", cwd=tmp_path).stdout == "đi\năn\n"
    assert "*.doc: No such file" in run("segment", "*.doc", cwd=tmp_path).stderr


def test_a_folder_past_the_depth_limit_is_refused(tmp_path):
    deep = tmp_path.joinpath(*"d" * (MAX_DEPTH + 1))
    deep.mkdir(parents=True)
    with pytest.raises(FormatError, match=f"limit of {MAX_DEPTH}"):
        found(tmp_path)


def test_an_output_folder_that_another_run_makes_meanwhile(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("a")
    (tmp_path / "out").mkdir()
    is_folder, first = os.path.isdir, iter([False])
    monkeypatch.setattr(os.path, "isdir", lambda path: next(first, is_folder(path)))
    assert run_job(Job(lambda pieces: ["done"]), [Task(str(tmp_path / "a"), str(tmp_path / "out/a"))]) == []


def test_outputs_that_a_caseless_disk_would_merge_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(FormatError, match="two inputs"):
        writing.refuse_overwriting([], [tmp_path / "A.txt.pos", tmp_path / "a.txt.pos"])


def test_a_read_only_output_is_replaced_as_windows_allows(tmp_path, monkeypatch):
    def as_on_windows(new, old, replace=os.replace):
        if not os.stat(old).st_mode & stat.S_IWUSR:
            raise PermissionError(13, "Access is denied")
        replace(new, old)

    (tmp_path / "out").write_text("older")
    (tmp_path / "out").chmod(0o444)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "replace", as_on_windows)
    writing.write_text(tmp_path / "out", "newer")
    assert [(path.read_text(), stat.S_IMODE(path.stat().st_mode)) for path in tmp_path.iterdir()] == [
        ("newer", 0o444)
    ]
