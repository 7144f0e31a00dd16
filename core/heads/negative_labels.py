"""Text labels of objects outside the classes (Jiang et al., "Negative label guided OOD detection", ICLR 2024)."""

from typing import NamedTuple, Self

import numpy as np

from kenlet.core.heads.embedding_layout import EmbeddingLayout
from kenlet.core.heads.linear_algebra import logsumexp, softmax


class NegativeLabels(NamedTuple):
    """A linear classifier over the text-aligned segment of an embedding.

    Attributes:
        names: The text of each label.
        weights: Labels x the teacher's embedding width, already multiplied by the teacher's logit scale.
        biases: One bias per label.
    """

    names: np.ndarray
    weights: np.ndarray
    biases: np.ndarray

    @classmethod
    def create_empty(cls) -> Self:
        """Return one label with a constant logit, for a head that does not use the negative labels."""
        return cls(np.array([""]), np.zeros((1, 1), np.float32), np.zeros(1, np.float32))

    def get_text_aligned_slice(self, embedding_width: int) -> slice:
        """Return the columns that the labels read in an embedding of `embedding_width` columns."""
        columns = EmbeddingLayout.from_widths(embedding_width, self.weights.shape[1]).text_aligned
        assert columns is not None  # the weights have at least one column
        return columns

    def select_text_aligned(self, embeddings: np.ndarray) -> np.ndarray:
        """Return the text-aligned segment of `embeddings`."""
        return embeddings[:, self.get_text_aligned_slice(embeddings.shape[1])]

    def compute_logits(self, embeddings: np.ndarray) -> np.ndarray:
        """Return each label's logit for the full-width `embeddings`."""
        return self.select_text_aligned(embeddings) @ self.weights.T + self.biases

    def fit_kl_matching(self, means: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Express KL matching (Hendrycks et al., "Scaling out-of-distribution detection", ICML 2022) as linear rows.

        It compares a sample's distribution over the labels with that of a class mean. A label that names the class
        therefore raises the class's score.

        Args:
            means: The mean embedding of each class.

        Returns:
            Weights and biases whose logit, minus the labels' log-sum-exp, equals -KL(class mean || sample).
        """
        logits = self.compute_logits(means)
        weights = softmax(logits) @ self.weights
        return weights, logsumexp(logits)[:, 0] - (weights * self.select_text_aligned(means)).sum(1)
