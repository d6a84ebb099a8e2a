"""Teaching a model a few sentences."""

import pickle
from dataclasses import replace

import pytest

from jflexcrfs import FormatError
from jvntagger import Pipeline, Segmenter, adapt, ner
from jvntagger.doc import Doc
from jvntagger.stage import load_stage
from jvntagger.tasks import shipped_model
from jvntagger.vietnamese.tagger import CRF_OPTIONS, Tagger

OLD = [(["tôi", "đọc", "sách"], ["P", "V", "N"]), (["bạn", "viết", "thư"], ["P", "V", "N"])] * 20
NEW = [(["tôi", "đọc", "kindle"], ["P", "V", "BRAND"]), (["bạn", "mua", "kindle"], ["P", "V", "BRAND"])] * 3


@pytest.mark.parametrize("kind", ["crfs", "maxent"])
def test_a_new_label_is_learned_and_the_old_model_is_untouched(tmp_path, kind):
    old = Tagger.train(OLD, tagger=kind)
    new = adapt(NEW, old)
    new.save(tmp_path)
    for stage in (new, load_stage(tmp_path), pickle.loads(pickle.dumps(new)), adapt(OLD[:1], tmp_path)):
        assert stage.score(OLD + NEW).headline == 100
    assert "BRAND" not in old.labels


def test_a_segmenter_learns_a_word():
    texts = [f"{verb} bánh zơn zơn ngon" for verb in ("ăn", "mua", "bán", "làm", "thử")]
    gold = [(text.replace("h zơn ", "h_zơn_").split(), [""] * 3) for text in texts]
    old = Segmenter.load()
    assert old.score(gold).headline < 100 and adapt(gold, old).score(gold).headline == 100


def test_a_recognizer_learns_a_type_and_keeps_its_own(tmp_path, recognizer):
    gold = [([verb, "الأسبرين", "أمس"], ["O", "B-DRUG", "O"]) for verb in ("تناول", "اشترى", "وصف", "أخذ")]
    adapt([*gold, (["جاء", "أحمد"], ["O", "B-PER"])], recognizer).save(tmp_path)
    new = ner.Recognizer(tmp_path)
    assert set(new.types) == {*recognizer.types, "DRUG"}
    assert [one.type for one in new("تناول كوفي عنان الأسبرين في القاهرة")] == ["PERS", "DRUG", "LOC"]


def test_the_published_recipe_adapts_too(tmp_path):
    ner.train([(["زار", "مصر"], ["O", "B-LOC"])] * 3, tmp_path, recipe="noor")
    gold = [(["عولج", "بالأسبرين"], ["O", "B-DRUG"])] * 3
    assert adapt(gold, tmp_path).score(gold).headline == 100


def test_a_part_of_a_recognizer_becomes_a_whole_model(tmp_path):
    adapt([(["زار", "مصر"], ["VERB", "PROPN"])], shipped_model("ner/pos")).save(tmp_path / "pos")
    assert [token.tag for token in Pipeline(tmp_path / "pos")("زار مصر")[0]] == ["VERB", "PROPN"]


def test_what_cannot_be_adapted_is_refused():
    with pytest.raises(FormatError, match="no tags in common"):
        adapt([(["tôi", "đọc"], ["PRON", "VERB"])], Tagger.train(OLD))
    with pytest.raises(FormatError, match="order 2"):
        adapt(NEW, Tagger.train(OLD, options=replace(CRF_OPTIONS, order=2)))


def test_one_correction_is_learned_where_it_stands_and_a_common_word_keeps_its_tag_elsewhere():
    correction = [("phim dài nhưng hấp_dẫn".split(), ["NOUN", "ADJ", "CCONJ", "ADJ"])]
    old = Tagger.load(shipped_model("upos"))
    new = adapt(correction, old)
    assert old.score(correction).headline < new.score(correction).headline == 100
    others = [text.split() for text in ("Tôi gọi nhưng anh không đến .", "Nhưng họ đã đi rồi .")]
    assert new.labeller.tag_sents(others) == old.labeller.tag_sents(others)


def test_a_new_type_does_not_spread_to_ordinary_words(recognizer):
    text = "قال الوزير إن الحكومة ستبحث أسعار الوقود والخبز في اجتماع يعقد غدا في القاهرة".split()
    lessons = [([verb, "الأسبرين"], ["O", "B-DRUG"]) for verb in ("تناول", "أخذ")] * 2
    stage = adapt(lessons, recognizer)
    assert stage.apply(Doc.of_words([text, lessons[0][0]])).by_sentence("entity") == [
        recognizer.tag(text),
        lessons[0][1],
    ]
