"""Training with CRFsuite, whose temporary file may be hard to write."""

import subprocess
import sys
import tempfile

import pycrfsuite
import pytest

from jflexcrfs import CRF, FormatError, crfsuite

SEQUENCES, LABELS = [[["a", "c"], ["b"], ["b", "c"]]] * 9, [["A", "B", "B"]] * 9
FULL_DISK = f"""
import resource
from jflexcrfs import CRF

whole = CRF(l1=0.01).fit({SEQUENCES}, {LABELS}).model.weights.tolist()
for limit in range(0, 6000, 37):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    try:
        print(CRF(l1=0.01).fit({SEQUENCES}, {LABELS}).model.weights.tolist() == whole)
    except OSError as error:
        print(error.strerror)
"""


def test_weights_are_read_as_crfsuite_reads_them(tmp_path):
    trainer, path = pycrfsuite.Trainer(verbose=False), str(tmp_path / "model")
    trainer.append([["70", "3"], ["12"], ["3"], ["70"]], ["5", "1", "1", "0"])
    trainer.train(path)
    with pycrfsuite.Tagger().open(path) as tagger:
        dump = tagger.info()
    expected = [
        {(int(source), int(label)): weight for (source, label), weight in weights.items()}
        for weights in (dump.state_features, dump.transitions)
    ]
    assert all(expected) and list(crfsuite._read_weights(path)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_gives_an_error_wherever_the_file_is_cut():
    result = subprocess.run([sys.executable, "-c", FULL_DISK], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert set(result.stdout.splitlines()) == {
        "True",
        "CRFsuite could not write its model; is the disk full?",
    }


def test_the_temporary_folder_may_have_any_name(tmp_path, monkeypatch):
    (tmp_path / "Nguyễn").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Nguyễn"))
    assert CRF(l1=0.01).fit(SEQUENCES, LABELS).predict(SEQUENCES) == LABELS
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    assert crfsuite._temporary_parent() == str(tmp_path)


@pytest.mark.parametrize("settings", [{"l1": 0.1}, {"algorithm": "ap"}])
def test_a_starting_weight_that_would_be_ignored_is_refused(settings):
    with pytest.raises(FormatError, match="leave init_lambda_val out"):
        CRF(init_lambda_val=0.5, **settings).fit(SEQUENCES, LABELS)
