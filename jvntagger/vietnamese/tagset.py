"""JVnTagger's tags: what they mean, and the universal tag nearest to each."""

from typing import NamedTuple
from unicodedata import category

from jflexcrfs.support.text import composed
from jvntagger.doc import UNIVERSAL_TAGS
from jvntagger.vietnamese.spelling import respell


class Meaning(NamedTuple):
    """A tag, explained."""

    universal: str
    english: str
    vietnamese: str
    example: str


TAGS = {
    "N": Meaning("NOUN", "noun", "danh từ", "nhà, học sinh"),
    "Np": Meaning("PROPN", "proper noun", "danh từ riêng", "Hà Nội"),
    "Nc": Meaning("NOUN", "classifier", "danh từ chỉ loại", "con, chiếc"),
    "Nu": Meaning("NOUN", "unit", "danh từ đơn vị", "km, đồng"),
    "Ny": Meaning("NOUN", "abbreviated noun", "danh từ viết tắt", "UBND"),
    "Nb": Meaning("NOUN", "borrowed noun", "danh từ vay mượn", "taxi"),
    "V": Meaning("VERB", "verb", "động từ", "đi, làm việc"),
    "Vb": Meaning("VERB", "borrowed verb", "động từ vay mượn", "chat"),
    "A": Meaning("ADJ", "adjective", "tính từ", "đẹp, vui vẻ"),
    "P": Meaning("PRON", "pronoun", "đại từ", "tôi, này"),
    "L": Meaning("DET", "determiner", "định từ", "các, những"),
    "M": Meaning("NUM", "numeral", "số từ", "hai, 2025"),
    "Mb": Meaning("NUM", "borrowed numeral", "số từ vay mượn", ""),
    "R": Meaning("ADV", "adverb", "phụ từ", "đã, không"),
    "E": Meaning("ADP", "preposition", "giới từ", "của, trong"),
    "C": Meaning("SCONJ", "conjunction", "liên từ", "và, nếu"),
    "I": Meaning("INTJ", "interjection", "thán từ", "ôi"),
    "T": Meaning("PART", "particle", "trợ từ, tình thái từ", "nhé, ngay"),
    "S": Meaning("X", "bound morpheme", "yếu tố cấu tạo từ", "bất, vô"),
    "B": Meaning("X", "loan word", "từ vay mượn", "email"),
    "Y": Meaning("X", "abbreviation", "từ viết tắt", "WTO"),
    "X": Meaning("X", "unclassified", "từ không phân loại được", "như vậy"),
    "oOo": Meaning("X", "section divider", "dấu ngăn đoạn", ""),
    "Mrk": Meaning("PUNCT", "punctuation or symbol", "dấu câu, ký hiệu", ". , ?"),
}

# Universal tags make distinctions that the legacy ones leave to the word.
_BY_WORD = {
    **{("C", word): "CCONJ" for word in ("và", "hay", "hoặc", "cùng", "lẫn", "hay_là")},
    **{("V", word): "AUX" for word in ("là", "bị", "được", "phải", "có_thể", "cần", "nên", "muốn")},
}


def universal_tag(word: str, tag: str) -> str:
    """Give the universal tag nearest to a word's tag. A tag of neither set gives `X`."""
    if tag not in TAGS:
        return tag if tag in UNIVERSAL_TAGS else "X"
    if tag in ("C", "V"):
        return _BY_WORD.get((tag, respell(composed(word)).replace(" ", "_")), TAGS[tag].universal)
    return "SYM" if tag == "Mrk" and (word == "%" or category(word[0])[0] == "S") else TAGS[tag].universal
