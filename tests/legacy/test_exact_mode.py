"""Each rule by which exact mode differs from the default, on a model of a few weights."""

import unicodedata

import pytest

import jvnpostag
from jvntagger import CRFTagger, MaxentTagger, POSContextGenerator, POSDataReader
from jvntagger.data import Sentence

DICTIONARY = "one\tB\ntwo\tB\n\tC\nodd\tQ\nseen\tB\nbé\tB\n"


@pytest.fixture
def model(tmp_path):
    """Write a folder with the labels A and B, given the weight that each predicate has for one of them."""

    def model(weights, is_crf=False):
        rule, item = ("#" * 50, "{}:1 1:{}:1:{}") if is_crf else ("#" * 10, "{}:1 {}:1:{}")
        name = "s1_{}_{}" if is_crf else "{} {}"
        rows = list(enumerate(weights.items()))
        sections = [
            [f"{predicate} {number}" for number, (predicate, _) in rows],
            ["A 0", "B 1"],
            [item.format(number, "AB".index(label), number) for number, (_, (label, _)) in rows],
            [
                f"{name.format(label, predicate)} {number} {weight}"
                for number, (predicate, (label, weight)) in rows
            ],
        ]
        (tmp_path / "model.txt").write_text(
            "".join("\n".join([str(len(lines)), *lines, rule, ""]) for lines in sections), "utf-8"
        )
        (tmp_path / "featuretemplate.xml").write_text(
            "<t><c value='w:0'/><c value='w:-1'/><c value='dict:0'/></t>"
        )
        (tmp_path / "ComputerDict.txt").write_text(DICTIONARY, "utf-8")
        return tmp_path

    return model


def both_modes(tagger, folder, word):
    return "".join(tagger(folder, exact=exact).tag([word])[0] for exact in (False, True))


def test_several_dictionary_tags_are_lost(model):
    folder = model({"dict:0:B": ("B", 1)}, is_crf=True)
    assert [both_modes(CRFTagger, folder, word) for word in ("one", "two")] == ["BB", "BA"]


def test_maxent_gives_a_new_word_its_dictionary_tag_outright(model):
    assert both_modes(MaxentTagger, model({"dict:0:B": ("B", 1), "w:-1:BS": ("A", 1000)}), "one") == "AB"


@pytest.mark.parametrize(("rival", "tags"), [(3.9, "AB"), (4.1, "AA")])
def test_maxent_counts_a_known_words_entry_four_times(model, rival, tags):
    assert both_modes(MaxentTagger, model({"dict:0:B": ("B", 1), "w:0:seen": ("A", rival)}), "seen") == tags


@pytest.mark.parametrize(("rival", "tags"), [(2.9, "AB"), (3.1, "AA")])
def test_maxent_counts_an_entry_that_is_no_label_three_times(model, rival, tags):
    assert both_modes(MaxentTagger, model({"dict:0:Q": ("B", 1), "w:-1:BS": ("A", rival)}), "odd") == tags


def test_decomposed_letters_are_looked_up_as_given(model):
    assert (
        both_modes(CRFTagger, model({"w:0:bé": ("B", 1)}, is_crf=True), unicodedata.normalize("NFD", "bé"))
        == "BA"
    )


def test_jvntextpro_makes_no_border_predicates(model):
    folder = model({"w:-1:BS": ("B", 1)}, is_crf=True)
    assert [both_modes(tagger, folder, "x") for tagger in (CRFTagger, jvnpostag.CRFTagger)] == ["BB", "BA"]


def test_only_spaces_part_words_and_a_byte_order_mark_stays_and_hides_a_comment(tmp_path):
    (tmp_path / "a.seg").write_text("\ufeff# a\nb\tc\u00a0d  e\n", "utf-8")
    default, exact = (
        [one.words for one in POSDataReader(exact=exact).read_file(tmp_path / "a.seg")]
        for exact in (False, True)
    )
    assert (default, exact) == ([["b", "c", "d", "e"]], [["\ufeff#", "a"], ["b\tc\u00a0d", "e"]])


def test_the_environment_chooses_the_mode_unless_the_caller_does(model, monkeypatch):
    folder = model({})
    monkeypatch.setenv("JVNTAGGER_EXACT", "1")
    assert (MaxentTagger(folder).exact, MaxentTagger(folder, exact=False).exact) == (True, False)


@pytest.mark.parametrize(
    ("word", "predicates"),
    [
        ("Hà_Nội", "prf:0:Hà sff:0:Nội ic:0"),
        ("U.S", "ac:0 ic:0"),
        ("2,5%", "an:0 hn:0"),
        ("1/2-3:4", "hn:0 hyph:0 hyph:0 hyph:0"),
        (".", "ac:0 mk:0"),
        ("xa_xa", "prf:0:xa sff:0:xa fr:0"),
        ("lao_xao", "prf:0:lao sff:0:xao pr:0"),
    ],
)
def test_javas_kinds_keep_their_quirks(tmp_path, word, predicates):
    entries = "".join(f"<c value='{kind}:0'/>" for kind in "prf sff an hn hyph slash com ac ic mk rr".split())
    (tmp_path / "t.xml").write_text(f"<t>{entries}</t>")
    assert POSContextGenerator(tmp_path / "t.xml").get_context(Sentence([word]), 0) == predicates.split()
