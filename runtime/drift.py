"""Drift detection without labels: two-sample tests of the predictions against those at calibration."""

import math
import threading
from collections import deque
from dataclasses import dataclass

import numpy as np

from kenlet.core.model_directory.manifest import DriftReference
from kenlet.runtime.backends.engine import Outputs

DRIFT_WINDOW_SIZE = 200
MIN_IMAGE_COUNT = 50
_SCORE_BIN_COUNT = 20
_SIGNIFICANCE_LEVEL = 1e-4  # small, because a stream is tested repeatedly
_MIN_EFFECT_SIZE = 0.1  # with many images, negligible shifts become statistically significant


@dataclass(frozen=True)
class Drift:
    """The result of a drift test.

    Attributes:
        images: The number of predictions tested.
        unknown_rate: The fraction of them that are "unknown".
        reference_unknown_rate: The same fraction at calibration.
        moved: The distributions that have shifted: any of "unknown rate", "class mix" and "scores".
    """

    images: int
    unknown_rate: float
    reference_unknown_rate: float
    moved: tuple[str, ...]

    @property
    def alarm(self) -> bool:
        """Whether any distribution has shifted."""
        return bool(self.moved)

    def __str__(self) -> str:
        rates = f"{self.unknown_rate:.0%} unknown, against {self.reference_unknown_rate:.0%} at calibration"
        if self.images < MIN_IMAGE_COUNT:
            return f"Drift detection requires at least {MIN_IMAGE_COUNT} images ({rates})."
        if self.alarm:
            return f"Drift in {self.images} images: {', '.join(self.moved)} shifted ({rates})."
        return f"No drift in {self.images} images ({rates})."


def build_drift_reference(outputs: Outputs, threshold: float | None = None) -> DriftReference:
    """Return the histograms of the calibration `outputs`, whose labels are recomputed if `threshold` is given."""
    outputs = outputs if threshold is None else outputs.apply_threshold(threshold)
    edges = np.quantile(outputs.score, np.arange(1, _SCORE_BIN_COUNT) / _SCORE_BIN_COUNT)
    return DriftReference(
        score_edges=edges.tolist(),
        score_counts=np.bincount(edges.searchsorted(outputs.score), minlength=_SCORE_BIN_COUNT).tolist(),
        class_counts=np.bincount(outputs.closest, minlength=outputs.probabilities.shape[1]).tolist(),
        unknown=int((outputs.label < 0).sum()),
    )


class DriftMonitor:
    """Tests a stream of predictions against `reference`, in constant memory. It is thread-safe."""

    def __init__(self, reference: DriftReference) -> None:
        self._score_edges = np.array(reference.score_edges)
        known_count = sum(reference.class_counts) - reference.unknown
        # Three histograms in one vector: known and unknown, the classes, and the score bins.
        self._reference_counts = np.concatenate(
            [[known_count, reference.unknown], reference.class_counts, reference.score_counts]
        )
        self._offsets = (2, 2 + len(reference.class_counts))
        self._total_counts = np.zeros_like(self._reference_counts)
        self._window: deque[list[int]] = deque(maxlen=DRIFT_WINDOW_SIZE)
        self._lock = threading.Lock()

    def observe(self, outputs: Outputs) -> None:
        """Record each row of the graph's `outputs`."""
        class_offset, score_offset = self._offsets
        score_bins = self._score_edges.searchsorted(outputs.score)
        bin_indices = np.array([outputs.label < 0, class_offset + outputs.closest, score_offset + score_bins]).T
        with self._lock:
            self._window.extend(bin_indices.tolist())
            self._total_counts += self._count_bins(bin_indices)

    def recent(self) -> Drift:
        """Test the last 200 predictions. Use it for a camera or a server."""
        with self._lock:
            return self._test_counts(self._count_bins(np.array(self._window, dtype=np.int64)))

    def overall(self) -> Drift:
        """Test every prediction since loading. Use it for a directory, whose order is arbitrary."""
        with self._lock:
            return self._test_counts(self._total_counts)

    def _count_bins(self, bin_indices: np.ndarray) -> np.ndarray:
        return np.bincount(bin_indices.ravel(), minlength=len(self._reference_counts))

    def _test_counts(self, counts: np.ndarray) -> Drift:
        current, reference = np.split(counts, self._offsets), np.split(self._reference_counts, self._offsets)
        image_count = int(current[0].sum())
        tests = {"unknown rate": _differ_by_chi_square, "class mix": _differ_by_chi_square, "scores": _differ_by_ks}
        shifted = tuple(
            name
            for (name, test), *histograms in zip(tests.items(), current, reference, strict=True)
            if image_count >= MIN_IMAGE_COUNT and test(*histograms)
        )
        unknown_rate = float(current[0][1] / max(image_count, 1))
        return Drift(image_count, unknown_rate, float(reference[0][1] / reference[0].sum()), shifted)


def _compute_effective_size(counts: np.ndarray, reference: np.ndarray) -> float:
    """Return nm / (n + m), the effective size of a two-sample test."""
    return 1 / (1 / counts.sum() + 1 / reference.sum())


def _differ_by_chi_square(counts: np.ndarray, reference: np.ndarray) -> bool:
    """Two-sample chi-square test (Pearson, 1900), with the normal approximation of Wilson and Hilferty (1931)."""
    pooled = counts + reference
    is_occupied = pooled > 0
    differences = (counts / counts.sum() - reference / reference.sum())[is_occupied]
    if np.abs(differences).sum() / 2 < _MIN_EFFECT_SIZE:  # the total variation distance
        return False
    chi_square = (
        _compute_effective_size(counts, reference) * (differences**2 / (pooled[is_occupied] / pooled.sum())).sum()
    )
    degrees_of_freedom = int(is_occupied.sum()) - 1
    variance = 2 / (9 * degrees_of_freedom)
    z_score = ((chi_square / degrees_of_freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)
    return math.erfc(z_score / math.sqrt(2)) / 2 < _SIGNIFICANCE_LEVEL


def _differ_by_ks(counts: np.ndarray, reference: np.ndarray) -> bool:
    """Two-sample Kolmogorov-Smirnov test on histograms, with the first term of the series of Smirnov (1939)."""
    statistic = np.abs(counts.cumsum() / counts.sum() - reference.cumsum() / reference.sum()).max()
    p_value = 2 * math.exp(-2 * statistic**2 * _compute_effective_size(counts, reference))
    return statistic >= _MIN_EFFECT_SIZE and p_value < _SIGNIFICANCE_LEVEL
