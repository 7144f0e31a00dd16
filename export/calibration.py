"""`calibrate`: a new threshold from images of the target domain."""

import shutil
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from kenlet.core.data.datasets import read_calibration_samples
from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.errors import KenletError
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory import append_history, read_out_of_fold_probabilities, stage_model_directory
from kenlet.core.model_directory.manifest import Threshold
from kenlet.core.targets import TARGETS
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold, get_group_ids, subtract_optimism
from kenlet.evaluation.calibration.mixture import estimate_threshold
from kenlet.evaluation.calibration.recall import fit_recall_rules, resolve_recall_targets, validate_recall_samples
from kenlet.export.model_writer import ModelWriter, resolve_device
from kenlet.export.options import CalibrateJob
from kenlet.export.regression import MeasuredOutputs, check_regression
from kenlet.export.results import CalibrationReport
from kenlet.export.source_model import SourceModel
from kenlet.runtime.backends.engine import Outputs, run_samples
from kenlet.runtime.drift import build_drift_reference

MIN_LABELED_SAMPLES = 19  # the fewest that can guarantee a coverage of 95%
MIN_UNLABELED_SAMPLES = 50
MIN_ACCEPTED_FRACTION = 0.1
_MIN_CONFIRMED_FRACTION = 0.6  # of the unlabelled samples that are estimated to be known


def calibrate_model(job: CalibrateJob) -> CalibrationReport:
    """Run `job`. `kenlet.export.calibrate` documents its fields."""
    source, cache = SourceModel.read(job.model), ImageCache()
    preprocessing = replace(source.manifest.preprocessing, crop=job.crop or source.manifest.preprocessing.crop)
    manifest, previous = replace(source.manifest, preprocessing=preprocessing), source.manifest.threshold
    recall_targets = resolve_recall_targets(manifest, job.recall)
    with stage_model_directory(job.out, job.overwrite, with_weights=False) as staging:
        samples, is_labeled = read_calibration_samples(
            job.photos, manifest.classes, preprocessing, options=job, cache=cache
        )
        samples = source.exclude_training_samples(samples)
        labels = get_labels(samples)
        is_usable = labels >= 0 if is_labeled else np.ones(len(samples), bool)
        _validate_sample_count(str(job.photos), int(is_usable.sum()), is_labeled)
        validate_recall_samples(recall_targets, manifest.classes, samples if is_labeled else [])

        for name in TARGETS[manifest.target].files:
            shutil.copyfile(source.directory / name, staging / name)
        device = resolve_device(manifest.target, job.device)
        labeled_samples, unlabeled_samples = (samples, []) if is_labeled else ([], samples)
        info = append_history(manifest, "calibrate", labeled_samples, unlabeled_samples=unlabeled_samples)
        writer = ModelWriter(staging, info, manifest.target, manifest.precision, device, job.threads, source.directory)
        outputs = run_samples(writer.engine, samples, preprocessing, "Scoring the calibration images", cache=cache)
        outputs = _restore_out_of_fold_outputs(source, samples, outputs)
        _validate_resemblance(job, outputs.select_rows(is_usable).apply_threshold(previous.value), labels[is_usable])

        keep = job.keep or previous.keep
        if is_labeled:
            threshold = _fit_labeled_threshold(samples, outputs.score, keep)
            threshold = fit_recall_rules(threshold, recall_targets, manifest.classes, samples, outputs)
            unknown_fraction = 1 - float(is_usable.mean())
        else:
            threshold, unknown_fraction = estimate_threshold(outputs.score, keep, manifest, get_group_ids(samples))
            _validate_identifiable(job, outputs.score, previous, threshold, unknown_fraction)
        measured = MeasuredOutputs(labels, outputs, outputs) if is_labeled else None
        regression = check_regression(source, threshold, job, measured)
        writer.set_threshold(threshold)
        before, after = (outputs.apply_decision(version, manifest.classes) for version in (previous, threshold))
        manifest = writer.write_manifest(threshold, build_drift_reference(after), manifest.gate)
    accepted_before, accepted_now = (float((decided.label >= 0).mean()) for decided in (before, after))
    return CalibrationReport(manifest, previous, accepted_before, accepted_now, unknown_fraction, regression)


def compute_labeled_thresholds(
    source: SourceModel, samples: Sequence[Sample], scores: np.ndarray, keep_values: Sequence[float]
) -> list[Threshold]:
    """Return the thresholds that `calibrate` sets on labelled samples, without running the model.

    Args:
        source: The model.
        samples: The samples as they were read. Unknown ones, and those that trained the model, are ignored.
        scores: The graph's score of each sample.
        keep_values: The fraction of known samples to accept, for each threshold.

    Raises:
        KenletError: Fewer than MIN_LABELED_SAMPLES remain.
    """
    score_by_key = dict(zip((sample.key for sample in samples), scores, strict=True))
    samples = source.exclude_training_samples(samples)
    _validate_sample_count("the data set", int((get_labels(samples) >= 0).sum()), is_labeled=True)
    corrected = [score_by_key[sample.key] - np.float32(source.optimism.get(sample.key, 0)) for sample in samples]
    return [_fit_labeled_threshold(samples, np.array(corrected), keep) for keep in keep_values]


def _restore_out_of_fold_outputs(source: SourceModel, samples: Sequence[Sample], outputs: Outputs) -> Outputs:
    """Return `outputs` as they would be if none of `samples` had been in the head's fit."""
    stored = read_out_of_fold_probabilities(source.directory, source.manifest)
    rows = [stored.get(sample.key, row) for sample, row in zip(samples, outputs.probabilities, strict=True)]
    return subtract_optimism(outputs._replace(probabilities=np.array(rows)), samples, source.optimism)


def _fit_labeled_threshold(samples: Sequence[Sample], scores: np.ndarray, keep: float) -> Threshold:
    is_known, groups = get_labels(samples) >= 0, np.array(get_group_ids(samples))
    return compute_conformal_threshold(scores[is_known], keep, "labelled calibration images", groups[is_known])


def _validate_sample_count(data_name: str, sample_count: int, is_labeled: bool) -> None:
    if sample_count < (min_count := MIN_LABELED_SAMPLES if is_labeled else MIN_UNLABELED_SAMPLES):
        kind = "images of the model's classes" if is_labeled else "unlabelled images"
        raise KenletError(
            f"{data_name} has {sample_count} distinct {kind} that did not train the model: collect at least {min_count}"
        )


def _validate_resemblance(job: CalibrateJob, outputs: Outputs, labels: np.ndarray) -> None:
    """Reject unrelated images. With labels, an accuracy well above chance suffices, however low the scores are."""
    accepted_fraction, accuracy = float((outputs.label >= 0).mean()), float((outputs.closest == labels).mean())
    if accepted_fraction < MIN_ACCEPTED_FRACTION and accuracy < (1 + 1 / outputs.probabilities.shape[1]) / 2:
        raise KenletError(
            f"the images in {job.photos} look nothing like the model's classes (it accepts {accepted_fraction:.0%} of "
            f"them): check the path{' and --crop' if job.crop else ''}, or train with images from this domain"
        )


def _validate_identifiable(
    job: CalibrateJob, scores: np.ndarray, previous: Threshold, threshold: Threshold, unknown_fraction: float
) -> None:
    """Refuse to lower the threshold for unlabelled samples that the previous threshold largely rejects.

    The mixture takes its main component to be known. If the parent rejects that component, it is either a strong
    domain shift or a majority of unknown objects, and scores alone cannot distinguish the two.
    """
    accepted_fraction = float((scores >= previous.value).mean())
    is_confirmed = accepted_fraction >= _MIN_CONFIRMED_FRACTION * (1 - unknown_fraction) * previous.promised
    if threshold.value < previous.value and not is_confirmed and not job.allow_regression:
        raise KenletError(
            f"the model rejects {1 - accepted_fraction:.0%} of the images in {job.photos}. Either most of them show "
            "unknown objects, or the domain has shifted, and without labels a lower threshold could disable rejection: "
            f"label at least {MIN_LABELED_SAMPLES} images of the model's classes, or pass --allow-regression if you "
            "are sure that most of them are known"
        )
