"""The paper's table of every step's result, and the flexCRF training lines that follow from it."""

from collections.abc import Container
from itertools import chain, compress

from jflexcrfs.support.batching import regroup
from jvntagger.arabic.buckwalter import to_buckwalter
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.pos import base_phrases
from jvntagger.arabic.spelling import fold
from jvntagger.doc import ENTITY, GOLD, TAG, UNIVERSAL, WORD, Doc
from jvntagger.features import Template
from jvntagger.formats.cells import text_cell
from jvntagger.ner import noor
from jvntagger.ner.corpus import one_scheme
from jvntagger.ner.stage import reading_of
from jvntagger.spans import spans_of

SUFFIXES = {"table": ".tsv", "flexcrf": ".tagged"}
_TEMPLATE = Template(noor.NoorRecognizer.entries, noor.ATTRIBUTES, compose=False)


def step_columns(morphology: Morphology, parts: Container[str], format: str, doc: Doc) -> list[str]:
    """Write each text in one of the formats of `SUFFIXES`. `parts` are the name parts to inject.

    The entities are the input's own in each sentence whose words all came with a tag.
    """
    entities = doc[ENTITY]
    if GOLD in doc:
        pairs = zip(doc.by_sentence(GOLD), doc.by_sentence(ENTITY), strict=True)
        entities = list(
            chain.from_iterable(one_scheme(gold) if all(gold) else found for gold, found in pairs)
        )
    forms = list(map(fold, doc[WORD]))
    words = reading_of(doc, list(map(bool, forms)), {WORD: list(compress(doc[WORD], forms))}).tokens
    spans = spans_of(list(compress(entities, forms)), words.lengths)
    tokens = noor.with_token_labels(*noor.split_and_tag(words, morphology, parts), spans)
    lines = _predicate_lines(tokens) if format == "flexcrf" else _table_lines(tokens)
    sentences = [
        "\n".join(lines[start:end]) + "\n\n" if start < end else "" for start, end in tokens.bounds()
    ]
    return list(map("".join, regroup(sentences, doc.text_lengths)))


def _predicate_lines(tokens: Doc) -> list[str]:
    columns = noor.token_columns(tokens)
    sentences = (
        {name: column[start:end] for name, column in columns.items()} for start, end in tokens.bounds()
    )
    contexts = chain.from_iterable(map(_TEMPLATE.contexts, sentences))
    return [" ".join([*context, label]) for context, label in zip(contexts, tokens[TAG], strict=True)]


def _table_lines(tokens: Doc) -> list[str]:
    phrases = chain.from_iterable(map(base_phrases, tokens.by_sentence(UNIVERSAL)))
    spelled = {token: f"{text_cell(to_buckwalter(token))}\t{text_cell(token)}" for token in set(tokens[WORD])}
    labels = {label: text_cell(label) for label in set(tokens[TAG])}
    rows = zip(
        map(spelled.__getitem__, tokens[WORD]),
        tokens[noor.ENRICHED],
        phrases,
        map(labels.__getitem__, tokens[TAG]),
        strict=True,
    )
    return list(map("\t".join, rows))
