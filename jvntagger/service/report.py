"""The report of marked text, which `--format html` writes and the site shows."""

from functools import partial

from jvntagger.formats.marked import html_failure, html_heading, html_paragraphs
from jvntagger.formats.page import PAGE_END, RIGHT_TO_LEFT, Markup, Sign, bar, key, name_signs, page_start
from jvntagger.formats.writers import Write, Writer
from jvntagger.ner.scripts import ARABIC, language_of
from jvntagger.ner.shipped import ShippedRecognizers
from jvntagger.ner.stage import EntityStage
from jvntagger.stage import Stage
from jvntagger.tasks import RECOGNIZERS
from jvntagger.vietnamese.tagset import TAGS

NAMES_TITLES = {"ar": "الأسماء في النص", "vi": "Tên riêng trong văn bản", "en": "Names · الأسماء · Tên riêng"}
TAGS_TITLE = "Tags"

_UNIVERSAL_MEANINGS = {
    "ADJ": ("adjective", "tính từ"),
    "ADP": ("preposition", "giới từ"),
    "ADV": ("adverb", "phụ từ"),
    "AUX": ("auxiliary", "trợ động từ"),
    "CCONJ": ("coordinating conjunction", "liên từ đẳng lập"),
    "DET": ("determiner", "định từ"),
    "INTJ": ("interjection", "thán từ"),
    "NOUN": ("noun", "danh từ"),
    "NUM": ("numeral", "số từ"),
    "PART": ("particle", "trợ từ"),
    "PRON": ("pronoun", "đại từ"),
    "PROPN": ("proper noun", "danh từ riêng"),
    "PUNCT": ("punctuation", "dấu câu"),
    "SCONJ": ("subordinating conjunction", "liên từ chính phụ"),
    "SYM": ("symbol", "ký hiệu"),
    "VERB": ("verb", "động từ"),
    "X": ("other", "từ khác"),
}


def report_writer(stage: Stage) -> Writer:
    """Give the writer of a whole page, with a key, each file's name, and a word on each file that failed."""
    languages = languages_of(stage)
    language = languages[0] if len(languages) == 1 else "en"
    title = NAMES_TITLES[language] if isinstance(stage, EntityStage) else TAGS_TITLE
    header = page_start(title, language=language) + key_bar(stage) + "\n"
    return Writer(paragraph_writer(stage), ".html", header, PAGE_END, html_heading, html_failure)


def paragraph_writer(stage: Stage) -> Write:
    """Give what writes the marked paragraphs."""
    return partial(html_paragraphs, partial(_language, stage.language))


def languages_of(stage: Stage) -> list[str]:
    """Give the languages that a stage reads."""
    return list(RECOGNIZERS) if isinstance(stage, ShippedRecognizers) else [stage.language]


def key_bar(stage: Stage) -> Markup:
    """Give the key to a stage's labels, which stays in sight."""
    if isinstance(stage, EntityStage):
        return bar(key(name_signs(stage.types, ["en", *languages_of(stage)])))
    return bar(key(_tag_sign(stage, tag) for tag in sorted(stage.labels)))


def _tag_sign(stage: Stage, tag: str) -> Sign:
    is_vietnamese = stage.language == "vi"
    if stage.has_universal_tags:
        english, vietnamese = _UNIVERSAL_MEANINGS[tag]
        return Sign(tag, f"{english} · {vietnamese}" if is_vietnamese else english, tag)
    if is_vietnamese and (known := TAGS.get(tag)):
        return Sign(tag, f"{known.english} · {known.vietnamese}", known.universal)
    return Sign(tag, kind=tag)


def _language(expected: str, text: str) -> str:
    """A text is shown as its script asks, whichever model read it. The script cannot tell Persian from Arabic."""
    found = language_of(text)
    return expected if found == ARABIC and expected in RIGHT_TO_LEFT else found
