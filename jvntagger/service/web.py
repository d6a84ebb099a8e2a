"""The HTTP service: JSON endpoints, and a page for people."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, get_type_hints

from fastapi import FastAPI, HTTPException, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jflexcrfs import __version__
from jflexcrfs.support.errors import FormatError, UsageError
from jvntagger.formats.page import file_beside, shared_file
from jvntagger.ner import Recognizer
from jvntagger.pipeline import Pipeline
from jvntagger.service import schemas
from jvntagger.service.answers import Tools
from jvntagger.service.dispatcher import Dispatcher
from jvntagger.service.protocol import DISCARD_SECONDS, MAX_REQUEST_BYTES
from jvntagger.vietnamese.tagset import TAGS

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:",
    "X-Content-Type-Options": "nosniff",
}
TEXT_COST = 20  # What a text costs, in characters, however short it is.


def create_app(
    pipeline: Pipeline | None = None, recognizer: Recognizer | None = None, *, hosts: Sequence[str] = ()
) -> FastAPI:
    """Make the ASGI application, with the shipped models unless others are given. They are opened here.

    If `hosts` are given, a request that is addressed to any other name is refused.
    """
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
        (Tools.view, None),
    ):
        route = app.post(
            f"/{work.__name__}",
            name=work.__name__,
            summary=work.__doc__,
            response_model=answer,
            responses=refusals,
            include_in_schema=answer is not None,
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

    for path, content, media_type in (
        ("/", file_beside(__file__, "site.html"), "text/html"),
        ("/site.css", shared_file("page.css") + file_beside(__file__, "site.css"), "text/css"),
        ("/site.js", shared_file("page.js") + file_beside(__file__, "site.js"), "text/javascript"),
    ):
        app.get(path, include_in_schema=False)(_file(content, media_type))
    app.add_exception_handler(RequestValidationError, _explain)
    if hosts:
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    app.add_middleware(_SizeLimit)
    return app


def _endpoint(dispatcher: Dispatcher[Tools], work: Callable[[Tools, Any], bytes]) -> Callable[..., Any]:
    async def endpoint(request: schemas.Request) -> Response:
        size = sum(map(len, request.all_texts)) + TEXT_COST * len(request.all_texts)
        try:
            body = await dispatcher.run(size, lambda tools: work(tools, request))
        except FormatError as error:
            raise HTTPException(422 if isinstance(error, UsageError) else 413, str(error)) from None
        return Response(body, media_type="application/json")

    endpoint.__annotations__["request"] = get_type_hints(work)["request"]  # What FastAPI checks the body by.
    return endpoint


def _file(content: str, media_type: str) -> Callable[..., Any]:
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
    """Refuses a body that is declared too large before reading it, and any other as soon as it grows so.

    An early answer is sent at once, but is ended only when the rest of the body has been read and thrown away.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared, received = int(dict(scope.get("headers", ())).get(b"content-length", 0)), 0
        has_more = declared > 0

        async def read() -> Message:
            nonlocal received, has_more
            message = await receive()
            received, has_more = received + len(message.get("body", b"")), message.get("more_body", False)
            return message

        async def limited() -> Message:
            message = await read() if declared <= MAX_REQUEST_BYTES else {}
            if max(declared, received) > MAX_REQUEST_BYTES:
                raise HTTPException(413, f"the request is over the limit of {MAX_REQUEST_BYTES:,} bytes")
            return message

        async def discard() -> None:
            while has_more:
                await read()

        async def patient(message: Message) -> None:
            if has_more and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(discard(), DISCARD_SECONDS)
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, limited, patient)
