"""Decodes every image once before the long computation starts, so that none fails during it."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from kenlet.core.data.entries import Entry
from kenlet.core.data.perceptual_hash import HASH_SIZE, compute_perceptual_hash
from kenlet.core.data.samples import Sample, compute_file_sha256, decode_samples, is_slow_to_decode, sort_by_hash
from kenlet.core.errors import KenletError, UnreadableImage, UsageError
from kenlet.core.images import Preprocessing, read_pixels
from kenlet.core.images.cache import ImageCache
from kenlet.core.parallel import map_in_threads
from kenlet.core.progress import logger, track_progress

_BIT_DEPTH_SAMPLE_COUNT = 20
_MAX_LOGGED_FAILURES = 50


def validate_entries(
    entries: Sequence[Entry], preprocessing: Preprocessing, cache: ImageCache | None
) -> list[tuple[Entry, Sample]]:
    """Decode and hash entries. Unreadable entries are logged and omitted.

    Args:
        entries: The entries to validate.
        preprocessing: The crop and bit depth to decode with, and the size of the cached pixels.
        cache: Receives the pixels of boxes and large files.

    Returns:
        Each readable entry with its sample, whose `label` is not set yet.
    """
    # A whole image is decoded separately from its boxes, as in `iterate_pixel_batches`, which allows JPEG downscaling.
    entries_by_file: dict[tuple[Path, bool], list[Entry]] = defaultdict(list)
    for entry in entries:
        entries_by_file[entry.path, entry.box is None].append(entry)

    def validate_file(file_entries: list[Entry]) -> list[Sample | str]:
        try:
            return list(_create_samples(file_entries, preprocessing, cache))
        except (UnreadableImage, UsageError) as error:
            if len(file_entries) > 1:  # an invalid box must not exclude the file's other boxes
                return [result for entry in file_entries for result in validate_file([entry])]
            return [f"{file_entries[0].path}: {error}"]

    valid_pairs = []
    failures: list[str] = []
    files = entries_by_file.values()
    file_results = track_progress(map_in_threads(validate_file, files), "Checking images", len(files))
    for results, file_entries in zip(file_results, files, strict=True):
        pairs = zip(file_entries, results, strict=True)
        valid_pairs += [(entry, result) for entry, result in pairs if isinstance(result, Sample)]
        failures += dict.fromkeys(result for result in results if isinstance(result, str))
    for failure in failures[:_MAX_LOGGED_FAILURES]:
        logger.warning("Skipping %s", failure)
    if len(failures) > _MAX_LOGGED_FAILURES:
        logger.warning("Skipping %d more that cannot be read", len(failures) - _MAX_LOGGED_FAILURES)
    return valid_pairs


def _create_samples(file_entries: list[Entry], preprocessing: Preprocessing, cache: ImageCache | None) -> list[Sample]:
    path = str(file_entries[0].path.absolute())
    try:
        path.encode()
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (reading a pipe would block)
            raise UnreadableImage("not a file")
        sha256 = compute_file_sha256(path)
    except ValueError as error:
        raise UnreadableImage("its path is not valid Unicode: rename it") from error
    except OSError as error:
        raise UnreadableImage(error.strerror) from error
    samples = [
        Sample(path, sha256, domain=entry.domain, box=entry.box, group=entry.group, filed_as=entry.class_name)
        for entry in file_entries
    ]
    if cache is None or min(preprocessing.shape) < HASH_SIZE or not is_slow_to_decode(samples[0]):
        preprocessing, cache = replace(preprocessing, size=2 * HASH_SIZE), None
    hashes = map(compute_perceptual_hash, decode_samples(samples, preprocessing, cache))
    return [replace(sample, perceptual_hash=digest) for sample, digest in zip(samples, hashes, strict=True)]


def validate_bit_depth(samples: Sequence[Sample]) -> None:
    """Raise `KenletError` if `samples` are 16-bit grayscale below a quarter of the range: dark, or of fewer bits."""

    def depends_on_depth(sample: Sample) -> bool:
        try:
            bright, dark = (read_pixels(sample.path, Preprocessing(8, depth)) for depth in (14, 16))
        except UnreadableImage:
            return False
        return not np.array_equal(bright, dark)

    if samples and all(map(depends_on_depth, sort_by_hash(samples)[:_BIT_DEPTH_SAMPLE_COUNT])):
        raise KenletError(
            "the images are 16-bit grayscale, use under a quarter of that range, and do not declare their bit depth: "
            "pass the camera's --bit-depth, such as 12, or 16 if they are dark"
        )
