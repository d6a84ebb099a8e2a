"""`python -m jvntagger` is the `jvntagger` command."""

import sys

from jvntagger.cli import main

if __name__ == "__main__":
    sys.exit(main())
