"""Corpora of any format as bounded batches of whole sentences, and batches as tagged Docs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby

from jflexcrfs.support.batching import BATCH_CHARACTERS, batched
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.reading import StrPath, is_typed, split_lines
from jflexcrfs.support.text import Memo
from jvntagger.doc import Doc
from jvntagger.formats.corpus import SEQUENCE_WORDS, corpus_pieces, read_piece
from jvntagger.formats.folders import find_inputs
from jvntagger.formats.inputs import LINES, read_cells
from jvntagger.formats.layout import COLUMNS, CONLLU, Layout, split_row
from jvntagger.formats.pieces import Piece
from jvntagger.formats.tables import not_a_table, refuse_table, table_pieces
from jvntagger.persian.tagger import PersianTagger
from jvntagger.valency.tokens import BREAK, Token, TokenIndex, make_token, tag_letter

Model = StrPath | PersianTagger | None

SAMPLE_ROWS = 200

_IRREGULAR: Token = ("", "", "!")


def corpus_sources(
    corpus: StrPath | Iterable[StrPath], encoding: str = "utf-8", column: str | None = None
) -> list[str]:
    """List the files of one path or of several, and refuse a missing one before any is read."""
    return [path for path, _ in find_inputs(corpus, encoding, None if column is None else not_a_table).found]


def read_batches(
    sources: Iterable[str], encoding: str = "utf-8", column: str | None = None
) -> Iterator[list[Piece]]:
    """Yield the text of files, or of `-`, in batches. Small files share one, and a typed line is one."""
    pieces = chain.from_iterable(
        corpus_pieces(source, encoding, PersianTagger.dialect, _tagged_or_raw)
        if column is None
        else table_pieces(source, encoding, column=column)
        for source in sources
    )
    return batched(
        pieces,
        BATCH_CHARACTERS,
        lambda piece: BATCH_CHARACTERS if is_typed(piece.source) else len(piece.text),
    )


def tagger_of(model: Model) -> PersianTagger | None:
    """Open a tagger's folder. None stands for the shipped one, which only raw text needs."""
    return model if model is None or isinstance(model, PersianTagger) else PersianTagger.load(model)


def tagged_docs(batch: Sequence[Piece], tagger: PersianTagger | None) -> Iterator[Doc]:
    """Read the tags of each piece, or tag it if it is raw."""
    for is_raw, pieces in groupby(batch, _is_raw):
        if is_raw:
            tagger = tagger or _shipped_tagger()
            raw = list(pieces)
            texts, _ = read_cells(raw) if raw[0].layout else LINES.read(raw)
            yield tagger.apply(tagger.cut(texts))
        else:
            yield from (read_piece(piece, PersianTagger.dialect) for piece in pieces)


def token_indexes(batch: Sequence[Piece], tagger: PersianTagger | None) -> Iterator[TokenIndex]:
    """Index a batch when no Doc is wanted. Regular columns go straight from lines to tokens, a fifth faster in all."""
    for is_raw, group in groupby(batch, _is_raw):
        for pieces in [list(group)] if is_raw else ([piece] for piece in group):
            text = None if is_raw else _regular_columns(pieces[0])
            yield from [text] if text else map(TokenIndex.of, tagged_docs(pieces, tagger))


def _is_raw(piece: Piece) -> bool:
    """Say whether a piece is plain text or a table's cells, and not a tagged corpus."""
    return not isinstance(piece.layout, Layout)


def _regular_columns(piece: Piece) -> TokenIndex | None:
    """Index a piece that has only rows, in sentences that blank lines end. Any other needs the full reader."""
    layout: Layout = piece.layout
    if layout.format != COLUMNS or layout.is_unbroken or piece.line < layout.first_line:
        return None
    tokens = list(map(_tokens_of_lines(layout).__getitem__, split_lines(piece.text)))
    text = TokenIndex.of_tokens(tokens)
    is_regular = _IRREGULAR[2] not in text.shape and max(map(len, text.shape.split("."))) < SEQUENCE_WORDS
    return text if is_regular else None


@lru_cache(maxsize=2)
def _tokens_of_lines(layout: Layout) -> Memo[Token]:
    def token(line: str) -> Token:
        row = split_row(line.strip(), layout) if line else None
        return make_token(row[1], row[0]) if row and _is_known_tag[row[1]] else _IRREGULAR if line else BREAK

    return Memo(token)


_is_known_tag: Memo[bool] = Memo(lambda tag: bool(tag_letter(tag)))


@cache
def _shipped_tagger() -> PersianTagger:
    return PersianTagger.load()


def _tagged_or_raw(layout: Layout | None, lines: list[str], name: str) -> Layout | None:
    """Take text with no sure layout as raw, and refuse tags that cannot be used."""
    rows = [line for line in lines if line[:1] != "#" and line.strip()][:SAMPLE_ROWS]
    if layout and layout.is_sure and (layout.format == CONLLU or not "".join(rows).isascii()):
        unknown = sorted(tag for tag in layout.tags if not tag_letter(tag) and any(map(str.isalpha, tag)))
        if 2 * len(unknown) > len(layout.tags):
            raise FormatError(f"{name}: expected universal or Bijankhan tags, found {excerpt(unknown[-1])}")
        return layout
    fields = [re.split(r'[\s,;/"]+', row) for row in rows]
    if 2 * sum(any(field.isupper() and tag_letter(field) for field in row) for row in fields) > len(rows):
        raise FormatError(f"{name}: this text has tags, but not as a word and a tag on each line")
    refuse_table(name, "\n".join(lines))
    return None
