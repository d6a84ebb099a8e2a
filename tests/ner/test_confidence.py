"""How sure a recogniser is of each name."""

import json

import pytest

from jvntagger import ner

TEXTS = ["زار الرئيس جاك شيراك القاهرة", "Ông Nguyễn Văn An sống ở Hà Nội."]


@pytest.fixture(scope="module")
def scoring():
    return ner.Recognizer(confidence=True, gazetteers=[ner.Gazetteer.of("DRUG", ["الأسبرين"])])


@pytest.mark.parametrize("text", TEXTS)
def test_asking_changes_no_name(recognizer, scoring, text):
    assert [one[:-1] for one in scoring(text)] == recognizer(text)
    assert all(0.5 < one.confidence < 1 for one in scoring(text))


def test_a_listed_name_is_certain(scoring):
    assert [(one.type, one.confidence) for one in scoring("عولج بالأسبرين")] == [("DRUG", 1)]


def test_every_format_gives_the_same_confidence(run, scoring):
    def written(format):
        return run("ner", "tag", "--confidence", "--format", format, stdin="\n".join(TEXTS)).stdout

    expected = [round(one.confidence, 4) for found in scoring.pipe(TEXTS) for one in found]
    records = map(json.loads, written("jsonl").splitlines())
    assert [one["confidence"] for record in records for one in record["entities"]] == expected
    assert [float(row.split()[-1]) for row in written("conll").splitlines() if " B-" in row] == expected
    rows = [row for row in written("conllu").splitlines() if "NER=B-" in row]
    assert [float(row.partition("Confidence=")[2][:6]) for row in rows] == expected


def test_the_confidence_can_be_taken_at_its_word(arabic):
    stage = ner.Recognizer(lang="ar").stage
    gold = stage.read(arabic / "ner/anercorp/ANERCorp_CamelLab_test.txt")
    labelled = stage.apply(gold, confidence=True)
    names = [
        sure for tag, sure in zip(labelled["entity"], labelled["confidence"], strict=True) if tag[0] == "B"
    ]
    assert 100 * sum(names) / len(names) == pytest.approx(stage.score(gold).overall.precision, abs=6)
