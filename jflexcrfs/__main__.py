"""`python -m jflexcrfs` is the `crf` command."""

import sys

from jflexcrfs.command import main

if __name__ == "__main__":
    sys.exit(main())
