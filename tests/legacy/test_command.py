"""Java's tagging command with the shipped models, on good input and bad."""

import os
import shutil
import stat
import subprocess
import sys
import time

import pytest

from jvntagger.vietnamese.classpath import split_class_path

TEXT = "Tôi đi học .\n"
TAGGED = "Tôi/P đi/V học/V ./Mrk"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and permissions")


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "bài viết.seg"
    path.write_text(TEXT, "utf-8")
    return path


def output_of(path):
    return path.with_name(path.name + ".pos")


def one_error(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("module", "start", "kind"),
    [
        ("jvntagger", [], "maxent"),
        ("jvntagger.POSTagging", [], "crfs"),
        ("jvntagger", ["-mx512M", "-cp", "bin:lib/lbfgs.jar", "jvntagger.POSTagging"], "crfs"),
    ],
)
def test_the_three_lines_tag_the_sample_folder(run, root, tmp_path, module, start, kind):
    folder = shutil.copytree(root / "inputdir", tmp_path / "in", ignore=shutil.ignore_patterns("*.pos*"))
    result = run(
        *start, "-tagger", kind, "-modeldir", f"model/{kind}", "-inputdir", folder, module=module, cwd=root
    )
    assert (result.returncode, result.stderr) == (0, "Left out 1 comment line starting with #.\n")
    assert len(list(folder.glob("*.seg.pos"))) == 3
    assert (folder / "chuyen-tau.seg.pos").read_text("utf-8").startswith("Chuyến/N tàu/N rời/V Hà_Nội/Np")


def test_extra_arguments_get_a_warning_but_never_stand_for_the_model(run, root, source):
    assert run("-tagger", "crfs", "-inputfile", source, "-modeldr", "mine").returncode == 2
    assert not output_of(source).exists()
    result = run(
        f"--modeldir={root}/model/crfs", "-tagger", "crfs", "-inputfile", source, "-outputfile", "elsewhere"
    )
    assert result.returncode == 0 and "ignoring extra arguments: -outputfile elsewhere" in result.stderr
    assert output_of(source).read_bytes() == TAGGED.encode()


def test_a_legacy_console_and_locale_break_nothing(run, source):
    env = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = run("-tagger", "crfs", "-inputdir", source.parent, env=env)
    assert (result.returncode, result.stdout) == (0, "Tagging bài viết.seg\n")
    assert output_of(source).read_bytes() == TAGGED.encode()


def test_one_bad_file_does_not_stop_a_folder_and_its_old_output_is_set_aside(run, source, tmp_path):
    (tmp_path / "a.seg").write_bytes(b"ok\r\n" * 100_000 + b"caf\xe9\n")
    (tmp_path / "a.seg.pos").write_text("older")
    result = run("-tagger", "crfs", "-inputdir", tmp_path)
    assert result.returncode == 1
    assert "1 of 2 files failed" in result.stderr
    assert "a.seg:100001: this is not UTF-8" in result.stderr and "-encoding" in result.stderr
    assert sorted(os.listdir(tmp_path)) == ["a.seg", "a.seg.pos.old", source.name, output_of(source).name]
    assert (tmp_path / "a.seg.pos.old").read_text() == "older"


def test_another_encoding_can_be_named(run, source):
    source.write_text(TEXT, "utf-16")
    assert "-encoding" in one_error(run("-tagger", "crfs", "-inputfile", source))
    assert run("-tagger", "crfs", "-inputfile", source, "-encoding", "utf-16").returncode == 0
    assert output_of(source).read_text("utf-8") == TAGGED


def test_a_large_file_is_joined_from_its_batches(run, source):
    source.write_text((TEXT + "\n# note\n") * 30_000, "utf-8")
    assert "30000 comment lines" in run("-tagger", "crfs", "-inputfile", source).stderr
    assert output_of(source).read_text("utf-8") == "\n".join([TAGGED] * 30_000)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: (model / "model.txt").unlink(), "model.txt: No such file"),
        (lambda model: os.truncate(model / "model.txt", 100), "model.txt:1: the file is cut off"),
        (lambda model: (model / "model.txt").write_text(""), "model.txt:1: not a model"),
        (
            lambda model: (model / "featuretemplate.xml").write_text("<a>"),
            "featuretemplate.xml: not well-formed",
        ),
        (lambda model: None, "model.txt: this is a MaxEnt model"),
    ],
)
def test_a_bad_model_gets_one_line_and_leaves_no_stale_output(run, root, source, tmp_path, damage, message):
    damage(shutil.copytree(root / "tests/fixtures/format-1/maxent", tmp_path / "m"))
    output_of(source).write_text("older")
    assert message in one_error(run("-tagger", "crfs", "-modeldir", tmp_path / "m", "-inputfile", source))
    assert not output_of(source).exists() and (tmp_path / f"{source.name}.pos.old").read_text() == "older"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-tagger svm -inputfile x", "crfs or maxent"),
        ("-tagger crfs", "-inputfile FILE"),
        ("-tagger crfs -inputdir", "needs a value"),
        ("-tagger crfs -inputfile no/such.seg", "no/such.seg: No such file"),
        ("-tagger crfs -inputdir nowhere", "nowhere: No such file"),
        ("-cp bin jvntagger.Unknown", "not a command or a known Java class"),
    ],
)
def test_bad_lines_get_one_message_and_write_nothing(run, tmp_path, line, message):
    assert message in one_error(run(*line.split(), cwd=tmp_path))
    assert not os.listdir(tmp_path)


def test_a_folder_without_inputs_is_pointed_out(run, tmp_path):
    assert "no .seg files" in run("-tagger", "crfs", "-inputdir", tmp_path).stderr


@posix_only
def test_outputs_have_ordinary_permissions_and_private_ones_stay_private(run, source):
    run("-tagger", "crfs", "-inputfile", source, umask=0o022)
    assert stat.S_IMODE(output_of(source).stat().st_mode) == 0o644
    output_of(source).chmod(0o600)
    run("-tagger", "crfs", "-inputfile", source, umask=0o022)
    assert stat.S_IMODE(output_of(source).stat().st_mode) == 0o600


@posix_only
def test_a_full_disk_keeps_the_older_output(run, source, tmp_path):
    import resource

    source.write_text(TEXT * 2000, "utf-8")
    output_of(source).write_text("older")
    limit = (resource.RLIMIT_FSIZE, (1000, 1000))
    result = run("-tagger", "crfs", "-inputfile", source, preexec_fn=lambda: resource.setrlimit(*limit))
    assert f"{source.name}.pos: File too large" in one_error(result)
    assert [path.read_text() for path in tmp_path.iterdir() if path != source] == ["older"]


@posix_only
@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_stopped_run_keeps_the_older_output(source, tmp_path, stop):
    source.unlink()
    os.mkfifo(source)  # The run cannot end while this stays open.
    output_of(source).write_text("older")
    line = [sys.executable, "-m", "jvntagger", "-tagger", "crfs", "-inputfile", source]
    with subprocess.Popen(line, stderr=subprocess.PIPE) as process, source.open("wb") as feed:
        feed.write(TEXT.encode() * 50_000)
        feed.flush()
        deadline = time.monotonic() + 60
        while not list(tmp_path.glob(".*.part")):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        getattr(process, stop)()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0 and output_of(source).read_text() == "older"
    assert stop == "kill" or not list(tmp_path.glob(".*"))


@posix_only
@pytest.mark.parametrize("is_closed", [False, True])
def test_the_work_goes_on_if_nobody_reads_the_progress(source, tmp_path, is_closed):
    shutil.copy(source, tmp_path / "a.seg")
    reading, writing = os.pipe()
    os.close(reading)
    line = [sys.executable, "-m", "jvntagger", "-tagger", "crfs", "-inputdir", tmp_path]
    result = subprocess.run(line, stdout=writing, preexec_fn=(lambda: os.close(1)) if is_closed else None)
    os.close(writing)
    assert (result.returncode, len(list(tmp_path.glob("*.pos")))) == (0, 2)


def test_class_paths_are_cut_at_either_separator():
    assert split_class_path("bin:lib\\lbfgs.jar") == ["bin", "lib/lbfgs.jar"]
    assert split_class_path("C:\\tagger\\bin;d:/a.jar;") == ["C:/tagger/bin", "d:/a.jar"]
    assert split_class_path("C:\\bin") == ["C:/bin"]


def test_no_earlier_output_is_destroyed(run, source, tmp_path):
    earlier = {f"{source.name}.pos": "newer", f"{source.name}.pos.old": "older"}
    for name, text in earlier.items():
        (tmp_path / name).write_text(text)

    def outputs():
        return {path.name: path.read_text() for path in tmp_path.glob("*.pos*")}

    assert "no such model folder" in one_error(
        run("-tagger", "crfs", "-modeldir", "modle", "-inputdir", tmp_path)
    )
    assert outputs() == earlier
    source.write_bytes(b"\xff")
    run("-tagger", "crfs", "-inputdir", tmp_path)
    assert outputs() == {f"{source.name}.pos.2.old": "newer", f"{source.name}.pos.old": "older"}


@posix_only
def test_the_systems_files_and_pipes_are_skipped(run, source, tmp_path):
    (tmp_path / "._a.seg").write_bytes(b"\0\5\x16\7")
    os.mkfifo(tmp_path / "pipe.seg")
    result = run("-tagger", "crfs", "-inputdir", tmp_path)
    assert (result.returncode, result.stderr.count("skipped")) == (0, 2)
    assert list(tmp_path.glob("*.pos")) == [output_of(source)]
