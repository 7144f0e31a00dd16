"""ERM, CLIPBase and SCI-PD, as published (Chen et al., "PracticalDG", CVPR 2024)."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kenlet.core.data.samples import get_labels
from kenlet.distill.config.recipe import ErmConfig, SciPdAugmentationConfig, SciPdConfig
from kenlet.distill.data.augmentation import BatchRng, augment_scipd
from kenlet.distill.data.samplers import sample_per_domain_batches
from kenlet.distill.data.splits import count_domains
from kenlet.distill.losses.scipd import compute_scipd_loss
from kenlet.distill.models.heads import LinearHead
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.loop import fit
from kenlet.distill.training.method import Method, TrainedNetwork
from kenlet.evaluation.metrics import compute_accuracy


class SciPdMethod(Method[SciPdAugmentationConfig]):
    """The loss of `config` on the labelled samples of `context`. The validation split selects the checkpoint."""

    def __init__(self, context: TrainingContext, config: ErmConfig) -> None:
        super().__init__(context, context.splits.train, SciPdAugmentationConfig)
        self.config, self.logit_scale = config, context.teacher.logit_scale
        self.validation_count = config.validation_count if context.splits.validation else 0
        class_count, width = context.class_text.shape
        self.backbone = backbone = context.build_trainable_backbone(self.samples)
        backbone.projection, self.head = nn.Linear(backbone.width, width), LinearHead(width, class_count)
        self.modules = nn.ModuleDict({"backbone": backbone.body, "projection": backbone.projection, "head": self.head})
        self.modules.to(context.hardware.device)
        if isinstance(config, SciPdConfig):
            self.head.classifier.weight.data.copy_(context.class_text)
            if not context.recipe.teachers.is_online:
                self.load_sample_embeddings()
        rng, optimizer = np.random.default_rng(context.recipe.seed), self.optimizer_config
        domain_batch_size = optimizer.batch_size // count_domains(self.samples)
        self.batch_indices = sample_per_domain_batches(self.samples, optimizer.step_count, domain_batch_size, rng)

    def compute_loss(self, images: Tensor, indices: Tensor) -> Tensor:
        """Return the loss of the global batch `indices`. `images` is this rank's shard, float NCHW in [0, 1]."""
        images = augment_scipd(images, self.backbone.size, BatchRng(images, self.distributed), self.augmentation)
        logits, labels = self.head(self.distributed.gather(self.embed(images))), self.labels[indices]
        if not isinstance(self.config, SciPdConfig):
            return F.cross_entropy(logits, labels)
        class_text = self.context.class_text
        teacher_embeddings = self.get_teacher_embeddings(self.context.recipe.teachers.primary, images, indices)
        teacher_probabilities = (self.logit_scale * teacher_embeddings @ class_text.T).softmax(1)
        return compute_scipd_loss(
            logits, teacher_probabilities, labels, self.head.classifier.weight, class_text, self.config.perturbations
        )

    @torch.no_grad()
    def compute_validation_accuracy(self) -> float:
        """Return the accuracy on the validation split."""
        samples = self.context.splits.validation
        logits = self.head(self.context.embed(self.backbone.eval(), samples))
        return compute_accuracy(get_labels(samples), logits.argmax(1).cpu().numpy())


def train_scipd(context: TrainingContext, config: ErmConfig) -> TrainedNetwork:
    """Train the student of `context` with ERM, CLIPBase or SCI-PD, according to the type of `config`."""
    method = SciPdMethod(context, config)
    fit(method, context.get_checkpoint())
    return TrainedNetwork(method.backbone, method.head)
