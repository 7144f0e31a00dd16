"""Estimates how heads classify new images, from the heads' statistics alone: no image and no stored embedding.

Samples are drawn from the head's own model, one Gaussian per row (a parametric bootstrap; Efron and Tibshirani, "An
introduction to the bootstrap", 1993). Real embeddings deviate from that model in three ways, which the constants
below describe. `benchmarks/scripts/teaching.py` measures the error of the estimates.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kenlet.core.heads import GaussianHead, Signals
from kenlet.core.heads.linear_algebra import l2_normalize
from kenlet.core.model_directory.manifest import Manifest

SAMPLES_PER_ROW = 256
# These three are lengths, as fractions of the root-mean-square distance of a sample from its class mean.
_MEAN_SHRINKAGE = 0.04  # new samples are this much closer to the center than the training samples were
_DISCRIMINANT_DEVIATION = 0.08  # their standard deviation along each direction between classes
_MAX_DOMAIN_SHIFT = 0.4  # the largest offset that is attributed to the domain of the taught images
# Taught images show the domain of new images. A class shares `similarity ** exponent` of what is new in a taught mean.
_DOMAIN_SHIFT_EXPONENT = 5.0
_MIN_SIGNAL_FRACTION = 0.5  # of a mean's squared norm that is not attributed to sampling noise


class SimulatedOutputs(NamedTuple):
    """One head's outputs, as arrays of the population's rows x SAMPLES_PER_ROW.

    Attributes:
        closest: The most probable class.
        score: The acceptance score.
    """

    closest: np.ndarray
    score: np.ndarray


def simulate_outputs(
    population: GaussianHead, heads: Sequence[GaussianHead], manifest: Manifest
) -> list[SimulatedOutputs]:
    """Draw the same seeded samples for every head, and return each head's outputs.

    Args:
        population: Samples are drawn around each of its classes and unknown clusters.
        heads: The heads to compare, which share the whitening and the negative labels of `population`. The rows of
            the last one are taken to show the domain of new images.
        manifest: Its threshold and drift reference give the distribution of the scores of known samples.
    """
    variance = _estimate_variance(population)
    centers = _compute_centers(population, heads[-1], variance)
    noise = _draw_noise([population, heads[-1]], variance)

    # The model reproduces the order of real scores better than their distribution, so quantile mapping corrects each
    # sample's score as its own class. The correction carries over to its scores in every head.
    own_scores = np.array(
        [
            population.weights.compute_weighted_sum(signals)[:, row] + population.statistics.offsets[row]
            for row, signals in enumerate(_iterate_signals(population, centers, noise))
        ]
    )
    ranks = (own_scores.argsort(1).argsort(1) + 0.5) / SAMPLES_PER_ROW
    corrections = _compute_score_quantiles(manifest, ranks) - own_scores - population.weights.offset

    outputs = []
    for head in heads:
        combined = map(head.combine_signals, _iterate_signals(head, centers, noise))
        closest, scores = zip(*((logits.argmax(1), scores.max(1)) for logits, scores in combined), strict=True)
        outputs.append(SimulatedOutputs(np.array(closest), np.array(scores) + corrections))
    return outputs


def _estimate_variance(head: GaussianHead) -> float:
    """Return the squared whitened distance of a new sample from its class mean.

    Format 2 stored an in-sample value, which is too low. The signal weights were fitted out of fold, so that the
    mean score is 0: solve that equation for the variance instead.
    """
    stored_variance, weights = head.whitening.within_class_variance, head.weights
    if head.is_linear:
        return stored_variance
    mean_norms = head.compute_whitened_means()[1][: head.class_count or None, None]
    variances = max(stored_variance, 1e-5 * float(np.mean(mean_norms**2))) * np.geomspace(0.5, 1000, 400)
    norms = (mean_norms - _MEAN_SHRINKAGE * np.sqrt(variances)).clip(0)
    signals = Signals(
        cosine=(norms / np.sqrt(norms**2 + variances)).mean(0),
        negative_mahalanobis=-np.sqrt(variances),
        negative_label_logit=np.array(weights.mean_negative_label_logit),
    )
    return float(variances[np.abs(weights.compute_weighted_sum(signals) + weights.offset).argmin()])


def _compute_centers(population: GaussianHead, updated: GaussianHead, variance: float) -> np.ndarray:
    """Return the whitened mean of new samples for each row of `population`, in the domain that `updated` shows."""
    means, updated_means = (head.whitening(head.statistics.means) for head in (population, updated))
    noise, updated_noise = (variance / head.statistics.counts.clip(1) for head in (population, updated))
    squared_norms, updated_squared_norms = ((rows**2).sum(1).clip(1e-12) for rows in (means, updated_means))
    signal_fractions = (1 - noise / squared_norms).clip(_MIN_SIGNAL_FRACTION)
    updated_signal_fractions = (1 - updated_noise / updated_squared_norms).clip(_MIN_SIGNAL_FRACTION)
    scales = (signal_fractions - _MEAN_SHRINKAGE * np.sqrt(variance / squared_norms)).clip(0)

    # The part of a taught mean that neither the population's means nor sampling noise explain may be a domain shift.
    basis = np.linalg.qr(means.T)[0]
    residuals = updated_means - updated_means @ basis @ basis.T
    squared_residuals = (residuals**2).sum(1).clip(1e-12)
    squared_shifts = (squared_residuals - updated_noise).clip(0, _MAX_DOMAIN_SHIFT**2 * variance)
    shifts = residuals * (squared_shifts / squared_residuals)[:, None]
    similarities = l2_normalize(means) @ l2_normalize(updated_means).T
    similarities /= np.sqrt(np.outer(signal_fractions, updated_signal_fractions))
    shift_weights = similarities.clip(0, 1) ** _DOMAIN_SHIFT_EXPONENT * (squared_shifts > 0)
    shift_weights /= shift_weights.sum(1, keepdims=True).clip(1)
    return (scales[:, None] * means + shift_weights @ shifts).astype(np.float32)


def _draw_noise(heads: Sequence[GaussianHead], variance: float) -> np.ndarray:
    """Return whitened residuals of total `variance`, which is concentrated in the span of the means of `heads`."""
    means = np.unique(np.concatenate([head.statistics.means for head in heads]), axis=0)
    basis, width = np.linalg.qr(heads[0].whitening(means).T)[0], means.shape[1]
    noise = np.random.default_rng(0).standard_normal((SAMPLES_PER_ROW // 2, width), np.float32)
    gain = max(1, _DISCRIMINANT_DEVIATION * np.sqrt(width))
    noise += (gain - 1) * (noise @ basis) @ basis.T
    noise *= np.sqrt(variance / (noise**2).sum(1).mean())
    return np.concatenate([noise, -noise])  # antithetic pairs have mean 0


def _iterate_signals(head: GaussianHead, centers: np.ndarray, noise: np.ndarray) -> Iterator[Signals]:
    """Yield `head.compute_signals` of the whitened samples `center + noise`, for each of `centers`.

    Every term is linear in the sample or factorizes, so the centers and the noise are each projected only once.
    """
    whitening, labels, statistics = head.whitening, head.negative_labels, head.statistics
    means, mean_norms = head.compute_whitened_means()
    text_centers = labels.select_text_aligned(whitening.unwhiten(centers) + whitening.center)
    text_noise = labels.select_text_aligned(whitening.unwhiten(noise))
    center_logits = (text_centers @ labels.weights.T + labels.biases).astype(np.float64)
    noise_logits = (text_noise @ labels.weights.T).astype(np.float64)
    center_maxima, noise_maxima = center_logits.max(1, keepdims=True), noise_logits.max(1, keepdims=True)
    sums = np.exp(center_logits - center_maxima) @ np.exp(noise_logits - noise_maxima).T
    normalizers = np.log(sums.clip(np.finfo(float).tiny)) + center_maxima + noise_maxima.T
    norms = np.sqrt((centers**2).sum(1, keepdims=True) + 2 * centers @ noise.T + (noise**2).sum(1))

    noise_products, noise_linear_logits = noise @ means.T, text_noise @ statistics.linear_weights.T
    center_linear_logits = text_centers @ statistics.linear_weights.T + statistics.linear_biases
    for index, center_products in enumerate(centers @ means.T):
        linear_logits = center_linear_logits[index] + noise_linear_logits - normalizers[index, :, None]
        yield Signals.from_products(center_products + noise_products, norms[index, :, None], mean_norms, linear_logits)


def _compute_score_quantiles(manifest: Manifest, probabilities: np.ndarray) -> np.ndarray:
    """Return the quantiles of the scores of known samples at calibration.

    The drift reference may include unknown samples, so only its part above the threshold is used.
    """
    reference, threshold = manifest.reference, manifest.threshold
    edges = np.array(reference.score_edges)
    edge_fractions = np.arange(1, len(edges) + 1) / (len(edges) + 1)
    rejected_fraction = min(reference.unknown / sum(reference.class_counts), 0.99)
    known_rejected_fraction = min(rejected_fraction, 1 - threshold.promised)
    is_accepted = (edges > threshold.value) & (edge_fractions > rejected_fraction)
    fractions = 1 - (1 - edge_fractions[is_accepted]) * (1 - known_rejected_fraction) / (1 - rejected_fraction)
    scores = np.r_[threshold.value, edges[is_accepted]]
    tail_length = (scores[-1] - scores[0]) / 4
    return np.interp(
        probabilities,
        np.r_[0, known_rejected_fraction, fractions, 1],
        np.r_[scores[0] - tail_length, scores, scores[-1] + tail_length],
    )
