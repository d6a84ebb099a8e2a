"""The offsets that each way of cutting a text gives."""

import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from jvntagger.doc import WORD, Doc
from jvntagger.stage import cut_at_blanks

BLANKS = [chr(code) for code in range(sys.maxunicode) if chr(code).isspace()]
TEXTS = st.lists(st.text(st.sampled_from([*"ab😀\u3001\u200b" * 5, *BLANKS])), max_size=4)


@given(TEXTS)
def test_tokens_between_blanks_are_found_by_their_sizes_alone(texts):
    words = [text.split() for text in texts]
    doc = Doc(texts).cut_at_blanks(sum(words, []), list(map(len, words)), [1] * len(texts))  # noqa: RUF017
    assert doc.slices() == doc[WORD] == cut_at_blanks(Doc(texts)).slices()
    assert Doc.of_words(words).slices() == doc[WORD]


@given(TEXTS, st.randoms(use_true_random=False))
def test_a_joined_token_runs_from_its_first_part_to_its_last(texts, random):
    parts = cut_at_blanks(Doc(texts))
    continues = [at > 0 and random.random() < 0.5 for length in parts.lengths for at in range(length)]
    joined = parts.joined(np.array(continues, bool))
    assert [" ".join(word.split()) for word in joined.slices()] == joined[WORD]
    assert list(map(" ".join, joined.by_sentence(WORD))) == list(map(" ".join, parts.by_sentence(WORD)))


def test_a_column_is_made_once_and_only_if_it_is_asked_for():
    calls = []
    doc = Doc().with_columns({"late": lambda: calls.append(1) or ["x"]})
    assert not calls
    assert (doc["late"], doc["late"], calls) == (["x"], ["x"], [1])
