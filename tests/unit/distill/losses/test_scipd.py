import numpy as np
import pytest
import torch
from scipy import stats

from kenlet.distill.config.recipe import Perturbations
from kenlet.distill.losses.scipd import (
    compute_class_perturbation,
    compute_instance_weights,
    compute_scipd_loss,
    perturb_scores,
)


def test_score_perturbation_changes_only_the_teachers_errors():
    perturbed = perturb_scores(torch.tensor([[0.9, 0.1], [0.9, 0.1]]), torch.tensor([0, 1]), tau=0.5)
    assert perturbed.flatten().tolist() == pytest.approx([0.9, 0.1, 0.450, 0.550], abs=1e-3)


def test_instance_weights():
    assert compute_instance_weights(torch.tensor([[0.5, 0.5], [1.0, 0.0]]), 0.8).tolist() == pytest.approx([2**0.8, 1])


def test_class_perturbation_is_minimal_at_the_text_embeddings():
    text = torch.eye(3)
    assert compute_class_perturbation(5 * text, text) == pytest.approx(stats.entropy([np.e, 1, 1]))
    assert compute_class_perturbation(text.flip(0), text) > compute_class_perturbation(text, text)


def test_scipd_loss_matches_worked_numbers():
    """The teacher is correct on the first image and wrong on the second. The student predicts 80 : 20 for both."""
    teacher, labels = torch.tensor([[0.9, 0.1], [0.6, 0.4]]), torch.tensor([0, 1])
    logits, text = torch.tensor([[0.8, 0.2]] * 2).log(), torch.tensor([[1.0, 0], [0.6, 0.8]])
    classifier = torch.tensor([[2.0, 0], [0, 3]])
    # The second target is softmax([0.6, 0.4 + 0.6] / 0.5) = [0.31, 0.69]. The weights are [0.9, 0.6] ** -0.8.
    distillation = (1.0879 * 0.3618 + 1.5048 * 1.1797) / (1.0879 + 1.5048)
    # Targets [0.5987, 0.4013] and its mirror; W E^T is [[1, 0.6], [0, 0.8]], against its rows and then its columns.
    class_loss = ((0.6735 + 0.6921) / 2 + (0.7146 + 0.6784) / 2) / 2
    loss = compute_scipd_loss(logits, teacher, labels, classifier, text, Perturbations(tau=0.5, alpha=0.8, beta=0.1))
    assert loss == pytest.approx(distillation + 0.1 * class_loss, abs=1e-3)
    clipbase = compute_scipd_loss(logits, teacher, labels, classifier, text, Perturbations(None, None, None))
    assert clipbase == pytest.approx((0.3618 + 0.7777) / 2, abs=1e-3)
