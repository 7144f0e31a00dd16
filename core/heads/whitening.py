"""The shared covariance of linear discriminant analysis, stored as a low-rank whitening transform."""

from typing import NamedTuple

import numpy as np

from kenlet.core.heads.linear_algebra import compute_principal_axes

_MAX_RANK = 128
_SHRINKAGE = 0.5  # toward the mean variance (Friedman, "Regularized discriminant analysis", 1989)
_MAX_FIT_ROWS = 5000
_MIN_BALANCED_COUNT = 10  # a class with fewer samples weighs proportionally less in the covariance
_MAX_CENTER_SHIFT = 0.9  # the fraction of its weight in the center that a class mean may lose


class Whitening(NamedTuple):
    """Shrinks the axes of largest within-class variance, and treats all other directions as isotropic.

    Attributes:
        center: The embedding that maps to the origin.
        axes: Orthonormal columns, width x rank.
        shrink_factors: The fraction of its component that an embedding loses along each axis.
        within_class_variance: The expected squared distance of a new sample from its class mean, after whitening.
    """

    center: np.ndarray
    axes: np.ndarray
    shrink_factors: np.ndarray
    within_class_variance: float

    @classmethod
    def fit(cls, embeddings: np.ndarray, labels: np.ndarray, means: np.ndarray) -> "Whitening":
        """Fit the transform to the residuals of `embeddings` from `means[labels]`. All classes weigh the same."""
        step, counts = 1 + len(embeddings) // _MAX_FIT_ROWS, np.bincount(labels, minlength=len(means))
        residuals, labels = embeddings[::step] - means[labels[::step]], labels[::step]
        weights = 1 / counts[labels].clip(_MIN_BALANCED_COUNT)
        weights /= weights.sum()
        width, total_variance = residuals.shape[1], float(weights @ (residuals**2).sum(1)) + 1e-9
        weighted_residuals = residuals * np.sqrt(weights * len(weights)).astype(np.float32)[:, None]
        axes, variances = compute_principal_axes(weighted_residuals, min(_MAX_RANK, len(residuals), width - 1))
        isotropic_variance = max(0.0, total_variance - float(variances.sum())) / (width - len(variances))
        floor, variances = (
            _SHRINKAGE * total_variance / width + (1 - _SHRINKAGE) * variance
            for variance in (isotropic_variance, variances)
        )
        shrink_factors = (1 - np.sqrt(floor / np.maximum(variances, floor))).astype(np.float32)
        whitening = cls(means[counts > 0].mean(0), axes, shrink_factors, 0.0)

        # With fewer samples than dimensions, the transform shrinks its own residuals up to 60 times more than those of
        # new samples. Leave-one-out distances (Sherman and Morrison, 1950) estimate the latter.
        whitened = whitening(residuals + whitening.center)
        corrections = counts[labels] / (counts[labels] - 1).clip(1)
        leverages = (1 - _SHRINKAGE) * weights * corrections * ((whitened @ axes) ** 2).sum(1) / floor
        squared_distances = corrections * (whitened**2).sum(1) / (1 - leverages).clip(1e-4)
        pooled_variance = float(np.average(squared_distances, weights=weights * (counts[labels] > 1) + 1e-12)) + 1e-9
        # The pooled variance counts as one more sample of each class.
        class_variances = (np.bincount(labels, squared_distances, len(means)) + pooled_variance) / (
            np.bincount(labels, counts[labels] > 1, len(means)) + 1
        )
        whitening = whitening._replace(within_class_variance=pooled_variance)
        return whitening._debias_center(means[counts > 0], (class_variances / counts.clip(1))[counts > 0])

    def _debias_center(self, means: np.ndarray, noise_variances: np.ndarray) -> "Whitening":
        """Move the center so that no class is penalized for the sampling noise of its mean.

        The center is the average of the K `means`, so it contains 1/K of each mean's noise. That lowers the expected
        inner product of any centered sample with mean k by `noise_variances[k]` / K, most for the rarest class. The
        center moves, within the span of the means, by the vector that makes this bias equal for all classes.
        """
        whitened_means, biases = self(means).astype(np.float64), noise_variances / len(means)
        gram = whitened_means @ whitened_means.T
        ridge = (1e-3 * gram.diagonal().mean() + 1e-12) * np.eye(len(means))
        coefficients = np.linalg.solve(gram + ridge, biases - biases.mean())
        # Where the means differ by less than their noise, the solution is unreliable: stay among the means.
        coefficients /= max(1, len(means) * coefficients.max() / _MAX_CENTER_SHIFT)
        return self._replace(center=(self.center - coefficients @ (means - self.center)).astype(np.float32))

    def __call__(self, embeddings: np.ndarray) -> np.ndarray:
        """Return `embeddings`, centered and whitened."""
        return self.shrink_axes(embeddings - self.center)

    def shrink_axes(self, rows: np.ndarray) -> np.ndarray:
        """Apply the linear part of the transform to `rows`."""
        return rows - (rows @ self.axes * self.shrink_factors) @ self.axes.T

    def unwhiten(self, whitened: np.ndarray) -> np.ndarray:
        """Invert the transform for `whitened`, without adding the center back."""
        return whitened + (whitened @ self.axes * (self.shrink_factors / (1 - self.shrink_factors))) @ self.axes.T
