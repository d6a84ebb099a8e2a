"""`jvntagger tags`."""

from jvntagger.cli.common import Parser
from jvntagger.vietnamese.tagset import TAGS


def main(arguments: list[str]) -> int:
    """Print the tag set."""
    Parser("jvntagger tags", description="Explain the tag set, in English and Vietnamese.").parse_args(
        arguments
    )
    for row in [
        ("tag", "UPOS", "English", "Tiếng Việt", "examples"),
        *((tag, *item) for tag, item in TAGS.items()),
    ]:
        print("{:<5}{:<7}{:<23}{:<26}{}".format(*row).rstrip())
    return 0
