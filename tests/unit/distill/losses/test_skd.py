import numpy as np
import pytest
import torch
import torch.nn.functional as F

from kenlet.distill.config.recipe import DiscriminatorConfig
from kenlet.distill.losses import skd


def test_sharpening_reaches_its_mean_with_each_domain_counting_half():
    torch.manual_seed(0)
    source, target = torch.randn(200, 5), 0.3 * torch.randn(20, 5)
    scale = skd.fit_sharpening_scale(source, target, sharpness=0.9)
    assert sum((scale * logits).softmax(1).amax(1).mean() for logits in (source, target)) == pytest.approx(
        1.8, abs=1e-4
    )


def test_distillation_is_averaged_over_classes_too():
    logits, targets = torch.tensor([[0.0, 0, 0, 0]]), torch.tensor([[1.0, 0, 0, 0]])
    assert skd.compute_distillation_loss(logits, targets) == pytest.approx(np.log(4) / 4)


def test_cdan_weighs_by_entropy_and_reverses_the_gradient():
    torch.manual_seed(0)
    discriminator = skd.build_discriminator(4, 3, DiscriminatorConfig()).eval()
    features, logits = torch.randn(6, 4, requires_grad=True), torch.randn(6, 3, requires_grad=True)
    probabilities = logits.detach().softmax(1)
    weights = 1 + (probabilities * probabilities.log()).sum(1).exp()
    weights = torch.cat([half / half.sum() for half in weights.chunk(2)])
    domain_logits = discriminator(torch.bmm(probabilities[:, :, None], features[:, None]).flatten(1))[:, 0]
    expected = (
        F.binary_cross_entropy_with_logits(domain_logits, torch.tensor([1.0, 1, 1, 0, 0, 0]), weights, reduction="sum")
        / 2
    )
    (loss := skd.compute_adversarial_loss(discriminator, features, logits)).backward()
    assert torch.isclose(loss, expected) and logits.grad is None
    assert torch.allclose(features.grad, -torch.autograd.grad(expected, features)[0], atol=1e-7)


def test_expansion_ranks_globally_with_a_decaying_teacher_weight():
    previous = torch.tensor([[0.95, 0.05], [0.6, 0.4], [0.2, 0.8], [0.5, 0.5], [0.55, 0.45]])
    teacher = torch.tensor([[0.1, 0.9], [1, 0], [0.5, 0.5], [0.5, 0.5], [0, 1]])
    assert [part.tolist() for part in skd.select_source_expansion(previous, teacher, 1, 5)] == [[1], [0]]
    assert [part.tolist() for part in skd.select_source_expansion(previous, teacher, 2, 5)] == [[0, 2], [0, 1]]
