"""The head of the reference methods: a linear classifier, scored by its maximum softmax probability."""

from typing import NamedTuple

import numpy as np

from kenlet.core.heads.base import GraphBuilder
from kenlet.core.heads.linear_algebra import softmax
from kenlet.core.model_directory.manifest import MAX_SOFTMAX


class SoftmaxHead(NamedTuple):
    """A `Head` whose score is the maximum softmax probability (Hendrycks and Gimpel, ICLR 2017).

    Attributes:
        weights: The classifier's weights, classes x embedding width.
        biases: One bias per class.
        rectify: Whether a ReLU precedes the classifier.
    """

    weights: np.ndarray
    biases: np.ndarray
    rectify: bool

    @property
    def class_count(self) -> int:
        """The number of classes."""
        return len(self.biases)

    @property
    def score_name(self) -> str:
        """The value of the manifest's `score` field."""
        return MAX_SOFTMAX

    def __call__(self, embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the probabilities and the scores of `embeddings`."""
        probabilities = softmax((embeddings.clip(0) if self.rectify else embeddings) @ self.weights.T + self.biases)
        return probabilities, probabilities.max(1)

    def build_graph(self, builder: GraphBuilder, embeddings: str) -> tuple[str, str]:
        """Add the nodes of `__call__` to `builder`, reading the tensor `embeddings`."""
        inputs = builder.add_node("Relu", embeddings) if self.rectify else embeddings
        probabilities = builder.add_node("Softmax", builder.add_linear(inputs, self.weights, self.biases), axis=1)
        return probabilities, builder.reduce_columns("ReduceMax", probabilities, keepdims=0)
