"""The HTTP service: JSON endpoints, and a page for people."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import FastAPI, HTTPException, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jflexcrfs import __version__
from jflexcrfs.support.batching import regroup
from jvntagger.doc import WORD
from jvntagger.formats.writers import token_facts
from jvntagger.ner import Recognizer
from jvntagger.pipeline import Pipeline, docs_of
from jvntagger.service import schemas
from jvntagger.service.dispatcher import Dispatcher
from jvntagger.service.protocol import MAX_REQUEST_BYTES
from jvntagger.vietnamese.tagset import TAGS

PAGE_FILES = {
    "/": ("page.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:",
    "X-Content-Type-Options": "nosniff",
}
TEXT_COST = 20  # What a text costs, in characters, however short it is.

Answers = list[dict[str, Any]]


class Tools(NamedTuple):
    """The models that a service holds, and what each endpoint does with them."""

    pipeline: Pipeline
    recognizer: Recognizer

    def segment(self, texts: list[str]) -> Answers:
        """Split raw Vietnamese into sentences and words."""
        docs = map(self.pipeline.cut, docs_of(texts))
        return [
            {"sentences": found} for doc in docs for found in regroup(doc.by_sentence(WORD), doc.text_lengths)
        ]

    def tag(self, texts: list[str]) -> Answers:
        """Segment raw Vietnamese and tag it."""
        return [
            {"sentences": found} for doc in docs_of(texts) for found in token_facts(self.pipeline.run(doc))
        ]

    def ner(self, texts: list[str]) -> Answers:
        """Find the names in Arabic."""
        return [{"entities": [entity._asdict() for entity in found]} for found in self.recognizer.pipe(texts)]


def create_app(pipeline: Pipeline | None = None, recognizer: Recognizer | None = None) -> FastAPI:
    """Make the ASGI application, with the shipped models unless others are given."""
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="jvntagger", version=__version__, docs_url=None, redoc_url=None)
    dispatcher = Dispatcher(Tools(pipeline or Pipeline(), recognizer or Recognizer()))
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": schemas.Problem} for status in (400, 413, 422)
    }
    for work, answer in (
        (Tools.tag, schemas.Tokens | schemas.Batch[schemas.Tokens]),
        (Tools.segment, schemas.Words | schemas.Batch[schemas.Words]),
        (Tools.ner, schemas.Entities | schemas.Batch[schemas.Entities]),
    ):
        route = app.post(
            f"/{work.__name__}",
            name=work.__name__,
            summary=work.__doc__,
            response_model=answer,
            responses=refusals,
        )
        route(_endpoint(dispatcher, work))

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the models are loaded."""
        return {"status": "ok", "version": __version__}

    @app.get("/tags")
    async def tags() -> dict[str, dict[str, str]]:
        """What each Vietnamese tag means."""
        return {tag: meaning._asdict() for tag, meaning in TAGS.items()}

    for path, (name, media_type) in PAGE_FILES.items():
        app.get(path, include_in_schema=False)(_file(Path(__file__).with_name(name).read_bytes(), media_type))
    app.add_exception_handler(RequestValidationError, _explain)
    app.add_middleware(_SizeLimit)
    return app


def _endpoint(
    dispatcher: Dispatcher[Tools], work: Callable[[Tools, list[str]], Answers]
) -> Callable[..., Any]:
    async def endpoint(request: schemas.Request) -> Response:
        texts = [request.text] if request.text is not None else request.texts or []

        def body(tools: Tools) -> bytes:
            answers = work(tools, texts)
            text = json.dumps(
                {"results": answers} if request.text is None else answers[0], ensure_ascii=False
            )
            return text.encode(errors="backslashreplace")  # Half a surrogate pair goes back as it came.

        return Response(
            await dispatcher.run(sum(map(len, texts)) + TEXT_COST * len(texts), body),
            media_type="application/json",
        )

    return endpoint


def _file(content: bytes, media_type: str) -> Callable[..., Any]:
    async def endpoint() -> Response:
        return Response(content, headers=PAGE_HEADERS, media_type=media_type)

    return endpoint


async def _explain(_: object, error: Exception) -> Response:
    """Say what is wrong, without sending the whole request back as FastAPI would."""
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    where = ".".join(map(str, fault["loc"]))[:100].encode(errors="replace").decode()
    hint = 'send {"text": "..."} or {"texts": ["..."]} as application/json'
    return JSONResponse({"detail": f"{where}: {fault['msg']}; {hint}"}, 422)


class _SizeLimit:
    """Refuses a body that is declared too large before reading it, and any other as soon as it grows so."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared, received = int(dict(scope.get("headers", ())).get(b"content-length", 0)), 0

        async def limited() -> Message:
            nonlocal received
            message = await receive() if declared <= MAX_REQUEST_BYTES else {}
            received += len(message.get("body", b""))
            if max(declared, received) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"the request is over the limit of {MAX_REQUEST_BYTES:,} bytes")
            return message

        await self._app(scope, limited, send)
