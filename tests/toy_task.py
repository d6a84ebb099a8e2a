"""A whole task that the package knows nothing of: is each word of English a number, or a plain word?

Run as a program, this is the `jvntagger` command with the task added.
"""

import sys

from jvntagger.cli import main
from jvntagger.features import Attribute, window
from jvntagger.stage import Stage
from jvntagger.tasks import TASKS


def first_character(word):
    return ("digit" if word[0].isdigit() else word[0].lower(),)


class NumberTagger(Stage):
    task, language = "numbers", "en"
    entries = window("first", -1, 0)

    def attributes(self):
        return {"first": Attribute(first_character)}


if __name__ == "__main__":
    TASKS["numbers"] = "toy_task:NumberTagger"
    sys.exit(main())
