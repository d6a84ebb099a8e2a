"""JVnTextPro's all-in-one class."""

import os
from collections.abc import Sequence
from itertools import chain

from jflexcrfs.support.reading import StrPath
from jflexcrfs.support.text import Memo
from jvnpostag.taggers import MaxentTagger
from jvntagger.doc import checked_text
from jvntagger.legacy.formats import is_exact
from jvntagger.vietnamese.syllables import onset_and_rhyme
from jvntextpro.conversion import CompositeUnicode2Unicode
from jvntextpro.releases import find_release
from jvntextpro.segmenter import CRFSegmenter
from jvntextpro.splitter import JVnSenSegmenter
from jvntextpro.text import around_comments, cut_at, read_file_lines, trim, with_lf, without_bom
from jvntextpro.tokenizer import tokenize_texts


class JVnTextPro:
    """Composes a text, then splits, tokenises, segments and tags it. A step is off until its `init_` is called.

    An `init_` that is given no folder takes the shipped model. Each returns True as Java does, or raises an error.
    `exact` gives Java's output, and defaults to `JVNTAGGER_EXACT`. It follows the `release` that is named, or else
    2.1 if a model is zipped and 2.0 if none is. It can be pickled, and threads may share it.
    """

    def __init__(self, *, exact: bool | None = None, release: str | None = None) -> None:
        self.exact, self.release = is_exact(exact), find_release(release)
        self.convertor = CompositeUnicode2Unicode(exact=self.exact)
        self._named_release, self._tokenizes = release, False
        self._splitter: JVnSenSegmenter | None = None
        self._segmenter: CRFSegmenter | None = None
        self._tagger: MaxentTagger | None = None

    def init_sen_segmenter(self, model_dir: StrPath | None = None) -> bool:
        """Split sentences."""
        splitter = JVnSenSegmenter(exact=self.exact)
        splitter.init(model_dir)
        self._splitter = splitter
        return self._note(model_dir)

    def init_sen_tokenization(self) -> bool:
        """Split off punctuation."""
        self._tokenizes = True
        return True

    def init_segmenter(self, model_dir: StrPath | None = None) -> bool:
        """Join syllables into words."""
        segmenter = CRFSegmenter(exact=self.exact, release=self._named_release)
        segmenter.init(model_dir)
        self._segmenter = segmenter
        return self._note(model_dir)

    def init_pos_tagger(
        self,
        model_dir: StrPath | None = None,
        *,
        dictionary: StrPath | None = None,
        class_path: str | None = None,
    ) -> bool:
        """Tag with a MaxEnt folder, whose dictionary is found as a tagger finds it."""
        self._tagger = MaxentTagger(model_dir, dictionary=dictionary, class_path=class_path, exact=self.exact)
        return self._note(model_dir)

    @property
    def sources(self) -> list[str]:
        """The files on which the output depends."""
        tools = (
            self._splitter,
            self._segmenter and self._segmenter.stage,
            self._tagger and self._tagger.stage,
        )
        return [path for tool in tools if tool for path in tool.sources]

    @property
    def mode_notice(self) -> str:
        """What a command should say if Java could run the tagger's model, and would give other tags."""
        return self._tagger.mode_notice if self._tagger else ""

    def process(self, source: "str | os.PathLike[str]") -> str:
        """Take a text, or the file at a path object, through every step that is on."""
        if not isinstance(source, os.PathLike):
            return self.process_texts([checked_text(source)])[0]
        lines = read_file_lines(source, self.exact)
        if self.exact:
            return self.process("".join(f"{line}\n" for line in lines))
        return "\n".join(self.process_lines(lines)).strip("\n")

    def process_texts(self, texts: Sequence[str]) -> list[str]:
        """Process many texts together, which is much quicker than one by one."""
        results = list(map(self.convertor.convert, texts))
        for step in (self._split, self._tokenize, self._segment, self._undo, self._tag):
            results = step(results)
        return results

    def process_lines(self, lines: Sequence[str]) -> list[str]:
        """Give what the program writes for each line of a file."""
        return self.process_texts(lines) if self.exact else around_comments(self.process_texts, lines)

    def sen_segment(self, text: str) -> str:
        """Split sentences, if that step is on, and trim the text."""
        return self._split([checked_text(text)])[0]

    def sen_tokenize(self, text: str) -> str:
        """Split off punctuation, if that step is on, and trim the text."""
        return trim(self._tokenize([checked_text(text)])[0])

    def word_segment(self, text: str) -> str:
        """Join syllables, if that step is on."""
        return self._segment([checked_text(text)])[0]

    def post_processing(self, text: str) -> str:
        """In exact mode, undo each word that has a syllable which Java takes for invalid. Otherwise do nothing."""
        return self._undo([checked_text(text)])[0]

    def pos_tagging(self, text: str) -> str:
        """Tag, if that step is on."""
        return self._tag([checked_text(text)])[0]

    def _note(self, model_dir: StrPath | None) -> bool:
        self.release = max(self.release, find_release(self._named_release, model_dir))
        return True

    def _split(self, texts: list[str]) -> list[str]:
        if self._splitter:
            texts = self._splitter.split_texts(texts)
        return (
            list(map(trim, texts)) if self.exact else [with_lf(without_bom(text)).strip() for text in texts]
        )

    def _tokenize(self, texts: list[str]) -> list[str]:
        return tokenize_texts(self.exact, self.release, texts) if self._tokenizes else texts

    def _segment(self, texts: list[str]) -> list[str]:
        return self._segmenter.segment_texts(texts) if self._segmenter else texts

    def _undo(self, texts: list[str]) -> list[str]:
        return list(map(_without_doubtful_words, texts)) if self.exact else texts

    def _tag(self, texts: list[str]) -> list[str]:
        if not self._tagger:
            return texts
        parts = list(map(self._tagger.reader.read_string, texts))
        self._tagger.annotate(list(chain.from_iterable(parts)))
        return list(map(self._tagger.writer.write_string, parts))


def _without_doubtful_words(text: str) -> str:
    lines = text.replace("\t", " ").split("\n")
    return trim("\n".join([trim(" ".join(map(_UNDONE.__getitem__, line.split(" ")))) for line in lines]))


def _undone(word: str) -> str:
    pieces = cut_at(word, "_")
    return word if all(map(_IS_VALID.__getitem__, pieces)) else trim(" ".join(pieces))


_IS_VALID = Memo(lambda syllable: bool(onset_and_rhyme(syllable.lower())))
_UNDONE = Memo(_undone)
