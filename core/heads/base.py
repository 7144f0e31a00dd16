"""The interface of a head, and of the builder through which it writes itself into a graph."""

from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np

HEATMAP_NAME = "heatmap"  # the tensor of a one-class model's patch distances, N x rows x columns


class GraphBuilder(Protocol):
    """Appends ONNX nodes to a graph. Tensors are identified by name, and each method returns its output's name."""

    def add_node(self, op_type: str, *inputs: str | np.ndarray | float, **attributes: Any) -> str:
        """Add an `op_type` node with `attributes`. `inputs` that are not tensor names become constants."""

    def add_constant(self, value: np.ndarray | float) -> str:
        """Add `value` as a constant that several nodes can read."""

    def rename(self, tensor: str, name: str) -> str:
        """Give `tensor`, which no node reads yet, the `name` under which an engine can expose it."""

    def reduce_columns(self, op_type: str, tensor: str, keepdims: int = 1) -> str:
        """Apply the reduction `op_type` to axis 1 of `tensor`, with ONNX's `keepdims`."""

    def slice_columns(self, tensor: str, start: int, stop: int) -> str:
        """Return `tensor[:, start:stop]`."""

    def add_logsumexp(self, logits: str) -> str:
        """Return the log-sum-exp of each row of `logits`, as one column."""

    def add_linear(self, tensor: str, weights: np.ndarray, biases: np.ndarray) -> str:
        """Return `tensor @ weights.T + biases`."""

    def add_weighted_sum(self, *terms: tuple[float, str]) -> str:
        """Return the sum of the (weight, tensor) `terms`. Terms of weight 0 are omitted."""


class Head(Protocol):
    """Maps embeddings to class probabilities and scores, in NumPy and as graph nodes."""

    @property
    def class_count(self) -> int:
        """The number of columns of the probabilities."""

    @property
    def score_name(self) -> str:
        """The value of the manifest's `score` field."""

    def __call__(self, embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the probabilities (N x `class_count`) and the scores (N) of `embeddings`."""

    def build_graph(self, builder: GraphBuilder, embeddings: str) -> tuple[str, str]:
        """Add the nodes of `__call__` to `builder`, reading the tensor `embeddings`. Return the outputs' names."""


class StoredHead(Head, Protocol):
    """A head that a model directory also stores apart from the graph."""

    @property
    def embedding_shape(self) -> tuple[int, ...]:
        """The shape of one image's embedding."""

    def save(self, path: Path) -> None:
        """Write the head to `path`, a NumPy archive without pickles."""

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the head that `save` wrote to `path`."""
