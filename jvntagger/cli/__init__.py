"""The `jvntagger` command. Each subcommand is a module here, with `main(arguments) -> status`."""

from collections.abc import Sequence
from importlib import import_module

from jflexcrfs import __version__
from jflexcrfs.support.console import run_program
from jvntagger.cli.java import run_java_line

# Each command's summary and example. Its module is imported only when it runs.
COMMANDS = {
    "segment": ("join the syllables of raw Vietnamese into words", "segment news.txt"),
    "tag": ("segment raw Vietnamese and tag it", "tag news.txt --format conllu"),
    "tags": ("explain the tag set, in English and Vietnamese", "tags"),
    "train": ("train a tagger or a segmenter on a corpus", "train corpus.tsv --output my-model"),
    "evaluate": ("score a model against tagged text", "evaluate gold.tsv --model my-model"),
    "crossval": ("cross-validate on a corpus", "crossval corpus.tsv --folds 5"),
    "ner": ("find names in Arabic, or train a recogniser", "ner tag news.txt --format jsonl"),
    "valency": (
        "learn Persian verbs' complements from text",
        "valency extract corpus.txt --output frames.tsv",
    ),
    "serve": ("serve the taggers over HTTP, with a page", "serve --port 8000"),
}
JAVA_HELP = """\
JVnTagger's command lines work as they are, or with `java` changed to `jvntagger`:
  jvntagger -tagger maxent -modeldir model/maxent -inputdir inputdir
  jvntagger -mx512M -cp bin:lib/lbfgs.jar jvntagger.POSTagging -tagger crfs -modeldir DIR -inputfile FILE
  jvntagger jmaxent.Trainer -all -d DIR -o option.txt
  jvntagger jvntagger.service.TaggingService MODELDIR

Add --help after a command or a class name for its options."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    return run_program("jvntagger", _dispatch, arguments)


def _dispatch(arguments: list[str]) -> int:
    first = arguments[0] if arguments else "--help"
    if first in COMMANDS:
        status: int = import_module(f"{__name__}.{first}").main(arguments[1:])
        return status
    if first in ("--version", "-version"):
        print("jvntagger", __version__)
    elif first in ("--help", "-help", "-h", "help"):
        print("usage: jvntagger COMMAND [OPTIONS]\n")
        for name, (summary, example) in COMMANDS.items():
            print(f"  {name:<9} {summary}\n{'':14}jvntagger {example}")
        print(f"\n{JAVA_HELP}")
    else:
        return run_java_line(arguments)
    return 0 if arguments else 2
