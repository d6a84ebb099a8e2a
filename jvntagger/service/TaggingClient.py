"""Java's `jvntagger.service.TaggingClient`: the other end of the socket service."""

import socket
import sys
from collections.abc import Iterator, Sequence
from itertools import chain

from jflexcrfs.support.console import run_program
from jflexcrfs.support.errors import FormatError, UsageError
from jflexcrfs.support.flags import parse_flags, whole_number
from jflexcrfs.support.reading import local_path, read_blocks
from jflexcrfs.writing import refuse_overwriting, write_text
from jvntagger.service.protocol import END, HOST, PORT, REFUSAL

USAGE = f"""\
usage: jvntagger {{name}} INPUT OUTPUT [-host HOST] [-port N] [-encoding NAME]

Sends a file to a tagging service (default: {HOST}:{PORT}), and writes the answer."""
TIMEOUT_SECONDS = 300


class TaggingClient:
    """A connection to a tagging service. As a context manager it connects and closes itself."""

    name, ending = "jvntagger.service.TaggingClient", ""  # The command's name, and what ends its output.

    def __init__(self, host: str = HOST, port: int = PORT) -> None:
        self.host, self.port = host, port
        self._socket: socket.socket | None = None

    @classmethod
    def main(cls, arguments: Sequence[str], class_path: str | None = None) -> int:
        """Run the command, and give its exit status. It has no use for Java's class path."""
        flags = parse_flags(arguments, ("host", "port", "encoding"), (), ("input", "output"))
        usage = USAGE.format(name=cls.name)
        if "help" in flags:
            print(usage)
            return 0
        if "output" not in flags:
            raise UsageError(usage.partition("\n")[0])
        source, output = local_path(flags["input"]), local_path(flags["output"])
        refuse_overwriting([source], [output])

        def answers() -> Iterator[str]:
            for _, block in read_blocks(source, flags.get("encoding", "utf-8"), verbatim=True):
                # Java's service answers one request on a connection.
                with cls(flags.get("host", HOST), whole_number(flags, "port", PORT)) as client:
                    yield client.process(block)

        texts = ("\n" * bool(number) + text for number, text in enumerate(filter(None, answers())))
        write_text(output, chain(texts, [cls.ending]))
        return 0

    def connect(self) -> bool:
        """Connect, and return True as Java does. A failure raises `ConnectionError`."""
        self.close()
        try:
            self._socket = socket.create_connection((self.host, self.port), TIMEOUT_SECONDS)
        except (OSError, OverflowError, UnicodeError) as error:
            raise ConnectionError(
                f"{self.host}:{self.port}: cannot reach a tagging service: {error}"
            ) from None
        return True

    def process(self, text: str) -> str:
        """Give the service's answer. A request that the service refuses raises `FormatError`."""
        if self._socket is None:
            raise ConnectionError("the client is not connected; call connect first")
        if "\0" in text:
            raise FormatError("the text has a NUL character, which would end the request")
        request, parts = text.encode() + END, [b""]
        try:
            self._socket.sendall(request)
            while not parts[-1].endswith(END):
                parts.append(self._socket.recv(1 << 16))
                if not parts[-1]:
                    raise ConnectionError("the connection was closed")
        except OSError as error:
            self.close()  # A late answer must not pass for the next one.
            raise ConnectionError(f"{self.host}:{self.port}: no answer: {error}") from None
        answer = b"".join(parts)[:-1].decode()
        if answer.startswith(REFUSAL):
            raise FormatError(f"{self.host}:{self.port}: {answer.removeprefix(REFUSAL)}")
        return answer

    def close(self) -> None:
        """End the connection, if there is one."""
        if self._socket:
            self._socket.close()
            self._socket = None

    def __enter__(self) -> "TaggingClient":
        self.connect()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


if __name__ == "__main__":
    sys.exit(run_program("TaggingClient", TaggingClient.main))
