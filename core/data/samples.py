"""Samples, which are identified by content, and batches of their pixels."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import batched, chain, groupby
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace

from kenlet.core.errors import UnreadableImage
from kenlet.core.images import Box, Pixels, Preprocessing, read_pixels, read_regions
from kenlet.core.images.cache import ImageCache
from kenlet.core.parallel import get_cpu_count, map_in_threads

UNKNOWN = -1
PROXY_SIZE = 256  # the side length of the downscaled copy that replaces a large file or a box in training
LARGE_FILE_BYTES = 300_000


class Sample(msgspec.Struct, frozen=True):
    """A readable image, or a box in it. Model directories store these fields under these names.

    Attributes:
        path: The image file's absolute path.
        sha256: The file's digest.
        label: The class index, or UNKNOWN.
        domain: The index of its source among the training sources.
        box: The region, which replaces the model's crop.
        group: An identifier that samples share if they must stay on one side of a split.
        filed_as: The label as the user wrote it, whether or not the model has that class.
        perceptual_hash: The hash of its pixels. Empty in format 1.
    """

    path: str
    sha256: str
    label: int = UNKNOWN
    domain: int = 0
    box: Box | None = None
    group: str | None = None
    filed_as: str | None = None
    perceptual_hash: bytes = b""

    @property
    def key(self) -> str:
        """An identifier of the file's content and the box."""
        return self.sha256 if self.box is None else f"{self.sha256} {tuple(map(float, self.box))}"


def compute_file_sha256(path: str | Path) -> str:
    """Return the hexadecimal SHA-256 digest of the file at `path`."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def deduplicate_samples(samples: Iterable[Sample], exclude: Iterable[Sample] = ()) -> list[Sample]:
    """Return one of `samples` per key, without those that share a file with a sample in `exclude`."""
    excluded_digests = {sample.sha256 for sample in exclude}
    return list({sample.key: sample for sample in samples if sample.sha256 not in excluded_digests}.values())


def sort_by_hash(samples: Iterable[Sample]) -> list[Sample]:
    """Shuffle `samples` deterministically by content, so that any prefix is a reproducible random subset."""
    return sorted(samples, key=lambda sample: sample.key)


def get_labels(samples: Iterable[Sample]) -> np.ndarray:
    """Return the class indices of `samples` as an int64 array."""
    return np.array([sample.label for sample in samples], dtype=np.int64)


def iterate_pixel_batches(
    samples: Iterable[Sample],
    preprocessing: Preprocessing,
    batch_size: int = 32,
    cache: ImageCache | None = None,
    exact: bool = True,
) -> Iterator[Pixels]:
    """Decode samples in background threads and yield uint8 NHWC batches in order.

    Args:
        samples: The samples. Consecutive boxes of one file share a decode.
        preprocessing: The output size and default crop.
        batch_size: The number of samples per batch. The last batch may be smaller.
        cache: Stores the pixels of boxes and large files.
        exact: If False, boxes and large files are resized from a proxy of PROXY_SIZE. With the cache that
            `read_training_set` filled, they are then never decoded again, at any size.

    Raises:
        UnreadableImage: A file cannot be decoded. The message names it.
    """

    def read_file(file_samples: list[Sample]) -> Sequence[Pixels]:
        try:
            if exact or max(preprocessing.shape) >= PROXY_SIZE or not is_slow_to_decode(file_samples[0]):
                return decode_samples(file_samples, preprocessing, cache)
            proxies = decode_samples(file_samples, replace(preprocessing, size=PROXY_SIZE), cache)
            return [read_pixels(proxy, replace(preprocessing, crop=None)) for proxy in proxies]
        except UnreadableImage as error:
            raise UnreadableImage(f"{file_samples[0].path}: {error}") from error

    runs = [list(run) for _, run in groupby(samples, lambda sample: (sample.path, sample.box is None))]
    # One file may have hundreds of boxes, so the prefetch depth is bounded in samples.
    max_pending = max(2 * batch_size // max(map(len, runs), default=1), 2 * get_cpu_count())
    return map(np.stack, batched(chain.from_iterable(map_in_threads(read_file, runs, max_pending)), batch_size))


def decode_samples(samples: Sequence[Sample], preprocessing: Preprocessing, cache: ImageCache | None) -> list[Pixels]:
    """Return the pixels of `samples`, which share one file, under `preprocessing`. Slow decodes go through `cache`."""
    if cache is None or not is_slow_to_decode(samples[0]):
        return list(read_regions(samples[0].path, preprocessing, [sample.box for sample in samples]))
    cached = [pixels for sample in samples if (pixels := cache.get((sample.key, preprocessing))) is not None]
    if len(cached) == len(samples):
        return cached
    decoded = decode_samples(samples, preprocessing, None)
    for sample, pixels in zip(samples, decoded, strict=True):
        cache.put((sample.key, preprocessing), pixels)
    return decoded


def is_slow_to_decode(sample: Sample) -> bool:
    """Return whether `sample` is a box or a file of at least LARGE_FILE_BYTES."""
    with suppress(OSError):  # decoding reports the error
        return sample.box is not None or Path(sample.path).stat().st_size >= LARGE_FILE_BYTES
    return False
