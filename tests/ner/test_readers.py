"""Corpora and gazetteers, as they are published and as people save them."""

import pytest

from jflexcrfs.support.errors import FormatError
from jvntagger import ner
from jvntagger.ner.gazetteer import NameMatcher

CLEAN = 'زار O\nسمير B-PERS\nخوري I-PERS\n, O\n" O\n\nمصر B-LOC\n'
SENTENCES = [(["زار", "سمير", "خوري", ",", '"'], ["O", "B-PERS", "I-PERS", "O", "O"]), (["مصر"], ["B-LOC"])]


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8", name="قائمة 1.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def read(path, **options):
    return [sentence[:2] for sentence in ner.read_entities(path, **options)]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" ", "\t").replace("\n\n", "\n\t\n\n"),
        "\n" + CLEAN.replace(" ", "  ").replace("\n", " \n"),
        "-DOCSTART- -X- O\n\n# sent_id = 1\n" + CLEAN,
        CLEAN.replace("I-PERS", "E-PERS").replace("B-LOC", "s-LOC"),
        CLEAN.replace("I-PERS", "I-PERS B-FAMILY"),
        CLEAN.replace("B-LOC", "B-LOC\u200f"),
        CLEAN.replace(" ", "; "),
        'Word,Tag\nزار,O\nسمير,B-PERS\nخوري,I-PERS\n",",O\n"""",O\n,\nمصر,B-LOC\n',
        '"الكلمة";"الوسم"\n"زار";"O"\n"سمير";"B-PERS"\n"خوري";"I-PERS"\n",";"O"\n"""";"O"\n;\n"مصر";"B-LOC"',
    ],
)
def test_saved_forms_give_the_clean_corpus(save, text):
    assert read(save(text)) == SENTENCES


def test_another_encoding_must_be_named(save):
    path = save(CLEAN, "cp1256")
    assert read(path, encoding="cp1256") == SENTENCES
    with pytest.raises(FormatError, match="--encoding"):
        read(path)


def test_a_file_without_blank_lines_is_cut_at_stops_and_never_inside_a_name(save):
    sentences = read(
        save(
            "قال O\nج B-PERS\n. I-PERS\nبوش I-PERS\n. O\n. O\n"
            + "نعم O\n" * 199
            + "زيد B-PERS\nبكر I-PERS\n"
            + "نعم O\n" * 3
        )
    )
    assert [len(words) for words, _ in sentences] == [6, 202, 2]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no tagged words"),
        ("هذا نص خام بلا وسوم\n" * 3, "no corpus"),
        ("O زار\nB-PERS سمير\nO أمس\n", "before the word"),
    ],
)
def test_what_is_no_corpus_is_refused(save, text, fault):
    with pytest.raises(FormatError, match=fault):
        read(save(text), report=print)


def test_canercorpus_keeps_its_twenty_bare_types(arabic):
    tags = [tag for _, row in read(arabic / "ner/canercorpus/CANERCorpus.csv.xz") for tag in row]
    assert (len(tags), len(set(tags)), tags.count("Org")) == (258_240, 21, 9)


@pytest.mark.parametrize(
    "text",
    [
        "أحمد شوقي\nهند\nهِنْد\n",
        "\ufeffname\tcount\r\nأحمد  شوقي\t1\r\n\r\nهند\t2\r\n",
        '====\n1 أحمد شوقي\n****\n2هند\n"3","هند"\n',
        "أحمد شوقي;EG;500\nهند,2.0\n",
        "أحمد شوقي (شاعر) --- Ahmed Shawqi\nهند\nهند",
    ],
)
def test_saved_forms_give_the_clean_gazetteer(save, text):
    assert ner.Gazetteer.read("PERS", save(text)).names == {"احمد شوقي": 1, "هند": 2}


@pytest.mark.parametrize(
    "line", ["هند\t12,345", 'هند,"12,345",x', "هند;12.345", "هند\t12 345\t7", "هند\t١٢٣٤٥"]
)
def test_a_count_may_have_thousands_marks(save, line):
    assert ner.Gazetteer.read("PERS", save(line)).names == {"هند": 12345}


def test_a_gazetteer_without_names_is_refused(save):
    with pytest.raises(FormatError, match="lists no names"):
        ner.Gazetteer.read("PERS", save("Name\n====\n12\n"))


@pytest.mark.parametrize(
    ("file", "name", "least"),
    [
        ("anergazet/AlignedPersGazetteer.txt", "صافية", 2000),
        ("anergazet/AlignedLocGazetteer.txt", "تركيا", 1500),
        ("anergazet/AlignedOrgGazetteer.txt", "الجزيرة", 300),
        ("wikidata-person-parts.tsv", "سميث", 45_000),
        ("geonames-cities.tsv", "بكين", 14_000),
        ("cldr-places.tsv", "امريكا الشمالية", 600),
        ("hkiri/Pers.Ar.txt", "عبد الله", 20_000),
        ("hkiri/Loc.Ar.txt", "القنيطرة", 3000),
        ("hkiri/Org.Ar.txt", "جامعة البورج", 14_000),
    ],
)
def test_each_published_list_loads(arabic, file, name, least):
    names = ner.Gazetteer.read("X", arabic / "gazetteers" / file).names
    assert name in names
    assert len(names) > least


def test_whole_names_match_behind_clitics_and_within_one_sentence(recognizer):
    lists = [
        ner.Gazetteer.of("ORG", ["الأمم المتحدة", "الأمم المتحدة للطفولة"]),
        ner.Gazetteer.of("X", ["الأمم المتحدة"]),
    ]
    forms = ["وللامم", "المتحدة", "للطفولة", "الامم", "المتحدة"]
    assert NameMatcher(lists, recognizer.morphology.classes).marks(forms, [4, 1]) == [
        "0B,1B",
        "0I,1E",
        "0E",
        "-",
        "-",
    ]


def test_a_rare_type_is_never_dropped_on_a_guess(save):
    path = save("زيد B-PERSON\nقال O\n\n" * 30 + "عمر B-PRESON\nقال o\n٪ B-PERCENT\nبكر b-PER\n")
    with pytest.warns(
        UserWarning, match=":91: the tag 'B-PRESON' looks like a misspelling of PERSON"
    ) as warned:
        assert read(path)[-1][1] == ["B-PRESON", "O", "B-PERCENT", "B-PER"]
    assert len(warned) == 1


def test_a_folder_may_hold_other_files(save):
    save("These are notes on the corpus.\n", name="README")
    with pytest.warns(UserWarning, match="README: skipped"):
        assert read(save(CLEAN).parent) == SENTENCES


@pytest.mark.filterwarnings("ignore:.*misspelling")
def test_benajibas_file_reads_as_it_is(arabic):
    faults = []
    sentences = read(arabic / "ner/anercorp/ANERCorp_Benajiba.txt", report=faults.append)
    assert 4500 < len(sentences) < 5500 and len(faults) < 12
    assert {int(fault.split(".txt:")[1].split(":")[0]) for fault in faults} > {77231, 84046, 110268, 125279}
    assert sum(len(words) for words, _ in sentences) + sum(fault.tokens for fault in faults) == 150_286


def test_two_names_on_a_line_are_refused(save):
    with pytest.raises(FormatError, match=":2: expected one name on a line"):
        ner.Gazetteer.read("PERS", save("هند\nأحمد,شوقي\n"))


def test_python_takes_every_scheme_that_files_do(recognizer, tmp_path):
    gold = [(["زار", "كوفي", "عنان", "مصر"], ["O", "B-PERS", "E-PERS", "S-LOC"])]
    assert ner.evaluate(recognizer, gold).overall.f1 == 100
    ner.train(gold, tmp_path / "model")
    assert ner.Recognizer(tmp_path / "model").types == ("LOC", "PERS")
