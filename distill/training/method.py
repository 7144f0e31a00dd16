"""The interface between a training method and the training loop."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from kenlet.core.data.samples import Sample, get_labels
from kenlet.distill.config.recipe import AugmentationConfig
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.heads import LinearHead, NegativeLabelHead
from kenlet.distill.training.context import TrainingContext


class TrainedNetwork(NamedTuple):
    """What a method returns: the `backbone`, and its torch `head` and the teacher's `probe` if it fitted them."""

    backbone: Backbone
    head: LinearHead | NegativeLabelHead | None = None
    probe: NegativeLabelHead | None = None


class Method[Augmentation: AugmentationConfig](ABC):
    """The modules, the batches and the loss with which `fit` trains on `samples`.

    The recipe of `context` must have an optimiser, and an augmentation of `augmentation_type`.

    Attributes:
        backbone: The student's trainable backbone.
        modules: All trained modules, under the keys of the optimiser's `learning_rates`.
        batch_indices: Indices into `samples`, of shape steps x batch size.
        sample_embeddings: Each teacher's embeddings of the unaugmented `samples`, on the device, by its name.
        validation_count: How many times `fit` calls `compute_validation_accuracy`, to keep the best weights.
    """

    backbone: Backbone
    modules: nn.ModuleDict
    batch_indices: np.ndarray
    validation_count = 0

    def __init__(self, context: TrainingContext, samples: list[Sample], augmentation_type: type[Augmentation]) -> None:
        recipe = context.recipe
        assert recipe.optimizer, f"{recipe.method} takes no optimiser steps"
        assert isinstance(recipe.augmentation, augmentation_type), f"{recipe.method} requires {augmentation_type}"
        self.context, self.samples, self.distributed = context, samples, context.hardware.distributed
        self.optimizer_config = recipe.optimizer
        self.augmentation: Augmentation = recipe.augmentation
        self.labels = torch.from_numpy(get_labels(samples)).to(context.hardware.device)
        self.sample_embeddings: dict[str, Tensor] = {}

    def load_sample_embeddings(self) -> None:
        """Fill `sample_embeddings`. A method that distils calls this before it trains."""
        for name in self.context.recipe.teachers.names:
            self.sample_embeddings[name] = self.context.teachers[name].embed_samples(self.samples)

    @abstractmethod
    def compute_loss(self, images: Tensor, indices: Tensor) -> Tensor:
        """Return the loss of the global batch `indices`. `images` is this rank's shard, float NCHW in [0, 1]."""

    def compute_validation_accuracy(self) -> float:
        """Return the accuracy on the validation split. A method that sets `validation_count` overrides this."""
        raise NotImplementedError

    def embed(self, images: Tensor) -> Tensor:
        """Return the backbone's fp32 output for `images`."""
        with self.context.hardware.autocast():
            return self.backbone(images.contiguous(memory_format=torch.channels_last)).float()

    def get_teacher_embeddings(self, name: str, images: Tensor, indices: Tensor) -> Tensor:
        """Return the embeddings that the teacher `name` gives for the global batch `indices`.

        An online teacher embeds `images`, this rank's shard of the student's views. Otherwise the embeddings are those
        of the unaugmented samples.
        """
        if self.context.recipe.teachers.is_online:
            return self.distributed.gather(self.context.teachers[name].embed_images(images))
        return self.sample_embeddings[name][indices]
