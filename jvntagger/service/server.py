"""Running the HTTP application on uvicorn."""

import asyncio
import signal
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from jvntagger.service.connections import STOP_SIGNALS, Connections, run_service
from jvntagger.service.protocol import STOP_SECONDS


def run_server(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until a signal to stop, then answer the requests that have come and return."""
    # A client's bad request is its own affair, and uvicorn would log a warning for each.
    config = uvicorn.Config(
        app, ws="none", log_level="error", access_log=False, timeout_graceful_shutdown=STOP_SECONDS
    )
    # Once it has finished its requests, uvicorn raises again the signal that stopped it.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        run_service(_Server(config).serve([listener]))


class _Server(uvicorn.Server):
    """uvicorn, with `Connections` accepting for it. Its own `limit_concurrency` lets silent clients shut others out."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        assert sockets
        await super().startup([])
        protocol: Any = self.config.http_protocol_class
        settings = {
            "config": self.config,
            "server_state": self.server_state,
            "app_state": self.lifespan.state,
        }
        self._connections = Connections(sockets[0], partial(protocol, **settings))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        closing = asyncio.create_task(self._connections.close())
        await super().shutdown([])
        closing.cancel()
