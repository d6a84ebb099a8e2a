"""The paper's steps, each alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jvntagger import ner
from jvntagger.arabic.sentences import cut_texts
from jvntagger.arabic.spelling import fold
from jvntagger.doc import OFFSETS, WORD, Doc
from jvntagger.features import Template
from jvntagger.ner import noor

TEXT = st.text(
    st.characters(min_codepoint=0x600, max_codepoint=0x6FF) | st.characters(exclude_categories=["Cs"])
)


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("مُحَمَّدٌ", "محمد"),
        ("مـــصر", "مصر"),
        ("ٱلقاهرة", "القاهرة"),
        ("ﻟﺒﻨﺎﻥ", "لبنان"),
        ("ﷲ", "الله"),
        ("\u200fکویت\u200e", "كويت"),
        ("الجزای\u0654ر", "الجزائر"),
        ("ا\u0654حمد", "أحمد"),
        ("مصرررر", "مصر"),
        ("الللله", "الله"),
        ("علللي", "علي"),
        ("٢٠٠٦", "2006"),
        ("1000", "1000"),
        ("\u064e\u0640", ""),
    ],
)
def test_normalize(written, standard):
    assert ner.normalize(written) == standard


@pytest.mark.parametrize(
    ("written", "form"), [("(إلى", "الي"), ("مصر2006", "مصر"), ("١٢/٣", "00/0"), ("؟", "?"), ("…", ".")]
)
def test_fold(written, form):
    assert fold(written) == form


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("جاء زيد. هل ذهب؟ نعم", ["جاء زيد .", "هل ذهب ؟", "نعم"]),
        ("قال د. زيد ود.عمر إنها 3.5 أمتار", ["قال د . زيد ود . عمر إنها 3.5 أمتار"]),
        ("قال «نعم.» ثم سكت؟! وخرج", ["قال « نعم . »", "ثم سكت ؟ !", "وخرج"]),
        ("في بغداد١٢/٣/٢٠٠٦م\nعلى bbc.com", ["في بغداد ١٢/٣/٢٠٠٦ م", "على bbc . com"]),
        ("سكت....... ثم", ["سكت .......", "ثم"]),
        (" \u064e \u200f", []),
    ],
)
def test_sentences(text, sentences):
    assert [" ".join(tokens) for tokens in ner.split_sentences(text)] == sentences


@given(TEXT)
def test_tokens_are_slices_and_only_blanks_and_marks_lie_between(text):
    doc = cut_texts(Doc([text]))
    assert doc.slices() == doc[WORD] and sum(doc.lengths) == len(doc[WORD])
    bounds = [0, *doc[OFFSETS].ravel().tolist(), len(text)]
    assert not any(
        ner.normalize(text[start:end]) for start, end in zip(bounds[::2], bounds[1::2], strict=True)
    )


def test_buckwalter():
    assert ner.to_buckwalter("وَجلس الشيخ إلى مئذنة") == "wajls Al$yx <lY m}*np"
    assert ner.to_buckwalter("قناة CNN") == r"qnAp C\N\N"


@given(TEXT)
def test_buckwalter_is_reversible(text):
    assert ner.from_buckwalter(ner.to_buckwalter(text)) == text


def test_clitics_come_off_and_the_article_stays(recognizer):
    words = ["وجلس", "الوزير", "بمكتبه", "\u064e", "وسيسافر", "لِلْقاهرة", "مع", "وليد"]
    [pieces] = recognizer.morphology.tokenizer.split_sents([words])
    assert list(map(" ".join, pieces)) == [
        "و جلس",
        "الوزير",
        "ب مكتب ه",
        "",
        "و س يسافر",
        "ل القاهرة",
        "مع",
        "وليد",
    ]


def test_tags_and_phrases(recognizer):
    [tags] = recognizer.morphology.tagger.tag_sents(
        [["و", "زار", "الرئيس", "الجديد", "باريس", "في", "الصيف"]]
    )
    assert tags[1:] == ["VERB", "NOUN", "ADJ", "PROPN", "ADP", "NOUN"]
    assert ner.base_phrases(["PART", *tags[1:]]) == ["B-VP", "I-VP", "B-NP", "I-NP", "B-NP", "B-PP", "B-NP"]
    assert ner.base_phrases([]) == []


def test_name_parts_come_from_persons_only():
    lists = [ner.Gazetteer.of("PERS", ["أحمد بن علي", "احمد شوقي"]), ner.Gazetteer.of("LOC", ["مصر"])]
    assert ner.name_parts(lists) == {"احمد": 2, "بن": 1, "علي": 1, "شوقي": 1}


def test_injection():
    tokens = ["قال", "أحمد", "ل", "علي", "بن", "أحمد"]
    tags = ["VERB", "PROPN", "ADP", "ADP", "NOUN", "PROPN"]
    assert ner.inject(tokens, tags, {"احمد", "علي", "بن"}) == ["VERB", "NAME_PROPN", "ADP", *["NAME2"] * 3]


def test_the_papers_predicates_have_every_shape_within_two_tokens():
    entries = Template(noor.NoorRecognizer.entries, noor.ATTRIBUTES).entries
    shapes = {"".join(kind for kind, _ in entry.parts) for entry in entries}
    assert shapes == {"w", "ww", "t", "tt", "ttt", "wt", "ttw", "wwt"}
    assert {offset for entry in entries for _, offset in entry.parts} == {-2, -1, 0, 1, 2}
