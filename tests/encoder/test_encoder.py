"""An encoder as a scorer: a tiny one that the tests make, and the real one with the shipped adapter."""

import json
import pickle
import shutil
import socket

import numpy as np
import pytest

from jflexcrfs import FormatError
from jvntagger import Pipeline, Segmenter, ner, pos_tag, word_tokenize
from jvntagger.doc import WORD
from jvntagger.encoder.adapter import PINNED_REVISIONS, Adapter
from jvntagger.features.folder import StageFolder
from jvntagger.stage import load_stage
from jvntagger.tasks import shipped_model

pytest.importorskip("peft", reason="the neural extra is not installed")

# The tag of `nó` hangs on a word that is further off than the template sees.
CORPUS = "".join(
    f"{first}/N " * 5 + f"{'và/C ' * gap}nó/{tag}\n"
    for first, tag in [("mèo", "P"), ("chó", "V")]
    for gap in (3, 4, 5)
)


def make_encoder(folder, seed):
    import torch
    import transformers

    torch.manual_seed(seed)
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] a mèo chó và nó".split()
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    sizes = {"hidden_size": 256, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.BertConfig(
        vocab_size=len(words), max_position_embeddings=24, initializer_range=0.05, **sizes
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def trained(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    (folder / "corpus").write_text(CORPUS, "utf-8")
    result = run(
        "train", "corpus", "--encoder", make_encoder(folder / "tiny", 0), "--output", "model", cwd=folder
    )
    assert result.returncode == 0 and "--accurate" in result.stderr, result.stderr
    return folder


def test_the_encoder_adds_what_the_template_cannot_see(trained, run):
    stage = load_stage(trained / "model")
    assert stage.score(stage.read(trained / "corpus")).headline < 99
    assert run("evaluate", "corpus", "--model", "model", "--accurate", cwd=trained).stdout.startswith(
        "Accuracy: 100.00%"
    )


def test_a_long_sentence_is_read_in_windows_and_a_pipeline_can_be_pickled(trained):
    pipeline = pickle.loads(
        pickle.dumps(Pipeline(trained / "model", segmented=True, accurate=True, confidence=True))
    )
    (tokens,) = pipeline("mèo " + "và " * 200 + "\u0301")
    assert len(tokens) == 202 and {token.tag for token in tokens[1:-1]} == {"C"}
    assert pipeline("") == []


@pytest.mark.parametrize("length", [0, 1, 16, 17, 29, 100])
def test_windows_keep_each_piece_once(length):
    from jvntagger.encoder.network import windows

    cover = list(windows(tuple(range(length)), 16))
    assert [piece for pieces, kept in cover for piece in pieces[kept]] == list(range(length))
    assert all(len(pieces) <= 16 for pieces, _ in cover)


def test_a_copy_serves_and_another_encoder_is_refused(trained, tmp_path):
    stage = load_stage(trained / "model")
    columns = {WORD: ["chó", "và", "nó"]}
    copy = stage.accurate(shutil.copytree(trained / "tiny", tmp_path / "copy"))
    assert np.array_equal(copy.labeller.scores(columns, [3]), stage.accurate().labeller.scores(columns, [3]))
    with pytest.raises(FormatError, match="not the encoder that the adapter was trained on"):
        stage.accurate(make_encoder(tmp_path / "other", 1))


def test_pickled_weights_and_remote_code_are_not_loaded(trained, tmp_path):
    import safetensors.torch
    import torch

    stage, pickled = load_stage(trained / "model"), shutil.copytree(trained / "tiny", tmp_path / "pickled")
    torch.save(safetensors.torch.load_file(pickled / "model.safetensors"), pickled / "pytorch_model.bin")
    (pickled / "model.safetensors").unlink()
    coded = shutil.copytree(trained / "tiny", tmp_path / "coded")
    (coded / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (coded / "config.json").write_text(
        json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}})
    )
    for folder in (pickled, coded):
        with pytest.raises(FormatError, match="no encoder with safetensors weights"):
            stage.accurate(folder)
    assert not (tmp_path / "ran").exists()


def test_the_early_check_opens_only_an_encoder_that_looks_wrong(tmp_path, monkeypatch):
    from jvntagger.cli.learning import _check_encoder

    sound = make_encoder(tmp_path / "sound", 0)
    weights = shutil.copytree(sound, tmp_path / "cut") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(FormatError, match="no encoder with safetensors weights"):
        _check_encoder(str(weights.parent))
    monkeypatch.setattr("jvntagger.encoder.pretrained.open_pretrained", lambda *_: pytest.fail("opened"))
    _check_encoder(str(sound))


def test_a_hub_that_does_not_answer_gets_one_line(run, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        settings = {"HF_ENDPOINT": address, "HF_HUB_CACHE": str(tmp_path), "NO_PROXY": "127.0.0.1"}
        result = run("tag", "--accurate", stdin="đi", env=settings)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "--encoder DIR" in result.stderr


def test_the_shipped_adapter_on_the_real_encoder():
    text = "Thủ tướng Hà Lan Dick Schoof thử chatbot mới."
    words = ["Thủ tướng", "Hà Lan", "Dick Schoof", "thử", "chatbot", "mới", "."]
    assert word_tokenize(text, accurate=True) == words
    assert [tag for _, tag in pos_tag(text, accurate=True)][:4] == ["N", "Np", "Np", "V"]
    assert pos_tag(words, tagset="universal", accurate=True)[4] == ("chatbot", "NOUN")
    assert Segmenter.load().accurate().words(["", text]) == [[], words]


@pytest.mark.parametrize(
    ("corpus", "text"),
    [
        ("Ông/O An/B-PERS ở/O Hà_Nội/B-LOC\n", "Ông An ở Hà Nội\n"),
        ("زار/O سمير/B-PERS مصر/B-LOC\n", "زار سمير مصر\n"),
    ],
    ids=["vi", "ar"],
)
def test_a_recognizer_is_fine_tuned_and_teaches_another(trained, run, tmp_path, corpus, text):
    (tmp_path / "gold").write_text(corpus * 6, "utf-8")
    (tmp_path / "plain").write_text(text, "utf-8")
    for more in (
        ["--encoder", trained / "tiny", "--output", "teacher"],
        ["--teacher", "teacher", "--text", "plain", "--output", "student"],
    ):
        result = run("ner", "train", "gold", *more, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
    assert "The teacher labelled 1 sentences" in result.stderr
    for recognizer in (
        ner.Recognizer(tmp_path / "teacher", accurate=True),
        ner.Recognizer(tmp_path / "student"),
    ):
        assert [name.type for name in recognizer(text)] == ["PERS", "LOC"]


def test_the_shipped_adapter_for_names_has_both_models_labels(recognizer):
    adapter = Adapter.read(StageFolder(shipped_model("ner-adapter")))
    assert adapter.revision == PINNED_REVISIONS[adapter.encoder]
    arabic, vietnamese = (set(recognizer.stage.of(language).labels) for language in ("ar", "vi"))
    assert vietnamese < arabic == set(adapter.heads["ner"]) == set(recognizer.stage.labels)
