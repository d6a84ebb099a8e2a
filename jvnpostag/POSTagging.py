"""JVnTextPro's `jvnpostag.POSTagging` command, which reads `.wseg` files."""

import sys
from typing import TYPE_CHECKING

import jvnpostag
from jflexcrfs.support.console import run_program
from jvntagger.POSTagging import POSTagging as JVnTaggerCommand

if TYPE_CHECKING:
    from jvntagger.legacy.taggers import POSTagger


class POSTagging(JVnTaggerCommand):
    """JVnTagger's command, with JVnTextPro's suffix and taggers."""

    input_suffix = ".wseg"

    @staticmethod
    def taggers() -> "dict[str, type[POSTagger]]":
        """Give the tagger for each name."""
        return {"crfs": jvnpostag.CRFTagger, "maxent": jvnpostag.MaxentTagger}


if __name__ == "__main__":
    sys.exit(run_program("jvntagger", POSTagging.main))
