"""Every kind of corpus gives the same verbs, wherever its batches are cut."""

import gzip
import lzma
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs.support import reading
from jflexcrfs.support.errors import FormatError
from jvntagger.formats.layout import COLUMNS, Layout
from jvntagger.formats.pieces import Piece
from jvntagger.valency import corpus, corpus_verbs, extract, find_verbs
from jvntagger.valency.counting import Counts, CountSettings, count_batch

CLEAN = "او\tPRON\nآن\tPRON\nرا\tADP\nگفته\tVERB\nاست\tAUX\n.\tPUNCT\n\nصحبت\tNOUN\nکردم\tVERB\n.\tPUNCT\n\n"
BIJANKHAN = (
    "#\tDELM\r\nاجتماعی\tSUBJ\r\n#\tDELM\r\nاو\tPRO_PERS\r\nآن ها\tPRO_DEMO\r\nرا\tP_DEFI\r\nگفته\tADJ_INO\r\n"
    "است\tV_PRE_SIM\r\n.\tDELM\r\nسال\tN_SING_COM_GEN\r\nگذشته\tADJ_INO\r\nصحبت\tN_SING_COM\r\nكردم\tV_PA\r\n.\tDELM\r\n"
)


def conllu_row(number, form, tag):
    return f"{number}\t{form}\t_\t{tag}" + "\t_" * 6 + "\n"


CONLLU = "# sent_id = 1\n" + "".join(
    conllu_row(*row) if row else "\n"
    for row in [
        *((1, "او", "PRON"), ("2-3", "گفته‌است", "_"), (2, "گفته", "VERB"), (3, "است", "AUX"), ()),
        *((1, "صحبت", "NOUN"), ("1.1", "رفت", "VERB"), (2, "کردم", "VERB")),
    ]
)
FORMS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "spaces": CLEAN.replace("\t", "     "),
    "commas": CLEAN.replace("\t", ","),
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "header": "word\ttag\n" + CLEAN,
    "title": "پیکره آزمایشی من\n\n" + CLEAN,
    "comment": "# part = news; tags = model\n" + CLEAN,
    "lower case": CLEAN.lower(),
    "quoted": "".join(
        '"{}"\t"{}"\n'.format(*line.split()) if line else "\t\n" for line in CLEAN.splitlines()
    ),
    "no last line end": CLEAN.rstrip(),
    "bijankhan": BIJANKHAN,
    "bijankhan with spaces": BIJANKHAN.replace("\t", "        "),
    "conllu": CONLLU,
    "slashes": CLEAN.replace("\t", "/").replace("\n", " ").replace("  ", "\n"),
    "raw": "او آن را گفته است. صحبت کردم.",
    "raw in pairs": "او گفت\nصحبت کردم\n",
}


def infinitives(*arguments, **options):
    return [item.verb.infinitive for item in corpus_verbs(*arguments, **options)]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_a_file_gives_the_same_verbs(save, form):
    assert infinitives(save(FORMS[form])) == ["گفتن", "صحبت کردن"]


def test_folders_compression_and_encodings(save, tmp_path):
    (tmp_path / "a.tsv.xz").write_bytes(lzma.compress(CLEAN.encode()))
    (tmp_path / "b.conllu.gz").write_bytes(gzip.compress(CONLLU.encode()))
    save("", "empty.txt")
    assert infinitives(tmp_path) == ["گفتن", "صحبت کردن"] * 2
    old = save("او با من صحبت مي‌کند.", encoding="cp1256")
    assert infinitives(old, encoding="cp1256") == ["صحبت کردن"]
    with pytest.raises(FormatError, match="--encoding"):
        infinitives(old)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "رفت\n" + CLEAN, r"input.txt:12: expected a word and a tag, found 'رفت'"),
        (CLEAN + "رفت\tرفت\tVERB\n", r"input.txt:12: expected a word and a tag"),
        ("او\tPRP\nرفت\tVBD\n", "expected universal or Bijankhan tags, found 'VBD'"),
        ("PRON\tاو\nVERB\tرفت\n", "columns look swapped"),
        ("1\tاو\tPRON\n2\tرفت\tVERB\n", "has tags, but not as"),
        (conllu_row(1, "رفت", "_"), "input.txt:1: a word of this sentence has no tag in field 4"),
    ],
)
def test_a_bad_corpus_is_refused(save, text, message):
    with pytest.raises(FormatError, match=message):
        infinitives(save(text))


def test_an_endless_sentence_is_refused(save, monkeypatch):
    monkeypatch.setattr("jvntagger.formats.pieces.MAX_LINE", 1000)
    with pytest.raises(FormatError, match="no sentence ends in the next 1,000 characters"):
        infinitives(save("کتاب\tNOUN\n" * 200))


@pytest.mark.parametrize("form", ["clean", "bijankhan", "conllu", "raw"])
@pytest.mark.parametrize("method", ["background", "em"])
def test_results_do_not_depend_on_the_batches(save, sample, monkeypatch, form, method):
    text = (
        sample.read_text(encoding="utf-8") * 6
        if form == "raw"
        else (FORMS[form] + "\n" * (form == "conllu")) * 60
    )
    path = save(text)
    whole, listed = extract(path, method=method, examples=True), list(corpus_verbs(path))
    monkeypatch.setattr(reading, "BLOCK_BYTES", 333)
    monkeypatch.setattr(corpus, "BATCH_CHARACTERS", 1)
    seen = []

    def elsewhere(function, batches):
        for batch in batches:
            seen.append(batch)
            work, sent = pickle.loads(pickle.dumps((function, batch)))
            yield pickle.loads(pickle.dumps(work(sent)))

    assert extract(path, method=method, examples=True, mapper=elsewhere) == whole
    assert len(seen) > 5
    assert list(corpus_verbs(path, mapper=elsewhere)) == listed


@pytest.mark.parametrize("form", FORMS)
def test_asking_for_examples_changes_no_frame(save, form):
    path = save(FORMS[form])
    assert extract(path, min_count=1).frames() == extract(path, min_count=1, examples=True).frames()


def test_extract_refuses_a_bad_row_by_its_line(save):
    with pytest.raises(FormatError, match=r"input\.txt:12: expected a word and a tag"):
        extract(save(CLEAN + "رفت\n" + CLEAN))


def test_repeating_a_corpus_adds_no_patterns(sample):
    batch = next(corpus.read_batches([str(sample)]))
    once, thrice = count_batch(CountSettings(examples=True), batch), Counts()
    for _ in range(3):
        thrice.add(once)
    assert thrice.uses == {use: 3 * count for use, count in once.uses.items()}
    assert thrice.examples == once.examples


WORDS = [
    "می",
    "بر",
    "از",
    "را",
    "که",
    "و",
    "پیدا",
    "کرد",
    "خواهد",
    "گفته",
    "شده",
    "باید",
    "دست",
    "،",
    ".",
    "ـ",
]
TAGS = ["VERB", "NOUN", "ADP", "ADJ_INO", "PUNCT", "DET"]


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(TAGS)), max_size=14),
    st.booleans(),
    st.booleans(),
)
def test_a_sentence_counts_the_same_alone_and_after_another(tokens, as_paper, is_listed):
    verbs = (
        tuple(item.verb for item in find_verbs("او دست کرد. آن را پیدا کرد. او گفت.")) if is_listed else None
    )
    text = "".join(f"{word}\t{tag}\n" for word, tag in tokens) + "\n"
    counted = CountSettings(verbs, as_paper)
    once, twice = (
        count_batch(counted, [Piece("", 2, text * n, Layout(COLUMNS, separator="\t"))]).uses for n in (1, 2)
    )
    assert twice == once + once
