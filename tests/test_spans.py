import pytest
from hypothesis import given
from hypothesis import strategies as st

from jvntagger.spans import Span, score_spans, spans_of, tags_of


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-A I-A B-A O", [(0, 2, "A"), (2, 3, "A")]),
        ("I-A O I-A I-B", [(0, 1, "A"), (2, 3, "A"), (3, 4, "B")]),
        ("Pers Pers O Loc Pers", [(0, 2, "Pers"), (3, 4, "Loc"), (4, 5, "Pers")]),
        ("", []),
    ],
)
def test_spans_open_as_in_conlleval(tags, spans):
    assert spans_of(tags.split()) == [Span(*span) for span in spans]


@given(st.lists(st.sampled_from(["O", "B-A", "I-A", "B-B", "I-B"])))
def test_rewriting_tags_keeps_the_spans(tags):
    assert spans_of(tags_of(spans_of(tags), len(tags))) == spans_of(tags)


def test_a_span_counts_only_when_both_ends_and_the_type_match():
    gold = [["B-A", "I-A", "O", "B-B"], ["B-A", "B-B"]]
    scores = score_spans(gold, [["B-A", "O", "O", "B-B"], ["B-C", "O"]])
    assert (scores.overall.gold, scores.overall.found, scores.overall.correct) == (4, 3, 1)
    assert (scores.overall.recall, round(scores.overall.f1, 2)) == (25, 28.57)
    assert [round(score.precision) for score in scores.by_type.values()] == [0, 100, 0]


def test_taggings_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="sentence 1: expected 2 tags, found 1"):
        score_spans([["O", "O"]], [["O"]])
