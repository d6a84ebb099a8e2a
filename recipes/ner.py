"""Rebuild the shipped Arabic model: python recipes/ner.py DATA [--output model/ner] [--development]

DATA is the folder of Arabic corpora and lists. The word classes are those of the shipped model, which
`ner_classes.py` makes. Every fifth sentence of PUD and the test part of ANERcorp are never trained on.
With --development, a further fifth of PUD and the end of ANERcorp's training part are held out and scored.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import ner_classical
import ner_treebank
from ner_treebank import DEVELOPMENT, FOLDS, HELD_OUT

from jvntagger import ner
from jvntagger.arabic.classes import CLASSES_FILE
from jvntagger.arabic.clitics import CliticSplitter
from jvntagger.arabic.morphology import NAME_TOKENIZER, TAGGER, TOKENIZER
from jvntagger.arabic.pos import ArabicTagger
from jvntagger.arabic.spelling import fold
from jvntagger.arabic.stage import ArabicStage
from jvntagger.doc import Sentence
from jvntagger.ner.gazetteer import own_gazetteers
from jvntagger.tasks import shipped_model

DEVELOPMENT_SENTENCES = 687
CLASSICAL_SENTENCES = 400
LISTED_NAMES = 12_000
# Common names whose first letter could be taken for a clitic. Wikidata's list is mostly of Western ones.
LOOKALIKES = """
بشار باسم باسل بدر بدران بسام بطرس برهان بهاء بندر بديع بهجت بشرى بسمة بثينة بلقيس بدوي بركات باقر بابل بنها
وليد وائل وسام وحيد وسيم وديع وفاء وداد وردة وضاح وجدي وجيه وصفي وفيق وهبة ولاء وجدة
فاروق فارس فهد فهمي فوزي فتحي فادي فرج فريد فواز فلاح فاضل فدوى فاتن فراس فرحات
كمال كامل كريم كاظم كريمة كوثر كرم لطفي لطيف لطيفة ليث لؤي لبنى لمياء لقمان لبيد لينا
""".split()


def first_words(data: Path) -> list[str]:
    """Give words that open names, with the better known ones repeated."""
    files = ("wikidata-person-parts.tsv", "geonames-cities.tsv")
    listed = [list(ner.Gazetteer.read("", data / "gazetteers" / file).names)[:LISTED_NAMES] for file in files]
    known = [name for gazetteer in own_gazetteers() for name in gazetteer.names]
    known += map(
        fold,
        [
            *ner_classical.MEN,
            *ner_classical.WOMEN,
            *ner_classical.PLACES,
            "أبو",
            "أبي",
            "ابن",
            "عبد",
            *LOOKALIKES * 2,
        ],
    )
    names = [name for names in listed for name in names + names[: LISTED_NAMES // 10] * 3] + known * 9
    return [name.split()[0] for name in names if len(name) > 2]


def train_part(
    task: type[ArabicStage], sentences: Iterable[Sentence], folder: Path, morphology: ner.Morphology
) -> None:
    """Train a stage that shares the word classes of the folder above it."""
    stage = task.untrained(None, {}, classes=morphology.classes)
    stage.fit(stage.examples(task.gold(sentences)), task.options, None).save(folder)


def train_morphology(data: Path, folder: str, held_out: list[int]) -> ner.Morphology:
    """Train the tokenisers and the tagger, and score them on the first fold that is held out."""
    shutil.copy(Path(shipped_model("ner"), CLASSES_FILE), folder)
    morphology = ner.Morphology(folder)
    treebank = ner_treebank.read_treebank(data)
    sentences = [words for number, words in enumerate(treebank) if number % FOLDS not in held_out]
    names = first_words(data)
    named = ner_treebank.in_context(ner_treebank.behind_clitics(names[::2]), sentences)
    # The names of organisations and events often open with an ordinary noun.
    nouns = [word for words in sentences for word in words if word.tags[-1] in ("NOUN", "PROPN")]
    alone = [[word] for word in [*ner_treebank.behind_clitics(names), *nouns] if word.form[0] in "وفبلك"]
    for stage, examples in {
        TOKENIZER: [*sentences, *named, *ner_treebank.with_conjunctions(sentences)],
        NAME_TOKENIZER: alone,
    }.items():
        cuts = [([word.form for word in words], [word.cut.label for word in words]) for words in examples]
        train_part(CliticSplitter, cuts, Path(folder, stage), morphology)
    tokens = [ner_treebank.tagged_tokens(words, morphology) for words in sentences]
    train_part(ArabicTagger, tokens, Path(folder, TAGGER), morphology)
    split, tagged = ner_treebank.score(treebank[held_out[0] :: FOLDS], morphology)
    print(f"PUD: {split:.2f}% of words split right, {tagged:.2f}% of tokens tagged right")
    return morphology


def main() -> None:
    """Train, save and score."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--output", default=shipped_model("ner"))
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    news = ner.read_entities(options.data / "ner/anercorp/ANERCorp_CamelLab_train.txt")
    if options.development:
        news, gold = news[:-DEVELOPMENT_SENTENCES], news[-DEVELOPMENT_SENTENCES:]
    else:
        gold = ner.read_entities(options.data / "ner/anercorp/ANERCorp_CamelLab_test.txt")
    writer = ner_classical.Writer(seed=0)
    classical = [writer.sentence() for _ in range(CLASSICAL_SENTENCES)]
    with tempfile.TemporaryDirectory() as folder:
        held_out = [DEVELOPMENT, HELD_OUT] if options.development else [HELD_OUT]
        ner.train(
            [*news, *classical], options.output, morphology=train_morphology(options.data, folder, held_out)
        )
    scores = ner.evaluate(ner.Recognizer(options.output), gold)
    print(
        f"ANERcorp: F1 {scores.overall.f1:.2f}",
        *(f"{kind} {one.f1:.2f}" for kind, one in scores.by_type.items()),
    )


if __name__ == "__main__":
    main()
