"""Twenty million tokens on one core, on two, and on two Dask workers."""

import hashlib
import os
import subprocess
import time
from pathlib import Path

import distributed
from common import JVNTAGGER, PYTHON, ROOT, Cost, report, run_once, segmented_lines, write_lines

TOKENS = 20_000_000


def main(scratch: Path) -> None:
    """Print the rows, in wall-clock time."""
    path, digests = write_lines(scratch / "large.seg", segmented_lines(TOKENS)), set()

    def timed(*flags: str) -> Cost:
        start = time.perf_counter()
        run_once([*JVNTAGGER, "-tagger", "crfs", "-inputfile", path, *flags])
        seconds = time.perf_counter() - start
        digests.add(hashlib.sha256((scratch / "large.seg.pos").read_bytes()).digest())
        (scratch / "large.seg.pos").unlink()
        return Cost(seconds)

    def dask(*arguments: str) -> subprocess.Popen[bytes]:
        shared = [
            "--host=127.0.0.1",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
            "--scheduler-file=address",
        ]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        return subprocess.Popen(
            [*PYTHON, "-m", "dask", *arguments, *shared],
            cwd=scratch,
            env=environment,
            stderr=subprocess.DEVNULL,
        )

    rounds = [(timed(), timed("-jobs", "2")) for _ in range(3)]
    one, two = (sorted(costs)[1] for costs in zip(*rounds, strict=True))
    report("20 million tokens, two processes", two, "one", one)
    cluster = [dask("scheduler", "--port=0"), dask("worker", "--nthreads=1", "--nworkers=2")]
    try:
        with distributed.Client(scheduler_file=scratch / "address", timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        report("20 million tokens, two Dask workers", timed("-scheduler", address), "two processes", two)
    finally:
        for process in reversed(cluster):
            process.terminate()
            process.wait()
    assert len(digests) == 1, "the outputs differ"
