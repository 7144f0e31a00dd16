"""A cache of decoded pixels for one command: decoding a large file takes longer than a forward pass."""

import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Hashable

import numpy as np

from kenlet.core.images.pixels import Pixels

_MEMORY_BYTES = 256_000_000
_MAX_BYTES = 12_000_000_000  # 60,000 images at 256 px


class ImageCache:
    """A thread-safe pixel cache in memory that spills to a temporary file, which is deleted with this object.

    A full cache accepts no new entries: LRU eviction would drop every image just before the next epoch reads it.

    Args:
        max_bytes: The capacity. It is further limited to a quarter of the free disk space.
        process_count: The number of processes that each have a cache, and divide that quarter.
    """

    def __init__(self, max_bytes: int = _MAX_BYTES, process_count: int = 1) -> None:
        self._remaining_bytes = min(max_bytes, shutil.disk_usage(tempfile.gettempdir()).free // (4 * process_count))
        self._file = tempfile.SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115
        self._offsets_and_shapes: dict[Hashable, tuple[int, tuple[int, ...]]] = {}
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def get(self, key: Hashable) -> Pixels | None:
        """Return the pixels stored under `key`, or None."""
        with self._lock:
            if key not in self._offsets_and_shapes:
                return None
            offset, shape = self._offsets_and_shapes[key]
            self._file.seek(offset)
            return np.frombuffer(self._file.read(int(np.prod(shape))), np.uint8).reshape(shape)

    def put(self, key: Hashable, pixels: Pixels) -> None:
        """Store `pixels` under `key`, unless `key` exists or the cache is full."""
        with self._lock:
            if key not in self._offsets_and_shapes and pixels.nbytes <= self._remaining_bytes:
                self._offsets_and_shapes[key] = self._file.seek(0, os.SEEK_END), pixels.shape
                self._remaining_bytes -= self._file.write(pixels.tobytes())
