"""The Markdown report of `reproduce jobs`, and the timing of its models. Neither needs torch."""

import re
from pathlib import Path

import numpy as np

from kenlet.benchmarks.markdown import escape_markdown, format_markdown_table
from kenlet.benchmarks.reproduce.rows import (
    Row,
    RunKey,
    add_row,
    compute_mean_over_jobs,
    group_rows,
    hash_key,
    read_rows,
    select_complete_settings,
)
from kenlet.core.errors import KenletError
from kenlet.core.parallel import get_cpu_count
from kenlet.core.progress import logger
from kenlet.core.text import format_truncated_list
from kenlet.evaluation.latency import make_inference_call, measure_median_latencies
from kenlet.runtime.backends import open_engine

BASELINE_PREFIX = "baseline "
_METRIC_TITLES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "printed_accuracy": "Printed accuracy",
    "caught": "Near-OOD caught",
    "auroc": "Near-OOD AUROC",
    "far_rejected": "Far-OOD rejected",
    "known_kept": "Known accepted",
    "promised": "Promised",
    "shipped_h": "Shipped H",
    "latency": "ms",
    "cpu_seconds": "CPU seconds",
}
_LEGEND = """Rates are in percent of a job's test images. *Near-OOD* images are of test classes that training lacks;
they are *caught* at the threshold that accepts 95% of the known test images. *AUROC* is the probability that a known
image outscores a near-OOD one. The other rates are at the model's own threshold.
*Printed accuracy* and *promised* are the estimates that training reported before the test. *ms* is the
network alone on one image in ONNX Runtime. *CPU seconds* cover training and export."""


def get_export_directory(output_directory: Path, key: RunKey) -> Path:
    """Return the exported model directory of the run `key` in `output_directory`; the trained one is its sibling."""
    job, setting, *_, seed = key
    words = re.findall(r"\w+", f"{job} {setting}"[:80])
    return output_directory / "runs" / "-".join([*words, f"seed{seed}", hash_key(key)]) / "exported"


def measure_job_latencies(output_directory: Path, threads: int | None = None) -> Path:
    """Time each finished run in `output_directory` on `threads` threads, and return the updated report's path."""
    if not (rows := read_rows(output_directory)):
        raise KenletError(f"{output_directory} holds no finished run: run the jobs without --latency first")
    for row in rows:
        if not (directory := get_export_directory(output_directory, row.key)).is_dir():
            logger.warning("Not timing %s, %s: %s no longer exists", row.data, row.setting, directory)
            continue
        call = make_inference_call(
            open_engine(directory, "onnx", row.precision, threads=threads), int(row.figures["size"])
        )
        row.figures["latency"] = round(measure_median_latencies({"model": call})["model"], 2)
        row.figures["latency_threads"] = threads or get_cpu_count()
        add_row(output_directory, row)
    return write_jobs_report(output_directory)


def write_jobs_report(output_directory: Path) -> Path:
    """Write README.md from the rows in `output_directory`, and return its path."""
    rows = sorted(read_rows(output_directory), key=lambda row: row.key)
    header = ["Setting", "Runs", "Student", "Precision", "MB", *_METRIC_TITLES.values()]
    rows_by_job = group_rows(rows, lambda row: row.data)
    unrotated_rows = [row for row in rows if not row.target]
    sections = ["# Kenlet and the baselines, job by job", _LEGEND]
    sections += [f"## Means over {escape_markdown(', '.join(rows_by_job))}"]
    sections += ["Of the settings that have run on all of them, with every training class."]
    sections += [format_markdown_table(header, _summarize_complete_settings(unrotated_rows))]
    if unrotated_rows != rows:
        sections += ["With the rotations too. A job's runs are averaged first, so that the jobs weigh the same."]
        sections += [format_markdown_table(header, _summarize_complete_settings(rows))]
    for job, job_rows in rows_by_job.items():
        table_rows = [
            [format_truncated_list(left_out.split(", "), 3) or "None", *summary]
            for left_out, runs in sorted(group_rows(job_rows, lambda row: row.target).items())
            for summary in _summarize_complete_settings(runs)
        ]
        if any(row.target for row in job_rows):
            table_rows += [["Mean", *summary] for summary in _summarize_complete_settings(job_rows)]
        sections += [f"## {escape_markdown(job)}", format_markdown_table(["Classes left out", *header], table_rows)]
    sections.append(f"Trained on {escape_markdown('; '.join(sorted({row.processor for row in rows})))}.")
    (report_path := output_directory / "README.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return report_path


def _summarize_complete_settings(rows: list[Row]) -> list[list[object]]:
    return [_build_summary_row(runs) for runs in select_complete_settings(rows)]


def _build_summary_row(rows: list[Row]) -> list[object]:
    students = ", ".join(sorted({f"{row.student} ({row.figures['size']:.0f} px)" for row in rows}))
    precisions = ", ".join(sorted({row.precision for row in rows}))
    megabytes = float(np.mean([row.megabytes for row in rows]))
    means = [compute_mean_over_jobs(rows, metric) for metric in _METRIC_TITLES]
    return [rows[0].setting, len(rows), students, precisions, megabytes, *means]
