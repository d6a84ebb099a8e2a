"""The `crf` command against what FlexCRFs itself wrote, and against its faults."""

import random
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from jflexcrfs import CRF, command
from jflexcrfs.dataset import Dataset
from jflexcrfs.formats.datafile import read_labelled
from jflexcrfs.formats.modelfile import read_crf, write_crf
from jflexcrfs.formats.optionfile import read_options
from jflexcrfs.objective import Objective
from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import train

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

OBJECTIVES = {
    "o1-basic": -186.4237,
    "o1-thresholds": -202.6242,
    "o1-highlight": -158.7656,
    "o1-nbest": -314.2248,
    "o1-iob2": -42.0319,
    "o1-iob1": -110.3029,
    "o1-ioe1": -69.6258,
    "o1-odd-input": -102.9067,
    "o2-basic": -53.3702,
    "o2-first-label": -90.7200,
    "o2-highlight": -89.4579,
    "o2-multi-thresholds": -179.4251,
    "o2-nbest": -163.4807,
    "o2-ioe2": -63.9740,
}
TRAINING = "w=a A\nw=b B\nw=a A\n\nw=b B\nw=a A\nw=b B\n"


def crf(mode, folder):
    assert command._run([mode, "-d", str(folder), "-o", "option.txt"]) == 0


@pytest.fixture(params=OBJECTIVES)
def case(request, shared, tmp_path):
    """A golden case, and a copy of its inputs and its model."""
    golden = shared / "flexcrfs/cases" / request.param
    for name in ("option.txt", "train.tagged", "test.tagged", "data.untagged", "model.txt"):
        if (golden / name).exists():
            shutil.copyfile(golden / name, tmp_path / name)
    return golden, tmp_path


@pytest.fixture
def folder(tmp_path):
    for name in ("train.tagged", "test.tagged"):
        (tmp_path / name).write_text(TRAINING)
    (tmp_path / "option.txt").write_text("order=1\n")
    return tmp_path


def test_decoding_and_scores_match_byte_for_byte(case, capsys):
    golden, copy = case
    crf("-tst", copy)
    assert (copy / "test.tagged.model").read_bytes() == (golden / "test.tagged.model").read_bytes()
    assert capsys.readouterr().out.rstrip("\n") == (golden / "evaluation.txt").read_text("utf-8").rstrip("\n")
    if (golden / "data.untagged").exists():
        crf("-prd", copy)
        assert (copy / "data.untagged.model").read_bytes() == (golden / "data.untagged.model").read_bytes()


def test_a_model_is_written_back_as_it_was_read(case):
    golden, copy = case
    write_crf(read_crf(golden / "model.txt"), copy / "again.txt")
    assert (copy / "again.txt").read_bytes() == (golden / "model.txt").read_bytes()


def test_training_gives_the_same_model_and_log_but_for_the_numbers(case, monkeypatch):
    copy = case[1]
    monkeypatch.chdir(copy)
    crf("-all", "./")
    models, logs = (
        [(home / name).read_text("utf-8") for home in case] for name in ("model.txt", "trainlog.txt")
    )
    assert len({re.sub(r"(?m) -?\d+\.\d{6}$", "", text) for text in models}) == 1
    assert len({text.partition("Iteration: 1")[0] for text in logs}) == 1
    shapes = [re.sub(r" *-?\d[\d.]*", "0", text) for text in logs]
    assert len({text.partition("Iteration:0")[2][:900] for text in shapes}) == 1
    assert len({text.partition("The training process")[2] for text in shapes}) == 1


def test_the_objective_is_the_tables_and_training_beats_it(case):
    golden, _ = case
    options = read_options(golden / "option.txt")
    data, model = Dataset.of(read_labelled(golden / "train.tagged")), read_crf(golden / "model.txt")
    objective = Objective(model, data, options)
    assert objective(model.weights)[0] == pytest.approx(OBJECTIVES[golden.name], abs=1e-3)
    assert (
        objective(train(data, replace(options, num_iterations=10_000)).weights)[0] >= OBJECTIVES[golden.name]
    )


def test_unseen_labels_count_as_errors_and_the_last_sequence_is_kept(folder, capsys):
    (folder / "test.tagged").write_text("w=a A\nw=b NEW\n\nw=a A")
    crf("-all", folder)
    assert (folder / "test.tagged.model").read_text() == "w=a A A\nw=b NEW B\n\nw=a A A\n\n"
    assert "Avg2.\t3\t3\t2\t 66.67" in capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    [
        "evaluate_during_training=1",
        "is_logging=0",
        "sigma_square=0",
        "is_scaling=0",
        "order=2",
        "l1=0.01",
        "algorithm=ap",
    ],
)
def test_options_that_broke_the_original_work(folder, line):
    (folder / "option.txt").write_text(line)
    crf("-trn", folder)
    assert np.isfinite(read_crf(folder / "model.txt").weights).all()
    assert (folder / "trainlog.txt").exists() == (line != "is_logging=0")
    (folder / "data.untagged").write_text("w=a\nw=b\n" * 3000)
    crf("-prd", folder)
    assert (folder / "data.untagged.model").read_text() == "w=a A\nw=b B\n" * 3000 + "\n"


def test_long_lines_and_bytes_in_any_encoding_survive(folder):
    name = b"caf\xe9_" + b"x" * 30_000
    (folder / "train.tagged").write_bytes((name + b" B_1\nw A\n") * 3)
    (folder / "data.untagged").write_bytes(name + b"\n")
    with pytest.warns(UserWarning, match="original FlexCRFs would misread"):
        crf("-trn", folder)
    crf("-prd", folder)
    assert (folder / "data.untagged.model").read_bytes() == name + b" B_1\n\n"


@pytest.mark.parametrize("block", [7, 64, 1 << 18])
def test_prediction_from_bytes_equals_that_from_strings_however_the_file_is_spaced(
    folder, monkeypatch, block
):
    rng = random.Random(block)
    names = ["".join(rng.choices("ab\0ố", k=size)) for size in range(1, 40)]
    training = [[rng.choices(names[::2], k=3) for _ in range(5)] for _ in range(40)]
    folder /= "new"
    CRF(f_rare_threshold=0).fit(training, [rng.choices("ABC", k=5) for _ in training]).save(folder)
    sequences = [
        [rng.choices(names, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 5))] for _ in range(60)
    ]

    def line(token):
        return (
            rng.choice(["", "", " "])
            + rng.choice([" ", " ", "\t  "]).join(token)
            + rng.choice(["\n", "\r\n", " \n"])
        )

    text = "".join("".join(map(line, [[]] * rng.randint(1, 2) + tokens)) for tokens in sequences)
    (folder / "data.untagged").write_bytes(("\ufeff" + text.rstrip("\n")).encode())
    monkeypatch.setattr("jflexcrfs.support.reading.BLOCK_BYTES", block)
    monkeypatch.setattr("jflexcrfs.decoder.BATCH_TOKENS", 20)
    crf("-prd", folder)
    pairs = map(zip, sequences, CRF.load(folder).predict(sequences))
    expected = "".join(
        "".join(f"{' '.join(token)} {label}\n" for token, label in found) + "\n" for found in pairs
    )
    assert (folder / "data.untagged.model").read_bytes().decode() == expected
    (folder / "data.untagged").write_text("")
    crf("-prd", folder)
    assert (folder / "data.untagged.model").read_bytes() == b""


def test_nbest_obeys_constraints(folder):
    (folder / "option.txt").write_text("nbest=50\nnextfixedlabels=A|A\nnextfixedlabels=B|B\n")
    crf("-trn", folder)
    crf("-tst", folder)
    lines = [line.split() for line in (folder / "test.tagged.model").read_text().splitlines()[:3]]
    assert len({line[-1] for line in lines}) == 1
    assert len({line[2] for line in lines}) == 1  # Two paths only, so every token has the same entropy.


def test_lines_ended_by_cr_alone(folder):
    (folder / "option.txt").write_bytes(b"# old Mac\rorder=2\rnbest=3\r")
    assert read_options(folder / "option.txt").nbest == 3
    (folder / "train.tagged").write_bytes(TRAINING.replace("\n", "\r").encode())
    with pytest.raises(FormatError, match="CR alone"):
        crf("-trn", folder)


def test_a_wrong_order_is_refused(folder):
    crf("-trn", folder)
    (folder / "option.txt").write_text("order=2\n")
    with pytest.raises(FormatError, match=r"model\.txt: the model has order 1"):
        crf("-tst", folder)


def test_a_failed_run_keeps_the_older_model_and_the_data(folder):
    crf("-trn", folder)
    older = (folder / "model.txt").read_bytes()
    for line in ("order=2\nl1=1", "model_file=train.tagged", "traindata_file=missing"):
        (folder / "option.txt").write_text(line)
        with pytest.raises((FormatError, OSError)):
            crf("-trn", folder)
    assert (folder / "model.txt").read_bytes() == older
    assert (folder / "train.tagged").read_text() == TRAINING
    assert not list(folder.glob(".*"))


def test_faults_go_to_standard_error_with_a_status(run, folder):
    (folder / "option.txt").write_text("trndata_file=x\n")
    result = run("-tst", "-d", folder, "-o", "option.txt", module="jflexcrfs")
    assert (result.returncode, result.stdout) == (1, "")
    warning, error = result.stderr.splitlines()
    assert "option.txt:1: unknown key 'trndata_file'" in warning and "traindata_file" in warning
    assert "model.txt: No such file" in error
    assert run("-d", folder, module="jflexcrfs").returncode == 2
