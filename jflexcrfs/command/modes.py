"""The four modes of the `crf` command."""

import warnings
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from jflexcrfs.command import trainlog
from jflexcrfs.command.experiment import Evaluator, Invocation, Stopwatch, read_dataset
from jflexcrfs.command.prediction import field_tables, labelled_blocks
from jflexcrfs.dataset import Dataset
from jflexcrfs.decoder import Contexts, Decoder
from jflexcrfs.evaluation import Table, format_tables
from jflexcrfs.features import generate_features
from jflexcrfs.formats.datafile import read_labelled
from jflexcrfs.formats.folder import load_decoder
from jflexcrfs.formats.modelfile import parse_crf, write_crf
from jflexcrfs.nbest import best_paths
from jflexcrfs.options import Options
from jflexcrfs.steps import Step
from jflexcrfs.support.errors import FormatError
from jflexcrfs.training import fit_weights
from jflexcrfs.writing import encode, refuse_overwriting, replacing

OUTPUT_SUFFIX = ".model"


def train(call: Invocation, options: Options) -> None:
    """`-trn`, and `-all`, which also labels and scores the test data."""
    data = read_dataset(call.path(options.traindata_file), read_labelled)
    tests = read_dataset(call.path(options.testdata_file), read_labelled) if call.mode == "all" else None
    model = generate_features(data, options)
    evaluator = Evaluator(tests, options) if tests and options.evaluate_during_training else None
    with call.training(options) as (model_path, log):
        log(
            trainlog.header(
                call.folder, options, model, len(data.lengths), len(tests.lengths) if tests else 0
            )
        )
        whole, lap = Stopwatch(), Stopwatch()

        def observe(step: Step) -> None:
            log(trainlog.iteration(step, lap.seconds, options.debug_level))
            if evaluator and step.model:
                tables = evaluator.consider(step.model, step.number)
                log(trainlog.evaluation(tables, evaluator.best_score, evaluator.best_step, lap.seconds))
            lap.restart()

        model = fit_weights(model, data, options, observe)
        model = (evaluator and evaluator.best) or model
        write_crf(model, model_path)
        if any("_" in name for name in (*model.labels, *model.predicates)):
            warnings.warn(
                "some names hold _, so the original FlexCRFs would misread this model", stacklevel=2
            )
        log(trainlog.ending(whole.seconds))
        if tests:
            log(format_tables(_label_tests(call, options, Decoder.of(model, options), tests, 1)))


def test(call: Invocation, options: Options) -> None:
    """`-tst`: label the test data, and print its scores."""
    decoder = _load(call, options)
    tests = read_dataset(call.path(options.testdata_file), read_labelled)
    print(format_tables(_label_tests(call, options, decoder, tests, options.nbest)))


def predict(call: Invocation, options: Options) -> None:
    """`-prd`: label the unlabelled data, a batch at a time."""
    decoder, path = _load(call, options), call.path(options.unlbldata_file)
    _write(call, options, path, labelled_blocks(decoder, path))


def _load(call: Invocation, options: Options) -> Decoder:
    path = call.path(options.model_file)
    decoder = load_decoder(path, options, parse_crf, ("fields", field_tables))
    if decoder.order != options.order:
        raise FormatError(
            f"{path}: the model has order {decoder.order}, but {call.option_file} says {options.order}"
        )
    return decoder


def _label_tests(
    call: Invocation, options: Options, decoder: Decoder, tests: Dataset, nbest: int
) -> list[Table]:
    path, evaluator = call.path(options.testdata_file), Evaluator(tests, options)
    predicted = evaluator.predict(decoder)

    def blocks() -> Iterator[str]:
        labelled = zip(read_labelled(path), decoder.name(predicted, tests.lengths), strict=True)
        for (contexts, gold), labels in labelled:
            columns = [*_confidence(decoder, contexts, nbest), gold, labels]
            yield _lines(contexts, map(" ".join, zip(*columns, strict=True)))

    _write(call, options, path, map(encode, blocks()))
    return evaluator.tables(decoder.labels, predicted)


def _confidence(decoder: Decoder, contexts: Contexts, nbest: int) -> list[Sequence[str]]:
    if nbest <= 1:
        return []
    paths = best_paths(decoder.chain, decoder.scores(contexts), nbest)
    columns = np.full(len(contexts), paths.shares[0]), paths.entropies(len(decoder.chain.initial))
    return [[f"{value:f}" for value in column] for column in columns]


def _lines(contexts: Contexts, endings: Iterable[str]) -> str:
    lines = [
        f"{' '.join(fields)} {end}\n" if fields else f"{end}\n"
        for fields, end in zip(contexts, endings, strict=True)
    ]
    return "".join(lines) + "\n"


def _write(call: Invocation, options: Options, source: str, blocks: Iterable[bytes]) -> None:
    others = map(call.path, (options.model_file, options.traindata_file, call.option_file))
    refuse_overwriting([source, *others], [source + OUTPUT_SUFFIX])
    with replacing(source + OUTPUT_SUFFIX) as stream:
        stream.writelines(blocks)
