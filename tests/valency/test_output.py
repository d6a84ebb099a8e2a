"""The formats of a lexicon, and scoring it."""

import json

import pytest
from lxml import html

from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger.valency import (
    evaluate,
    extract,
    format_lexicon,
    read_frames,
    read_predictions,
    sweep,
    write_lexicon,
)

GOLD = (
    "گفت#گو|-|-|-\tsubj+obj\nگفت#گو|-|-|-\tsubj+clause\nکرد#کن|-|تأکید|-\tsubj+pp:bar\nرفت#رو|-|-|-\tsubj\n"
)
FRAMES = (
    "گفت#گو|-|-|-\tsubj+clause\t0.7\t20\nگفت#گو|-|-|-\tsubj\t0.2\t20\n"
    "کرد#کن|-|تاکید|-\tsubj+pp:bar\t0.15\t10\nدید#بین|-|-|-\tsubj+obj\t0.9\t30\n"
)


@pytest.fixture(scope="module")
def lexicon(sample):
    return extract(sample, examples=True)


@pytest.mark.parametrize("name", ["frames.tsv", "frames.json"])
def test_a_lexicon_reads_back(lexicon, tmp_path, name):
    write_lexicon(lexicon, tmp_path / name)
    assert read_predictions(tmp_path / name) == (lexicon.frames(), 0.1)


def test_the_dadegan_format_reads_back_without_probabilities(lexicon, tmp_path):
    path = tmp_path / "lexicon.txt"
    write_lexicon(lexicon, path, "dadegan")
    assert read_frames(path) == {verb: set(frames) for verb, frames in lexicon.frames().items()}
    assert evaluate(path, lexicon.frames()).rates.f1 == 100
    with pytest.raises(UsageError, match="no probabilities"):
        sweep(path, path)


def test_json_has_infinitives_and_examples_that_show_the_frame(lexicon):
    data = json.loads(format_lexicon(lexicon, "json"))
    (talk,) = (entry for entry in data["verbs"] if entry["infinitive"] == "صحبت کردن")
    examples = talk["frames"][0]["examples"]
    assert (talk["frames"][0]["frame"], talk["occurrences"], len(examples)) == ("subj+pp:ba", 10, 3)
    assert all(" با " in example and "صحبت" in example for example in examples)
    citation = talk["frames"][0]["citations"][0]
    assert citation["file"].endswith("sample.txt") and [mark["slot"] for mark in citation["marks"]] == [
        "pp:ba",
        "verb",
    ]
    assert data["too_rare"] == 2 and "tamiz" in data["not_sought"]


def test_the_page_keeps_text_as_text(columns):
    path = columns("<img>/NOUN با/ADP او/PRON صحبت/NOUN کرد/VERB <script>/X")
    page = html.fromstring(format_lexicon(extract(path, min_count=1, examples=True), "html"))
    assert page.get("dir") == "rtl"
    assert not page.xpath("//body//script | //img | //*[@src or @href]")
    assert page.xpath("//h2")[0].text.strip() == "صحبت کردن"
    (quotation,) = page.find_class("text")
    assert quotation.xpath("mark/text()") == ["با او", "صحبت کرد", "<script>"]
    assert quotation.findtext("cite").endswith("input.txt:1")
    assert "".join(quotation.xpath("text() | mark/text()")) == "<img> با او صحبت کرد <script> "


def test_scoring_discards_other_verbs_and_charges_for_missing_ones(save):
    row = evaluate(save(FRAMES), save(GOLD, "gold.tsv"))
    assert (row.matched, row.predicted, row.gold) == (2, 3, 4)
    assert row.rates == pytest.approx((200 / 3, 50, 400 / 7))


def test_the_further_prepositions_are_scored_apart(run, save):
    frames = save(FRAMES + "گفتن\tsubj+pp:darbare\t0.3\t20\nرفتن\tsubj+pp:ruy\t0.3\t20\n")
    gold = save(GOLD + "گفتن\tsubj+pp:darbare\nدیدن\tsubj+pp:ruy\n", "gold.tsv")
    for flags, counts in (([], ["2", "3", "4"]), (["--further"], ["1", "2", "2"])):
        assert run("valency", "evaluate", frames, gold, *flags).stdout.split()[-3:] == counts


@pytest.mark.parametrize("text", [FRAMES, FRAMES.replace("\t", ";").replace(".", ",")])
def test_the_sweep_starts_at_the_cut(save, text):
    gold = save(GOLD, "gold.tsv")
    rows = sweep(save("# method = em; threshold = 0.05\n" + text), gold)
    assert [row.predicted for row in rows.values()] == [3, 3, 3, 2, 1, 1, 1, 1, 1, 1]
    assert min(sweep(save("# method = em; threshold = 0.12\n" + text), gold)) == 0.15
    assert min(sweep(save(text), gold)) == 0.15
    with pytest.raises(UsageError, match=r"cut at 0\.15.*--threshold 0\.1 "):
        sweep(save(text), gold, [0.1, 0.2])
    with pytest.raises(UsageError, match=r"cut at 0\.9"):
        sweep(save("# method = binomial; threshold = 0.9\n" + text), gold)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no frames"),
        (FRAMES.replace("0.2", "20"), "input.txt:2: expected a probability from 0 to 1, found '20'"),
        (FRAMES.replace("0.2", "nan"), "input.txt:2: expected a probability"),
        ('{"verbs": [1]}', "not the JSON that extract writes"),
        ("{", "not the JSON that extract writes"),
    ],
)
def test_bad_frames_are_refused(save, text, message):
    with pytest.raises(FormatError, match=message):
        read_predictions(save(text))
