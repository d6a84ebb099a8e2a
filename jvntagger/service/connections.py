"""Keeping a service's connections within the files that it may open, and ending them when it stops.

asyncio's and uvicorn's own accepting takes every client that knocks, and logs each one for which no file is left.
"""

import asyncio
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from operator import attrgetter

from jvntagger.service.protocol import STOP_SECONDS

MAX_CONNECTIONS = 900
SPARE_FILES = 64
WINDOWS_SOCKETS = 512  # The most that Python's `select` takes there.
SILENT_SECONDS = (
    1  # How long a client has for a whole request, once others need its place or the service stops.
)
DEAF_SECONDS = 5  # How long it may then leave its answer unread.
POLL_SECONDS = 0.02
# On Windows no program can send SIGTERM, so Ctrl-Break takes its place.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def run_service(serving: Awaitable[None]) -> None:
    """Do as `asyncio.run` does, but with the same kind of loop on every system.

    Windows' default loop may never close a socket that its client has reset, and it delays small answers.
    """
    loop = asyncio.SelectorEventLoop()
    try:
        loop.run_until_complete(serving)
    finally:
        if left := asyncio.all_tasks(loop):
            for task in left:
                task.cancel()
            loop.run_until_complete(asyncio.wait(left))
        loop.close()


@dataclass(eq=False)
class _Client:
    connection: socket.socket
    transport: asyncio.Transport | None = None
    since: float = field(default_factory=time.monotonic)  # When it came, or last got some of an answer.
    unsent: int = 0
    is_served: bool = False

    def is_stalled(self) -> bool:
        """Say whether the service has waited too long for this client to write, or to read."""
        if self.is_served or not self.transport:
            return False
        if (unsent := self.transport.get_write_buffer_size()) != self.unsent:
            self.unsent, self.since = unsent, time.monotonic()
        return time.monotonic() - self.since > (DEAF_SECONDS if unsent else SILENT_SECONDS)

    def drop(self) -> None:
        if self.transport:
            self.transport.abort()


# A connection's callbacks, and the tasks that they start, inherit this from the task that opened it.
_CLIENT: ContextVar[_Client | None] = ContextVar("client", default=None)


@contextmanager
def serving_client() -> Iterator[None]:
    """Mark the time in which the present task's client waits for us, and so must not be dropped."""
    client = _CLIENT.get()
    if client:
        client.is_served = True
    try:
        yield
    finally:
        if client:
            client.is_served, client.since = False, time.monotonic()


class Connections:
    """Accepts clients from now on, and gives each a protocol.

    When all places are taken, a newcomer waits for one, or takes that of the client that has stalled longest.
    """

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        self._listener, self._protocol, self._places = listener, protocol, _places()
        self._clients: dict[_Client, asyncio.Task[None]] = {}
        self._accepting = asyncio.create_task(self._accept())

    async def close(self) -> None:
        """Accept no more, and wait until every client has gone or has stalled."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        start = time.monotonic()
        for client in self._clients:
            client.since = start
        while self._count():
            is_late = time.monotonic() > start + STOP_SECONDS
            for client in self._clients:
                if is_late or client.is_stalled():
                    client.drop()
            await asyncio.sleep(POLL_SECONDS)

    async def _accept(self) -> None:
        self._listener.setblocking(False)
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(self._listener)
            except OSError:  # The client has gone already, or the system has no file to spare.
                await asyncio.sleep(POLL_SECONDS)
                continue
            client = _Client(connection)
            self._clients[client] = asyncio.create_task(self._open(client))
            while len(self._clients) > self._places and self._count() > self._places:
                if stalled := list(filter(_Client.is_stalled, self._clients)):
                    min(stalled, key=attrgetter("since")).drop()
                await asyncio.sleep(0 if stalled else POLL_SECONDS)

    async def _open(self, client: _Client) -> None:
        _CLIENT.set(client)
        try:
            loop = asyncio.get_running_loop()
            client.transport, _ = await loop.connect_accepted_socket(self._protocol, client.connection)
        except OSError:
            client.connection.close()

    def _count(self) -> int:
        """Forget the connections that have closed, and count the others."""
        self._clients = {one: task for one, task in self._clients.items() if one.connection.fileno() >= 0}
        return len(self._clients)


def _places() -> int:
    if sys.platform == "win32":
        return WINDOWS_SOCKETS - SPARE_FILES
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return (
        MAX_CONNECTIONS
        if allowed == resource.RLIM_INFINITY
        else min(MAX_CONNECTIONS, max(1, allowed - SPARE_FILES))
    )
