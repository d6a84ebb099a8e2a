"""The Persian tagger's teacher: an encoder that labels the sentences in which the template doubts a verb."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from jvntagger.doc import CONFIDENCE, FORM, SPELLING, TAG, WORD, Doc, Tagged
from jvntagger.encoder.adapter import DEFAULT_ENCODER
from jvntagger.encoder.training import train_adapter
from jvntagger.features.folder import Draft
from jvntagger.features.scorer import Columns
from jvntagger.persian.conjugation import built_in_conjugator
from jvntagger.persian.tagger import VERB_TAGS, PersianTagger, standard_forms, word_keys

SURE = 0.9  # The template doubts a tag whose probability is lower.
LESSONS_PER_WORD = 2
SENTENCE_WORDS = range(5, 31)


class Teacher(PersianTagger):
    """A tagger whose encoder reads words with their joiners and hamzas, as it met them in pretraining."""

    def encoder_words(self, tokens: Doc) -> Sequence[str]:
        return list(map(standard_forms.__getitem__, tokens[WORD]))

    def columns(self, doc: Doc) -> Columns:
        return {**super().columns(doc), SPELLING: self.encoder_words(doc)}


def train_teacher(template: Teacher, sentences: list[Tagged], progress: Callable[[str], None]) -> Teacher:
    """Add an encoder to a newly trained tagger, after one pass over some gold sentences."""
    spelled = [([standard_forms[word] for word in one.words], one.tags) for one in sentences]
    adapter = train_adapter(DEFAULT_ENCODER, {template.task: spelled}, progress, epochs=1)
    assert isinstance(template.folder, Draft)
    template.folder.files |= adapter.files()
    return template.accurate()


def doubted(tagger: PersianTagger, lines: list[str], known: Collection[str]) -> Iterator[list[str]]:
    """Choose sentences with a possible verb that is not among the `known` keys, or whose tag is unsure.

    The least sure come first, and no word is the reason for more than a few.
    """
    doc = tagger.apply(tagger.cut(Doc(lines)), confidence=True)
    forms, tags, confidences = doc[FORM], doc[TAG], doc[CONFIDENCE]
    keys = list(map(word_keys.__getitem__, forms))
    verb_like = set(filter(built_in_conjugator().readings, set(keys)))
    doubts = sorted(
        (confidences[place], start, end, keys[place])
        for start, end in doc.bounds()
        if end - start in SENTENCE_WORDS
        for place in range(start, end)
        if tags[place] in VERB_TAGS or keys[place] in verb_like
        if confidences[place] < SURE or keys[place] not in known
    )
    lessons: Counter[str] = Counter()
    chosen: set[int] = set()
    for _, start, end, key in doubts:
        if lessons[key] < LESSONS_PER_WORD and start not in chosen:
            lessons[key] += 1
            chosen.add(start)
            yield list(forms[start:end])


def labelled(teacher: PersianTagger, sentences: list[list[str]]) -> list[Tagged]:
    """Tag sentences that are cut already."""
    doc = Doc.of(Tagged(words, ["X"] * len(words)) for words in sentences)
    return list(map(Tagged, sentences, teacher.apply(doc).by_sentence(TAG)))
