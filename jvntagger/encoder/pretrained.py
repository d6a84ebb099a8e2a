"""Opening a pretrained encoder, from a folder or from the Hugging Face hub. No pickle or remote code is loaded."""

import logging
import os
from typing import Any

import huggingface_hub
import safetensors
import transformers

from jflexcrfs.support.console import say
from jflexcrfs.support.errors import FormatError

# What is fetched: the settings, the tokenizer and the weights.
WANTED = ["config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "model*.safetensors*"]


def open_pretrained(name: str, revision: str | None) -> tuple[Any, Any]:
    """Give an encoder and its tokenizer."""
    folder = name if os.path.isdir(name) else _fetched(name, revision)
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        encoder = transformers.AutoModel.from_pretrained(folder, use_safetensors=True, **safely)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    except (OSError, ValueError, safetensors.SafetensorError) as error:
        raise FormatError(
            f"{name}: this is no encoder with safetensors weights: {_first_line(error)}"
        ) from None
    if encoder.config.is_encoder_decoder or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise FormatError(f"{name}: this is no token encoder with its tokenizer")
    encoder.pooler = None
    return encoder, tokenizer


def _fetched(name: str, revision: str | None) -> str:
    """Give the folder of an encoder in the hub's cache, which is filled if need be."""
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would report each retry.
    try:
        weights = huggingface_hub.try_to_load_from_cache(name, "model.safetensors", revision=revision)
        if isinstance(weights, str):
            return os.path.dirname(weights)
        files = huggingface_hub.snapshot_download(
            name, revision=revision, allow_patterns=WANTED, dry_run=True
        )
        if size := sum(file.file_size or 0 for file in files if file.will_download):
            say(f"Downloading the encoder {name}, {size / 1e6:,.0f} MB, once.")
        return huggingface_hub.snapshot_download(name, revision=revision, allow_patterns=WANTED)
    except Exception as error:  # The hub's errors, and those of its transport, have no common base.
        raise OSError(
            f"{name}: this is no folder, and the Hugging Face hub did not give it ({_first_line(error)}); "
            "without a network, name a copy of it with --encoder DIR"
        ) from None


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
