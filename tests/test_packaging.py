"""What an installed copy must hold."""

import configparser


def test_every_package_is_listed(root):
    settings = configparser.ConfigParser()
    settings.read(root / "setup.cfg")
    found = {".".join(path.parent.relative_to(root).parts) for path in root.glob("j*/**/__init__.py")}
    assert set(settings["options"]["packages"].split()) == found | {"jvntagger.model"}


def test_every_model_has_a_card(root):
    assert [folder.name for folder in root.glob("model/*") if not (folder / "README.md").is_file()] == []
