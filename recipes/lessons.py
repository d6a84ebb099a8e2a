"""Lessons in what the treebank lacks: foreign leaders, highland names, English, and words that overlap.

Labels are as in `respelling`.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from respelling import Tagged

from jvntagger.vietnamese.spelling import respell
from jvntagger.vietnamese.syllables import onset_and_rhyme

TITLES = "Thủ_tướng Tổng_thống Ngoại_trưởng Chủ_tịch Đại_sứ Quốc_vương Bộ_trưởng Tiền_đạo HLV".split()
COUNTRIES = """
    Mỹ Anh Pháp Đức Nga Lào Bỉ Áo Nhật_Bản Hàn_Quốc Trung_Quốc Ấn_Độ Thái_Lan Hà_Lan Ba_Lan Tây_Ban_Nha Thụy_Điển
    Malaysia Indonesia Singapore Philippines Campuchia Myanmar Brunei Australia New_Zealand Canada Mexico Brazil
    Argentina Chile Cuba Venezuela Italy Hungary Romania Bulgaria Serbia Ukraine Belarus Israel Iran Iraq Syria
    Palestine Qatar Pakistan Bangladesh Sri_Lanka Kazakhstan Nigeria Kenya Algeria NATO FIFA Google Apple Microsoft
""".split()
ENGLISH = """
    the the the the of of and and a a to to in in is is it that for was on are with as I you he she we they be at
    this have from or by not but what all were when your can there an each which do how their if will up about out
    many then them these so some her his my our would make like him into time has look more go see no way could
    people than first been who its now find long down day did get come made may part over new take only little work
    know place year live me back give most very after thing just name good man think say great where help through
    much before right too old any same tell want show also around small end put home read hand large must big high
    why ask went need house world school friend water money next last night morning should never always because
""".split()
APOSTROPHE_ONSETS = "HMKNDRB"
ENGLISH_LENGTHS = (3, 12)
COMMON_PAIR = 5


def is_foreign(syllable: str) -> bool:
    return syllable.isalpha() and not onset_and_rhyme(respell(syllable))


def with_titles(sentences: list[Tagged], rng: random.Random) -> Iterator[Tagged]:
    """Put a title and a country before a foreign name of two parts, as the news does."""
    for words, labels in sentences:
        for at, word in enumerate(words[1:], 1):
            parts = word.split("_")
            is_name = len(parts) == 2 and all(part.istitle() and is_foreign(part) for part in parts)
            if is_name and not labels[at - 1].startswith("N"):
                title = rng.choice(TITLES)
                added = ["Ny NOUN" if title.isupper() else "N NOUN", "Np PROPN"]
                start = rng.choice([at, max(0, at - 2)])
                yield (
                    [*words[start:at], title, rng.choice(COUNTRIES), *words[at : at + 3]],
                    [*labels[start:at], *added, *labels[at : at + 3]],
                )
                break


def with_apostrophes(sentences: list[Tagged], rng: random.Random) -> Iterator[Tagged]:
    """Give a name's last syllable an apostrophe, as in the Central Highlands: `Ea_Kar` becomes `Ea_H'kar`."""
    for words, labels in sentences:
        names = [at for at, word in enumerate(words) if labels[at].startswith("Np") and word.count("_") == 1]
        for at in names[:1]:
            first, last = words[at].split("_")
            name, start = (
                f"{first}_{rng.choice(APOSTROPHE_ONSETS)}'{rng.choice([last, last.lower()])}",
                max(0, at - 2),
            )
            yield [*words[start:at], name, *words[at + 1 : at + 3]], labels[start : at + 3]


def english(sentences: list[Tagged], count: int, rng: random.Random) -> Iterator[Tagged]:
    """Make sentences of common English words, and of the foreign ones in some text. Each is a token of its own."""
    found = sorted(
        {part for words, _ in sentences for word in words for part in word.split("_") if part.islower()}
    )
    rarer = [part for part in found if part.isascii() and len(part) > 4 and is_foreign(part)]
    for _ in range(count):
        words = [
            rng.choice(rng.choice([ENGLISH, ENGLISH, rarer])) for _ in range(rng.randint(*ENGLISH_LENGTHS))
        ]
        stop = ["."] * rng.randint(0, 1)
        yield [words[0].capitalize(), *words[1:], *stop], ["X X"] * len(words) + ["Mrk PUNCT"] * len(stop)


def overlapping(sentences: list[Tagged], count: int, rng: random.Random) -> Iterator[Tagged]:
    """Put two words side by side that hide a third, as `học_sinh học` hides `sinh_học`, by their frequencies.

    Real text has too few of these to teach a segmenter that such syllables are not all one word.
    """
    tokens = [word for words, _ in sentences for word in words if word.islower() and word.count("_") < 2]
    counts, starting, seconds = Counter(tokens), defaultdict(list), defaultdict(list)
    for word in counts:
        first, _, second = word.partition("_")
        starting[first].append(word)
        if second and counts[word] >= COMMON_PAIR:
            seconds[first].append(second)

    @cache
    def followers(last: str, is_alone: bool) -> tuple[list[str], list[int]]:
        words = [word for second in seconds[last] for word in starting[second] if "_" in word or not is_alone]
        return words, list(accumulate(map(counts.__getitem__, words)))

    pairs = [word for word in tokens if "_" in word]
    for word in rng.choices(pairs, k=count) + rng.choices(tokens, k=count // 4):
        words, totals = followers(word.rpartition("_")[2], "_" not in word)
        if words:
            before, after = (rng.choices(tokens, k=rng.randint(0, 2)) for _ in range(2))
            lesson = [*before, word, *rng.choices(words, cum_weights=totals), *after]
            yield lesson, ["X"] * len(lesson)
