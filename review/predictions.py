"""Applies the model's head to embeddings: predictions, similarity search and the cause of a rejection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenlet.core.heads import GaussianHead
from kenlet.core.heads.linear_algebra import compute_principal_axes, l2_normalize, softmax
from kenlet.review.patch_summary import PatchSummaryHead

type ReviewedHead = GaussianHead | PatchSummaryHead

_CHUNK_SIZE = 1000  # rows processed at a time, to bound memory
_MAX_FEATURE_WIDTH = 256
_MAX_PCA_ROWS = 2000


class Predictions(NamedTuple):
    """The head's outputs, with one row per sample."""

    probabilities: np.ndarray
    scores: np.ndarray


def compute_predictions(head: ReviewedHead, embeddings: np.ndarray) -> Predictions:
    """Apply `head` to each row of `embeddings`."""
    return Predictions(*map(np.concatenate, zip(*map(head, _split_into_chunks(embeddings)), strict=True)))


def compute_similarity_features(head: ReviewedHead, embeddings: np.ndarray) -> np.ndarray:
    """Whiten `embeddings` with `head`, reduce them by PCA, and normalize them to unit length.

    Whitening suppresses the within-class variation, such as lighting and pose.
    """
    pca_rows = l2_normalize(head.whitening(embeddings[:: 1 + len(embeddings) // _MAX_PCA_ROWS]))
    axes, _ = compute_principal_axes(pca_rows, min(_MAX_FEATURE_WIDTH, *pca_rows.shape))
    return np.concatenate([l2_normalize(head.whitening(chunk) @ axes) for chunk in _split_into_chunks(embeddings)])


def find_nearest_neighbors(features: np.ndarray, indices: Sequence[int], count: int) -> np.ndarray:
    """Return, for each of `indices`, the `count` other rows of `features` that are most similar, the nearest first."""
    count, chunks = min(count, len(features) - 1), []
    for chunk in _split_into_chunks(np.array(indices, int)):
        distances = features[chunk] @ -features.T
        distances[np.arange(len(chunk)), chunk] = np.inf
        chunks.append(np.argpartition(distances, range(count or 1))[:, :count].copy())
    return np.concatenate(chunks)


def explain_rejection(head: ReviewedHead, embedding: np.ndarray) -> str:
    """Return a sentence that names the term of the score of `head` that is lowest for `embedding`.

    Each term is centered on its mean over known images, so the lowest one contributes most to the rejection.
    """
    if isinstance(head, PatchSummaryHead):
        return "Rejected because a region differs from the training images. The heatmap shows it."
    signals, weights = head.compute_signals(embedding[None]), head.weights
    scores = head.combine_signals(signals)[1][0]
    class_index = int(scores.argmax())
    centered_logit = float(signals.negative_label_logit[0, class_index]) - weights.mean_negative_label_logit
    negative_label_term = weights.negative_label_logit * centered_logit
    signal_score = weights.compute_weighted_sum(signals)[0, class_index] + head.score_offsets[class_index]
    distance_term = signal_score - negative_label_term
    unknown_example_term = scores[class_index] - signal_score
    if unknown_example_term < min(negative_label_term, distance_term):
        return "Rejected because it resembles the unknown examples, or an empty frame."
    if distance_term <= negative_label_term:
        return "Rejected mostly by distance: it is far from the images of every class."
    logits = head.negative_labels.compute_logits(np.stack([embedding, head.statistics.means[class_index]]))
    sample_probabilities, class_probabilities = softmax(logits)
    name = head.negative_labels.names[(sample_probabilities - class_probabilities).argmax()]
    return f'Rejected mostly by a negative label: it resembles "{name}".'


def _split_into_chunks(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, 1 + len(rows) // _CHUNK_SIZE)
