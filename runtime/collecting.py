"""Saves the images and frames that a model rejects, with a label table, for `review` and `teach`."""

import csv
import hashlib
import io
import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock
from PIL import Image

from kenlet.core.data.directories import StrPath
from kenlet.core.data.readers.table import COLLECTED_COLUMNS, COLLECTED_TABLE
from kenlet.core.data.spreadsheets import write_table
from kenlet.core.errors import KenletError
from kenlet.core.images import SUFFIXES, Box, Pixels, Preprocessing, read_regions
from kenlet.core.images.heif import is_heif
from kenlet.core.options import validate_positive
from kenlet.core.progress import logger
from kenlet.core.storage import stage_file
from kenlet.runtime.prediction import Prediction
from kenlet.runtime.thumbnails import DIGEST_LENGTH, THUMBNAIL_SIZE, ThumbnailIndex, compute_digest, compute_thumbnail

__all__ = ["CollectionCounts", "Collector"]

MAX_MEGABYTES = 1000
_THUMBNAILS_FILE = ".thumbnails"
_LOCK_FILE = ".lock"
_LOCK_TIMEOUT_SECONDS = 30
_SIZE_CHECK_SECONDS = 60
_DIGEST = re.compile(f"[0-9a-f]{{{DIGEST_LENGTH}}}")

CollectedImage = bytes | StrPath | np.ndarray
ClassifiedRegion = tuple[Box | None, Prediction, Pixels]


class _Region(NamedTuple):
    thumbnail: bytes
    box: Box | None
    score: float


@dataclass
class CollectionCounts:
    """The outcomes for the images that had a rejected region.

    Attributes:
        saved: Written to the directory.
        duplicate: Skipped, because each rejected region was a near duplicate of a saved one.
        failed: Not saved, because of the size limit or an error.
    """

    saved: int = 0
    duplicate: int = 0
    failed: int = 0

    def __str__(self) -> str:
        return f"{self.saved:,} saved, {self.duplicate:,} skipped as near duplicates, {self.failed:,} failed"


class Collector:
    """Saves rejected images. It never deletes or rewrites an image or a table row.

    Threads may share a collector, and collectors in any process may share a directory.

    Args:
        directory: The output directory. It is created if necessary.
        max_megabytes: The size limit of `directory`.

    Attributes:
        counts: The `CollectionCounts` of this collector.

    Raises:
        KenletError: `directory` has a regions.csv with different columns.
    """

    def __init__(self, directory: StrPath, max_megabytes: float = MAX_MEGABYTES) -> None:
        validate_positive(max_megabytes=max_megabytes)
        self.directory, self.max_megabytes = Path(directory), max_megabytes
        self.counts = CollectionCounts()
        self.directory.mkdir(parents=True, exist_ok=True)
        self._thread_lock = threading.Lock()
        self._index = ThumbnailIndex(self.directory / _THUMBNAILS_FILE)
        with self._lock_directory(), self._open_table() as table:
            self._index.retain(set(_DIGEST.findall(table.read().decode(errors="replace"))))
        self._remaining_bytes = 0.0
        self._next_size_check = self._retry_time = -float("inf")
        self._last_warning = ""

    def add(self, image: CollectedImage, regions: Sequence[tuple[Box | None, Prediction]]) -> None:
        """Save the whole image if one of its regions is rejected and new. A failure is logged, never raised.

        Args:
            image: A path, the bytes of a file, or an RGB array.
            regions: Each classified box with its prediction. A box of None is the whole image, so pass the model's
                stored crop if that was classified.
        """
        if not (rejected := [(box, prediction) for box, prediction in regions if prediction.label is None]):
            return
        try:
            # Twice the thumbnail's size, so that the final resize antialiases a region as in `add_lazily`.
            crops = read_regions(image, Preprocessing(size=2 * THUMBNAIL_SIZE), [box for box, _ in rejected])
        except KenletError as error:
            with self._thread_lock:
                self._record_failure(str(error))
        else:
            self.add_lazily(lambda: image, [(*region, crop) for region, crop in zip(rejected, crops, strict=True)])

    def add_lazily(self, get_image: Callable[[], CollectedImage], regions: Iterable[ClassifiedRegion]) -> None:
        """Like `add`, for a caller that has already decoded the regions.

        Args:
            get_image: Returns the whole image. It is called only if the image is to be saved.
            regions: The box, prediction and RGB pixels of each classified region.
        """
        # Regions are compared, not images, because the frames of a fixed camera are all similar.
        rejected = [
            _Region(compute_thumbnail(pixels), box, prediction.score)
            for box, prediction, pixels in regions
            if prediction.label is None
        ]
        if not rejected:
            return
        with self._thread_lock:
            if time.monotonic() < self._retry_time:
                self.counts.failed += 1
                return
            try:
                is_saved = self._save_if_new(get_image, rejected)
            except (OSError, KenletError) as error:
                self._next_size_check = -float("inf")
                self._retry_time = time.monotonic() + _SIZE_CHECK_SECONDS
                self._record_failure(getattr(error, "strerror", None) or str(error))
            else:
                self.counts.saved += is_saved
                self.counts.duplicate += not is_saved

    def _save_if_new(self, get_image: Callable[[], CollectedImage], regions: list[_Region]) -> bool:
        if not (regions := self._select_new(regions)):
            return False
        content = _encode_image(get_image())
        with self._lock_directory():
            is_modified = self._index.reload()  # by another collector
            if is_modified and not (regions := self._select_new(regions)):
                return False
            if is_modified or time.monotonic() > self._next_size_check:
                self._measure_remaining_bytes()
            self._write_image(content, regions)
        self._last_warning = ""
        return True

    def _select_new(self, regions: list[_Region]) -> list[_Region]:
        return [region for region in regions if not self._index.has_near_duplicate(region.thumbnail)]

    def _measure_remaining_bytes(self) -> None:
        used_bytes = sum(path.stat().st_size for path in self.directory.rglob("*") if path.is_file())
        self._remaining_bytes = self.max_megabytes * 1e6 - used_bytes
        self._next_size_check = time.monotonic() + _SIZE_CHECK_SECONDS

    def _write_image(self, content: bytes, regions: list[_Region]) -> None:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{hashlib.sha256(content).hexdigest()[:12]}{_detect_suffix(content)}"
        text = io.StringIO()
        for thumbnail, box, score in regions:
            csv.writer(text).writerow([name, "", *(box or [""] * 4), round(score, 3), compute_digest(thumbnail)])
        rows, thumbnails = text.getvalue().encode(), [region.thumbnail for region in regions]
        byte_count = sum(map(len, [content, rows, *thumbnails]))
        if byte_count > self._remaining_bytes:
            raise KenletError(
                f"it has reached its limit of {self.max_megabytes:g} MB: move images out, or raise --save-unknown-mb"
            )
        with self._open_table() as table:
            with stage_file(self.directory / name) as file:
                file.write(content)
            _append_rows(table, rows)
        self._index.extend(thumbnails)  # last, so that a thumbnail never suppresses an image that was not saved
        self._remaining_bytes -= byte_count

    def _lock_directory(self) -> FileLock:
        return FileLock(self.directory / _LOCK_FILE, timeout=_LOCK_TIMEOUT_SECONDS)

    def _open_table(self) -> io.FileIO:
        """Open the label table, after creating it or validating its columns."""
        path = self.directory / COLLECTED_TABLE
        if not path.exists():
            write_table(path, COLLECTED_COLUMNS, [])
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as text:
            if next(csv.reader([text.readline()])) != list(COLLECTED_COLUMNS):
                columns = ",".join(COLLECTED_COLUMNS)
                raise KenletError(f"{path} has other columns than {columns}: rename it to start a new table")
        return path.open("r+b", buffering=0)

    def _record_failure(self, cause: str) -> None:
        self.counts.failed += 1
        if cause != self._last_warning:
            self._last_warning = cause
            logger.warning("Not saving unknown images in %s: %s", self.directory, cause)


def _append_rows(table: io.FileIO, rows: bytes) -> None:
    """Append all of `rows` or nothing, also on a full disk."""
    original_size = table.seek(-1, io.SEEK_END) + 1
    if table.read(1) != b"\n":  # some editors omit the final newline
        rows = b"\r\n" + rows
    try:
        while rows:
            rows = rows[table.write(rows) :]
    except OSError:
        table.truncate(original_size)
        raise


def _encode_image(image: CollectedImage) -> bytes:
    if isinstance(image, np.ndarray):
        Image.fromarray(image).convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=95)
        return jpeg.getvalue()
    return image if isinstance(image, bytes) else Path(image).read_bytes()


def _detect_suffix(content: bytes) -> str:
    """Return the extension for the format of `content`, because a client's file name is untrusted."""
    with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(content)) as image:
        for suffix, image_format in Image.registered_extensions().items():
            if image_format == image.format and suffix in SUFFIXES and image_format not in ("JPEG", "MPO"):
                return suffix
    return ".heic" if is_heif(content[:16]) else ".jpg"
