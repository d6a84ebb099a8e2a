"""What every command does around its work: streams, signals, messages and the exit status."""

import gc
import io
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Sequence

from jflexcrfs.support.errors import FormatError, UsageError, describe

Command = Callable[[list[str]], int]

WIDTH = 79
WIPE = f"\r{' ' * WIDTH}\r"  # Not an escape code, which older Windows consoles would print.
QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2


def run_program(name: str, command: Command, arguments: Sequence[str] | None = None) -> int:
    """Run a command as the process's whole job, and turn what goes wrong into a line and a status."""
    tune_process()
    for attribute, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, attribute) is None:  # The stream was closed, or there is no console.
            setattr(sys, attribute, open(os.devnull, mode))  # noqa: SIM115
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.showwarning = lambda message, *_, **__: say(f"{name}: warning: {message}")
    try:
        status = command(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        _drop_output()
        return 141
    except KeyboardInterrupt:
        say(f"{name}: interrupted")
        return 130
    except MemoryError:
        say(f"{name}: out of memory")
        return 1
    except (FormatError, OSError) as error:
        say(f"{name}: {describe(error)}")
        return 2 if isinstance(error, UsageError) else 1
    finally:
        gc.freeze()  # Spares the interpreter a last collection of everything that was imported.


def tune_process() -> None:
    """Set up a process that does nothing but this project's work. Call it before NumPy is imported."""
    # The matrices are small, so BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Text makes millions of short-lived lists and no cycles.
    gc.set_threshold(1_000_000)
    # Once glibc has seen a block this large freed, it reuses each batch's memory instead of asking the kernel.
    bytes(30 << 20)


def say(message: str) -> None:
    """Print a line on standard error, over any progress line."""
    print(WIPE if sys.stderr.isatty() else "", message, sep="", file=sys.stderr, flush=True)


def narrate(text: str) -> None:
    """Print progress on standard output, as the old programs did. If nobody reads it, the work goes on."""
    try:
        print(text, end="", flush=True)
    except OSError:
        _drop_output()


def _drop_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Progress:
    """A line on a terminal that says how far a run is. Short runs and redirected streams show none."""

    def __init__(self) -> None:
        self._due = time.monotonic() + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._shown = False

    def __call__(self, message: str) -> None:
        if time.monotonic() >= self._due:
            print(WIPE + message[:WIDTH], end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + REDRAW_SECONDS, True

    def clear(self) -> None:
        """Wipe the line, so that other output starts on a clean one."""
        if self._shown:
            print(WIPE, end="", file=sys.stderr, flush=True)
            self._shown = False

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()
