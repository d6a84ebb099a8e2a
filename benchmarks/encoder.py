"""`accurate=True` beside transformers' own pipeline on the same encoder. It needs the `neural` extra."""

import lzma
import time
from collections.abc import Callable
from pathlib import Path

from common import SHARED, Cost, report

SENTENCES = 300
PEER_BATCHES = (1, 16)


def main(_: Path) -> None:
    import torch
    import transformers

    from jvntagger import Pipeline
    from jvntagger.encoder.adapter import DEFAULT_ENCODER, PINNED_REVISIONS

    torch.set_num_threads(1)
    with lzma.open(SHARED / "plain/vi-ntrex.txt.xz", "rt", encoding="utf-8") as stream:
        texts = [line.strip() for line in stream if line.strip()][:SENTENCES]
    ours = Pipeline(accurate=True)
    cost = _timed(lambda: list(ours.pipe(texts)))
    job = f"{sum(len(text.split()) for text in texts):,} syllables"
    for precision in ("float32", "bfloat16"):
        peer = transformers.pipeline(
            "token-classification",
            DEFAULT_ENCODER,
            revision=PINNED_REVISIONS[DEFAULT_ENCODER],
            dtype=precision,
        )
        best = min(_timed(lambda size=size, peer=peer: peer(texts, batch_size=size)) for size in PEER_BATCHES)
        report(job, cost, f"its pipeline in {precision}", best)


def _timed(work: Callable[[], object]) -> Cost:
    start = time.process_time()
    work()
    return Cost(time.process_time() - start)
