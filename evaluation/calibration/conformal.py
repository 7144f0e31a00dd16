"""The conformal threshold, which accepts a given fraction of known samples."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from kenlet.core.data.samples import Sample, get_labels, sort_by_hash
from kenlet.core.images import Preprocessing
from kenlet.core.images.cache import ImageCache
from kenlet.core.model_directory.manifest import Threshold
from kenlet.runtime.backends.engine import Engine, Outputs, run_samples

_MAX_SHIFTED_SAMPLES = 250
_MAX_GROUP_WEIGHT = 5  # in samples, so that one long burst of frames cannot determine the threshold


@dataclass(frozen=True)
class ThresholdRule:
    """Computes the threshold of any compiled variant of a model from the same samples.

    Attributes:
        samples: Labelled samples that did not train the backbone. Those labelled UNKNOWN do not affect the threshold.
        preprocessing: The model's preprocessing.
        keep: The fraction of known samples to accept.
        source: Describes `samples` in the manifest.
        shift: Whether to lower the threshold until it also accepts `keep` of style-shifted copies.
        estimated: Whether the labels are pseudo-labels, which makes the coverage an estimate.
        optimism: See `subtract_optimism`.
        cache: Holds decoded images between runs.
    """

    samples: Sequence[Sample]
    preprocessing: Preprocessing
    keep: float
    source: str
    shift: bool
    estimated: bool = False
    optimism: Mapping[str, float] = field(default_factory=dict)
    cache: ImageCache | None = None

    def compute_threshold(self, engine: Engine, description: str) -> tuple[Threshold, Outputs]:
        """Score the samples and compute the threshold.

        Args:
            engine: The compiled model.
            description: The label of the progress bar.

        Returns:
            The threshold, and the samples' outputs at it, with out-of-fold scores.
        """
        outputs = self._run_samples(engine, self.samples, description)
        threshold = self.fit_threshold(outputs.score, self.samples)
        if self.shift:
            known_samples = sort_by_hash(sample for sample in self.samples if sample.label >= 0)[:_MAX_SHIFTED_SAMPLES]
            shifted_outputs = self._run_samples(engine, known_samples, "Scoring shifted copies", shift=True)
            shifted_threshold = self.fit_threshold(shifted_outputs.score, known_samples)
            threshold = replace(threshold, value=min(threshold.value, shifted_threshold.value), shifted=True)
        if self.estimated:
            threshold = replace(threshold, rule="estimate")
        return threshold, outputs.apply_threshold(threshold.value)

    def _run_samples(self, engine: Engine, samples: Sequence[Sample], description: str, shift: bool = False) -> Outputs:
        outputs = run_samples(engine, samples, self.preprocessing, description, shift, self.cache)
        return subtract_optimism(outputs, samples, self.optimism)

    def fit_threshold(self, scores: np.ndarray, samples: Sequence[Sample]) -> Threshold:
        """Return the conformal threshold of the known ones among `samples`, given their out-of-fold `scores`."""
        is_known, groups = get_labels(samples) >= 0, np.array(get_group_ids(samples))
        return compute_conformal_threshold(scores[is_known], self.keep, self.source, groups[is_known])


def subtract_optimism(outputs: Outputs, samples: Sequence[Sample], optimism: Mapping[str, float]) -> Outputs:
    """Return `outputs` with the scores that `samples` would have had outside the head's fit.

    `optimism` maps the key of each sample that was in the fit to its in-sample score minus its out-of-fold score.
    """
    corrections = np.array([optimism.get(sample.key, 0) for sample in samples], np.float32)
    return outputs._replace(score=outputs.score - corrections)


def get_group_ids(samples: Iterable[Sample]) -> list[str]:
    """Return the near-duplicate group of each of `samples`. A sample without one is grouped by its file."""
    return [sample.sha256 if sample.group is None else sample.group for sample in samples]


def compute_conformal_threshold(
    scores: np.ndarray, keep: float, source: str, groups: ArrayLike | None = None
) -> Threshold:
    """Return the k-th lowest of n scores, k = floor((n + 1)(1 - keep)). It accepts 1 - k / (n + 1) of new samples.

    Near duplicates are not independent, so n counts groups, and the samples of a group share one unit of rank (Lee,
    Barber and Willett, "Distribution-free inference with hierarchical data", 2023). Groups are formed by similarity,
    so outliers tend to be singletons, which that rule overweights. It is therefore also applied with each group
    weighted by its size, and the higher threshold is returned.

    Args:
        scores: The scores of known samples.
        keep: The fraction to accept. With too few groups k is 1, and `Threshold.promised` is below `keep`.
        source: Describes the samples in the manifest.
        groups: The near-duplicate group of each sample. By default the samples are independent.
    """
    group_indices, group_sizes = index_groups(groups, len(scores))
    order, group_count = np.argsort(scores), len(group_sizes)

    def find_quantile(group_weights: np.ndarray) -> tuple[int, float]:
        weights = (group_weights / group_weights.mean() / group_sizes)[group_indices[order]]
        ranks = 1 + weights.cumsum() - weights
        index = max(0, int((ranks <= (group_count + 1) * (1 - keep) + 1e-9).sum()) - 1)
        return index, float(ranks[index])

    index, rank = max(find_quantile(np.ones(group_count)), find_quantile(group_sizes.clip(max=_MAX_GROUP_WEIGHT)))
    score = float(scores[order[index]])
    # The margin keeps that sample accepted when another batch size rounds its score differently.
    value = float(np.float32(score - 1e-5 * max(1, abs(score))))
    coverage, interval = 1 - rank / (group_count + 1), compute_coverage_interval(group_count, rank)
    return Threshold(value, "conformal", source, len(scores), keep, coverage, interval, scenes=group_count)


def index_groups(groups: ArrayLike | None, sample_count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each sample's group index and each group's size. Without `groups`, all `sample_count` are singletons."""
    group_ids = np.arange(sample_count) if groups is None else np.asarray(groups)
    return np.unique(group_ids, return_inverse=True, return_counts=True)[1:]


def compute_coverage_interval(group_count: int, rank: float) -> tuple[float, float]:
    """Return the 90% interval of the fraction accepted by the score at `rank` (k) among `group_count` (n).

    That fraction follows Beta(n + 1 - k, k) (Vovk, "Conditional validity of inductive conformal predictors", 2012).
    """
    fractions = np.linspace(0, 1, 10_001)[1:-1]
    log_density = (group_count - rank) * np.log(fractions) + (rank - 1) * np.log1p(-fractions)
    cumulative = np.exp(log_density - log_density.max()).cumsum()
    low, high = fractions[cumulative.searchsorted([0.05 * cumulative[-1], 0.95 * cumulative[-1]])].round(4).tolist()
    return low, high
