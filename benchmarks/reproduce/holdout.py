"""`reproduce holdout`: one domain, with left-out classes as near-OOD samples and other images as far-OOD samples."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from kenlet.benchmarks.markdown import format_markdown_table
from kenlet.benchmarks.reproduce.plots import plot_trade_off
from kenlet.benchmarks.reproduce.rows import Row, identify_image_directory, read_rows
from kenlet.benchmarks.reproduce.runs import claim_run, format_setting_name, get_outputs_path
from kenlet.core.data.datasets import Dataset, read_labeled_samples, read_unlabeled_samples
from kenlet.core.data.directories import find_split_directories
from kenlet.core.data.samples import sort_by_hash
from kenlet.core.errors import KenletError, get_choice
from kenlet.core.options import validate_positive
from kenlet.distill import TrainOptions
from kenlet.distill.pipeline import read_dataset
from kenlet.evaluation.report.scoring import compute_open_set_metrics
from kenlet.runtime import Classifier, Prediction

_METRIC_TITLES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "promised": "Promised",
    "known_kept": "Known accepted",
    "unknown_rejected": "Near rejected",
    "far_rejected": "Far rejected",
    "empty_rejected": "Blank or noise rejected",
    "shipped_h": "Shipped H",
}


@dataclass(frozen=True)
class HoldoutJob:
    """The data of one experiment. Its text form is part of the run's key.

    Attributes:
        data: A directory with train and test splits.
        without: The classes that training leaves out.
        per_class: The maximum number of training images a class.
        far: A directory of far-OOD images.
    """

    data: Path
    without: Sequence[str] = ()
    per_class: int | None = None
    far: Path | None = None

    def __str__(self) -> str:
        classes = f"without {' '.join(sorted(self.without))}" if self.without else "all classes"
        return f"{classes}, {self.per_class} a class" if self.per_class else classes


def reproduce_holdout(
    job: HoldoutJob, output_directory: Path, settings: Sequence[TrainOptions], precision: str
) -> Path:
    """Train and score each setting that has no row yet.

    Args:
        job: The data.
        output_directory: Receives the rows, the raw outputs and the report.
        settings: The training options to compare.
        precision: The precision of the ONNX export that is scored.

    Returns:
        The path of the Markdown report.
    """
    validate_positive(per_class=job.per_class)
    if "test" not in find_split_directories(job.data):
        raise KenletError(f"{job.data} has no test split: give a directory with train/CLASS and test/CLASS")
    for options in settings:
        key = (job.data.resolve().name, format_setting_name(options, precision), str(job), "", options.seed)
        with claim_run(output_directory, key, identify_image_directory(job.far) if job.far else "") as run:
            if not run:
                continue
            preprocessing = options.build_preprocessing()
            dataset = read_dataset(job.data, options)
            far_samples = read_unlabeled_samples(job.far, preprocessing, exclude=dataset.train) if job.far else []
            _copy_training_images(dataset, job, image_directory := run.trained_directory.with_name("images"))
            run.train(image_directory, options, precision)
            test_samples = read_labeled_samples(
                job.data, run.manifest.classes, run.manifest.preprocessing, splits=["test"], options=options
            )
            metrics = compute_open_set_metrics(*run.predict(test_samples, "test"))
            if far_samples:
                metrics["far_rejected"] = compute_open_set_metrics(*run.predict(far_samples, "far"))["unknown_rejected"]
            promised = round(100 * run.manifest.threshold.promised, 2)
            run.record_metrics(
                metrics | {"promised": promised, "empty_rejected": _measure_blank_rejection(run.classifier)}
            )

    rows = sorted(read_rows(output_directory), key=lambda row: row.key)
    table = format_markdown_table(
        ["Data", "Setting", "Images", "Seed", *_METRIC_TITLES.values(), "Seconds"],
        [
            [row.data, row.setting, row.target, row.seed, *map(row.figures.get, _METRIC_TITLES), row.seconds]
            for row in rows
        ],
    )
    plotted_rows = [
        row for row in rows if row.setting == "default" and get_outputs_path(output_directory, row.key, "far").exists()
    ]
    sections = ["# Held-out classes, in one domain", table]
    if plotted_rows:
        plot_trade_off(
            {f"{row.data}, {row.target}": _load_scores(output_directory, row) for row in plotted_rows},
            output_directory / "trade-off.png",
        )
        sections.append(
            "![Unknown images rejected against known images accepted, with default settings](trade-off.png)"
        )
    (report_path := output_directory / "README.md").write_text("\n\n".join(sections) + "\n", "utf-8")
    return report_path


def _load_scores(output_directory: Path, row: Row) -> dict[str, np.ndarray]:
    test_path, far_path = (get_outputs_path(output_directory, row.key, name) for name in ("test", "far"))
    with np.load(test_path) as test_outputs, np.load(far_path) as far_outputs:
        scores, is_known = test_outputs["score"], test_outputs["labels"] >= 0
        return {"known": scores[is_known], "near": scores[~is_known], "far": far_outputs["score"]}


def _copy_training_images(dataset: Dataset, job: HoldoutJob, output_directory: Path) -> None:
    """Copy the samples of `dataset` that `job` trains on into class directories under `output_directory`."""
    if any(sample.box for sample in dataset.train):
        raise KenletError(f"{job.data} has boxes, but `reproduce holdout` trains on whole images: use `reproduce jobs`")
    for name in job.without:
        get_choice("class", name, dict.fromkeys(dataset.classes))
    # --per-class limits all of a class's images, so it leaves no separate validation split.
    splits = {"train": dataset.train, "validation": [] if job.per_class else dataset.held_out}
    for (split, samples), (label, name) in product(splits.items(), enumerate(dataset.classes)):
        class_samples = [] if name in job.without else [sample for sample in samples if sample.label == label]
        for sample in sort_by_hash(class_samples)[: job.per_class]:
            group_name = (sample.group or "").partition("/")[2]
            (directory := output_directory / split / name / group_name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(sample.path, directory / f"{sample.sha256}{Path(sample.path).suffix}")


def _measure_blank_rejection(classifier: Classifier) -> float:
    """Return the percentage rejected of solid-colour frames and of uniform and Gaussian noise at several sizes."""
    rng = np.random.default_rng(0)
    colors = [(0, 0, 0), (128, 128, 128), (255, 255, 255), *rng.integers(0, 256, (13, 3))]
    frames = [np.full((480, 640, 3), color) for color in colors]
    for shape in ((side, side, channels) for side in (64, 128, 224, 640) for channels in (1, 3)):
        for noise in (rng.integers(0, 256, shape), rng.normal(128, 30, shape), rng.normal(10, 10, shape)):
            frames.append(np.broadcast_to(noise.clip(0, 255), (*shape[:2], 3)))
    predictions = classifier.predict_many(frame.astype(np.uint8) for frame in frames)
    return (
        100
        * sum(isinstance(prediction, Prediction) and prediction.label is None for prediction in predictions)
        / len(frames)
    )
