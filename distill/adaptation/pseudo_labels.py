"""Adapts the teacher to the target domain in its embedding space, and pseudo-labels the target samples."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from kenlet.distill.config.recipe import AdaptationConfig
from kenlet.distill.models.heads import NegativeLabelHead

_BLOCK_ROW_COUNT = 1024  # bounds the similarity matrix's memory


class PseudoLabels(NamedTuple):
    """Each target sample's class `probabilities`, and whether it `is_known`."""

    probabilities: Tensor
    is_known: Tensor


def compute_pseudo_labels(
    probe: NegativeLabelHead,
    zero_shot_weights: Tensor,
    zero_shot_reliability: float,
    source: Tensor,
    source_labels: Tensor,
    target: Tensor,
    train_count: int,
    config: AdaptationConfig,
) -> PseudoLabels:
    """Pseudo-label `target`, after subtracting the domain offset and smoothing over nearest neighbours.

    Args:
        probe: The teacher's linear probe on the source domain.
        zero_shot_weights: The class text embeddings, multiplied by the teacher's logit scale.
        zero_shot_reliability: The weight of their logits relative to the probe's, from 0 to 1.
        source: The teacher's embeddings of the source samples.
        source_labels: Their labels.
        target: The teacher's embeddings of the target samples.
        train_count: Only this many leading rows of `target` influence other rows, so the rest can set a threshold.
        config: The thresholds and smoothing weights.
    """
    neighbors = _find_neighbors(target, train_count, config)
    threshold = min(config.unknown_threshold, float(probe(source)[1].median()) - config.source_margin)
    is_known = _propagate(probe(target)[1], neighbors, config.score_smoothing, config.round_count) > threshold

    zero_shot_logits = zero_shot_reliability * (target @ zero_shot_weights.T)
    membership = F.one_hot(source_labels, len(zero_shot_weights)).float()
    source_means = membership.T @ source / membership.sum(0).clamp(min=1)[:, None]

    def compute_probabilities(domain_offset: Tensor) -> Tensor:
        return ((probe(target - domain_offset)[0] + zero_shot_logits) / (1 + zero_shot_reliability)).softmax(1)

    # The offset is the mean of the per-class differences between the domains, so the class priors do not affect it.
    domain_offset = torch.zeros_like(target[0])
    for _ in range(config.round_count):
        responsibilities = (compute_probabilities(domain_offset) * is_known[:, None])[:train_count]
        counts = responsibilities.sum(0)
        differences = responsibilities.T @ target[:train_count] / counts.clamp(min=1e-6)[:, None] - source_means
        class_weights = counts / (counts + config.offset_prior_count) * membership.any(0)
        domain_offset = class_weights @ differences / class_weights.sum().clamp(min=1e-6)
    probabilities = compute_probabilities(domain_offset)
    return PseudoLabels(_propagate(probabilities, neighbors, config.class_smoothing, config.round_count), is_known)


def _find_neighbors(embeddings: Tensor, train_count: int, config: AdaptationConfig) -> Tensor:
    """Return the indices of each row's nearest neighbours among the first `train_count` rows, itself included."""
    centered = F.normalize(embeddings - embeddings[:train_count].mean(0), dim=1)
    count = 1 + min(config.neighbor_count, max(1, train_count // config.samples_per_neighbor))
    blocks = centered.split(_BLOCK_ROW_COUNT)
    return torch.cat([(block @ centered[:train_count].T).topk(count).indices for block in blocks])


def _propagate(values: Tensor, neighbors: Tensor, neighbor_weight: float, round_count: int) -> Tensor:
    """Label propagation (Zhou et al., "Learning with local and global consistency", NeurIPS 2003)."""
    smoothed = values
    for _ in range(round_count):
        smoothed = values.lerp(smoothed[neighbors].mean(1), neighbor_weight)
    return smoothed
