"""Java command lines: options for the JVM, then the class or the jar that picks the program, then its arguments."""

import re
from importlib import import_module

from jflexcrfs.support.errors import UsageError, excerpt
from jflexcrfs.support.reading import local_path
from jvntagger.legacy.program import COMMON_FLAGS, COMMON_SWITCHES
from jvntagger.POSTagging import POSTagging

DEFAULT_PROGRAM = "jvntagger.POSTagging"
PROGRAMS = (
    DEFAULT_PROGRAM,
    "jvnpostag.POSTagging",
    "jmaxent.Trainer",
    "jvntagger.service.TaggingService",
    "jvntagger.service.TaggingClient",
    "jvnsensegmenter.JVnSenSegmenter",
    "jvntokenizer.JVnTokenizer",
    "jvnsegmenter.WordSegmenting",
    "jvntextpro.JVnTextProTest",
    "jvntextpro.service.TaggingService",
    "jvntextpro.service.TaggingClient",
)
# For a class that we lack: the command of the first pattern that is in its name, in lower case.
NEAREST = {
    "sensegmenter.*(train|feature)|maxent.*train": "jvntagger jmaxent.Trainer",
    "segment.*train|wordtrain": "jvntagger train --task jvnsegmenter",
    "crf.*train": "crf",
    "train": "jvntagger train",
    "client": "jvntagger jvntextpro.service.TaggingClient",
    "service|server": "jvntagger jvntextpro.service.TaggingService",
    "senseg|sentence": "jvntagger jvnsensegmenter.JVnSenSegmenter",
    "segment": "jvntagger jvnsegmenter.WordSegmenting",
    "token": "jvntagger jvntokenizer.JVnTokenizer",
    "postag|tagger": f"jvntagger {DEFAULT_PROGRAM}",
    "textpro": "jvntagger jvntextpro.JVnTextProTest",
    "": "jvntagger tag",
}
TAGGER_FLAGS = POSTagging.valued + COMMON_FLAGS + COMMON_SWITCHES
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path")
VALUED_JVM_OPTIONS = ("-p", "--module-path", "--add-modules", "--add-opens", "--add-exports", "--add-reads")
MAX_MANIFEST_BYTES = 1 << 20


def run_java_line(arguments: list[str]) -> int:
    """Run the program that a line names, or the tagger if its flags come before any class name."""
    class_path, program, at = None, DEFAULT_PROGRAM, 0
    while at < len(arguments):
        argument, value = arguments[at], "".join(arguments[at + 1 : at + 2])
        if not argument.startswith("-"):
            program, at = argument.replace("/", "."), at + 1
            break
        if _flag_name(argument) in TAGGER_FLAGS:
            break
        if argument == "-jar":
            class_path, rest = value, arguments[at + 2 :]
            if main_class := _program_of_jar(value, rest):
                program, at = main_class, at + 2
                break
        elif argument in CLASS_PATH_OPTIONS:
            class_path = value
        elif argument.startswith("--class-path="):
            class_path = argument.partition("=")[2]
        at += 2 if argument in ("-jar", *CLASS_PATH_OPTIONS, *VALUED_JVM_OPTIONS) else 1
    if program not in PROGRAMS:
        nearest = next(
            command for pattern, command in NEAREST.items() if re.search(pattern, program[:200].lower())
        )
        advice = f"the nearest command is `{nearest}`; " if "." in program or at > 1 else ""
        raise UsageError(
            f"{excerpt(program)} is not a command or a known Java class; {advice}see jvntagger --help"
        )
    status: int = getattr(import_module(program), program.rpartition(".")[2]).main(arguments[at:], class_path)
    return status


def _flag_name(argument: str) -> str:
    return argument.partition("=")[0].lstrip("-").lower()


def _program_of_jar(jar: str, rest: list[str]) -> str | None:
    """Give the jar's main class, or None if the rest of the line says what to run where the jar does not."""
    if rest and rest[0].replace("/", ".") in PROGRAMS:
        return None
    main_class = _main_class(jar)
    if main_class not in PROGRAMS and "tagger" in map(_flag_name, rest):
        return None
    if not main_class:
        raise UsageError(
            f"{jar}: there is no such jar with a Main-Class; write -cp {jar} CLASS in place of -jar"
        )
    return main_class


def _main_class(jar: str) -> str | None:
    import zipfile

    try:
        with zipfile.ZipFile(local_path(jar)) as archive, archive.open("META-INF/MANIFEST.MF") as stream:
            manifest = stream.read(MAX_MANIFEST_BYTES).decode("utf-8-sig", "replace")
    except Exception:  # zipfile passes on the errors of every decompressor.
        return None
    # A line that starts with a space continues the one before. Eclipse's jars name a loader, and then the class.
    lines = re.sub(r"\r\n?", "\n", manifest).replace("\n ", "").split("\n")
    fields = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    return fields.get("rsrc-main-class", fields.get("main-class", "")).replace("/", ".") or None
