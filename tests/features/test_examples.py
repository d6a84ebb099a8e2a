"""Examples made from integer keys equal those made from spelled-out predicates."""

from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jflexcrfs.dataset import Dataset
from jvntagger.features import Attribute, Template, itself
from jvntagger.features.examples import Examples
from jvntagger.vietnamese.java_attributes import java_attributes


def attributes(letter):
    """Give kinds whose values depend on a letter, as those of a jackknife's folds depend on its lists."""
    return java_attributes({letter: "N V N"}) | {
        "pos": Attribute(itself, column="pos", borders=True),
        "cut": Attribute(list, view=lambda word: word.partition(letter)[2], borders=True),
        "has": Attribute(lambda word: ["x"] * (letter in word), flags=("x",)),
        "ends": Attribute(lambda word: ["x"] * word.endswith("a"), flags=("x",)),
    }


SINGLES = [f"{kind}:{offset}" for kind in attributes("a") if kind != "wj" for offset in (-3, -1, 0, 1)]
JOINS = ["wj:0:1", "wj:-2:1", "w:0+w:1", "w:-1+pos:0+dict:1", "pos:-1+pos:2", "ic:0+sff:1", "cut:0+has:1"]
ENTRIES = st.lists(st.sampled_from(SINGLES) | st.sampled_from(JOINS), min_size=1, max_size=12)
WORDS = st.text("aAđ_:%3-", min_size=1, max_size=3) | st.sampled_from(["BS", "ES", "%3A", "ê", "e\u0302"])
TOKENS = st.tuples(WORDS, st.sampled_from("NVA"), st.sampled_from([True, True, False]))
SENTENCES = st.lists(st.lists(TOKENS, max_size=6), max_size=5)
CALLS = st.lists(st.tuples(st.sampled_from("ađ"), SENTENCES, st.sampled_from([0.25, 1, 3])), max_size=3)


def columns_of(tokens):
    return {"word": [word for word, *_ in tokens], "pos": [str(len(word)) for word, *_ in tokens]}


def check(entries, calls, least_count):
    examples, sequences, weights, totals = Examples(), [], [], Counter()
    for letter, sentences, weight in calls:
        template = Template(entries, attributes(letter))
        tokens = [token for sentence in sentences for token in sentence]
        labels, kept = ([token[field] for token in tokens] for field in (1, 2))
        examples.add(template, columns_of(tokens), list(map(len, sentences)), labels, weight, kept=kept)
        for sentence in sentences:
            described = zip(template.contexts(columns_of(sentence)), sentence, strict=True)
            for is_kept, run in groupby(described, lambda pair: pair[1][2]):
                if is_kept:
                    sequences.append([(context, token[1]) for context, token in run])
                    weights.append(weight)
                    for name in (name for context, _ in sequences[-1] for name in context):
                        totals[name] += weight
    expected = Dataset.of(
        (
            [[name for name in context if totals[name] >= least_count] for context, _ in sequence],
            [label for _, label in sequence],
        )
        for sequence in sequences
    )
    found = {name: list(column) for name, column in vars(examples.dataset(least_count)).items()}
    assert found == {name: list(column) for name, column in vars(expected).items()} | {"weights": weights}
    return found


@given(ENTRIES, CALLS, st.sampled_from([0, 1, 2, 4]))
def test_the_dataset_is_that_of_the_spelled_out_predicates(entries, calls, least_count):
    check(entries, calls, least_count)


@pytest.mark.parametrize(
    ("entries", "text", "name"),
    [
        (["wj:0:1"], "a:b c a b:c", "wj:0:1:a:b:c"),
        (["w:0", "w:0"], "a", "w:0:a"),
        (["has:0", "ends:0"], "a", "x:0"),
    ],
)
def test_uses_under_one_name_are_counted_together(entries, text, name):
    sentence = [(word, "N", True) for word in text.split()]
    assert check(entries, [("a", [sentence], 1)], 2)["predicates"] == [name]


def test_a_join_with_too_many_values_for_one_key():
    # Sixteen values fill four bits, so the first of 17 parts would be shifted out of a 64-bit key.
    others = [(f"w{number}", "N", True) for number in range(12)]
    sentences = [others, *([(first, "N", True)] + others[:1] * 16 for first in "ab")]
    check(["+".join(f"w:{offset}" for offset in range(17))], [("a", sentences, 1)], 1)


def test_small_weights_add_up_to_a_count():
    examples = Examples()
    examples.add(
        Template(["w:0"], attributes("a")), {"word": ["a"] * 10 + ["b"]}, np.array([11]), "N" * 11, 0.1
    )
    assert examples.dataset().predicates == ["w:0:a"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"labels": []}, "so must every column"),
        ({"kept": [True, True]}, "so must every column"),
        ({"columns": {"word": []}}, "so must every column"),
        ({"weight": float("nan")}, "above 0"),
        ({"template": Template(["w:1"], attributes("a"))}, "same entries"),
    ],
)
def test_a_bad_call_is_refused_and_adds_nothing(changes, message):
    call = {
        "template": Template(["w:0"], attributes("a")),
        "columns": {"word": ["a"]},
        "lengths": [1],
        "labels": ["N"],
    }
    examples = Examples()
    examples.add(**call)
    with pytest.raises(FormatError, match=message):
        examples.add(**call | changes)
    assert examples.dataset().fired.tolist() == [0]
