"""What the words around one use of a verb suggest about its frame.

The cues of a use are one number. Its low bits are those of a frame: the prepositions seen, را, and a clause.
"""

import re

from jflexcrfs.support.text import Memo
from jvntagger.persian.spelling import word_set
from jvntagger.valency.finder import Clause
from jvntagger.valency.notation import ANY_PREPOSITION, CLAUSE, OBJECT, PREPOSITION_BITS, SLOTS
from jvntagger.valency.tokens import TokenIndex

BARE = 1 << len(SLOTS)  # Something could be an object without را.
NEAREST = len(SLOTS) + 1  # The bit of the preposition nearest to the verb is repeated, shifted this far.
UNUSED = -1  # A use that the method does not look at.
MAX_SPAN = 200


# After these words a preposition belongs to them: پس از, نسبت به, یکی از.
_GOVERNORS = word_set(
    "پس بعد قبل پیش بیش غیر خارج یکی برخی بسیاری بعضی نقل ناشی اعم مبنی علاوه بنا راجع نسبت توجه مربوط "
    "بخشی نفر یک تعدادی درصد تن خیلی کدام نیمی قسمتی گروهی همراه همزمان رابطه ارتباط متعلق مبتنی وابسته "
    "نزدیک دور موجود واقع حاضر مبتلا اشاره بیشتر کمتر بهتر بالاتر زودتر فراتر"
)
_TIMES = word_set("سال ماه روز هفته دقیقه ساعت فصل قرن دهه شب سالهای روزهای ماههای هفتههای دوره نیمه تاریخ")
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
# A preposition counts unless its phrase is inside the object, or it has no noun of its own.
_PHRASE = re.compile("q|p(?![NROATM]+r|[PD]|$)")
_FROM = PREPOSITION_BITS["از"]


def paper_cues(text: TokenIndex, clause: Clause, start: int) -> int:
    """Give the published method's cues for a verb that begins at `start`, if it is its sentence's first."""
    shape = text.shape
    if clause.floor and shape.find(".", clause.floor, clause.start) < 0:
        return UNUSED
    low = _span_start(shape, clause.floor, start)
    span = shape[low:start]
    cues = OBJECT * ("r" in span or clause.group.passive) | BARE * bool(_BARE.search(span))
    for place, letter in enumerate(span, low):
        if letter in "pq":
            cues |= PREPOSITION_BITS[text.keys[place]]
    return cues | CLAUSE * shape.startswith(("k", ",k", ":"), clause.end)


def refined_cues(text: TokenIndex, clause: Clause, start: int) -> int:
    """Give the default method's cues, which leave out phrases and clauses that belong to other words."""
    shape, keys, group = text.shape, text.keys, clause.group
    low = _span_start(shape, clause.floor, start)
    cues, phrases = _outlines[shape[low:start]]
    for offset, is_open in phrases:
        place = low + offset
        key, head = keys[place], keys[place + 1] if shape[place] == "p" else ""
        is_time = key == "در" and shape[place + 1] in "TM" and keys[place + 2] in _TIMES
        if keys[place - 1] not in _GOVERNORS and head not in _FIXED[key] and not is_time:
            bit = PREPOSITION_BITS[key]
            # A source and a goal make one path, so از stays near the verb: از خانه به مدرسه.
            displaced = ANY_PREPOSITION - _FROM if key in ("به", "تا") else ANY_PREPOSITION
            cues = cues & ~(displaced << NEAREST) | bit | (bit << NEAREST) * is_open
    is_relative = low - 1 > clause.floor and shape[low - 1] == "k" and shape[low - 2] in "NROAr"
    after = shape[clause.end]
    if shape.startswith(("k", ",k"), clause.end):
        # After an indefinite noun it is a relative clause: کتابی خریدم که...
        noun = start - 1 - (shape[start - 1] == "r")
        has_clause = not (shape[noun] in "NA" and keys[noun].endswith("ی"))
    else:
        # که is often left out. But after a relative clause or a participle the main clause goes on.
        has_clause = after == ":" or not (after in '.,;"()CS' or is_relative or group.is_bare_participle)
    return cues | OBJECT * group.passive | CLAUSE * has_clause | BARE * is_relative


def _span_start(shape: str, floor: int, start: int) -> int:
    floor = max(floor, start - MAX_SPAN)
    boundary = _LAST_BOUNDARY.match(shape, floor, start)
    return boundary.end() if boundary else floor


def _outline(span: str) -> tuple[int, list[tuple[int, bool]]]:
    """Give what a span's letters show: two cues, and its prepositions, each with whether it follows the object."""
    places = (match.start() for match in _PHRASE.finditer(span, span.rfind(",") + 1))
    phrases = [(place, "r" not in span[place:]) for place in places]
    return OBJECT * ("r" in span) | BARE * bool(_BARE.search(span)), phrases


_outlines = Memo(_outline)
