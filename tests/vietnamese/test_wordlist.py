"""Finding listed words among atoms."""

from hypothesis import given
from hypothesis import strategies as st

from jvntagger.vietnamese.wordlist import MATCH_BITS, WordList

SYLLABLES = st.sampled_from(["a", "ba", "ca"])


@given(st.lists(st.lists(SYLLABLES, min_size=2, max_size=4)), st.lists(SYLLABLES, max_size=12))
def test_every_match_sets_its_bits(words, keys):
    expected = [0] * (len(keys) + 1)
    for word in words:
        for start in range(len(keys)):
            if keys[start : start + len(word)] == word:
                for at, bit in enumerate(MATCH_BITS[len(word)], start):
                    expected[at] |= bit
    marks = WordList(map(" ".join, words)).matches(keys)
    assert [ord(mark) & 0xFF for mark in marks] == expected[:-1] and " " not in marks
