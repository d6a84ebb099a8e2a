"""Describe common Arabic words as vectors, from which `ner_classes` learns their classes.

Needs `pip install torch transformers scikit-learn wordfreq`. Tagging and `ner train` need none of them.
"""

import math
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch
import transformers
import wordfreq
from sklearn.decomposition import PCA

from jflexcrfs.support.arrays import Floats
from jvntagger.arabic.spelling import fold, is_arabic

WORDS = 200_000
BATCH = 256
# Each encoder, the layers of it that are run, and the principal components that are kept.
ENCODERS = {
    "usage": ("FacebookAI/xlm-roberta-base", 7, 192),
    "meaning": ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 12, 128),
}
PREFIXES = ["ال", "و", "ب", "ل", "وال", "بال", "س", "ف", "ك", "م", "ت", "ي"]
SUFFIXES = ["ه", "ها", "هم", "ة", "ات", "ي", "ية", "ين", "ا", "وا", "ت", "نا"]


def vocabulary() -> tuple[dict[str, float], list[str]]:
    """Give every folded form's frequency, commonest first, and the usual spelling of the first `WORDS`."""
    frequencies: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, frequency in wordfreq.get_frequency_dict("ar", "large").items():
        if all(map(is_arabic, word)) and (form := fold(word)):
            frequencies[form] += frequency
            spellings.setdefault(form, word)
    ranked = dict(frequencies.most_common())
    return ranked, [spellings[form] for form in ranked][:WORDS]


def describe(frequencies: dict[str, float], spellings: list[str], work: Path) -> dict[str, Floats]:
    """Give three views of each word. The encoders' outputs take ten minutes, so they are kept in `work`."""
    views = {}
    for view, (encoder, layers, components) in ENCODERS.items():
        kept = work / f"{view}.npy"
        if not kept.exists():
            np.save(kept, _encode(spellings, encoder, layers))
        views[view] = _reduce(np.load(kept), components)
    paradigms = [_paradigm(form, frequencies) for form in list(frequencies)[:WORDS]]
    return views | {"paradigm": _reduce(np.array(paradigms), 48)}


def _encode(words: list[str], encoder: str, layers: int) -> Floats:
    pieces = transformers.AutoTokenizer.from_pretrained(encoder)(words)["input_ids"]
    model = transformers.AutoModel.from_pretrained(encoder, num_hidden_layers=layers, dtype=torch.bfloat16)
    by_length = defaultdict(list)
    for row, numbers in enumerate(pieces):
        by_length[len(numbers)].append(row)
    vectors = np.zeros((len(words), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for rows in by_length.values():
            for low in range(0, len(rows), BATCH):
                batch = rows[low : low + BATCH]
                states = model(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                vectors[batch] = states[:, 1:-1].float().mean(1).numpy()
    return vectors


def _paradigm(form: str, frequencies: dict[str, float]) -> list[float]:
    """Say which of a word's possible relatives exist, and how common they are. A name has few."""
    relatives = [prefix + form for prefix in PREFIXES] + [form + suffix for suffix in SUFFIXES]
    relatives += [form[1:], form[2:], form[3:], form[:-1], form[:-2]]
    relatives += [form[:-1] + "ته", form[:-1] + "ات", "ت" + form[1:], "ي" + form[1:]]
    own = frequencies[form]
    row = [math.log(own), len(form)]
    for relative in relatives:
        row += [1, math.log(frequencies[relative] / own)] if relative in frequencies else [0, 0]
    return row


def _reduce(vectors: Floats, components: int) -> Floats:
    """Keep the principal components, half whitened so that a few strong ones do not rule the clusters."""
    vectors = vectors.astype(np.float32)
    analysis = PCA(components, svd_solver="covariance_eigh")
    reduced = analysis.fit_transform((vectors - vectors.mean(0)) / (vectors.std(0) + 1e-6))
    reduced /= analysis.explained_variance_**0.25
    return reduced / np.sqrt((reduced**2).sum(1).mean())
