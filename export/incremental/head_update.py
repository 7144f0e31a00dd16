"""Edits a head's rows without its training samples. The whitening and the signal weights never change."""

from dataclasses import replace

import numpy as np

from kenlet.core.heads import ClassStatistics, GaussianHead, Signals
from kenlet.core.heads.fitting import cluster_unknown_examples
from kenlet.core.heads.linear_algebra import logsumexp
from kenlet.export.incremental.imprinting import LogitLevels, imprint_row

MAX_UNKNOWN_CLUSTERS = 32
# Samples whose variance is below this fraction of the within-class variance are partly duplicates of one another.
_INDEPENDENT_VARIANCE_FRACTION = 0.5
_MIN_SIMILAR_FRACTION = 1 / 3


def select_head_rows(head: GaussianHead, rows: np.ndarray) -> GaussianHead:
    """Return `head` with only the `rows`, in that order. Classes must precede unknown clusters."""
    return replace(head, class_count=int((rows < head.class_count).sum()), statistics=head.statistics.select_rows(rows))


def remove_rows(head: GaussianHead, rows: list[int]) -> GaussianHead:
    """Return `head` without the classes or unknown clusters at `rows`."""
    return select_head_rows(head, np.delete(np.arange(head.row_count), rows))


def append_class(head: GaussianHead, levels: LogitLevels, embeddings: np.ndarray) -> GaussianHead:
    """Return `head` with a new last class for `embeddings`. `levels` is used only by a linear head."""
    row = _build_row(head, levels, _compute_effective_count(head, embeddings), embeddings.mean(0))
    row = row._replace(offsets=row.offsets + _compute_score_offset(head, row, embeddings))
    return _insert_class(head, head.class_count, row)


def extend_class(head: GaussianHead, levels: LogitLevels, label: int, embeddings: np.ndarray) -> GaussianHead:
    """Return `head` with `embeddings` added to the mean of class `label`. `levels` is used only by a linear head."""
    old_row, other_rows = head.statistics.select_rows(np.array([label])), remove_rows(head, [label])
    old_count, added_count = old_row.counts[0], _compute_effective_count(head, embeddings)
    mean = (old_count * old_row.means[0] + added_count * embeddings.mean(0)) / (old_count + added_count)
    new_row = _build_row(other_rows, levels, old_count + added_count, mean)
    rebuilt_row = _build_row(other_rows, levels, old_count, old_row.means[0])
    # Only the difference is added to the linear weights, so that a trained row retains what it learned.
    new_row = new_row._replace(
        linear_weights=old_row.linear_weights + new_row.linear_weights - rebuilt_row.linear_weights,
        linear_biases=old_row.linear_biases + new_row.linear_biases - rebuilt_row.linear_biases,
        offsets=old_row.offsets,
    )
    return _insert_class(other_rows, label, new_row)


def append_unknown_clusters(
    head: GaussianHead, levels: LogitLevels, embeddings: np.ndarray
) -> tuple[GaussianHead, np.ndarray]:
    """Add up to MAX_UNKNOWN_CLUSTERS clusters of `embeddings` to `head`. `levels` is used only by a linear head.

    Returns:
        The new head, and the row of each embedding's cluster.
    """
    clusters = cluster_unknown_examples(head, embeddings, MAX_UNKNOWN_CLUSTERS)
    class_rows = select_head_rows(head, np.arange(head.class_count))  # clusters need not compete with one another
    statistics = head.statistics
    for cluster in range(clusters.max() + 1):
        members = embeddings[clusters == cluster]
        row = _build_row(class_rows, levels, _compute_effective_count(head, members), members.mean(0))
        statistics = statistics.append_rows(row)
    return replace(head, statistics=statistics), head.row_count + clusters


def find_closest_rows(head: GaussianHead, embeddings: np.ndarray) -> np.ndarray:
    """Return the class or unknown cluster of `head` that has the highest logit for each of `embeddings`."""
    return replace(head, class_count=head.row_count)(embeddings)[0].argmax(1)


def find_similar_clusters(head: GaussianHead, embeddings: np.ndarray, threshold: float) -> list[int]:
    """Return the rows of the unknown clusters of `head` that, as classes, would accept many `embeddings`.

    Being the closest row is not enough, as that holds for unrelated images too: the score must reach `threshold`.
    """
    all_classes = replace(head, class_count=head.row_count)
    logits, scores = all_classes.combine_signals(all_classes.compute_signals(embeddings))
    is_accepted = (scores >= threshold) & (logits > logits[:, : head.class_count].max(1, keepdims=True))
    cluster_rows = range(head.class_count, head.row_count)
    return [row for row in cluster_rows if is_accepted[:, row].mean() >= _MIN_SIMILAR_FRACTION]


def _compute_variance(head: GaussianHead, embeddings: np.ndarray) -> float:
    return float(head.whitening(embeddings).var(0).sum())


def _compute_effective_count(head: GaussianHead, embeddings: np.ndarray) -> float:
    """Return the effective sample size (Kish, 1965). Variance that the samples lack is noise that they share."""
    expected_variance = _INDEPENDENT_VARIANCE_FRACTION * head.whitening.within_class_variance
    return 1 / max(1 / len(embeddings), 1 - _compute_variance(head, embeddings) / expected_variance)


def _compute_score_offset(head: GaussianHead, row: ClassStatistics, embeddings: np.ndarray) -> float:
    """Return what raises the expected score of a high-variance class to 0, the mean score of the trained classes."""
    count, labels = len(embeddings), head.negative_labels
    if count < 2 or head.is_linear:  # imprinting has already set a linear row's level
        return 0.0
    inflation = (count + 1) / (count - 1)  # a new sample is further from the mean than those that it averages
    variance = inflation * _compute_variance(head, embeddings)
    mean_norm = replace(head, class_count=1, statistics=row).compute_whitened_means()[1][0]
    mean_normalizer, sample_normalizer = (
        logsumexp(labels.compute_logits(rows)).mean() for rows in (row.means, embeddings)
    )
    expected_signals = Signals(
        cosine=mean_norm / np.sqrt(mean_norm**2 + variance),
        negative_mahalanobis=-np.sqrt(variance),
        negative_label_logit=inflation * (mean_normalizer - sample_normalizer),
    )
    expected_score = head.weights.compute_weighted_sum(expected_signals) + head.weights.offset
    return float(max(0, -expected_score) * (1 - 1 / count))  # few samples estimate the variance poorly


def _insert_class(head: GaussianHead, label: int, row: ClassStatistics) -> GaussianHead:
    select_rows = head.statistics.select_rows
    statistics = select_rows(slice(label)).append_rows(row).append_rows(select_rows(slice(label, None)))
    return replace(head, class_count=head.class_count + 1, statistics=statistics)


def _build_row(head: GaussianHead, levels: LogitLevels, count: float, mean: np.ndarray) -> ClassStatistics:
    counts, means = np.array([count], np.float64), mean[None].astype(np.float32)
    row = ClassStatistics.from_means(counts, means, head.negative_labels)
    return imprint_row(head, levels, row) if head.is_linear else row
