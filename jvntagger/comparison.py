"""Gold labels beside a model's, or another tool's: the score, and each mistake in its context."""

import copy
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from operator import ne
from typing import NamedTuple

from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import display_name
from jvntagger.doc import TAG, UNIVERSAL, WORD, Doc
from jvntagger.formats.tones import normal_spelling
from jvntagger.ner.corpus import types_of
from jvntagger.ner.stage import EntityStage, gold_spans, score_entities
from jvntagger.scores import Report, TagReport, WordReport
from jvntagger.spans import Span, spans_of, tags_of
from jvntagger.stage import Stage
from jvntagger.vietnamese.segmenter import Segmenter, is_clean, score_words
from jvntagger.vietnamese.sentences import visible

CONTEXT_WORDS = 5


class Mistake(NamedTuple):
    """A wrong token, with the file and the line at which its sentence starts."""

    file: str
    line: int
    word: str
    gold: str
    predicted: str
    context: str


def scored_output(stage: Stage, gold: Doc) -> tuple[Report, Doc]:
    """Score a stage, and give what it made of the corpus, as a corpus. The text is labelled once."""
    if isinstance(stage, Segmenter):
        sentences = gold.by_sentence(WORD)
        found = stage.words((" ".join(words).replace("_", " ") for words in sentences), "_")
        are_clean = list(map(is_clean, sentences))
        true, ours = (list(compress(some, are_clean)) for some in (sentences, found))
        return score_words(true, ours, are_clean.count(False)), Doc.of(
            (words, [""] * len(words)) for words in found
        )
    labelled = stage.apply(gold)
    # Each task scores in its own way, and calls `apply` to do so.
    scorer = copy.copy(stage)
    vars(scorer)["apply"] = lambda _: labelled
    report = scorer.score(gold)
    return report, gold.with_columns({TAG: labelled[UNIVERSAL if report.mapped else stage.column]})


def compare(task: type[Stage], gold: Doc, predicted: Doc) -> Report:
    """Score another tool's output. Its sentences may end elsewhere, but it must have the same text."""
    if issubclass(task, Segmenter):
        return _word_report(gold, predicted)
    _check_words(gold, predicted)
    if issubclass(task, EntityStage):
        return score_entities(gold, _opened(predicted), types_of(predicted[TAG]))
    return TagReport(Counter(zip(gold[TAG], predicted[TAG], strict=True)))


def mistakes(task: type[Stage], gold: Doc, predicted: Doc) -> Iterator[Mistake]:
    """Yield each gold token whose label, or for a segmenter whose extent, is not the predicted one."""
    words, true, found = gold[WORD], gold[TAG], predicted[TAG]
    if issubclass(task, Segmenter):
        true, found = words, _covering(gold, predicted)
    elif issubclass(task, EntityStage):
        true, found = tags_of(gold_spans(gold, types_of(found)), len(words)), _opened(predicted)
    for (start, end), (file, line) in zip(gold.bounds(), gold.places, strict=True):
        for at in compress(count(start), map(ne, true[start:end], found[start:end])):
            before, after = words[max(start, at - CONTEXT_WORDS) : at], words[at + 1 : end][:CONTEXT_WORDS]
            context = " ".join([*before, f"[{words[at]}]", *after])
            yield Mistake(file, line, words[at], true[at], found[at], context)


def _opened(doc: Doc) -> list[str]:
    """Open each entity with `B-`."""
    return tags_of(spans_of(doc[TAG], doc.lengths), len(doc[TAG]))


def _letters(word: str) -> str:
    """Tools differ in how they join syllables, and some move tone marks."""
    return normal_spelling(visible(word)).replace("_", "").replace(" ", "")


def _check_words(gold: Doc, predicted: Doc) -> None:
    true, found = (list(map(_letters, doc[WORD])) for doc in (gold, predicted))
    if true != found:
        at = _first_difference(true, found)
        raise FormatError(
            f"{_token(predicted, at)}, where {_token(gold, at)}; tags can be compared only on the same words"
        )


def _first_difference(true: Sequence[str], found: Sequence[str]) -> int:
    return next(compress(count(), map(ne, true, found)), min(len(true), len(found)))


def _token(doc: Doc, at: int) -> str:
    """Say which word a corpus has at some place, for a message."""
    if at >= len(doc[WORD]):
        return f"{display_name(doc.places[-1].source)} has ended"
    source, line = doc.places[bisect_right(list(accumulate(doc.lengths)), at)]
    return f"the sentence at {display_name(source)}:{line} has {excerpt(doc[WORD][at])}"


def _word_pairs(gold: Doc, predicted: Doc) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Give each word of both as a span of the letters of the text that they must share."""
    true, found = (list(map(_letters, doc[WORD])) for doc in (gold, predicted))
    true_starts, starts = (list(accumulate(map(len, words), initial=0)) for words in (true, found))
    if (texts := ["".join(true), "".join(found)])[0] != texts[1]:
        same = _first_difference(*texts)
        ours = _token(gold, bisect_right(true_starts, same) - 1)
        theirs = _token(predicted, bisect_right(starts, same) - 1)
        raise FormatError(f"{theirs}, where {ours}; words can be compared only in the same text")
    return list(pairwise(true_starts)), list(pairwise(starts))


def _are_scored(gold: Doc) -> list[bool]:
    """Say, for each word, whether a segmenter's score takes its sentence."""
    return [scored for words in gold.by_sentence(WORD) for scored in [is_clean(words)] * len(words)]


def _word_report(gold: Doc, predicted: Doc) -> WordReport:
    true, found = _word_pairs(gold, predicted)
    are_scored, starts = _are_scored(gold), [start for start, _ in true]
    return WordReport.of_spans(
        (Span(start, end, "word") for start, end in compress(true, are_scored) if start < end),
        (
            Span(start, end, "word")
            for start, end in found
            if start < end and are_scored[bisect_right(starts, start) - 1]
        ),
        left_out=sum(not are_scored[start] for start, _ in gold.bounds()),
    )


def _covering(gold: Doc, predicted: Doc) -> list[str]:
    """For each gold word, give itself if it was found, or else the predicted words that hold its letters."""
    true, found = _word_pairs(gold, predicted)
    spans, starts = set(found), [start for start, _ in found]
    return [
        " ".join(predicted[WORD][bisect_right(starts, low) - 1 : bisect_left(starts, high)])
        if is_scored and low < high and (low, high) not in spans
        else word
        for word, (low, high), is_scored in zip(gold[WORD], true, _are_scored(gold), strict=True)
    ]
