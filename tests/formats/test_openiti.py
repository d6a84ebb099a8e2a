"""Books in OpenITI's mARkdown."""

import json

import pytest

from jvntagger.formats.inputs import raw_shape
from jvntagger.formats.openiti import Passage, is_book
from jvntagger.formats.writers import json_records


def read(path):
    shape = raw_shape(books=True)
    return shape.read(list(shape.pieces(str(path), "utf-8")))[0]


@pytest.mark.parametrize(
    "written",
    [
        "# قال\n~~زيد",
        "### || قال ms001 زيد [12]",
        "### $BIO_MAN$ قال (¬1) @P02 زيد @YD123",
        "### $$ @QB@ قال @QE@ %~% زيد PageV02P010B Milestone300",
        "# $RWY$ قال @MATN@ زيد\nPageV01P001",
    ],
)
def test_markup_is_blanked_in_place(written):
    passage = Passage(written)
    assert passage.split() == ["قال", "زيد"]
    assert (len(passage), passage.index("زيد")) == (len(written), written.index("زيد"))


def test_plain_text_is_no_book():
    assert not is_book("# عنوان\nقال زيد [1]\n~~~~\n") and is_book("# قال\n~~زيد\n")


def test_paragraphs_and_offsets(root, recognizer):
    path = root / "examples/arabic/book.mARkdown"
    doc = read(path)
    assert [place.line for text, place in zip(doc.texts, doc.places, strict=True) if text.strip()] == [
        7,
        8,
        10,
        13,
    ]
    lines, stage = path.read_text("utf-8").splitlines(keepends=True), recognizer.stage
    records = map(json.loads, filter(None, json_records(stage.apply(stage.cut(doc)))))
    entities = [(record["line"], entity) for record in records for entity in record["entities"]]
    for line, entity in entities:
        assert "".join(lines[line - 1 :])[entity["start"] : entity["end"]] == entity["text"]
    names = {entity["name"]: entity["text"] for _, entity in entities}
    assert names["محمد بن إسحاق"] == "محمد بن\n~~إسحاق" and "أحمد بن يحيى" not in names


def test_a_long_book_is_cut_between_paragraphs(tmp_path):
    (path := tmp_path / "book").write_text(
        "######OpenITI#\n" + "# قال\n~~زيد\nPageV01P001\n~~هنا\n" * 20_000, "utf-8"
    )
    doc = read(path)
    assert {" ".join(text.split()) for text in doc.texts[1:]} == {"قال زيد هنا"}
    assert [place.line for place in doc.places[1:]] == list(range(2, 80_002, 4))
