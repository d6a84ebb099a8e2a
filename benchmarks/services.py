"""The socket service and HTTP under load, on loopback."""

import asyncio
import json
import os
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from common import JVNTAGGER, ROOT, segmented_lines, sentences

from jvntagger import CRFTagger, Pipeline

CLIENTS = 32
SOCKET_REQUESTS, HTTP_REQUESTS = 200_000, 30_000


@contextmanager
def serving(*arguments: str) -> Iterator[tuple[int, int]]:
    """Run a service on a free port, and give its process id and the port."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        [*JVNTAGGER, *arguments], stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            yield process.pid, int(process.stderr.readline().rpartition(":")[2])
        finally:
            process.terminate()


def megabytes(pid: int) -> int:
    """Give a process's resident memory."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) // 1024


async def load(
    port: int, requests: Sequence[bytes], clients: int, is_http: bool
) -> tuple[float, list[bytes]]:
    """Send each request once, each client waiting for its answer, and give the seconds and the answers."""
    answers = [b""] * len(requests)

    async def client(first: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 28)
        for at in range(first, len(requests), clients):
            writer.write(requests[at])
            if is_http:
                size = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
                answers[at] = await reader.readexactly(int(size))
            else:
                answers[at] = (await reader.readuntil(b"\0"))[:-1]
        writer.close()

    start = time.perf_counter()
    await asyncio.gather(*map(client, range(clients)))
    return time.perf_counter() - start, answers


def post(text: str) -> bytes:
    """Make an HTTP request for `/tag`."""
    body = json.dumps({"text": text}).encode()
    return (
        b"POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
        % (len(body), body)
    )


def main(_: Path) -> None:
    """Print the rows, in wall-clock time, with the load coming from this process."""
    lines = list(segmented_lines(30 * SOCKET_REQUESTS))[:SOCKET_REQUESTS]
    raw = sentences(40 * HTTP_REQUESTS)[:HTTP_REQUESTS]
    with serving("jvntagger.service.TaggingService", "-port", "0") as (pid, port):
        seconds, answers, memory = 0.0, [], []
        for low in range(0, len(lines), step := len(lines) // 4):
            took, more = asyncio.run(
                load(port, [f"{line}\0".encode() for line in lines[low : low + step]], CLIENTS, False)
            )
            seconds, answers, memory = seconds + took, answers + more, [*memory, megabytes(pid)]
        wrong = sum(
            a.decode() != b
            for a, b in zip(answers, CRFTagger().tagging("\n".join(lines)).split("\n"), strict=True)
        )
        outcome = f"{len(lines) / seconds:,.0f} a second, {wrong} wrong"
        print(f"| socket, {CLIENTS} clients | {outcome}, MB by quarter {memory} | | |")
        for count in (1000, 10_000):
            took, _ = asyncio.run(load(port, ["\n".join(lines[:count]).encode() + b"\0"], 1, False))
            print(f"| socket, one request of {count:,} sentences | {took:.2f} s | | |")
    with serving("serve", "--port", "0") as (pid, port):
        seconds, answers = asyncio.run(load(port, list(map(post, raw)), CLIENTS, True))
        found = (
            [token["tag"] for tokens in json.loads(answer)["sentences"] for token in tokens]
            for answer in answers
        )
        expected = ([token.tag for tokens in tagged for token in tokens] for tagged in Pipeline().pipe(raw))
        wrong = sum(a != b for a, b in zip(found, expected, strict=True))
        outcome = f"{len(raw) / seconds:,.0f} a second, {wrong} wrong"
        print(f"| HTTP `/tag`, {CLIENTS} clients | {outcome}, {megabytes(pid)} MB | | |")
        for count in (1000, 10_000):
            took, _ = asyncio.run(load(port, [post("\n".join(raw[:count]))], 1, True))
            print(f"| HTTP `/tag`, one request of {count:,} sentences | {took:.2f} s | | |")
