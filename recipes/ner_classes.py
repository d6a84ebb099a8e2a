"""Learn the table of Arabic word classes: python recipes/ner_classes.py DATA WORK [--output model/ner]

DATA is the data folder, and WORK keeps the encoders' outputs between runs. The table
has a line for each of wordfreq's commonest words. The open lists and AQMAR teach what kind of word each is
likely to be. ANERcorp and PUD are never read, so scores on any split of them owe the table nothing.
"""

import argparse
import lzma
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import ner_embeddings
import numpy as np
import torch
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import LogisticRegression

from jflexcrfs.support.arrays import Floats, Ints
from jflexcrfs.support.reading import read_lines
from jflexcrfs.writing import replacing
from jvntagger.arabic.classes import CLASSES_FILE, FIELDS, WordClasses, proclitic_lengths
from jvntagger.arabic.spelling import fold
from jvntagger.ner import read_entities
from jvntagger.ner.gazetteer import Gazetteer, own_gazetteers

# A stem must be this many times as common as the whole word before its first letter is taken for a clitic.
STEM_ODDS = 5
EPOCHS, BATCH = 4, 256
CREDIT = (
    "# Words and frequencies from wordfreq, by Robyn Speer. CC BY-SA 4.0. README.md has the other credits.\n"
)


def find_stems(frequencies: dict[str, float], forms: list[str]) -> tuple[Ints, Ints, list[str]]:
    """Give each form's frequency band, the length of its likely proclitics, and its stem."""
    bands = np.array([round(4 * math.log10(frequencies[form] * 1e9)) for form in forms])
    table = WordClasses(forms, np.stack([bands, 0 * bands], axis=1))
    clitics, stems = [], []
    for form in forms:
        hosts = table.hosts(form)
        odds = [frequencies.get(host, 0) * (STEM_ODDS if host == form else 1) for host in hosts]
        best = int(np.argmax(odds))
        clitics.append(proclitic_lengths(form)[best])
        stems.append(hosts[best])
    return bands, np.array(clitics), stems


def consult_lists(data: Path, stems: list[str]) -> tuple[dict[str, list[bool]], list[int]]:
    """Say which stems each open list has, and how many persons' names each is part of."""
    persons = Gazetteer.read("PERS", data / "gazetteers/wikidata-person-parts.tsv").parts
    cities = Gazetteer.read("LOC", data / "gazetteers/geonames-cities.tsv").names
    lands = Gazetteer.read("LOC", data / "gazetteers/cldr-places.tsv").names
    lexicon = defaultdict(set)
    for _, line in read_lines(data / "morphology/camel-morph/lexicon.tsv"):
        _, stem, kind, gloss = line.split("\t")
        lexicon["nationality" if kind == "adj" and gloss[:1].isupper() else kind].add(fold(stem))
    bare = [re.sub("^ال|(ة|ون|ين|ات)$", "", stem) for stem in stems]

    def is_verb(stem: str) -> bool:
        is_perfect = {stem, re.sub("(ت|وا|نا)$", "", stem)} & lexicon["verb_pv"]
        return bool(is_perfect) or (
            stem[0] in "يتن" and re.sub("(ون|وا)$", "", stem[1:]) in lexicon["verb_iv"]
        )

    listed = {
        "name": [stem in persons for stem in stems],
        "common name": [persons[stem] >= 4 for stem in stems],
        "place": [stem in cities or stem in lands for stem in stems],
        "proper": [stem in lexicon["noun_prop"] for stem in stems],
        "nationality": [stem in lexicon["nationality"] for stem in bare],
        "adjective": [stem in lexicon["adj"] for stem in bare],
        "verb": list(map(is_verb, stems)),
    }
    return listed, [persons[stem] for stem in stems]


def generalise(vectors: Floats, listed: Floats) -> Floats:
    """Give the log odds that a word like each one is in each list, by a network too small to recall them."""
    torch.manual_seed(0)
    inputs, targets = torch.tensor(vectors), torch.tensor(listed)
    layers = [torch.nn.Linear(inputs.shape[1], 256), torch.nn.GELU(), torch.nn.Linear(256, targets.shape[1])]
    network = torch.nn.Sequential(torch.nn.Dropout(0.1), *layers)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = EPOCHS * math.ceil(len(inputs) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(inputs)).split(BATCH):
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(
                network(inputs[batch]), targets[batch]
            ).backward()
            optimiser.step()
            schedule.step()
    return network.eval()(inputs).detach().numpy()


def entity_odds(data: Path, rows: dict[str, int], evidence: Floats) -> dict[str, Floats]:
    """Give each word's log odds of each entity type, learned from AQMAR's words and our own lists."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in read_entities(data / "ner/aqmar", report=lambda _: None):
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            votes[fold(word)][tag if tag == "O" else tag[2:5]] += 1
    for gazetteer in own_gazetteers():
        for name in gazetteer.names:
            votes[name][gazetteer.type[:3]] += 1
    labelled = {rows[form]: counts.most_common(1)[0][0] for form, counts in votes.items() if form in rows}
    teacher = LogisticRegression(C=0.03, max_iter=300).fit(evidence[list(labelled)], list(labelled.values()))
    chances = teacher.predict_proba(evidence).clip(1e-6, 1 - 1e-6)
    return dict(zip(teacher.classes_, np.log(chances / (1 - chances)).T, strict=True))


def cluster(vectors: Floats, count: int) -> Ints:
    """Cluster by direction. The centres are fitted to the commoner half of the words."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    means = MiniBatchKMeans(count, batch_size=4096, n_init=1, max_iter=10, random_state=0)
    return means.fit(vectors[: len(vectors) // 2]).predict(vectors)


def band(odds: Floats, low: int, high: int) -> Ints:
    """Round log odds down into a range, and count from its low end."""
    return np.floor(odds).clip(low, high).astype(int) - low


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--output", type=Path, default=Path("model/ner"))
    options = parser.parse_args()
    for folder in (options.work, options.output):
        folder.mkdir(parents=True, exist_ok=True)

    frequencies, spellings = ner_embeddings.vocabulary()
    forms = list(frequencies)[: len(spellings)]
    rows = {form: row for row, form in enumerate(forms)}
    views = ner_embeddings.describe(frequencies, spellings, options.work)
    bands, clitics, stems = find_stems(frequencies, forms)
    stem_rows = [rows[stem] for stem in stems]
    vectors = 8 * np.hstack(list(views.values()))
    vectors = np.hstack([vectors, vectors[stem_rows]])

    listed, name_counts = consult_lists(options.data / "arabic", stems)
    membership = np.array(list(listed.values()), np.float32).T
    likeness = generalise(vectors, membership)
    # A word is a name as often as it names people, against how often it is used at all.
    share = np.where(name_counts, np.log1p(name_counts) - 0.58 * bands[stem_rows] + 12, 0)
    evidence = np.column_stack([vectors, likeness / 2, 3 * membership, np.log1p(name_counts), share])
    odds = entity_odds(options.data / "arabic", rows, evidence.astype(np.float32))
    odds |= dict(zip(listed, likeness.T, strict=True))
    columns = {
        "frequency": bands,
        "clitics": clitics,
        "usage": cluster(views["usage"], 256),
        "topic": cluster(views["meaning"], 256)[stem_rows],
        "meaning": cluster(views["meaning"], 1024)[stem_rows],
        "paradigm": cluster(views["paradigm"], 64),
        "person": band(odds["PER"], -5, 3),
        "place": band(odds["LOC"], -5, 3),
        "organisation": band(odds["ORG"], -5, 3),
        "ordinary": band(odds["O"], -4, 4),
        "verb": band(odds["verb"] / 1.5, -3, 1),
        "adjective": band(np.maximum(odds["adjective"], odds["nationality"]) / 1.5, -3, 1),
    }
    table = np.column_stack([columns[field] for field in FIELDS]).tolist()
    lines = sorted("\t".join([form, *map(str, row)]) + "\n" for form, row in zip(forms, table, strict=True))
    with replacing(options.output / CLASSES_FILE) as stream:
        stream.write(lzma.compress("".join([CREDIT, *lines]).encode()))


if __name__ == "__main__":
    main()
