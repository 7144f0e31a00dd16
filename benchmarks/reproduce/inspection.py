"""`reproduce inspection`: trains on good images alone, and scores the detection and the location of defects."""

import multiprocessing
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from itertools import cycle, product
from pathlib import Path

from kenlet.benchmarks.compare.speed import read_peak_megabytes
from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.reproduce.inspection_metrics import (
    TIMED_IMAGE_COUNT,
    InspectionJob,
    InspectionResult,
    compute_inspection_metrics,
    read_inspection_job,
    write_inspection_report,
)
from kenlet.benchmarks.reproduce.job_tables import get_export_directory
from kenlet.benchmarks.reproduce.rows import Row, add_row, read_rows
from kenlet.benchmarks.reproduce.runs import claim_run, format_setting_name
from kenlet.core.errors import KenletError
from kenlet.core.model_directory import measure_model_megabytes
from kenlet.core.parallel import get_cpu_count
from kenlet.core.progress import track_progress
from kenlet.distill import TrainOptions, train
from kenlet.evaluation.latency import measure_median_latencies
from kenlet.export import export
from kenlet.runtime import Classifier


def reproduce_inspection(
    job_directories: dict[str, Path],
    output_directory: Path,
    settings: Sequence[TrainOptions],
    precision: str,
    threads: int | None = None,
) -> Path:
    """Train, export and score each combination that has no row yet.

    Args:
        job_directories: The jobs by name.
        output_directory: Receives the rows, the models and the report.
        settings: The training options to compare.
        precision: The precision of the ONNX export that is scored.
        threads: The engine's thread count for scoring and timing; None for all cores.

    Returns:
        The path of the Markdown report.
    """
    jobs = {name: read_inspection_job(directory) for name, directory in job_directories.items()}
    for options, (name, job) in product(settings, jobs.items()):
        key = (name, format_setting_name(options, precision), "", "", options.seed)
        with claim_run(output_directory, key) as run:
            if not run:
                continue
            directory = get_export_directory(output_directory, key)
            shutil.rmtree(directory.parent, ignore_errors=True)  # left by an interrupted run
            # A new process's peak memory is that of this training alone.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
                arguments = (job.directory, directory.with_name("trained"), options)
                metrics = executor.submit(_measure_training, *arguments).result()
            manifest = export(directory.with_name("trained"), directory, precision=precision, threads=threads).manifest
            classifier = Classifier.load(directory, threads=threads)
            paths = track_progress(job.good + job.defective, "Scoring the test images", len(job.good + job.defective))
            metrics |= compute_inspection_metrics(job, {path: _inspect_image(classifier, path) for path in paths})
            row = Row(
                *key,
                figures=metrics | {"latency": _measure_latency(classifier, job)},
                precision=manifest.precision,
                megabytes=round(measure_model_megabytes(directory, "onnx"), 1),
                passes=0,
                seconds=metrics["training_seconds"],
                threads=threads or get_cpu_count(),
                processor=describe_processor(),
                student=manifest.student,
            )
            add_row(output_directory, row)
    return write_inspection_report(output_directory)


def measure_inspection_latencies(job_directories: dict[str, Path], output_directory: Path, threads: int | None) -> Path:
    """Time again, on `threads` threads, the models in `output_directory` of the jobs in `job_directories`.

    Returns:
        The path of the updated report.
    """
    rows = [
        row
        for row in read_rows(output_directory)
        if row.data in job_directories and get_export_directory(output_directory, row.key).is_dir()
    ]
    if not rows:
        raise KenletError(f"{output_directory} holds no finished run: run the jobs without --latency first")
    for row in rows:
        classifier = Classifier.load(get_export_directory(output_directory, row.key), threads=threads)
        row.figures["latency"] = _measure_latency(classifier, read_inspection_job(job_directories[row.data]))
        add_row(output_directory, row)
    return write_inspection_report(output_directory)


def _measure_training(job_directory: Path, output_directory: Path, options: TrainOptions) -> dict[str, float]:
    start_time, start_cpu_time = time.perf_counter(), time.process_time()
    train(job_directory / "train", output_directory, **asdict(options))
    costs = {
        "training_seconds": time.perf_counter() - start_time,
        "cpu_seconds": time.process_time() - start_cpu_time,
        "peak_megabytes": read_peak_megabytes(),
    }
    return {name: round(value, 1) for name, value in costs.items() if value is not None}


def _inspect_image(classifier: Classifier, path: Path) -> InspectionResult:
    prediction = classifier.predict(path, heatmap=True)
    heatmap = prediction.heatmap
    assert heatmap is not None
    (left, top, right, bottom), (row_count, column_count) = heatmap.box, heatmap.values.shape
    patch_size = ((right - left) / column_count, (bottom - top) / row_count)
    return InspectionResult(prediction.score, heatmap.peak, patch_size, prediction.label is None)


def _measure_latency(classifier: Classifier, job: InspectionJob) -> float:
    paths = cycle(job.good)
    calls = {"model": lambda: classifier.predict(next(paths))}
    return round(measure_median_latencies(calls, 1, TIMED_IMAGE_COUNT)["model"], 1)
