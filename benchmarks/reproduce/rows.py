"""Stores one result row a run, in a JSON Lines file that several processes may update."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import msgspec
import numpy as np
from filelock import FileLock

from kenlet.core.data.directories import list_images
from kenlet.core.data.samples import compute_file_sha256
from kenlet.core.storage import stage_file

ROWS_FILE = "rows.jsonl"
RunKey = tuple[str, str, str, str, int]  # the first five fields of a Row


class Row(msgspec.Struct):
    """One run's results. The field names are the keys of rows.jsonl.

    Attributes:
        data: The data set or job.
        setting: The options that differ from the defaults.
        target: The domain or the classes that were left out.
        hybridness: The level; empty for a single domain.
        seed: The training seed.
        figures: The metrics by name.
        precision: The precision of the scored model.
        megabytes: Its size.
        passes: The number of images that training processed.
        seconds: The wall time of training.
        threads: The thread count.
        processor: The CPU's description.
        student: The student's name.
        far: Identifies the far-OOD images that were scored.
    """

    data: str
    setting: str
    target: str
    hybridness: str
    seed: int
    figures: dict[str, float]
    precision: str
    megabytes: float
    passes: int
    seconds: float
    threads: int
    processor: str
    student: str = ""
    far: str = ""

    @property
    def key(self) -> RunKey:
        """The fields that identify the run."""
        return self.data, self.setting, self.target, self.hybridness, self.seed


def read_rows(directory: Path) -> list[Row]:
    """Return the rows stored in `directory`, or an empty list if it has none."""
    path = directory / ROWS_FILE
    return msgspec.json.Decoder(Row).decode_lines(path.read_bytes()) if path.exists() else []


def add_row(directory: Path, row: Row) -> None:
    """Store `row` in `directory` atomically, replacing an earlier row with the same key."""
    with FileLock(directory / ".rows.lock"), stage_file(directory / ROWS_FILE) as file:
        rows = {entry.key: entry for entry in [*read_rows(directory), row]}
        file.write(msgspec.json.Encoder().encode_lines(rows.values()))


def hash_key(key: tuple) -> str:
    """Return a short, stable hexadecimal digest of `key`, for use in file names."""
    return hashlib.sha256(repr(key).encode()).hexdigest()[:10]


def identify_image_directory(directory: Path) -> str:
    """Return the name of `directory` and a digest of its images, which does not depend on its location."""
    return f"{directory.resolve().name} {hash_key(tuple(sorted(map(compute_file_sha256, list_images(directory)))))}"


def compute_mean_metric(rows: Iterable[Row], metric: str) -> float | None:
    """Return the mean of `metric` over the cells of `rows`, averaging seeds first; None if no row has it."""
    values_by_cell = defaultdict(list)
    for row in rows:
        if metric in row.figures:
            values_by_cell[row.data, row.target, row.hybridness].append(row.figures[metric])
    return float(np.mean([np.mean(values) for values in values_by_cell.values()])) if values_by_cell else None


def compute_mean_over_jobs(rows: Iterable[Row], metric: str) -> float | None:
    """Return the mean over the jobs in `rows` of each job's mean `metric`; None if no row has it."""
    job_rows = group_rows(rows, lambda row: row.data).values()
    means = [mean for runs in job_rows if (mean := compute_mean_metric(runs, metric)) is not None]
    return float(np.mean(means)) if means else None


def group_rows(rows: Iterable[Row], get_group: Callable[[Row], str]) -> dict[str, list[Row]]:
    """Return `rows` by the value of `get_group`, in their order."""
    groups = defaultdict(list)
    for row in rows:
        groups[get_group(row)].append(row)
    return dict(groups)


def select_complete_settings(rows: Collection[Row]) -> list[list[Row]]:
    """Return the rows of each setting that ran on every job and rotation in `rows`: a partial mean would mislead."""
    cells = {(row.data, row.target) for row in rows}
    settings = sorted(group_rows(rows, lambda row: row.setting).items())
    return [runs for _, runs in settings if {(row.data, row.target) for row in runs} == cells]
