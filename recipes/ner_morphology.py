"""Rebuild the Arabic tokenisers and tagger: python recipes/ner_morphology.py DATA WORK [--output model/ner]

DATA is the folder of reference data. WORK keeps the teacher and its labels for another run. The word classes are those
of the shipped model. Every fifth sentence of PUD and every twelfth line of plain text are never trained on, and are
scored. With --development, a further fifth of PUD is held out and scored instead; the teacher never sees it.
"""

import argparse
import random
import shutil
import tempfile
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

import ner_morphology_teacher
import ner_openers
import ner_treebank
from ner_treebank import DEVELOPMENT, FOLDS, HELD_OUT, Word

from jflexcrfs.formats.manifest import MANIFEST_FILE, Manifest
from jvntagger import ner
from jvntagger.arabic.classes import CLASSES_FILE, WordClasses
from jvntagger.arabic.clitics import CliticSplitter, Cut
from jvntagger.arabic.morphology import NAME_TOKENIZER, TAGGER, TOKENIZER
from jvntagger.arabic.pos import ArabicTagger
from jvntagger.arabic.spelling import fold, normalize
from jvntagger.arabic.stage import ArabicStage
from jvntagger.doc import Sentence
from jvntagger.features import TemplateFile, window
from jvntagger.tasks import shipped_model

Sentences = Sequence[list[Word]]

LEXICON = "arabic/morphology/camel-morph/lexicon.tsv"
NAME_TEMPLATE = TemplateFile("", CliticSplitter.task, window("w affixes ends cuts classes lead", 0))
NAMES_TO_SPLIT, NAMES_TO_TAG = 9_000, 1_500
# The name علي, which folding makes one with a preposition, is shown so many times in the place of these.
ALI_LESSONS, GIVEN_NAMES = 250, ("محمد", "أحمد", "عمر", "عثمان", "الحسن", "الحسين", "خالد", "معاوية", "سعيد")
FOLDED_SHARE, DOTLESS_SHARE = 0.08, 0.04
# What a perfect verb takes: a conjunction before it, and after it a subject's ending and a pronoun.
CONJUNCTIONS = ([], [], ["ف"], ["ف"], ["و"])
ENDINGS = (*[[""]] * 6, ["ت"], ["ت"], ["وا"], ["", "ه"], ["", "هم"], ["و", "ه"], ["", "ني"])


def perfect_verbs(data: Path) -> list[str]:
    """Give the lexicon's verbs as a dictionary spells them."""
    rows = (line.split("\t") for line in (data / LEXICON).read_text("utf-8").splitlines())
    return sorted({normalize(row[0].partition("-")[0]) for row in rows if row[2:3] == ["verb_pv"]})


def inflected(verbs: Sequence[str], classes: WordClasses) -> Iterator[Word]:
    """Yield each verb that is in use with some clitics and ending, unless that spells a commoner word."""
    pick, known = random.Random(0).choice, set(verbs)
    for verb in verbs:
        frequency = classes.frequency(fold(verb))
        front, (ending, *pronoun) = pick(CONJUNCTIONS), pick(ENDINGS) if verb[-1] not in "ىاي" else [""]
        tags = ["PART" if one == "ف" else "CCONJ" for one in front] + ["VERB"] + ["PRON"] * len(pronoun)
        word = Word([*front, verb + ending, *pronoun], tags)
        is_other = word.spelling in known or classes.frequency(word.form) > frequency
        if frequency and len(verb) > 2 and (word.spelling == verb or not is_other):
            yield word


def in_context(
    words: Iterable[Word], sentences: Sentences, places: list[tuple[int, int]]
) -> list[list[Word]]:
    """Put each word between the neighbours of one of some `places`, which number a sentence and a word of it."""
    pick = random.Random(0).choice
    lessons = []
    for word in words:
        number, at = pick(places)
        lessons.append([*sentences[number][max(at - 1, 0) : at], word, *sentences[number][at + 1 : at + 2]])
    return lessons


def places_of(sentences: Sentences, tag: str, hosts: Container[str] | None = None) -> list[tuple[int, int]]:
    """Find the words that have some tag and, if any are given, one of some `hosts`."""
    return [
        (number, at)
        for number, words in enumerate(sentences)
        for at, word in enumerate(words)
        if tag in word.tags and (hosts is None or word.tokens[word.tags.index(tag)] in hosts)
    ]


def with_conjunctions(sentences: Sentences) -> Iterator[list[Word]]:
    """Put و before each word that has another proclitic, since the treebank seldom shows two together."""
    for words in sentences:
        for at, word in enumerate(words):
            if word.cut.proclitics == 1 and word.form[0] not in "وف":
                yield [*words[max(at - 1, 0) : at], Word(["و", *word.tokens], []), *words[at + 1 : at + 2]]


def respelled(sentences: Iterable[tuple[list[str], list[str]]]) -> Iterator[Sentence]:
    """Fold a few sentences, and take the dots from the final yeh of a few, as some writers do."""
    draw = random.Random(0).random
    for tokens, tags in sentences:
        if (chance := draw()) < FOLDED_SHARE:
            yield list(map(fold, tokens)), tags
        elif chance < FOLDED_SHARE + DOTLESS_SHARE:
            yield [token[:-1] + "ى" if token.endswith("ي") else token for token in tokens], tags
        else:
            yield tokens, tags


def train_part(
    task: type[ArabicStage],
    gold: Iterable[Sentence],
    taught: Iterable[Sentence],
    folder: Path,
    template: TemplateFile | None = None,
) -> None:
    """Train a stage that shares the word classes of the folder above it. `taught` sentences count less."""
    stage = task.untrained(template, {}, classes=ner.Morphology(folder.parent).classes)
    stage.fit(stage.examples(task.gold(gold), task.gold(taught)), task.options, None).save(folder)
    (folder / MANIFEST_FILE).unlink()  # The folder above describes its parts.


def train_tokenizer(gold: Sentences, taught: Sentences, folder: Path) -> None:
    """Train the stage that splits any word."""
    cuts = (
        [([word.form for word in words], [word.cut.label for word in words]) for words in sentences]
        for sentences in (gold, taught)
    )
    train_part(CliticSplitter, next(cuts), next(cuts), folder / TOKENIZER)


def train_tagger(gold: Sentences, taught: Sentences, folder: Path) -> None:
    """Train the tagger on tokens as the folder's tokeniser spells them."""
    morphology = ner.Morphology(folder)
    tokens = ([ner_treebank.tagged_tokens(words, morphology) for words in one] for one in (gold, taught))
    train_part(ArabicTagger, next(tokens), respelled(next(tokens)), folder / TAGGER)


def train_name_tokenizer(names: Sequence[Word], gold: Sentences, folder: Path) -> None:
    """Train the stage that finds the proclitics of a name's first word, which may be an ordinary noun."""
    nouns = [word for words in gold for word in words if word.tags[-1] in ("NOUN", "PROPN")]
    alone = [
        ([word.form], [Cut(word.cut.proclitics, 0).label])
        for word in [*names, *nouns]
        if word.form[0] in ner_openers.FIRST_LETTERS
    ]
    train_part(CliticSplitter, alone, [], folder / NAME_TOKENIZER, NAME_TEMPLATE)


def gold_sentences(data: Path, held_out: Container[int]) -> list[list[Word]]:
    """Give our classical sentences, and those of PUD but for some folds."""
    treebank = ner_treebank.read_treebank(data)
    kept = [words for number, words in enumerate(treebank) if number % FOLDS not in held_out]
    return kept + ner_treebank.read_classical(data)


def taught_sentences(data: Path, work: Path) -> list[list[Word]]:
    """Train the teacher's encoder and its template models, and let them label plain text."""
    gold, folder = gold_sentences(data, (DEVELOPMENT, HELD_OUT)), work / "templates"
    if not (folder / TAGGER).exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(shipped_model("ner"), CLASSES_FILE), folder)
        train_tokenizer(gold, list(with_conjunctions(gold)), folder)
        train_tagger(gold, [], folder)
    opinions = ner_morphology_teacher.opinions_of_plain_text(data, gold, work)
    return ner_morphology_teacher.labelled(opinions, ner.Morphology(folder))


def train_morphology(data: Path, work: Path, folder: Path, held_out: Container[int]) -> ner.Morphology:
    """Train the three stages into a folder that has the word classes."""
    taught, gold = taught_sentences(data, work), gold_sentences(data, held_out)
    gold += ner_treebank.read_written()
    names = ner_openers.openers(*ner_openers.count_names(data, work))
    train_name_tokenizer(names, gold, folder)

    text, verbs = [*gold, *taught], perfect_verbs(data)
    words = inflected(verbs, ner.Morphology(folder).classes)
    taught += in_context(words, text, places_of(text, "VERB", set(verbs)))
    named = in_context(random.Random(0).sample(names, NAMES_TO_SPLIT), text, places_of(text, "PROPN"))
    train_tokenizer(gold, [*taught, *named, *with_conjunctions(gold)], folder)
    ali = in_context([Word(["علي"], ["PROPN"])] * ALI_LESSONS, text, places_of(text, "PROPN", GIVEN_NAMES))
    train_tagger(gold, [*taught, *named[:NAMES_TO_TAG], *ali], folder)
    return ner.Morphology(folder)


def main() -> None:
    """Train, save and score."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--output", type=Path, default=shipped_model("ner"), help="a recogniser's folder")
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    held_out = [DEVELOPMENT, HELD_OUT] if options.development else [HELD_OUT]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(options.output / CLASSES_FILE, folder)
        train_morphology(options.data, options.work, Path(folder), held_out)
        shutil.copytree(folder, options.output, dirs_exist_ok=True)
    Manifest.describing(options.output, "ner", "ar").write(options.output)
    morphology = ner.Morphology(options.output)
    scored = {"PUD": ner_treebank.read_treebank(options.data)[held_out[0] :: FOLDS]}
    if not options.development:
        scored["classical"] = ner_treebank.read_classical(options.data, held_out=True)
    openers = ner_openers.read_openers(options.data, development=options.development)
    print(f"names: {ner_openers.score(openers, morphology):.2f}% of first words split right")
    for name, sentences in scored.items():
        split, tagged = ner_treebank.score(sentences, morphology)
        print(f"{name}: {split:.2f}% of words split right, {tagged:.2f}% of tokens tagged right")


if __name__ == "__main__":
    main()
