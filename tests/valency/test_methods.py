"""Cues, and each method on counts whose answer can be worked out."""

import math

import numpy as np
import pytest

from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger.valency import METHODS, Verb, background, evaluate, extract, format_lexicon, published
from jvntagger.valency.corpus import read_batches
from jvntagger.valency.counting import CountSettings, count_corpus
from jvntagger.valency.cues import BARE, NEAREST, UNUSED
from jvntagger.valency.notation import FURTHER_INVENTORY, INVENTORY, frame_name, parse_frame
from jvntagger.valency.patterns import Patterns

AZ, BE, DAR, OBJ = (parse_frame(f"subj+{slot}") for slot in ("pp:az", "pp:be", "pp:dar", "obj"))


def by_name(row):
    return {
        frame_name(frame): value
        for frame, value in zip(INVENTORY + FURTHER_INVENTORY, row, strict=False)
        if value > 1e-3
    }


@pytest.mark.parametrize(
    ("sentence", "paper", "refined"),
    [
        ("آن/PRON را/ADP به/ADP او/PRON گفت/VERB", "subj+obj+pp:be", "subj+obj+pp:be"),
        ("گفته/VERB شد/AUX", "subj+obj", "subj+obj"),
        ("گفت/VERB ،/PUNCT که/SCONJ", "subj+clause", "subj+clause"),
        ("گفت/VERB هوا/NOUN", "subj", "subj+clause"),
        ("چیزی/NOUN گفت/VERB که/SCONJ", "subj+clause", "subj"),
        ("پس/ADP از/ADP آن/PRON گفت/VERB", "subj+pp:az", "subj"),
        ("به/ADP دلیل/NOUN آن/PRON در/ADP این/DET سال/NOUN گفت/VERB", "subj+pp:be+pp:dar", "subj"),
        ("در/ADP خانه/NOUN ،/PUNCT گفت/VERB", "subj+pp:dar", "subj"),
        ("ترس/NOUN از/ADP سگ/NOUN را/ADP گفت/VERB", "subj+obj+pp:az", "subj+obj"),
        ("از/ADP آن/PRON اگر/SCONJ برایم/ADP گفت/VERB", "subj+pp:baraye", "subj+pp:baraye"),
        ("در/ADP مقابل/ADP او/PRON گفت/VERB", "subj+pp:dar", "subj+pp:barabar"),
        ("از/ADP نزدیک/ADV گفت/VERB", "subj+pp:az", "subj"),
        ("درباره/ADP سفر/NOUN گفت/VERB", "subj", "subj+pp:darbare"),
        ("در/ADP مورد/NOUN سفر/NOUN گفت/VERB", "subj+pp:dar", "subj+pp:darbare"),
        ("راجع/ADJ به/ADP سفر/NOUN گفت/VERB", "subj+pp:be", "subj+pp:darbare"),
        ("بر/ADP روی/ADP صحنه/NOUN گفت/VERB", "subj+pp:bar", "subj+pp:ruy"),
        ("پیش/ADP از/ADP آن/PRON گفت/VERB", "subj+pp:az", "subj"),
        ("به/ADP چند/DET مورد/NOUN از/ADP آنها/PRON رسید/VERB", "subj+pp:az+pp:be", "subj+pp:be"),
        ("به/ADP دو/NUM نمونه/NOUN از/ADP آنها/PRON رسید/VERB", "subj+pp:az+pp:be", "subj+pp:be"),
        ("از/ADP صبح/NOUN تا/ADP شب/NOUN دوید/VERB", "subj+pp:az+pp:ta", "subj"),
        ("از/ADP ۱۳۹۰/NUM تا/ADP پایان/NOUN سال/NOUN دوید/VERB", "subj+pp:az+pp:ta", "subj"),
        ("از/ADP سه/NUM روز/NOUN پیش/ADJ دوید/VERB", "subj+pp:az", "subj"),
        ("از/ADP خانه/NOUN تا/ADP مدرسه/NOUN دوید/VERB", "subj+pp:az+pp:ta", "subj+pp:az+pp:ta"),
        ("به/ADP او/PRON نیز/SCONJ گفت/VERB", "subj+pp:be", "subj+pp:be"),
        ("باهاش/ADP اینو/PRON رو/PART گفت/VERB", "subj+obj+pp:ba", "subj+obj+pp:ba"),
        ("خسته/ADJ بود/AUX و/CCONJ به/ADP او/PRON گفت/VERB", None, "subj+pp:be"),
    ],
)
def test_cues(columns, sentence, paper, refined):
    for as_paper, expected in ((True, paper), (False, refined)):
        ((_, _, _, cues, _),) = count_corpus(
            CountSettings(as_paper=as_paper), read_batches([str(columns(sentence))])
        ).uses
        assert (None if cues == UNUSED else frame_name(cues)) == expected


@pytest.mark.parametrize(
    ("sentence", "nearest"),
    [
        ("با/ADP او/PRON به/ADP خانه/NOUN برد/VERB", BE),
        ("از/ADP شهر/NOUN به/ADP خانه/NOUN برد/VERB", AZ | BE),
        ("به/ADP خانه/NOUN ما/PRON نیز/ADV آن/PRON را/ADP برد/VERB", 0),
    ],
)
def test_the_phrase_nearest_to_the_verb(columns, sentence, nearest):
    ((_, _, _, cues, _),) = count_corpus(
        CountSettings((Verb("برد", "بر"),)), read_batches([str(columns(sentence))])
    ).uses
    assert cues >> NEAREST == nearest


def test_candidates():
    rows = published.candidates(Patterns.of([{AZ: 1}, {AZ | BARE: 1}, {OBJ: 1}]))
    assert [set(by_name(row)) for row in rows] == [
        {"subj", "subj+pp:az"},
        {"subj", "subj+pp:az", "subj+obj", "subj+obj+pp:az"},
        {"subj+obj"},
    ]


@pytest.mark.parametrize("seed", [None, 1])
def test_em_finds_the_likeliest_shares(seed):
    # 60 ln(s + 0.1 (1 - s)) + 40 ln(1 - s) is greatest at s = 5 / 9.
    (row,) = published.em(Patterns.of([{AZ: 60, 0: 40}]), seed)
    assert by_name(row) == pytest.approx({"subj+pp:az": 5 / 9, "subj": 4 / 9}, abs=0.05 if seed else 1e-3)


def test_resetting_follows_its_seed():
    patterns = Patterns.of([{AZ | BE | BARE: 3, BARE: 2}])
    assert np.array_equal(published.em(patterns, 1), published.em(patterns, 1))
    assert not np.array_equal(published.em(patterns, 1), published.em(patterns, 2))


def test_the_tests_and_the_plain_estimate():
    patterns = Patterns.of([{AZ: 2, 0: 18}, {0: 80}])
    assert by_name(published.binomial(patterns)[0])["subj+pp:az"] == pytest.approx(0.99**20 + 0.2 * 0.99**19)
    assert by_name(published.maximum_likelihood(patterns)[0]) == {"subj": 0.9, "subj+pp:az": 0.1}
    statistic = 2 * (2 * math.log(0.1 / 0.02) + 18 * math.log(0.9) - 98 * math.log(0.98))
    first, second = map(by_name, published.likelihood_ratio(patterns))
    assert (first, second) == (pytest.approx({"subj+pp:az": math.erf(math.sqrt(statistic / 2))}), {})


def test_a_preposition_that_all_verbs_have_is_an_adjunct():
    usual = {OBJ | BARE: 80, OBJ | BARE | DAR: 20}
    patterns = Patterns.of([usual] * 20 + [{DAR | DAR << NEAREST: 100}])
    settings = background.Settings()
    shares = background.frame_shares(patterns, background.adjunct_rates(patterns), settings)
    kept = background.frame_scores(shares, patterns.totals, settings) >= 0.1
    assert (set(by_name(kept[0])), set(by_name(kept[-1]))) == ({"subj+obj"}, {"subj+pp:dar"})


@pytest.mark.parametrize("method", METHODS)
def test_every_method_learns_the_sample(sample, method):
    frames = extract(sample, method=method).frames()
    assert "subj+pp:az" in frames[Verb("کرد", "کن", element="استفاده")]
    assert "subj+obj+pp:be" in frames[Verb("فرستاد", "فرست")]
    assert all(METHODS[method] <= value <= 1 for row in frames.values() for value in row.values())


def test_known_frames_teach_other_verbs(columns):
    # In this lexicon a verb that is seen with an object also takes a clause, which the corpus never shows.
    elements = [first + second + "ش" for first in "بپتجچ" for second in "سصطفق"]
    path = columns(*[f"آن/PRON را/ADP {element}/NOUN کرد/VERB" for element in elements] * 50)
    new, *others = (Verb("کرد", "کن", element=element) for element in elements)
    known = dict.fromkeys(others, ("subj+obj", "subj+clause"))
    assert set(extract(path).frames()[new]) == {"subj+obj"}
    assert set(extract(path, known_frames=known).frames()[new]) == {"subj+obj", "subj+clause"}


def test_known_frames_that_the_corpus_lacks_change_nothing(sample):
    with pytest.warns(UserWarning, match="teach nothing"):
        taught = extract(sample, known_frames={Verb("دوید", "دو"): {"subj"}}).frames()
    assert {verb: set(row) for verb, row in taught.items()} == {
        verb: set(row) for verb, row in extract(sample).frames().items()
    }


def test_min_count_only_chooses_the_verbs(sample):
    every, common = extract(sample), extract(sample, min_count=11)
    assert common.entries == every.entries[:1]
    assert common.too_rare == every.too_rare + len(every.entries) - 1
    with pytest.raises(FormatError, match=r"too few verbs.*commonest occurs 11.*--min-count"):
        extract(sample, min_count=12)


@pytest.mark.parametrize("verbs", [None, ["گذاردن", "گذاشتن"]])
def test_variants_of_a_verb_are_one_entry_that_names_them(columns, verbs):
    lexicon = extract(columns("گذاشت/VERB", "گذارده/VERB", "می‌گذارم/VERB"), min_count=3, verbs=verbs)
    ((verb, occurrences, frames),) = lexicon.entries
    assert (verb.infinitive, occurrences) == ("گذاشتن", 3)
    assert lexicon.variants == {verb: (Verb("گذارد", "گذار"),)}
    assert lexicon.find("گذاردن") == lexicon.entries[0] and lexicon.find("رفتن") is None
    assert evaluate(lexicon, {"گذاردن": [frame.name for frame in frames]}).rates.f1 == 100
    assert "گذاردن" in format_lexicon(lexicon, "json") and "نیز گذاردن" in format_lexicon(lexicon, "html")


def test_two_present_stems_are_one_entry(columns):
    lexicon = extract(columns("سپرد/VERB", "می‌سپارم/VERB", "می‌سپرم/VERB"), min_count=1)
    assert [(entry.verb.infinitive, entry.occurrences) for entry in lexicon.entries] == [("سپردن", 3)]


@pytest.mark.parametrize(
    ("sentence", "verb", "frames"),
    [
        ("آب به یخ تبدیل شد.", "تبدیل شدن", {"subj+pp:be"}),
        ("آب تبدیل به یخ شد.", "تبدیل شدن", {"subj+pp:be"}),
        ("او با مشکل مواجه شد.", "مواجه شدن", {"subj+pp:ba"}),
        ("درباره سفر صحبت کردیم.", "صحبت کردن", {"subj+pp:darbare"}),
        ("دربارهٔ سفر صحبت کردیم.", "صحبت کردن", {"subj+pp:darbare"}),
        ("در مورد سفر صحبت کردیم.", "صحبت کردن", {"subj+pp:darbare"}),
        ("به چند مورد از این کتاب‌ها اشاره کرد.", "اشاره کردن", {"subj+pp:be"}),
        ("از صبح تا شب کار کردیم.", "کار کردن", {"subj"}),
    ],
)
def test_frames_from_raw_text(save, sentence, verb, frames):
    entry = extract(save(f"{sentence}\n" * 10)).find(verb)
    assert {frame.name for frame in entry.frames} == frames


@pytest.mark.parametrize(
    "options",
    [
        {"method": "best"},
        {"threshold": 10},
        {"threshold": math.nan},
        {"min_count": 0},
        {"seed": -1},
        {"method": "em", "known_frames": {}},
    ],
)
def test_bad_options_are_refused(sample, options):
    with pytest.raises(UsageError):
        extract(sample, **options)
