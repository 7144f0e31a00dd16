"""Checks the CUDA path end to end, and prints one table.

python -m kenlet.benchmarks.scripts.gpu_check JOB PACS OUTPUT_DIRECTORY

JOB has `train` and `test` directories of class directories; a class that only `test` has is unknown. Finished PACS runs
in OUTPUT_DIRECTORY are not repeated.
"""

import os
import subprocess
import tempfile
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer

from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.benchmarks.reproduce.hdg import reproduce_hdg
from kenlet.benchmarks.reproduce.options import AdaptationTaskOptions
from kenlet.benchmarks.reproduce.rows import read_rows
from kenlet.benchmarks.reproduce.skd import reproduce_skd
from kenlet.core import progress
from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.samples import get_labels
from kenlet.core.errors import KenletError, get_choice
from kenlet.distill import AdaptOptions, TrainOptions, train
from kenlet.distill.config.resolution import DEFAULT_BATCH_SIZE, PAPER_SIZE, PAPER_STEPS
from kenlet.distill.models.registry import AUTO
from kenlet.evaluation.latency import make_inference_call, measure_median_latencies
from kenlet.evaluation.report.scoring import compute_open_set_metrics
from kenlet.export import export
from kenlet.runtime import Classifier
from kenlet.runtime.backends.engine import Outputs, run_samples

Result = tuple[str, str]  # what was checked, and its measurements
_PACS_BATCH = 3 * DEFAULT_BATCH_SIZE  # three source domains


@dataclass(frozen=True)
class CheckConfig:
    """The inputs, output directory and options of the checks."""

    job_directory: Path
    pacs_directory: Path
    output_directory: Path
    overrides: dict[str, Any]  # options of every training run
    use_paper_preset: bool  # otherwise the same schedule runs in mixed precision
    skd_passes: int

    @property
    def model_directory(self) -> Path:
        """The model that `check_training` writes."""
        return self.output_directory / "model"


@contextmanager
def sample_utilization(device: str) -> Iterator[list[float]]:
    """Yield a list that, after the block, holds the first GPU's utilisation in percent for every 200 ms."""
    samples: list[float] = []
    if device == "cpu":
        yield samples
        return
    command = ["nvidia-smi", "--id=0", "--query-gpu=utilization.gpu", "--format=csv,noheader,nounits", "--loop-ms=200"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield samples
        finally:
            process.terminate()
        samples += map(float, process.communicate()[0].split())


@contextmanager
def record_synchronizations(device: str) -> Iterator[list[warnings.WarningMessage]]:
    """Yield a list that, after the block, has an element for each time that torch waited for the CUDA `device`."""
    synchronizations: list[warnings.WarningMessage] = []
    if device == "cpu":
        yield synchronizations
        return
    with warnings.catch_warnings(record=True, action="always") as recorded:
        torch.cuda.set_sync_debug_mode("warn")
        try:
            yield synchronizations
        finally:
            torch.cuda.set_sync_debug_mode("default")
    synchronizations += [warning for warning in recorded if "called a synchronizing" in str(warning.message)]
    torch.cuda.synchronize()  # a timer around the block includes the queued work


@dataclass
class LoopMonitor:
    """A progress display that measures the training loop on `device` after its first step, which loads the images."""

    device: str
    description: str = ""

    def __call__(self, items: Iterable[Any], description: str, total: int) -> Iterator[Any]:
        """Yield the `total` `items`. If `description` is the training loop's, they are its batches."""
        if description != "Training":
            yield from items
            return
        batches = iter(items)
        yield (first_batch := next(batches))
        with sample_utilization(self.device) as utilization:
            start = time.perf_counter()
            with record_synchronizations(self.device) as synchronizations:
                yield from batches
            images_per_second = (total - 1) * len(first_batch) / (time.perf_counter() - start)
        self.description = f"{total} steps of {len(first_batch)}, {images_per_second:.0f} images/s"
        if utilization:
            self.description += f", {np.mean(utilization):.0f}% utilisation, {len(synchronizations)} synchronisations"


def predict_test_images(classifier: Classifier, config: CheckConfig) -> tuple[np.ndarray, Outputs]:
    """Return the labels of the test split of `config`, and the outputs of `classifier` for it."""
    preprocessing = classifier.manifest.preprocessing
    samples = read_labeled_samples(config.job_directory, classifier.classes, preprocessing, splits=["test"])
    return get_labels(samples), run_samples(classifier.engine, samples, preprocessing, "Scoring the test images")


def measure_training(config: CheckConfig, student: str, directory: Path) -> Iterator[Result]:
    """Train `student` on the job of `config` into `directory`, and yield its time, throughput and test metrics."""
    options: dict[str, Any] = {"student": student, **config.overrides}
    token, start = progress.display.set(monitor := LoopMonitor(config.overrides["device"])), time.perf_counter()
    try:
        report = train(config.job_directory, directory, overwrite=True, **options)
    finally:
        progress.display.reset(token)
    yield f"Training {student}", f"{report.manifest.student} in {time.perf_counter() - start:.0f} s"
    yield "Its training loop", monitor.description
    metrics = compute_open_set_metrics(*predict_test_images(Classifier.load(directory), config))
    names = [name for name in ("accuracy", "caught", "auroc") if name in metrics]
    yield "Its test images", ", ".join(f"{name} {metrics[name]:.1f}" for name in names)


def check_training(config: CheckConfig) -> Iterator[Result]:
    """Measure the default training on the job of `config`."""
    return measure_training(config, AUTO, config.model_directory)


def check_small_student(config: CheckConfig) -> Iterator[Result]:
    """Measure `--student small` on the job of `config`, whose rejection should match the default's."""
    return measure_training(config, "small", config.output_directory / "small")


def check_engines(config: CheckConfig) -> Iterator[Result]:
    """Compare each engine with ONNX Runtime on the CPU, on the model of `check_training`."""
    _, expected = predict_test_images(Classifier.load(config.model_directory), config)
    device = config.overrides["device"]
    for target, precision in (("onnx", "fp32"), ("onnx", "fp16"), ("tensorrt", "fp32"), ("tensorrt", "fp16")):
        directory = config.output_directory / f"{target}-{precision}"
        try:
            export(config.model_directory, directory, target=target, precision=precision, device=device, overwrite=True)
            classifier = Classifier.load(directory, device)
        except KenletError as error:
            yield f"{target} in {precision}", f"not run: {error}"
            continue
        _, actual = predict_test_images(classifier, config)
        latency = measure_median_latencies(
            {target: make_inference_call(classifier.engine, classifier.manifest.preprocessing.size)}
        )
        differences = f"{(actual.label != expected.label).sum()} of {len(actual.label)} labels differ"
        score_difference = np.abs(actual.score - expected.score).max()
        yield (
            classifier.engine.description,
            f"{latency[target]:.2f} ms, {differences}, scores by up to {score_difference:.2g}",
        )


def check_scipd(config: CheckConfig) -> Iterator[Result]:
    """Yield the metrics of ERM, CLIPBase and SCI-PD on one cell of the PACS directory of `config`."""
    option_sets = []
    for method in ("erm", "clipbase", "scipd"):
        options = TrainOptions(method=method, preset="paper")
        if not config.use_paper_preset:
            schedule: dict[str, Any] = {"size": PAPER_SIZE, "batch": _PACS_BATCH, "passes": PAPER_STEPS * _PACS_BATCH}
            options = TrainOptions(method=method, online_teacher=method != "erm", **schedule)
        option_sets.append(replace(options, **config.overrides))
    directory = config.output_directory / "hdg"
    reproduce_hdg(config.pacs_directory, directory, option_sets, ["art_painting"], ["0"], "fp32")
    for row in read_rows(directory):
        summary = f"accuracy {row.figures['accuracy']:.1f}, oracle H {row.figures['oracle_h']:.1f}, {row.seconds:.0f} s"
        yield f"PACS art at hybridness 0: {row.setting}", summary


def check_skd(config: CheckConfig) -> Iterator[Result]:
    """Yield the accuracy of SKD and of its zero-shot teacher on one task of the PACS directory of `config`."""
    options = replace(AdaptOptions(method="skd", student="ViT-B-32", passes=config.skd_passes), **config.overrides)
    task, directory = AdaptationTaskOptions(["photo"], ["sketch"], photos=1500), config.output_directory / "skd"
    reproduce_skd(config.pacs_directory, directory, task, [options], "fp32")
    for row in read_rows(directory):
        summary = (
            f"accuracy {row.figures['adapted_to']:.1f}, zero-shot {row.figures['zero_shot']:.1f}, {row.seconds:.0f} s"
        )
        yield f"PACS photo to sketch: {row.setting}", summary


CHECKS = {
    "training": check_training,
    "small": check_small_student,
    "engines": check_engines,
    "scipd": check_scipd,
    "skd": check_skd,
}


def run_checks(config: CheckConfig, names: Iterable[str] = CHECKS) -> str:
    """Run the checks `names` with `config`, and return their results as a Markdown table."""
    checks = [get_choice("check", name, CHECKS) for name in names]
    config.output_directory.mkdir(parents=True, exist_ok=True)
    return format_markdown_table(["Check", "Result"], [list(result) for check in checks for result in check(config)])


def main(
    job: Path,
    pacs: Path,
    output_directory: Path,
    check: Annotated[list[str] | None, typer.Option(help=f"One of {', '.join(CHECKS)}. Default: all.")] = None,
    paper_preset: Annotated[bool, typer.Option(help="Otherwise SCI-PD's schedule runs in mixed precision.")] = True,
    skd_passes: int = 200_000,
) -> None:
    """Check training and inference on CUDA with the data sets JOB and PACS, and write runs to OUTPUT_DIRECTORY."""
    config = CheckConfig(job, pacs, output_directory, {"device": "cuda"}, paper_preset, skd_passes)
    with tempfile.TemporaryDirectory() as cache_directory:
        os.environ["KENLET_CACHE"] = cache_directory  # the times are for an empty cache
        print(run_checks(config, check or CHECKS))


if __name__ == "__main__":
    typer.run(main)
