"""How a command is declared, and the one meaning of each option."""

import argparse
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.reading import STDIN, is_typed, local_path
from jvntagger.batch import Workers
from jvntagger.tasks import RECIPES, RECOGNIZERS, TAGSETS, TASKS

Arguments = argparse.Namespace
Run = Callable[[Arguments], int]


def _typed_file(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not path or len(name.split()) != 1:
        raise argparse.ArgumentTypeError(f"expected TYPE=FILE, such as PERS=people.txt, found {text!r}")
    return name, os.path.expanduser(path)


def value(metavar: str, help: str, **more: Any) -> dict[str, Any]:
    """Declare an option that takes a value."""
    return {"metavar": metavar, "help": help, **more}


def switch(help: str) -> dict[str, Any]:
    """Declare an option that is on or off."""
    return {"action": "store_true", "help": help}


def _files(help: str, metavar: str = "FILE", **more: Any) -> dict[str, Any]:
    return value(metavar, f"{help} (repeatable)", action="append", default=[], **more)


# The options that several commands have, under the titles that the help gives them.
OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "input": {
        "paths": value("PATH", "files or folders (default: standard input)", nargs="*"),
        "corpora": value("CORPUS", "word/TAG, two-column or CoNLL-U files, or folders", nargs="+"),
        "--encoding": value("NAME", "that of texts and corpora (default: UTF-8)", default="utf-8"),
        "--list-encoding": value("NAME", "that of lists (default: UTF-8, but --encoding for gazetteers)"),
        "--paragraphs": switch("join hard-wrapped lines, up to each blank line"),
        "--tokenized": switch("read one word a line, with blank lines between sentences, or a corpus"),
        "--column": value("NAME", "read this column of CSV, TSV or JSON Lines"),
        "--segmented": switch("the words are joined with _ already"),
        "--tags": {
            "choices": ("upos", "xpos"),
            "help": "the field of CoNLL-U (default: that of the model's tags)",
        },
    },
    "output": {
        "--output": value("DIR", "write a file for each input here, mirroring the folders"),
        "--confidence": switch("add the probability of each tag or name"),
        "--normalize": switch("write Vietnamese in NFC, with one placement of tone marks"),
        "--errors": switch("list each wrong token in its context"),
        "--json": switch("print the scores as JSON"),
        "--confusion": value("IMAGE", "draw a tagger's confusion matrix (needs the plot extra)"),
    },
    "models and lists": {
        "--model": value("DIR", "a model folder (default: the shipped one)"),
        "--lang": {"choices": RECOGNIZERS, "help": "the language of the names (default: by the script)"},
        "--accurate": switch(
            "add a pretrained encoder's scores, which is far slower (needs the neural extra)"
        ),
        "--encoder": value("DIR", "be --accurate with this copy of the encoder, in place of the hub's"),
        "--tagset": {"choices": TAGSETS, "help": "which shipped Vietnamese tagger (default: legacy)"},
        "--segmenter": value("DIR", "a segmenter's folder (default: the shipped one)"),
        "--dictionary": value("FILE", "a legacy model's dictionary, if it is not found"),
        "--words": _files("words to keep whole, one a line"),
        "--lexicon": _files("words to keep whole with their tags, or syllables to keep | apart"),
        "--predicted": value("FILE", "score this output of another tool, in place of a model"),
        "--gazetteer": _files("names of one type", "TYPE=FILE", type=_typed_file, dest="gazetteers"),
    },
    "training": {
        "--task": {"choices": TASKS, "help": "(default: that of the model, or else pos)"},
        "--recipe": {"choices": RECIPES, "default": "full", "help": "noor is the paper's (default: full)"},
        "--tagger": {"choices": ("crfs", "maxent"), "help": "(default: crfs)"},
        "--template": value("FILE", "a featuretemplate.xml, in place of the default"),
        "--options": value("FILE", "a FlexCRFs or jmaxent option file, in place of the defaults"),
        "--learn-from": _files("a dictionary or a word list, learned from but not kept"),
        "--adapt": value("MODEL", "start from this model (default: the shipped one)", nargs="?", const=True),
        "--teacher": value("DIR", "a model that labels the --text, for the new one to learn from"),
        "--text": value("PLAIN", "files or folders of raw text", nargs="+", action="extend"),
    },
    "large runs": {
        "--jobs": value("N", "worker processes; 0 is one a core (default: 1)", type=int, default=1),
        "--scheduler": value("ADDRESS", "work on this Dask cluster (needs the dask extra)"),
        "--resume": switch("skip the files whose output in --output is up to date"),
    },
}
# Where the manual gives an option of training another sense than it has in tagging.
KEPT_LISTS = {
    "dictionary": _files("words with their tags, which a tagger keeps"),
    "words": _files("words, which a segmenter keeps"),
}


class _Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line, like every other error."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


class Command(NamedTuple):
    """A function whose docstring describes it, the shared options that it takes, and its own."""

    run: Run
    shared: Sequence[str]
    own: dict[str, dict[str, Any]]

    def __call__(self, name: str, example: str, arguments: Sequence[str]) -> int:
        """Run a command line. A shared option that the command does not take has its default."""
        parser = _Parser(
            f"jvntagger {name}", description=self.run.__doc__, epilog=f"example: jvntagger {name} {example}"
        )
        own = {
            key if "nargs" in facts and "const" not in facts else "--" + key.replace("_", "-"): facts
            for key, facts in self.own.items()
        }
        for title, options in OPTIONS.items():
            group = parser.add_argument_group(title)
            for flag, facts in options.items():
                if flag in self.shared or flag in own:
                    group.add_argument(flag, **own.pop(flag, facts))
                elif flag.startswith("--"):
                    parser.set_defaults(
                        **{facts.get("dest", flag[2:].replace("-", "_")): facts.get("default")}
                    )
        for flag, facts in own.items():
            parser.add_argument(flag, **facts)
        return self.run(parser.parse_intermixed_args(arguments))


def command(shared: str = "", **own: dict[str, Any]) -> Callable[[Run], Command]:
    """Declare a command. An option of its own that has `nargs`, and no `const`, is positional."""
    return lambda run: Command(run, shared.split(), own)


def refuse_together(arguments: Arguments, *names: str) -> None:
    """Refuse two options of which one would undo the other."""
    if len(given := [name for name in names if getattr(arguments, name)]) > 1:
        first, second = (name.replace("_", "-").replace("gazetteers", "gazetteer") for name in given[:2])
        raise UsageError(f"--{second} is not allowed with --{first}")


def refuse_beside(arguments: Arguments, first: str, others: str) -> None:
    """Refuse each of some options beside the `first`."""
    for name in others.split():
        refuse_together(arguments, first, name)


def check_dictionary(arguments: Arguments, sources: Sequence[str]) -> None:
    """Refuse a --dictionary that is not among the `sources` of the model, which then has no use for it."""
    if arguments.dictionary and not any(
        os.path.isfile(path) and os.path.samefile(path, local_path(arguments.dictionary)) for path in sources
    ):
        raise UsageError("this model consults no --dictionary; to give words their tags, use tag --lexicon")


def list_encoding(arguments: Arguments, name: str = "") -> str:
    """Give the encoding of a list. Gazetteers are in that of the corpus, unless another is named."""
    return arguments.list_encoding or (arguments.encoding if name == "gazetteers" else "utf-8")


def list_files(arguments: Arguments) -> list[str]:
    """Give the files that the options name beside the inputs."""
    dictionaries = arguments.dictionary if isinstance(arguments.dictionary, list) else [arguments.dictionary]
    gazetteers = (path for _, path in arguments.gazetteers)
    return list(
        filter(
            None,
            [
                arguments.template,
                arguments.options,
                *dictionaries,
                *arguments.words,
                *arguments.lexicon,
                *arguments.learn_from,
                *gazetteers,
            ],
        )
    )


def workers_of(arguments: Arguments, paths: Sequence[str]) -> Workers:
    """Give the `mapper` that the options ask for. Typed lines are always answered here, at once."""
    workers = Workers(arguments.jobs, arguments.scheduler)
    return Workers() if any(map(is_typed, paths or [STDIN])) else workers
