"""Fixtures for the valency tests."""

import pytest


@pytest.fixture(scope="session")
def sample(root):
    return root / "examples" / "persian" / "sample.txt"


@pytest.fixture(scope="session")
def persian(shared):
    return shared / "persian"


@pytest.fixture
def save(tmp_path):
    """Write a text, with its line ends as they are, and give its path."""

    def save(text, name="input.txt", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def columns(save):
    """Write sentences of `word/TAG` tokens as two columns, and give the path."""

    def columns(*sentences):
        return save("".join(text.replace(" ", "\n").replace("/", "\t") + "\n\n" for text in sentences))

    return columns
