"""A model's output beside the gold labels."""

import pytest

from jvntagger import Segmenter
from jvntagger.comparison import scored_output
from jvntagger.vietnamese.tagger import Tagger


@pytest.mark.parametrize(("task", "tags"), [(Tagger, "P V"), (Tagger, "PRON NOUN"), (Segmenter, "X X")])
def test_one_labelling_gives_the_score_and_the_output(monkeypatch, task, tags):
    stage, calls = task.load(), []
    gold = task.gold([(words, tags.split()) for words in (["Tôi", "đi_sách"], ["giá", "50_._000"])])
    expected, apply = stage.score(gold), task.apply
    monkeypatch.setattr(task, "apply", lambda self, doc: calls.append(doc) or apply(self, doc))
    report, output = scored_output(stage, gold)
    assert report == expected and len(calls) == 1 and len(output.lengths) == 2
