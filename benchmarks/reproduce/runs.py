"""One run of a protocol: trains, exports and predicts through the public interface, and stores a row."""

import dataclasses
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from filelock import FileLock, Timeout

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.reproduce.rows import Row, RunKey, add_row, hash_key, identify_image_directory, read_rows
from kenlet.core.data.datasets import Dataset
from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.model_directory import measure_model_megabytes
from kenlet.core.options import validate_conditions
from kenlet.core.progress import logger
from kenlet.distill import AdaptOptions, AdaptReport, TrainOptions, TrainReport, train
from kenlet.distill.adaptation.pipeline import adapt_on_dataset
from kenlet.distill.devices.launch import get_world_size
from kenlet.distill.pipeline import train_on_dataset
from kenlet.distill.summary import Destination
from kenlet.export import export
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import Outputs, run_samples


def list_changed_flags(options: Any) -> list[str]:
    """Return "flag value" for each field of the dataclass `options`, except the seed, that is not at its default."""
    flags = []
    for field in dataclasses.fields(options):
        if field.name != "seed" and (value := getattr(options, field.name)) != field.default:
            if isinstance(value, Path):
                value = identify_image_directory(value)
            elif isinstance(value, list):
                value = " ".join(value)
            flags.append(f"{field.name.replace('_', '-')} {value}")
    return flags


def format_setting_name(options: TrainOptions | AdaptOptions, precision: str = "auto") -> str:
    """Return the non-default `options` and `precision` as text, or "default". It is part of the run's key."""
    return ", ".join(list_changed_flags(options) + ([] if precision == "auto" else [precision])) or "default"


def get_outputs_path(output_directory: Path, key: RunKey, name: str) -> Path:
    """Return the file in `output_directory` with the outputs of the run `key` on the sample set `name`."""
    return output_directory / "runs" / f"{hash_key(key)}-{name}.npz"


def save_outputs(output_directory: Path, key: RunKey, name: str, labels: np.ndarray, outputs: Outputs) -> None:
    """Store `labels` and `outputs` of the sample set `name` of the run `key` in `output_directory`.

    Other metrics can then be computed without training again.
    """
    np.savez_compressed(get_outputs_path(output_directory, key, name), labels=labels, **outputs._asdict())


class Run:
    """One claimed run.

    Args:
        output_directory: Receives its row and raw outputs.
        key: Identifies it.
        work_directory: A temporary directory for its models.
        far_identity: Identifies the far-OOD images that it scores.
    """

    def __init__(self, output_directory: Path, key: RunKey, work_directory: Path, far_identity: str) -> None:
        self.output_directory, self.key, self.far_identity = output_directory, key, far_identity
        self.trained_directory = self.model_directory = work_directory / "trained"
        self.threads = torch.get_num_threads()

    def train(self, data: Dataset | Path, options: TrainOptions | AdaptOptions, precision: str) -> None:
        """Train on `data` with `options`, and load the export at `precision`. A `Dataset` keeps its split."""
        self.trained_directory.mkdir()
        start_time, start_cpu_time = time.perf_counter(), time.process_time()
        if isinstance(data, Path):
            self.report: TrainReport | AdaptReport = train(data, self.trained_directory, **dataclasses.asdict(options))
        elif isinstance(options, AdaptOptions):
            self.report = adapt_on_dataset(data, Destination(self.trained_directory, self.trained_directory), options)
        else:
            self.report = train_on_dataset(data, Destination(self.trained_directory, self.trained_directory), options)
        self.seconds = round(time.perf_counter() - start_time, 1)
        self.cpu_minutes = round((time.process_time() - start_cpu_time) / 60, 2)
        if precision != self.report.manifest.precision:
            self.model_directory = self.trained_directory.with_name("exported")
            export(self.trained_directory, self.model_directory, precision=precision, threads=self.threads)
        self.classifier = Classifier.load(self.model_directory, threads=self.threads)
        self.manifest = self.classifier.manifest

    def predict(self, samples: list[Sample], name: str) -> tuple[np.ndarray, Outputs]:
        """Return the labels and the model's outputs for `samples`, and store both under `name`."""
        labels = get_labels(samples)
        outputs = run_samples(
            self.classifier.engine, samples, self.manifest.preprocessing, f"Scoring the {name} images"
        )
        save_outputs(self.output_directory, self.key, name, labels, outputs)
        return labels, outputs

    def record_metrics(self, metrics: dict[str, float]) -> None:
        """Store the run's row, with `metrics`."""
        megabytes = round(measure_model_megabytes(self.model_directory, self.manifest.target), 1)
        costs = (megabytes, self.report.passes, self.seconds, self.threads, describe_processor())
        add_row(
            self.output_directory,
            Row(*self.key, metrics, self.manifest.precision, *costs, self.manifest.student, self.far_identity),
        )


@contextmanager
def claim_run(output_directory: Path, key: RunKey, far_identity: str = "") -> Iterator[Run | None]:
    """Lock a run for this process.

    Args:
        output_directory: The shared results directory.
        key: Identifies the run.
        far_identity: If given, a row that was scored on other far-OOD images does not count as finished.

    Yields:
        The run, or None if it is finished or another process holds its lock.
    """
    validate_conditions(
        {"reproduce runs one process a GPU: start it once for each, without torchrun": get_world_size() > 1}
    )
    (output_directory / "runs").mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(output_directory / "runs" / f"{hash_key(key)}.lock").acquire(timeout=0)
    except Timeout:
        yield None
        return
    with lock, tempfile.TemporaryDirectory() as work_directory:
        if any(row.key == key and far_identity in ("", row.far) for row in read_rows(output_directory)):
            yield None
        else:
            logger.info("Running %s", ", ".join(str(part) for part in key if part != ""))
            yield Run(output_directory, key, Path(work_directory), far_identity)
