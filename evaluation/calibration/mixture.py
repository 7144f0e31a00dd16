"""A threshold from unlabelled samples, whose scores are a mixture of known and unknown objects."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from kenlet.core.model_directory.manifest import MAX_SOFTMAX, Manifest, Threshold
from kenlet.evaluation.calibration.conformal import compute_coverage_interval, index_groups

_THRESHOLD_SOURCE = "unlabelled calibration images"
_EM_ITERATIONS = 100
_BOOTSTRAP_COUNT = 40
# An unknown component that is closer (in standard deviations) or smaller than these is the known component's tail.
_MIN_SEPARATION = 2.0
_MIN_UNKNOWN_FRACTION = 0.01
_MAX_UNKNOWN_FRACTION = 2 / 3


def estimate_threshold(
    scores: np.ndarray, keep: float, manifest: Manifest, groups: ArrayLike | None = None
) -> tuple[Threshold, float]:
    """Estimate the threshold that accepts `keep` of the known samples among unlabelled ones.

    Args:
        scores: The scores of the unlabelled samples.
        keep: The fraction of the known samples to accept.
        manifest: The model's manifest. Its threshold is retained if the scores show no domain shift.
        groups: The near-duplicate group of each sample. The samples of a group share one unit of weight.

    Returns:
        The threshold, and the estimated fraction of unknown samples.
    """
    group_indices, group_sizes = index_groups(groups, len(scores))
    order, group_count = np.argsort(scores), len(group_sizes)
    scores, group_indices = scores[order].astype(np.float64), group_indices[order]
    values = scores
    if manifest.score == MAX_SOFTMAX:  # log odds do not saturate at 1
        values = np.log(scores) - np.log(np.maximum(1 - scores, 1e-7))
    # Row 0 is the sample itself. The other rows resample its groups, for the interval (Efron's bootstrap, 1979).
    resamples = np.random.default_rng(0).multinomial(
        group_count, np.full(group_count, 1 / group_count), _BOOTSTRAP_COUNT
    )
    weights = (np.vstack([np.ones(group_count), resamples]) / group_sizes)[:, group_indices]
    known_weights = weights * _fit_known_probabilities(np.broadcast_to(values, weights.shape), weights)
    known_cdf = known_weights.cumsum(1) / known_weights.sum(1, keepdims=True)
    quantile_indices = (known_cdf >= 1 - keep).argmax(1)
    low, high = np.quantile(1 - np.r_[0, known_cdf[0]][quantile_indices], [0.05, 0.95]).round(4).tolist()
    coverage = min(keep, group_count / (group_count + 1))
    if coverage < keep:  # the bootstrap understates the uncertainty of so few groups
        low, high = compute_coverage_interval(group_count, 1)
    value = float(np.float32(scores[quantile_indices[0]]))

    # Near-OOD samples overlap the known component's tail, and would lower the threshold.
    previous = manifest.threshold
    if (
        value < previous.value
        and keep == previous.keep
        and (unknown_fraction := _estimate_unshifted_unknown_fraction(scores, weights[0], manifest)) is not None
    ):
        retained = replace(previous, rule="estimate", source=_THRESHOLD_SOURCE, photos=len(scores), scenes=group_count)
        return retained, unknown_fraction
    threshold = Threshold(
        value, "estimate", _THRESHOLD_SOURCE, len(scores), keep, coverage, (low, high), scenes=group_count
    )
    return threshold, 1 - float(known_weights[0].sum()) / group_count


def _fit_known_probabilities(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the posterior probability that each of the sorted `values` in a row is known.

    EM (Dempster, Laird and Rubin, 1977) fits a left-skewed Gumbel (known) above a Gaussian (unknown) to each row.
    """

    def compute_mean(terms: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
        return np.average(terms, 1, weights * probabilities + 1e-9, keepdims=True)

    total_weight = weights.sum(1, keepdims=True)
    known = np.where(weights.cumsum(1) > 0.3 * total_weight, 0.99, 0.01)
    for _ in range(_EM_ITERATIONS):
        known_mean = compute_mean(values, known)
        known_std = np.sqrt(compute_mean((values - known_mean) ** 2, known)) + 1e-6
        scale = known_std * np.sqrt(6) / np.pi
        # The density is constant above its mode, so that the highest scores are never assigned to the unknown part.
        z = np.minimum((values - known_mean) / scale - np.euler_gamma, 0)

        unknown_count = (weights * (1 - known)).sum(1, keepdims=True)
        unknown_mean = np.minimum(compute_mean(values, 1 - known), known_mean - _MIN_SEPARATION * known_std)
        unknown_scatter = unknown_count * compute_mean((values - unknown_mean) ** 2, 1 - known)
        unknown_std = np.sqrt((unknown_scatter + 5 * known_std**2) / (unknown_count + 5))  # a prior of 5 samples
        fraction = (unknown_count / total_weight - _MIN_UNKNOWN_FRACTION) / (1 - _MIN_UNKNOWN_FRACTION)
        fraction = fraction.clip(1e-4, 0.9)

        log_known = np.log((1 - fraction) / scale) + z - np.exp(z)
        log_unknown = np.log(fraction / (unknown_std * np.sqrt(2 * np.pi)))
        log_unknown = log_unknown - ((values - unknown_mean) / unknown_std) ** 2 / 2
        known = np.exp(log_known - np.logaddexp(log_known, log_unknown))
    return known


def _estimate_unshifted_unknown_fraction(scores: np.ndarray, weights: np.ndarray, manifest: Manifest) -> float | None:
    """Return the fraction of unknown samples if the upper half of the score distribution is unchanged, else None.

    Unknown samples dilute all bins above the previous median equally. A domain shift empties the highest bins first.
    """
    reference = manifest.reference
    median_bin = len(reference.score_counts) // 2
    expected = np.array(reference.score_counts)[median_bin:]
    bins = np.searchsorted(reference.score_edges, scores)
    observed = np.bincount(bins, weights, minlength=2 * median_bin)[median_bin:]
    if not expected.sum() or not observed.sum():
        return None
    fraction = 1 - observed.sum() / weights.sum() / (expected.sum() / sum(reference.score_counts))
    # A one-sided Kolmogorov-Smirnov test (Smirnov, 1939), at a level that favors detecting a shift.
    statistic = (observed.cumsum() / observed.sum() - expected.cumsum() / expected.sum()).max()
    p_value = np.exp(-2 * statistic**2 / (1 / observed.sum() + 1 / expected.sum()))
    return max(0.0, float(fraction)) if fraction <= _MAX_UNKNOWN_FRACTION and p_value > 0.1 else None
