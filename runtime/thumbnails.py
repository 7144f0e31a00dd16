"""Near-duplicate detection for collected regions, by comparing small color thumbnails.

A global perceptual hash is not used, because it ignores color and a small object in a large scene.
"""

import hashlib
import io
from collections.abc import Collection, Sequence
from itertools import batched
from pathlib import Path

import numpy as np
from PIL import Image

from kenlet.core.images import Pixels
from kenlet.core.storage import stage_file

THUMBNAIL_SIZE = 32
THUMBNAIL_BYTES = THUMBNAIL_SIZE * THUMBNAIL_SIZE * 3
DIGEST_LENGTH = 32

_MAX_GAIN = 1.1  # the change of exposure that is compensated
# The limits on the absolute difference between near duplicates, in 8-bit levels. Sensor noise and compression raise
# the mean and the maximum together, whereas a small object raises only the maximum.
_MAX_MEAN_DIFFERENCE = 4
_MAX_DIFFERENCE_OFFSET = 8
_MAX_DIFFERENCE_PER_MEAN = 4
_SEARCH_BATCH_SIZE = 64


def compute_thumbnail(pixels: Pixels) -> bytes:
    """Return the RGB bytes of `pixels`, resized to `THUMBNAIL_SIZE` pixels per side."""
    return Image.fromarray(pixels).resize((THUMBNAIL_SIZE, THUMBNAIL_SIZE), Image.Resampling.BILINEAR).tobytes()


def compute_digest(thumbnail: bytes) -> str:
    """Return the hexadecimal identifier of `thumbnail`."""
    return hashlib.sha256(thumbnail).hexdigest()[:DIGEST_LENGTH]


class ThumbnailIndex:
    """The thumbnails in the file `path`, which stores them concatenated.

    It is not thread-safe. Processes that share `path` must hold a common lock in every method but `has_near_duplicate`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thumbnails: list[bytes] = []
        self._file_version: tuple[int, int] | None = None

    def has_near_duplicate(self, thumbnail: bytes) -> bool:
        """Return whether an indexed thumbnail equals `thumbnail` up to noise and a small change of exposure."""
        query = np.frombuffer(thumbnail, np.uint8).astype(np.float32)
        for batch in batched(reversed(self._thumbnails), _SEARCH_BATCH_SIZE):  # the newest match most often
            candidates = np.frombuffer(b"".join(batch), np.uint8).reshape(len(batch), -1).astype(np.float32)
            gains = (query.mean() / candidates.mean(1, keepdims=True).clip(min=1)).clip(1 / _MAX_GAIN, _MAX_GAIN)
            differences = np.abs(np.minimum(gains * candidates, 255) - query)
            means = differences.mean(1)
            max_differences = _MAX_DIFFERENCE_OFFSET + _MAX_DIFFERENCE_PER_MEAN * means
            if ((means <= _MAX_MEAN_DIFFERENCE) & (differences.max(1) <= max_differences)).any():
                return True
        return False

    def reload(self) -> bool:
        """Read the file if another process has changed it, and return whether it had."""
        if (version := self._get_file_version()) == self._file_version:
            return False
        content = self._path.read_bytes() if version else b""
        ends = range(THUMBNAIL_BYTES, len(content) + 1, THUMBNAIL_BYTES)
        self._thumbnails, self._file_version = [content[end - THUMBNAIL_BYTES : end] for end in ends], version
        return True

    def retain(self, digests: Collection[str]) -> None:
        """Delete every thumbnail whose digest is not in `digests`."""
        self.reload()
        retained = [thumbnail for thumbnail in self._thumbnails if compute_digest(thumbnail) in digests]
        if len(retained) < len(self._thumbnails):
            with stage_file(self._path) as file:
                file.writelines(retained)
            self.reload()

    def extend(self, thumbnails: Sequence[bytes]) -> None:
        """Append `thumbnails`. Call `reload` first."""
        with self._path.open("ab") as file:
            file.truncate(file.seek(0, io.SEEK_END) // THUMBNAIL_BYTES * THUMBNAIL_BYTES)  # after an interrupted write
            file.writelines(thumbnails)
        self._thumbnails += thumbnails
        self._file_version = self._get_file_version()

    def _get_file_version(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
