"""`train`, `evaluate` and `crossval`."""

import json
import shutil
import subprocess
import sys

import pytest

from jflexcrfs.evaluation import Score
from jvntagger import MaxentTagger, POSTagger, SegmenterRecipe, TaggerRecipe, read_corpus
from jvntagger.doc import Tagged
from jvntagger.vietnamese.segmenter import Segmenter, score_words

CORPUS = "Học_sinh/N đọc/V sách/N ./.\nCô/N giáo_viên/N làm_việc/V ./.\nTôi/P yêu/V Hà_Nội/Np ./.\n" * 4


@pytest.fixture
def home(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/a.pos").write_text(CORPUS + "a/N b/V bad\n", "utf-8")
    (tmp_path / "corpus/notes.md").write_text("Nothing here is tagged.")
    (tmp_path / "words.tsv").write_text("sách\tN\nđọc\tV,N\nmáy tính\tN\n", "utf-8")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "flags",
    [["--dictionary", "words.tsv"], ["--tagger", "maxent"], ["--task", "segment", "--words", "words.tsv"]],
)
def test_training_is_repeatable_and_its_folder_stands_alone(run, home, flags):
    for name, seed in (("one", "1"), ("two", "2")):
        result = run("train", "corpus", "--output", name, *flags, cwd=home, env={"PYTHONHASHSEED": seed})
        assert result.returncode == 0
    for message in (
        "notes.md: skipped",
        "a.pos:13: expected word/TAG, found 'bad'",
        "Left out 1 bad line",
        "12 sentences",
    ):
        assert message in result.stderr
    assert contents(home / "one") == contents(home / "two")
    (home / "words.tsv").unlink()
    scores = json.loads(run("evaluate", "corpus", "--model", "one", "--json", cwd=home).stdout)
    assert scores["f1" if "segment" in flags else "accuracy"] == 100


def test_a_legacy_template_and_option_file(run, home):
    (home / "t.xml").write_text("<t><c value='w:0'/><c value='dict:0'/></t>")
    (home / "o.txt").write_text("cpRareThreshold=0\nfRareThreshold=0\n")
    line = [
        "train",
        "corpus/a.pos",
        "--output",
        "m",
        "--tagger",
        "maxent",
        "--template",
        "t.xml",
        "--options",
        "o.txt",
    ]
    assert "t.xml: the template needs a dictionary" in run(*line, cwd=home).stderr
    assert not (home / "m").exists()
    assert run(*line, "--dictionary", "words.tsv", cwd=home).returncode == 0
    assert MaxentTagger(home / "m").tag(["máy tính", "đọc"]) == ["N", "V"]


def test_a_failed_or_interrupted_training_harms_nothing(run, home, monkeypatch):
    trained = TaggerRecipe().train(read_corpus(home / "corpus/a.pos", report=print))
    trained.save(home / "m")
    before = contents(home / "m")
    (home / "empty").write_text("")
    assert "no tagged sentences" in run("train", "empty", "--output", "m", cwd=home).stderr
    assert "also an input" in run("train", "m/tagclasses.tsv", "--output", "m", cwd=home).stderr

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("jvntagger.features.folder.write_template", interrupt)
    with pytest.raises(KeyboardInterrupt):
        TaggerRecipe("maxent").train([Tagged(["a"], ["N"])]).save(home / "m")
    assert contents(home / "m") == before


def test_a_killed_training_harms_nothing_and_the_next_one_works(run, home):
    run("train", "corpus", "--output", "m", cwd=home)
    before = contents(home / "m")
    (home / "large").write_text(CORPUS * 5000, "utf-8")
    with subprocess.Popen(
        [sys.executable, "-m", "jvntagger", "train", "large", "--output", "m"], cwd=home
    ) as process:
        while not list(home.glob("m/.*.part")):
            assert process.poll() is None
        process.kill()
    assert contents(home / "m") == before
    assert run("train", "corpus", "--output", "m", cwd=home).returncode == 0
    assert contents(home / "m") == before


def test_evaluation_counts_unseen_words_and_confusions_and_draws_them(run, home):
    run("train", "corpus", "--output", "m", cwd=home)
    (home / "gold").write_text("Học_sinh/N đọc/$x^$a báo/N ./.\n", "utf-8")
    text = run("evaluate", "gold", "--model", "m", "--confusion", "c.png", cwd=home).stdout
    for line in ("Accuracy: 75.00% of 4 tokens", "Unseen words: 100.00% of 1 tokens", "1  $x^$a tagged as V"):
        assert line in text
    assert (home / "c.png").read_bytes().startswith(b"\x89PNG")


def test_crossval_holds_out_sentences_or_files(run, home):
    (home / "corpus/b.pos").write_text("x/Q y/Q\n" * 3)
    by_sentence = json.loads(
        run("crossval", "corpus", "--folds", "2", "--json", "--learning-curve", "c.svg", cwd=home).stdout
    )
    assert (by_sentence["tokens"], by_sentence["folds"], len(by_sentence["learning_curve"])) == (
        54,
        [100, 100],
        5,
    )
    assert (home / "c.svg").exists()
    assert "Accuracy: 0.00% of 54" in run("crossval", "corpus", "--folds", "2", "--by-file", cwd=home).stdout
    assert "from 2 to the 2 files" in run("crossval", "corpus", "--by-file", cwd=home).stderr


def test_a_segmenter_trains_on_seg_files_and_notices_a_cut_off_list(run, root, tmp_path):
    assert (
        run("train", root / "inputdir/cho-que.seg", "--task", "segment", "--output", tmp_path).returncode == 0
    )
    assert "Word F1" in run("evaluate", root / "inputdir/cho-que.seg", "--model", tmp_path).stdout
    words = tmp_path / "knownwords.txt"
    words.write_bytes(b"".join(words.read_bytes().splitlines(keepends=True)[:-1]))
    assert "knownwords.txt: the file is cut off" in run("segment", "--model", tmp_path).stderr


def test_word_scores_need_both_ends():
    assert score_words([["a_b", "c", "d"]], [["a", "b c", "d"]]).overall == Score(3, 3, 1)


def test_a_student_learns_a_list_without_keeping_it():
    nouns, verbs = ([f"{first}{a}_{b}{first}" for a in "abcdef" for b in "ghijkl"] for first in "mn")
    nouns, verbs = nouns[::2] + verbs[1::2], verbs[::2] + nouns[1::2]  # So that spelling tells nothing.
    corpus = [
        Tagged(["Thì", word, "."], ["C", tag, "Mrk"])
        for words, tag in ((nouns, "N"), (verbs, "V"))
        for word in words
    ]
    listed = dict.fromkeys([*nouns, "xa_xb"], "noun") | dict.fromkeys([*verbs, "xc_xd"], "verb")
    tagger = TaggerRecipe(learn_from=listed).train(corpus)
    assert [
        tags[1] for tags in tagger.labeller.tag_sents([["Thì", word, "."] for word in ("xa_xb", "xc_xd")])
    ] == ["N", "V"]
    apart = [
        Tagged(["Thì", f"p{a}", f"q{b}", "."], ["C", "N", "N", "Mrk"])
        for a in "abcdefghij"
        for b in "ghijklmnop"
    ]
    segmenter = SegmenterRecipe(learn_from=list(listed)).train(corpus + apart)
    assert segmenter.words(["Thì xa xb ."]) == [["Thì", "xa xb", "."]]
    assert not any(b"xa" in data for stage in (tagger, segmenter) for data in stage.folder.files.values())


@pytest.mark.parametrize("kind", ["crfs", "maxent"])
def test_the_default_recipe_on_fold_0(shared, kind):
    training, test = (
        list(read_corpus(shared / f"jvntagger/treebank/{name}.tsv")) for name in ("train", "test")
    )
    assert TaggerRecipe(kind).train(training).score(test).headline >= 93.3


def test_the_shipped_models_on_text_that_they_never_saw(shared, root, tmp_path):
    upos = POSTagger(shutil.copytree(root / "model/upos", tmp_path / "upos")).stage
    assert upos.score(read_corpus(shared / "vietnamese/ud-vtb/vi_vtb-ud-test.conllu")).headline >= 90
    gold, segmenter = (
        list(read_corpus(shared / "vietnamese/ud-tuecl/vi_tuecl-ud-test.conllu")),
        Segmenter.load(),
    )
    usual = segmenter.score(gold).headline
    assert usual > 90.93
    for case in (str.lower, str.upper):
        assert (
            segmenter.score([item._replace(words=list(map(case, item.words))) for item in gold]).headline
            > usual - 2
        )
    assert POSTagger().stage.score(gold).mapped
