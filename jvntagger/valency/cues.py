"""What the words around one use of a verb suggest about its frame.

The cues of a use are one number. Its low bits are those of a frame: the prepositions seen, را, and a clause.
"""

import re

from jflexcrfs.support.text import Memo
from jvntagger.persian.spelling import word_set
from jvntagger.valency.finder import Clause
from jvntagger.valency.notation import (
    ANY_FURTHER,
    ANY_PREPOSITION,
    CLAUSE,
    FURTHER_BITS,
    OBJECT,
    PREPOSITION_BITS,
    SLOTS,
)
from jvntagger.valency.tokens import CLAUSE_ENDS, TokenIndex

BARE = 1 << len(SLOTS)  # Something could be an object without را.
NEAREST = len(SLOTS) + 1  # The bit of the preposition nearest to the verb is repeated, shifted this far.
UNUSED = -1  # A use that the method does not look at.
MAX_SPAN = 200


# After these words a preposition belongs to them: پس از, نسبت به, یکی از.
_GOVERNORS = word_set(
    "پس بعد قبل پیش بیش غیر خارج یکی برخی بسیاری بعضی نقل ناشی اعم مبنی علاوه بنا راجع نسبت توجه مربوط "
    "بخشی نفر یک تعدادی درصد تن خیلی کدام نیمی قسمتی گروهی همراه همزمان رابطه ارتباط متعلق مبتنی وابسته "
    "نزدیک دور موجود واقع حاضر مبتلا اشاره بیشتر کمتر بهتر بالاتر زودتر فراتر "
    "مواردی نمونهای نمونههایی بخشهایی مقداری شماری پارهای عدهای جمعی هریک هیچیک هرکدام هیچکدام"
)
_TIMES = word_set(
    "سال ماه روز هفته دقیقه ساعت فصل قرن دهه شب سالهای روزهای ماههای هفتههای دوره نیمه تاریخ سالها ماهها روزها "
    "ساعتها ساعات قرنها ثانیه لحظه صبح ظهر عصر بعدازظهر غروب سحر بامداد امروز دیروز فردا امشب دیشب پریروز "
    "امسال پارسال اکنون حالا الان کنون دیرباز مدتها مدتی چندی زمان زمانی دوران هنگام موقع اوایل اواخر اواسط "
    "ابتدا ابتدای کودکی بچگی ابد شنبه یکشنبه دوشنبه سهشنبه چهارشنبه پنجشنبه جمعه بهار تابستان پاییز زمستان "
    "فروردین اردیبهشت خرداد مرداد شهریور آبان آذر بهمن اسفند ژانویه فوریه مارس آوریل ژوئن ژوئیه اوت سپتامبر "
    "اکتبر نوامبر دسامبر"
)
_EDGES = word_set("پایان آخر اول آغاز نیمه همان همین")  # They may stand before a word of time: تا پایان سال.
_YEAR = re.compile(r"\d{4}")
# After a number or a determiner these nouns take a part "of" something: چند مورد از, دو نمونه از.
_PARTS = word_set(
    "مورد نمونه نوع دسته گروه بخش قسمت تا عدد جلد قطعه تکه فقره دستگاه تعداد مقدار سوم چهارم پنجم"
)
# Before these words it starts a longer preposition or an adverb: به دلیل, در مورد, به‌تدریج.
_FIXED = {
    "از": word_set("سوی جمله طریق نظر طرف لحاظ آنجا آنجایی طرفی جانب قبیل جهت حیث"),
    "با": word_set("اشاره توجه بیان وجود تأکید هدف عنوان اینکه آنکه استفاده حضور اعلام"),
    "بر": word_set("اساس اثر خلاف پایه مبنای طبق حسب ضد علیه"),
    "برای": word_set("مثال نمونه همیشه اولین نخستین اینکه آنکه"),
    "به": word_set(
        "گزارش عنوان دلیل صورت طور نقل خاطر دنبال جای همراه ویژه منظور خوبی علت مدت زودی شدت گفته خصوص "
        "گونه‌ای شکل وسیله راحتی اندازه مناسبت نوعی سرعت طوری تدریج ترتیب احتمال جز واسطه موقع تازگی تنهایی "
        "همین نظرم نظر نام سبب جهت موجب رغم محض عبارت قول لحاظ طرز نحوی کلی ندرت سختی آسانی سادگی درستی "
        "عقیده اعتقاد علاوه مثابه منزله"
    ),
    "در": _TIMES
    | word_set(
        "مورد حال حالی ادامه پایان خصوص طول نهایت برابر صورت مقابل زمان پاسخ زمینه واقع دوران پی جریان "
        "نتیجه راستای صورتی مجموع عین اثر جهت رابطه ارتباط حدود باره طی حقیقت ضمن کل عوض ابتدا ابتدای آغاز "
        "اواخر اوایل آینده گذشته آستانه هنگام حین غیر قبال گفتوگو گفتگو"
    ),
    "تا": word_set("کنون حدودی حدی حالا الان زمانی وقتی جایی آنجا"),
}

_LAST_BOUNDARY = re.compile(r".*[Sk:;.]")
_BARE = re.compile(r'(?:^|[r,"()])[^pPNRO]*[NRO]')
# A preposition counts unless its phrase is inside the object.
_PHRASE = re.compile("q|[pP](?![NROATM]+r|$)")
_OF_TIME = frozenset(("از", "تا", "در"))
# The phrases that each preposition pushes away from the verb. A source and a goal make one path: از خانه به مدرسه.
_DISPLACED = {
    bit: ANY_PREPOSITION - PREPOSITION_BITS["از"] * (word in ("به", "تا"))
    for word, bit in PREPOSITION_BITS.items()
}
_DISPLACED |= dict.fromkeys(FURTHER_BITS.values(), ANY_FURTHER)
BEFORE_PREPOSITION = ("نسبت", "راجع")  # With به, these make one preposition.
_FURTHER = FURTHER_BITS | {"دربارهی": FURTHER_BITS["درباره"]}


def paper_cues(text: TokenIndex, clause: Clause, start: int) -> int:
    """Give the published method's cues for a verb that begins at `start`, if it is its sentence's first."""
    shape = text.shape
    if clause.floor and shape.find(".", clause.floor, clause.start) < 0:
        return UNUSED
    low = span_start(shape, clause.floor, start)
    span = shape[low:start]
    cues = OBJECT * ("r" in span or clause.group.passive) | BARE * bool(_BARE.search(span))
    for place, letter in enumerate(span, low):
        if letter in "pq":
            cues |= PREPOSITION_BITS[text.keys[place]]
    return cues | CLAUSE * shape.startswith(("k", ",k", ":"), clause.end)


def refined_cues(text: TokenIndex, clause: Clause, start: int) -> int:
    """Give the default method's cues, which leave out phrases and clauses that belong to other words."""
    shape, keys, group = text.shape, text.keys, clause.group
    low = span_start(shape, clause.floor, start)
    cues, prepositions = _outlines[shape[low:start]]
    for offset, is_open in prepositions:
        if bit := phrase_slot(text, low + offset, start):
            cues = cues & ~(_DISPLACED[bit] << NEAREST) | bit | (bit << NEAREST) * is_open
    is_relative = low - 1 > clause.floor and shape[low - 1] == "k" and shape[low - 2] in "NROAr"
    after = shape[clause.end]
    if shape.startswith(("k", ",k"), clause.end):
        # After an indefinite noun it is a relative clause: کتابی خریدم که...
        noun = start - 1 - (shape[start - 1] == "r")
        has_clause = not (shape[noun] in "NA" and keys[noun].endswith("ی"))
    else:
        # که is often left out. But after a relative clause or a participle the main clause goes on.
        has_clause = after == ":" or not (after in CLAUSE_ENDS or is_relative or group.is_bare_participle)
    return cues | OBJECT * group.passive | CLAUSE * has_clause | BARE * is_relative


def phrase_slot(text: TokenIndex, place: int, end: int) -> int:
    """Give the slot that the preposition at `place` may fill for a verb at `end`, or 0 for none."""
    shape, keys = text.shape, text.keys
    key, letter, before = keys[place], shape[place], keys[place - 1]
    if letter == "q":
        return 0 if before in _GOVERNORS else PREPOSITION_BITS[key]
    head = keys[place + 1]
    if before in BEFORE_PREPOSITION and before + key in _FURTHER:
        return _FURTHER[before + key]
    if key + head in _FURTHER:
        return _FURTHER[key + head] if place + 2 < end and keys[place + 2] != "از" else 0
    if letter == "P":
        return 0 if shape[place - 1] in "pP" or shape[place + 1] in "pP" else _FURTHER.get(key, 0)
    if shape[place + 1] in "PD" or before in _GOVERNORS or head in _FIXED[key]:
        return 0
    if key == "از" and before in _PARTS and shape[place - 2] in "TM":
        return 0
    return 0 if key in _OF_TIME and _is_time(text, place + 1) else PREPOSITION_BITS[key]


def verb_phrases(text: TokenIndex, clause: Clause, start: int) -> dict[int, int]:
    """Give the place of each preposition that `refined_cues` counts, by its slot. The last of a kind is taken."""
    low = span_start(text.shape, clause.floor, start)
    places = (low + offset for offset, _ in _outlines[text.shape[low:start]][1])
    return {slot: place for place in places if (slot := phrase_slot(text, place, start))}


def _is_time(text: TokenIndex, place: int) -> bool:
    """Tell whether the noun phrase at `place` gives a time: سه روز پیش, ۱۳۹۰, پایان سال."""
    keys = text.keys
    while text.shape[place] in "TM" or keys[place] in _EDGES:
        if keys[place] in _TIMES or (_YEAR.fullmatch(keys[place]) and text.shape[place + 1] not in "NM"):
            return True
        place += 1
    return keys[place] in _TIMES


def span_start(shape: str, floor: int, start: int) -> int:
    floor = max(floor, start - MAX_SPAN)
    boundary = _LAST_BOUNDARY.match(shape, floor, start)
    return boundary.end() if boundary else floor


def _outline(span: str) -> tuple[int, list[tuple[int, bool]]]:
    """Give what a span's letters show: two cues, and its prepositions, each with whether it follows the object."""
    places = (match.start() for match in _PHRASE.finditer(span, span.rfind(",") + 1))
    phrases = [(place, "r" not in span[place:]) for place in places]
    return OBJECT * ("r" in span) | BARE * bool(_BARE.search(span)), phrases


_outlines = Memo(_outline)
