"""`jvntagger ner index`."""

import json

import lxml.html
import pytest

from jvntagger import ner
from jvntagger.batch import Workers
from jvntagger.formats.inputs import raw_shape
from jvntagger.ner.index import build_index


@pytest.fixture
def book(root):
    return root / "examples/arabic/book.mARkdown"


@pytest.mark.parametrize(
    ("mentions", "entries"),
    [
        (["أبي بكر", "لأبي بكر", "أَبَا بَكْرٍ"], {"أبو بكر": 3}),
        (["عبد الله بن عمر", "عبدالله ابن عمر", "وعبد الله بن عمر"], {"عبد الله بن عمر": 3}),
        (["سعدا", "سعد", "ماري", "ماريا"], {"سعد": 2, "ماري": 1, "ماريا": 1}),
        (["أبي بن كعب", "علي بن أبي طالب"], {"أبي بن كعب": 1, "علي بن أبي طالب": 1}),
        (["ريم", "كريم", "ريم"], {"ريم": 2, "كريم": 1}),
    ],
)
def test_the_forms_of_a_name_are_one_entry(tmp_path, mentions, entries):
    (path := tmp_path / "text").write_text("".join(f"ذكرت {name} أمس\n" for name in mentions), "utf-8")
    stage = ner.Recognizer(gazetteers=[ner.Gazetteer.of("PERS", entries)]).stage
    found = build_index(stage, [str(path)], raw_shape(), "utf-8", Workers())
    assert {entry.name: len(entry.mentions) for entry in found} == entries


def test_json_has_pages_and_offsets_in_the_file(run, book, tmp_path):
    assert run("ner", "index", book, "--output", tmp_path / "index.json").returncode == 0
    entries = {
        entry["name"]: entry["mentions"] for entry in json.loads((tmp_path / "index.json").read_bytes())
    }
    assert [one["page"] for one in entries["أبو بكر"]] == ["V01P029", "V01P030", "V01P030"]
    assert entries["دمشق"][0]["page"] is None and "أحمد بن يحيى" not in entries
    last, lines = entries["بغداد"][-1], book.read_text("utf-8").splitlines()
    assert lines[last["line"] - 1][last["start"] : last["end"]] == last["text"] == "ببغداد"


def test_a_page_belongs_to_its_own_file(run, book, tmp_path):
    (tmp_path / "a").write_text("\nسافرت إلى بغداد\n", "utf-8")
    (tmp_path / "b").write_bytes(book.read_bytes())
    assert "بغداد\tLOC\t3\ta: 2; b: V01P029, V01P031\n" in run("ner", "index", "a", "b", cwd=tmp_path).stdout


def test_the_page_keeps_text_as_text(run):
    page = lxml.html.fromstring(
        run("ner", "index", "--format", "html", stdin="زار مصر <script>x</script>").stdout
    )
    assert page.xpath("//details/p/mark/text()") == ["مصر"] and not page.xpath("//body//script")
    assert "<script>x" in page.body.text_content()


def test_each_mention_has_its_confidence_on_request(run):
    def index(format):
        return run("ner", "index", "--confidence", "--format", format, stdin="زار مصر")

    confidence = json.loads(index("json").stdout)[0]["mentions"][0]["confidence"]
    (shown,) = lxml.html.fromstring(index("html").stdout).xpath("//details/p/mark/small/text()")
    assert 50 < int(shown.strip(" %")) == pytest.approx(100 * confidence, abs=0.51)
    assert "needs --format json or html" in index("tsv").stderr


def test_the_input_is_never_overwritten(run, tmp_path):
    (path := tmp_path / "a").write_text("زار مصر", "utf-8")
    assert (
        run("ner", "index", path, "--output", path).returncode == 2 and path.read_text("utf-8") == "زار مصر"
    )


def test_every_arabic_command_reads_a_book(run, book):
    for command in ("tag", "columns"):
        output = run("ner", command, book).stdout
        assert "إسحاق" in output and not any(mark in output for mark in ("#", "~", "Page", "ms", "[", "يحيى"))
