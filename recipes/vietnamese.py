"""Rebuild the Vietnamese models: teachers label plain text, and the shipped students learn from it.

    python recipes/vietnamese.py DATA WORK [--held-out] [MODEL...]

DATA is the data folder. Teachers, labels and students are kept in WORK, and a run takes up where it stopped.
With --held-out, the students leave out the development and test articles, and are scored on them.
The choice of text hangs on how sentences are cut, and labels on the hardware, so a rebuilt model will differ
a little from the shipped one. The teachers use the shipped adapter; the model `adapter` trains another.
"""

import argparse
import random
import sys
import tarfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from lessons import english, overlapping, with_apostrophes, with_titles
from respelling import as_chat, unmarked

from jflexcrfs.formats.folder import MODEL_ARCHIVE
from jflexcrfs.formats.manifest import Manifest
from jvntagger import Pipeline, read_corpus, sent_tokenize
from jvntagger.distilling import model_labelled, plain_lines
from jvntagger.doc import TAG, Doc
from jvntagger.encoder.adapter import DEFAULT_ENCODER
from jvntagger.stage import JACKKNIFE_FOLDS, Stage, load_stage
from jvntagger.vietnamese.dictionary import read_dictionaries
from jvntagger.vietnamese.segmenter import STUDENT_OPTIONS, Segmenter, mended
from jvntagger.vietnamese.spelling import without_marks
from jvntagger.vietnamese.tagger import CRF_OPTIONS, Tagger
from jvntagger.vietnamese.tagset import universal_tag
from jvntagger.vietnamese.wordlist import read_words

Sentence = tuple[list[str], list[str]]

MODELS = ("segment", "crfs", "maxent", "upos")
OWN_TEXT = Path(__file__).parent / "text"
SMALL_TEXTS, LARGE_TEXTS = ("commonvoice", "ntrex", "xquad"), ("wikipedia", "law", "d2l-textbook")
TAG_LISTS = ("enwiktionary-pos.tsv", "frwiktionary-pos.tsv")
WORD_LISTS = (*TAG_LISTS, "enwiktionary-words.txt", "viwiktionary-words.txt")
BRACKETS = {"LBKT": "(", "RBKT": ")"}
# A sentence of a large text is labelled if this share of its pairs of syllables are common, and still wanted.
WANTED_SHARE, COMMON, ENOUGH = 0.25, 3, 3
SENTENCE_PAIRS = range(3, 81)
OWN_LABELLED_COPIES, OWN_PLAIN_COPIES = 12, 4
CHAT_EVERY, UNMARKED_EVERY, APOSTROPHES_EVERY = 6, 5, 40
ENGLISH_SENTENCES, OVERLAPS = 3000, 60_000
TEMPERATURES = [step / 20 for step in range(10, 50)]
TAGGER_OPTIONS = replace(CRF_OPTIONS, model_file=MODEL_ARCHIVE, sigma_square=0.25, min_weight=0.2)
SEGMENTER_OPTIONS = replace(STUDENT_OPTIONS, model_file=MODEL_ARCHIVE, sigma_square=1, min_weight=0.5)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def sentences_of(path: Path) -> list[Sentence]:
    corpus = read_corpus(path, report=lambda _: None)
    return [([mended(BRACKETS.get(word, word)) for word in one.words], one.tags) for one in corpus]


def letters(sentence: Sentence) -> str:
    """Give what a sentence has in common with its copy in another treebank."""
    return "".join(filter(str.isalpha, "".join(sentence[0]).lower()))


def without(sentences: list[Sentence], *others: list[Sentence]) -> list[Sentence]:
    held_out = {letters(one) for corpus in others for one in corpus}
    return [one for one in sentences if letters(one) not in held_out]


def informative(sentences: list[str]) -> Iterator[str]:
    """Yield the sentences that teach enough pairs of syllables which those before them have not."""
    pairs = [list(pairwise(sentence.lower().split())) for sentence in sentences]
    totals, seen = Counter(pair for some in pairs for pair in some), Counter[tuple[str, str]]()
    for sentence, some in zip(sentences, pairs, strict=True):
        wanted = [pair for pair in some if totals[pair] >= COMMON and seen[pair] < ENOUGH]
        if len(some) in SENTENCE_PAIRS and len(wanted) >= WANTED_SHARE * len(some):
            seen.update(wanted)
            yield sentence


def whole_folds(sentences: list[Sentence]) -> list[Sentence]:
    """Cut a list to a multiple of the folds, so that a sentence and its respelled copies fall in the same one."""
    return sentences[: len(sentences) - len(sentences) % JACKKNIFE_FOLDS]


def share_of(sentences: list[Sentence], every: int, first: int = 0) -> list[Sentence]:
    """Take one run of sentences in `every`, such that each stays in its fold."""
    return [one for at, one in enumerate(whole_folds(sentences)) if at // JACKKNIFE_FOLDS % every == first]


class Recipe:
    def __init__(self, data: Path, work: Path, held_out: bool) -> None:
        self.data, self.work, self.held_out = data, work, held_out
        lists = data / "vietnamese/wordlists"
        self.dictionary = read_dictionaries(lists / name for name in TAG_LISTS)
        self.words = read_words(lists / name for name in WORD_LISTS)
        self.own = sentences_of(OWN_TEXT / "vietnamese-labelled.txt")

    @cached_property
    def treebank(self) -> dict[str, list[Sentence]]:
        """Every tenth article is for the test, and every twentieth for development."""
        with tarfile.open(self.data / "jvntagger/treebank/as-distributed.tar.xz") as archive:
            archive.extractall(self.work / "treebank", filter="data")
        parts: dict[str, list[Sentence]] = {"train": [], "dev": [], "test": []}
        for number, path in enumerate(sorted(filter(Path.is_file, (self.work / "treebank").rglob("*")))):
            parts["test" if number % 10 == 0 else "dev" if number % 20 == 5 else "train"] += sentences_of(
                path
            )
        return parts

    @cached_property
    def universal(self) -> dict[str, list[Sentence]]:
        folder = self.data / "vietnamese/ud-vtb"
        parts = {name: sentences_of(folder / f"vi_vtb-ud-{name}.conllu") for name in self.treebank}
        return {"train": parts["train"] + parts["dev"], "test": parts["test"]}

    def kept(self, name: str, train: Callable[[], Stage]) -> Stage:
        if not (self.work / name).exists():
            say(f"Training {name}.")
            train().save(self.work / name)
        return load_stage(self.work / name)

    def adapter(self) -> None:
        """Fine-tune the shipped adapter, away from every held-out sentence of both treebanks."""
        from jvntagger.encoder.training import train_adapter

        rng, parts = random.Random(0), self.treebank
        gold = without(parts["train"], self.universal["test"])
        tagged = gold + self.own + [as_chat(*one, rng) for one in gold[::4] + self.own]
        tagged += [unmarked(*one, rng) for one in gold[1::4] + self.own]
        universal = without(self.universal["train"], parts["dev"], parts["test"], self.universal["test"])
        universal += [unmarked(*one, rng) for one in universal[::6]]
        atoms = [one[:2] for one in Segmenter.load().tokens(Doc.of(tagged))]
        adapter = train_adapter(DEFAULT_ENCODER, {"segment": atoms, "pos": tagged, "upos": universal}, say)
        (folder := self.work / "adapter").mkdir(exist_ok=True)
        for name, content in adapter.files().items():
            (folder / name).write_bytes(content)
        Manifest.describing(folder, "adapter", "vi").write(folder)

    def plain(self) -> list[str]:
        def sentences(names: Sequence[str]) -> list[str]:
            texts = ("\n".join(plain_lines([str(self.data / f"plain/vi-{name}.txt.xz")])) for name in names)
            return [sentence for text in texts for sentence in dict.fromkeys(sent_tokenize(text))]

        large = sentences(LARGE_TEXTS)
        random.Random(0).shuffle(large)
        return sentences(SMALL_TEXTS) + list(informative(large))

    def labelled(self, lines: list[str]) -> list[Sentence]:
        """Give text with the teachers' words, each labelled with a legacy tag, a space and a universal tag."""
        gold, universal = self.treebank["train"], self.universal["train"]
        segmenter = self.kept("teacher-segment", lambda: Segmenter.train(gold, words=self.words))
        corpora = []
        for name, corpus in (("teacher-crfs", gold), ("teacher-upos", universal)):
            tagger = self.kept(name, lambda corpus=corpus: Tagger.train(corpus, dictionary=self.dictionary))
            teacher = Pipeline(tagger, segmenter=segmenter, accurate=True)
            corpora.append(model_labelled(teacher, lines, self.work / "labels", say))
        tags = list(map(" ".join, zip(*(corpus[TAG] for corpus in corpora), strict=True)))
        return [one[:2] for one in Tagger.gold(corpora[0].with_columns({TAG: tags}))]

    @cached_property
    def taught(self) -> tuple[list[Sentence], list[Sentence]]:
        """The public text and our own, as the teachers label them."""
        return self.labelled(self.plain()), self.labelled(
            plain_lines([str(OWN_TEXT / "vietnamese-plain.txt")])
        )

    @cached_property
    def lessons(self) -> list[Sentence]:
        """The model-labelled text as it is written, as in chat and without marks, and what it lacks."""
        rng, (text, own) = random.Random(0), map(whole_folds, self.taught)
        own = own * OWN_PLAIN_COPIES + whole_folds(self.own) * OWN_LABELLED_COPIES
        lessons = text + own + [as_chat(*one, rng) for one in share_of(text, CHAT_EVERY) + own]
        lessons += [unmarked(*one, rng) for one in share_of(text, UNMARKED_EVERY, 1) + share_of(own, 2)]
        lessons += [*with_titles(text, rng), *with_apostrophes(text[::APOSTROPHES_EVERY], rng)]
        return lessons + list(english(text, ENGLISH_SENTENCES, rng))

    def student(self, name: str) -> Stage:
        rng = random.Random(0)
        if name == "upos":
            gold = self.universal["train"]
            lessons = [unmarked(*one, rng) for one in whole_folds(gold)]
            lessons += [(words, list(map(_universal, words, labels))) for words, labels in self.lessons]
        else:
            gold = self.treebank["train"] + (self.treebank["dev"] + self.treebank["test"]) * (
                not self.held_out
            )
            lessons = [
                respell(*one, rng) for respell in (as_chat, as_chat, unmarked) for one in whole_folds(gold)
            ]
            lessons += [
                (words, [label.partition(" ")[0] for label in labels]) for words, labels in self.lessons
            ]
        if name == "segment":
            lessons += overlapping(gold + self.taught[0], OVERLAPS, rng)
            return Segmenter.train(
                gold, options=SEGMENTER_OPTIONS, learn_from=self.words, model_labelled=lessons
            )
        kind = "maxent" if name == "maxent" else "crfs"
        tagger = Tagger.train(
            gold, tagger=kind, options=TAGGER_OPTIONS, learn_from=self.dictionary, model_labelled=lessons
        )
        return self.calibrated(tagger) if name == "upos" else tagger

    def calibrated(self, tagger: Tagger) -> Tagger:
        """Scale the weights so that the mean confidence is the accuracy on talks: every other sentence of TueCL."""
        talks = Doc.of(sentences_of(self.data / "vietnamese/ud-tuecl/vi_tuecl-ud-test.conllu")[::2])

        def gap(temperature: float) -> float:
            tags, confidences = tagger.labeller.plus(temperature=temperature).tag_with_confidence(
                talks.columns, talks.lengths
            )
            return abs(sum(confidences) - sum(map(str.__eq__, tags, talks[TAG])))

        draft = tagger.folder
        draft.model = replace(draft.model, weights=draft.model.weights / min(TEMPERATURES, key=gap))
        return Tagger(draft)

    def report(self, stage: Stage, part: list[Sentence]) -> str:
        """Score a model on some sentences as they are written, as in chat and without marks."""
        rng = random.Random(1)
        bare = [(list(map(without_marks, words)), tags) for words, tags in part]
        forms = {"clean": part, "chat": [as_chat(*one, rng) for one in part], "no marks": bare}
        return ", ".join(f"{name} {stage.score(form).headline:.2f}" for name, form in forms.items())


def _universal(word: str, label: str) -> str:
    return label.partition(" ")[2] or universal_tag(word, label)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", nargs="*", default=MODELS, help="adapter, or some of: %(default)s")
    parser.add_argument("--held-out", action="store_true")
    arguments = parser.parse_intermixed_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(arguments.data, arguments.work, arguments.held_out)
    for name in arguments.models:
        if name == "adapter":
            recipe.adapter()
            continue
        stage = recipe.kept(name + "-held-out" * arguments.held_out, lambda name=name: recipe.student(name))
        if name == "upos":
            print(name, "test:", recipe.report(stage, recipe.universal["test"]))
        elif arguments.held_out:
            print(
                name,
                *(f"{part}: {recipe.report(stage, recipe.treebank[part])}" for part in ("dev", "test")),
                sep="\n  ",
            )


if __name__ == "__main__":
    main()
