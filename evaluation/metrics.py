"""Open-set classification metrics, as fractions.

In every function a label of -1 marks an unknown (out-of-distribution) sample, and a higher score means that a sample
is more likely to be of a known class.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

_Z_90 = 1.645  # the standard normal quantile of a two-sided 90% interval
_ORACLE_THRESHOLD_COUNT = 10


def compute_accuracy(labels: np.ndarray, predicted_labels: np.ndarray) -> float:
    """Return the fraction of known samples in `labels` whose entry in `predicted_labels` is correct."""
    return float((predicted_labels == labels)[labels >= 0].mean())


def compute_class_recalls(labels: np.ndarray, predicted_labels: np.ndarray) -> dict[int, float]:
    """Return the recall of `predicted_labels` for each known class that occurs in `labels`, by class index."""
    is_known = labels >= 0
    sample_counts = np.bincount(labels[is_known])
    correct_counts = np.bincount(labels[is_known], (predicted_labels == labels)[is_known])
    return {int(label): float(correct_counts[label] / sample_counts[label]) for label in np.flatnonzero(sample_counts)}


def compute_balanced_accuracy(labels: np.ndarray, predicted_labels: np.ndarray) -> float:
    """Return the mean recall of `predicted_labels` over the known classes that occur in `labels`.

    A constant prediction scores 1 / class count, however imbalanced the classes are (Brodersen et al., "The balanced
    accuracy and its posterior distribution", 2010).
    """
    return float(np.mean(list(compute_class_recalls(labels, predicted_labels).values())))


def compute_h_score(labels: np.ndarray, predicted_labels: np.ndarray, accepted: np.ndarray) -> float:
    """Return the H-score (Fu et al., "Learning to detect open classes for universal domain adaptation", 2020).

    Args:
        labels: The true class of each sample. Both known and unknown samples must occur.
        predicted_labels: The most probable class of each sample.
        accepted: Whether each sample's score reaches the threshold.

    Returns:
        The harmonic mean of the fraction of known samples that are accepted and correct, and the fraction of unknown
        samples that are rejected.
    """
    known_recall = float((accepted & (predicted_labels == labels))[labels >= 0].mean())
    unknown_recall = float((~accepted)[labels < 0].mean())
    total = known_recall + unknown_recall
    return 2 * known_recall * unknown_recall / total if total else 0.0


def compute_oracle_h_score(labels: np.ndarray, predicted_labels: np.ndarray, scores: np.ndarray) -> float:
    """Return the highest H-score of `predicted_labels` at ten evenly spaced thresholds across the range of `scores`.

    This is the protocol of Chen et al. (SCI-PD, CVPR 2024). It selects the threshold with the test `labels`, so a
    deployed model cannot reach it.
    """
    thresholds = np.linspace(scores.min(), scores.max(), _ORACLE_THRESHOLD_COUNT)
    return max(compute_h_score(labels, predicted_labels, scores >= threshold) for threshold in thresholds)


def compute_best_h_score(labels: np.ndarray, predicted_labels: np.ndarray, scores: np.ndarray) -> float:
    """Return the highest H-score of `predicted_labels` against `labels` at any threshold on `scores`."""
    thresholds, is_known = np.unique(scores), labels >= 0
    correct_scores = np.sort(scores[predicted_labels == labels])
    known_recall = (len(correct_scores) - correct_scores.searchsorted(thresholds)) / is_known.sum()
    unknown_recall = np.sort(scores[~is_known]).searchsorted(thresholds) / (~is_known).sum()
    return float((2 * known_recall * unknown_recall / np.maximum(known_recall + unknown_recall, 1e-12)).max())


def compute_auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    """Return the probability that a known sample of `labels` exceeds an unknown one in `scores`.

    This is the normalised Mann-Whitney U statistic, in which a tie counts half (Hanley and McNeil, 1982).
    """
    unknown_scores, known_scores = np.sort(scores[labels < 0]), scores[labels >= 0]
    ranks = unknown_scores.searchsorted(known_scores, "left") + unknown_scores.searchsorted(known_scores, "right")
    return float(ranks.mean() / 2 / len(unknown_scores))


def compute_quantile_threshold(scores: np.ndarray, accepted_fraction: float) -> float:
    """Return the highest threshold that at least `accepted_fraction` of `scores` reach."""
    return float(np.sort(scores)[int(round((1 - accepted_fraction) * len(scores), 9))])


def compute_h2_cv(h_scores: Sequence[float]) -> float:
    """Return H2-CV, the coefficient of variation of `h_scores` across hybridness levels (Chen et al., CVPR 2024)."""
    return float(np.std(h_scores) / np.mean(h_scores))


def compute_hybridness(class_lists: Sequence[Sequence[int]]) -> float:
    """Return the mean fraction of all classes that two source domains share (Chen et al., CVPR 2024).

    Args:
        class_lists: The class indices of each source domain.
    """
    pairs = list(combinations(map(set, class_lists), 2))
    return sum(len(first & second) for first, second in pairs) / (len(set().union(*class_lists)) * len(pairs))


def compute_wilson_interval(proportion: float, count: int) -> tuple[float, float]:
    """Return the 90% score interval of a `proportion` measured on `count` independent samples (Wilson, 1927)."""
    correction = _Z_90**2 / count
    center = proportion + correction / 2
    half_width = math.sqrt(correction * proportion * (1 - proportion) + correction**2 / 4)
    return (center - half_width) / (1 + correction), (center + half_width) / (1 + correction)
