"""Training, and what a model folder keeps."""

import pickle
import shutil

import pytest

from jflexcrfs.support.errors import FormatError
from jvntagger import ner
from jvntagger.tasks import shipped_model

NEW = ["وصف", "الطبيب", "نبيل", "صباغ", "البنسلين", "للمريض", "."]
TAGS = ["O", "O", "B-DOCTOR", "I-DOCTOR", "B-DRUG", "O", "O"]


@pytest.fixture
def train(recognizer, tmp_path):
    def train(sentences, **options):
        ner.train(sentences, tmp_path / "model", morphology=recognizer.morphology, **options)
        return ner.Recognizer(tmp_path / "model")

    return train


@pytest.mark.parametrize("recipe", ["full", "noor"])
def test_a_model_learns_any_types_and_needs_no_folder_once_pickled(train, clinic, tmp_path, recipe):
    model = train(clinic, recipe=recipe, gazetteers=[ner.Gazetteer.of("PERS", ["سمير خوري", "نبيل صباغ"])])
    assert model.types == ("DOCTOR", "DRUG")
    assert "نبيل صباغ" in model.gazetteers[-1].names
    pickled = pickle.dumps(model)
    shutil.rmtree(tmp_path / "model")
    assert pickle.loads(pickled).tag(NEW) == TAGS


def test_bare_tags_train(train, clinic):
    assert train([(words, [tag.split("-")[-1] for tag in tags]) for words, tags in clinic]).tag(NEW) == TAGS


def test_a_gazetteer_decides_where_nothing_else_does(train):
    words = [f"زغ{one}{two}ظ" for one in "بتجدرسصطعف" for two in "قكلمنهوي"]
    listed = {word for at, word in enumerate(words) if (at + at // 8) % 2}
    sentences = [(["رأيت", word], ["O", "B-X" if word in listed else "O"]) for word in words]
    model = train(sentences[:-8], gazetteers=[ner.Gazetteer.of("X", listed)])
    assert ner.evaluate(model, sentences[-8:]).overall.f1 == 100


def test_the_full_recipe_with_the_lists_on_the_camel_split(train, arabic):
    files = [("PERS", "wikidata-person-parts.tsv"), ("LOC", "geonames-cities.tsv")]
    for pattern in ("anergazet/Aligned{}Gazetteer.txt", "hkiri/{}.Ar.txt"):
        files += [(kind.upper(), pattern.format(kind)) for kind in ("Pers", "Loc", "Org")]
    training, gold = (
        ner.read_entities(arabic / f"ner/anercorp/ANERCorp_CamelLab_{part}.txt") for part in ("train", "test")
    )
    model = train(
        training, gazetteers=[ner.Gazetteer.read(kind, arabic / "gazetteers" / file) for kind, file in files]
    )
    scores = ner.evaluate(model, gold)
    assert scores.overall.f1 >= 73
    assert (
        scores.by_type["PERS"].f1 >= 73.5
    )  # It is 74.59, and another platform's rounding may move a few names.


def test_noor_warns_of_lists_that_it_does_not_use(train, clinic):
    with pytest.warns(UserWarning, match="not LOC"):
        assert train(clinic, recipe="noor", gazetteers=[ner.Gazetteer.of("LOC", ["مصر"])]).gazetteers == []


@pytest.mark.parametrize(
    ("sentences", "fault"),
    [
        ([(["نعم"], ["O"])], "no entities"),
        ([(["نعم"], ["B-A", "O"])], "1 words but 2 tags"),
        ([(["نعم"], ["B-A|B"])], "rename it"),
        ([(["نعم"], [f"B-{number}"]) for number in range(101)], "limit is 100"),
    ],
)
def test_a_refused_corpus_leaves_no_folder(train, tmp_path, sentences, fault):
    with pytest.raises(FormatError, match=fault):
        train(sentences)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("file", ["classes.tsv.xz", "gazetteers.tsv", "memory.tsv", "model.zip"])
def test_a_damaged_file_is_named(tmp_path, file):
    shutil.copytree(shipped_model("ner"), tmp_path / "model")
    (tmp_path / "model" / file).write_text("what is this\n")
    with pytest.raises(FormatError, match=file):
        ner.Recognizer(tmp_path / "model")


def test_another_tasks_folder_is_refused():
    with pytest.raises(FormatError, match="for the task 'arabic-pos'"):
        ner.Recognizer(shipped_model("ner/pos"))
