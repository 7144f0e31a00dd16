"""Limits on each connection. Uvicorn alone has no header or body timeout, and reads headers of any size.

The limits wrap Uvicorn's protocol, and use only the asyncio, httptools and ASGI interfaces.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, cast, override

import httptools
import msgspec
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

IDLE_SECONDS = 10  # to send a whole header, from connecting or from the last response
TRANSFER_SECONDS = 60  # to send the next `MIN_PROGRESS_BYTES` of a body, or to receive a response
MIN_PROGRESS_BYTES = 64_000
MAX_IDLE_CONNECTIONS = 512  # half of Linux's default limit on open files
MAX_HEADER_BYTES = 64_000
_MAX_HEADER_LINES = 100
_MAX_PIPELINED = 64


class ConnectionLimiter:
    """Tracks the connections of `app`. Pass the instance to Uvicorn as the app, and `create_protocol` as `http`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self.by_addresses: dict[tuple, Connection] = {}
        self.idle: dict[Connection, None] = {}  # those waiting for their client, the longest wait first

    def create_protocol(self, **uvicorn_arguments: Any) -> "Connection":
        """Return the protocol of a new connection. `uvicorn_arguments` go to Uvicorn's own protocol."""
        return Connection(self, AutoHTTPProtocol(**uvicorn_arguments))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one ASGI request, given as `scope`, `receive` and `send`."""
        connection = self.by_addresses.get((scope.get("client"), scope.get("server")))
        try:
            await self._app(scope, receive, send)
        finally:
            if connection:
                connection.on_response_complete()


class _DiscardingTransport:
    """Discards writes to a closed transport. Uvicorn reports a disconnect only to the last pipelined request."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)


class Connection(asyncio.Protocol):
    """Forwards every event to `protocol`, and runs a timeout whenever the server is waiting for the client.

    It registers with `limiter`, which bounds the number of such connections.
    """

    def __init__(self, limiter: ConnectionLimiter, protocol: asyncio.Protocol) -> None:
        self._limiter, self._protocol = limiter, protocol
        self._parser = httptools.HttpRequestParser(self)  # calls the on_* methods
        self._timeout: asyncio.TimerHandle | None = None
        self._header_bytes = self._header_lines = self._pending_requests = self._progress_bytes = 0
        self._is_receiving_body = False

    @override
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, _DiscardingTransport(cast(asyncio.Transport, transport)))
        self._addresses = tuple((transport.get_extra_info(name) or ())[:2] for name in ("peername", "sockname"))
        self._limiter.by_addresses[self._addresses] = self
        self._protocol.connection_made(self._transport)
        self._start_idle_timeout(IDLE_SECONDS)

    @override
    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_timeout()
        self._limiter.by_addresses.pop(self._addresses, None)
        self._protocol.connection_lost(exc)

    @override
    def pause_writing(self) -> None:
        self._protocol.pause_writing()

    @override
    def resume_writing(self) -> None:
        self._protocol.resume_writing()

    @override
    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)  # the parser's callbacks reset it when the header has ended
        self._parse_data(data)
        if self._header_bytes > MAX_HEADER_BYTES:
            self._reject_request(431, f"the header exceeds the limit of {MAX_HEADER_BYTES // 1000} kB")
        if not self._transport.is_closing():
            self._protocol.data_received(data)

    def _parse_data(self, data: bytes | memoryview) -> None:
        with suppress(httptools.HttpParserError):  # Uvicorn responds to a malformed request with 400
            while data:
                try:
                    return self._parser.feed_data(data)
                except httptools.HttpParserUpgrade as upgrade:  # Uvicorn ignores the upgrade, and continues too
                    data = memoryview(data)[upgrade.args[0] :]

    def on_header(self, name: bytes, value: bytes) -> None:
        """Count the header line with `name` and `value`. The parser calls this."""
        self._header_lines += 1
        if self._header_lines > _MAX_HEADER_LINES:
            self._reject_and_stop_parsing(f"the header has more than {_MAX_HEADER_LINES} lines")

    def on_headers_complete(self) -> None:
        """Count a pending request, and start its body timeout. The parser calls this."""
        self._header_bytes = self._header_lines = 0
        self._pending_requests += 1
        self._is_receiving_body = True
        if self._pending_requests > _MAX_PIPELINED:
            self._reject_and_stop_parsing(f"more than {_MAX_PIPELINED} requests are pipelined")
        self._start_body_timeout()

    def on_body(self, body: bytes) -> None:
        """Count the received chunk `body` as progress. The parser calls this."""
        self._header_bytes = 0
        self._progress_bytes += len(body)
        # Progress extends the timeout, so a slow upload can finish. The body of a rejected request is not extended.
        if self._progress_bytes >= MIN_PROGRESS_BYTES and self._pending_requests:
            self._start_body_timeout()

    def on_message_complete(self) -> None:
        """End the body timeout. The parser calls this."""
        self._header_bytes = self._header_lines = 0
        self._is_receiving_body = False
        self._update_timeout()

    def on_response_complete(self) -> None:
        """Count a request as completed. `ConnectionLimiter` calls this."""
        self._pending_requests -= 1
        self._update_timeout()

    def _update_timeout(self) -> None:
        if self._is_receiving_body or self._transport.get_write_buffer_size():  # a rejected body, or an unread response
            self._start_idle_timeout(TRANSFER_SECONDS)
        elif self._pending_requests:
            self._cancel_timeout()
        else:
            self._start_idle_timeout(IDLE_SECONDS)

    def _start_body_timeout(self) -> None:
        self._progress_bytes = 0
        message = f"the upload stalled: less than {MIN_PROGRESS_BYTES // 1000} kB arrived in {TRANSFER_SECONDS} s"
        self._start_timeout(TRANSFER_SECONDS, partial(self._reject_request, 408, message))

    def _start_idle_timeout(self, seconds: float) -> None:
        self._start_timeout(seconds, self._abort_connection)

    def _start_timeout(self, seconds: float, on_timeout: Callable[[], None]) -> None:
        self._cancel_timeout()
        if self._limiter.by_addresses.get(self._addresses) is not self:  # a response may complete after the disconnect
            return
        self._timeout = asyncio.get_running_loop().call_later(seconds, on_timeout)
        idle = self._limiter.idle
        if len(idle) >= MAX_IDLE_CONNECTIONS:
            next(iter(idle))._abort_connection()
        idle[self] = None

    def _cancel_timeout(self) -> None:
        self._limiter.idle.pop(self, None)
        if self._timeout:
            self._timeout.cancel()
            self._timeout = None

    def _abort_connection(self) -> None:
        self._cancel_timeout()
        self._transport.abort()  # close() would wait for a client that does not read

    def _reject_and_stop_parsing(self, message: str) -> None:
        """Reject from a parser callback. Only an exception stops the parser from processing the remaining data."""
        self._reject_request(400, message)
        raise httptools.HttpParserError(message)

    def _reject_request(self, status: int, message: str) -> None:
        body = msgspec.json.encode({"error": message})
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nconnection: close\r\n"
        head += f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        self._transport.write(head.encode() + body)
        self._abort_connection()
