"""Damaged files, damaged caches and input past the limits: a clear error or the right result, nothing else."""

import lzma
import os
import random
import subprocess
import sys
import warnings
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import CRF, FormatError, Options
from jflexcrfs.formats import sections
from jflexcrfs.formats.optionfile import format_options, read_options
from jflexcrfs.support import reading
from jflexcrfs.support.cache import cached
from jflexcrfs.support.reading import read_lines
from jmaxent.options import read_maxent_options
from jvntagger import POSTagger, TaggerRecipe, read_corpus
from jvntagger.doc import Tagged

CORPUS = [Tagged(["Tôi", "đi_học", ":"], ["P", "V_x", "Mrk"]), Tagged(["đi_học", "Tôi"], ["V_x", "P"])] * 3
SPLINTERS = [
    b"",
    b"\n",
    b" ",
    b":",
    b"_",
    b"-1",
    b"0",
    b"9" * 30,
    b"nan",
    b"1e999",
    b"\xff",
    b"\0",
    b"#" * 10,
    b"=",
    b"<",
    b"e2_",
]
FUZZ_ROUNDS = int(os.environ.get("JVNTAGGER_FUZZ_ROUNDS", "40"))
RULE = "#" * 50


def damaged(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        splinter = rng.choice([rng.choice(SPLINTERS), data[source : source + rng.randint(1, 30)]])
        data = data[:at] + splinter + data[at + rng.choice([0, 1, 1, 2, 40]) :]
    return data


@pytest.mark.parametrize(
    "options",
    [
        Options(order=0),
        Options(highlight_feature=True, model_file="model.zip"),
        Options(order=2, nextfixedlabels=("P|V_x",)),
    ],
)
def test_a_damaged_folder_works_or_gives_our_own_error(tmp_path, options):
    TaggerRecipe(dictionary={"tôi": "P N"}, options=options).train(CORPUS).save(tmp_path)
    (tmp_path / "manifest.json").unlink()  # With it, any change at all would be refused.
    rng, refusals = random.Random(options.order), 0
    for path in sorted(tmp_path.iterdir()):
        whole = path.read_bytes()
        for _ in range(FUZZ_ROUNDS):
            path.write_bytes(data := damaged(whole, rng))
            try:
                assert len(POSTagger(tmp_path).tag(["Tôi", "mới", "đi_học"])) == 3
            except (FormatError, FileNotFoundError) as error:
                assert str(tmp_path) in str(error) and "\n" not in str(error), data
                refusals += 1
            with suppress(FormatError), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                (read_options if options.order else read_maxent_options)(path)
            with suppress(FormatError):
                list(read_corpus(path))
        path.write_bytes(whole)
    assert refusals > FUZZ_ROUNDS


def test_a_model_cut_off_anywhere_is_refused(tmp_path):
    CRF(order=2).fit([[["#a"], ["b"]]] * 2, [["A", "B"]] * 2).save(tmp_path)
    whole = (tmp_path / "model.txt").read_bytes()
    for size in range(len(whole) - 1):
        (tmp_path / "model.txt").write_bytes(whole[:size])
        with pytest.raises(FormatError, match=r"model\.txt"):
            CRF.load(tmp_path)


@given(
    st.builds(
        Options,
        order=st.sampled_from([1, 2]),
        sigma_square=st.floats(0, 1e30),
        highlight_feature=st.booleans(),
        chunk=st.just(("b:i:x", "B:I:y")),
    )
)
def test_options_are_read_back_as_written(tmp_path_factory, options):
    path = tmp_path_factory.getbasetemp() / "option.txt"
    path.write_text(format_options(options))
    assert read_options(path) == options


@given(
    st.lists(st.text("aố \x85\u2028", max_size=5), max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 7),
)
def test_lines_do_not_depend_on_their_ends_or_on_where_blocks_fall(tmp_path_factory, lines, ending, size):
    path = tmp_path_factory.getbasetemp() / "lines"
    path.write_bytes(("\ufeff" + "".join(line + ending for line in lines)).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "BLOCK_BYTES", size)
        assert list(read_lines(path)) == list(enumerate(lines, 1))


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    import numpy as np

    builds = []

    def build():
        builds.append(1)
        return {"a": np.arange(50), "b": np.ones(3)}

    def check():
        assert {name: array.tolist() for name, array in cached(["x"], build).items()} == {
            "a": [*range(50)],
            "b": [1] * 3,
        }

    monkeypatch.setenv("JVNTAGGER_CACHE", str(tmp_path))
    check()
    check()
    assert len(builds) == 1
    (entry,) = tmp_path.iterdir()
    whole = entry.read_bytes()
    for at in range(0, len(whole), 3):
        entry.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] if at % 2 else whole[:at])
        check()
    monkeypatch.setenv("JVNTAGGER_CACHE", str(entry / "below a file"))
    check()


def test_a_model_changed_in_place_is_read_afresh(tmp_path):
    (tmp_path / "featuretemplate.xml").write_text("<t><c value='w:0'/></t>")
    for label in "AB":
        CRF().fit([[["w:0:a"]]] * 2, [[label]] * 2).save(tmp_path)
        os.utime(tmp_path / "model.txt", (0, 0))
        assert POSTagger(tmp_path).tag(["a"]) == [label]


def test_runs_at_once_on_an_empty_cache_and_after_one_was_killed_writing_it(tmp_path):
    environment = os.environ | {"JVNTAGGER_CACHE": str(tmp_path)}
    dying = "import os, jvntagger\n"
    dying += "os.replace = lambda *_: os._exit(9); jvntagger.CRFTagger()"
    assert subprocess.run([sys.executable, "-c", dying], env=environment).returncode == 9
    line = [sys.executable, "-c", "import jvntagger; print(*jvntagger.CRFTagger().tag(['T\\xf4i', '.']))"]
    runs = [subprocess.Popen(line, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    outputs = [process.communicate()[0] for process in runs] + [
        subprocess.check_output(line, env=environment, text=True)
    ]
    assert outputs == ["P Mrk\n"] * 3


def long_line(folder):
    (folder / "in.xz").write_bytes(lzma.compress(b"a " * (1 << 20), preset=0) * 2000)
    return ["segment", "in.xz"], "in.xz:1: the line is longer than 16,000,000"


def model_of(folder, text):
    (folder / "featuretemplate.xml").write_text("<t><c value='w:0'/></t>")
    (folder / "model.txt").write_text(text)
    return ["tag", "--segmented", "--model", "."]


def huge_count(folder):
    return model_of(folder, f"{10**17}\na 0\n{RULE}\n"), "cut off"


def many_labels(folder):
    labels = "".join(f"L{number} {number}\n" for number in range(900))
    return model_of(
        folder, f"0\n{RULE}\n900\n{labels}{RULE}\n" + f"0\n{RULE}\n" * 4
    ), "limit is 100 at order 2"


def archive_bomb(folder):
    line = model_of(folder, "")
    (folder / "model.txt").unlink()
    with zipfile.ZipFile(folder / "model.zip", "w") as archive:
        archive.writestr("model.txt", "0")
        archive.getinfo("model.txt").file_size = sections.MAX_MODEL_BYTES + 1
    return line, "model.zip: the model has"


def entity_bomb(folder):
    line = model_of(folder, "")
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(12))
    (folder / "featuretemplate.xml").write_text(
        f"<!DOCTYPE t [<!ENTITY e0 'w'>{entities}]><t><c value='&e12;'/></t>"
    )
    return line, "featuretemplate.xml"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on memory")
@pytest.mark.parametrize("make", [long_line, huge_count, many_labels, archive_bomb, entity_bomb])
def test_input_past_a_limit_is_refused_in_little_memory_and_time(run, tmp_path, make):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (800 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    line, message = make(tmp_path)
    result = run(*line, cwd=tmp_path, preexec_fn=cap)
    assert result.returncode == 1 and message in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on time")
@pytest.mark.parametrize(
    "command", ["tag --format conllu", "tag --segmented", "ner tag", "ner columns", "valency verbs"]
)
def test_long_runs_of_marks_take_linear_time(run, command):
    import resource

    # Sorting these marks in one piece would take several minutes.
    text = "a" + "\u0301\u0323" * 200_000 + " ب" + "\u0651\u064e" * 200_000 + ". x"
    result = run(
        *command.split(), stdin=text, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    )
    assert result.returncode == 0
