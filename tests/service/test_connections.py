"""Both services under the rules of Windows, as far as another system can imitate them."""

import os
import signal
import socket
import sys

import pytest

from jvntagger.service import connections

# The `jvntagger` command, with no use of the default loop, and with SIGUSR1 for Ctrl-Break.
AS_ON_WINDOWS = """
import asyncio, signal, sys, threading, uvicorn.server
from jvntagger.cli import main

asyncio.events.new_event_loop = asyncio.new_event_loop = None
signal.SIGBREAK = signal.SIGUSR1
uvicorn.server.HANDLED_SIGNALS += (signal.SIGBREAK,)
if sys.argv[1] != "serve":  # Another thread takes the signal, so it interrupts no wait.
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGBREAK])
sys.exit(main())
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("line", "question", "answer"),
    [
        ("jvntagger.service.TaggingService -port 0", b"20\0", b"20/M\0"),
        ("serve --port 0", b"GET /health HTTP/1.0\r\nHost: localhost\r\n\r\n", b"HTTP/1.1 200"),
    ],
    ids=["socket", "http"],
)
def test_ctrl_break_stops_an_idle_service(service, tmp_path, monkeypatch, line, question, answer):
    (tmp_path / "as_on_windows.py").write_text(AS_ON_WINDOWS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with (
        service(*line.split(), module="as_on_windows") as (process, port),
        socket.create_connection(("127.0.0.1", port), 60) as client,
    ):
        client.sendall(question)
        assert client.recv(len(answer), socket.MSG_WAITALL) == answer
        process.send_signal(signal.SIGUSR1)
        assert process.wait(60) == 0


def test_windows_is_given_no_more_clients_than_its_select_takes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "resource", None)
        places = connections._places()
    assert places == 448
