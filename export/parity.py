"""The parity check: an export must classify and reject real images as its source model does."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kenlet.core.data.samples import Sample, get_labels, iterate_pixel_batches, sort_by_hash
from kenlet.core.heads.linear_algebra import softmax
from kenlet.core.model_directory.manifest import HeldOutMetrics, ParityResult, Threshold
from kenlet.core.progress import track_progress
from kenlet.evaluation.calibration.conformal import ThresholdRule
from kenlet.evaluation.held_out import evaluate_held_out
from kenlet.runtime.backends.engine import BATCH_SIZE, Engine, Outputs

MAX_ACCURACY_LOSS = 0.01
MAX_FLIPPED_FRACTION = 0.02
MAX_REJECTION_LOSS = 0.02
MAX_SYNTHETIC_REJECTION_LOSS = 0.05  # synthetic samples are selected near the threshold, so more of them cross it
_MIN_REAL_OOD_COUNT = 20
_MAX_SYNTHESIS_INPUTS = 100
_SYNTHETIC_COUNT_PER_SIDE = 50  # of the threshold
_MIN_PROBABILITY = 1e-30


class Comparison(NamedTuple):
    """An export's `threshold`, its out-of-fold `outputs` at it, their `metrics`, and the parity `result`."""

    threshold: Threshold
    outputs: Outputs
    metrics: HeldOutMetrics | None
    result: ParityResult


class ParityChecker:
    """Compares exports with one source model.

    Each model gets its own threshold from the same rule, so a changed `keep` does not count as a difference.

    The head is overconfident on samples in its fit, which would inflate accuracy and hide flips. So each model's logits
    for such a sample are shifted by the source model's difference between out-of-fold and in-sample logits.

    Args:
        source: The engine of the source model.
        rule: The labelled samples, and how they determine a threshold.
        ood_samples: Out-of-distribution samples in addition to those in `rule`.
        classes: The model's class names.
        out_of_fold_probabilities: By `Sample.key`. A sample in the head's fit without an entry counts in no accuracy.
    """

    def __init__(
        self,
        source: Engine,
        rule: ThresholdRule,
        ood_samples: Sequence[Sample],
        classes: Sequence[str],
        out_of_fold_probabilities: Mapping[str, np.ndarray],
    ) -> None:
        self._rule, self._classes, self._labels = rule, classes, get_labels(rule.samples)
        threshold, outputs = rule.compute_threshold(source, "Running the source model")
        keys = [sample.key for sample in rule.samples]
        corrected = [
            out_of_fold_probabilities.get(key, row) for key, row in zip(keys, outputs.probabilities, strict=True)
        ]
        self._logit_offsets = _compute_logits(np.array(corrected)) - _compute_logits(outputs.probabilities)
        self._is_out_of_fold = np.array([key in out_of_fold_probabilities or key not in rule.optimism for key in keys])
        self.source_outputs = self._correct_outputs(outputs, threshold)
        batches = iterate_pixel_batches(ood_samples, rule.preprocessing, BATCH_SIZE, rule.cache)
        self._ood_images = [pixels for batch in batches for pixels in batch]
        self._uses_synthetic_ood = len(ood_samples) + int((self._labels < 0).sum()) < _MIN_REAL_OOD_COUNT
        ood_scores = _compute_scores(source, self._ood_images)
        if self._uses_synthetic_ood:
            synthetic_images = _synthesize_ood_images(rule)
            synthetic_scores = _compute_scores(source, synthetic_images)
            order = np.argsort(synthetic_scores)
            rank = int(synthetic_scores[order].searchsorted(threshold.value))
            nearest = order[max(0, rank - _SYNTHETIC_COUNT_PER_SIDE) : rank + _SYNTHETIC_COUNT_PER_SIDE]
            self._ood_images += [synthetic_images[index] for index in nearest]
            ood_scores = np.concatenate([ood_scores, synthetic_scores[nearest]])
        self._source_rejected_count = self._count_rejected(self.source_outputs, ood_scores, threshold)

    def compare(self, engine: Engine, description: str) -> Comparison:
        """Calibrate the export `engine` and compare it with the source model. `description` labels the progress bar."""
        threshold, outputs = self._rule.compute_threshold(engine, description)
        outputs = self._correct_outputs(outputs, threshold)
        metrics, source_metrics = self._evaluate_outputs(outputs), self._evaluate_outputs(self.source_outputs)
        result = ParityResult(
            photos=len(self._labels),
            accuracy=metrics.accuracy if metrics else None,
            source_accuracy=source_metrics.accuracy if source_metrics else None,
            flipped=int((outputs.label != self.source_outputs.label).sum()),
            unknown=len(self._ood_images) + int((self._labels < 0).sum()),
            rejected=self._count_rejected(outputs, _compute_scores(engine, self._ood_images), threshold),
            source_rejected=self._source_rejected_count,
            stand_ins=self._uses_synthetic_ood,
        )
        return Comparison(threshold, outputs, metrics, result)

    def find_failure(self, comparison: Comparison) -> str | None:
        """Return why the export in `comparison` fails the check, or None if it passes."""
        outputs = comparison.outputs
        if not np.isfinite(outputs.score).all():
            return "gives scores that are not finite"
        lost_count = (self.source_outputs.closest == self._labels).sum() - (outputs.closest == self._labels).sum()
        return find_exceeded_limit(comparison.result, int(lost_count), int((self._labels >= 0).sum()))

    def _correct_outputs(self, outputs: Outputs, threshold: Threshold) -> Outputs:
        probabilities = softmax(_compute_logits(outputs.probabilities) + self._logit_offsets)
        return outputs._replace(probabilities=probabilities).apply_threshold(threshold.value)

    def _evaluate_outputs(self, outputs: Outputs) -> HeldOutMetrics | None:
        indices = np.flatnonzero(self._is_out_of_fold & (self._labels >= 0))
        samples = [self._rule.samples[index] for index in indices.tolist()]
        return (
            evaluate_held_out(self._classes, samples, outputs.closest[indices], self._rule.source) if samples else None
        )

    def _count_rejected(self, outputs: Outputs, ood_scores: np.ndarray, threshold: Threshold) -> int:
        return int((outputs.label[self._labels < 0] < 0).sum() + (ood_scores < threshold.value).sum())


def find_exceeded_limit(result: ParityResult, lost_count: int, known_count: int) -> str | None:
    """Describe the first limit exceeded by `result`, or by `lost_count` fewer correct predictions of `known_count`."""
    if lost_count > (limit := compute_allowed_count(known_count, MAX_ACCURACY_LOSS)):
        return f"loses {lost_count} correct predictions of {known_count} (limit: {limit})"
    if result.flipped > (limit := compute_allowed_count(result.photos, MAX_FLIPPED_FRACTION)):
        return f"flips {result.flipped} of {result.photos} predictions (limit: {limit})"
    lost_rejections = result.source_rejected - result.rejected
    max_loss = MAX_SYNTHETIC_REJECTION_LOSS if result.stand_ins else MAX_REJECTION_LOSS
    if lost_rejections > (limit := compute_allowed_count(result.unknown, max_loss)):
        return f"rejects {lost_rejections} fewer of {result.unknown} {result.ood_description} (limit: {limit})"
    return None


def compute_allowed_count(sample_count: int, error_rate: float) -> int:
    """Return the 95th percentile of Binomial(`sample_count`, `error_rate`), by normal approximation; at least 1."""
    mean = sample_count * error_rate
    return max(1, math.floor(mean + 1.645 * math.sqrt(mean * (1 - error_rate))))


def _synthesize_ood_images(rule: ThresholdRule) -> list[np.ndarray]:
    """Return near-OOD images: averages of two known images, and known images inverted and flipped vertically."""
    samples = sort_by_hash(sample for sample in rule.samples if sample.label >= 0)[:_MAX_SYNTHESIS_INPUTS]
    pixels = np.concatenate(list(iterate_pixel_batches(samples, rule.preprocessing, BATCH_SIZE, rule.cache)))
    blends = pixels // 2 + np.roll(pixels, 1, axis=0) // 2
    return [*blends, *(255 - pixels[:, ::-1])]


def _compute_logits(probabilities: np.ndarray) -> np.ndarray:
    return np.log(probabilities.clip(_MIN_PROBABILITY))


def _compute_scores(engine: Engine, images: list[np.ndarray]) -> np.ndarray:
    starts = range(0, len(images), BATCH_SIZE)
    tracked_starts = track_progress(starts, "Checking rejection", len(starts))
    batches = (np.stack(images[start : start + BATCH_SIZE]) for start in tracked_starts)
    return np.concatenate([np.zeros(0), *(engine.run(batch).score for batch in batches)])
