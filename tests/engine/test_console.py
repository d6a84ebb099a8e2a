"""Closed pipes and colour, on Windows as elsewhere."""

import ctypes
import subprocess
import sys
from types import SimpleNamespace

import pytest

from jflexcrfs.support.console import shows_colour

# A program whose standard output fails as a closed pipe does on Windows.
PROGRAM = """
import errno, io, os, sys
from jflexcrfs.support.console import run_program, write_output

class Closed(io.FileIO):
    def write(self, data):
        if os.path.samestat(os.fstat(1), pipe):
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)

def bad_name():
    raise OSError(errno.EINVAL, "Invalid argument", "*.txt")

def command(arguments):
    exec(arguments[0])
    return 0

pipe = os.fstat(1)
sys.platform, sys.stdout = "win32", io.TextIOWrapper(io.BufferedWriter(Closed(1, "w")))
sys.exit(run_program("name", command))
"""


@pytest.mark.parametrize(
    ("statement", "status", "message"),
    [
        ("print('left for the last flush')", 141, ""),
        ("print('x' * 100_000)", 141, ""),
        ("try: write_output(b'x')\nexcept BrokenPipeError: os._exit(7)", 7, ""),
        ("bad_name()", 1, "name: *.txt: Invalid argument\n"),
    ],
)
def test_a_closed_pipe_ends_quietly_on_windows(statement, status, message):
    result = subprocess.run([sys.executable, "-c", PROGRAM, statement], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, message)


@pytest.mark.parametrize(
    ("is_terminal", "no_colour", "platform", "obeys_codes", "expected"),
    [
        (True, "", "linux", False, True),
        (True, "1", "linux", True, False),
        (False, "", "linux", True, False),
        (True, "", "win32", True, True),
        (True, "", "win32", False, False),
    ],
)
def test_colour_is_shown_only_where_it_works(
    monkeypatch, is_terminal, no_colour, platform, obeys_codes, expected
):
    kernel = SimpleNamespace(GetConsoleMode=lambda *_: True, SetConsoleMode=lambda *_: obeys_codes)
    with monkeypatch.context() as patch:
        patch.setenv("NO_COLOR", no_colour)
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
        patch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: is_terminal, fileno=lambda: 1))
        patch.setattr(sys, "platform", platform)
        assert shows_colour() == expected
