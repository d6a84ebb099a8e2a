"""Teaching a trained model a few more sentences, with none of the data that it was trained on.

The old weights are the mean of the prior. A predicate that the old data showed often, and mostly with one label,
is held near its weights. A rare, new or undecided one is free to move, so the model learns the corrections and
keeps what it knew.
"""

import copy
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from jflexcrfs.dataset import Dataset
from jflexcrfs.features import generate_features
from jflexcrfs.formats.folder import ENGINE_FILES
from jflexcrfs.formats.manifest import CARD_FILE
from jflexcrfs.formats.sections import split_sections
from jflexcrfs.model import NO_FEATURE, Model, check_size
from jflexcrfs.options import Options
from jflexcrfs.support.arrays import Floats, Ints
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.reading import StrPath
from jvntagger.arabic.classes import CLASSES_FILE
from jvntagger.arabic.stage import ArabicStage
from jvntagger.doc import Doc, Sentence
from jvntagger.features.folder import Draft, StageFolder, parse_either
from jvntagger.features.templatefile import TEMPLATE_FILE
from jvntagger.ner.stage import EntityStage
from jvntagger.pipeline import HasStage, Pipeline
from jvntagger.stage import Stage

# These were chosen on development data.
VARIANCE = 3.0  # Of the prior of a weight that the old data says nothing about.
FIRM_USES = 15  # So many old uses of a predicate, all with one label, halve that.
MIXED_SHARE = 0.01  # What a use counts if the predicate went with any label alike.
PURITY_POWER = 4  # Between those two, a use counts the commonest label's share, to this power.
SMALL_MODEL_USES = 150_000  # A model whose commonest predicate has fewer forgets more easily.
COMMON_PREDICATES = 20_000
# Where a label is new, the true ones must win by this, so that its words carry it into other contexts.
NEW_LABEL_MARGIN = 6.0
STEPS = 100
SMALLEST_WEIGHT = 0.001  # A feature that stays nearer to 0 is not kept.


def adapt(sentences: Iterable[Sentence], model: StrPath | Stage | HasStage | None = None) -> Stage:
    """Give a new stage that has also learned some labelled sentences, whose labels may be new.

    `model` is a folder of any task, a tagger or a recogniser. The default is the shipped Vietnamese tagger.
    """
    sentences = Doc.of(sentences)
    stage = Pipeline(model, segmented=True).stage.for_corpus(sentences)
    if stage.task == "jvnsegmenter":
        raise UsageError(f"{stage.folder.path}: a folder of JVnSegmenter's cannot be adapted; train it anew")
    old, options = _model_of(stage.folder), stage.folder.options
    if old.order > 1 or options.highlight_feature:
        raise UsageError(
            f"{stage.folder.path}: a model of order 2, or with highlighted features, cannot be adapted"
        )
    data = stage.examples(stage.tokens(stage.gold(sentences)))
    seen = generate_features(data, Options(order=old.order, cp_rare_threshold=0, f_rare_threshold=0))
    if not (set(seen.labels) & set(old.labels)) - {"X"} and len(seen.labels) > 1:
        raise FormatError(
            "the model and the corpus have no tags in common; adapt a model of the corpus's tag set, or train anew"
        )
    margin = 0 if set(seen.labels) <= set(old.labels) else NEW_LABEL_MARGIN
    new = _fitted(*_merged(old, seen), data, margin).without_small_weights(SMALLEST_WEIGHT)
    if isinstance(stage, EntityStage):
        new, options = EntityStage.finished(stage, new, options)
    return _with_model(stage, new, replace(options, order=old.order))


def _model_of(folder: StageFolder) -> Model:
    if isinstance(folder, Draft) and folder.model:
        return folder.model
    sections = split_sections(folder.read(folder.model_file), folder.locate(folder.model_file))
    return parse_either(sections)


def _merged(old: Model, seen: Model) -> tuple[Model, Floats]:
    """Give a model with the features of both, at their old weights or 0, and the variance of each."""
    labels = tuple(dict.fromkeys(old.labels + seen.labels))
    rows = {name: row for row, name in enumerate(dict.fromkeys(old.predicates + seen.predicates))}
    size = len(labels)
    check_size(old.order, size, len(rows))
    seen_rows = np.array([rows[name] for name in seen.predicates], np.intp)
    seen_labels = np.array([labels.index(label) for label in seen.labels])
    is_live = old.entry_features >= 0
    old_keys = (old.entry_predicates.astype(np.int64) * size + old.entry_states)[is_live]
    seen_keys = seen_rows[seen.entry_predicates] * size + seen_labels[seen.entry_states]
    start_keys, starts = _start_of_new_labels(old, size)
    keys, places = np.unique(np.concatenate([old_keys, seen_keys, start_keys]), return_inverse=True)
    predicates, states = np.divmod(keys, size)
    uses = np.zeros(len(rows), np.int64)
    uses[: len(old.predicates)] = old.predicate_counts
    firmness = np.pad(_firmness(old), (0, len(rows) - len(old.predicates)))

    # Every pair of labels gets an edge feature. They follow the state features.
    edges = np.zeros((size * old.order, size))
    known = slice(len(old.labels))
    edge_firmness = np.zeros_like(edges)
    for features in old.edge_features:
        edges[known, known] = np.where(features == NO_FEATURE, 0, old.weights[features])
        edge_firmness[known, known] = firmness.max(initial=0)
    weights = np.append(np.zeros(len(keys)), edges)
    weights[places[: len(old_keys)]] = old.weights[old.entry_features[is_live]]
    weights[places[len(places) - len(starts) :]] = starts
    variances = VARIANCE / (1 + np.append(firmness[predicates], edge_firmness) / FIRM_USES)

    uses[seen_rows] += seen.predicate_counts
    entry_counts = np.concatenate([old.entry_counts[is_live], seen.entry_counts, np.zeros(len(starts))])
    counts: Ints = np.bincount(places, entry_counts).astype(np.int64)
    merged = Model(
        order=old.order,
        labels=labels,
        predicates=list(rows),
        predicate_numbers=np.arange(len(rows)),
        predicate_counts=uses,
        entry_predicates=predicates,
        entry_states=states,
        entry_counts=counts,
        entry_features=np.arange(len(keys)),
        edge_features=(len(keys) + np.arange(edges.size).reshape(edges.shape),) * old.order,
        weights=weights,
    )
    return merged, variances


def _start_of_new_labels(old: Model, size: int) -> tuple[Ints, Floats]:
    """Give each new label the old ones' mean weight for the commonest predicates, with the keys of those features.

    The best old label often scores about 0, so a label without weights would tie with it on any word.
    """
    is_live = old.entry_features >= 0
    sums = np.bincount(
        old.entry_predicates[is_live], old.weights[old.entry_features[is_live]], len(old.predicates)
    )
    common = np.argsort(-old.predicate_counts, kind="stable")[:COMMON_PREDICATES]
    added = np.arange(len(old.labels), size)
    return (common[:, None] * size + added).ravel(), np.repeat(sums[common] / len(old.labels), len(added))


def _firmness(model: Model) -> Floats:
    """Count each predicate's old uses, in so far as it decided their label."""
    uses, commonest = np.maximum(model.predicate_counts, 1), np.zeros(len(model.predicates))
    np.maximum.at(commonest, model.entry_predicates, model.entry_counts)
    smallness = max(1, SMALL_MODEL_USES / uses.max(initial=1))
    return uses * (MIXED_SHARE + np.minimum(commonest / uses, 1) ** PURITY_POWER) * smallness**2


def _fitted(model: Model, variances: Floats, data: Dataset, margin: float) -> Model:
    """Move the weights that the data bears on. Each moves in units of its prior's standard deviation."""
    from scipy.optimize import minimize

    from jflexcrfs.objective import Objective

    numbers = np.array([model.labels.index(label) for label in data.labels])
    data = replace(data, labels=list(model.labels), gold=numbers[data.gold])
    likelihood = Objective(model, data, Options(order=model.order, sigma_square=0, margin=margin))
    is_free = np.ones(len(model.weights), bool)
    is_free[model.entry_features] = np.isin(model.entry_predicates, data.rows_in(model.predicates))
    free = np.flatnonzero(is_free)
    unit, weights = np.sqrt(variances[free]), model.weights.copy()

    def loss(moves: Floats) -> tuple[float, Floats]:
        weights[free] = model.weights[free] + moves * unit
        value, gradient = likelihood(weights)
        return float(moves @ moves) / 2 - value, moves - gradient[free] * unit

    best = minimize(loss, np.zeros(len(free)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    weights[free] = model.weights[free] + best.x * unit
    return replace(model, weights=weights)


def _with_model(stage: Stage, model: Model, options: Options) -> Stage:
    """Give a copy of a stage, with its lists as they are and other weights."""
    folder = stage.folder
    replaced = (*ENGINE_FILES, options.model_file, TEMPLATE_FILE, CARD_FILE)
    files = {name: folder.read(name) for name in folder.parts if name not in replaced}
    if isinstance(stage, ArabicStage):  # As a part of a recogniser, it has borrowed its classes so far.
        files[CLASSES_FILE] = stage.classes.packed
    draft = Draft(folder.template, files)
    draft.model, draft.options = model, options
    adapted = copy.copy(stage)
    adapted.folder = draft
    for remembered in ("labeller", "has_universal_tags", "is_accurate"):
        vars(adapted).pop(remembered, None)
    return adapted
