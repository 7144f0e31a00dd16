"""`reproduce jobs`: compares Kenlet with the baselines on classification jobs with train and test splits."""

import shutil
import time
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from kenlet.benchmarks.environment import describe_processor
from kenlet.benchmarks.reproduce import baselines
from kenlet.benchmarks.reproduce.job_tables import BASELINE_PREFIX, get_export_directory, write_jobs_report
from kenlet.benchmarks.reproduce.rotations import list_rotations, remove_classes
from kenlet.benchmarks.reproduce.rows import Row, add_row, identify_image_directory
from kenlet.benchmarks.reproduce.runs import Run, claim_run, format_setting_name, save_outputs
from kenlet.core.data.datasets import Dataset, read_labeled_samples, read_unlabeled_samples
from kenlet.core.data.directories import find_split_directories, list_subdirectories, normalize_class_name
from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.errors import KenletError, get_choice
from kenlet.core.images import Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import measure_model_megabytes
from kenlet.core.parallel import get_cpu_count
from kenlet.distill import TrainOptions
from kenlet.distill.models.timm_models import validate_student
from kenlet.distill.pipeline import read_dataset, train_on_dataset
from kenlet.distill.summary import Destination
from kenlet.evaluation.report.scoring import compute_open_set_metrics, convert_to_percent
from kenlet.export import export
from kenlet.runtime.backends import open_engine
from kenlet.runtime.backends.engine import Engine, run_samples


class _ExportedModel(NamedTuple):
    """The properties of an exported model, Kenlet's or a baseline's, that scoring needs."""

    student: str
    precision: str
    classes: list[str]
    preprocessing: Preprocessing
    passes: int
    estimates: dict[str, float]  # reported by training before the test, as fractions


def find_jobs(directory: Path, names: Sequence[str]) -> dict[str, Path]:
    """Return the job directories in `directory` by name: those in `names`, or all if `names` is empty."""
    jobs = {
        job.name: job
        for job in list_subdirectories(directory)
        if {"train", "test"} <= find_split_directories(job).keys()
    }
    if not jobs:
        raise KenletError(f"{directory} contains no job: each needs JOB/train/CLASS and JOB/test/CLASS directories")
    return {name: get_choice("job", name, jobs) for name in names or jobs}


def reproduce_jobs(
    jobs: dict[str, Path],
    output_directory: Path,
    settings: Sequence[TrainOptions],
    systems: Sequence[str | None],
    far_directory: Path | None,
    precision: str,
    threads: int | None = None,
    rotation_count: int = 0,
) -> Path:
    """Train, export and score each combination that has no row yet.

    Args:
        jobs: The job directories by name.
        output_directory: Receives the rows, the models, the raw outputs and the report.
        settings: The training options to compare.
        systems: Baseline names, and None for Kenlet.
        far_directory: Far-OOD images.
        precision: The precision of Kenlet's ONNX export.
        threads: The engine's thread count for scoring; None for all cores.
        rotation_count: The maximum number of further runs a job, each without other training classes.

    Returns:
        The path of the Markdown report.
    """
    for name in filter(None, systems):
        get_choice("baseline", name, baselines.BASELINES)
    for options in settings:
        validate_student(options.student_name)
    far_identity = identify_image_directory(far_directory) if far_directory else ""
    for options, (job, job_directory) in product(settings, jobs.items()):
        image_cache = ImageCache()
        dataset = read_dataset(job_directory, options, image_cache)
        for baseline, left_out in product(systems, [[], *list_rotations(dataset.classes, rotation_count)]):
            key = (job, _format_system_setting(baseline, options, precision), ", ".join(left_out), "", options.seed)
            with claim_run(output_directory, key, far_identity) as run:
                if not run:
                    continue
                directory = get_export_directory(output_directory, key)
                shutil.rmtree(directory.parent, ignore_errors=True)  # left by an interrupted run
                start_time, start_cpu_time = time.perf_counter(), time.process_time()
                training_set = remove_classes(dataset, left_out)
                if baseline:
                    model = _train_baseline(baseline, training_set, directory, options)
                else:
                    model = _train_kenlet(training_set, directory, options, precision, image_cache)
                seconds, cpu_seconds = time.perf_counter() - start_time, time.process_time() - start_cpu_time
                metrics = {"cpu_seconds": round(cpu_seconds, 1), "size": model.preprocessing.shape[0]}
                metrics |= convert_to_percent(model.estimates)
                engine = open_engine(directory, "onnx", model.precision, threads=threads)
                test_samples = _read_test_samples(job_directory, model, left_out, options)
                metrics |= _score_model(run, model, engine, test_samples, far_directory)
                row = Row(
                    *key,
                    figures=metrics,
                    precision=model.precision,
                    megabytes=round(measure_model_megabytes(directory, "onnx"), 1),
                    passes=model.passes,
                    seconds=round(seconds, 1),
                    threads=threads or get_cpu_count(),
                    processor=describe_processor(),
                    student=model.student,
                    far=far_identity,
                )
                add_row(output_directory, row)
    return write_jobs_report(output_directory)


def _format_system_setting(baseline: str | None, options: TrainOptions, precision: str) -> str:
    if baseline is None:
        return format_setting_name(options, precision)
    used_options = TrainOptions(keep=options.keep, bit_depth=options.bit_depth)  # baselines ignore the rest
    return f"{BASELINE_PREFIX}{baseline}, {format_setting_name(used_options)}".removesuffix(", default")


def _read_test_samples(
    job_directory: Path, model: _ExportedModel, left_out: Sequence[str], options: TrainOptions
) -> list[Sample]:
    """Return the job's test samples. If `left_out` has classes, only those count as near-OOD."""
    samples = read_labeled_samples(job_directory, model.classes, model.preprocessing, splits=["test"], options=options)
    class_keys = set(map(normalize_class_name, [*model.classes, *left_out]))
    return [sample for sample in samples if not left_out or normalize_class_name(sample.filed_as or "") in class_keys]


def _score_model(
    run: Run, model: _ExportedModel, engine: Engine, test_samples: list[Sample], far_directory: Path | None
) -> dict[str, float]:
    def score_samples(samples: list[Sample], name: str) -> dict[str, float]:
        outputs = run_samples(engine, samples, model.preprocessing, f"Scoring the {name} images")
        save_outputs(run.output_directory, run.key, name, get_labels(samples), outputs)
        return compute_open_set_metrics(get_labels(samples), outputs)

    metrics = score_samples(test_samples, "test")
    if far_directory:
        far_samples = read_unlabeled_samples(far_directory, model.preprocessing)
        metrics["far_rejected"] = score_samples(far_samples, "far")["unknown_rejected"]
    return metrics


def _train_kenlet(
    dataset: Dataset, directory: Path, options: TrainOptions, precision: str, image_cache: ImageCache
) -> _ExportedModel:
    (trained_directory := directory.with_name("trained")).mkdir(parents=True)
    report = train_on_dataset(dataset, Destination(trained_directory, trained_directory), options, image_cache)
    manifest = export(trained_directory, directory, precision=precision).manifest
    estimates = {"printed_accuracy": report.accuracies["student"], "promised": manifest.threshold.promised}
    return _ExportedModel(
        manifest.student, manifest.precision, manifest.classes, manifest.preprocessing, report.passes, estimates
    )


def _train_baseline(name: str, dataset: Dataset, directory: Path, options: TrainOptions) -> _ExportedModel:
    preprocessing = options.build_preprocessing(baselines.SIZE)
    classes, samples = dataset.classes, dataset.train + dataset.held_out
    baseline = baselines.fit_baseline(name, samples, preprocessing, options.keep, options.seed)
    directory.mkdir(parents=True)
    baselines.write_onnx(baseline.network, directory / "model.onnx")
    estimates = {"printed_accuracy": baselines.compute_held_out_accuracy(baseline), "promised": options.keep}
    return _ExportedModel(
        baseline.network.name.partition(".")[0], "fp32", classes, preprocessing, baseline.passes, estimates
    )
