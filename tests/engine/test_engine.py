"""The engine against brute force, finite differences and CRFsuite."""

import itertools
import math
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pycrfsuite
import pytest

from jflexcrfs import CRF, FormatError, Options, viterbi
from jflexcrfs.chain import Chain
from jflexcrfs.dataset import Dataset
from jflexcrfs.decoder import Decoder
from jflexcrfs.features import generate_features
from jflexcrfs.formats.modelfile import write_crf
from jflexcrfs.objective import Objective
from jflexcrfs.training import train

KEEP_ALL = {"cp_rare_threshold": 0, "f_rare_threshold": 0}


def corpus(seed, count=40, longest=6):
    rng = random.Random(seed)
    sequences, labels = [], []
    for _ in range(count):
        tags = rng.choices("ABC", k=rng.randint(1, longest))
        sequences.append(
            [
                [f"#w{rng.choice(tag * 2 + 'xyz')}", *rng.choices(["p", "q", "r"], k=rng.randint(0, 3))]
                for tag in tags
            ]
        )
        labels.append(tags)
    return sequences, labels


def random_model(order, **settings):
    options = Options(order=order, **KEEP_ALL, **settings)
    data = Dataset.of(zip(*corpus(1), strict=True))
    model = generate_features(data, options)
    weights = np.random.default_rng(order).normal(size=len(model.weights)).round(6)
    return replace(model, weights=weights), data, options


def named_weights(model, path):
    write_crf(model, path)
    lines = path.read_text().splitlines()
    return {name: float(weight) for name, _, weight in map(str.split, lines[-1 - len(model.weights) : -1])}


def path_score(weights, sequence, path):
    """The specification's sum, from the names in the model file alone."""
    history, total = ["#FOL#", *path], 0.0
    for at, (token, now) in enumerate(zip(sequence, path, strict=True)):
        names = [f"s1_{now}_{name}" for name in token] + [f"s2_{now}_{history[at]}_{name}" for name in token]
        names += [f"e1_{now}_{history[at]}", f"e2_{now}_{history[at]}_{history[at - 1]}"] if at else []
        total += sum(weights.get(name, 0.0) for name in names)
    return total


@pytest.mark.parametrize("order", [1, 2])
def test_paths_marginals_and_nbest_match_brute_force(order, tmp_path):
    model, _, _ = random_model(order)
    weights = named_weights(model, tmp_path / "model.txt")
    crf = CRF.load(tmp_path)
    sequences, _ = corpus(2, count=15, longest=5)
    for sequence, together in zip(sequences, crf.predict(sequences), strict=True):
        paths = itertools.product("ABC", repeat=len(sequence))
        ranked = sorted(
            ((math.exp(path_score(weights, sequence, path)), list(path)) for path in paths), reverse=True
        )
        assert together == crf.predict([sequence])[0] == ranked[0][1]
        total, top = sum(mass for mass, _ in ranked), sum(mass for mass, _ in ranked[:4])
        assert crf.nbest(sequence, 4) == [(path, pytest.approx(mass / top)) for mass, path in ranked[:4]]
        for at, marginal in enumerate(crf.marginals(sequence)):
            expected = {
                label: sum(mass for mass, path in ranked if path[at] == label) / total for label in "ABC"
            }
            assert marginal == pytest.approx(expected)


@pytest.mark.parametrize("order", [0, 1, 2])
@pytest.mark.parametrize("settings", [{}, {"highlight_feature": True, "sigma_square": 2}, {"margin": 1.5}])
def test_the_gradient_matches_finite_differences(order, settings):
    model, data, options = random_model(order, **settings)
    objective = Objective(model, data, options)
    steps = np.eye(len(model.weights)) * 1e-5
    slopes = [
        (objective(model.weights + step)[0] - objective(model.weights - step)[0]) / 2e-5 for step in steps
    ]
    assert objective(model.weights)[1] == pytest.approx(slopes, abs=1e-5)


def test_crfsuite_agrees_on_the_optimum_the_paths_and_the_marginals(tmp_path):
    sequences, labels = corpus(3, count=150)
    trainer = pycrfsuite.Trainer(params={"c2": 0.25, "epsilon": 1e-8, "delta": 1e-12}, verbose=False)
    for sequence, tags in zip(sequences, labels, strict=True):
        trainer.append(sequence, tags)
    trainer.train(str(tmp_path / "judge"))
    judge = pycrfsuite.Tagger()
    judge.open(str(tmp_path / "judge"))
    crf = CRF(sigma_square=2, num_iterations=1000, eps_for_convergence=1e-7, **KEEP_ALL).fit(
        sequences, labels
    )
    for sequence in corpus(4, longest=30)[0]:
        assert crf.predict([sequence])[0] == judge.tag(sequence)
        for at, marginal in enumerate(crf.marginals(sequence)):
            assert marginal == pytest.approx({label: judge.marginal(label, at) for label in "ABC"}, abs=1e-3)


@pytest.mark.parametrize("spread", [0, 1, 5, 15, 1000])
def test_settling_certain_tokens_changes_no_path(spread):
    rng = np.random.default_rng(spread)
    chain = Chain(rng.integers(-2, 3, (4, 1, 4)).astype(float), np.zeros(4))
    lengths = [0, 1, 900, *rng.integers(0, 9, 300).tolist()]
    scores = rng.normal(0, spread, (sum(lengths), 4)).round()  # Whole numbers, so that ties are common.
    one_by_one = [viterbi._alone(chain, part) for part in np.split(scores, np.cumsum(lengths)) if len(part)]
    assert viterbi.best_labels(chain, scores, lengths).tolist() == np.concatenate(one_by_one).tolist()
    parts = [part for part in np.split(scores, np.cumsum(lengths)) if len(part)]
    for part, path in zip(parts, one_by_one, strict=True):
        assert viterbi.best_labels(chain, part, [len(part)]).tolist() == path.tolist()


def test_preconditioning_reaches_the_same_optimum():
    plain, scaled = (
        CRF(sigma_square=1, num_iterations=500, eps_for_convergence=1e-7, precondition=on).fit(*corpus(5))
        for on in (False, True)
    )
    assert scaled.model.weights == pytest.approx(plain.model.weights, abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"order": 2},
        {"l1": 0.5},
        {"min_weight": 0.2},
        *({"algorithm": name} for name in ("l2sgd", "ap", "pa", "arow")),
    ],
)
def test_every_trainer_learns_and_saves_a_folder(settings, tmp_path):
    sequences = [[[name] * 5 for name in names] for names in (["w=a", "w:b", "w=đ"], ["w:b", "w=a"])] * 20
    labels = [["A", "B_1", "Đ"], ["B_1", "A"]] * 20
    crf = CRF(**settings).fit(sequences, labels)
    crf.save(tmp_path / "new")
    for copy in (crf, CRF.load(tmp_path / "new"), pickle.loads(pickle.dumps(crf))):
        assert copy.predict(sequences[:2]) == labels[:2]
        assert copy.labels == ("A", "B_1", "Đ")


def test_l1_and_min_weight_drop_features():
    sizes = [
        len(CRF(sigma_square=1, **extra).fit(*corpus(6)).model.weights)
        for extra in ({}, {"l1": 1}, {"min_weight": 0.3})
    ]
    assert max(sizes[1:]) < sizes[0]


def test_crfsuite_failing_to_write_is_an_error(monkeypatch):
    monkeypatch.setattr(pycrfsuite.Trainer, "train", lambda *_: None)
    with pytest.raises(OSError, match="could not write"):
        CRF(algorithm="ap").fit(*corpus(1))


def test_ties_go_to_the_lowest_label_alone_and_together():
    model, _, options = random_model(1)
    decoder = Decoder.of(replace(model, weights=np.zeros(len(model.weights))), options)
    first = model.labels[0]
    assert list(decoder.predict([[["p"]] * 3])) == [[first] * 3]
    assert list(decoder.predict([[["p"]] * 3, [], [[], []]])) == [[first] * 3, [], [first] * 2]


def test_huge_weights_and_long_sequences_stay_finite():
    model, data, options = random_model(2)
    value, gradient = Objective(model, data, options)(model.weights * 1000)
    assert np.isfinite(value) and np.isfinite(gradient).all()
    marginals = CRF().fit(*corpus(1)).marginals([["#wA"] * 500] * 2000)
    assert sum(marginals[1000].values()) == pytest.approx(1)


def test_options_that_could_not_work_or_be_saved_are_refused():
    assert Options(prevfixedlabels="A|A").prevfixedlabels == ("A|A",)
    for settings in (
        {"nextfixedlabels": ["a=1|b"]},
        {"init_lambda_val": 1e300},
        {"algorithm": "l2sgd", "sigma_square": 0},
    ):
        with pytest.raises(FormatError):
            CRF(**settings).fit(*corpus(1))


def test_empty_input_gives_empty_output():
    crf = CRF().fit(*corpus(1))
    assert (crf.predict([]), crf.predict([[]]), crf.marginals([]), crf.nbest([], 3)) == (
        [],
        [[]],
        [],
        [([], 1.0)],
    )


@pytest.mark.parametrize(
    ("sequences", "labels", "error", "message"),
    [
        ([], [], FormatError, "nothing to train on"),
        ([[["a b"]]], [["A"]], FormatError, "without blanks"),
        ([[["a"]]], [["A", "B"]], FormatError, "1 tokens but 2 labels"),
        ([["word"]], [["A"]], TypeError, "list of predicates"),
        ([[{"w": "a"}]], [["A"]], TypeError, "not a dict"),
        ([[["a"], ["a"]]], [["N", "N_N"]], FormatError, "two ways"),
        ([[["a"]] * 1001], [list(map(str, range(1001)))], FormatError, "limit is 1,000"),
    ],
)
def test_bad_training_data_is_refused(sequences, labels, error, message):
    with pytest.raises(error, match=message):
        CRF().fit(sequences, labels)


def test_importing_the_trainer_loads_neither_scipy_nor_crfsuite():
    program = "import sys; from jflexcrfs.training import Observer, Step, train; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "jflexcrfs.training" in loaded and not {"scipy", "pycrfsuite"}.intersection(loaded)


@pytest.mark.parametrize("order", [0, 1, 2])
def test_a_sequences_weight_counts_as_so_many_copies_of_it(order):
    model, data, options = random_model(order, margin=1.5, sigma_square=2)
    sequences = list(zip(*corpus(1), strict=True))
    copies = np.arange(len(sequences)) % 3 + 1
    copied = Dataset.of(sequences[number] for number in np.repeat(np.arange(len(copies)), copies))
    weighed, repeated = (
        Objective(model, each, options) for each in (replace(data, weights=1.0 * copies), copied)
    )
    assert weighed.counts == pytest.approx(repeated.counts)
    for found, expected in zip(weighed(model.weights), repeated(model.weights), strict=True):
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("order", [0, 1, 2])
def test_many_batches_of_single_floats_give_the_same_objective(order, monkeypatch):
    model, data, options = random_model(order, margin=1.5)
    exact = Objective(model, data, options)
    assert exact.counts[model.entry_features[model.entry_features >= 0]].tolist() == list(
        model.entry_counts[model.entry_features >= 0]
    )
    monkeypatch.setattr("jflexcrfs.posteriors.GROUP_CELLS", 1)
    monkeypatch.setattr("jflexcrfs.posteriors.MIN_GROUP_TOKENS", 10)
    monkeypatch.setattr("jflexcrfs.objective.BATCH_TOKENS", 30)
    monkeypatch.setattr("jflexcrfs.objective.SINGLE_FLOAT_TOKENS", 1)
    for found, expected in zip(
        Objective(model, data, options)(model.weights), exact(model.weights), strict=True
    ):
        assert found == pytest.approx(expected, abs=1e-3)


def test_crfsuite_refuses_weights_that_it_would_ignore():
    _, data, options = random_model(1, l1=0.1)
    with pytest.raises(FormatError, match="cannot weigh"):
        train(replace(data, weights=data.weights / 2), options)
