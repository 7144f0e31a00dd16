"""The metrics that only the papers' protocols report, in percent."""

import numpy as np

from kenlet.core.model_directory.manifest import Manifest
from kenlet.evaluation.calibration.mixture import estimate_threshold
from kenlet.evaluation.metrics import compute_h_score, compute_oracle_h_score
from kenlet.evaluation.report.scoring import compute_open_set_metrics, convert_to_percent
from kenlet.runtime.backends.engine import Outputs
from kenlet.runtime.drift import DRIFT_WINDOW_SIZE, DriftMonitor, build_drift_reference

_CALIBRATION_SAMPLE_COUNT = 200
UNKNOWN_PERCENTS = (0, 5, 50)
_TRIAL_COUNT = 20
_STREAM_LENGTH = 2000
_CHECK_INTERVAL = 5


def compute_protocol_metrics(labels: np.ndarray, outputs: Outputs) -> dict[str, float]:
    """Return the open-set metrics of `outputs` against `labels`, with the papers' ten-threshold oracle H."""
    metrics = compute_open_set_metrics(labels, outputs)
    if "oracle_h" in metrics:
        metrics |= convert_to_percent({"oracle_h": compute_oracle_h_score(labels, outputs.closest, outputs.score)})
    return metrics


def compute_target_domain_metrics(labels: np.ndarray, outputs: Outputs, manifest: Manifest) -> dict[str, float]:
    """Simulate unlabelled calibration and drift monitoring in a target domain.

    Args:
        labels: The labels of the target domain's samples.
        outputs: The model's outputs for them.
        manifest: The model's manifest, with the drift reference of its source domains.

    Returns:
        Means over 20 seeded choices of 200 calibration samples; empty for fewer than 400 samples.
    """
    if len(labels) < 2 * _CALIBRATION_SAMPLE_COUNT:
        return {}
    rng = np.random.default_rng(0)
    trials = []
    for _ in range(_TRIAL_COUNT):
        calibration_indices, test_indices = np.split(rng.permutation(len(labels)), [_CALIBRATION_SAMPLE_COUNT])
        threshold = estimate_threshold(outputs.score[calibration_indices], manifest.threshold.keep, manifest)[0].value
        calibrated_outputs = outputs.apply_threshold(threshold)

        source_monitor = DriftMonitor(manifest.reference)
        source_monitor.observe(outputs.select_rows(test_indices[:DRIFT_WINDOW_SIZE]))
        target_monitor = DriftMonitor(
            build_drift_reference(calibrated_outputs.select_rows(calibration_indices), threshold)
        )
        has_false_alarm = False
        for indices in rng.choice(test_indices, _STREAM_LENGTH).reshape(-1, _CHECK_INTERVAL):
            target_monitor.observe(calibrated_outputs.select_rows(indices))
            has_false_alarm |= target_monitor.recent().alarm
        calibrated_h = compute_h_score(
            labels[test_indices], outputs.closest[test_indices], calibrated_outputs.label[test_indices] >= 0
        )
        trials.append((calibrated_h, source_monitor.recent().alarm, has_false_alarm))
    metrics = dict(zip(("calibrated_h", "shift_flagged", "false_alarms"), np.mean(trials, 0), strict=True))
    for percent in UNKNOWN_PERCENTS:
        metrics[f"kept_among_{percent}"] = _measure_calibrated_acceptance(labels, outputs.score, manifest, percent)
    return convert_to_percent(metrics)


def _measure_calibrated_acceptance(
    labels: np.ndarray, scores: np.ndarray, manifest: Manifest, unknown_percent: int
) -> float:
    """Return the fraction of known samples accepted after calibrating on a set with `unknown_percent` unknown ones."""
    rng, known_scores, unknown_scores = np.random.default_rng(0), scores[labels >= 0], scores[labels < 0]
    unknown_count = _CALIBRATION_SAMPLE_COUNT * unknown_percent // 100
    calibration_sets = (
        np.r_[
            rng.choice(known_scores, _CALIBRATION_SAMPLE_COUNT - unknown_count),
            rng.choice(unknown_scores, unknown_count),
        ]
        for _ in range(_TRIAL_COUNT)
    )
    thresholds = [
        estimate_threshold(calibration_scores, manifest.threshold.keep, manifest)[0].value
        for calibration_scores in calibration_sets
    ]
    return float((known_scores[:, None] >= thresholds).mean())
