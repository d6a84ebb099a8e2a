"""Names that the user lists are marked, whatever the model makes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, count
from typing import NamedTuple

from jflexcrfs.support.arrays import bounds_of
from jflexcrfs.support.errors import FormatError, excerpt
from jflexcrfs.support.text import Memo, composed
from jvntagger.arabic.morphology import Morphology
from jvntagger.arabic.names import (
    NOMINATIVES,
    has_proclitics,
    name_key,
    possible_hosts,
    without_accusative,
    word_key,
)
from jvntagger.arabic.spelling import fold, is_arabic, normalize, without_letters
from jvntagger.doc import BARE, CONFIDENCE, ENTITY, WORD, Doc
from jvntagger.ner.corpus import check_types, known_type
from jvntagger.ner.gazetteer import Gazetteer
from jvntagger.spans import OUTSIDE, Span, spans_of, tags_of
from jvntagger.vietnamese.spelling import respell

# These fold to the same letters as a name, as على does to علي. Spelt so, they are names only if the model agrees.
PARTICLES = frozenset("على إلى الى لدى متى حتى بلى عسى سوى".split())
# Writers differ on these, so any may stand between the words of a name.
INNER_MARKS = frozenset("-._")
CAPITAL = "^"  # In a key, it stands before a word that must have a capital.


class Match(NamedTuple):
    """A listed name in a text, with the number of its proclitics and the folded word that they are attached to."""

    span: Span
    letters: int
    host: str


class ListedNames:
    """Finds whole listed names, the leftmost and longest first. Of two lists that have a name, the first counts.

    A list's type is spelt as in the model's `types`, where it is one of them. `cut` finds the tokens of the
    names as it does those of a text. With `morphology`, an Arabic name matches behind clitics and in any case.
    """

    def __init__(
        self,
        gazetteers: Iterable[Gazetteer],
        cut: Callable[[Doc], Doc],
        morphology: Morphology | None,
        types: Sequence[str],
    ) -> None:
        self._morphology = morphology
        self._types: dict[str, str] = {}
        for gazetteer in gazetteers:
            names = cut(Doc(list(gazetteer.spellings or gazetteer.names))).by_text(WORD)
            keys = [key for words in names for key in _keys_of_name(words)]
            if not keys:
                raise FormatError(f"the gazetteer {excerpt(gazetteer.type)} has no names")
            check_types([f"B-{gazetteer.type}"])
            kind = known_type(gazetteer.type, types)
            for key in keys:
                self._types.setdefault(key, kind)
        self.types = frozenset(self._types.values())
        self._starts = {
            " ".join(words[:size])
            for words in map(str.split, self._types)
            for size in range(1, len(words) + 1)
        }
        self._keys = Memo(partial(_keys, morphology))
        self._openings = Memo(partial(_openings, self._keys, self._starts))

    def __call__(self, doc: Doc) -> Doc:
        """Put the listed names among a Doc's entities. One that the model found stays if it holds a listed one."""
        words, found = doc[WORD], spans_of(doc[ENTITY], doc.lengths)
        owners = {at: span for span in found for at in range(span.start, span.end)}
        matches = list(self._matches(doc))
        overruled = {
            owners[at]
            for span, *_ in matches
            for at in range(span.start, span.end)
            if at in owners and not _holds(owners[at], span)
        }
        matches = [
            match
            for match in matches
            if match.span.start not in owners or owners[match.span.start] in overruled
        ]
        if not matches:
            return doc
        taken = {at for match in matches for at in range(match.span.start, match.span.end)}
        spans = [*(span for span in found if span not in overruled), *(match.span for match in matches)]
        bare = list(doc[BARE])
        for (start, _, _), letters, host in matches:
            swallowed = host.removesuffix(fold(words[start])[letters:])
            bare[start] = swallowed + without_letters(words[start], letters) if letters else words[start]
        columns = {ENTITY: tags_of(spans, len(words)), BARE: bare}
        if CONFIDENCE in doc:
            columns[CONFIDENCE] = [1.0 if at in taken else value for at, value in enumerate(doc[CONFIDENCE])]
        return doc.with_columns(columns)

    def _matches(self, doc: Doc) -> Iterator[Match]:
        words = doc[WORD]
        openings = list(map(self._openings.__getitem__, words))
        bounds, free = bounds_of(doc.lengths), 0
        for start in compress(count(), openings):
            if start < free:
                continue
            limit = int(bounds[bounds.searchsorted(start, "right")])
            matches = [
                Match(Span(start, end, self._types[name]), letters, host)
                for letters, host, key in openings[start]
                for end, name in self._names_from(key, words, start + 1, limit)
                if end > start + 1 or self._stands_alone(doc, start, letters)
            ]
            if matches:
                yield (longest := max(matches, key=lambda match: match.span.end))
                free = longest.span.end

    def _names_from(self, key: str, words: list[str], end: int, limit: int) -> Iterator[tuple[int, str]]:
        """Yield the end and the key of each listed name that starts with `key`, which reaches to `end`."""
        if key in self._types:
            yield end, key
        while end < limit and set(fold(words[end])) <= INNER_MARKS:
            end += 1
        for following in self._keys[words[end]] if end < limit else ():
            if (longer := f"{key} {following}") in self._starts:
                yield from self._names_from(longer, words, end + 1, limit)

    def _stands_alone(self, doc: Doc, at: int, letters: int) -> bool:
        """Say whether a word that has the letters of a one-word name is that name."""
        word = doc[WORD][at]
        if normalize(word)[letters:] in PARTICLES and doc[ENTITY][at] == OUTSIDE:
            return False
        return not letters or bool(self._morphology and has_proclitics(fold(word), letters, self._morphology))


def _own_key(word: str) -> str:
    """Give an Arabic word's folded form, and any other in one spelling, with its capitals marked."""
    if is_arabic(form := fold(word)):
        return form
    parts = (word if word[:1].isalpha() else normalize(word)).replace("_", " ").split()
    return " ".join(CAPITAL * part[0].isupper() + respell(composed(part)) for part in parts)


def _keys_of_name(tokens: list[str]) -> set[str]:
    """Give a listed name's key with the punctuation between its words, and without."""
    keys = [key for key in map(_own_key, tokens) if not set(key) <= INNER_MARKS]
    places = [at for at, key in enumerate(keys) if any(map(str.isalnum, key))]
    if not places:
        return set()
    return {name_key(keys[places[0] : places[-1] + 1]), name_key([keys[at] for at in places])}


def _keys(morphology: Morphology | None, word: str) -> list[str]:
    """Give the keys that a word could have in a name."""
    form = _own_key(word)
    if not is_arabic(form):
        return list(dict.fromkeys([form, form.replace(CAPITAL, "")]))
    forms = [form, NOMINATIVES.get(form, form)]
    if morphology:
        forms.append(without_accusative(form, morphology.classes))
    return list(dict.fromkeys(map(word_key, forms)))


def _openings(keys: Memo[list[str]], starts: set[str], word: str) -> list[tuple[int, str, str]]:
    hosts = possible_hosts(form) if is_arabic(form := fold(word)) else [(0, word)]
    return [(letters, host, key) for letters, host in hosts for key in keys[host] if key in starts]


def _holds(found: Span, listed: Span) -> bool:
    return found.start <= listed.start and listed.end <= found.end and found[:2] != listed[:2]
