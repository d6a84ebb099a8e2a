"""The batch function of Java's tagging command."""

from collections.abc import Sequence
from itertools import chain

from jvntagger.batch import Piece
from jvntagger.legacy.formats import POSDataReader
from jvntagger.legacy.taggers import POSTagger


def tag_blocks(tagger: POSTagger, pieces: Sequence[Piece]) -> list[str]:
    """Tag pieces of `.seg` files together, and give each one's text."""
    reader = POSDataReader(exact=tagger.exact)
    parts = [reader.read_block(piece.text, piece.source, piece.line) for piece in pieces]
    tagger.annotate(list(chain.from_iterable(parts)))
    return list(map(tagger.writer.write_string, parts))
