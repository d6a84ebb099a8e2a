"""Fine-tuning an adapter."""

import os
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import peft.helpers
import safetensors.torch
import torch

from jflexcrfs.support.batching import batched
from jvntagger.encoder.adapter import PINNED_REVISIONS, Adapter
from jvntagger.encoder.network import Network, Pieces, best_device
from jvntagger.encoder.pretrained import open_pretrained

EPOCHS = 4
LEAST_STEPS = 100  # A small corpus is gone through more often.
BATCH_PIECES = 640
LEARNING_RATE, AT_WIDTH = 0.0012, 768  # The rate falls with the square of an encoder's width.
ADAPTED_LAYERS = 16  # The top ones. A deep encoder's lower layers are left alone, which saves time.
WARM_UP_SHARE = 0.05
LABEL_SMOOTHING = 0.02

Sentences = Iterable[tuple[Sequence[str], Sequence[str]]]


class _Target(NamedTuple):
    """What one head should say of a sentence: how many pieces each token has, and its label's number."""

    head: str
    sizes: list[int]
    labels: list[int]


def train_adapter(
    source: str,
    tasks: Mapping[str, Sentences],
    progress: Callable[[str], None],
    *,
    epochs: int = EPOCHS,
    start: Adapter | None = None,
) -> Adapter:
    """Fit the encoder at `source`, with a head for each task. Tasks share the sentences that they have in common.

    Training may go on from a `start`, whose heads and labels it keeps.
    """
    corpora = {name: list(sentences) for name, sentences in tasks.items()}
    heads = (
        start.heads
        if start
        else {
            name: sorted({label for _, labels in corpus for label in labels})
            for name, corpus in corpora.items()
        }
    )
    revision = PINNED_REVISIONS.get(source)
    encoder, tokenizer = open_pretrained(source, revision)
    torch.manual_seed(0)
    device, precision = best_device()
    encoder.set_attn_implementation("eager")  # On a CPU, its gradient takes a tenth of the fused one's time.
    network = Network(encoder.to(precision), tokenizer, heads).to(device)
    network.train(epochs > 1)  # Dropout is slow, and helps only with sentences that come again.
    lowest_adapted = encoder.config.num_hidden_layers - ADAPTED_LAYERS
    for name, weights in network.named_parameters():
        if (layer := re.search(r"\.(\d+)\.", name)) and int(layer[1]) < lowest_adapted:
            weights.requires_grad = False
    learned = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
    for weights in learned.values():
        weights.data = weights.data.float()
    if start:
        network.load_state_dict(safetensors.torch.load(start.weights), strict=False)
    targets: dict[Pieces, list[_Target]] = {}
    for name, corpus in corpora.items():
        for tokens, labels in corpus:
            pieces, sizes = network.cut(tokens)
            targets.setdefault(pieces, []).append(_Target(name, sizes, list(map(heads[name].index, labels))))

    batches = _batches(list(targets), epochs)
    optimizer = torch.optim.AdamW(
        learned.values(), LEARNING_RATE * min(1, AT_WIDTH / encoder.config.hidden_size) ** 2, fused=True
    )
    warm_up = WARM_UP_SHARE * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / len(batches))
    )
    with peft.helpers.disable_input_dtype_casting(network):
        for step, batch in enumerate(batches, 1):
            with torch.autocast(device.type, torch.bfloat16, enabled=precision == torch.bfloat16):
                scores = network(batch, 2 * BATCH_PIECES)
            loss = (
                torch.stack(
                    [
                        _loss(rows[:, network.columns[target.head]], target)
                        for pieces, rows in zip(batch, scores, strict=True)
                        for target in targets[pieces]
                    ]
                ).sum()
                / BATCH_PIECES
            )
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(learned.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            progress(f"encoder, step {step:,} of {len(batches):,}, loss {loss.item():.3f}")
    stored = safetensors.torch.save(
        {name: weights.detach().half().cpu() for name, weights in learned.items()}
    )
    return Adapter(
        os.path.abspath(source) if os.path.isdir(source) else source,
        revision,
        network.fingerprint,
        heads,
        stored,
    )


def _batches(sentences: list[Pieces], epochs: int) -> list[list[Pieces]]:
    """Give every epoch's batches, each of sentences of like length, in a shuffled order that is always the same."""
    shuffle = random.Random(0).shuffle
    batches: list[list[Pieces]] = []
    while epochs > 0 or len(batches) < LEAST_STEPS:
        shuffle(sentences)
        epoch = list(batched(sorted(sentences, key=len), BATCH_PIECES))
        shuffle(epoch)
        batches += epoch
        epochs -= 1
    return batches


def _loss(piece_scores: torch.Tensor, target: _Target) -> torch.Tensor:
    labels = torch.tensor(target.labels, device=piece_scores.device)
    return torch.nn.functional.cross_entropy(
        _means(piece_scores, target.sizes), labels, reduction="sum", label_smoothing=LABEL_SMOOTHING
    )


def _means(piece_scores: torch.Tensor, sizes: Sequence[int]) -> torch.Tensor:
    counts = torch.tensor(sizes, device=piece_scores.device)
    sums = piece_scores.new_zeros(len(sizes), piece_scores.shape[1])
    return sums.index_add(0, torch.repeat_interleave(counts), piece_scores) / counts[:, None]
