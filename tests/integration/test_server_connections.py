"""Timeouts and limits on the connections of `serve`."""

import signal
import socket
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

from helpers.server import MODEL, encode_png, run_server

SHORT_TIMEOUTS = """
from kenlet.runtime.server.web import connections
connections.IDLE_SECONDS = connections.TRANSFER_SECONDS = 0.5
"""
HEALTH_REQUEST = b"GET /v2/health/live HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST_PREFIX = b"POST /predict HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def client():
    with run_server(MODEL, "--queue", "1", setup_code=SHORT_TIMEOUTS) as (client, _):
        yield client


def open_connection(client):
    return socket.create_connection((client.base_url.host, client.base_url.port), timeout=20)


@contextmanager
def start_upload(client, body):
    """Yield the socket of an accepted POST request that has sent all of `body` except its last byte."""
    with open_connection(client) as connection:
        connection.sendall(POST_PREFIX + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body))
        assert b" 100 " in connection.recv(999)
        connection.sendall(body[:-1])
        yield connection


def read_until_closed(connection):
    received = b""
    with suppress(ConnectionError):
        while chunk := connection.recv(9999):
            received += chunk
    return received


@pytest.mark.parametrize(
    ("request_bytes", "expected_status_line"),
    [
        (b"", b""),
        (HEALTH_REQUEST[:30], b""),
        (HEALTH_REQUEST + HEALTH_REQUEST[:30], b"HTTP/1.1 200"),
        (POST_PREFIX + b"Content-Length: 9\r\n\r\nhalf", b"HTTP/1.1 408"),
        (POST_PREFIX + b"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n", b"HTTP/1.1 408"),
        (POST_PREFIX + b"Content-Length: 99999999\r\n\r\nhalf", b"HTTP/1.1 413"),
        (POST_PREFIX + b"Cookie: " + b"x" * 64_000, b"HTTP/1.1 431"),
        (POST_PREFIX + b"a: b\r\n" * 101, b"HTTP/1.1 400"),
    ],
    ids=["silent", "half a header", "second header", "half a body", "chunks", "rejected body", "long", "many lines"],
)
def test_stalled_connection_is_closed_and_the_server_stays_available(client, request_bytes, expected_status_line):
    with open_connection(client) as connection:
        connection.sendall(request_bytes)
        assert read_until_closed(connection)[:12] == expected_status_line
    assert client.post("/predict", content=encode_png((9, 9)), headers={"Connection": "close"}).status_code == 200


@pytest.mark.parametrize(
    "request_prefix", [POST_PREFIX + b"Cookie: ", POST_PREFIX + b"Content-Length: 99999999\r\n\r\n"]
)
def test_trickling_does_not_extend_the_deadline(client, request_prefix):
    with open_connection(client) as connection, pytest.raises(ConnectionError):
        connection.sendall(request_prefix)
        for _ in range(200):
            connection.sendall(b"x")
            time.sleep(0.1)


def test_slow_upload_that_makes_progress_outlasts_the_timeout():
    timeout = "from kenlet.runtime.server.web import connections; connections.TRANSFER_SECONDS = 2"

    def generate_chunks():
        yield encode_png((9, 9))
        for _ in range(12):
            time.sleep(0.25)
            yield bytes(64_000)

    with run_server(MODEL, setup_code=timeout) as (client, _):
        assert client.post("/predict", content=generate_chunks()).status_code == 200


def test_stalled_uploads_block_neither_the_queue_nor_the_memory_budget():
    image = encode_png((9, 9))
    large_image = image.ljust(100_000, b"\0")
    with run_server(MODEL, "--max-megabytes", "0.1") as (client, _), ExitStack() as stack:
        small_uploads = [stack.enter_context(start_upload(client, image)) for _ in range(64)]
        assert client.post("/predict", content=image).status_code == 200

        large_uploads = [stack.enter_context(start_upload(client, large_image)) for _ in range(3)]
        time.sleep(2.5)  # until they count as stalled
        assert client.post("/predict", content=large_image).status_code == 200

        statuses = []
        for connection in small_uploads + large_uploads:
            connection.sendall(image[-1:])
            statuses.append(int(connection.recv(999).split()[1]))
    assert statuses[:64] == [200] * 64 and sorted(statuses[64:]) == [200, 200, 408]


def test_full_queue_gets_503_and_shutdown_completes_accepted_requests(tmp_path):
    blocking_engine = f"""
import pathlib, time
from kenlet.runtime import Classifier
run_batch, marker = Classifier.run_batch, pathlib.Path({str(tmp_path / "running")!r})
def run_after_marker_is_deleted(*arguments):
    marker.touch()
    while marker.exists():
        time.sleep(0.01)
    return run_batch(*arguments)
Classifier.run_batch = run_after_marker_is_deleted
"""
    image, marker = encode_png((9, 9)), tmp_path / "running"
    with (
        run_server(MODEL, "--queue", "1", setup_code=blocking_engine) as (client, process),
        start_upload(client, image) as accepted,
        start_upload(client, image) as late,
    ):
        try:
            accepted.sendall(image[-1:])
            deadline = time.monotonic() + 20
            while not marker.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            assert client.post("/predict", content=image).status_code == 503
            late.sendall(image[-1:])
            assert b" 503 " in late.recv(999)
            process.send_signal(signal.SIGINT)
            time.sleep(0.5)
        finally:
            marker.unlink()
        assert b" 200 " in accepted.recv(999)
        assert process.wait(10) == 0


def test_client_that_never_reads_is_disconnected(client):
    with open_connection(client) as connection, pytest.raises(ConnectionError):
        for _ in range(2000):
            connection.sendall(b"GET /page.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
            time.sleep(0.01)


def test_slow_inference_does_not_trigger_the_client_timeout():
    slow_engine = """
import time
from kenlet.runtime import Classifier
run = Classifier.run_batch
Classifier.run_batch = lambda *arguments: time.sleep(1.5) or run(*arguments)
"""
    with run_server(MODEL, setup_code=SHORT_TIMEOUTS + slow_engine) as (client, _):
        assert client.post("/predict", content=encode_png((9, 9))).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="sets a limit on open files")
@pytest.mark.parametrize(
    "request_bytes", [b"", POST_PREFIX + b"Content-Length: 9\r\n\r\nhalf"], ids=["idle", "uploading"]
)
def test_server_stays_available_with_more_stalled_sockets_than_its_file_limit(request_bytes):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    default_file_limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))"
    with run_server(MODEL, setup_code=default_file_limit) as (client, _), ExitStack() as sockets:
        assert client.get("/v2/health/ready", headers={"Connection": "close"}).status_code == 200
        for _ in range(1100):
            sockets.enter_context(open_connection(client)).sendall(request_bytes)
        assert client.post("/predict", content=encode_png((9, 9))).status_code == 200
