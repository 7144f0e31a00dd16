"""Batch samplers. All batches of a run are drawn at once, so that a resumed run sees the same batches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kenlet.core.data.samples import Sample
from kenlet.distill.config.recipe import SamplerConfig

TARGET_DOMAIN = -1  # the domain index of images from the deployment environment


def sample_per_domain_batches(
    samples: Sequence[Sample], step_count: int, domain_batch_size: int, rng: np.random.Generator
) -> np.ndarray:
    """Return indices into `samples` for `step_count` batches with `domain_batch_size` images of each domain.

    These are the batches of SCI-PD (Chen et al., CVPR 2024). `rng` is the only source of randomness.
    """
    domains = np.array([sample.domain for sample in samples])
    masks = (1.0 * (domains == domain) for domain in np.unique(domains))
    return np.hstack([sample_systematically(mask, step_count, domain_batch_size, rng) for mask in masks])


def sample_balanced_batches(
    samples: Sequence[Sample], step_count: int, batch_size: int, rng: np.random.Generator, config: SamplerConfig
) -> np.ndarray:
    """Return `step_count` x `batch_size` indices into `samples`, drawn with `rng` by the weights of `config`.

    Unlabelled samples fill up to half of each batch.
    """
    group_sizes = Counter((sample.domain, sample.label) for sample in samples)
    domain_weights = np.array(
        [config.target_domain_weight if sample.domain == TARGET_DOMAIN else 1 for sample in samples]
    )
    weights = domain_weights * [
        group_sizes[sample.domain, sample.label] ** config.class_size_exponent for sample in samples
    ]
    is_labeled = np.array([sample.label >= 0 for sample in samples])
    proportional_count = batch_size * domain_weights[~is_labeled].sum() / domain_weights[is_labeled].sum()
    unlabeled_count = min(batch_size // 2, int(np.ceil(proportional_count)))
    batches = sample_systematically(weights * is_labeled, step_count, batch_size - unlabeled_count, rng)
    if not unlabeled_count:
        return batches
    return np.hstack([batches, sample_systematically(weights * ~is_labeled, step_count, unlabeled_count, rng)])


def sample_systematically(
    weights: np.ndarray, step_count: int, batch_size: int, rng: np.random.Generator
) -> np.ndarray:
    """Return `step_count` x `batch_size` indices, drawn with `rng` by systematic sampling (Madow, 1949).

    Each index's count is within one of its proportion of `weights`. Independent draws would miss many images in a
    short run.
    """
    order, draw_count = rng.permutation(len(weights)), step_count * batch_size
    positions = (np.arange(draw_count) + rng.random()) / draw_count * weights.sum()
    indices = order[np.cumsum(weights[order]).searchsorted(positions, side="right")]
    return rng.permutation(indices).reshape(step_count, batch_size)
