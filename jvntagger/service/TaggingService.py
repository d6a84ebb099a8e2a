"""Java's `jvntagger.service.TaggingService`: a tagger on a TCP port."""

import asyncio
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from jflexcrfs.support.console import run_program, say
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.flags import parse_flags, whole_number
from jflexcrfs.support.reading import local_path
from jvntagger.service.connections import STOP_SIGNALS, Connections, run_service
from jvntagger.service.dispatcher import Dispatcher
from jvntagger.service.protocol import (
    DISCARD_SECONDS,
    END,
    HOST,
    MAX_REQUEST_BYTES,
    PORT,
    REFUSAL,
    announce,
    check_tokens,
    line_blocks,
    listen,
)

if TYPE_CHECKING:
    from jvntagger.legacy.taggers import POSTagger

SERVICE_USAGE = f"""\
  -exact               Java's output, byte for byte
  -host HOST           where to listen; 0.0.0.0 is every interface, as in Java (default: {HOST})
  -port N              (default: {PORT})"""
USAGE = f"""\
usage: jvntagger jvntagger.service.TaggingService [MODELDIR] [-host HOST] [-port N] [-exact] [-dictionary FILE]
                 [-lexicon FILE] [-list-encoding NAME]

Tags segmented Vietnamese for clients that send UTF-8 text and a NUL byte.

  MODELDIR             a CRF or MaxEnt folder (default: the shipped CRF)
  -dictionary FILE     a legacy model's dictionary, if it is not found without help
  -lexicon FILE        words with their tags, which overrule the model
  -list-encoding NAME  that of the lexicon (default: UTF-8)
{SERVICE_USAGE}"""
GRACE_SECONDS = 0.2
WAKE_SECONDS = 0.1


class TaggingService:
    """Answers any number of requests on each connection, in order."""

    usage = USAGE

    def __init__(self, respond: Callable[[str], str]) -> None:
        self._dispatcher = Dispatcher(respond)
        self._clients: dict[asyncio.StreamWriter, asyncio.StreamReader] = {}

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command until it is told to stop, and give its exit status."""
        flags = cls.parse(arguments)
        if "help" in flags:
            print(cls.usage)
            return 0
        service = cls(cls.load(flags, class_path))
        run_service(service.serve(flags.get("host", HOST), whole_number(flags, "port", PORT)))
        return 0

    @staticmethod
    def parse(arguments: Sequence[str]) -> dict[str, str]:
        """Read the command line."""
        valued = ("host", "port", "dictionary", "lexicon", "list-encoding")
        return parse_flags(arguments, valued, ("exact",), ("modeldir",))

    @staticmethod
    def load(flags: dict[str, str], class_path: str | None) -> Callable[[str], str]:
        """Open the models, and give the method that answers a request."""
        from jvntagger.legacy.taggers import POSTagger
        from jvntagger.vietnamese.lexicon import Lexicon

        class ListingTagger(POSTagger):
            def obey(self, lexicon: Lexicon) -> None:
                if self.exact:
                    raise UsageError("-lexicon is not allowed in exact mode, since Java has none")
                self._model = lexicon.applied(self.stage).labeller

        exact = "exact" in flags or None
        tagger = ListingTagger(
            flags.get("modeldir"), dictionary=flags.get("dictionary"), class_path=class_path, exact=exact
        )
        if "lexicon" in flags:
            tagger.obey(Lexicon.read(local_path(flags["lexicon"]), flags.get("list-encoding", "utf-8")))
        if notice := tagger.mode_notice:
            say(notice)
        return partial(_tagged_by_blocks, tagger)

    async def serve(self, host: str = HOST, port: int = PORT) -> None:
        """Serve until a signal to stop, then answer the requests that have come and return."""
        stopping = asyncio.Event()
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: stopping.set())
        announce(host, listener := listen(host, port))
        connections = Connections(
            listener,
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(MAX_REQUEST_BYTES), self._converse),
        )
        while not stopping.is_set():  # On Windows a signal does not wake the loop.
            await asyncio.sleep(WAKE_SECONDS)
        await asyncio.sleep(GRACE_SECONDS)  # What was sent before the signal may still be on its way.
        for writer, reader in self._clients.items():
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            reader.feed_eof()
        await connections.close()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients[writer] = reader
        writer.transport.set_write_buffer_limits(0)  # So that `drain` waits until the whole answer has gone.
        try:
            # A cancelled task of a stream would be logged with a traceback.
            with suppress(OSError, EOFError, asyncio.TimeoutError, asyncio.CancelledError):
                await self._answer_all(reader, writer)
        finally:
            del self._clients[writer]
            writer.close()

    async def _answer_all(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                request = await reader.readuntil(END)
                writer.write((await self._answer(request[:-1])).encode() + END)
                await writer.drain()
                await asyncio.sleep(0)  # A client with many requests ready takes turns with the others.
        except asyncio.LimitOverrunError:
            writer.write(
                f"{REFUSAL}the request is over the limit of {MAX_REQUEST_BYTES:,} bytes".encode() + END
            )
            writer.write_eof()
            await asyncio.wait_for(_discard(reader), DISCARD_SECONDS)

    async def _answer(self, request: bytes) -> str:
        try:
            text = request.decode()
            answer = await self._dispatcher.run(len(text), partial(_checked_answer, text))
        except UnicodeDecodeError as error:
            return f"{REFUSAL}byte {error.start:,} of the request is not UTF-8"
        except FormatError as error:
            return f"{REFUSAL}{error}"
        return f" {answer}" if answer.startswith(REFUSAL) else answer


def _tagged_by_blocks(tagger: "POSTagger", text: str) -> str:
    return "\n".join(filter(None, (tagger.tagging(block) for _, block in line_blocks(text))))


def _checked_answer(text: str, respond: Callable[[str], str]) -> str:
    check_tokens([text])
    return respond(text)


async def _discard(reader: asyncio.StreamReader) -> None:
    while await reader.read(1 << 20):
        pass


if __name__ == "__main__":
    sys.exit(run_program("TaggingService", TaggingService.main))
