"""Java's `Classification`: a jmaxent folder applied to predicates."""

import re
from collections.abc import Iterable, Sequence

from jflexcrfs.formats.folder import ModelFolder
from jflexcrfs.posteriors import label_marginals
from jflexcrfs.support.batching import batched
from jflexcrfs.support.reading import StrPath
from jmaxent.modelfile import parse_maxent

Context = str | Sequence[str]


class Classification:
    """Labels examples, each given as its predicates: a list, or one string with blanks between them."""

    def __init__(self, model_dir: StrPath) -> None:
        self.decoder = ModelFolder(model_dir).decoder(parse_maxent)
        self.labels = self.decoder.labels

    def classify(self, context: Context) -> str:
        """Give the best label for one example."""
        rows = [self.decoder.rows.get(name, 0) for name in _predicates(context)]
        return self.labels[int(self.decoder.weights.take(rows, 0).sum(axis=0).argmax())]

    def classify_many(self, contexts: Iterable[Context]) -> list[str]:
        """Give the best label for each of many examples, which is quicker than one by one."""
        batches = batched(map(_predicates, contexts), self.decoder.batch_tokens)
        return [label for labels in self.decoder.predict(batches) for label in labels]

    def probabilities(self, context: Context) -> dict[str, float]:
        """Give each label's probability for one example."""
        marginals = label_marginals(self.decoder.chain, self.decoder.scores([_predicates(context)]), [1])
        return dict(zip(self.labels, marginals[0].tolist(), strict=True))


def _predicates(context: Context) -> Sequence[str]:
    return re.findall(r"[^ \t\r\n]+", context) if isinstance(context, str) else context
