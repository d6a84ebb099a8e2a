"""The limit on a request's tokens."""

import pytest

from jflexcrfs import FormatError
from jvntagger.service import protocol


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for name in ("MAX_TOKENS", "MAX_LINE_TOKENS"):
        monkeypatch.setattr(protocol, name, getattr(protocol, name) // 1000)


def filled(unit):
    return unit * (protocol.MAX_REQUEST_BYTES // 1000 // len(unit.encode()))


@pytest.mark.parametrize("unit", ["!?", "!?\n", "a ", "a1", "a中", "ب.\n", "😀"])
def test_text_that_is_nearly_all_tokens_is_refused(unit):
    with pytest.raises(FormatError, match="words and signs"):
        protocol.check_tokens([filled(unit)])


def test_the_texts_of_a_batch_count_together():
    with pytest.raises(FormatError, match="the request is over"):
        protocol.check_tokens(["!?" * 100] * 13)


@pytest.mark.parametrize("line", ["Tôi đi học ở Hà Nội.", "hom nay toi di hoc, vui lam.", "قَالَ: زَارَ مِصْرَ."])
def test_prose_may_fill_a_request(line):
    assert protocol.check_tokens([filled(f"{line}\n")]) is None
