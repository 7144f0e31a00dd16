"""Selects the fraction of known samples that the threshold accepts."""

import numpy as np

from kenlet.distill.config.recipe import CalibrationConfig
from kenlet.evaluation.calibration.conformal import compute_conformal_threshold
from kenlet.evaluation.metrics import compute_h_score


def select_keep(labels: np.ndarray, scores: np.ndarray, config: CalibrationConfig) -> float:
    """Return the highest fraction from `config.keep` down to `config.min_keep` whose H-score is near the best.

    A few known samples score like the target domain's unknown ones, and accepting them can admit most of those.

    Args:
        labels: The calibration samples' labels or pseudo-labels; -1 is unknown.
        scores: Their scores.
        config: The range to search. Without `min_keep`, the result is `keep`.
    """
    if config.min_keep is None or (labels < 0).sum() < config.min_unknown_count:
        return config.keep
    fractions = [percent / 100 for percent in range(round(100 * config.keep), round(100 * config.min_keep) - 1, -1)]
    thresholds = [compute_conformal_threshold(scores[labels >= 0], keep, "").value for keep in fractions]
    h_scores = np.array([compute_h_score(labels, labels, scores >= threshold) for threshold in thresholds])
    return fractions[np.argmax(h_scores >= h_scores.max() - config.h_score_tolerance)]
