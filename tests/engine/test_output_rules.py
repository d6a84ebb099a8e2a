"""Each rule of FlexCRFs' outputs, on data that is small enough to work out by eye."""

import math

import numpy as np
import pytest

from jflexcrfs import FormatError, Options, command, features
from jflexcrfs.chain import build_chain
from jflexcrfs.dataset import Dataset
from jflexcrfs.evaluation import Score, chunk_table
from jflexcrfs.formats.modelfile import write_crf

KEEP_ALL = {"cp_rare_threshold": 0, "f_rare_threshold": 0}
RULE = "#" * 50
# `a` speaks for A and `b` for B, each with a weight of 1.
MODEL = "".join(
    f"2\n{first}\n{second}\n{RULE}\n"
    for first, second in [
        ("a 0", "b 1"),
        ("A 0", "B 1"),
        ("0:1 1:0:1:0", "1:1 1:1:1:1"),
        ("s1_A_a 0 1.000000", "s1_B_b 1 1.000000"),
    ]
)


@pytest.fixture
def crf(tmp_path):
    """Run a mode with `MODEL` on some data, and give the file that it writes."""

    def run(mode, data, options=""):
        name = "data.untagged" if mode == "-prd" else "test.tagged"
        for file, text in {"model.txt": MODEL, "option.txt": options, name: data}.items():
            (tmp_path / file).write_text(text)
        assert command._run([mode, "-d", str(tmp_path), "-o", "option.txt"]) == 0
        return (tmp_path / f"{name}.model").read_text()

    return run


def untrained(text, **settings):
    """Make the model for one sequence, written with commas between its lines."""
    lines = [line.split() for line in text.split(",")]
    data = Dataset.of([([line[:-1] for line in lines], [line[-1] for line in lines])])
    return features.generate_features(data, Options(**settings))


def sections(model, tmp_path):
    write_crf(model, tmp_path / "model.txt")
    return [part.splitlines()[1:] for part in (tmp_path / "model.txt").read_text().split(RULE + "\n")[:-1]]


def test_lines_are_repeated_with_single_spaces_and_each_sequence_ends_in_an_empty_line(crf):
    assert crf("-prd", " a\tnew \nb\n\n\n\nb  b a") == "a new A\nb B\n\nb b a B\n\n"


def test_the_gold_label_precedes_the_predicted_one_and_the_table_counts_both(crf, capsys):
    assert crf("-tst", "a A\na B\nb B\n") == "a A A\na B A\nb B B\n\n"
    rule = "\t\t-----\t------\t-----\t-----\t-------\t-------\t-------------"
    assert capsys.readouterr().out.rstrip("\n").split("\n") == [
        "\tLabel-based performance evaluation:",
        "",
        "\t\tLabel\tManual\tModel\tMatch\tPre.(%)\tRec.(%)\tF1-Measure(%)",
        rule,
        "\t\tA\t1\t2\t1\t 50.00\t100.00\t 66.67",
        "\t\tB\t2\t1\t1\t100.00\t 50.00\t 66.67",
        rule,
        "\t\tAvg1.\t\t\t\t 75.00\t 75.00\t 75.00",
        "\t\tAvg2.\t3\t3\t2\t 66.67\t 66.67\t 66.67",
    ]


def test_nbest_adds_the_best_paths_share_and_an_entropy(crf):
    share = math.e / (math.e + 1)
    entropy = -(share * math.log(share) + (1 - share) * math.log(1 - share)) / 2  # Over the number of labels.
    assert crf("-tst", "a B\n", "nbest=2") == f"a {share:f} {entropy:f} B A\n\n"


@pytest.mark.parametrize("rule", ["prevfixedlabels=B|B", "nextfixedlabels=A|A:unknown"])
def test_constraints_overrule_the_weights(crf, rule):
    assert crf("-prd", "a a\nb\n", rule) == "a a A\nb A\n\n"


def test_constraints_that_end_every_path_are_refused():
    model = untrained("a A,a B,a C")
    rules = {"nextfixedlabels": ("A|B", "B|C", "C|A")}
    assert np.isfinite(build_chain(model, model.weights, Options(**rules)).edges).sum() == 3
    with pytest.raises(FormatError, match="no path at all"):
        build_chain(model, model.weights, Options(prevfixedlabels="B|A", **rules))


@pytest.mark.parametrize("counted", [1, 2, 100])
def test_features_are_numbered_as_they_are_met_with_a_tokens_edges_first(tmp_path, monkeypatch, counted):
    monkeypatch.setattr(features, "COUNTED_TOKENS", counted)
    assert sections(untrained("z y B,A,y A,z B", **KEEP_ALL), tmp_path) == [
        ["y 1", "z 0"],
        ["A 1", "B 0"],
        ["0:2 1:0:2:0", "1:2 1:0:1:1 1:1:1:4"],
        [
            f"{name} {number} 0.000000"
            for number, name in enumerate("s1_B_z s1_B_y e1_A_B e1_A_A s1_A_y e1_B_A".split())
        ],
    ]


def test_at_order_2_only_marked_predicates_have_features_for_pairs(tmp_path):
    lines = sections(untrained("#x y A,#x B", order=2, **KEEP_ALL), tmp_path)[-1]
    names = "s1_A_#x s2_A_#FOL#_#x s1_A_y e1_B_A e2_B_A_#FOL# s1_B_#x s2_B_A_#x"
    assert [line.split()[0] for line in lines] == names.split()


def test_a_rare_predicate_is_dropped_and_a_rare_state_is_counted_without_a_feature(tmp_path):
    predicates, _, dictionary, _ = sections(untrained("x rare A,x A,x B"), tmp_path)
    assert (predicates, dictionary) == (["x 0"], ["0:3 1:0:2:0 1:1:1:-1"])


@pytest.mark.parametrize(
    ("scheme", "chunk", "gold", "predicted"),
    [
        ("IOB2", "B:I", "BIBOB", "BIIOB"),
        ("IOB1", "B:I", "IIBOI", "IIIOI"),
        ("IOE2", "I:E", "IEEOE", "IIEOE"),
        ("IOE1", "I:E", "IEIOI", "IIIOI"),
    ],
)
def test_a_chunk_matches_only_at_both_ends(scheme, chunk, gold, predicted):
    lines = (np.array(list(map("BIEO".index, line))) for line in (gold, predicted))
    table = chunk_table(list("BIEO"), *lines, np.array([5]), Options(chunktype=scheme, chunk=f"{chunk}:NP"))
    assert table.rows == [("NP", Score(gold=3, predicted=2, matched=1))]


def test_scores_add_up_and_print():
    score = Score(3, 1, 1) + Score(1, 1, 0)
    assert (score.precision, score.recall, score.f1) == score.rates == pytest.approx((50, 25, 100 / 3))
    assert (str(score), Score().f1) == ("F1 33.33 (precision 50.00, recall 25.00)", 0)
