"""Propagates the labels assigned during a review to similar unlabelled samples."""

from collections.abc import Mapping, Sequence

import numpy as np

from kenlet.core.heads import GaussianHead
from kenlet.core.heads.linear_algebra import l2_normalize
from kenlet.review.predictions import ReviewedHead, find_nearest_neighbors

# The minimum cosine to a class mean, as a fraction of the cosine that the class's own examples reach.
_MIN_RELATIVE_SIMILARITY = 0.5
_NEIGHBOR_COUNT = 10


class LabelPropagator:
    """A nearest-class-mean classifier in the head's whitened space (Mensink et al., TPAMI 2013).

    Classes that the model lacks often share a direction, so a suggestion also requires an example of the class among
    the sample's nearest neighbors.

    Args:
        head: The model's head.
        embeddings: One row per sample.
        features: The samples' unit vectors for the neighbor search.
        is_accepted: Whether the model accepts each sample. An accepted sample keeps the model's class unless the mean
            of some examples is nearer to it than every class of the model.
        candidates: The indices of the samples that may get a suggestion.
    """

    def __init__(
        self,
        head: ReviewedHead,
        embeddings: np.ndarray,
        features: np.ndarray,
        is_accepted: np.ndarray,
        candidates: Sequence[int],
    ) -> None:
        self._whitened = l2_normalize(head.whitening(embeddings))
        model_similarities = np.ones(len(embeddings))  # a one-class model has no mean, and keeps what it accepts
        if isinstance(head, GaussianHead):
            means, lengths = head.compute_whitened_means()
            model_similarities = (self._whitened @ means.T / lengths)[:, : head.class_count].max(1)
        self._candidates = np.array(candidates, int)
        self._min_similarities = np.where(is_accepted, model_similarities, -1)[self._candidates]
        self._neighbors = find_nearest_neighbors(features, candidates, _NEIGHBOR_COUNT)

    def propagate_labels(self, examples: Mapping[str, Sequence[int]]) -> dict[int, str]:
        """Suggest a class for the candidates that are similar enough to one.

        Args:
            examples: The indices of the labelled samples, by class name.

        Returns:
            The suggested class name by sample index, from the least similar sample to the most similar.
        """
        if not (examples and len(self._candidates)):
            return {}
        class_names, labels = list(examples), np.full(len(self._whitened), -1)
        for class_index, indices in enumerate(examples.values()):
            labels[list(indices)] = class_index
        means, thresholds = map(np.array, zip(*map(self._fit_class, examples.values()), strict=True))
        similarities = (self._whitened @ means.T)[self._candidates]
        nearest, similarity = similarities.argmax(1), similarities.max(1)
        is_similar = similarity > np.maximum(thresholds[nearest], self._min_similarities)
        has_neighbor = (labels[self._neighbors] == nearest[:, None]).any(1)
        rows = (row for row in np.argsort(similarity) if is_similar[row] and has_neighbor[row])
        return {int(self._candidates[row]): class_names[nearest[row]] for row in rows}

    def _fit_class(self, indices: Sequence[int]) -> tuple[np.ndarray, float]:
        """Return the unit mean of the samples at `indices`, and the minimum cosine to it for a suggestion."""
        rows = self._whitened[list(indices)]
        total = rows.sum(0)
        leave_one_out = (rows * l2_normalize(total - rows)).sum(1).mean() if len(rows) > 1 else 1.0
        return l2_normalize(total), _MIN_RELATIVE_SIMILARITY * float(leave_one_out)
