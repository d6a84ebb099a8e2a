"""The verbs of raw text with no list: every way of writing them, and the words that only look like them."""

import pytest

from jvntagger.valency import corpus_verbs, find_verbs


def infinitives(text, **options):
    return [item.verb.infinitive for item in find_verbs(text, **options)]


WRITTEN = {
    "او از سفر بر می‌گردد.": "برگشتن",
    "او بر نمی گردد.": "برگشتن",
    "او بر خواهد گشت.": "برگشتن",
    "او به خانه باز گشت.": "بازگشتن",
    "در را باز کرد.": "باز کردن",
    # Joined to an element or an auxiliary.
    "او با من صحبت‌کرد.": "صحبت کردن",
    "او با من صحبت‌نکرد.": "صحبت کردن",
    "او با من صحبت‌می‌کند.": "صحبت کردن",
    "او با من صحبت_خواهد_کرد.": "صحبت کردن",
    "وی اظهارداشت: هوا خوب است.": "اظهار داشتن",
    "این نامه نوشته‌شده است.": "نوشتن",
    "نامه نوشته_می‌شود.": "نوشتن",
    "او خواهد_رفت.": "رفتن",
    "آنها رفته_بودند.": "رفتن",
    # The older negative command.
    "با او صحبت مکن.": "صحبت کردن",
    "این را مگو.": "گفتن",
    "به او دروغ مگویید.": "دروغ گفتن",
    # Colloquial.
    "من به خونه می‌رم.": "رفتن",
    "من به خونه نمیرم.": "رفتن",
    "اونا فردا میان.": "آمدن",
    "من اینو نمی دونم.": "دانستن",
    "اون دیروز اومد.": "آمدن",
    "باهاش صحبت می‌کنن.": "صحبت کردن",
    "من از گرسنگی می‌میرم.": "مردن",
    # The element's own complement comes between it and the verb.
    "او نیاز به کمک دارد.": "نیاز داشتن",
    "او مردم را دعوت به آرامش کرد.": "دعوت کردن",
    # Elements of several words.
    "او آن را پیش بینی کرد.": "پیش‌بینی کردن",
    "او آن را پیش‌بینی کرد.": "پیش‌بینی کردن",
    "آنها سرمایه گذاری کرده اند.": "سرمایه‌گذاری کردن",
    "او از من سوء استفاده کرد.": "سوء استفاده کردن",
    "وی خاطر نشان کرد: هوا خوب است.": "خاطرنشان کردن",
    "آنها با ما گفت و گو کردند.": "گفت‌وگو کردن",
    "آنها رفت و آمد کردند.": "رفت‌وآمد کردن",
    "او آن را بدست آورد.": "به دست آوردن",
    "او آن را برعهده گرفت.": "بر عهده گرفتن",
    "او پول را پرداخت کرد.": "پرداخت کردن",
    # "Become".
    "آب به یخ تبدیل شد.": "تبدیل شدن",
    "او وارد اتاق شد.": "وارد شدن",
    "هوا آلوده شد.": "آلوده شدن",
}


@pytest.mark.parametrize(("text", "verb"), WRITTEN.items())
def test_the_verb_is_found(text, verb):
    assert infinitives(text) == [verb]


@pytest.mark.parametrize(("text", "verb"), WRITTEN.items())
def test_it_is_found_when_listed_by_its_infinitive(text, verb):
    assert infinitives(text, verbs=[verb]) == [verb]


def test_a_joined_passive_is_passive():
    assert [item.passive for item in find_verbs("نامه نوشته_می‌شود. او صحبت‌کرد.")] == [True, False]


@pytest.mark.parametrize(
    "sentence",
    [
        "حسن/PROPN زاده/VERB",
        "ساختمان/NOUN فرسوده/VERB است/AUX",
        "کمی/DET نمک/VERB",
        "رستم/VERB",
        "بازدید/VERB",
        "در/ADP گفت/VERB وگو/NOUN با/ADP",
        "این/DET گفت/VERB وگوها/NOUN",
        "به/ADP ساخت/VERB",
        "قرارداد/VERB",
        "چهاردهم/VERB",
        "استانداری/VERB",
    ],
)
def test_a_noun_that_is_tagged_as_a_verb_gives_none(columns, sentence):
    assert not list(corpus_verbs(columns(sentence)))


def test_a_rare_verb_in_only_one_doubtful_form_is_distrusted(columns):
    lone = ["فرش/NOUN بافته/VERB"] * 10
    assert not list(corpus_verbs(columns(*lone)))
    assert len(list(corpus_verbs(columns(*lone, "می‌بافد/VERB", "می‌بافم/VERB")))) == 12
    assert len(list(corpus_verbs(columns(*["او/PRON گریخت/VERB"] * 10)))) == 10


def test_recurrence_finds_a_whole_element_and_not_the_end_of_a_phrase():
    text = "طرح به بهره برداری رسید. طرح به بهره‌برداری رسید. تورم به ده درصد رسید. او به شهر بزرگ رفت.\n" * 30
    assert set(infinitives(text)) == {"به بهره‌برداری رسیدن", "رسیدن", "رفتن"}


def test_an_element_is_one_with_a_space_a_joiner_or_neither():
    text = "آن را پیش بینی کرد. آن را پیش‌بینی کرد. آن را پیشبینی کرد."
    assert infinitives(text) == ["پیش‌بینی کردن"] * 3


def test_an_inflected_element_goes_to_the_commoner_bare_one(columns):
    path = columns(*["اعزام/NOUN کرد/VERB"] * 2, "اعزامش/NOUN کرد/VERB")
    assert {item.verb.infinitive for item in corpus_verbs(path)} == {"اعزام کردن"}


def test_two_verbs_that_end_a_sentence_are_no_paired_noun(columns):
    found = corpus_verbs(columns("او/PRON رفت/VERB و/CCONJ آمد/VERB"))
    assert [item.verb.infinitive for item in found] == ["رفتن", "آمدن"]


@pytest.mark.parametrize(("element", "light"), [("دقت", "کرد"), ("تکیه", "داد")])
def test_a_pronoun_that_is_tagged_as_a_determiner_does_not_hide_an_element(columns, element, light):
    (found,) = corpus_verbs(columns(f"به/ADP آن/DET {element}/NOUN {light}/VERB"))
    assert found.verb.element == element
