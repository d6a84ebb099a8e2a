"""Splitting punctuation from words, in both modes."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

from jflexcrfs.support.text import Memo
from jvntagger.doc import checked_text
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.atoms import ATOMS, clusters_of
from jvntextpro.penn import CONTRACTIONS, apply_rules
from jvntextpro.releases import NEW, Release, find_release
from jvntextpro.text import around_comments, with_lf, without_bom

_CONTRACTED = frozenset(contraction.replace("|", "") for contraction in CONTRACTIONS)
_FINAL_STOP = re.compile(r"(?<=[^._\s])\.[\s\])}>\"'”’»]*\Z")
# Of the atoms that Java's rules would cut: addresses, times, names such as H'Mông, and flags.
_is_kept_whole = re.compile(r"://|\w@\w|\w\.[a-z]{2}|\d:\d|\w['’]\w|[\U0001f1e6-\U0001f1ff]").search
_JOINT = re.compile(r"(?<=\w)\W*_\W*(?=\w)")


class PennTokenizer:
    """Puts spaces round punctuation. The default mode changes nothing but white space."""

    @staticmethod
    def tokenize(text: str, *, exact: bool | None = None, release: str | None = None) -> str:
        """Give a text's tokens with spaces between them. Exact mode follows 2.0 unless `release` is `2.1`."""
        return tokenize_texts(is_exact(exact), find_release(release), [checked_text(text)])[0]


def tokenize_texts(exact: bool, release: Release, texts: Sequence[str]) -> list[str]:
    """Tokenise each of some texts: as a whole in exact mode, and otherwise line by line."""
    if exact:
        return [apply_rules(text, release) for text in texts]
    return ["\n".join(map(_tokenize_line, with_lf(without_bom(text)).split("\n"))).strip() for text in texts]


def tokenize_lines(exact: bool, release: Release, lines: Sequence[str]) -> list[str]:
    """Give what the program writes for each line of a file."""
    step = partial(tokenize_texts, exact, release)
    return step(lines) if exact else around_comments(step, lines)


def inner_places(chunk: str) -> set[int]:
    """Give the places where a run without white space must not be cut, as inside an address or at a `_`."""
    places = {at for joint in _JOINT.finditer(chunk) for at in range(joint.start(), joint.end() + 1)}
    start = 0
    for atom in ATOMS[chunk]:
        if _is_kept_whole(atom):
            places.update(range(start + 1, start + len(atom)))
        start += len(atom)
    return places


def _tokenize_line(line: str) -> str:
    if stop := _FINAL_STOP.match(line, line.rfind(".")):
        line = f"{line[: stop.start()]} {stop[0]}"
    return " ".join(map(_TOKENS.__getitem__, line.split()))


def _tokenize_chunk(chunk: str) -> str:
    """Cut a run without white space where Java's rules do, unless that would tear something apart."""
    if (chunk.isalpha() or (chunk.isalnum() and chunk.isascii())) and chunk.lower() not in _CONTRACTED:
        return chunk
    # The rules see one character for each that a reader sees, so a mark stays with its letter.
    letters, bases = clusters_of(chunk)
    # A word on each side stands for the rest of the line, whose end has a rule of its own.
    tokens = apply_rules(f"x {bases} x", NEW, lossless=True).split()[1:-1]
    cuts = sorted(set(accumulate(map(len, tokens), initial=0)) - inner_places(bases))
    return " ".join("".join(letters[start:end]) for start, end in pairwise(cuts))


_TOKENS = Memo(_tokenize_chunk)
