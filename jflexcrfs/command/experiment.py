"""What the `crf` and `Trainer` commands share: a folder of data files, a log, and scoring on a test set."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.decoder import Decoder
from jflexcrfs.evaluation import Table, evaluate
from jflexcrfs.formats.folder import restamp
from jflexcrfs.formats.optionfile import OPTION_FILE
from jflexcrfs.model import Model
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Ints, bounds_of
from jflexcrfs.support.console import narrate
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.flags import parse_flags
from jflexcrfs.support.reading import local_path
from jflexcrfs.viterbi import best_labels
from jflexcrfs.writing import refuse_overwriting, staging

Log = Callable[[str], None]


class Invocation(NamedTuple):
    """A command line of the form `MODE -d DIR -o OPTIONFILE`."""

    mode: str
    folder: str
    option_file: str

    @classmethod
    def parse(cls, arguments: Sequence[str], modes: Sequence[str], usage: str) -> "Invocation | None":
        """Read the arguments, or print the usage and give None if they ask for help."""
        flags = parse_flags(arguments, ("d", "o"), modes)
        if "help" in flags:
            print(usage)
            return None
        chosen = [mode for mode in modes if mode in flags]
        if len(chosen) != 1 or "d" not in flags:
            raise UsageError(usage.partition("\n")[0])
        return cls(chosen[0], flags["d"], flags.get("o", OPTION_FILE))

    def path(self, name: str) -> str:
        """Locate a file that the options name."""
        return local_path(os.path.join(local_path(self.folder), name))

    @contextmanager
    def training(self, options: Options) -> Iterator[tuple[str, Log]]:
        """Give the path at which to write the new model, and the function that prints and logs text.

        The model takes the older one's place only if the block ends without an error.
        """
        inputs = (self.option_file, options.traindata_file, options.testdata_file, options.unlbldata_file)
        refuse_overwriting(
            map(self.path, inputs), map(self.path, (options.model_file, options.trainlog_file))
        )
        folder, name = os.path.split(self.path(options.model_file))
        with ExitStack() as stack:
            stage = stack.enter_context(staging(folder or "."))
            path = self.path(options.trainlog_file) if options.is_logging else os.devnull
            stream = stack.enter_context(
                open(path, "w", encoding="utf-8", errors="surrogateescape", newline="\n")
            )

            def log(text: str) -> None:
                print(text, end="", file=stream, flush=True)
                narrate(text)

            yield os.path.join(stage, name), log
        restamp(self.path(options.model_file))


def read_dataset(path: str, read: Callable[[str], Iterable[Labelled]]) -> Dataset:
    """Read a data file that must not be empty."""
    data = Dataset.of(read(path))
    if not data.labels:
        raise FormatError(f"{path}: the file has no labelled lines")
    return data


class Evaluator:
    """Scores models that share their predicates against test data, and remembers the best."""

    def __init__(self, data: Dataset, options: Options) -> None:
        self._data, self._options = data, options
        self._predicates: list[str] | None = None
        self._fired = data.fired, data.widths
        self.best: Model | None = None
        self.best_score, self.best_step = -1.0, 0

    def predict(self, decoder: Decoder) -> Ints:
        """Label every token."""
        return self._label(decoder, *self._data.restricted(decoder.rows))

    def _label(self, decoder: Decoder, rows: Ints, fired: Ints) -> Ints:
        data, widths = self._data, np.diff(fired)
        tokens = bounds_of(data.lengths)
        cuts = np.unique(
            np.append(np.searchsorted(tokens, range(0, tokens[-1], decoder.batch_tokens)), len(tokens) - 1)
        )
        parts = []
        for first, last in pairwise(cuts):
            low, high = tokens[first], tokens[last]
            scores = decoder.score_rows(rows[fired[low] : fired[high]] + 1, widths[low:high])
            parts.append(best_labels(decoder.chain, scores, data.lengths[first:last]))
        return np.concatenate(parts)

    def tables(self, labels: Sequence[str], predicted: Ints) -> list[Table]:
        """Compare predictions with the data. Labels that the model lacks get rows too, and are always wrong."""
        names = list(dict.fromkeys([*labels, *self._data.labels]))
        gold = np.array(list(map(names.index, self._data.labels)), np.intp)[self._data.gold]
        return evaluate(names, gold, predicted, self._data.lengths, self._options)

    def consider(self, model: Model, step: int) -> list[Table]:
        """Score a model, and keep it if no earlier one was as good."""
        decoder = Decoder.of(model, self._options)
        if self._predicates is not model.predicates:
            self._predicates, self._fired = model.predicates, self._data.restricted(model.predicates)
            self.best_score = -1.0  # Pruning made a new model, which the earlier ones must not outrank.
        tables = self.tables(model.labels, self._label(decoder, *self._fired))
        if (score := tables[-1].total.f1) > self.best_score:
            self.best, self.best_score, self.best_step = model, score, step
        return tables


class Stopwatch:
    """Seconds since the last `restart`."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        """Count from now."""
        self._start = time.monotonic()

    @property
    def seconds(self) -> float:
        """The time so far."""
        return time.monotonic() - self._start
