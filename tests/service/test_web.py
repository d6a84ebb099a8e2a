"""The HTTP endpoints, and the page in a real browser."""

import http.client
import json
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from jvntagger import Pipeline
from jvntagger.ner import Recognizer
from jvntagger.service.protocol import MAX_REQUEST_BYTES

ARABIC = "زار محمد عبد الله مدينة القاهرة أمس."
JSON = {"Content-Type": "application/json"}
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def port(service):
    with service("serve", "--port", 0) as (_, port):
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


def test_sigterm_lets_a_request_finish(service):
    with service("serve", "--port", 0) as (process, port), connect(port) as connection:
        connection.request("POST", "/tag", json.dumps({"text": "Tôi đi học.\n" * 50_000}), JSON)
        assert ask(port, "/health")[0] == 200
        process.terminate()
        assert len(json.load(connection.getresponse())["sentences"]) == 50_000
        assert process.wait(60) == 0


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")
def test_the_page(port):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://127.0.0.1:{port}/")
        pasted = "😀 Học sinh đọc <img src=x onerror=alert(1)> <b>sách</b>"
        page.fill("textarea", pasted)
        page.click("text=Tag Vietnamese")
        expect(page.locator("#result mark[data-tag=N]").first).to_have_text("Học sinh")
        assert page.text_content("#result") == pasted
        assert page.locator("#result :not(mark)").count() == 0
        expect(page.locator("#legend")).to_contain_text("noun · danh từ")
        page.fill("textarea", ARABIC)
        page.click("text=Find Arabic names")
        expect(page.locator("#result mark[data-tag=LOC]")).to_have_text("القاهرة")
        expect(page.locator("#result")).to_have_css("direction", "rtl")
    assert not errors and all(url.startswith(f"http://127.0.0.1:{port}/") for url in requests)
