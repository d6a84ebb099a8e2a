"""Fixtures for the whole suite."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from jvntagger import ner

ROOT = Path(__file__).resolve().parent.parent
NAMED_DATA = os.environ.get("JVNTAGGER_DATA")
DATA = Path(NAMED_DATA or ROOT.parent / "shared").resolve()

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Keep the tests away from the user's cache and settings, and let child processes find the checkout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JVNTAGGER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PYTHONPATH", str(ROOT))
        patch.delenv("JVNTAGGER_EXACT", raising=False)
        patch.delenv("CLASSPATH", raising=False)
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of docs/data.md. Without it a test skips, unless JVNTAGGER_DATA names one that is not there."""
    if not DATA.is_dir():
        stop = pytest.fail if NAMED_DATA else pytest.skip
        stop(f"{DATA} is no folder; set JVNTAGGER_DATA to the data that docs/data.md lists")
    return DATA


@pytest.fixture(scope="session")
def run():
    """Run `python -m MODULE ARGUMENTS`, by default the `jvntagger` command, with UTF-8 text in and out."""

    def run(*arguments, module="jvntagger", stdin="", env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", module, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env=os.environ | (env or {}),
            timeout=240,
            **options,
        )

    return run


@pytest.fixture(scope="session")
def service():
    """Start a service command on a free loopback port, as a context that gives the process and the port."""

    @contextmanager
    def start(*arguments, module="jvntagger"):
        line = [sys.executable, "-m", module, *map(str, arguments)]
        with subprocess.Popen(line, stderr=subprocess.PIPE, encoding="utf-8") as process:
            try:
                announced = process.stderr.readline()
                assert re.match(r"Listening on (http://)?127\.0\.0\.1:", announced), announced
                yield process, int(announced.rpartition(":")[2])
                process.terminate()
                assert (process.stderr.read(), process.wait(60)) == ("", 0)
            finally:
                process.kill()

    return start


@pytest.fixture(scope="session")
def recognizer():
    return ner.Recognizer()


@pytest.fixture(scope="session")
def arabic(shared):
    return shared / "arabic"
