"""The formulas of self-knowledge distillation (SKD; Westfechtel et al.), as used for its published tables."""

import torch
import torch.nn.functional as F
from scipy.optimize import brentq
from torch import Tensor, nn

from kenlet.distill.config.recipe import DiscriminatorConfig

_MIN_SCALE, _MAX_SCALE = 1e-3, 1e4


def fit_sharpening_scale(source_logits: Tensor, target_logits: Tensor, sharpness: float) -> float:
    """Return the scale s at which max(softmax(s * logits)) has the mean `sharpness`.

    `source_logits` and `target_logits` each have half of the weight.
    """

    def compute_residual(scale: float) -> float:
        means = (float((scale * logits).softmax(1).amax(1).mean()) for logits in (source_logits, target_logits))
        return sum(means) / 2 - sharpness

    has_root = compute_residual(_MAX_SCALE) > 0  # no scale sharpens tied logits
    return brentq(compute_residual, _MIN_SCALE, _MAX_SCALE) if has_root else _MAX_SCALE


def compute_distillation_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Return KL(`targets` || softmax(`logits`)), averaged over the batch and the classes."""
    return F.kl_div(logits.log_softmax(1), targets, reduction="none").mean()


def build_discriminator(feature_count: int, class_count: int, config: DiscriminatorConfig) -> nn.Module:
    """Build CDAN's domain discriminator of `config`, an MLP with `feature_count` x `class_count` inputs."""
    input_widths = (feature_count * class_count, config.width)
    hidden = [(nn.Linear(width, config.width), nn.ReLU(), nn.Dropout(config.dropout)) for width in input_widths]
    return nn.Sequential(*hidden[0], *hidden[1], nn.Linear(config.width, 1))


def compute_adversarial_loss(discriminator: nn.Module, features: Tensor, logits: Tensor) -> Tensor:
    """Return the CDAN loss with entropy conditioning (Long et al., NeurIPS 2018).

    Args:
        discriminator: Predicts the domain from the outer product of the probabilities and the features.
        features: The source half of a batch, then the target half. Their gradient is reversed.
        logits: Class logits of the same images. Each image has the weight 1 + exp(-entropy).
    """
    probabilities = logits.detach().softmax(1)
    reversed_features = 2 * features.detach() - features
    domain_logits = discriminator((probabilities[:, :, None] * reversed_features[:, None]).flatten(1)).view(2, -1)
    weights = (1 + (-torch.special.entr(probabilities).sum(1)).exp()).view(2, -1)
    losses = F.softplus(torch.stack([-domain_logits[0], domain_logits[1]]))
    return ((weights * losses).sum(1) / weights.sum(1)).mean()


def select_source_expansion(
    previous_probabilities: Tensor, teacher_probabilities: Tensor, run_index: int, run_count: int
) -> tuple[Tensor, Tensor]:
    """Return the indices and pseudo-labels of the target images that gradual source expansion adds.

    They are the most confident `run_index` / `run_count` of the images, by the score
    `previous_probabilities` + `teacher_probabilities` / 2 ** `run_index`.
    """
    confidence, labels = (previous_probabilities + teacher_probabilities / 2**run_index).max(1)
    indices = confidence.argsort(descending=True, stable=True)[: len(labels) * run_index // run_count]
    return indices, labels[indices]
