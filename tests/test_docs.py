"""The manual's examples run and give what it shows, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", PAGES[name].read_text("utf-8"))


@pytest.fixture
def home(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "python")])
def test_python_examples(name, home):
    (home / "example.py").write_text("\n".join(blocks(name, "python")), "utf-8")
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "example.py"], cwd=home, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_console_examples(name, home):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(name, "console"))):
        line = f'jvntagger() {{ "{sys.executable}" -m jvntagger "$@"; }}; {command}'
        assert (
            subprocess.check_output(line, shell=True, cwd=home, encoding="utf-8").strip() == shown.strip()
        ), command


@pytest.mark.parametrize("name", PAGES)
def test_links(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[name].read_text("utf-8")):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], (
                anchor
            )
