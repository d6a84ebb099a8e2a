"""Spans and their tags, with seqeval as the judge."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score
from seqeval.metrics.sequence_labeling import get_entities

from jvntagger.ner.corpus import one_scheme
from jvntagger.scores import SpanReport
from jvntagger.spans import Span, spans_of, tags_of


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


TAGS = st.sampled_from(["O", *(f"{letter}-{name}" for letter in "BIES" for name in ("PER", "LOC"))])


def as_seqeval(tags):
    return [(name, start, end - 1) for start, end, name in spans_of(one_scheme(tags))]


@given(st.lists(TAGS))
def test_any_scheme_gives_seqevals_spans(tags):
    assert as_seqeval(tags) == get_entities(tags)
    suffixed = ["-".join(reversed(tag.split("-"))) for tag in tags]
    assert as_seqeval(suffixed) == get_entities(suffixed, suffix=True)


@pytest.mark.parametrize("tags", ["I E I E", "B I O B B", "O I I O S B E"])
def test_bare_letters_give_seqevals_spans(tags):
    assert [span[1:] for span in as_seqeval(tags.split())] == [
        span[1:] for span in get_entities(tags.split())
    ]


@given(st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1), min_size=1))
def test_f1_is_seqevals(sentences):
    sides = [[[pair[side] for pair in pairs] for pairs in sentences] for side in (0, 1)]
    spans = (spans_of([tag for tags in side for tag in one_scheme(tags)], map(len, side)) for side in sides)
    assert SpanReport.of_spans(*spans).headline == pytest.approx(100 * f1_score(*sides, zero_division=0))
