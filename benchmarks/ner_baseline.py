"""The peer of the Arabic recogniser: python-crfsuite with the usual features, built for each token in Python.

    python benchmarks/ner_baseline.py train CORPUS MODEL
    python benchmarks/ner_baseline.py tag TEXT MODEL

Its features are those of the best baseline in the reference data's README, with the lists that our own
recipe is given.
"""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable

import pycrfsuite
from common import SHARED

from jflexcrfs.support.reading import read_lines
from jvntagger import ner
from jvntagger.arabic.classes import proclitic_lengths
from jvntagger.arabic.spelling import fold
from jvntagger.spans import spans_of, tags_of

DATA = SHARED / "arabic"
LISTS = [
    ("PERS", DATA / "gazetteers/wikidata-person-parts.tsv"),
    ("LOC", DATA / "gazetteers/geonames-cities.tsv"),
    *(
        (kind.upper(), DATA / f"gazetteers/anergazet/Aligned{kind}Gazetteer.txt")
        for kind in ("Pers", "Loc", "Org")
    ),
    *((kind.upper(), DATA / f"gazetteers/hkiri/{kind}.Ar.txt") for kind in ("Pers", "Loc", "Org")),
]
SETTINGS = {"c1": 0.05, "c2": 0.05, "max_iterations": 100, "feature.possible_transitions": True}


class LetterModel:
    """A smoothed model of letter 4-grams."""

    def __init__(self, words: Iterable[str]) -> None:
        self._grams = Counter(gram for word in words for gram in self._cut(word))
        self._histories = Counter(gram[:3] for gram in self._grams.elements())

    def __call__(self, word: str) -> float:
        return sum(
            math.log((self._grams[gram] + 0.1) / (self._histories[gram[:3]] + 4)) for gram in self._cut(word)
        )

    @staticmethod
    def _cut(word: str) -> list[str]:
        return [f"^^^{word}$"[at : at + 4] for at in range(len(word) + 1)]


class Features:
    """Turns a sentence into each token's predicates."""

    def __init__(self) -> None:
        self.lists = [ner.Gazetteer.read(kind, path) for kind, path in LISTS]
        self.lexicon = defaultdict(set)
        for _, line in read_lines(DATA / "morphology/camel-morph/lexicon.tsv"):
            _, stem, kind, gloss = line.split("\t")
            self.lexicon[fold(stem)].add(kind + "!" * gloss[:1].isupper())
        self.ordinary = {
            fold(word)
            for sentence in ner.read_entities(DATA / "ner/aqmar", report=lambda _: None)
            for word, tag in zip(sentence.words, sentence.tags, strict=True)
            if tag == "O"
        }
        self.names = self.lists[0].parts
        self.models = LetterModel(self.names), LetterModel(self.ordinary)

    def __call__(self, words: list[str]) -> list[list[str]]:
        forms = [fold(word) or "_" for word in words]
        hosts = [[form[cut:] for cut in proclitic_lengths(form)] for form in forms]
        stems = [form.removeprefix("و").removeprefix("ال") or form for form in forms]
        near = list(map(self._seen_from_next_door, forms, hosts, stems))
        codes = [f"{form in self.names:d}{form in self.ordinary:d}{form[:2] == 'ال':d}" for form in forms]
        padded, codes = ["<", "<", *forms, ">", ">"], ["<", *codes, ">"]
        rows = []
        for at, (word, form, stem) in enumerate(zip(words, forms, stems, strict=True)):
            row = ["bias", f"raw={word}", f"size={len(form)}", *(f"host={host}" for host in hosts[at])]
            row += [f"w{offset}={padded[at + 2 + offset]}" for offset in range(-2, 3)]
            row += [f"before={padded[at + 1]}|{form}", f"after={form}|{padded[at + 3]}"]
            row += [f"{size}{end}" for size in (1, 3, 4) for end in (f"<{form[:size]}", f">{form[-size:]}")]
            row += [
                f"g={f'^{stem}$'[low : low + size]}" for size in (2, 3) for low in range(len(stem) + 3 - size)
            ]
            row += [
                f"c{low}{high}={'|'.join(codes[at + low : at + high])}"
                for low, high in ((0, 2), (1, 3), (0, 3))
            ]
            for offset in range(max(-1, -at), min(2, len(words) - at)):
                row += [f"{offset}{value}" for value in near[at + offset]]
            rows.append(row)
        for number, gazetteer in enumerate(self.lists):
            for at, starts in enumerate(hosts):
                for end in range(min(at + 6, len(forms)), at, -1):
                    if any(" ".join([start, *forms[at + 1 : end]]) in gazetteer.names for start in starts):
                        for place in range(at, end):
                            rows[place].append(f"name{number}={place == at:d}{place == end - 1:d}")
                        break
        return rows

    def _seen_from_next_door(self, form: str, hosts: list[str], stem: str) -> list[str]:
        likeness = (self.models[0](stem) - self.models[1](stem)) // 2
        values = [f"stem={stem}", f"<{form[:2]}", f">{form[-2:]}", f"like={likeness}"]
        values += [f"class={kind}" for host in {*hosts, stem} for kind in self.lexicon.get(host, ())]
        for number, gazetteer in enumerate(self.lists):
            for host in hosts:
                if host in gazetteer.parts:
                    values += [
                        f"part{number}={host == form}",
                        f"uses{number}={math.log(gazetteer.parts[host], 3):.0f}",
                    ]
                    break
        return values


def main(mode: str, source: str, model: str) -> None:
    """Train on a corpus, or tag raw text."""
    features = Features()
    if mode == "train":
        trainer = pycrfsuite.Trainer(params=SETTINGS, verbose=False)
        for words, tags, *_ in ner.read_entities(source):
            trainer.append(features(words), tags_of(spans_of(tags), len(tags)))
        trainer.train(model)
        return
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    for _, line in read_lines(source):
        for words in ner.split_sentences(line):
            print(*map("{} {}".format, words, tagger.tag(features(words))), sep="\n", end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
