"""Reads the samples of a benchmark: their domains, the skipped files, and the overlap with a model's training set."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from pathlib import Path

from msgspec.structs import replace

from kenlet.benchmarks.compare.options import BenchmarkOptions
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.directories import find_split_directories, list_subdirectories, normalize_class_name
from kenlet.core.data.duplicates import Fingerprints
from kenlet.core.data.samples import Sample
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import FINGERPRINTS_FILE, read_split, verify_file
from kenlet.core.model_directory.manifest import Manifest
from kenlet.core.progress import logger

_SPLIT_PREFERENCE = ("test", "validation", "train")


def find_domains(sources: Sequence[Path], classes: Sequence[str]) -> list[Path]:
    """Return each of `sources`, or its subdirectories if those contain the directories of `classes`."""
    class_keys = set(map(normalize_class_name, classes))

    def list_children(directory: Path) -> list[Path]:
        splits = find_split_directories(directory)
        return list_subdirectories(next((splits[split] for split in _SPLIT_PREFERENCE if split in splits), directory))

    def has_class_directory(directory: Path) -> bool:
        return any(normalize_class_name(child.name) in class_keys for child in list_children(directory))

    domains = []
    for source in sources:
        children = list_children(source) if source.is_dir() and not has_class_directory(source) else []
        has_domains = all(map(list_children, children)) and any(map(has_class_directory, children))
        domains += children if has_domains else [source]
    return domains


def read_samples(
    domains: Sequence[Path], manifest: Manifest, options: BenchmarkOptions, cache: ImageCache
) -> list[Sample]:
    """Read the test split of each domain, or else its validation or only split.

    Args:
        domains: The data sources. A sample's `domain` is an index into them.
        manifest: Supplies the class names and the preprocessing.
        options: How to interpret the labels.
        cache: Keeps the decoded pixels.
    """
    classes, preprocessing = manifest.classes, manifest.preprocessing
    return [
        replace(sample, domain=domain_index)
        for domain_index, source in enumerate(domains)
        for sample in read_labeled_samples(
            source, classes, preprocessing, splits=_SPLIT_PREFERENCE, options=options, cache=cache
        )
    ]


def find_training_samples(model_directory: Path, manifest: Manifest, samples: Sequence[Sample]) -> list[Sample]:
    """Return the `samples` that trained the model of `manifest` in `model_directory`, and their near duplicates.

    A format 1 export stores nothing about its training set, so none is found.
    """
    if FINGERPRINTS_FILE in manifest.files:
        fingerprints = Fingerprints.load(verify_file(model_directory, manifest, FINGERPRINTS_FILE))
    else:
        fingerprints = Fingerprints.from_samples(read_split(model_directory, manifest).train)
    return list(compress(samples, fingerprints.match_samples(samples)))


@contextmanager
def capture_skip_messages() -> Iterator[list[str]]:
    """Yield a list that collects the distinct "Skipping ..." messages logged inside the block."""
    messages: list[str] = []

    def collect_message(record: logging.LogRecord) -> bool:
        message = to_valid_unicode(record.getMessage())
        if message.startswith("Skipping") and message not in messages:
            messages.append(message)
        return True

    logger.addFilter(collect_message)
    try:
        yield messages
    finally:
        logger.removeFilter(collect_message)


def get_display_names(paths: Sequence[Path]) -> list[str]:
    """Return the last component of each of `paths`, or the whole paths if those components are not unique."""
    names = [path.resolve().name for path in paths]
    return list(map(to_valid_unicode, names if len(set(names)) == len(names) else paths))


def to_valid_unicode(name: str | Path) -> str:
    """Return the file system `name` with its undecodable bytes replaced, so that it can be written as UTF-8."""
    return os.fsencode(name).decode(errors="replace")
