"""Accuracy of Persian verb valency: python benchmarks/valency_accuracy.py DATA_FOLDER [PART...]

The parts are compounds, frames, further, rare and crossval; the default is all of them. DATA_FOLDER holds
corpus.tsv.xz, verbs.tsv, gold.tsv, gold-50.tsv, lexicon-frames.tsv, valency-lexicon.tsv, raw/ and ud/.
"""

import argparse
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jflexcrfs.evaluation import Score
from jflexcrfs.support.reading import read_lines
from jvntagger import valency
from jvntagger.formats.corpus import read_treebank
from jvntagger.persian.spelling import fold, normalise
from jvntagger.persian.stems import BECOMING
from jvntagger.persian.verb import FIND, identity
from jvntagger.valency import background
from jvntagger.valency.corpus import read_batches
from jvntagger.valency.counting import CountSettings, count_corpus, profiles_of
from jvntagger.valency.notation import INVENTORY, frame_name
from jvntagger.valency.patterns import Patterns

FOLDS = 5
RARE = range(10, 15)
GRID = {
    "adjunct_share": (0.25, 0.5, 1),
    "far": (0.01, 0.1, 1),
    "no_noun": (0.5, 1),
    "caution": (0, 0.5, 1, 1.5),
    "complement_odds": (1, 2, 4, 8),
    "core_odds": (2, 8),
    "omission": (0, 0.25, 0.5),
}
THRESHOLDS = (0.05, 0.075, 0.1, 0.15)


def compound_score(treebank: Path, verbs: Path | None) -> Score:
    """Score active compounds, as pairs of an element and a past stem in a sentence, against `compound:lvc`.

    "Become" verbs are left out. An element may match the treebank's form or its lemma. In verbs such as
    ادامه پیدا کردن the treebank's element is پیدا.
    """
    found = defaultdict(list)
    for verb, _, passive, _, line in valency.corpus_verbs(treebank, verbs=verbs):
        if verb.element and not passive and verb.past not in BECOMING:
            found[line].append((fold(FIND if verb.prefix == FIND else verb.element), fold(verb.past)))
    gold_count = matched = 0
    for line, rows in read_treebank(treebank):
        by_number = {row[0]: row for row in rows}
        gold: Counter[tuple[str, str]] = Counter()
        lemmas = {}
        for row in rows:
            head = by_number.get(row[6], row)
            is_active = head[3] in ("VERB", "AUX") and "Voice=Pass" not in head[5]
            if row[7] == "compound:lvc" and is_active and head[2] not in BECOMING:
                form, lemma, stem = (fold(normalise(word)) for word in (row[1], row[2], head[2]))
                lemmas[form] = lemma
                gold[lemma, stem] += 1
        gold_count += gold.total()
        matched += (gold & Counter((lemmas.get(word, word), stem) for word, stem in found[line])).total()
    return Score(gold_count, sum(map(len, found.values())), matched)


def other_verbs_frames(data: Path) -> dict[valency.Verb, set[str]]:
    """Give the lexicon without the scored verbs."""
    scored = valency.read_frames(data / "gold-50.tsv")
    frames = valency.read_frames(data / "lexicon-frames.tsv")
    return {verb: names for verb, names in frames.items() if verb not in scored}


def _rates(row: Score) -> str:
    return " / ".join(f"{rate:.1f}" for rate in row.rates)


def compounds(data: Path) -> Iterator[str]:
    """Score the verb finder."""
    for split, verbs in itertools.product(("dev", "test"), (data / "verbs.tsv", None)):
        row = compound_score(data / "ud" / f"fa_perdt-ud-{split}.conllu.xz", verbs)
        yield f"PerDT {split}, {'with' if verbs else 'without'} the list\t{_rates(row)}\t{row.gold} compounds"


def frames(data: Path) -> Iterator[str]:
    """Score each method on both gold files."""
    listed = {"corpus": data / "corpus.tsv.xz", "verbs": data / "verbs.tsv"}
    runs = {method: listed | {"method": method} for method in valency.METHODS}
    runs["known frames"] = listed | {"known_frames": other_verbs_frames(data)}
    runs["no list"] = {"corpus": data / "corpus.tsv.xz"}
    runs["raw text, no list"] = {"corpus": data / "raw"}
    for name, options in runs.items():
        lexicon = valency.extract(**options)
        scores = (_rates(valency.evaluate(lexicon, data / gold)) for gold in ("gold-50.tsv", "gold.tsv"))
        yield "\t".join([name, *scores])


def _counts(data: Path) -> Counter[valency.Verb]:
    rows = (line.split("\t") for _, line in read_lines(data / "verbs.tsv"))
    return Counter({valency.Verb.parse(name): int(count) for name, count in rows})


def further(data: Path) -> Iterator[str]:
    """Score the frames with a preposition beyond the seven, from raw text with no list."""
    counts, lexicon = _counts(data), valency.read_frames(data / "valency-lexicon.tsv")
    gold = {verb: names for verb, names in lexicon.items() if counts[verb] >= RARE.stop}
    row = valency.evaluate(valency.extract(data / "raw"), gold, further=True)
    yield f"{_rates(row)}\t{row.gold} frames of {len(gold)} verbs"


def rare(data: Path) -> Iterator[str]:
    """Score the lexicon's verbs that verbs.tsv counts 10 to 14 times. Nothing was tuned on them."""
    counts = _counts(data)
    gold = {verb: names for verb, names in other_verbs_frames(data).items() if counts[verb] in RARE}
    listed = {"corpus": data / "corpus.tsv.xz", "verbs": data / "verbs.tsv"}
    runs = {
        "background": listed,
        "em": listed | {"method": "em"},
        "raw text, no list": {"corpus": data / "raw"},
    }
    for name, options in runs.items():
        yield f"{name}\t{_rates(valency.evaluate(valency.extract(min_count=5, **options), gold))}\t{len(gold)} verbs"


def crossval(data: Path) -> Iterator[str]:
    """Choose the default method's constants and threshold on four fifths of the verbs, and score the rest."""
    wanted = CountSettings(valency.read_verbs(data / "verbs.tsv"))
    profiles = profiles_of(count_corpus(wanted, read_batches([str(data / "corpus.tsv.xz")])))
    rates = background.adjunct_rates(Patterns.of([profile.patterns for profile in profiles.values()]))
    gold = valency.read_frames(data / "gold-50.tsv")
    patterns = Patterns.of([profiles[identity(verb)].patterns for verb in gold])
    truth = np.array([[frame_name(frame) in names for frame in INVENTORY] for names in gold.values()])
    shares, tallies = {}, []
    for values in itertools.product(*GRID.values()):
        settings = background.Settings(**dict(zip(GRID, values, strict=True)))
        if values[:3] not in shares:
            shares[values[:3]] = background.frame_shares(patterns, rates, settings)
        scores = background.frame_scores(shares[values[:3]], patterns.totals, settings)
        for threshold in THRESHOLDS:
            kept = scores[:, : len(INVENTORY)] >= threshold
            tallies.append([truth.sum(axis=1), kept.sum(axis=1), (kept & truth).sum(axis=1)])
    table = np.array(tallies)
    results = []
    for seed in range(10):
        folds = np.random.default_rng(seed).permutation(len(gold)) % FOLDS
        total = np.zeros(3, int)
        for part in range(FOLDS):
            true, predicted, matched = table[:, :, folds != part].sum(axis=2).T
            total += table[np.argmax(matched / (true + predicted))][:, folds == part].sum(axis=1)
        results.append(Score(*total.tolist()).rates.f1)
    yield f"{len(table)} settings, 10 shuffles\tF {np.mean(results):.1f}, from {min(results):.1f} to {max(results):.1f}"


def main() -> None:
    """Print the figures of the chosen parts."""
    parts = {part.__name__: part for part in (compounds, frames, further, rare, crossval)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"unknown part {min(unknown)}")
    for name in options.parts or parts:
        print(f"# {name}")
        for line in parts[name](options.data):
            print(line, flush=True)


if __name__ == "__main__":
    main()
