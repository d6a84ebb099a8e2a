"""The parts of a Vietnamese syllable."""

from jflexcrfs.support.text import composed
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.syllables import syllable_parts


class VnSyllParser:
    """Cuts a syllable into its onset, glide, nucleus and coda, without tone marks.

    A part that is absent is empty, as are all the parts of what is no valid syllable. Exact mode, like Java,
    reads only composed letters in lower case.
    """

    def __init__(self, syllable: str = "", *, exact: bool | None = None) -> None:
        self.exact = is_exact(exact)
        self.parse_vn_syllable(syllable)

    def parse_vn_syllable(self, syllable: str) -> None:
        """Go on to another syllable."""
        parts = syllable_parts(syllable if self.exact else composed(syllable).lower())
        self._onset, self._glide, self._nucleus, self._coda = parts or ("", "", "", "")

    def is_valid_vn_syllable(self) -> bool:
        """Say whether the syllable is spelled as a Vietnamese one can be."""
        return bool(self._nucleus)

    def get_first_consonant(self) -> str:
        """Give the onset: the `th` of `thuyền`."""
        return self._onset

    def get_second_vowel(self) -> str:
        """Give the glide: the `u` of `thuyền`."""
        return self._glide

    def get_main_vowel(self) -> str:
        """Give the nucleus: the `yê` of `thuyền`."""
        return self._nucleus

    def get_last_consonant(self) -> str:
        """Give the coda: the `n` of `thuyền`."""
        return self._coda

    def get_rhyme(self) -> str:
        """Give all but the onset: `uyên`."""
        return self._glide + self._nucleus + self._coda

    def get_non_tone_syll(self) -> str:
        """Give the syllable without its tone mark: `thuyên`."""
        return self._onset + self.get_rhyme()
