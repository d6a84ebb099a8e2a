"""From a corpus to a valency lexicon."""

import os
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping

import numpy as np

from jflexcrfs.support.arrays import Floats
from jflexcrfs.support.errors import FormatError, UsageError, excerpt
from jflexcrfs.support.reading import StrPath
from jvntagger.persian.verb import Verb, as_verb, identity, usual_variant
from jvntagger.valency import background, known, published
from jvntagger.valency.corpus import Model, corpus_sources, read_batches, tagger_of
from jvntagger.valency.counting import CountSettings, Mapper, Profile, count_corpus, profiles_of
from jvntagger.valency.examples import examples_of
from jvntagger.valency.lexicon import Frames, Verbs, as_verbs, read_frames
from jvntagger.valency.notation import OBJECT, frame_name, parse_frame
from jvntagger.valency.patterns import Patterns
from jvntagger.valency.results import Entry, Frame, Lexicon

DEFAULT_METHOD = "background"
# Each method's usual threshold. For the two tests it is one less the level of significance.
METHODS = {DEFAULT_METHOD: 0.1, "em": 0.1, "em-reset": 0.1, "binomial": 0.9, "llr": 0.95, "mle": 0.1}
MIN_COUNT = 10
DECIMALS = 4

_FRAMES = background.FRAMES.tolist()
_NAMES = list(map(frame_name, _FRAMES))


def extract(
    corpus: StrPath | Iterable[StrPath],
    *,
    method: str = DEFAULT_METHOD,
    verbs: Verbs | None = None,
    known_frames: StrPath | Frames | None = None,
    min_count: int = MIN_COUNT,
    threshold: float | None = None,
    seed: int = 0,
    examples: bool = False,
    encoding: str = "utf-8",
    column: str | None = None,
    model: Model = None,
    mapper: Mapper = map,
    progress: Callable[[str], None] | None = None,
) -> Lexicon:
    """Learn the frames of each verb that some files or folders have at least `min_count` times.

    `verbs` limits it to a list, given as a file or as verbs. `known_frames` is a partial lexicon to learn
    from, as a file or as `read_frames` gives it. `encoding` is the corpus's, `column` that of its tables, and
    `model` the tagger of raw text. `mapper` applies the counting to batches of text, as `map` does, and
    `progress` is given a line now and then.
    """
    if method not in METHODS:
        raise UsageError(f"unknown method {excerpt(method)}; the methods are {', '.join(METHODS)}")
    if known_frames is not None and method != DEFAULT_METHOD:
        raise UsageError(f"only the method {DEFAULT_METHOD} learns from --known-frames")
    if threshold is None:
        threshold = METHODS[method] if known_frames is None else known.THRESHOLD
    if not 0 <= threshold <= 1:
        raise UsageError(f"--threshold must be from 0 to 1, not {threshold}")
    if min_count < 1 or seed < 0:
        raise UsageError("--min-count must be 1 or more" if min_count < 1 else "--seed must be 0 or more")
    if isinstance(known_frames, str | os.PathLike):
        known_frames = read_frames(known_frames)

    settings = CountSettings(as_verbs(verbs), method != DEFAULT_METHOD, examples, tagger_of(model))
    batches = read_batches(corpus_sources(corpus, encoding, column), encoding, column)
    profiles = profiles_of(
        count_corpus(settings, batches, mapper=mapper, progress=progress), settings.verbs or ()
    )
    judged = {key: item for key, item in profiles.items() if item.patterns and item.occurrences >= min_count}
    if not judged:
        raise FormatError(_too_few(profiles.values(), min_count, settings))
    if method == DEFAULT_METHOD:
        scores = _background_scores(profiles, judged, known_frames)
    else:
        scores = _published_scores(method, Patterns.of([item.patterns for item in judged.values()]), seed)

    entries, variants = [], {}
    for profile, row in zip(judged.values(), scores.round(DECIMALS), strict=True):
        columns = np.argsort(-row, kind="stable")[: np.count_nonzero((row >= threshold) & (row > 0))].tolist()
        with_ra = sum(count for cues, count in profile.patterns.items() if cues & OBJECT)
        is_transitive = with_ra > background.RA_WITHOUT * profile.occurrences
        frames = [
            Frame(
                _NAMES[column],
                float(row[column]),
                examples_of(profile.examples, _FRAMES[column], is_transitive),
            )
            for column in columns
        ]
        verb, *others = _names(profile, is_listed=verbs is not None)
        entries.append(Entry(verb, profile.occurrences, frames))
        if others:
            variants[verb] = tuple(others)
    entries.sort(key=lambda entry: (-entry.occurrences, entry.verb))
    return Lexicon(entries, method, threshold, min_count, len(profiles) - len(judged), variants)


def _names(profile: Profile, is_listed: bool) -> list[Verb]:
    """Give a verb's variants, the usual one first. A list's own names are kept, and the corpus decides among them."""
    names = sorted(profile.names, key=lambda verb: (-profile.names[verb], verb != usual_variant(verb), verb))
    if not is_listed and names[0] != usual_variant(names[0]) and usual_variant(names[0]) in names:
        names.insert(0, usual_variant(names[0]))
    distinct: dict[Verb, Verb] = {}
    for verb in names:
        distinct.setdefault(verb.key, verb)
    return list(distinct.values())


def _too_few(profiles: Collection[Profile], min_count: int, settings: CountSettings) -> str:
    most = max((profile.occurrences for profile in profiles if profile.patterns), default=0)
    if most:
        return (
            f"the corpus has too few verbs: none occurs {min_count} times, and the commonest occurs {most}; "
            "give more text, or lower --min-count"
        )
    wanted = "listed verb" if settings.verbs else "Persian verb"
    return f"the corpus has too few verbs: no {wanted} was found to judge, whatever --min-count is"


def _published_scores(method: str, patterns: Patterns, seed: int) -> Floats:
    if method in ("em", "em-reset"):
        return published.em(patterns, seed if method == "em-reset" else None)
    tests = {
        "binomial": published.binomial,
        "llr": published.likelihood_ratio,
        "mle": published.maximum_likelihood,
    }
    return tests[method](patterns)


def _background_scores(
    profiles: Mapping[Verb, Profile],
    judged: Collection[Verb],
    known_frames: Frames | None,
) -> Floats:
    lexicon: dict[Verb, set[int]] = {}
    for verb, frames in (known_frames or {}).items():
        lexicon.setdefault(identity(as_verb(verb)), set()).update(map(parse_frame, frames))
    lexicon = dict(sorted(lexicon.items()))
    # Known verbs teach even when they are too rare to be judged.
    teachers = [key for key in lexicon if key in profiles and profiles[key].occurrences >= known.MIN_USES]
    verbs = list(dict.fromkeys([*judged, *teachers]))
    settings = background.Settings()
    rates = background.adjunct_rates(Patterns.of([profile.patterns for profile in profiles.values()]))
    patterns = Patterns.of([profiles[key].patterns for key in verbs])
    shares = background.frame_shares(patterns, rates, settings)
    scores = background.frame_scores(shares, patterns.totals, settings)
    if known_frames is None:
        return scores
    if not teachers:
        warnings.warn(
            f"the corpus has no verb of the known frames {known.MIN_USES} times, so they teach nothing",
            stacklevel=3,
        )
    return known.known_scores(verbs, patterns.totals, shares, scores, lexicon)[: len(judged)]
