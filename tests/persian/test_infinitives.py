"""Naming a verb by its infinitive."""

import pytest

from jflexcrfs.support.errors import FormatError
from jvntagger.persian.elements import known_compounds
from jvntagger.persian.stems import PREFIXED, families, prefixed_stems
from jvntagger.persian.verb import Verb


@pytest.mark.parametrize(
    ("infinitive", "verb"),
    [
        ("صحبت کردن", "کرد#کن|-|صحبت|-"),
        (" صحبت\u200cكردن ", "کرد#کن|-|صحبت|-"),
        ("تأکیدکردن", "کرد#کن|-|تأکید|-"),
        ("بر داشتن", "داشت#دار|بر|-|-"),
        ("باز کردن", "کرد#کن|-|باز|-"),
        ("در زدن", "زد#زن|-|در|-"),
        ("پیدا کردن", "کرد#کن|-|پیدا|-"),
        ("ادامه پیدا کردن", "کرد#کن|پیدا|ادامه|-"),
        ("از پا درآمدن", "آمد#آ|در|پا|از"),
        ("سر و کار داشتن", "داشت#دار|-|سر و کار|-"),
        ("لمباندن", "لمباند#لمبان|-|-|-"),
    ],
)
def test_an_infinitive_is_read(infinitive, verb):
    assert str(Verb.parse(infinitive)) == verb


@pytest.mark.parametrize("text", ["", "معدن", "صحبت", "go", "=1 کردن", "کردن|-"])
def test_other_words_are_refused(text):
    with pytest.raises(FormatError, match="expected a verb as an infinitive"):
        Verb.parse(text)


def test_every_built_in_verb_reads_back_as_it_is_printed():
    verbs = [*(Verb(*stems) for stems in families()), *known_compounds()]
    verbs += [Verb(*stems, prefix) for prefix, stems in prefixed_stems()]
    assert [verb for verb in verbs if Verb.parse(verb.infinitive).key[2:] != verb.key[2:]] == []
    assert all(Verb.parse(verb.infinitive).past == verb.past for verb in verbs)


def test_every_prefixed_verb_is_in_the_table_of_stems():
    assert set(" ".join(PREFIXED.values()).split()) <= {past for past, _ in families().values()}
