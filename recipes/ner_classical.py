"""Invent labelled sentences in the manner of hadith, history and law books.

No openly licensed corpus of classical Arabic marks names, so the shipped recogniser learns
chains of transmitters, teknyms and lineages from this small grammar. The sentences are
model-labelled and quote no book: their people are random combinations of name parts.
"""

import random
import re

from jvntagger.spans import Span, tags_of

MEN = """
محمد أحمد علي عمر عمرو عثمان إبراهيم إسماعيل إسحاق يعقوب يوسف موسى عيسى يحيى زكريا سليمان داود أيوب
يونس هارون صالح شعيب آدم نوح سعيد سعد زيد يزيد زياد خالد مالك أنس جابر سفيان شعبة حماد هشام همام
عروة عكرمة قتادة مجاهد عطاء طاوس نافع سالم معمر وكيع جرير حفص حميد ثابت عاصم عامر عمار عمران
معاذ معاوية مروان منصور مسلم مسروق علقمة حذيفة أسامة بلال طلحة حمزة جعفر قيس كعب وهب سهل سهيل
سلمة سلمان بكر بشر بشير زهير عدي عقبة عتبة عبيد عبادة عباس مسعود شهاب دينار يسار جبير حرب كثير
حكيم حبيب ربيعة شريك صفوان غيلان فضيل قبيصة مصعب مطرف ميمون نعيم هلال واقد أبان أسلم أشعث ثوبان
جندب حسان حنظلة خزيمة رافع سمرة شداد شرحبيل ضمرة طارق عوف عياض قدامة مرة معبد مقاتل مكحول نصر
هاشم وائل أمية زرارة حريز بكير عمير سيف حاتم خلف روح زائدة شيبان عفان عون قتيبة محمود مهدي
الحسن الحسين الحارث الزبير العباس الفضل القاسم الليث المغيرة الوليد الأسود البراء الحكم الربيع
النعمان المثنى العلاء الضحاك الحجاج المنذر النضر الهيثم السائب المقداد الأحنف الخطاب المبارك
""".split()
WOMEN = """
عائشة فاطمة خديجة زينب حفصة أسماء ميمونة صفية سودة هند رقية عمرة خولة جويرية سكينة ليلى مريم أميمة
""".split()
SONS = """
هريرة بكر سعيد موسى ذر قتادة أمامة الدرداء طالب سفيان حنيفة داود إسحاق سلمة صالح عاصم نعيم معاوية
أسامة حازم بردة وائل قلابة الزناد اليمان الوليد العالية جعفر عبيدة أيوب طلحة شيبة ليلى مليكة رافع
عوانة حاتم زرعة يعلى مسعود لهب جهل العباس الحسن القاسم الفضل الأحوص النضر بصير ثور مخنف معشر
""".split()
DIVINE = "الله الله الله الله الله الرحمن الرحمن العزيز الملك الوهاب الرزاق الواحد المطلب الصمد".split()
ORIGINS = """
الزهري الأعمش الشعبي الأوزاعي الثوري النخعي الأنصاري الخدري الأشعري التيمي الليثي الساعدي الجعفي
البصري الكوفي المدني المكي الواسطي البغدادي الدمشقي المروزي القرشي الثقفي الأسدي السلمي الخزاعي
التميمي الهمداني الأزدي المخزومي الغفاري الجهني الشافعي الطبري الواقدي البخاري الترمذي النسائي
البيهقي الحميدي الأعرج القطان الطويل الحذاء الشيباني الكلبي المدائني الطوسي الكليني الغزالي
""".split()
PLACES = """
مكة المدينة الكوفة البصرة الشام العراق اليمن مصر خراسان الطائف خيبر تبوك الحبشة دمشق بغداد حمص نجد
الحجاز واسط نيسابور الأندلس فارس البحرين نجران اليمامة الحديبية صنعاء الري
""".split()
CLANS = "تميم هاشم أمية أسد سليم عامر مخزوم النجار إسرائيل قريظة كنانة سعد".split()
BLESSINGS = {
    "man": ["رضي الله عنه", "رضي الله عنهما", "رحمه الله", "عليه السلام", *[""] * 9],
    "woman": ["رضي الله عنها", "رضي الله عنها", "", ""],
}
PROPHET = [
    *["رسول الله صلى الله عليه وسلم", "النبي صلى الله عليه وسلم"] * 4,
    *["رسول الله صلى الله عليه وآله", "النبي ﷺ", "رسول الله ﷺ", "نبي الله"],
]
OPENINGS = [*["حدثنا"] * 5, "حدثني", "أخبرنا", "وحدثني", "وقال", "أنبأنا", "وروى", "تابعه", "ورواه"]
LINKS = [
    *["عن"] * 9,
    *["حدثنا", "قال حدثنا"] * 3,
    *["أخبرنا", "قال أخبرنا", "قال حدثني", "أخبرني", "قال أخبرني", "حدثني", "قال سمعت"],
    *["أنه سمع", "سمعت", "عن أبيه عن", "عن أبيه عن جده عن", "يحدث عن", "قال قال", "مولى"],
    *["قال حدثني أبي عن", "حدثنا أبي حدثنا", "عن عمه", "أن", "عن رجل عن", "ح وحدثنا"],
]
REPORTS = [
    "قال قال {prophet} {saying}",
    "عن {prophet} قال {saying}",
    "أن {prophet} قال {saying}",
    "يقول سمعت {prophet} يقول {saying}",
    "قال كان {prophet} {deed}",
    "أنه رأى {prophet} {deed}",
    "أخبره أن {man} كان {deed}",
    "عن {woman} قالت كان {prophet} {deed}",
    "عن {woman} زوج {prophet} أنها قالت {saying}",
    "أن {woman} أخبرته أن {man} قال {saying}",
    "قال {story}",
    "قال {story}",
    "حدثه أنه قال {story}",
    "بهذا",
    "مثله",
    "نحوه وزاد فيه {saying}",
]
SAYINGS = """
من أصلح سريرته أصلح الله علانيته|لا يحل لرجل أن يأخذ متاع أخيه بغير إذنه|اللهم اغفر لنا وارحمنا
إذا حضرت الصلاة فليتوضأ أحدكم ثم ليستقبل القبلة|ما من عبد يتصدق بصدقة إلا كتب له أجرها
ألا أدلكم على عمل يقربكم من الجنة ويباعدكم من النار|ويل لمن ظلم أجيرا أو منع سائلا
يا أيها الناس اتقوا ربكم وصلوا أرحامكم|إن الشيطان ليفرح بغفلة ابن آدم|سبحان الله وبحمده
والذي نفسي بيده لتسألن عن هذا يوم القيامة|ليس على المسافر جمعة ولا على المريض صوم
أطعموا المسكين وابن السبيل ولا تردوا اليتيم|إن الله تعالى يحب العبد إذا عمل خيرا أخفاه
نزل جبريل بالوحي فقرأ عليه آيات من القرآن|فإن لم تجد فصم ثلاثة أيام|ارجع فأحسن وضوءك
لا تبيعوا التمر حتى يطيب ولا الحب حتى يشتد|هل عندك شيء|اذهب فأطعمه أهلك|لا إله إلا الله
"""
DEEDS = """
يصلي ركعتين بعد المغرب في بيته|يخطب على المنبر يوم الجمعة|يتوضأ فيغسل يديه ويمسح رأسه
إذا سافر أقرع بين أصحابه|يصوم من شعبان ويعتكف في رمضان|يطوف بالبيت على راحلته
يقسم الغنائم بين المهاجرين والأنصار|يعود المريض ويتبع الجنازة|يقرأ في الفجر سورة طويلة
ينهى عن بيع الغرر|يكبر كلما ركع وسجد|جالسا في المسجد وحوله نفر من أصحابه
"""
STORIES = """
سألت {man} عن الوضوء فقال {saying}|دخلت على {woman} فقلت يا أم المؤمنين {saying}
كنا مع {man} في سفر فلما بلغنا {place} نزل فصلى|جاء رجل إلى {man} فقال {saying}
فقال {man} يا رسول الله {saying}|فقام {man} فحمد الله وأثنى عليه|قلت ل{man} {saying} قال نعم
خرج {man} و{man} إلى {place}|بعث {prophet} {man} إلى {place}|فقالت {woman} {saying}
كتب {man} إلى {man} وهو ب{place} أن {saying}|فقال له {man} {saying}|فقال يا {man} {saying}
ولما قدم {man} {place} بايعه أهلها|وفي هذه السنة مات {man} وولي {man} على {place}
ثم سار {man} من {place} في جيش عظيم فلقيه {man} فهزمه|وكان {man} يومئذ أميرا على {place}
تزوج {man} {woman} فولدت له غلاما|أتى رجل من بني {clan} فسأل عن الصدقة|رأيت {man} {deed}
وذهب {man} و{man} إلى جواز ذلك ومنعه {man}|وهو قول {man} وبه قال {man}|وكان {man} {deed}
قال {man} والصحيح أنه مكروه وليس بحرام|روى عنه {man} و{man} وغيرهما|فذكرت ذلك ل{man} فقال صدق
أخرجه {man} في كتاب الصلاة باب فضل الجماعة رقم {number}|جاء أعرابي فقال {saying}
فأرسلت إليه امرأة من الأنصار فأتاها|مررت ب{man} وهو {deed}|وقال {man} {saying}
قوله فانطلق أي ذهب مسرعا والمراد أنه لم ينتظر|فدعا بماء فشرب ثم ناوله غلاما عن يمينه
الوسق مكيال معروف جمعه أوسق وقيل هو حمل بعير|باب ما جاء في زكاة الإبل والغنم
فلما كان يوم الفتح أمر {man} فنادى في الناس|فأخبرني {man} أنه شهد ذلك مع {man} و{man}
"""


class Writer:
    """Draws sentences from the grammar, with a seeded generator."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._choices = {
            "prophet": PROPHET,
            "clan": CLANS,
            "saying": _alternatives(SAYINGS),
            "deed": _alternatives(DEEDS),
            "story": _alternatives(STORIES),
        }

    def sentence(self) -> tuple[list[str], list[str]]:
        """Return the words and tags of a report with its transmitters, or of a piece of prose."""
        pick = self._random.choice
        if self._chance(0.5):
            pattern = " ".join(["{story}"] * self._random.randint(1, 3))
        else:
            links = [pick(LINKS) + " {man}" for _ in range(self._random.randint(1, 4))]
            first = "{man} و{man} قالا" if self._chance(0.08) else "{man}"
            pattern = " ".join([pick(["", "{number}"]), pick(OPENINGS), first, *links, pick(REPORTS)])
        words: list[str] = []
        spans: list[Span] = []
        self._expand(pattern, words, spans)
        return words, tags_of(spans, len(words))

    def _expand(self, pattern: str, words: list[str], spans: list[Span]) -> None:
        pick = self._random.choice
        for item in pattern.split():
            clitic, _, slot = item.rstrip("}").partition("{")
            if not slot:
                words.append(item)
            elif slot == "number":
                words.append(str(self._random.randint(1, 10 ** self._random.randint(1, 4))))
            elif slot in self._choices:
                self._expand(pick(self._choices[slot]), words, spans)
            else:
                name = {"man": self._man, "woman": self._woman}.get(slot, lambda: pick(PLACES))()
                parts = re.sub("^لال(?=.)", "لل", clitic + name).split()
                kind = "LOC" if slot == "place" else "PERS"
                spans.append(Span(len(words), len(words) + len(parts), kind))
                words += parts + pick(BLESSINGS.get(slot, [""])).split()

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _given(self) -> str:
        pick = self._random.choice
        if self._chance(0.14):
            return f"{pick(['عبد'] * 6 + ['عبيد'])} {pick(DIVINE)}"
        return pick(MEN)

    def _father(self) -> str:
        return f"أبي {self._random.choice(SONS)}" if self._chance(0.15) else self._given()

    def _man(self) -> str:
        pick = self._random.choice
        teknym = f"{pick(['أبو', 'أبو', 'أبي', 'أبي', 'أبا'])} {pick(SONS)}"
        shape = self._random.random()
        if shape < 0.08:
            return pick(ORIGINS)
        if shape < 0.18:
            return f"ابن {self._father()}"
        name = teknym if shape < 0.36 else self._given()
        if shape < 0.2:
            name += f" {self._given()} بن {self._father()}"
        more = 0.12 if shape < 0.36 else 0.55
        while self._chance(more):
            name += f" {pick(['بن'] * 9 + ['ابن'])} {self._father()}"
            more = 0.2
        return f"{name} {pick(ORIGINS)}" if self._chance(0.1) else name

    def _woman(self) -> str:
        pick = self._random.choice
        name = f"أم {pick(MEN)}" if self._chance(0.25) else pick(WOMEN)
        return f"{name} بنت {self._father()}" if self._chance(0.25) else name


def _alternatives(block: str) -> list[str]:
    return re.split(r"[|\n]", block.strip())
