"""Java's socket protocol, with good clients and bad."""

import shutil
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from jflexcrfs import FormatError
from jvntagger import MaxentTagger
from jvntagger.service.protocol import MAX_REQUEST_BYTES
from jvntagger.service.TaggingClient import TaggingClient

TEXT, TAGGED = "Tôi đi học.", "Tôi/P đi/V học/V ./."
JAVA_CLIENT = """
import java.io.*;
public class Client {
    public static void main(String[] arguments) throws IOException {
        java.net.Socket socket = new java.net.Socket("127.0.0.1", Integer.parseInt(arguments[0]));
        Writer out = new BufferedWriter(new OutputStreamWriter(socket.getOutputStream(), "UTF-8"));
        out.write("T\\u00f4i \\u0111i h\\u1ecdc.\\0");
        out.flush();
        Reader in = new InputStreamReader(socket.getInputStream(), "UTF-8");
        StringBuilder answer = new StringBuilder();
        for (int c; (c = in.read()) > 0; ) answer.append((char) c);
        System.out.write(answer.toString().getBytes("UTF-8"));
        System.out.flush();
    }
}
"""


@pytest.fixture(scope="module")
def port(service, root, limit_files):
    with service(
        "-mx512M", "-cp", "bin", "jvntagger.service.TaggingService", root / "model/maxent", "-port", 0
    ) as (process, port):
        limit_files(process)
        yield port


def connect(port):
    return socket.create_connection(("127.0.0.1", port), 60)


def answers(connection, count=1):
    data = b""
    while data.count(b"\0") < count:
        data += (part := connection.recv(1 << 20))
        assert part
    return data.decode().split("\0")[:-1]


def test_many_clients_get_many_right_answers(port):
    texts = [f"Tôi có {number} cuốn sách\n# Hà_Nội" for number in range(40)]

    def converse(_):
        with TaggingClient("127.0.0.1", port) as client:
            return list(map(client.process, ["", *texts]))

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(converse, range(16))) == [["", *map(MaxentTagger().tagging, texts)]] * 16


def test_requests_may_come_together_or_a_byte_at_a_time(port):
    with connect(port) as connection:
        connection.sendall(f"{TEXT}\0".encode() * 3)
        for byte in f"{TEXT}\0".encode():
            connection.sendall(bytes([byte]))
        connection.shutdown(socket.SHUT_WR)
        assert answers(connection, 4) == [TAGGED] * 4


def test_bad_clients_harm_no_other(port):
    with connect(port), connect(port) as halfway, connect(port) as deaf, connect(port) as garbled:
        halfway.sendall("Tôi đ".encode())
        halfway.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        halfway.close()
        deaf.sendall(f"{TEXT}\n".encode() * 200_000 + b"\0")
        garbled.sendall(b"caf\xe9\0" + f"{TEXT}\0".encode())
        assert answers(garbled, 2) == ["ERROR: byte 3 of the request is not UTF-8", TAGGED]
        assert answers(deaf) == ["\n".join([TAGGED] * 200_000)]


def test_a_burst_of_clients_is_served_or_makes_way(port, crowd):
    clients = crowd(port, 1100)
    with TaggingClient("127.0.0.1", port) as client:
        assert client.process(TEXT) == TAGGED
    clients[-1].sendall(f"{TEXT}\0".encode())
    assert answers(clients[-1]) == [TAGGED] and clients[0].recv(1) == b""


def test_no_client_of_a_burst_that_has_asked_is_dropped(port, crowd):
    clients = crowd(port, 1100, f"{TEXT}\0".encode())
    assert [answers(client) for client in clients] == [[TAGGED]] * 1100


def test_a_flood_of_signs_is_refused(port):
    with TaggingClient("127.0.0.1", port) as client:
        with pytest.raises(FormatError, match="words and signs"):
            client.process("a" + "!?" * 3_999_000)
        assert client.process(TEXT) == TAGGED


def test_a_lexicon_overrules_the_model_as_in_tag(run, service, tmp_path):
    (lexicon := tmp_path / "words").write_text("học sinh\tNp\nđi\tA\n", "utf-8")
    text, line = "Học_sinh đi học .", ("jvntagger.service.TaggingService", "-port", 0, "-lexicon", lexicon)
    with service(*line) as (_, port), TaggingClient("127.0.0.1", port) as client:
        answer = client.process(text)
    assert answer.startswith("Học_sinh/Np đi/A ")
    assert answer + "\n" == run("tag", "--segmented", "--lexicon", lexicon, stdin=text).stdout
    assert "not allowed in exact mode" in run(*line, "-exact").stderr


def test_a_request_past_the_limit_is_refused_before_it_ends(port):
    with connect(port) as connection:
        connection.sendall(b"a" * (MAX_REQUEST_BYTES + 1))
        assert "over the limit" in answers(connection)[0]
    with TaggingClient("127.0.0.1", port) as client, pytest.raises(FormatError, match="over the limit"):
        client.process("a" * 3 * MAX_REQUEST_BYTES)


def test_the_client_as_a_program(run, port, tmp_path):
    (tmp_path / "in").write_text(f"{TEXT}\n" * 30_000, "utf-8")
    assert (
        run("in", "out", "-port", port, module="jvntagger.service.TaggingClient", cwd=tmp_path).returncode
        == 0
    )
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        failed = run(
            "jvntagger.service.TaggingClient", "in", "out", "-port", unused.getsockname()[1], cwd=tmp_path
        )
    assert failed.returncode == 1 and "cannot reach a tagging service" in failed.stderr
    assert (tmp_path / "out").read_text("utf-8") == "\n".join([TAGGED] * 30_000)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a Java development kit")
def test_a_client_in_java(port, tmp_path):
    (tmp_path / "Client.java").write_text(JAVA_CLIENT)
    assert (
        subprocess.check_output(["java", tmp_path / "Client.java", str(port)], timeout=120).decode() == TAGGED
    )


def test_a_port_in_use_is_a_clear_error(run, port):
    result = run("jvntagger.service.TaggingService", "-port", port)
    assert result.returncode and result.stderr.startswith(f"jvntagger: cannot listen on 127.0.0.1:{port}")


def test_sigterm_lets_a_request_finish(service):
    with (
        service("-port", 0, module="jvntagger.service.TaggingService") as (process, port),
        connect(port),
        connect(port) as busy,
    ):
        busy.sendall(f"{TEXT}\n".encode() * 200_000 + b"\0")
        process.terminate()
        assert answers(busy)[0].count("\n") == 199_999
        assert process.wait(60) == 0
