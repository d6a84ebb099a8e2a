"""A pretrained encoder with an adapter: tokens in, a row of label scores for each of their pieces out."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import peft
import safetensors.torch
import torch

from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.errors import FormatError
from jflexcrfs.support.text import Memo, composed
from jvntagger.encoder.adapter import Adapter
from jvntagger.encoder.pretrained import open_pretrained

RANK = 16
MAX_WINDOW = 256  # Attention costs the square of this, and wider windows label no better.
MAX_PIECES = 12  # Of one syllable or written word. The rest of a long address tells nothing more.
FINGERPRINT_ROWS = 64
READ_PIECES = {"cpu": 1024, "cuda": 16384}  # In one batch.

Pieces = tuple[int, ...]


class Window(NamedTuple):
    """Some pieces of a sentence that are read together, and those of them whose scores are kept."""

    pieces: Pieces
    kept: slice


def windows(pieces: Pieces, width: int) -> Iterator[Window]:
    """Cover a sentence with overlapping windows. Each piece is kept once, where it has context on both sides."""
    margin, start, done = width // 8, 0, 0
    while start + width < len(pieces):
        yield Window(pieces[start : start + width], slice(done - start, width - margin))
        done = start + width - margin
        start = done - margin
    yield Window(pieces[start:], slice(done - start, len(pieces) - start))


def fingerprint(encoder: Any) -> str:
    """Digest the signs of some embeddings, which are the same at any precision."""
    signs = encoder.get_input_embeddings().weight[:FINGERPRINT_ROWS] > 0
    return hashlib.sha256(signs.cpu().numpy().tobytes()).hexdigest()[:16]


def best_device() -> tuple[torch.device, torch.dtype]:
    """Choose a GPU if there is one, and bfloat16 where the hardware has it, which is four times as fast."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    features = torch.cpu.get_capabilities()
    has_bfloat = features.get("avx512_bf16") or features.get("amx_bf16")
    return torch.device("cpu"), torch.bfloat16 if has_bfloat else torch.float32


class Network(torch.nn.Module):
    """The encoder, its low-rank layers, and one linear layer that holds the heads side by side."""

    def __init__(self, encoder: Any, tokenizer: Any, heads: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.fingerprint = fingerprint(encoder)
        ends = accumulate(map(len, heads.values()))
        self.columns = {
            name: slice(end - len(heads[name]), end) for name, end in zip(heads, ends, strict=True)
        }
        layers = peft.LoraConfig(r=RANK, lora_alpha=RANK, target_modules="all-linear")
        self.encoder: Any = peft.LoraModel(encoder, layers, "default")
        self.heads = torch.nn.Linear(encoder.config.hidden_size, sum(map(len, heads.values())))
        self._tokenizer = tokenizer
        self._pieces = Memo(self._cut)
        framed = tokenizer("a", return_special_tokens_mask=True)
        first = framed.special_tokens_mask.index(0)
        last = len(framed.input_ids) - framed.special_tokens_mask[::-1].index(0)
        self._before, self._after = framed.input_ids[:first], framed.input_ids[last:]
        # RoBERTa's positions start at 2.
        positions = getattr(encoder.config, "max_position_embeddings", MAX_WINDOW) - 2
        self._width = min(MAX_WINDOW, positions) - len(self._before + self._after)

    @classmethod
    def of(cls, adapter: Adapter, source: str | None) -> "Network":
        """Merge an adapter into its encoder, or into the copy at `source`, ready to `read`."""
        name = source or adapter.encoder
        encoder, tokenizer = open_pretrained(name, adapter.revision if name == adapter.encoder else None)
        if fingerprint(encoder) != adapter.fingerprint:
            raise FormatError(
                f"{name}: this is not the encoder that the adapter was trained on, {adapter.encoder}"
            )
        network = cls(encoder, tokenizer, adapter.heads)
        try:
            network.load_state_dict(safetensors.torch.load(adapter.weights), strict=False)
        except (RuntimeError, safetensors.SafetensorError):
            raise FormatError(
                f"{name}: the adapter's weights are damaged, or do not fit this encoder"
            ) from None
        device, precision = best_device()
        network.encoder = network.encoder.merge_and_unload().to(precision)
        return network.to(device).eval()

    def read(self, sentences: Sequence[Pieces]) -> list[Floats]:
        """Give each sentence an array of scores, with a row for each piece."""
        with torch.inference_mode():
            return [
                rows.half().cpu().numpy()
                for rows in self(sentences, READ_PIECES[self.heads.weight.device.type])
            ]

    def cut(self, tokens: Sequence[str]) -> tuple[Pieces, list[int]]:
        """Give a sentence's pieces, and how many each token has. Joining syllables changes only the counts."""
        parts = list(map(self._pieces.__getitem__, tokens))
        return tuple(chain.from_iterable(parts)), list(map(len, parts))

    def forward(self, sentences: Sequence[Pieces], batch_pieces: int) -> list[torch.Tensor]:
        """Give each sentence a row of scores for each piece. Windows of like length are read together."""
        covers = [list(windows(pieces, self._width)) for pieces in sentences]
        waiting = sorted(
            {window.pieces for cover in covers for window in cover}, key=lambda one: (len(one), one)
        )
        scores: dict[Pieces, torch.Tensor] = {}
        while waiting:
            count = max(1, batch_pieces // len(waiting[-1]))
            scores.update(zip(waiting[-count:], self._read(waiting[-count:]), strict=True))
            del waiting[-count:]
        return [torch.cat([scores[pieces][kept] for pieces, kept in cover]) for cover in covers]

    def _read(self, batch: list[Pieces]) -> torch.Tensor:
        rows = [torch.tensor([*self._before, *pieces, *self._after]) for pieces in batch]
        numbers = torch.nn.utils.rnn.pad_sequence(rows, True, self._tokenizer.pad_token_id or 0)
        is_real = torch.arange(numbers.shape[1]) < torch.tensor(list(map(len, rows)))[:, None]
        device = self.heads.weight.device
        states = self.encoder(input_ids=numbers.to(device), attention_mask=is_real.to(device))[0]
        return self.heads(states[:, len(self._before) :].float()).float()

    def _cut(self, token: str) -> Pieces:
        parts = composed(token).replace("_", " ").split() or [token]
        found = self._tokenizer(
            [f" {part}" for part in parts], add_special_tokens=False, split_special_tokens=True
        )
        unknown = [self._tokenizer.unk_token_id or 0]
        return tuple(chain.from_iterable(pieces[:MAX_PIECES] or unknown for pieces in found.input_ids))
