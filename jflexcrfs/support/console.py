"""What every command does around its work: streams, signals, messages and the exit status."""

import errno
import gc
import io
import os
import signal
import stat
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from jflexcrfs.support.errors import FormatError, UsageError, describe

Command = Callable[[list[str]], int]

WIDTH = 79
WIPE = f"\r{' ' * WIDTH}\r"  # Not an escape code, which older Windows consoles would print.
QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
LARGEST_REUSED_BYTES = 30 << 20  # Just under the most that glibc allows.
ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4  # The mode in which a Windows console obeys escape codes.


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
        with _noticing_closed_pipe():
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
    # Text makes millions of short-lived lists and no cycles. Collecting seldom saves up to a tenth of the time.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Once glibc has seen a large block freed, it reuses smaller ones instead of asking the kernel for each; see
    # M_MMAP_THRESHOLD in mallopt(3). That saves 5% of the time of `crf -prd` and of tagging segmented text.
    bytes(LARGEST_REUSED_BYTES)


def say(message: str) -> None:
    """Print a line on standard error, over any progress line."""
    print(WIPE if sys.stderr.isatty() else "", message, sep="", file=sys.stderr, flush=True)


def narrate(text: str) -> None:
    """Print progress on standard output, as the old programs did. If nobody reads it, the work goes on."""
    try:
        print(text, end="", flush=True)
    except OSError:
        _drop_output()


def write_output(data: bytes) -> None:
    """Write to standard output at once. If its reader has gone, raise `BrokenPipeError` on every system."""
    with _noticing_closed_pipe():
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def shows_colour() -> bool:
    """Tell whether standard output is a terminal that obeys colour codes, and its user wants them."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and _enable_escape_codes()


def _enable_escape_codes() -> bool:
    """Ask a Windows console to obey escape codes, and tell whether it will. Other terminals always do."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


@contextmanager
def _noticing_closed_pipe() -> Iterator[None]:
    """Windows reports a closed pipe as an invalid argument. It does so for a bad file name too, but names it."""
    try:
        yield
    except OSError as error:
        is_unexplained = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
        if is_unexplained and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise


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
