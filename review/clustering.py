"""Agglomerative clustering of images, with the number of clusters selected by the silhouette coefficient."""

import math

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage

from kenlet.core.heads.linear_algebra import compute_class_means, l2_normalize

_MAX_LINKED_ROWS = 2000  # linkage is quadratic, so further rows are assigned to the nearest centroid
_CANDIDATE_COUNT = 16


def cluster_features(features: np.ndarray) -> np.ndarray:
    """Cluster the unit rows of `features` with Ward's linkage (Ward, JASA 1963).

    N rows give between sqrt(N) and 2.5 sqrt(N) clusters. Fewer would merge rare classes into common ones, and more
    would save little labelling work.

    Returns:
        The cluster index of each row, from 0 for the largest cluster.
    """
    if len(features) < 3:
        return np.arange(len(features))
    permutation = np.random.default_rng(0).permutation(len(features))
    linked_indices, other_indices = permutation[:_MAX_LINKED_ROWS], permutation[_MAX_LINKED_ROWS:]
    rows, min_count = features[linked_indices], math.sqrt(len(features))
    counts = np.geomspace(min_count, min(2.5 * min_count, len(rows) - 1), _CANDIDATE_COUNT).round().astype(int)
    candidates = cut_tree(linkage(rows, "ward"), np.unique(counts)).T
    linked_clusters = max(candidates, key=lambda candidate: _compute_silhouette(rows, candidate))
    centroids = l2_normalize(compute_class_means(rows, linked_clusters, linked_clusters.max() + 1)[1])

    clusters = np.empty(len(features), int)
    clusters[linked_indices] = linked_clusters
    clusters[other_indices] = (features[other_indices] @ centroids.T).argmax(1)
    size_order = np.argsort(-np.bincount(clusters), kind="stable")
    return np.argsort(size_order)[clusters]


def _compute_silhouette(rows: np.ndarray, clusters: np.ndarray) -> float:
    """Return the mean silhouette coefficient of `clusters` under cosine distance (Rousseeuw, 1987)."""
    counts, means = compute_class_means(rows, clusters, clusters.max() + 1)
    distances, own_cluster, sizes = 1 - rows @ means.T, (np.arange(len(rows)), clusters), counts[clusters]
    within = distances[own_cluster] * sizes / (sizes - 1).clip(1)  # excludes the row's distance to itself
    distances[own_cluster] = np.inf
    between = distances.min(1)
    return float(np.where(sizes > 1, (between - within) / np.maximum(between, within).clip(1e-6), 0).mean())
