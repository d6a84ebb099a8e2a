"""Examples are the writer's own sentences, and show their frames."""

import pytest

from jvntagger.valency import METHODS, extract


def marked(example):
    return [(mark.slot, example.sentence[mark.start : mark.end]) for mark in example.marks]


def examples(path, verb):
    entry = extract(path, min_count=1, threshold=0.01, examples=True).find(verb)
    return {frame.name: frame.examples for frame in entry.frames}


def test_a_sentence_keeps_its_spelling_and_has_its_place(save):
    sentence = "ما  نامه را به او مي فرستيم!"
    path = save(f"سلام.\n\nهوا خوب است. {sentence} تمام.\n" * 3)
    (example,) = examples(path, "فرستادن")["subj+obj+pp:be"]
    assert (str(example), example.source, example.line) == (sentence, str(path), 3)
    assert marked(example) == [("obj", "نامه را"), ("pp:be", "به او"), ("verb", "مي فرستيم")]


def test_a_clause_and_a_separated_element_are_marked(columns):
    path = columns(
        *["گفت/VERB که/SCONJ هوا/NOUN سرد/ADJ است/AUX ./PUNCT"] * 3,
        *["تأثیر/NOUN زیادی/ADJ بر/ADP او/PRON گذاشت/VERB"] * 3,
    )
    assert marked(examples(path, "گفتن")["subj+clause"][0]) == [("verb", "گفت"), ("clause", "که هوا سرد است")]
    (apart,) = examples(path, "تأثیر گذاشتن")["subj+pp:bar"]
    assert (marked(apart), apart.line) == ([("verb", "تأثیر"), ("pp:bar", "بر او"), ("verb", "گذاشت")], 22)


def test_an_example_of_no_complement_has_none(columns):
    path = columns(
        *["دیروز/ADV خورد/VERB"] * 20,
        *["آن/PRON را/ADP خورد/VERB"] * 2,
        "سیب/NOUN خورد/VERB",
        "از/ADP آن/PRON ،/PUNCT خورد/VERB",
        "از/ADP صبح/NOUN خورد/VERB",
    )
    assert list(map(str, examples(path, "خوردن")["subj"])) == ["دیروز خورد"]


@pytest.mark.parametrize("method", METHODS)
def test_every_example_is_on_its_line_and_marks_just_its_frame(sample, method):
    lines = sample.read_text(encoding="utf-8").splitlines()
    lexicon = extract(sample, method=method, examples=True)
    pairs = [(frame, item) for entry in lexicon.entries for frame in entry.frames for item in frame.examples]
    assert len(pairs) > 15
    for frame, example in pairs:
        assert example.sentence in lines[example.line - 1]
        assert {mark.slot for mark in example.marks} == set(frame.name.replace("subj", "verb").split("+"))
