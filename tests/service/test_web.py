"""The HTTP endpoints, with good clients and bad."""

import http.client
import json
import urllib.error
import urllib.request
from contextlib import closing

import pytest

from jvntagger import Pipeline
from jvntagger.ner import Recognizer
from jvntagger.service.protocol import MAX_REQUEST_BYTES, STOP_SECONDS

ARABIC = "زار محمد عبد الله مدينة القاهرة أمس."
VIETNAMESE = "Chủ tịch Hồ Chí Minh sống ở Hà Nội."
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def port(service, limit_files):
    with service("serve", "--port", 0, "--allow-host", "proxy.example") as (process, port):
        limit_files(process)
        yield port


def connect(port):
    return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60))


def ask(port, path, body=None, headers=JSON):
    with connect(port) as connection:
        connection.request(
            "GET" if body is None else "POST",
            path,
            json.dumps(body) if isinstance(body, dict) else body,
            headers,
        )
        response = connection.getresponse()
        return response.status, json.load(response)


def test_one_text_and_a_batch(port):
    text = "😀 Học sinh đi. Vui!"
    tokens = [
        [dict(zip(token._fields[:4], token, strict=False)) for token in found] for found in Pipeline()(text)
    ]
    entities = [entity._asdict() for entity in Recognizer()(ARABIC)]
    assert entities
    for path, given, key, expected in (
        ("/segment", text, "sentences", [["😀", "Học sinh", "đi", "."], ["Vui", "!"]]),
        ("/tag", text, "sentences", tokens),
        ("/ner", ARABIC, "entities", entities),
    ):
        assert ask(port, path, {"text": given}) == (200, {key: expected})
        assert ask(port, path, {"texts": ["", given] * 1000}) == (
            200,
            {"results": [{key: []}, {key: expected}] * 1000},
        )
        assert ask(port, path, {"texts": []}) == (200, {"results": []})


def names(port, text, **settings):
    return [
        (one["name"], one["type"]) for one in ask(port, "/ner", {"text": text, **settings})[1]["entities"]
    ]


def test_names_follow_the_script_unless_a_language_is_given(port):
    assert ("Hà Nội", "LOC") in names(port, VIETNAMESE) and ("القاهرة", "LOC") in names(port, ARABIC)
    assert names(port, ARABIC, lang="ar") == names(port, ARABIC) != names(port, ARABIC, lang="vi")
    assert not names(port, "Barack Obama") and names(port, "Barack Obama", lang="vi")
    assert ask(port, "/ner", {"text": ARABIC, "lang": "fa"})[0] == 422


def test_confidence_is_given_on_request(port):
    (tokens,) = ask(port, "/tag", {"text": VIETNAMESE, "confidence": True})[1]["sentences"]
    entities = ask(port, "/ner", {"text": ARABIC, "confidence": True})[1]["entities"]
    expected = [*Pipeline(confidence=True)(VIETNAMESE)[0], *Recognizer(confidence=True)(ARABIC)]
    assert [one["confidence"] for one in tokens + entities] == pytest.approx(
        [one.confidence for one in expected], abs=1e-4
    )
    assert "confidence" not in ask(port, "/tag", {"text": VIETNAMESE})[1]["sentences"][0][0]


def test_wrapped_lines_are_joined_on_request(port):
    answer = ask(port, "/segment", {"text": "Các học\r\nsinh đi\n\nVui", "paragraphs": True})[1]
    assert answer["sentences"] == [["Các", "học sinh", "đi"], ["Vui"]]


def test_a_text_of_several_batches_keeps_its_offsets(port):
    text = f"{VIETNAMESE}{' ' * 100_000}\n" * 5
    tokens = [
        [tuple(one.values()) for one in found] for found in ask(port, "/tag", {"text": text})[1]["sentences"]
    ]
    assert tokens == [[token[:4] for token in found] for found in Pipeline()(text)]
    assert ask(port, "/ner", {"text": text})[1]["entities"] == [one._asdict() for one in Recognizer()(text)]


@pytest.mark.parametrize("task", ["tag", "ner"])
def test_the_site_takes_any_text_up_to_its_limit(port, task):
    for text in ("", " \n\n", "\ud800 \0 \u200b"):
        status, view = ask(port, "/view", {"task": task, "text": text, "confidence": True})
        assert (status, view["count"][:2], view["hints"]) == (200, "0 ", [])
    status, answer = ask(port, "/view", {"task": task, "text": "a" * 500_001})
    assert status == 413 and "--format html" in answer["detail"]


def test_the_sites_table_holds_no_formula(port):
    table = ask(port, "/view", {"task": "tag", "text": 'Chào @Lan "'})[1]["files"]["tsv"]
    assert [row.split("\t")[0] for row in table.splitlines()] == ["word", "Chào", "'@Lan", '""""']


def test_the_site_reads_a_book(port, root):
    book = (root / "examples/arabic/book.mARkdown").read_text("utf-8")
    view = ask(port, "/view", {"task": "ner", "text": book})[1]
    assert "بغداد" in view["files"]["tsv"] and "PageV" not in view["html"] and not view["hints"]


def test_half_a_surrogate_pair_and_a_nul_go_back_as_they_came(port):
    assert ask(port, "/segment", {"text": "a \ud800 \0"}) == (200, {"sentences": [["a", "\ud800", "\0"]]})
    assert [token["start"] for token in ask(port, "/tag", {"text": "a \ud800 \0"})[1]["sentences"][0]] == [
        0,
        2,
        4,
    ]
    assert ask(port, "/ner", {"text": "a \ud800 \0"}) == (200, {"entities": []})


def test_health_and_the_description(port):
    assert ask(port, "/health")[1]["status"] == "ok"
    assert set(ask(port, "/openapi.json")[1]["paths"]) == {"/tag", "/segment", "/ner", "/health", "/tags"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        *((body, 422) for body in ({}, {"text": 5}, {"text": "a", "texts": []}, {"\ud800": "a"}, b"{")),
        (b"\xff", 400),
        pytest.param(b"[" * 100_000, 400, id="deep"),
    ],
)
def test_bad_requests_are_explained(port, body, expected):
    status, answer = ask(port, "/tag", body)
    assert status == expected and 0 < len(answer["detail"]) < 400


def test_a_body_past_the_limit_is_refused_declared_or_not(port):
    assert ask(port, "/tag", b"", JSON | {"Content-Length": MAX_REQUEST_BYTES + 1})[0] == 413
    assert ask(port, "/tag", iter([b" " * MAX_REQUEST_BYTES, b"{}"]))[0] == 413


@pytest.mark.parametrize(("path", "status"), [("/tag", 413), ("/nowhere", 404)])
def test_a_client_that_writes_before_it_reads_gets_its_refusal(port, path, status):
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", b" " * 9_000_000, JSON)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
    assert refusal.value.status == status and json.load(refusal.value)["detail"]


def test_a_flood_of_signs_is_refused(port):
    status, answer = ask(port, "/tag", {"text": "!?" * 3_999_000})
    assert status == 413 and "words and signs" in answer["detail"]


@pytest.mark.parametrize(
    ("host", "status"),
    [("other.example", 400), ("localhost.example:80", 400), ("localhost:1", 200), ("proxy.example", 200)],
)
def test_only_our_own_names_are_answered(port, host, status):
    with connect(port) as connection:
        connection.request("GET", "/health", headers={"Host": host})
        assert connection.getresponse().status == status


def test_silent_clients_shut_no_other_out(port, crowd):
    with connect(port) as busy:
        busy.request("POST", "/tag", json.dumps({"text": "Tôi đi học.\n" * 20_000}), JSON)
        silent = crowd(port, 1030)
        assert ask(port, "/health")[0] == 200
        assert len(json.load(busy.getresponse())["sentences"]) == 20_000
    assert silent[0].recv(1) == b""


def test_a_half_sent_request_does_not_delay_the_end(service):
    with service("serve", "--port", 0) as (process, port), connect(port) as halfway, connect(port) as whole:
        halfway.request("POST", "/tag", b'{"text": "', JSON | {"Content-Length": 100})
        whole.request("POST", "/tag", json.dumps({"text": "Tôi đi học.\n" * 20_000}), JSON)
        assert ask(port, "/health")[0] == 200
        process.terminate()
        assert len(json.load(whole.getresponse())["sentences"]) == 20_000
        assert process.wait(STOP_SECONDS / 2) == 0
