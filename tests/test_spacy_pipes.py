"""The tokenizer and the components, in real spaCy."""

import configparser
import pickle
import shutil
from importlib.metadata import EntryPoint
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jvntagger import pos_tag
from jvntagger.vietnamese.tagger import Tagger

spacy = pytest.importorskip("spacy")
pipes = pytest.importorskip("jvntagger.spacy_pipes")

TEXT = "Học sinh đọc sách.  Trời rất đẹp!\n"


def blank(language, **settings):
    tokenizer = {"@tokenizers": "jvntagger.Tokenizer.v1", **settings}
    return spacy.blank(language, config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    nlp = blank("vi")
    nlp.add_pipe("jvntagger_tagger")
    return nlp


def tagged(doc):
    return [(token.text, token.tag_) for token in doc if not token.is_space]


@pytest.mark.parametrize("text", [TEXT, "HỌC SINH ĐỌC SÁCH MỚI", ""])
def test_words_and_tags_are_ours(nlp, text):
    assert tagged(nlp(text)) == pos_tag(text)


def test_sentences_and_universal_tags(nlp):
    doc = nlp(TEXT)
    assert [sentence.text.strip() for sentence in doc.sents] == ["Học sinh đọc sách.", "Trời rất đẹp!"]
    assert doc[0].pos_ == "NOUN"


@given(
    st.lists(
        st.sampled_from(["học", "sinh", ".", " ", "  ", "\n", "\xa0", "\ufeff", "\u200b", "😀", "e\u0301"])
    )
)
def test_the_text_is_kept_exactly(nlp, parts):
    assert nlp("".join(parts)).text == "".join(parts)


def test_pipe_labels_a_batch_at_once(nlp, monkeypatch):
    component, sizes = nlp.get_pipe("jvntagger_tagger"), []
    annotate = component.annotate
    monkeypatch.setattr(component, "annotate", lambda docs: (sizes.append(len(docs)), annotate(docs)))
    docs = list(nlp.pipe([TEXT, "", " "] * 2, batch_size=4))
    assert sizes == [4, 2] and tagged(docs[3]) == pos_tag(TEXT)


def test_pickling_and_bytes(nlp):
    for copy in (pickle.loads(pickle.dumps(nlp)), nlp.from_bytes(nlp.to_bytes())):
        assert tagged(copy(TEXT)) == pos_tag(TEXT)


def test_a_saved_pipeline_needs_none_of_the_users_files(tmp_path):
    Tagger.train([(["a", "b"], ["ONE", "TWO"])]).save(mine := tmp_path / "mine")
    (mine / "words.tsv").write_text("đọc sách\tTWO\n", "utf-8")
    nlp = blank("vi", lexicon=str(mine / "words.tsv"))
    nlp.add_pipe("jvntagger_tagger", config={"model": str(mine), "lexicon": str(mine / "words.tsv")})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(mine)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert tagged(spacy.load(tmp_path / "saved")("đọc sách")) == [("đọc sách", "TWO")]


@pytest.mark.parametrize("make", [spacy.blank, blank])
def test_arabic_entities(tmp_path, make):
    (tmp_path / "drugs").write_text("الأسبرين\n", "utf-8")
    nlp = make("ar")
    nlp.add_pipe("jvntagger_ner", config={"gazetteers": {"DRUG": str(tmp_path / "drugs")}})
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "drugs").unlink()
    doc = spacy.load(tmp_path / "saved")(text := " وصل كوفي عنان للقاهرة، ومعه الأسبرين.")
    assert [(span.id_, span.label_) for span in doc.ents] == [
        ("كوفي عنان", "PERS"),
        ("القاهرة", "LOC"),
        ("الأسبرين", "DRUG"),
    ]
    assert doc.text == text and spacy.displacy.render(doc, style="ent").count("<mark") == 3


def entities(doc):
    return [(span.text, span.label_) for span in doc.ents]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_vietnamese_entities(tmp_path, form):
    (tmp_path / "phones").write_text("iPhone 15\n", "utf-8")
    nlp = blank("vi")
    nlp.add_pipe("jvntagger_tagger")
    nlp.add_pipe("jvntagger_ner", config={"gazetteers": {"PRODUCT": str(tmp_path / "phones")}})
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "phones").unlink()
    text = normalize(form, " Ông Nguyễn Phú Trọng đến Hà Nội.\nTôi mua iPhone 15.")
    empty, doc = spacy.load(tmp_path / "saved").pipe(["", text])
    assert [(normalize("NFC", name), kind) for name, kind in entities(doc)] == [
        ("Nguyễn Phú Trọng", "PERS"),
        ("Hà Nội", "LOC"),
        ("iPhone 15", "PRODUCT"),
    ]
    assert doc.text == text and not empty.ents and doc.ents[1][0].tag_ == "Np"
    assert spacy.displacy.render(doc, style="ent").count("<mark") == 3


def test_vietnamese_entities_on_another_tokenizers_words():
    nlp = spacy.blank("vi", config={"nlp": {"tokenizer": {"use_pyvi": False}}})
    nlp.add_pipe("jvntagger_ner")
    assert entities(nlp("Tôi sống ở Hà Nội từ nhỏ")) == [("Hà Nội", "LOC")]


def test_a_language_without_a_model_is_refused():
    with pytest.raises(FormatError, match="language 'en'"):
        spacy.blank("en").add_pipe("jvntagger_tagger")


def test_the_entry_points_lead_to_the_factories(root):
    settings = configparser.ConfigParser(delimiters="=")
    settings.read(root / "setup.cfg")
    points = settings["options.entry_points"]
    lines = (points["spacy_tokenizers"] + points["spacy_factories"]).strip().splitlines()
    loaded = {EntryPoint(*line.split(" = "), "").load() for line in lines}
    assert loaded == {pipes.make_tokenizer, pipes.make_tagger, pipes.make_recognizer}
