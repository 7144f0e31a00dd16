"""The default head: class-conditional Gaussians with a shared covariance, combined with negative labels."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from kenlet.core.heads.base import GraphBuilder
from kenlet.core.heads.linear_algebra import logsumexp, softmax
from kenlet.core.heads.negative_labels import NegativeLabels
from kenlet.core.heads.whitening import Whitening
from kenlet.core.model_directory.manifest import DISTANCE_AND_LABELS, NEGATIVE_LABEL_ODDS

_UNKNOWN_PENALTY = 3.0  # the weight in the score of log P(not an unknown cluster)
_MIN_SQUARED_NORM = 1e-12  # rounding may leave the graph a norm of 0
_MAX_NOISE_FRACTION = 0.5  # of a mean's squared norm that may be attributed to sampling noise


class Signals(NamedTuple):
    """Three measures of how well each sample fits each row of the statistics, N x rows. Higher is better.

    Attributes:
        cosine: The cosine similarity to the row's mean, after whitening.
        negative_mahalanobis: Minus the Mahalanobis distance to that mean (Lee et al., NeurIPS 2018).
        negative_label_logit: The log odds of the row against the negative labels.
    """

    cosine: np.ndarray
    negative_mahalanobis: np.ndarray
    negative_label_logit: np.ndarray

    @classmethod
    def from_products(
        cls, products: np.ndarray, norms: np.ndarray, mean_norms: np.ndarray, negative_label_logit: np.ndarray
    ) -> Self:
        """Build the signals from the whitened samples' `norms` and inner `products` with means of `mean_norms`."""
        squared_distances = (norms**2 - 2 * products + mean_norms**2).clip(0)
        return cls(products / (norms * mean_norms), -np.sqrt(squared_distances), negative_label_logit)


class SignalWeights(NamedTuple):
    """The coefficients that turn `Signals` into class logits and into the score.

    Attributes:
        logit_cosine: The weight of `cosine` in the logits.
        logit_negative_label: The weight of `negative_label_logit` in the logits.
        cosine: The weight of that signal in the score.
        negative_mahalanobis: The weight of that signal in the score.
        negative_label_logit: The weight of that signal in the score.
        offset: Added to the score.
        mean_negative_label_logit: That signal's mean over known samples. It is used only to explain a rejection.
    """

    logit_cosine: float = 1
    logit_negative_label: float = 0
    cosine: float = 0
    negative_mahalanobis: float = 0
    negative_label_logit: float = 0
    offset: float = 0
    mean_negative_label_logit: float = 0

    def compute_weighted_sum(self, signals: Signals) -> np.ndarray:
        """Return the contribution of `signals` to the score, without `offset`."""
        return (
            self.cosine * signals.cosine
            + self.negative_mahalanobis * signals.negative_mahalanobis
            + self.negative_label_logit * signals.negative_label_logit
        )


class ClassStatistics(NamedTuple):
    """One row for each class, followed by one for each cluster of unknown examples.

    Attributes:
        counts: The effective number of samples in each mean.
        means: The mean embeddings.
        linear_weights: With `linear_biases`, each row's logit on the scale of the negative labels' logits.
        linear_biases: One bias per row.
        offsets: Added to each row's score. Nonzero only for a taught class of unusually high variance.
    """

    counts: np.ndarray
    means: np.ndarray
    linear_weights: np.ndarray
    linear_biases: np.ndarray
    offsets: np.ndarray

    @classmethod
    def from_means(cls, counts: np.ndarray, means: np.ndarray, negative_labels: NegativeLabels) -> Self:
        """Build the rows of `means` of `counts` samples, with linear weights that KL-match `negative_labels`."""
        return cls(counts, means, *negative_labels.fit_kl_matching(means), np.zeros(len(means), np.float32))

    def select_rows(self, index: slice | np.ndarray) -> "ClassStatistics":
        """Return the rows at `index`."""
        return ClassStatistics(*(array[index] for array in self))

    def append_rows(self, other: "ClassStatistics") -> "ClassStatistics":
        """Return these rows followed by those of `other`."""
        return ClassStatistics(*map(np.concatenate, zip(self, other, strict=True)))


# Each key of head.npz, and the field that it fills. The keys belong to the file format: never rename one.
STATISTICS_KEYS = {
    "statistics.counts": "counts",
    "statistics.means": "means",
    "statistics.word_rows": "linear_weights",
    "statistics.word_biases": "linear_biases",
    "statistics.offsets": "offsets",
}
_WHITENING_KEYS = {
    "whitening.centre": "center",
    "whitening.axes": "axes",
    "whitening.cuts": "shrink_factors",
    "whitening.spread": "within_class_variance",
}
_NEGATIVE_LABEL_KEYS = {
    "negative_labels.names": "names",
    "negative_labels.rows": "weights",
    "negative_labels.biases": "biases",
}
_WEIGHT_KEYS = {
    "weights.logit_cosine": "logit_cosine",
    "weights.logit_words": "logit_negative_label",
    "weights.cosine": "cosine",
    "weights.nearness": "negative_mahalanobis",
    "weights.words": "negative_label_logit",
    "weights.offset": "offset",
    "weights.usual_words": "mean_negative_label_logit",
}
_CLASS_COUNT_KEY = "classes"


@dataclass(frozen=True)
class GaussianHead:
    """A `StoredHead` that is fitted in closed form, so that a device can update it.

    Attributes:
        class_count: The number of leading rows of `statistics` that are classes. The rest are unknown clusters.
        statistics: The rows.
        whitening: The shared covariance.
        negative_labels: The text labels that the rows compete with.
        weights: How the signals are combined.
    """

    class_count: int
    statistics: ClassStatistics
    whitening: Whitening
    negative_labels: NegativeLabels
    weights: SignalWeights

    @property
    def row_count(self) -> int:
        """The number of classes and unknown clusters."""
        return len(self.statistics.means)

    @property
    def is_linear(self) -> bool:
        """Whether the linear rows classify, in place of the distances to the means."""
        return bool(self.weights.logit_negative_label)

    @property
    def embedding_shape(self) -> tuple[int, ...]:
        """The shape of one image's embedding."""
        return self.whitening.center.shape

    @property
    def score_name(self) -> str:
        """The value of the manifest's `score` field."""
        return NEGATIVE_LABEL_ODDS if self.is_linear else DISTANCE_AND_LABELS

    @property
    def score_offsets(self) -> np.ndarray:
        """The constant term of each class's score."""
        return self.weights.offset + self.statistics.offsets[: self.class_count]

    def with_linear_classifier(self, weights: np.ndarray, biases: np.ndarray) -> Self:
        """Return a head that classifies and scores by trained linear rows alone. It keeps the means for `teach`.

        Args:
            weights: Classes x the width of the text-aligned segment, on the scale of the negative labels' weights.
            biases: One bias per class.
        """
        return replace(
            self,
            statistics=self.statistics._replace(linear_weights=weights, linear_biases=biases),
            weights=SignalWeights(logit_cosine=0, logit_negative_label=1, negative_label_logit=1),
        )

    def __call__(self, embeddings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the probabilities and the scores of `embeddings`."""
        logits, scores = self.combine_signals(self.compute_signals(embeddings))
        return softmax(logits), scores.max(1)

    def compute_signals(self, embeddings: np.ndarray) -> Signals:
        """Return the signals of `embeddings` for every row."""
        whitened, (means, mean_norms) = self.whitening(embeddings), self.compute_whitened_means()
        norms, products = np.linalg.norm(whitened, axis=1, keepdims=True), whitened @ means.T
        text_aligned = self.negative_labels.select_text_aligned(embeddings)
        linear_logits = text_aligned @ self.statistics.linear_weights.T + self.statistics.linear_biases
        normalizers = logsumexp(self.negative_labels.compute_logits(embeddings))
        return Signals.from_products(products, norms, mean_norms, linear_logits - normalizers)

    def combine_signals(self, signals: Signals) -> tuple[np.ndarray, np.ndarray]:
        """Return each class's logit, and each sample's score as that class, from `signals`. Both are N x classes."""
        weights, classes = self.weights, slice(self.class_count)
        logits = weights.logit_cosine * signals.cosine + weights.logit_negative_label * signals.negative_label_logit
        penalty = _UNKNOWN_PENALTY * (logsumexp(logits[:, classes]) - logsumexp(logits))
        return logits[:, classes], weights.compute_weighted_sum(signals)[:, classes] + self.score_offsets + penalty

    def compute_whitened_means(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the whitened means and their debiased norms.

        Sampling noise adds `within_class_variance / count` to the expected squared norm of a mean.
        """
        means = self.whitening(self.statistics.means)
        squared_norms = (means**2).sum(1) + 1e-12
        noise = self.whitening.within_class_variance / self.statistics.counts.clip(1)
        return means, np.sqrt(squared_norms - np.minimum(noise, _MAX_NOISE_FRACTION * squared_norms)).astype(np.float32)

    def build_graph(self, builder: GraphBuilder, embeddings: str) -> tuple[str, str]:
        """Add the nodes of `__call__` to `builder`, reading the tensor `embeddings`."""
        weights, add_node = self.weights, builder.add_node
        cosine, negative_mahalanobis, negative_label_logit = self._build_signal_nodes(builder, embeddings)
        row_logits = builder.add_weighted_sum(
            (weights.logit_cosine, cosine), (weights.logit_negative_label, negative_label_logit)
        )
        logits = builder.slice_columns(row_logits, 0, self.class_count)
        scores = builder.add_weighted_sum(
            (weights.cosine, cosine),
            (weights.negative_mahalanobis, negative_mahalanobis),
            (weights.negative_label_logit, negative_label_logit),
        )
        scores = add_node("Add", builder.slice_columns(scores, 0, self.class_count), self.score_offsets)
        if self.row_count > self.class_count:
            log_known = add_node("Sub", builder.add_logsumexp(logits), builder.add_logsumexp(row_logits))
            scores = add_node("Add", scores, add_node("Mul", log_known, _UNKNOWN_PENALTY))
        return add_node("Softmax", logits, axis=1), builder.reduce_columns("ReduceMax", scores, keepdims=0)

    def _build_signal_nodes(self, builder: GraphBuilder, embeddings: str) -> tuple[str, str, str]:
        """Add the nodes of `compute_signals`."""
        whitening, labels, add_node = self.whitening, self.negative_labels, builder.add_node
        means, mean_norms = self.compute_whitened_means()
        # The whitening is symmetric, so it moves into the constants, and the graph reads its axes only once.
        centered = add_node("Sub", embeddings, whitening.center)
        products = add_node("MatMul", centered, whitening.shrink_axes(means).T)
        removed_fractions = np.sqrt(1 - (1 - whitening.shrink_factors) ** 2)
        removed = add_node("Mul", add_node("MatMul", centered, whitening.axes), removed_fractions)
        squared_norms = add_node("Sub", *(builder.reduce_columns("ReduceSumSquare", x) for x in (centered, removed)))
        norms = add_node("Sqrt", add_node("Add", add_node("Relu", squared_norms), _MIN_SQUARED_NORM))
        cosine = add_node("Div", products, add_node("Mul", norms, mean_norms))
        squared_distances = add_node(
            "Add", add_node("Sub", squared_norms, add_node("Mul", products, 2.0)), mean_norms**2
        )
        negative_mahalanobis = add_node("Neg", add_node("Sqrt", add_node("Relu", squared_distances)))

        columns = labels.get_text_aligned_slice(len(whitening.center))
        text_aligned = builder.slice_columns(embeddings, columns.start, columns.stop)
        normalizer = builder.add_logsumexp(builder.add_linear(text_aligned, labels.weights, labels.biases))
        linear_logits = builder.add_linear(text_aligned, self.statistics.linear_weights, self.statistics.linear_biases)
        return cosine, negative_mahalanobis, add_node("Sub", linear_logits, normalizer)

    def save(self, path: Path) -> None:
        """Write the head to the NumPy archive `path`."""
        arrays: dict[str, Any] = {_CLASS_COUNT_KEY: self.class_count}
        for component, keys in (
            (self.statistics, STATISTICS_KEYS),
            (self.whitening, _WHITENING_KEYS),
            (self.negative_labels, _NEGATIVE_LABEL_KEYS),
            (self.weights, _WEIGHT_KEYS),
        ):
            arrays |= {key: getattr(component, field) for key, field in keys.items()}
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the head that `save` wrote to `path`."""
        with np.load(path) as archive:
            arrays = {key: array if array.ndim else array.item() for key, array in archive.items()}

        def read_fields(keys: dict[str, str]) -> dict[str, Any]:
            return {field: arrays[key] for key, field in keys.items()}

        return cls(
            arrays[_CLASS_COUNT_KEY],
            ClassStatistics(**read_fields(STATISTICS_KEYS)),
            Whitening(**read_fields(_WHITENING_KEYS)),
            NegativeLabels(**read_fields(_NEGATIVE_LABEL_KEYS)),
            SignalWeights(**read_fields(_WEIGHT_KEYS)),
        )
