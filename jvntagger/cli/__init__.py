"""The `jvntagger` command."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from jflexcrfs import __version__
from jflexcrfs.support.console import run_program
from jflexcrfs.support.errors import UsageError
from jvntagger.cli.java import run_java_line

# Each command's module, summary and example. It is the `@command` of its name there, imported only when it runs.
COMMANDS = {
    "segment": ("text", "join the syllables of raw Vietnamese into words", "news.txt"),
    "tag": ("text", "segment raw Vietnamese and tag it", "news.txt --format conllu"),
    "tags": ("text", "explain the tag set, in English and Vietnamese", ""),
    "train": ("learning", "train a model of any task on a corpus", "corpus.tsv --output my-model"),
    "evaluate": ("learning", "score a model against labelled text", "gold.tsv --model my-model"),
    "crossval": ("learning", "cross-validate on a corpus", "corpus.tsv --folds 5"),
    "ner tag": ("text", "find the names in Arabic or Vietnamese text", "news.txt --format jsonl"),
    "ner index": (
        "index",
        "list the names of texts or books, with their pages",
        "book.txt --output names.html",
    ),
    "ner train": (
        "learning",
        "train a recogniser",
        "train.txt --gazetteer PERS=people.txt --output my-model",
    ),
    "ner evaluate": ("learning", "score a recogniser", "test.txt --model my-model"),
    "ner columns": ("text", "show each step of the Noor system", "news.txt"),
    "valency extract": (
        "valency",
        "learn Persian verbs' complements from text",
        "corpus.txt --output frames.html",
    ),
    "valency evaluate": ("valency", "score frames against a lexicon", "frames.tsv gold.tsv --sweep"),
    "valency verbs": ("valency", "list each Persian verb of a text", "news.txt"),
    "serve": ("serve", "serve the taggers over HTTP, with a page", "--port 8000"),
}
HELP_FLAGS = ("--help", "-help", "-h", "help")
JAVA_HELP = """\
JVnTagger's and JVnTextPro's command lines work with `java` changed to `jvntagger`:
  jvntagger -tagger maxent -modeldir model/maxent -inputdir inputdir
  jvntagger -mx512M -cp bin:lib/lbfgs.jar jvntagger.POSTagging -tagger crfs -modeldir DIR -inputfile FILE
  jvntagger jvntextpro.JVnTextProTest -modeldir models -senseg -sentoken -wordseg -postag -input DIR
  jvntagger jmaxent.Trainer -all -d DIR -o option.txt
  jvntagger jvntagger.service.TaggingService MODELDIR

Add --help after a command or a class name for its options."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    return run_program("jvntagger", _dispatch, arguments)


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "--help"
    for size in (1, 2):
        if (name := " ".join(arguments[:size])) in COMMANDS:
            module, _, example = COMMANDS[name]
            return getattr(import_module(f"{__name__}.{module}"), name.replace(" ", "_"))(
                name, example, arguments[size:]
            )
    if family := [name for name in COMMANDS if name.startswith(f"{first} ")]:
        if not set(arguments[1:2]) & set(HELP_FLAGS):
            raise UsageError(
                f"one of {'|'.join(name.split()[1] for name in family)} is required; see jvntagger {first} --help"
            )
        _list_commands(f"{first} ", family)
    elif first in ("--version", "-version"):
        print("jvntagger", __version__)
    elif first in HELP_FLAGS:
        _list_commands("", COMMANDS)
        print(f"\n{JAVA_HELP}")
    else:
        return run_java_line(arguments)
    return 0 if arguments else 2


def _list_commands(family: str, names: Iterable[str]) -> None:
    print(f"usage: jvntagger {family}COMMAND [OPTIONS]\n")
    for name in names:
        _, summary, example = COMMANDS[name]
        print(f"  {name:<17} {summary}\n{'':22}jvntagger {name} {example}".rstrip())
