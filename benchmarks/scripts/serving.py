"""Starts `distill serve` on the loopback address, and connects clients to it."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

_DISTILL_COMMAND = (sys.executable, "-m", "kenlet.cli")
Post = Callable[[bytes], tuple[int, dict]]


@dataclass(frozen=True)
class Server:
    """A running server's process ID and port."""

    pid: int
    port: int

    def connect(self) -> Post:
        """Return a function that posts an image on a new persistent connection and returns (status, JSON)."""
        connection = HTTPConnection("127.0.0.1", self.port)

        def post_image(body: bytes) -> tuple[int, dict]:
            connection.request("POST", "/predict", body)
            response = connection.getresponse()
            return response.status, json.loads(response.read())

        return post_image


@contextmanager
def start_server(model: Path) -> Iterator[Server]:
    """Serve `model` on a free port for the duration of the context."""
    with subprocess.Popen(
        [*_DISTILL_COMMAND, "serve", str(model), "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stderr
            yield Server(process.pid, int(process.stderr.readline().rpartition(":")[2]))
        finally:
            process.terminate()
