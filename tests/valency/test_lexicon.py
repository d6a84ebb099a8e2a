"""The notation, the Dadegan format, and lists as people save them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs.support.errors import FormatError
from jvntagger.formats.cells import text_cell
from jvntagger.valency import Verb, read_frames, read_verbs
from jvntagger.valency.lexicon import entry_frames, lexicon_line, parse_entry
from jvntagger.valency.notation import FURTHER_INVENTORY, INVENTORY, frame_name, parse_frame

TALK = Verb("کرد", "کن", element="صحبت")
PAIRS = f"{TALK}\tsubj\n{TALK}\tsubj+pp:ba\n"
ENTRY = "کرد\tکن\t-\tصحبت \t-\t<فا،(مفح)[با]>\n"


@pytest.mark.parametrize(
    ("text", "infinitive"),
    [
        ("گفت#گو|-|-|-", "گفتن"),
        ("داشت#دار|بر|-|-", "برداشتن"),
        ("داد#ده|-|دست|از", "از دست دادن"),
        ("کرد#کن|پیدا|ادامه|-", "ادامه پیدا کردن"),
        ("آمد#آ|در|پا|از", "از پا درآمدن"),
        ("-#هست|-|-|-", "هست"),
    ],
)
def test_verbs(text, infinitive):
    assert (str(Verb.parse(text)), Verb.parse(text).infinitive) == (text, infinitive)


def test_every_frame_survives_both_notations():
    assert len(set(INVENTORY)) == 49
    for frame in INVENTORY + FURTHER_INVENTORY:
        assert parse_frame(frame_name(frame)) == frame
        assert entry_frames(lexicon_line(TALK, frame_name(frame)).split("\t")[5]) == [frame]
    assert frame_name(parse_frame("Clause + pp:be+subj+pp:az")) == "subj+pp:az+pp:be+clause"


@pytest.mark.parametrize(
    ("entry", "frames"),
    [
        (
            "<فا،(مفح)[با]،(مفح)[از|درباره|در مورد]>",
            "subj subj+pp:az subj+pp:ba subj+pp:az+pp:ba subj+pp:darbare subj+pp:ba+pp:darbare",
        ),
        ("<فا،مف[را+/-]،(مق)[مکان]>", "subj+obj"),
        ("<فا،مف[را+]،تم>", ""),
        ("<Ø،بند[التزامی+مطابقت+>", "subj+clause"),
        ("فا،مفح[برای،به]", "subj+pp:baraye subj+pp:be"),
        ("<فا،مفح[از]،مفح[از]>", "subj+pp:az"),
    ],
)
def test_an_entry_expands(entry, frames):
    assert list(map(frame_name, entry_frames(entry))) == frames.split()


@pytest.mark.parametrize(
    "clean", [PAIRS, ENTRY, PAIRS.replace(str(TALK), "صحبت کردن")], ids=["pairs", "lexicon", "infinitives"]
)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: "My verbs\nverb\tframe\n" + text,
        lambda text: text.replace("\t", ","),
        lambda text: text.replace("\t", ";"),
        lambda text: text.replace("\t", "   "),
        lambda text: text.replace("\n", "\t\t\n\t\t\n"),
        lambda text: '"' + text.replace("\t", '"\t"').replace("\n", '"\n"')[:-1],
        lambda text: text.replace("ک", "ك").upper(),
    ],
)
def test_a_list_as_people_save_it(save, clean, change):
    path = save(change(clean))
    assert read_frames(path) == {TALK: {"subj", "subj+pp:ba"}}
    assert read_verbs(path) == (TALK,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no frames"),
        (f"{PAIRS}{TALK}\t\n", "input.txt:3: expected a frame"),
        pytest.param("#" * 20_000, "input.txt:1: the line is longer than 10,000", id="long"),
        ("صحبت کرد\nگفت\n", "input.txt:1: expected a verb as an infinitive"),
        ("سفتن\tsubj\n" + PAIRS, "input.txt:1: expected a verb as an infinitive"),
        (PAIRS + "معدن\tsubj\n", "input.txt:3: expected a verb"),
        ("کرد#کن|صحبت\tsubj\n" + PAIRS, "input.txt:1: expected a verb"),
        ("کرد#کن|-|=1+1|-\tsubj\n", "input.txt:1: expected a verb"),
        (f"{TALK}\t416\n", "input.txt:1: expected a frame such as"),
        (ENTRY.replace("مفح", "مفت"), "input.txt:1: unknown slot 'مفت'"),
        (ENTRY.replace("فا،", "فا،" * 50), "expected from 1 to 8 slots"),
    ],
)
def test_a_bad_list_is_refused(save, text, message):
    with pytest.raises(FormatError, match=message):
        read_frames(save(text))


STEMS = st.text("کردبگفتی", min_size=1, max_size=4)
FIELDS = STEMS | st.just("") | st.just("سر و کار")


@given(
    st.builds(Verb, FIELDS, STEMS, FIELDS, FIELDS, FIELDS),
    st.sampled_from(INVENTORY),
    st.sampled_from("\t,;"),
)
def test_any_verb_and_frame_read_back_in_both_notations(verb, frame, separator):
    name = frame_name(frame)
    for line in (
        f"{text_cell(str(verb))}{separator}{name}",
        lexicon_line(verb, name).replace("\t", separator),
    ):
        assert parse_entry(line) == (verb, [[name]])


@given(
    st.sampled_from([PAIRS.partition("\n")[0], ENTRY]), st.integers(0, 30), st.sampled_from('\t#|-<>[](),;" ')
)
def test_a_line_with_a_slip_is_read_as_a_verb_or_refused(line, at, slip):
    with suppress(FormatError):
        verb, _ = parse_entry(line[:at] + slip + line[at:])
        assert Verb.parse(str(verb)) == verb
