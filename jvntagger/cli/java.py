"""Java command lines: options for the JVM, then the class that picks the program, then its arguments."""

from importlib import import_module

from jflexcrfs.support.errors import UsageError, excerpt
from jvntagger.POSTagging import SWITCHES, VALUED_FLAGS

DEFAULT_PROGRAM = "jvntagger.POSTagging"
PROGRAMS = (
    DEFAULT_PROGRAM,
    "jvnpostag.POSTagging",
    "jmaxent.Trainer",
    "jvntagger.service.TaggingService",
    "jvntagger.service.TaggingClient",
)
CLASS_PATH_OPTIONS = ("-cp", "-classpath", "--class-path", "-jar")
VALUED_JVM_OPTIONS = ("-p", "--module-path", "--add-modules", "--add-opens", "--add-exports", "--add-reads")


def run_java_line(arguments: list[str]) -> int:
    """Run the program that a line names, or the tagger if its flags come before any class name."""
    class_path, program, at = None, DEFAULT_PROGRAM, 0
    while at < len(arguments):
        argument = arguments[at]
        if not argument.startswith("-"):
            program, at = argument.replace("/", "."), at + 1
            break
        if argument.partition("=")[0].lstrip("-").lower() in VALUED_FLAGS + SWITCHES:
            break
        if argument in CLASS_PATH_OPTIONS:
            class_path = "".join(arguments[at + 1 : at + 2])
        elif argument.startswith("--class-path="):
            class_path = argument.partition("=")[2]
        at += 2 if argument in CLASS_PATH_OPTIONS + VALUED_JVM_OPTIONS else 1
    if program not in PROGRAMS:
        raise UsageError(
            f"{excerpt(arguments[at - 1])} is not a command or a known Java class; see jvntagger --help"
        )
    status: int = getattr(import_module(program), program.rpartition(".")[2]).main(arguments[at:], class_path)
    return status
