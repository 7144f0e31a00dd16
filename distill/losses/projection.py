"""Linear maps from a student's features to a teacher's embeddings, initialized in closed form."""

import torch
from torch import Tensor, nn

from kenlet.distill.config.recipe import ProjectionConfig


def fit_projection(features: Tensor, embeddings: Tensor, prior: Tensor | None, config: ProjectionConfig) -> nn.Linear:
    """Fit a linear layer by ridge regression (Hoerl and Kennard, 1970).

    Args:
        features: The student's features, one row for each image.
        embeddings: The teacher's embeddings of the same images.
        prior: The matrix toward which the weights shrink, which covers content absent from these images. None is zero.
        config: The penalty, and the scale of the outputs.
    """
    inputs, targets = features - features.mean(0), embeddings - embeddings.mean(0)
    weights = inputs.new_zeros(inputs.shape[1], targets.shape[1])
    if prior is not None and len(prior) == len(weights):
        weights = prior * targets.norm() / (inputs @ prior).norm().clamp(min=1e-6)
    gram = inputs.T @ inputs
    gram.diagonal().add_(config.ridge_penalty * gram.diagonal().mean() + 1e-6)
    weights = weights + torch.linalg.solve(gram, inputs.T @ (targets - inputs @ weights))
    projection = nn.Linear(features.shape[1], embeddings.shape[1], device=features.device)
    bias = embeddings.mean(0) - features.mean(0) @ weights
    projection.load_state_dict({"weight": config.output_norm * weights.T, "bias": config.output_norm * bias})
    return projection
