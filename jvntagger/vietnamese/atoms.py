"""Cutting a run of non-blank text into atoms: syllables, numbers, addresses, marks and emoji.

Atoms are what the segmenter joins into words. Joined end to end, a chunk's atoms are the chunk.
"""

import re
import unicodedata
from itertools import accumulate

from jflexcrfs.support.text import Memo
from jvntagger.vietnamese.spelling import ABBREVIATIONS, CAPITALS, LATIN

ZERO_WIDTH_JOINER = "\u200d"
# A full stop before one of these is part of an address or a file name. Elsewhere a space was left out.
DOMAINS = "com net org edu gov info biz io app dev xyz vn me co uk de fr jp kr cn us ru tv gl ly be"
FILE_TYPES = "pdf docx? xlsx? pptx? txt csv html? jpe?g png gif mp3 mp4 zip exe js py"
_PARTS = {
    "ABBREVIATION": "|".join(ABBREVIATIONS),
    "CAPITALS": CAPITALS,
    "DOMAIN": DOMAINS.replace(" ", "|"),
    "FILE_TYPE": FILE_TYPES.replace(" ", "|"),
    # The rest of an address, up to its last character that is no punctuation, or its last pair of brackets.
    "REST": r"""(?: [^<>"“”]* \([^()]{0,200}\) (?=\W{0,9}$) | [^<>"“”]* [^<>"“”.,;:!?…'’»)\]}] )""",
}
_PATTERN = r"""
      (?i:[a-z][a-z0-9+]{1,15}://|www\.) REST
    | [\w.+-]{1,64} @ [\w-]+ (?:\.[\w-]+)+
    | (?:[a-zA-Z0-9-]{1,63}\.){1,5} (?:DOMAIN) (?: (?::\d+)?/(?:REST)? | (?![\w-]) )
    | [:;=]'?-?(?:\){2,}|\({2,})
    | (?: [:;=]'?-?[()DPpvOo3*|/] | <3 | \^[_.]?\^ | >[_.]?< | -[_.]- | @_?@ ) (?!\w)
    | v\.v(?:\.(?!\.))? (?!\w)
    | (?: (?:(?:ABBREVIATION)\.){1,4} | (?:[CAPITALS]\.){2,} ) (?![\w.])
    | (?:ABBREVIATION)\. (?=[CAPITALS][^\W\dCAPITALS])
    | [\#@]? (?:(?:ABBREVIATION|[A-ZĐ])\.(?=[A-ZĐ]{2}|\d))? \w+
      (?:
        (?: [-&'’] | (?<=\d)[.,:](?=\d) | (?<=\d)/ | /(?=\d) | (?<=[CAPITALS])[./](?=[CAPITALS](?![^\W\dCAPITALS]))
          | /(?=(?:h|s|m|l|kg|km|ha)\d?(?!\w)) | \.(?=(?:FILE_TYPE)(?!\w)) )
        \w+
      )*
      (?: (?<=[A-Z])(?:\+\+|\#) | (?<=\d)% )?
    | [\U0001f1e6-\U0001f1ff]{2} | \.+ | -+ | .
"""
_ATOM = re.compile(re.sub("|".join(_PARTS), lambda name: _PARTS[name[0]], _PATTERN), re.VERBOSE)
_SCRIPT_RUNS = re.compile(f"[{LATIN}ʰ-˿]+|[^{LATIN}]+").findall
_SIMPLE = re.compile("[!-~À-ɏḀ-ỿ–—‘’“”…]*").fullmatch


def cut(chunk: str) -> tuple[str, ...]:
    """Give the atoms of a chunk, each spelled as given."""
    if _SIMPLE(chunk):
        return (chunk,) if chunk.isalpha() else tuple(_ATOM.findall(chunk))
    # The pattern sees one character for each that a reader sees, so composed and decomposed text cut alike.
    clusters, skeleton = clusters_of(chunk)
    atoms = [
        run for atom in _ATOM.findall(skeleton) for run in (_SCRIPT_RUNS(atom) if atom.isalpha() else [atom])
    ]
    ends = list(accumulate(map(len, atoms)))
    return tuple("".join(clusters[start:end]) for start, end in zip([0, *ends], ends, strict=False))


ATOMS = Memo(cut)


def clusters_of(chunk: str) -> tuple[list[str], str]:
    """Group each character with the marks, skin tones, joined emoji and invisible characters that follow it."""
    starts: list[int] = []
    for at, character in enumerate(chunk):
        category = unicodedata.category(character)
        is_joined = category[0] == "S" and chunk[at - 1] == ZERO_WIDTH_JOINER and starts
        if not (
            category[0] == "M" or category == "Cf" or "\U0001f3fb" <= character <= "\U0001f3ff" or is_joined
        ):
            starts.append(at)
    ends = [*starts[1:], len(chunk)]
    bases = [
        unicodedata.normalize("NFC", chunk[start : min(end, start + 4)])[0]
        for start, end in zip(starts or [0], ends, strict=True)
    ]
    return [chunk[start:end] for start, end in zip([0, *ends], ends, strict=False)], "".join(bases)
