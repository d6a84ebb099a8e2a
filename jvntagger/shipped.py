"""Where the shipped models are, and the file that marks any model folder."""

import os

TEMPLATE_FILE = "featuretemplate.xml"
TAGSETS = {"legacy": "crfs", "universal": "upos"}

_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def shipped_model(name: str) -> str:
    """Give the folder of a shipped model, such as `crfs`: inside an installed package, beside a checkout's."""
    installed = os.path.join(_PACKAGE, "model")
    return os.path.join(
        installed if os.path.isdir(installed) else os.path.join(os.path.dirname(_PACKAGE), "model"), name
    )
