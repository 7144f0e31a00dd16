"""Auxiliary losses on the backbone's features, which are the input of the closed-form head."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kenlet.distill.config.recipe import DefaultConfig
from kenlet.distill.losses.projection import fit_projection


class FeatureLoss(nn.Module):
    """A sum of optional terms, weighted by `config`. Its parameters train with the backbone and are not exported."""

    center: Tensor
    teacher_mean: Tensor

    def __init__(self, config: DefaultConfig) -> None:
        super().__init__()
        self.config, self.weights = config, config.loss_weights
        self.classifier: nn.Parameter | None = None
        self.projection: nn.Linear | None = None

    def add_classifier(self, features: Tensor, labels: Tensor, class_count: int) -> None:
        """Add a cosine classifier with `class_count` rows (Qi et al., "Imprinted weights", CVPR 2018).

        Each row is initialized to the mean of the `features` that `labels` assigns to its class.
        """
        self.register_buffer("center", features.mean(0), persistent=False)
        one_hot_labels = (labels[:, None] == torch.arange(class_count, device=labels.device)).float()
        self.classifier = nn.Parameter(F.normalize(one_hot_labels.T @ (features - self.center) + 1e-6))

    def add_teacher(self, features: Tensor, embeddings: Tensor, indices: np.ndarray) -> None:
        """Add a term that matches a teacher, from its `embeddings` of all samples and the `features` at `indices`."""
        self.register_buffer("teacher_mean", embeddings.mean(0), persistent=False)
        self.projection = fit_projection(
            features, embeddings[indices] - self.teacher_mean, None, self.config.projection
        )

    def forward(self, features: Tensor, labels: Tensor, teacher_embeddings: Tensor | None) -> Tensor:
        """Return the loss of a batch's `features`, given its `labels` (-1 if unlabelled) and `teacher_embeddings`."""
        loss = features.new_zeros(())
        if self.classifier is not None:
            logits = (
                self.config.feature_logit_scale * F.normalize(features - self.center) @ F.normalize(self.classifier).T
            )
            cross_entropy = F.cross_entropy(
                logits, labels, ignore_index=-1, label_smoothing=self.config.feature_label_smoothing, reduction="sum"
            )
            loss = loss + self.weights.feature_classification * cross_entropy / (labels >= 0).sum().clamp(min=1)
        if self.projection is not None and teacher_embeddings is not None:
            targets = teacher_embeddings - self.teacher_mean
            cosine_distance = 1 - F.cosine_similarity(self.projection(features), targets).mean()
            loss = loss + self.weights.embedding_match * cosine_distance
        return loss
