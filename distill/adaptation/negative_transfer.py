"""Detects negative transfer, an adapted model that is worse than the zero-shot teacher, without target labels."""

import math

import torch
from torch import Tensor

from kenlet.distill.config.recipe import NegativeTransferConfig


def compute_mutual_information(probabilities: Tensor) -> float:
    """Return the mutual information of sample and class in `probabilities`, as a fraction of its maximum.

    It is high if the predictions are both confident and diverse (Bridle et al., "Unsupervised classifiers, mutual
    information and 'phantom targets'", NeurIPS 1991).
    """
    information = torch.special.entr(probabilities.mean(0)).sum() - torch.special.entr(probabilities).sum(1).mean()
    return float(information) / math.log(probabilities.shape[1])


def detect_negative_transfer(
    predicted_labels: Tensor,
    target_zero_shot: Tensor,
    source_zero_shot: Tensor,
    accuracy_gain: float,
    config: NegativeTransferConfig,
) -> str | None:
    """Return the evidence of negative transfer as a message, or None if there is none.

    If a model disagrees with a fraction d of predictions, of which a fraction e is wrong, then its error is at least
    d - e. That exceeds e if d > 2e.

    Args:
        predicted_labels: The adapted model's, for the target samples.
        target_zero_shot: The zero-shot probabilities of the same samples.
        source_zero_shot: The zero-shot probabilities of the source samples.
        accuracy_gain: The labels' gain over zero-shot, on held-out source samples.
        config: The limits.
    """
    if compute_mutual_information(source_zero_shot) < config.min_mutual_information:
        return None  # zero-shot predictions are no baseline
    confidences, zero_shot_labels = target_zero_shot.max(1)
    # The teacher's own uncertainty, plus the confident errors that the labels reveal.
    zero_shot_error = 1 - float(confidences.mean()) + max(accuracy_gain, 0)
    disagreement = float((predicted_labels != zero_shot_labels).float().mean())
    if disagreement <= 2 * zero_shot_error + config.disagreement_tolerance:
        return None
    return (
        f"Negative transfer: the adapted model disagrees with zero-shot CLIP on {disagreement:.0%} of the unlabelled "
        f"images, where CLIP's estimated error is {zero_shot_error:.0%}. Check the labels of the labelled images."
    )
