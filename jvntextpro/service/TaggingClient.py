"""JVnTextPro's `jvntextpro.service.TaggingClient`: the other end of its socket service."""

import sys

from jflexcrfs.support.console import run_program
from jvntagger.service import TaggingClient as tagger


class TaggingClient(tagger.TaggingClient):
    """The tagger's client, whose command ends its output with a line end."""

    name, ending = "jvntextpro.service.TaggingClient", "\n"


if __name__ == "__main__":
    sys.exit(run_program("TaggingClient", TaggingClient.main))
