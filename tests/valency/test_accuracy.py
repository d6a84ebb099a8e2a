"""The goals, on the reference data."""

from itertools import filterfalse

import pytest

from benchmarks.valency_accuracy import compound_score, other_verbs_frames
from jvntagger.persian.tagger import PersianTagger
from jvntagger.valency import evaluate, extract, read_frames
from jvntagger.valency.notation import INVENTORY, frame_name, has_further_slot
from recipes.persian import HELD_OUT, read_split


def score(persian, corpus="corpus.tsv.xz", **options):
    return evaluate(extract(persian / corpus, **options), persian / "gold-50.tsv").rates.f1


def test_the_lexicon_expands_to_the_reference_frames(persian):
    every = read_frames(persian / "valency-lexicon.tsv")
    frames = {
        verb: kept for verb, names in every.items() if (kept := set(filterfalse(has_further_slot, names)))
    }
    assert frames == read_frames(persian / "lexicon-frames.tsv")
    assert set().union(*frames.values()) == set(map(frame_name, INVENTORY))


def test_compounds(persian):
    rates = compound_score(persian / "ud" / "fa_perdt-ud-test.conllu.xz", persian / "verbs.tsv").rates
    assert rates.precision >= 92 and rates.recall >= 88


def test_the_published_method(persian):
    # The reference system scores 50.3, with a finder that misses elements which stand apart.
    assert score(persian, verbs=persian / "verbs.tsv", method="em") == pytest.approx(50.3, abs=1.5)


def test_the_default_with_a_list_and_from_raw_text_without_one(persian):
    listed = score(persian, verbs=persian / "verbs.tsv")
    assert listed >= 66
    assert score(persian, "raw") >= listed - 4


def test_known_frames(persian):
    assert score(persian, verbs=persian / "verbs.tsv", known_frames=other_verbs_frames(persian)) >= 68


@pytest.mark.parametrize("split", HELD_OUT)
def test_the_shipped_tagger(persian, split):
    assert PersianTagger.load().score(read_split(persian / "ud", split)).headline > 89
