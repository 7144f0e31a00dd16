"""Fits a `GaussianHead` to embeddings, and scores samples out of fold."""

from dataclasses import replace

import numpy as np

from kenlet.core.heads.gaussian import ClassStatistics, GaussianHead, Signals, SignalWeights
from kenlet.core.heads.linear_algebra import cluster_kmeans, compute_class_means, logsumexp, softmax
from kenlet.core.heads.negative_labels import NegativeLabels
from kenlet.core.heads.whitening import Whitening

# The weight of each of the `Signals` in the score, in units of its standard deviation.
_SIGNAL_WEIGHTS = (1.0, 0.5, 2.0)
_SIGNAL_WEIGHTS_WITHOUT_NEGATIVE_LABELS = (1.0, 1.0, 0.0)
_LOGIT_SCALES = np.geomspace(4, 200, 40)
_LABEL_SMOOTHING = 0.005  # keeps the logit scale finite when every prediction is correct
_MAX_CLUSTER_COUNT = 8
_SAMPLES_PER_CLUSTER = 10


def fit_gaussian_head(
    embeddings: np.ndarray, labels: np.ndarray, class_count: int, negative_labels: NegativeLabels
) -> GaussianHead:
    """Fit the class means and the shared covariance.

    Args:
        embeddings: N x width, float32.
        labels: The class index of each embedding.
        class_count: The number of classes. A class may have no sample.
        negative_labels: The text labels that the classes compete with.

    Returns:
        A head with placeholder weights. Replace them with those of `fit_signal_weights`.
    """
    counts, means = compute_class_means(embeddings, labels, class_count)
    whitening = Whitening.fit(embeddings, labels, means)
    means[counts == 0] = whitening.center
    statistics = ClassStatistics.from_means(counts, means, negative_labels)
    return GaussianHead(class_count, statistics, whitening, negative_labels, SignalWeights())


def cluster_unknown_examples(
    head: GaussianHead, embeddings: np.ndarray, max_cluster_count: int = _MAX_CLUSTER_COUNT
) -> np.ndarray:
    """Return a cluster index below `max_cluster_count` for each of `embeddings`, in the whitened space of `head`."""
    cluster_count = min(max_cluster_count, 1 + len(embeddings) // _SAMPLES_PER_CLUSTER)
    return cluster_kmeans(head.whitening(embeddings), cluster_count)


def add_unknown_clusters(head: GaussianHead, embeddings: np.ndarray) -> GaussianHead:
    """Return `head` with clusters of the unknown examples `embeddings`, which compete with its classes."""
    if not len(embeddings):
        return head
    clusters = cluster_unknown_examples(head, embeddings)
    counts, means = compute_class_means(embeddings, clusters, clusters.max() + 1)
    cluster_rows = ClassStatistics.from_means(counts, means, head.negative_labels)
    return replace(head, statistics=head.statistics.append_rows(cluster_rows))


def compute_out_of_fold_signals(
    head: GaussianHead, embeddings: np.ndarray, labels: np.ndarray, folds: np.ndarray
) -> Signals:
    """Compute each sample's signals with a head that is refitted without the sample's fold.

    Args:
        head: Supplies the class count, the negative labels and the unknown clusters.
        embeddings: The embeddings that `head` was fitted to.
        labels: Their class indices.
        folds: Their fold indices. Samples of fold -1 are in every fit, and are not scored.

    Returns:
        The signals of the samples whose fold is not -1, in their order.
    """
    scored_folds = folds[folds >= 0]
    cluster_rows = head.statistics.select_rows(slice(head.class_count, None))
    signals = np.empty((len(Signals._fields), len(scored_folds), head.row_count), np.float32)
    for fold in np.unique(scored_folds):
        in_fold = folds == fold
        fold_head = fit_gaussian_head(embeddings[~in_fold], labels[~in_fold], head.class_count, head.negative_labels)
        fold_head = replace(fold_head, statistics=fold_head.statistics.append_rows(cluster_rows))
        signals[:, scored_folds == fold] = fold_head.compute_signals(embeddings[in_fold])
    return Signals(*signals)


def fit_signal_weights(
    signals: Signals, labels: np.ndarray, class_count: int, use_negative_labels: bool = True
) -> SignalWeights:
    """Standardize the signals, so that the scores of known samples have mean 0 and a standard deviation of 2 to 3.

    Args:
        signals: Those of known samples that were not in the head's fit.
        labels: The samples' class indices.
        class_count: The number of leading columns of `signals` that are classes.
        use_negative_labels: Whether `negative_label_logit` contributes to the score.
    """
    cosines, stacked = signals.cosine[:, :class_count], np.array(signals)
    closest = stacked[:, np.arange(len(labels)), cosines.argmax(1)]
    # A few samples may agree by chance, so the variation across all classes sets a minimum standard deviation.
    min_deviations = stacked[:, :, :class_count].std((1, 2)) / len(labels) + 1e-6
    relative_weights = _SIGNAL_WEIGHTS if use_negative_labels else _SIGNAL_WEIGHTS_WITHOUT_NEGATIVE_LABELS
    scales, signal_means = np.array(relative_weights) / np.maximum(closest.std(1), min_deviations), closest.mean(1)
    return SignalWeights(
        logit_cosine=fit_logit_scale(cosines, labels),
        cosine=float(scales[0]),
        negative_mahalanobis=float(scales[1]),
        negative_label_logit=float(scales[2]),
        offset=-float(scales @ signal_means),
        mean_negative_label_logit=float(signal_means[2]),
    )


def fit_logit_scale(cosines: np.ndarray, labels: np.ndarray) -> float:
    """Return the scale of `cosines` that minimizes the cross-entropy with `labels`.

    This is temperature scaling (Guo et al., "On calibration of modern neural networks", ICML 2017).
    """
    targets = (1 - _LABEL_SMOOTHING) * cosines[np.arange(len(labels)), labels] + _LABEL_SMOOTHING * cosines.mean(1)
    losses = [(logsumexp(scale * cosines)[:, 0] - scale * targets).mean() for scale in _LOGIT_SCALES]
    return float(_LOGIT_SCALES[np.argmin(losses)])


def compute_class_cosines(
    embeddings: np.ndarray, labels: np.ndarray, class_count: int, queries: np.ndarray
) -> np.ndarray:
    """Fit a head of `class_count` classes to `embeddings` and `labels`, and return the cosine signal of `queries`."""
    head = fit_gaussian_head(embeddings, labels, class_count, NegativeLabels.create_empty())
    return head.compute_signals(queries).cosine


def cross_validate_probabilities(
    embeddings: np.ndarray, labels: np.ndarray, class_count: int, folds: np.ndarray
) -> np.ndarray:
    """Return each sample's class probabilities from a head that is fitted without its fold.

    Args:
        embeddings: N x width, float32.
        labels: The class index of each embedding.
        class_count: The number of classes.
        folds: The fold index of each embedding. With a single fold, the probabilities are uniform.
    """
    cosines, fold_indices = np.zeros((len(labels), class_count), np.float32), np.unique(folds)
    for fold in fold_indices if len(fold_indices) > 1 else ():
        in_fold = folds == fold
        cosines[in_fold] = compute_class_cosines(
            embeddings[~in_fold], labels[~in_fold], class_count, embeddings[in_fold]
        )
    return softmax(fit_logit_scale(cosines, labels) * cosines)
