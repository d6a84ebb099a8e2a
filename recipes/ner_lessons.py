"""Our own model-labelled sentences with names, and other spellings of them.

`text/LANGUAGE-names.txt` has sentences that a language model wrote, with their names in brackets.
`text/LANGUAGE-known.txt` has names that it listed, under their type and the kind of text that they suit.
`text/LANGUAGE-names.tsv` has only labels, which a language model gave to public text: a row names a file of
DATA/plain, a line of it, a stretch of that line, and the stretch of each name.
"""

import lzma
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from jvntagger.doc import OFFSETS, WORD, Doc
from jvntagger.ner.shipped import open_recognizer
from jvntagger.spans import Span, spans_of, tags_of
from jvntagger.vietnamese.spelling import without_marks

Labelled = tuple[list[str], list[str]]
Marked = tuple[str, list[Span]]  # A text, and spans of its characters.

TEXT = Path(__file__).with_name("text")
LANGUAGES = {"ar": "arabic", "vi": "vietnamese"}
DEVELOPMENT_LINES = 12  # The labels of every such line of a public file are held out.
UNMARKED_SHARE, CAPITALS_SHARE, LOWER_SHARE = 0.12, 0.03, 0.04
CONTEXTS, CONTEXT_WORDS = 3, 4  # How often a known name is shown, and with how many words on each side.
CLITICS = [*[""] * 7, "و", "و", "ب"]
PRONOUNS = ("tôi", "nó", "hắn", "chàng", "nàng", "tao", "họ", "ta")
KIN_TERMS = [*[""] * 9, *"anh anh chị chị em ông ông bà cô chú bác cậu bé thầy bạn cụ dì".split()]
FRAMES = (
    """
Tôi yêu X|Mình rất yêu X|Tôi thích X|Ai cũng mê X|Nhớ X ghê|Tạm biệt X|Xin chào X|Cảm ơn X|Đây là X|Quê tôi là X
Tôi ghét X vào mùa mưa|Bạn biết X không|Chúng ta cùng khám phá X|Họ rời X|Mẹ thăm X|Bún chả X rất ngon|Cà phê X
Món ăn X hơi cay|Thời tiết X hôm nay|Đêm X thật yên tĩnh|Con gái X|Đặc sản X|Du lịch X giá rẻ|Giao thông X ùn tắc
Bản đồ X|Giá nhà X tăng|Vé máy bay đi X|X ơi|X mưa to|X về đêm|X hôm nay nóng quá|X có gì chơi|Ảnh X xưa
""".strip()
    .replace("\n", "|")
    .split("|")
)
FRAME_USES = 30
GIVEN_NAMES = """
An Bảo Bình Châu Chi Cúc Cường Dung Dũng Duy Dương Đạt Đức Giang Hà Hải Hạnh Hằng Hiền Hiếu Hoa Hòa Hoàng Hồ Hồng Huệ
Hùng Huy Huyền Hưng Hương Khánh Khoa Kiên Lan Lâm Liên Linh Loan Long Ly Mai Minh My Nam Nga Ngân Nghĩa Ngọc Nhung Oanh
Phong Phúc Phương Quân Quang Quỳnh Sơn Tài Tâm Thanh Thành Thảo Thắng Thu Thủy Tiến Toàn Trang Trâm Trinh Trung Tú Tuấn
Tùng Tuyết Uyên Vân Việt Vinh Vũ Vy Xuân Yến
""".split()

_BRACKETED = re.compile(r"\[(PERS|LOC|ORG|MISC) ([^]]+)\]")


@cache
def plain_lines(data: Path, name: str) -> list[str]:
    """Read a file of public text."""
    with lzma.open(data / "plain" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        return file.read().split("\n")


def read_bracketed(path: Path, language: str) -> list[Labelled]:
    """Read a sentence from each line, with names written as `[LOC Hà Nội]`."""
    marked = []
    for line in filter(None, path.read_text("utf-8").splitlines()):
        text, *pieces = _BRACKETED.split(line)
        spans = []
        for kind, name, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            spans.append(Span(len(text), len(text) + len(name), kind))
            text += name + after
        marked.append((text, spans))
    return as_tokens(marked, language)


def written(language: str) -> list[Labelled]:
    """Give the sentences that were written for this project."""
    return read_bracketed(TEXT / f"{LANGUAGES[language]}-names.txt", language)


def rows(language: str) -> Iterator[tuple[str, int, int, int, list[Span]]]:
    """Yield the file, the line, the start, the end and the names of each labelled stretch."""
    for row in (TEXT / f"{LANGUAGES[language]}-names.tsv").read_text("utf-8").splitlines():
        name, line, start, end, *names = row.split("\t")
        spans = [Span(int(first), int(last), kind) for kind, first, last in map(str.split, names)]
        yield name, int(line), int(start), int(end), spans


def labelled(data: Path, language: str, *, development: bool = False, sources: str = "") -> list[Labelled]:
    """Give the public text that we have labels for, from the files whose names match `sources`."""
    marked = [
        (plain_lines(data, name)[line - 1][start:end], spans)
        for name, line, start, end, spans in rows(language)
        if (line % DEVELOPMENT_LINES == 0) == development and re.search(sources, name)
    ]
    return as_tokens(marked, language)


def as_tokens(marked: Sequence[Marked], language: str) -> list[Labelled]:
    """Cut texts into tokens. A name has each token that it touches."""
    doc = open_recognizer(None, language).cut(Doc([text for text, _ in marked]))
    sentences = []
    for words, offsets, (_, spans) in zip(doc.by_text(WORD), doc.by_text(OFFSETS), marked, strict=True):
        touched = [
            (np.flatnonzero((offsets[:, 0] < end) & (offsets[:, 1] > start)), kind)
            for start, end, kind in spans
        ]
        sentences.append(
            (words, tags_of((Span(at[0], at[-1] + 1, kind) for at, kind in touched), len(words)))
        )
    return sentences


def known_in_context(data: Path, language: str) -> list[Labelled]:
    """Put each known name in place of others of its type and of about its length. A family's ends a longer name."""
    places = defaultdict(list)
    for kind, sources in {"news": "khaleej|ntrex|vi-", "classical": "classical"}.items():
        for words, tags in labelled(data, language, sources=sources):
            for span in spans_of(tags):
                places[span.type, kind, span.end - span.start > 1].append((words, tags, span))
    pick, sentences = random.Random(0).choice, []
    for section in (TEXT / f"{LANGUAGES[language]}-known.txt").read_text("utf-8").split("# ")[1:]:
        header, *lines = section.splitlines()
        type, kind = header.split()
        names = dict.fromkeys(name.strip() for line in lines for name in line.split("|") if name.strip())
        for name, _ in as_tokens([(name, []) for name in names], language):
            for number in range(CONTEXTS):
                is_ending = kind == "family" and number > 0
                words, tags, (start, end, _) = pick(
                    places[type, kind.replace("family", "news"), is_ending or len(name) > 1]
                )
                new = [*words[start : end - 1], *name] if is_ending else list(name)
                if language == "ar" and not is_ending:
                    new[0] = pick(CLITICS) + new[0]
                low, high = max(0, start - CONTEXT_WORDS), end + CONTEXT_WORDS
                while tags[low].startswith("I-"):
                    low -= 1
                while high < len(tags) and tags[high].startswith("I-"):
                    high += 1
                labels = tags_of([Span(0, len(new), type)], len(new))
                sentences.append(
                    (words[low:start] + new + words[end:high], tags[low:start] + labels + tags[end:high])
                )
    return sentences


def everyday(data: Path) -> list[Labelled]:
    """Put names into spoken Vietnamese. In an encyclopaedia, so short a sentence is mostly the title of a work."""
    pick, sentences = random.Random(0).choice, []
    lines = [line for line in plain_lines(data, "vi-commonvoice") if line[1:].islower()]
    openers = {word for line in lines for word in line.split()[1:]} - set(map(str.lower, GIVEN_NAMES))
    places = [
        words[start:end]
        for words, tags in written("vi")
        for start, end, type in spans_of(tags)
        if type == "LOC"
    ]
    for words, tags in as_tokens([(line, []) for line in lines if line.split()[0].lower() in openers], "vi"):
        sentences.append((words, tags))
        for at in (at for at, word in enumerate(words) if word.lower() in PRONOUNS):
            title, name, type = pick(KIN_TERMS).split(), [pick(GIVEN_NAMES)], "PERS"
            if not title and pick([True, False]):
                name, type = pick(places), "LOC"
            if not (at and words[at - 1].lower() in ("chúng", "bọn", "tụi", *KIN_TERMS)):
                new = [*words[:at], *title, *name, *words[at + 1 :]]
                span = Span(at + len(title), at + len(title) + len(name), type)
                sentences.append(([new[0][0].upper() + new[0][1:], *new[1:]], tags_of([span], len(new))))
    for frame, _ in as_tokens([(frame, []) for frame in FRAMES], "vi") * FRAME_USES:
        at, name = frame.index("X"), pick(places)
        new = [*frame[:at], *name, *frame[at + 1 :], *pick(["", "", ".", ".", "!"])]
        sentences.append((new, tags_of([Span(at, at + len(name), "LOC")], len(new))))
    return sentences


def respelled(sentences: Sequence[Labelled]) -> list[Labelled]:
    """Copy a few Vietnamese sentences without their marks, in capitals, or in lower case."""
    draw = random.Random(0).random
    changes = [(without_marks, UNMARKED_SHARE), (str.upper, CAPITALS_SHARE), (str.lower, LOWER_SHARE)]
    return [
        (list(map(change, words)), tags)
        for change, share in changes
        for words, tags in sentences
        if draw() < share
    ]
