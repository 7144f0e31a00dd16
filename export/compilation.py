"""`export`: converts a model to a precision and target, recalibrates its threshold and checks parity."""

import shutil
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from kenlet.core.data.datasets import read_labeled_samples
from kenlet.core.data.samples import Sample, get_labels, iterate_pixel_batches
from kenlet.core.errors import KenletError, UsageError, has_extra, require_extra
from kenlet.core.images import Pixels
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import append_history, read_out_of_fold_probabilities, stage_model_directory
from kenlet.core.targets import ONNX_FILE, TARGETS
from kenlet.evaluation.calibration.conformal import ThresholdRule
from kenlet.evaluation.calibration.recall import (
    RecallTargets,
    fit_recall_rules,
    resolve_recall_targets,
    validate_recall_samples,
)
from kenlet.export import model_repository
from kenlet.export.model_writer import ModelWriter, import_target_module, resolve_device
from kenlet.export.options import ExportJob
from kenlet.export.parity import ParityChecker
from kenlet.export.precision_selection import is_precision_portable, list_candidate_precisions, uses_cpu_fallback
from kenlet.export.quantization.variants import BatchLoader, Variant, build_variant_series, iterate_variants
from kenlet.export.regression import MeasuredOutputs, check_regression
from kenlet.export.results import ExportReport, PrecisionTrial
from kenlet.export.source_model import SourceModel
from kenlet.export.targets import onnx_target
from kenlet.export.trials import VariantSeries, VariantValidator, select_fastest_passing_variant
from kenlet.runtime.backends import get_engine_class, open_engine
from kenlet.runtime.backends.engine import Engine
from kenlet.runtime.backends.reference_outputs import find_reference_mismatch
from kenlet.runtime.drift import build_drift_reference

_CALIBRATION_BATCH_SIZE = 4  # range calibration holds every activation of a batch in memory


def compile_model(job: ExportJob) -> ExportReport:
    """Write the model directory `job.out`, and the repository entry if `job.repository` is set.

    Raises:
        KenletError: The source model cannot be exported as requested, no variant passes the parity check, or the
            selected one fails the regression check.
    """
    source, output_directory, image_cache = SourceModel.read(job.model), Path(job.out), ImageCache()
    manifest, device = source.manifest, resolve_device(job.target, job.device)
    if not TARGETS[manifest.target].holds_onnx:
        raise KenletError(f"{job.model} is compiled for {manifest.target}: export from the trained or ONNX directory")
    if entry := job.repository and Path(job.repository, output_directory.resolve().name):
        if entry.resolve().is_relative_to(output_directory.resolve()):
            raise UsageError(
                f"--repository {job.repository} would write {entry}, which is inside --out: choose another"
            )
        model_repository.validate_entry(entry, job.target, job.overwrite)
    recall_targets = resolve_recall_targets(manifest, job.recall)
    with stage_model_directory(output_directory, job.overwrite, with_weights=False) as staging:
        _validate_translation(source, job.target)
        samples = _read_samples(source, job, image_cache)
        if samples:
            validate_recall_samples(recall_targets, manifest.classes, samples)
        elif recall_targets != manifest.threshold.recall_targets:
            raise KenletError("changing --recall requires images that the model did not train on: pass --data DIR")

        @cache
        def load_batches() -> list[Pixels]:
            range_samples = source.select_range_samples(samples)
            return list(
                iterate_pixel_batches(range_samples, manifest.preprocessing, _CALIBRATION_BATCH_SIZE, image_cache)
            )

        all_series: list[VariantSeries] = []
        for precision in list_candidate_precisions(manifest, job, device, bool(samples)):
            for variants in _build_variants(source, job, precision, device, load_batches):
                directory = staging / str(len(all_series))
                directory.mkdir()
                writer = ModelWriter(directory, manifest, job.target, precision, device, job.threads, source.directory)
                all_series.append(VariantSeries(writer, variants))
        validate = (
            _make_parity_validator(source, samples, job, recall_targets, image_cache)
            if samples
            else _make_reference_validator(source, job)
        )
        selected_directory, report = select_fastest_passing_variant(all_series, validate)
        for path in selected_directory.iterdir():
            path.rename(staging / path.name)
        for series in all_series:
            shutil.rmtree(series.writer.directory)
    if entry:
        model_repository.write_entry(output_directory, report.manifest, entry, job.overwrite)
    return report


def _validate_translation(source: SourceModel, target: str) -> None:
    """Fail before any image is read if `target` does not support the graph."""
    if extra := TARGETS[target].export_extra:
        require_extra(extra)
        if (precision := source.manifest.precision) != "fp32":
            raise KenletError(
                f"{source.directory} is already {precision}: export for {target} from the trained directory"
            )
        variant = next(iterate_variants(onnx_target.read_model(source.directory), "fp32", target))
        import_target_module(target).translate_graph(variant.graph)


def _read_samples(source: SourceModel, job: ExportJob, image_cache: ImageCache) -> list[Sample]:
    """Return the samples for the threshold and the parity check."""
    if job.data is None:
        return source.list_held_out_samples()
    classes, preprocessing = source.manifest.classes, source.manifest.preprocessing
    samples = read_labeled_samples(job.data, classes, preprocessing, options=job, cache=image_cache)
    samples = source.exclude_training_samples(samples)
    if not any(sample.label >= 0 for sample in samples):
        raise KenletError(f"--data {job.data} has no image of the model's classes that it did not train on: use others")
    return samples


def _build_variants(
    source: SourceModel, job: ExportJob, precision: str, device: str, load_batches: BatchLoader
) -> list[Iterator[Variant]]:
    """Return the series of variants at `precision` that are timed against each other."""
    graph = onnx_target.read_model(source.directory)
    if source.manifest.precision == precision != "fp32" and is_precision_portable(source.manifest, job):
        return [iter([Variant(graph)])]
    series = build_variant_series(graph, precision, job.target, load_batches, job.threads)
    # Int8 arithmetic can be slower than float only on a CPU. On other devices the series are tried in order.
    return series if device == "cpu" and not uses_cpu_fallback(job, device) else [chain.from_iterable(series)]


def _make_parity_validator(
    source: SourceModel, samples: list[Sample], job: ExportJob, recall_targets: RecallTargets, image_cache: ImageCache
) -> VariantValidator:
    previous = source.manifest.threshold
    rule = ThresholdRule(
        samples,
        source.manifest.preprocessing,
        keep=job.keep or previous.keep,
        source="images given to export" if job.data else previous.source,
        shift=previous.shifted if job.shift is None else job.shift,
        estimated=previous.rule == "estimate" and not job.data,
        optimism=source.optimism,
        cache=image_cache,
    )
    checker = ParityChecker(
        _open_source_engine(source, job),
        rule,
        source.list_unknown_examples(),
        source.manifest.classes,
        read_out_of_fold_probabilities(source.directory, source.manifest),
    )

    def validate(writer: ModelWriter, trial: PrecisionTrial) -> ExportReport | None:
        comparison = checker.compare(writer.engine, f"Checking {trial.precision}")
        threshold, outputs, metrics, trial.parity = comparison
        trial.failure_reason = checker.find_failure(comparison)
        if trial.failure_reason:
            return None
        threshold = fit_recall_rules(threshold, recall_targets, source.manifest.classes, samples, outputs)
        measured = MeasuredOutputs(get_labels(samples), checker.source_outputs, outputs)
        regression = check_regression(source, threshold, job, measured)
        writer.info = append_history(source.manifest, "export", samples, metrics=metrics)
        writer.set_threshold(threshold)
        reference = build_drift_reference(outputs.apply_decision(threshold, source.manifest.classes))
        manifest = writer.write_manifest(threshold, reference, trial.parity)
        return ExportReport(manifest, [trial], regression)

    return validate


def _make_reference_validator(source: SourceModel, job: ExportJob) -> VariantValidator:
    """Without samples, the export keeps the threshold and must reproduce the stored reference outputs."""

    def validate(writer: ModelWriter, trial: PrecisionTrial) -> ExportReport:
        if mismatch := find_reference_mismatch(source.directory, writer.engine, source.manifest.precision):
            raise KenletError(f"{mismatch}: pass --data to check the export on real images")
        regression = check_regression(source, source.manifest.threshold, job)
        writer.info = append_history(source.manifest, "export")
        manifest = writer.write_manifest(source.manifest.threshold, source.manifest.reference)
        return ExportReport(manifest, [trial], regression)

    return validate


def _open_source_engine(source: SourceModel, job: ExportJob) -> Engine:
    """Use ONNX Runtime, unless it is not installed and the target's library reads ONNX."""
    manifest, backend = source.manifest, TARGETS[job.target].backend
    if has_extra("cpu") or not backend.reads_onnx:
        return open_engine(source.directory, manifest.target, manifest.precision, "cpu", job.threads)
    return get_engine_class(backend)(source.directory / ONNX_FILE, manifest.precision, "cpu", job.threads)
