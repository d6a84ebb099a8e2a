"""An adapter as it is stored: a few weights, and the name of the encoder that they belong to."""

import json
from importlib.util import find_spec
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger.features.folder import StageFolder

SETTINGS_FILE, WEIGHTS_FILE = "adapter.json", "adapter.safetensors"
DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
LARGE_ENCODER = "FacebookAI/xlm-roberta-large"
PINNED_REVISIONS = {
    DEFAULT_ENCODER: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    LARGE_ENCODER: "c23d21b0620b635a76227c604d44e43a9f0ee389",
}
LIBRARIES = ("torch", "transformers", "peft")


class Adapter(NamedTuple):
    """Low-rank changes to an encoder, and a head for each task, with that task's labels.

    `encoder` is a name on the Hugging Face hub, or a folder. `fingerprint` tells it from any other encoder
    of the same shape, with which the adapter would load and give nonsense.
    """

    encoder: str
    revision: str | None
    fingerprint: str
    heads: dict[str, list[str]]
    weights: bytes

    @classmethod
    def read(cls, folder: StageFolder) -> "Adapter":
        """Read the two files of an adapter."""
        settings, weights = folder.read(SETTINGS_FILE), folder.read(WEIGHTS_FILE)
        try:
            return cls(**json.loads(settings), weights=weights)
        except (ValueError, TypeError) as error:
            raise FormatError(f"{folder.locate(SETTINGS_FILE)}: the file is damaged: {error}") from None

    def files(self) -> dict[str, bytes]:
        """Give the content of the two files, by name."""
        settings = self._asdict()
        weights = settings.pop("weights")
        return {SETTINGS_FILE: json.dumps(settings, indent=1).encode() + b"\n", WEIGHTS_FILE: weights}


def check_extra() -> None:
    """Refuse to go on without the libraries that an encoder needs."""
    if not all(map(find_spec, LIBRARIES)):
        raise UsageError('an encoder needs the neural extra: pip install ".[neural]" in the checkout')
