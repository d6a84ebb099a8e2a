"""Crowds of clients, against a service that may open only the usual number of files."""

import socket
import sys
from contextlib import ExitStack

import pytest

if sys.platform == "linux":
    import resource

USUAL_FILES = 1024


@pytest.fixture(scope="session")
def limit_files():
    def limit(process):
        if sys.platform == "linux":
            resource.prlimit(process.pid, resource.RLIMIT_NOFILE, (USUAL_FILES, USUAL_FILES))

    return limit


@pytest.fixture
def crowd():
    """Open many connections to a port of loopback, each of which sends the same bytes."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's limits on open files")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 2 * USUAL_FILES:
        pytest.skip("this process may not open enough files")

    def crowd(port, count, request=b""):
        clients = []
        for _ in range(count):
            clients.append(stack.enter_context(socket.create_connection(("127.0.0.1", port), 60)))
            clients[-1].sendall(request)
        return clients

    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        yield crowd
