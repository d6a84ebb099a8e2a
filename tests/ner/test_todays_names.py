"""Names as news, posts and history books really have them."""

import pytest


def found(recognizer, text):
    return [(entity.name, entity.type) for entity in recognizer(text)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("# قال: فقال عمر", [("عمر", "PERS")]),
        ("قال _", []),
        ("حدثنا # عن * عن ١٢", []),
        ("وصل #محمد_صلاح", [("محمد صلاح", "PERS")]),
        ("وصل #محمد_صلاح #كريم_بنزيما", [("محمد صلاح", "PERS"), ("كريم بنزيما", "PERS")]),
        ("شكرا يامحمد", [("محمد", "PERS")]),
        ("مبروك يافاطمة", [("فاطمة", "PERS")]),
        ("قالت الفنانة ياسمين صبري", [("ياسمين صبري", "PERS")]),
        ("زار مصر وسوريا ولبنان", [("مصر", "LOC"), ("سوريا", "LOC"), ("لبنان", "LOC")]),
        ("أعلنت وزارة الداخلية أن مجلس النواب وافق", [("وزارة الداخلية", "ORG"), ("مجلس النواب", "ORG")]),
        (
            "وقال السيسي إن ماكرون سيلتقي أردوغان",
            [("السيسي", "PERS"), ("ماكرون", "PERS"), ("أردوغان", "PERS")],
        ),
        ("وشهد صفين مع علي ثم نزل الكوفة", [("صفين", "LOC"), ("علي", "PERS"), ("الكوفة", "LOC")]),
        ("ثم قال الأشتر لأصحابه", [("الأشتر", "PERS")]),
        ("وكان خالد بن الوليد باليمامة يومئذ", [("خالد بن الوليد", "PERS"), ("اليمامة", "LOC")]),
        ("حدثنا إسرائيل عن أبي إسحاق", [("إسرائيل", "PERS"), ("أبي إسحاق", "PERS")]),
        ("قال رسول الله صلى الله عليه وسلم إن الله يحب عبد الله بن عمر", [("عبد الله بن عمر", "PERS")]),
    ],
)
def test_names(recognizer, text, names):
    assert found(recognizer, text) == names


def test_a_full_name_helps_its_surname_in_its_own_text_only(recognizer):
    full, later = "قال المدرب أحمد الصياد إن الفريق جاهز.", "ولم يحضر الصياد"
    texts = [f"{full} {later}", full, later]
    assert [[name.text for name in names] for names in recognizer.pipe(texts)] == [
        ["أحمد الصياد", "الصياد"],
        ["أحمد الصياد"],
        [],
    ]
