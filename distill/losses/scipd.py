"""The three perturbations of SCI-PD (Chen et al., "PracticalDG", CVPR 2024), as used for its published tables."""

import torch
import torch.nn.functional as F
from torch import Tensor

from kenlet.distill.config.recipe import Perturbations


def perturb_scores(probabilities: Tensor, labels: Tensor, tau: float) -> Tensor:
    """Apply score perturbation to the teacher's `probabilities` p.

    Returns:
        softmax((p + max(p) * onehot(`labels`)) / `tau`) where the teacher is wrong, and p where it is correct.
    """
    max_probabilities, predicted_labels = probabilities.max(1, keepdim=True)
    corrected = ((probabilities + max_probabilities * F.one_hot(labels, probabilities.shape[1])) / tau).softmax(1)
    return torch.where(predicted_labels == labels[:, None], probabilities, corrected)


def compute_instance_weights(probabilities: Tensor, alpha: float) -> Tensor:
    """Return the weights of instance perturbation: (1 / max(`probabilities`)) ** `alpha`."""
    return probabilities.amax(1) ** -alpha


def compute_class_perturbation(classifier_weights: Tensor, text_embeddings: Tensor) -> Tensor:
    """Return the cross-entropy of softmax(W E^T) to softmax(E E^T), averaged over rows and columns.

    W is `classifier_weights` with normalized rows, and E is the classes' unit `text_embeddings`.
    """
    similarity = F.normalize(classifier_weights, dim=1) @ text_embeddings.T
    target = (text_embeddings @ text_embeddings.T).softmax(1)
    return (F.cross_entropy(similarity, target) + F.cross_entropy(similarity.T, target)) / 2


def compute_scipd_loss(
    student_logits: Tensor,
    teacher_probabilities: Tensor,
    labels: Tensor,
    classifier_weights: Tensor,
    text_embeddings: Tensor,
    perturbations: Perturbations,
    label_weight: float = 0,
) -> Tensor:
    """Return the SCI-PD loss. Without perturbations it is the CLIPBase loss (equation 2).

    Args:
        student_logits: Images x classes.
        teacher_probabilities: Images x classes.
        labels: Class indices. Images with a negative label are ignored.
        classifier_weights: The student's last layer, classes x features.
        text_embeddings: The teacher's unit embedding of each class name.
        perturbations: The strength of each perturbation, or None to disable it.
        label_weight: The weight of the one-hot label in each target, from 0 to 1.
    """
    targets, weights, labels = teacher_probabilities, (labels >= 0).float(), labels.clamp(min=0)
    if perturbations.tau is not None:
        targets = perturb_scores(teacher_probabilities, labels, perturbations.tau)
    if perturbations.alpha is not None:
        weights = weights * compute_instance_weights(teacher_probabilities, perturbations.alpha)
    targets = targets.lerp(F.one_hot(labels, student_logits.shape[1]).float(), label_weight)
    loss = (F.cross_entropy(student_logits, targets, reduction="none") * weights).sum() / weights.sum().clamp(min=1e-6)
    if perturbations.beta is None:
        return loss
    return loss + perturbations.beta * compute_class_perturbation(classifier_weights, text_embeddings)
