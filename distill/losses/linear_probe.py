"""A linear probe that fits the teacher to the labels before distillation, with negative labels for rejection."""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor

from kenlet.core.heads.linear_algebra import cluster_kmeans
from kenlet.distill.config.recipe import ProbeConfig
from kenlet.distill.models.heads import NegativeLabelHead

_MAX_IMAGES_PER_CLASS = 30_000  # torch.quantile accepts at most 16 million elements


def compute_zero_shot_error(embeddings: Tensor, labels: Tensor, class_text: Tensor) -> float:
    """Return the balanced error of classifying `embeddings` by `class_text`, against `labels`.

    It is scaled so that 0 is perfect and 1 is chance or worse.
    """
    is_wrong = ((embeddings @ class_text.T).argmax(1) != labels).float()
    error = torch.stack([is_wrong[labels == label].mean() for label in labels.unique()]).mean()
    return min(1.0, float(error) / (1 - 1 / len(class_text)))


def fit_linear_probe(
    embeddings: Tensor,
    labels: Tensor,
    class_text: Tensor,
    negative_text: Tensor,
    ood_embeddings: Tensor,
    config: ProbeConfig,
) -> NegativeLabelHead:
    """Fit a frozen head with the negative-label score of Jiang et al. (NegLabel, ICLR 2024).

    Args:
        embeddings: The teacher's unit embeddings of the training images.
        labels: Their class indices.
        class_text: Text embeddings of the class names, multiplied by the teacher's logit scale.
        negative_text: The same for the negative labels.
        ood_embeddings: Images that must be rejected. Each cluster of them becomes one more negative label.
        config: The penalties. Its `distance_weight` covers objects that no negative label names.
    """
    class_count = len(class_text)
    inputs, targets, initial_weights = embeddings, labels, class_text
    if len(ood_embeddings):
        cluster_count = min(config.max_ood_cluster_count, 1 + len(ood_embeddings) // config.ood_samples_per_cluster)
        cluster_indices = labels.new_tensor(cluster_kmeans(ood_embeddings.cpu().numpy(), cluster_count))
        cluster_similarities = F.one_hot(cluster_indices).T.float() @ ood_embeddings @ negative_text.T
        inputs, targets = torch.cat([inputs, ood_embeddings]), torch.cat([labels, class_count + cluster_indices])
        initial_weights = torch.cat([class_text, negative_text[cluster_similarities.argmax(1)]])
    weights, biases = _fit_logistic_regression(inputs, targets, initial_weights, config)

    # Suppress the negative labels that match a class: its name, its synonyms and other objects in its images.
    class_logits = F.linear(embeddings, weights[:class_count], biases[:class_count])
    margins = embeddings @ negative_text.T - class_logits.logsumexp(1, keepdim=True)
    class_margins = torch.stack(
        [
            margins[labels == label][:_MAX_IMAGES_PER_CLASS].quantile(config.suppression_quantile, dim=0)
            for label in labels.unique()
        ]
    )
    suppression = (class_margins.amax(0) + config.suppression_margin).clamp(min=0)

    center = embeddings.mean(0)
    distance_term = config.distance_scale * config.distance_weight * F.normalize(center, dim=0)
    negative_weights = torch.cat([negative_text, weights[class_count:]]) - distance_term
    negative_biases = torch.cat([-suppression, biases[class_count:]]) + distance_term @ center

    head = NegativeLabelHead(embeddings.shape[1], class_count, len(negative_weights)).to(embeddings.device)
    head.classifier.load_state_dict({"weight": weights[:class_count], "bias": biases[:class_count]})
    head.negatives.load_state_dict({"weight": negative_weights, "bias": negative_biases})
    return head.requires_grad_(False)


def _fit_logistic_regression(
    embeddings: Tensor, labels: Tensor, initial_weights: Tensor, config: ProbeConfig
) -> tuple[Tensor, Tensor]:
    """Return weights and biases, with an L2 penalty on the difference from the zero-shot `initial_weights`."""
    center, class_count = embeddings.mean(0), len(initial_weights)
    centered, zero_shot_logits = embeddings - center, embeddings @ initial_weights.T
    class_weights = labels.bincount(minlength=class_count).clamp(min=1).float() ** config.class_size_exponent
    # The parameter is a tenth of the weight update, which gives it the bias's scale for the optimizer.
    update = torch.zeros_like(initial_weights, requires_grad=True)
    bias = initial_weights.new_zeros(class_count, requires_grad=True)

    def compute_loss() -> Tensor:
        loss = F.cross_entropy(zero_shot_logits + F.linear(centered, 10 * update, bias), labels, weight=class_weights)
        return loss + config.weight_penalty * (10 * update).square().sum() + config.bias_penalty * bias.square().sum()

    minimize_lbfgs(compute_loss, [update, bias], config.iteration_count)
    return (initial_weights + 10 * update).detach(), (bias - 10 * update @ center).detach()


def minimize_lbfgs(compute_loss: Callable[[], Tensor], parameters: list[Tensor], iterations: int) -> None:
    """Minimize `compute_loss()` over `parameters` in place, with at most `iterations` steps of L-BFGS."""
    optimizer = torch.optim.LBFGS(parameters, max_iter=iterations, line_search_fn="strong_wolfe")

    def closure() -> Tensor:
        optimizer.zero_grad()
        loss = compute_loss()
        loss.backward()
        return loss

    optimizer.step(closure)
