"""The metrics and the report of inspection jobs, for any system that gives a score and a heatmap peak an image."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from kenlet.benchmarks.markdown import escape_markdown, format_markdown_table
from kenlet.benchmarks.reproduce.rows import (
    Row,
    compute_mean_over_jobs,
    group_rows,
    read_rows,
    select_complete_settings,
)
from kenlet.core.data.directories import list_images, list_subdirectories
from kenlet.core.data.samples import UNKNOWN
from kenlet.core.errors import KenletError
from kenlet.core.text import format_truncated_list
from kenlet.evaluation.metrics import compute_auroc, compute_quantile_threshold
from kenlet.evaluation.report.scoring import convert_to_percent

TIMED_IMAGE_COUNT = 5
_METRIC_TITLES = {
    "auroc": "Image AUROC",
    "caught": "Defects caught",
    "known_kept": "Good accepted",
    "unknown_rejected": "Defects rejected",
    "peak_on_mask": "Peak on mask",
    "peak_near_mask": "Peak within a patch",
    "latency": "ms",
    "training_seconds": "Training seconds",
    "cpu_seconds": "Training CPU seconds",
    "peak_megabytes": "Training peak MB",
}
_LEGEND = """Rates are in percent. *Image AUROC* is the probability that a good test image outscores a defective one.
Defects are *caught* at the threshold that accepts 95% of the good test images. *Accepted* and *rejected* are at the
model's own threshold. The heatmap's *peak* is checked on the rejected defects that have a mask, or on the caught ones
if the system sets no threshold from good images alone. *ms* is from file to prediction, without a heatmap."""


class InspectionJob(NamedTuple):
    """The `directory` of a job, and its `good` and `defective` test images."""

    directory: Path
    good: list[Path]
    defective: list[Path]

    def get_mask_path(self, image_path: Path) -> Path:
        """Return the path that the mask of the test image `image_path` has, if it exists."""
        return self.directory / "masks" / f"{image_path.stem}.png"


class InspectionResult(NamedTuple):
    """One system's output for one test image.

    Attributes:
        score: Higher for good images.
        peak: The heatmap's maximum, as (x, y) in the image's pixels.
        patch_size: The width and height of one heatmap cell, in those pixels.
        is_rejected: The decision at the system's threshold; None if it has none.
    """

    score: float
    peak: tuple[float, float]
    patch_size: tuple[float, float]
    is_rejected: bool | None = None


def read_inspection_job(directory: Path) -> InspectionJob:
    """List the test images of the job in `directory`. Test classes other than the training class are defects.

    Raises:
        KenletError: The job does not have one training class, good test images and defects, or a mask is ambiguous.
    """
    names = [path.name for path in list_subdirectories(directory / "train")]
    if len(names) != 1:
        raise KenletError(f"{directory / 'train'} has {len(names)} class directories: an inspection job has one")
    job = InspectionJob(directory, [], [])
    for class_directory in list_subdirectories(directory / "test"):
        (job.good if class_directory.name == names[0] else job.defective).extend(list_images(class_directory))
    if not (job.good and job.defective):
        raise KenletError(f"{directory / 'test'} needs images in {names[0]}/, and defects in another directory")
    mask_counts = Counter(job.get_mask_path(path) for path in job.defective)
    if shared_masks := [path for path, count in mask_counts.items() if count > 1 and path.exists()]:
        raise KenletError(f"several defects share the mask {format_truncated_list(shared_masks)}: rename the images")
    return job


def compute_inspection_metrics(job: InspectionJob, results: Mapping[Path, InspectionResult]) -> dict[str, float]:
    """Return the metrics, in percent, of `results`, which has an entry for each test image of `job`."""
    good, defective = ([results[path] for path in paths] for paths in (job.good, job.defective))
    scores = np.array([result.score for result in good + defective])
    labels = np.array([0] * len(good) + [UNKNOWN] * len(defective))
    is_detected = scores[len(good) :] < compute_quantile_threshold(scores[: len(good)], 0.95)
    metrics = {"auroc": compute_auroc(labels, scores), "caught": is_detected.mean()}
    if good[0].is_rejected is not None:
        is_detected = np.array([result.is_rejected for result in defective])
        metrics["known_kept"] = np.mean([not result.is_rejected for result in good])
        metrics["unknown_rejected"] = is_detected.mean()
    distances = [
        distance
        for path in compress(job.defective, is_detected)
        if (distance := _measure_peak_distance(path, job.get_mask_path(path), results[path])) is not None
    ]
    if distances:
        metrics["peak_on_mask"] = np.mean(np.equal(distances, 0))
        metrics["peak_near_mask"] = np.mean(np.less_equal(distances, 1))
    return convert_to_percent(metrics)


def _measure_peak_distance(image_path: Path, mask_path: Path, result: InspectionResult) -> float | None:
    """Return the Chebyshev distance, in patches, from the peak to the mask; None if the mask is missing or empty."""
    if not mask_path.exists():
        return None
    with Image.open(mask_path) as mask_image, Image.open(image_path) as image:
        mask, image_size = np.asarray(mask_image.convert("F")), ImageOps.exif_transpose(image).size
    if mask.shape[::-1] != image_size:
        raise KenletError(f"{mask_path} is {mask.shape[::-1]} px, but its image is {image_size}: resize the mask")
    positions = np.argwhere(mask > mask.max() / 2)[:, ::-1]  # some masks have antialiased edges
    offsets = np.abs(positions - np.floor(result.peak)) / result.patch_size
    return float(offsets.max(1).min()) if len(offsets) else None


def write_inspection_report(output_directory: Path) -> Path:
    """Write README.md from the rows in `output_directory`, and return its path."""
    rows = read_rows(output_directory)
    rows_by_job = dict(sorted(group_rows(rows, lambda row: row.data).items()))
    sections = ["# Inspection, job by job", _LEGEND]
    for title, section_rows in [(f"Means over {', '.join(rows_by_job)}", rows), *rows_by_job.items()]:
        table_rows = [_build_summary_row(runs) for runs in select_complete_settings(section_rows)]
        header = ["Setting", "Runs", "Network", "MB", *_METRIC_TITLES.values()]
        sections += [f"## {escape_markdown(title)}", format_markdown_table(header, table_rows)]
    sections.append(f"Measured on {escape_markdown('; '.join(sorted({row.processor for row in rows})))}.")
    (report_path := output_directory / "README.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return report_path


def _build_summary_row(rows: Sequence[Row]) -> list[object]:
    networks = ", ".join(sorted({f"{row.student} {row.precision}" for row in rows}))
    means = [compute_mean_over_jobs(rows, metric) for metric in _METRIC_TITLES]
    return [rows[0].setting, len(rows), networks, float(np.mean([row.megabytes for row in rows])), *means]
