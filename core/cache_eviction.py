"""Bounds the number of large files in the user's cache: graphs, checkpoints and compiled engines."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def evict_oldest_files(paths: Iterable[Path], max_count: int) -> list[Path]:
    """Delete all but the `max_count` most recently modified `paths`, and return those deleted.

    Touch a file on each use to make this least-recently-used eviction. Other runs may evict at the same time.
    """
    modification_times = {}
    for path in paths:
        with suppress(FileNotFoundError):
            modification_times[path] = path.stat().st_mtime_ns
    evicted_paths = sorted(modification_times, key=modification_times.__getitem__, reverse=True)[max_count:]
    for path in evicted_paths:
        path.unlink(missing_ok=True)
    return evicted_paths
