"""What the services and the client share. On the socket, a message is UTF-8 text ended by a NUL byte."""

import re
import socket
from collections.abc import Iterator, Sequence
from itertools import islice

from jflexcrfs.support.batching import BATCH_CHARACTERS
from jflexcrfs.support.console import say
from jflexcrfs.support.errors import FormatError, UsageError

HOST = "127.0.0.1"
PORT = 2929
END = b"\0"
REFUSAL = "ERROR: "  # An answer that happens to start like this gets a space before it.
MAX_REQUEST_BYTES = 8_000_000
MAX_TOKENS = 2_500_000  # More than that many bytes of prose have.
MAX_LINE_TOKENS = 1_000_000
STOP_SECONDS = 60
DISCARD_SECONDS = 10  # How long a refused request is read on, since closing at once would lose the refusal.

# No tokeniser makes more tokens than this does: a Latin word, an Arabic one, a number, or any other character.
_TOKEN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]+|[\u0621-\u065f\u0670-\u06d3]+|\d+|\S")


def check_tokens(texts: Sequence[str]) -> None:
    """Refuse a request that would take far more memory than its size suggests, as one of only punctuation would."""
    if sum(map(len, texts)) <= MAX_LINE_TOKENS:
        return
    whole = "\n".join(texts)
    lines = (line[0] for line in re.finditer(f"(?m)^.{{{MAX_LINE_TOKENS},}}", whole))
    if any(_has_more_tokens(line, MAX_LINE_TOKENS) for line in lines):
        raise FormatError(f"a line is over the limit of {MAX_LINE_TOKENS:,} words and signs; split it")
    if _has_more_tokens(whole, MAX_TOKENS):
        raise FormatError(f"the request is over the limit of {MAX_TOKENS:,} words and signs; split it")


def line_blocks(text: str) -> Iterator[tuple[int, str]]:
    """Cut a long text at line ends into blocks of about a batch, each with its offset."""
    start = 0
    while 0 <= (end := text.find("\n", start + BATCH_CHARACTERS)) < len(text) - BATCH_CHARACTERS:
        yield start, text[start:end]
        start = end + 1
    yield start, text[start:]


def _has_more_tokens(text: str, limit: int) -> bool:
    return len(text) > limit and next(islice(_TOKEN.finditer(text), limit, None), None) is not None


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket. Port 0 takes any free one."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if address[1] != port:
            raise OverflowError("there is no such port")
        # Named as TCP, because only then does asyncio turn off the delay of small answers.
        unnamed = socket.create_server(address, family=family, backlog=socket.SOMAXCONN)
        server = socket.socket(family, proto=socket.IPPROTO_TCP, fileno=unnamed.detach())
    except (OSError, OverflowError, UnicodeError) as error:
        raise UsageError(f"cannot listen on {host}:{port}: {error}") from None
    return server


def announce(host: str, server: socket.socket, scheme: str = "") -> None:
    """Say where a service that is ready listens."""
    say(f"Listening on {scheme}{f'[{host}]' if ':' in host else host}:{server.getsockname()[1]}")
