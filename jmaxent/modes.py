"""Training and testing a MaxEnt model from a folder of data files."""

from collections.abc import Iterator

from jflexcrfs.command.experiment import Evaluator, Invocation, Stopwatch, read_dataset
from jflexcrfs.dataset import Dataset, Labelled
from jflexcrfs.decoder import Decoder
from jflexcrfs.features import generate_features
from jflexcrfs.formats.datafile import read_fields
from jflexcrfs.formats.folder import load_decoder
from jflexcrfs.steps import Step
from jflexcrfs.support.batching import batched
from jflexcrfs.training import fit_weights
from jmaxent import trainlog
from jmaxent.modelfile import parse_maxent, write_maxent
from jmaxent.options import MaxentOptions

GROUP_FIELDS = 1000


def train(call: Invocation, settings: MaxentOptions) -> None:
    """`-trn`, and `-all`, which also scores the test data."""
    options = settings.engine
    data = read_dataset(call.path(options.traindata_file), _read_examples)
    tests = read_dataset(call.path(options.testdata_file), _read_examples) if call.mode == "all" else None
    model = generate_features(data, options)
    evaluator = Evaluator(tests, options) if tests and options.evaluate_during_training else None
    with call.training(options) as (model_path, log):
        log(trainlog.header(call, settings, model, data, tests))
        lap = Stopwatch()

        def observe(step: Step) -> None:
            log(trainlog.iteration(step, lap.seconds))
            if evaluator and step.model:
                log(trainlog.class_table(evaluator.consider(step.model, step.number)[0]))
                log(trainlog.best_so_far(evaluator.best_score, evaluator.best_step, lap.seconds))
            lap.restart()

        model = fit_weights(model, data, options, observe)
        if evaluator and evaluator.best and settings.save_best_model:
            model = evaluator.best
        write_maxent(model, model_path)
    if tests:
        _score(Decoder.of(model, options), tests, settings)


def test(call: Invocation, settings: MaxentOptions) -> None:
    """`-tst`: score the saved model on the test data."""
    options = settings.engine
    decoder = load_decoder(call.path(options.model_file), options, parse_maxent)
    _score(decoder, read_dataset(call.path(options.testdata_file), _read_examples), settings)


def _score(decoder: Decoder, tests: Dataset, settings: MaxentOptions) -> None:
    evaluator = Evaluator(tests, settings.engine)
    print(trainlog.class_table(evaluator.tables(decoder.labels, evaluator.predict(decoder))[0]))


def _read_examples(path: str) -> Iterator[Labelled]:
    """Yield the examples a few at a time. Without edges, how they are grouped means nothing."""
    for group in batched((fields for fields in read_fields(path) if len(fields) > 1), GROUP_FIELDS):
        yield group, list(map(list.pop, group))
