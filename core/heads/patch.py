"""The one-class head: the Mahalanobis distance of each patch from the training patches at its position.

This is PaDiM (Defard et al., ICPR workshops 2021), with one covariance for all positions. That takes 20 images to
estimate, and degrades to a single Gaussian where the parts are not aligned.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from kenlet.core.heads.base import HEATMAP_NAME, GraphBuilder
from kenlet.core.model_directory.manifest import PATCH_DISTANCE

_MIN_VARIANCE = 1e-4  # of features with a mean square of 1; it bounds the distances if the images are almost identical
_MAX_REFERENCE_COUNT = 100  # of known images, and of unknown ones
_REFERENCE_PATCH_COUNT = 6


class PatchStatistics(NamedTuple):
    """The sufficient statistics of a set of images, in float64. `merge` gives those of a union.

    Attributes:
        image_count: The number of images.
        means: The mean features at each position, rows x columns x width.
        scatter: The sum of the outer products of every patch's deviation from `means`, width x width.
    """

    image_count: int
    means: np.ndarray
    scatter: np.ndarray

    @classmethod
    def from_embeddings(cls, embeddings: np.ndarray) -> "PatchStatistics":
        """Return the statistics of `embeddings`, N x rows x columns x width."""
        means = embeddings.mean(0, np.float32)
        deviations = (embeddings - means).reshape(-1, means.shape[-1])
        return cls(len(embeddings), means.astype(np.float64), (deviations.T @ deviations).astype(np.float64))

    def merge(self, other: "PatchStatistics") -> "PatchStatistics":
        """Add the images of `other` (Chan et al., "Updating formulae for computing sample variances", 1979)."""
        count, shifts = self.image_count + other.image_count, other.means - self.means
        rows = shifts.reshape(-1, shifts.shape[-1]).astype(np.float32)
        scatter = self.scatter + other.scatter + rows.T @ rows * (self.image_count * other.image_count / count)
        return PatchStatistics(count, self.means + shifts * (other.image_count / count), scatter)


class ReferenceImage(NamedTuple):
    """What the regression check needs of an image, which is not stored itself.

    Attributes:
        score: Its score outside the head's fit.
        is_known: Whether it shows the class.
        positions: The flat indices of its most distant patches.
        features: Those patches' features, as float16.
    """

    score: float
    is_known: bool
    positions: np.ndarray
    features: np.ndarray


@dataclass(frozen=True)
class PatchHead:
    """A `StoredHead` of one class. An image's score is minus the mean distance of its `top_count` farthest patches.

    Attributes:
        statistics: Of the images of the class.
        shrinkage: This fraction of the mean variance is added to every variance.
        top_count: The number of patches that determine a score.
        position_weights: At most 1 for each patch, flattened. They multiply the distances. None is 1 everywhere.
        references: Images on which a changed head is compared with this one.
    """

    statistics: PatchStatistics
    shrinkage: float
    top_count: int
    position_weights: np.ndarray | None = None
    references: Sequence[ReferenceImage] = ()

    class_count = 1
    score_name = PATCH_DISTANCE

    @property
    def embedding_shape(self) -> tuple[int, ...]:
        """The rows, columns and width of one image's embedding."""
        return self.statistics.means.shape

    @cached_property
    def _means(self) -> np.ndarray:
        return _round_to_fp16(self.statistics.means)

    @cached_property
    def _weights(self) -> np.ndarray:
        weights = np.ones(self._means[..., 0].size) if self.position_weights is None else self.position_weights
        return _round_to_fp16(weights)

    @cached_property
    def _whitening(self) -> np.ndarray:
        """The inverse Cholesky factor of the covariance."""
        count, means, scatter = self.statistics
        covariance = scatter / (max(count - 1, 1) * means[..., 0].size)
        ridge = self.shrinkage * covariance.diagonal().mean() + _MIN_VARIANCE
        return _round_to_fp16(np.linalg.inv(np.linalg.cholesky(covariance + ridge * np.eye(len(covariance)))).T)

    def __call__(self, embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the probabilities, which are all 1, and the scores of `embeddings`, N x rows x columns x width."""
        return np.ones((len(embeddings), 1), np.float32), self.pool_distances(self.compute_distances(embeddings))

    def compute_distances(self, embeddings: np.ndarray) -> np.ndarray:
        """Return the weighted distance of each patch of `embeddings`, N x patches."""
        return np.linalg.norm(self.whiten(embeddings), axis=2)

    def whiten(self, embeddings: np.ndarray) -> np.ndarray:
        """Return N x patches x width vectors whose lengths are the distances of the patches of `embeddings`."""
        deviations = (embeddings - self._means).reshape(-1, len(self._whitening))
        return (deviations @ self._whitening).reshape(len(embeddings), -1, len(self._whitening)) * self._weights[
            :, None
        ]

    def pool_distances(self, distances: np.ndarray) -> np.ndarray:
        """Return the score of each row of patch `distances`."""
        return -np.sort(distances)[..., -self.top_count :].mean(-1)

    def create_reference(
        self, embedding: np.ndarray, is_known: bool, distances: np.ndarray | None = None
    ) -> ReferenceImage:
        """Keep `is_known` and the farthest patches of one `embedding`, by `distances` or else by this head's."""
        distances = self.compute_distances(embedding[None])[0] if distances is None else distances
        positions = np.argsort(-distances).take(range(_REFERENCE_PATCH_COUNT), mode="wrap")
        features = embedding.reshape(len(distances), -1)[positions].astype(np.float16)
        return ReferenceImage(float(self.pool_distances(distances)), is_known, positions, features)

    def with_references(self, references: Sequence[ReferenceImage]) -> Self:
        """Return the head that stores the first known and unknown images among `references`."""
        by_kind = ([image for image in references if image.is_known == is_known] for is_known in (True, False))
        return replace(self, references=[image for images in by_kind for image in images[:_MAX_REFERENCE_COUNT]])

    def with_images(self, statistics: PatchStatistics) -> Self:
        """Add the images of `statistics`. Each reference's score moves as far as that of its stored patches does."""
        head = replace(self, statistics=self.statistics.merge(statistics))
        references = [
            image._replace(score=image.score + head._score_reference(image) - self._score_reference(image))
            for image in self.references
        ]
        return replace(head, references=references)

    def _score_reference(self, image: ReferenceImage) -> float:
        deviations = image.features - self._means.reshape(-1, len(self._whitening))[image.positions]
        distances = np.linalg.norm(deviations @ self._whitening, axis=1) * self._weights[image.positions]
        return float(self.pool_distances(distances))

    def build_graph(self, builder: GraphBuilder, embeddings: str) -> tuple[str, str]:
        """Add the nodes of `__call__` to `builder`, reading the tensor `embeddings`. The distances are the heatmap."""
        add_node, (rows, columns, width) = builder.add_node, self.embedding_shape
        # The weights come first: after the sum of squares, OpenVINO's fused kernel misapplies them to a batch.
        weights = self._weights.reshape(1, rows, columns, 1)
        deviations = add_node("Mul", add_node("Sub", embeddings, self._means[None]), weights)
        whitened = add_node("MatMul", add_node("Reshape", deviations, np.array([0, -1, width])), self._whitening)
        distances = add_node("Sqrt", add_node("ReduceSumSquare", whitened, np.array([2]), keepdims=1))
        heatmap = builder.rename(add_node("Reshape", distances, np.array([0, rows, columns])), HEATMAP_NAME)
        scores = self._add_pooling(builder, add_node("Reshape", heatmap, np.array([0, -1])))
        return add_node("Softmax", scores, axis=1), builder.reduce_columns("ReduceMax", scores, keepdims=0)

    def _add_pooling(self, builder: GraphBuilder, distances: str) -> str:
        """Return `pool_distances` as one column, without TopK, which LiteRT's GPU accelerator lacks.

        The mean of the k largest x is the minimum of t + sum(max(x - t, 0)) / k over t (Ogryczak and Tamir,
        "Minimizing the sum of the k largest functions in linear time", 2003). It is reached at the k-th largest x,
        which is one of the k largest distinct values, however many ties there are.
        """
        add_node, remaining, candidates = builder.add_node, distances, []
        for _ in range(self.top_count):
            level = builder.reduce_columns("ReduceMax", remaining)
            excess = builder.reduce_columns("ReduceSum", add_node("Relu", add_node("Sub", distances, level)))
            candidates.append(builder.add_weighted_sum((-1, level), (-1 / self.top_count, excess)))
            remaining = add_node("Where", add_node("GreaterOrEqual", remaining, level), 0.0, remaining)
        return builder.reduce_columns("ReduceMax", add_node("Concat", *candidates, axis=1))

    def save(self, path: Path) -> None:
        """Write the head to the NumPy archive `path`. Its keys belong to the file format."""
        count, means, scatter = self.statistics
        arrays: dict[str, Any] = {
            f"reference_{field}": np.array([getattr(image, field) for image in self.references])
            for field in ReferenceImage._fields
        }
        arrays |= {"image_count": count, "means": means.astype(np.float32), "scatter": scatter.astype(np.float32)}
        np.savez(path, **arrays, position_weights=self._weights, shrinkage=self.shrinkage, top_count=self.top_count)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the head that `save` wrote to `path`."""
        with np.load(path) as archive:
            means, scatter = (archive[key].astype(np.float64) for key in ("means", "scatter"))
            references = map(ReferenceImage, *(archive[f"reference_{field}"] for field in ReferenceImage._fields))
            statistics = PatchStatistics(int(archive["image_count"]), means, scatter)
            shrinkage, top_count = float(archive["shrinkage"]), int(archive["top_count"])
            return cls(statistics, shrinkage, top_count, archive["position_weights"], list(references))


def _round_to_fp16(array: np.ndarray) -> np.ndarray:
    """The graph stores its large constants in fp16, and must reproduce the scores that set the threshold."""
    return array.astype(np.float16).astype(np.float32)
