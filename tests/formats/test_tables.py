"""Reading a table's column, and writing the table with one more."""

import csv
import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jflexcrfs import FormatError
from jvntagger.formats.inputs import LINES, column_shape
from jvntagger.formats.newcolumn import with_new_column
from jvntagger.stage import cut_at_blanks


def widened(content, name="t.csv", column="text", encoding="utf-8"):
    """Give the table with its column's words, which are cut at blanks."""
    shape = column_shape(column)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, name)).write_bytes(content if isinstance(content, bytes) else content.encode())
        pieces = list(shape.pieces(str(path), encoding))
    return "".join(with_new_column(cut_at_blanks(shape.read(pieces)[0]), pieces))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,text\n007,a  b\n", "id,text,words\n007,a  b,a b\n"),
        ('\ufefftext;n\r\n"a\r\nb";1,5\r\n', '\ufefftext;n;words\r\n"a\r\nb";1,5;a b\r\n'),
        ("id\t Text\r1\ta\r", "id\t Text\twords\r1\ta\ta\r"),
        ("sep=;\nid;text\n1;a", "sep=;\nid;text;words\n1;a;a\n"),
        ("id,text,n\n1,,2\n\n2\n3,a,4,,\n", "id,text,n,words\n1,,2,\n\n2,,,\n3,a,4,a\n"),
        ('text\tn\n"a" b\t1\n', 'text\tn\twords\n"a" b\t1\t"""a"" b"\n'),
        ("text\n=1+1\n@a\n-5\n", "text,words\n=1+1,'=1+1\n@a,'@a\n-5,-5\n"),
        ("id,text\n", "id,text,words\n"),
        ("", ""),
    ],
)
def test_rows_stay_as_they_were_written(table, expected):
    assert widened(table) == expected


@given(st.lists(st.tuples(*[st.text('ab ,;\t"\r\n\u2028')] * 2)), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_comes_back(rows, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("note", "text"), *rows])
    header, *found = csv.reader(io.StringIO(widened(stream.getvalue()), newline=""), delimiter=separator)
    assert header == ["note", "text", "words"]
    assert found == [[note, text, " ".join(text.split())] for note, text in rows]


def test_a_quoted_line_end_may_fall_between_blocks():
    row = '1,"' + "a\n" * 70 + '"'
    found = widened("id,text\n" + f"{row}\n" * 5000)
    assert found == "id,text,words\n" + f"{row},{' '.join('a' * 70)}\n" * 5000


def test_json_lines():
    lines = ['{"n": 1.10, "text": "\\u00e0 b"}', '{"text": null}', '{"text": NaN}', "{}", '{"text": 5}']
    found = widened("\r\n".join([*lines, "", '{"text": "a \\ud83d"}']), "t.jsonl").splitlines()
    assert found[0] == '{"n": 1.10, "text": "\\u00e0 b", "words": ["à", "b"]}'
    assert [line and json.loads(line)["words"] for line in found[1:]] == [
        [],
        [],
        [],
        ["5"],
        "",
        ["a", "\ufffd"],
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,body\n1,a\n", "no column is named 'text'; its columns are 'id', 'body'"),
        ('{"body": "a"}\n', "no column is named 'text'; its columns are 'body'"),
        ("text,text\na,b\n", "several columns"),
        ("text,words\na,b\n", "has a column 'words' already"),
        ("id,text\n1,a\n2,b, c\n", ":3: the row has 3 cells"),
        ('id,text\n1,"a\n2,b\n', ":2: a quoted cell"),
        ('{"text": "a"}\n{"text": \n', ":2: expected one JSON object"),
        ('[{"text": "a"}]\n', ":1: expected one JSON object"),
        ('{"text": ["a"]}\n', ":1: expected a text"),
        (b"text\na\n\xe0\n", ":3: this is not UTF-8"),
    ],
)
def test_faults_are_named(table, message):
    with pytest.raises(FormatError, match=message):
        widened(table)


def test_another_encoding():
    assert (
        widened("text\tn\r\nà\t1\r\n".encode("utf-16"), encoding="utf-16") == "text\tn\twords\r\nà\t1\tà\r\n"
    )


@pytest.mark.parametrize(
    ("name", "content"), [("a.CSV", "id;text\n1;a\n"), ("a.jsonl", '{"id": 1, "text": "a"}')]
)
def test_a_table_is_no_raw_text(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(FormatError, match="--column; its columns are 'id', 'text'"):
        list(LINES.pieces(str(tmp_path / name), "utf-8"))
