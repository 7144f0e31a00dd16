"""Reads request bodies in bounded memory, without letting a stalled upload block other clients."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from kenlet.runtime.server.web.connections import MIN_PROGRESS_BYTES

_MAX_BUFFERED_BODIES = 4  # the memory budget, in bodies of the maximum size
_STALL_SECONDS = 2  # without progress, after which an upload may be evicted to free memory


@dataclass(eq=False)
class _Upload:
    """The received part of a body. `timeout` interrupts its reader."""

    timeout: asyncio.Timeout
    chunks: list[bytes] = field(default_factory=list)
    byte_count: int = 0
    progress_time: float = field(default_factory=time.monotonic)


class BodyReader:
    """Reads the request bodies of one server. Call it only from the event loop's thread.

    Args:
        queue: The maximum number of requests being processed. A request counts only after its body has arrived.
        max_megabytes: The maximum size of a body.
    """

    def __init__(self, queue: int, max_megabytes: float) -> None:
        self._free_slots = queue
        self._max_bytes = int(max_megabytes * 1e6)
        self._buffered_bytes = 0
        self._uploads: set[_Upload] = set()

    @asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[bytes]:
        """Yield the body of `request`. It occupies a queue slot and memory until the block ends.

        Raises:
            HTTPException: 408 if the upload is interrupted, 413 if the body is too large, 415 if it is compressed,
                or 503 if the queue or the memory budget is full.
        """
        if (encoding := request.headers.get("content-encoding", "identity")) != "identity":
            raise HTTPException(415, f"compressed bodies are not supported: remove Content-Encoding: {encoding}")
        self._validate_size(int(request.headers.get("content-length", 0)))
        self._validate_capacity()
        body = await self._receive_body(request)
        self._validate_capacity()
        self._free_slots -= 1
        self._buffered_bytes += len(body)
        try:
            yield body
        finally:
            self._free_slots += 1
            self._buffered_bytes -= len(body)

    async def _receive_body(self, request: Request) -> bytes:
        upload = _Upload(asyncio.timeout(None))
        self._uploads.add(upload)
        try:
            async with upload.timeout:
                async for chunk in request.stream():
                    self._append_chunk(upload, chunk)
            return b"".join(upload.chunks)
        except TimeoutError:
            raise HTTPException(408, "the upload stalled while the server needed its memory: send it again") from None
        except ClientDisconnect:
            raise HTTPException(408, "the connection closed before the body was complete") from None
        finally:
            self._release_upload(upload)

    def _append_chunk(self, upload: _Upload, chunk: bytes) -> None:
        if upload not in self._uploads:  # it was evicted in this iteration of the event loop
            raise TimeoutError
        self._validate_size(byte_count := upload.byte_count + len(chunk))
        if byte_count // MIN_PROGRESS_BYTES > upload.byte_count // MIN_PROGRESS_BYTES:
            upload.progress_time = time.monotonic()
        upload.chunks.append(chunk)
        upload.byte_count = byte_count
        self._buffered_bytes += len(chunk)
        while self._buffered_bytes > _MAX_BUFFERED_BODIES * self._max_bytes:
            self._evict_stalled_upload(upload)

    def _evict_stalled_upload(self, current: _Upload) -> None:
        """Interrupt the largest stalled upload other than `current`, or raise 503 if there is none."""
        cutoff = time.monotonic() - _STALL_SECONDS
        stalled = [upload for upload in self._uploads - {current} if upload.progress_time < cutoff]
        if not stalled:
            raise _create_overload_error()
        largest = max(stalled, key=lambda upload: upload.byte_count)
        largest.timeout.reschedule(asyncio.get_running_loop().time())
        self._release_upload(largest)

    def _release_upload(self, upload: _Upload) -> None:
        self._uploads.discard(upload)
        self._buffered_bytes -= upload.byte_count
        upload.byte_count = 0
        upload.chunks.clear()  # a traceback would keep them alive

    def _validate_size(self, byte_count: int) -> None:
        if byte_count > self._max_bytes:
            raise HTTPException(413, f"the body exceeds the limit of {self._max_bytes / 1e6:g} MB")

    def _validate_capacity(self) -> None:
        if not self._free_slots:
            raise _create_overload_error()


def _create_overload_error() -> HTTPException:
    return HTTPException(503, "the server is overloaded: try again", {"Retry-After": "1"})
