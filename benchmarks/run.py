"""Time every feature through every interface: `python benchmarks/run.py [NAME...]`.

It needs the `benchmark` extra, the data folder of docs/data.md in JVNTAGGER_DATA, a POSIX system and a quiet machine.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from common import ROOT

NAMES = (
    "tagging",
    "raw",
    "textpro",
    "encoder",
    "awkward",
    "training",
    "adapting",
    "tables",
    "ner",
    "valency",
    "services",
    "scaling",
)
COLUMNS = ("jvntagger", "beside", "speed ratio")  # Unless a benchmark has its own.


def main(names: list[str]) -> None:
    """Print a table for each benchmark."""
    if not set(names) <= set(NAMES):
        sys.exit(f"the benchmarks are {', '.join(NAMES)}")
    sys.path.insert(0, str(ROOT))
    # Calls timed in this process get one BLAS thread, as our commands give themselves. Whole processes, ours
    # and the peers', run as a user would run them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import_module("scipy.linalg")
    del os.environ["OPENBLAS_NUM_THREADS"]
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["JVNTAGGER_CACHE"] = os.path.join(scratch, "cache")
            benchmark = import_module(name)
            columns = (name, *getattr(benchmark, "COLUMNS", COLUMNS))
            print(f"\n| {' | '.join(columns)} |\n{'| --- ' * len(columns)}|", flush=True)
            benchmark.main(Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
