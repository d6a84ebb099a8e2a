"""Opening an atom in which a hyphen or a slash, typed without spaces, stands between two words."""

import re

from jvntagger.segment.wordlist import WordList

_DASH = re.compile("([-/])")


def open_dashes(atoms: list[str], known: WordList) -> list[str]:
    """Cut the `tế-xã` of `kinh tế-xã hội`, whose halves belong to their neighbours, but not `ô-tô` or `MiG-21`."""
    parts = [[""], *(_DASH.split(atom) if "-" in atom or "/" in atom else [atom] for atom in atoms), [""]]
    opened: list[str] = []
    for before, pieces, after, atom in zip(parts, parts[1:], parts[2:], atoms, strict=False):
        is_open = False
        if len(pieces) == 3 and all(pieces):
            first, _, last = pieces
            sides = known.has_pair(before[-1], first), known.has_pair(last, after[0])
            is_name = first.istitle() and last.istitle() and (before[-1].istitle() or after[0].istitle())
            # A loan word in lower case may end in a syllable that happens to start a word.
            is_open = all(sides) if first.islower() and last.islower() else any(sides) or is_name
        opened += pieces if is_open else [atom]
    return opened
