"""The linear algebra of the heads, in NumPy alone."""

import numpy as np

_PCA_OVERSAMPLING = 16
_PCA_POWER_ITERATIONS = 3
_KMEANS_ITERATIONS = 10


def l2_normalize(rows: np.ndarray) -> np.ndarray:
    """Scale `rows` to unit length along the last axis. A zero row stays zero."""
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-12)


def logsumexp(logits: np.ndarray) -> np.ndarray:
    """Return the log-sum-exp of each row of `logits`, as one column."""
    maxima = logits.max(1, keepdims=True)
    return maxima + np.log(np.exp(logits - maxima).sum(1, keepdims=True))


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return the softmax of each row of `logits`."""
    return np.exp(logits - logsumexp(logits))


def compute_class_means(rows: np.ndarray, labels: np.ndarray, class_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the count and the mean of the `rows` under each of `class_count` `labels`. An empty class has zeros."""
    counts = np.bincount(labels, minlength=class_count)
    sums = np.stack([rows[labels == label].sum(0) for label in range(class_count)])
    return counts, (sums / counts.clip(1)[:, None]).astype(np.float32)


def compute_principal_axes(centered_rows: np.ndarray, axis_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Run randomized PCA (Halko et al., "Finding structure with randomness", 2011, algorithm 4.4).

    Args:
        centered_rows: The data, N x width. It is not centered again.
        axis_count: The number of leading axes to return.

    Returns:
        The axes (width x `axis_count`) and the variance along each, in descending order.
    """
    shape = centered_rows.shape[1], axis_count + _PCA_OVERSAMPLING
    axes = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_PCA_POWER_ITERATIONS):
        axes = np.linalg.qr(centered_rows.T @ (centered_rows @ axes))[0]
    projected = centered_rows @ axes
    variances, rotation = np.linalg.eigh(projected.T @ projected / len(centered_rows))
    return axes @ rotation[:, ::-1][:, :axis_count], variances[::-1][:axis_count].clip(0)


def cluster_kmeans(rows: np.ndarray, cluster_count: int) -> np.ndarray:
    """Run Lloyd's algorithm (1982) from a farthest-first initialization (Gonzalez, 1985).

    Args:
        rows: The points, N x width. The result depends only on them and their order.
        cluster_count: The maximum number of clusters. Empty clusters are dropped.

    Returns:
        A cluster index for each row, from 0 and without gaps.
    """
    squared_norms = (rows**2).sum(1, keepdims=True)

    def compute_squared_distances(centers: np.ndarray) -> np.ndarray:
        return squared_norms - 2 * rows @ centers.T + (centers**2).sum(1)

    centers = rows[:1]
    while len(centers) < cluster_count:
        centers = np.vstack([centers, rows[compute_squared_distances(centers).min(1).argmax()]])
    for _ in range(_KMEANS_ITERATIONS):
        clusters = np.unique(compute_squared_distances(centers).argmin(1), return_inverse=True)[1]
        centers = compute_class_means(rows, clusters, int(clusters.max()) + 1)[1]
    return clusters
