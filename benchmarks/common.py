"""What the benchmarks share: measuring whole processes, printing rows, and reading real text."""

import lzma
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("JVNTAGGER_DATA") or ROOT.parent / "shared").absolute()  # The data folder.
JAVA = SHARED / "jvntagger"
PYTHON = [sys.executable]
JVNTAGGER = [*PYTHON, "-m", "jvntagger"]
PEERS = [*PYTHON, ROOT / "benchmarks/peers.py"]
WIKIPEDIA = SHARED / "plain/vi-wikipedia.txt.xz"
SYLLABLES_PER_WORD = 1.5  # More than real text has.

# A child's peak memory starts at its parent's, so a small process stands between.
_METER = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    """CPU seconds, user and system, and peak memory."""

    seconds: float
    megabytes: float = 0.0


def run_once(command: Sequence[object], **settings: str) -> Cost:
    """Measure a whole process, with more environment variables."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | settings
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    result = subprocess.run(
        [*PYTHON, "-c", _METER, *map(str, command)], env=environment, capture_output=True, text=True
    )
    if result.returncode:
        raise RuntimeError(f"{command} failed:\n{result.stderr[-2000:]}")
    return Cost(*map(float, result.stdout.split()))


def side_by_side(
    commands: Sequence[Sequence[object]], repeats: int = 5, before: Callable[[], object] = tuple
) -> list[Cost]:
    """Run commands in turn, after one round that warms the caches, and give each one's median cost."""

    def run(command: Sequence[object]) -> Cost:
        before()
        return run_once(command)

    rounds = [list(map(run, commands)) for _ in range(repeats + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def per_call(function: Callable[[str], object], texts: Sequence[str]) -> Cost:
    """Give the CPU time of one call on a text that the function has not met, once it has loaded its model."""
    function("Xin chào .")
    start = time.process_time()
    for text in texts:
        function(text)
    return Cost((time.process_time() - start) / len(texts))


def report(job: str, ours: Cost, peer: str = "", theirs: Cost | None = None) -> None:
    """Print a row of a Markdown table."""
    ratio = f"{theirs.seconds / ours.seconds:.1f}×" if theirs else ""
    print(f"| {job} | {_show(ours)} | {f'{peer} {_show(theirs)}' if theirs else ''} | {ratio} |", flush=True)


def treebank_folder(scratch: Path) -> Path:
    """Unpack the 142 `.seg` files."""
    with tarfile.open(JAVA / "treebank/folder.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "folder"


def paragraphs(syllables: int) -> Iterator[str]:
    """Yield so much of Vietnamese Wikipedia as people typed it, a paragraph at a time."""
    with lzma.open(WIKIPEDIA, "rt", encoding="utf-8") as stream:
        yield from _as_many(map(str.strip, stream), syllables)


def sentences(syllables: int) -> list[str]:
    """Give the same text a sentence at a time."""
    from jvntagger import sent_tokenize

    return [sentence for paragraph in paragraphs(syllables) for sentence in sent_tokenize(paragraph)]


def segmented_lines(words: int) -> Iterator[str]:
    """Yield its sentences with their words joined, starting again if it runs out.

    Another process segments them, so that this one remembers none of their words.
    """
    with tempfile.TemporaryDirectory() as scratch:
        path = write_lines(Path(scratch, "raw.txt"), sentences(int(words * SYLLABLES_PER_WORD)))
        output = subprocess.check_output([*JVNTAGGER, "segment", path], cwd=ROOT, encoding="utf-8")
    return _as_many(cycle(output.splitlines()), words)


def _as_many(lines: Iterable[str], tokens: int) -> Iterator[str]:
    for line in lines:
        if tokens <= 0:
            return
        tokens -= len(line.split())
        yield line


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    """Write a text file, and give its path."""
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(f"{line}\n" for line in lines)
    return path


def _show(cost: Cost) -> str:
    time_taken = f"{cost.seconds * 1e6:.0f} µs" if cost.seconds < 0.01 else f"{cost.seconds:.2f} s"
    return time_taken + (f", {cost.megabytes:.0f} MB" if cost.megabytes else "")
