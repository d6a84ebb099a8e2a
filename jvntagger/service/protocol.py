"""What the services and the client share. On the socket, a message is UTF-8 text ended by a NUL byte."""

import socket

from jflexcrfs.support.console import say
from jflexcrfs.support.errors import UsageError

HOST = "127.0.0.1"
PORT = 2929
END = b"\0"
REFUSAL = "ERROR: "  # An answer that happens to start like this gets a space before it.
MAX_REQUEST_BYTES = 8_000_000
STOP_SECONDS = 60


def listen(host: str, port: int, scheme: str = "") -> socket.socket:
    """Open a listening socket, and say where it is. Port 0 takes any free one."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if address[1] != port:
            raise OverflowError("there is no such port")
        # Named as TCP, because only then does asyncio turn off the delay of small answers.
        server = socket.socket(
            family, proto=socket.IPPROTO_TCP, fileno=socket.create_server(address, family=family).detach()
        )
    except (OSError, OverflowError, UnicodeError) as error:
        raise UsageError(f"cannot listen on {host}:{port}: {error}") from None
    say(f"Listening on {scheme}{f'[{host}]' if ':' in host else host}:{server.getsockname()[1]}")
    return server
