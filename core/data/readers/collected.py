"""A directory that `--save-unknown` filled: its table holds the rejected regions of its images."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from kenlet.core.data.entries import Entry, Listing
from kenlet.core.data.options import LabelOptions
from kenlet.core.data.readers.class_directories import list_class_directories
from kenlet.core.data.readers.context import join_reference
from kenlet.core.data.readers.table import COLLECTED_TABLE, is_collected_table, parse_table


def is_collected_directory(directory: Path) -> bool:
    """Return whether `--save-unknown` filled `directory`."""
    return is_collected_table(directory / COLLECTED_TABLE)


def read_collected_directory(directory: Path, options: LabelOptions) -> Listing:
    """List every image in `directory` under `options`: as its stored regions, or whole if the table lacks it."""
    entries = list_class_directories(directory, "train", (), options.innermost).entries
    return Listing(expand_collected_regions(entries, options))


def expand_collected_regions(entries: Sequence[Entry], options: LabelOptions) -> list[Entry]:
    """Replace each of `entries` that a collected table lists by its rows, read under `options`, and their labels."""
    rows = defaultdict(list)
    for directory in filter(is_collected_directory, {entry.path.parent for entry in entries}):
        for row, _ in parse_table(directory / COLLECTED_TABLE, options):
            rows[join_reference(directory, row.path)].append(row)
    return [
        entry._replace(box=row.box, class_name=row.class_name or entry.class_name)
        for entry in entries
        for row in rows.get(entry.path, [entry])
    ]
