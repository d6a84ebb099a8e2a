"""Java's `jvntagger.service.TaggingService`: a tagger on a TCP port."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from jflexcrfs.support.console import run_program, say
from jflexcrfs.support.flags import parse_flags, whole_number
from jvntagger.service.dispatcher import Dispatcher
from jvntagger.service.protocol import END, HOST, MAX_REQUEST_BYTES, PORT, REFUSAL, STOP_SECONDS, listen

Result = TypeVar("Result")

SERVICE_USAGE = f"""\
  -exact               Java's output, byte for byte
  -host HOST           where to listen; 0.0.0.0 is every interface, as in Java (default: {HOST})
  -port N              (default: {PORT})"""
USAGE = f"""\
usage: jvntagger jvntagger.service.TaggingService [MODELDIR] [-host HOST] [-port N] [-exact] [-dictionary FILE]

Tags segmented Vietnamese for clients that send UTF-8 text and a NUL byte.

  MODELDIR             a CRF or MaxEnt folder (default: the shipped CRF)
  -dictionary FILE     a legacy model's dictionary, if it is not found without help
{SERVICE_USAGE}"""
MAX_CONNECTIONS = 900  # Under the usual limit of 1,024 open files.
DISCARD_SECONDS = 10
GRACE_SECONDS = 0.2


class TaggingService:
    """Answers any number of requests on each connection, in order."""

    usage = USAGE

    def __init__(self, respond: Callable[[str], str]) -> None:
        self._dispatcher = Dispatcher(respond)
        self._clients: dict[asyncio.StreamWriter, tuple[asyncio.StreamReader, asyncio.Task[None] | None]] = {}
        self._waited_for: dict[asyncio.StreamWriter, None] = {}  # The longest silent first.

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command until it is told to stop, and give its exit status."""
        flags = cls.parse(arguments)
        if "help" in flags:
            print(cls.usage)
            return 0
        service = cls(cls.load(flags, class_path))
        asyncio.run(service.serve(flags.get("host", HOST), whole_number(flags, "port", PORT)))
        return 0

    @staticmethod
    def parse(arguments: Sequence[str]) -> dict[str, str]:
        """Read the command line."""
        return parse_flags(arguments, ("host", "port", "dictionary"), ("exact",), ("modeldir",))

    @staticmethod
    def load(flags: dict[str, str], class_path: str | None) -> Callable[[str], str]:
        """Open the models, and give the method that answers a request."""
        from jvntagger.legacy.taggers import POSTagger

        exact = "exact" in flags or None
        tagger = POSTagger(
            flags.get("modeldir"), dictionary=flags.get("dictionary"), class_path=class_path, exact=exact
        )
        if notice := tagger.mode_notice:
            say(notice)
        return tagger.tagging

    async def serve(self, host: str = HOST, port: int = PORT) -> None:
        """Serve until SIGTERM or SIGINT, then answer the requests that have come and return."""
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        server = await asyncio.start_server(
            self._converse, sock=listen(host, port), limit=MAX_REQUEST_BYTES, backlog=1024
        )
        await stopping.wait()
        await asyncio.sleep(GRACE_SECONDS)  # What was sent before the signal may still be on its way.
        server.close()
        for writer, (reader, _) in self._clients.items():
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            reader.feed_eof()
        if tasks := [task for _, task in self._clients.values() if task]:
            await asyncio.wait(tasks, timeout=STOP_SECONDS)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._clients) >= MAX_CONNECTIONS and self._waited_for:
            # Silent clients must not use up the process's connections.
            self._waited_for.pop(silent := next(iter(self._waited_for)))
            silent.transport.abort()
        self._clients[writer] = reader, asyncio.current_task()
        writer.transport.set_write_buffer_limits(0)  # So that `drain` waits until the whole answer has gone.
        try:
            with suppress(OSError, EOFError, asyncio.TimeoutError):
                await self._answer_all(reader, writer)
        finally:
            del self._clients[writer]
            writer.close()

    async def _answer_all(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                request = await self._wait(writer, reader.readuntil(END))
                writer.write((await self._answer(request[:-1])).encode() + END)
                await self._wait(writer, writer.drain())
                await asyncio.sleep(0)  # A client with many requests ready takes turns with the others.
        except asyncio.LimitOverrunError:
            writer.write(
                f"{REFUSAL}the request is over the limit of {MAX_REQUEST_BYTES:,} bytes".encode() + END
            )
            writer.write_eof()
            await self._wait(writer, asyncio.wait_for(_discard(reader), DISCARD_SECONDS))

    async def _answer(self, request: bytes) -> str:
        try:
            text = request.decode()
        except UnicodeDecodeError as error:
            return f"{REFUSAL}byte {error.start:,} of the request is not UTF-8"
        answer = await self._dispatcher.run(len(text), lambda respond: respond(text))
        return f" {answer}" if answer.startswith(REFUSAL) else answer

    async def _wait(self, writer: asyncio.StreamWriter, client: Awaitable[Result]) -> Result:
        self._waited_for[writer] = None
        try:
            return await client
        finally:
            self._waited_for.pop(writer, None)


async def _discard(reader: asyncio.StreamReader) -> None:
    """Read on, since closing a connection with unread bytes would reset it and lose the refusal."""
    while await reader.read(1 << 20):
        pass


if __name__ == "__main__":
    sys.exit(run_program("TaggingService", TaggingService.main))
