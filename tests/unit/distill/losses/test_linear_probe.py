import torch

from kenlet.distill.config.recipe import ProbeConfig
from kenlet.distill.losses.linear_probe import compute_zero_shot_error, fit_linear_probe


def test_the_probe_corrects_the_teacher_and_rejects_negative_labels_and_ood_examples():
    torch.manual_seed(0)
    axes = torch.eye(16)

    def sample_near_axis(axis, count=30):
        return torch.nn.functional.normalize(axes[15] + 0.3 * axes[axis] + 0.02 * torch.randn(count, 16), dim=1)

    embeddings, labels = torch.cat([sample_near_axis(0), sample_near_axis(1)]), torch.arange(2).repeat_interleave(30)
    text = torch.nn.functional.normalize(0.1 * axes + axes[14], dim=1)
    swapped, negatives = text[[1, 0]], text[:3]  # the classes' own names are among the negatives
    assert compute_zero_shot_error(embeddings, labels, text[:2]) == 0
    assert compute_zero_shot_error(embeddings, labels, swapped) == 1
    head = fit_linear_probe(
        embeddings, labels, 100 * swapped, 100 * negatives, sample_near_axis(3), ProbeConfig(distance_weight=1)
    )
    logits, scores = head(embeddings)
    assert (logits.argmax(1) == labels).all()
    assert max(head(sample_near_axis(2))[1].max(), head(sample_near_axis(3))[1].max()) < scores.min()
