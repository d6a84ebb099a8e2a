"""JVnTextPro's `jvntextpro.service.TaggingService`: its chain of steps on a TCP port."""

import sys
from collections.abc import Callable, Sequence

from jflexcrfs.support.console import run_program, say
from jflexcrfs.support.errors import UsageError
from jflexcrfs.support.flags import parse_flags
from jvntagger.service import TaggingService as tagger
from jvntextpro.program import STEP_SWITCHES, STEP_USAGE, open_chain

USAGE = f"""\
usage: jvntagger jvntextpro.service.TaggingService [-modeldir DIR] [-senseg] [-sentoken] [-wordseg] [-postag]
                 [OPTIONS]

Takes each request, UTF-8 text and a NUL byte, through the steps that are named.

{STEP_USAGE}
{tagger.SERVICE_USAGE}"""


class TaggingService(tagger.TaggingService):
    """The tagger's service, with the chain behind it."""

    usage = USAGE

    @staticmethod
    def parse(arguments: Sequence[str]) -> dict[str, str]:
        if not arguments:
            raise UsageError("name the steps, such as -senseg -sentoken -wordseg -postag; see -help")
        valued = ("modeldir", "dictionary", "release", "host", "port")
        return parse_flags(arguments, valued, (*STEP_SWITCHES, "exact"), strict=True)

    @staticmethod
    def load(flags: dict[str, str], class_path: str | None) -> Callable[[str], str]:
        chain = open_chain(flags, class_path)
        if notice := chain.mode_notice:
            say(notice)
        return chain.process


if __name__ == "__main__":
    sys.exit(run_program("TaggingService", TaggingService.main))
