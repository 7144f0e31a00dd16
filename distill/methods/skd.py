"""SKD as published: distillation and CDAN on a CLIP image tower, with gradual source domain expansion.

Westfechtel et al., "Combining inherent knowledge of vision-language models with unsupervised domain adaptation".
"""

from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from msgspec.structs import replace
from torch import Tensor, nn

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.progress import logger
from kenlet.distill.config.recipe import SkdAugmentationConfig, SkdConfig
from kenlet.distill.data.augmentation import BatchRng, augment_skd
from kenlet.distill.data.samplers import sample_systematically
from kenlet.distill.losses.skd import (
    build_discriminator,
    compute_adversarial_loss,
    compute_distillation_loss,
    fit_sharpening_scale,
    select_source_expansion,
)
from kenlet.distill.models.domain_norms import (
    SOURCE,
    TARGET,
    keep_target_norms,
    reestimate_batch_norms,
    select_domain,
    split_norms,
)
from kenlet.distill.models.heads import LinearHead
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.loop import fit
from kenlet.distill.training.method import Method, TrainedNetwork


class SkdMethod(Method[SkdAugmentationConfig]):
    """One run from the pretrained weights. The first half of each batch is from the source domain.

    Args:
        context: Its unlabelled split is the target domain.
        config: The enabled parts of SKD.
        source: The labelled samples, and the target samples that this run adds to them.
        teacher_probabilities: For `source`, followed by the target domain.
        rng: Seeds the new layers and the batches.
    """

    def __init__(
        self,
        context: TrainingContext,
        config: SkdConfig,
        source: list[Sample],
        teacher_probabilities: Tensor,
        rng: np.random.Generator,
    ) -> None:
        target, class_count = context.splits.unlabeled, len(context.splits.classes)
        super().__init__(context, source + target, SkdAugmentationConfig)
        self.config, self.teacher_probabilities = config, teacher_probabilities
        step_count, domain_batch_size = self.optimizer_config.step_count, self.optimizer_config.batch_size // 2
        self.distributed.validate_batch_size(domain_batch_size)
        torch.manual_seed(int(rng.integers(1 << 62)))
        self.backbone = backbone = context.build_trainable_backbone(source)
        backbone.requires_grad_(True)
        if config.domain_norms:
            split_norms(backbone)
            for domain, samples in ((SOURCE, source), (TARGET, target)):
                select_domain(backbone, domain)
                subset = context.subsample(samples, config.batch_norm_sample_count)
                reestimate_batch_norms(backbone, partial(context.embed, backbone.eval(), subset))
        backbone.projection = nn.Linear(backbone.width, config.feature_width)
        self.head = LinearHead(config.feature_width, class_count, rectify=False)
        self.modules = nn.ModuleDict({"backbone": backbone.body, "projection": backbone.projection, "head": self.head})
        if config.adversarial:
            self.modules["discriminator"] = build_discriminator(config.feature_width, class_count, config.discriminator)
        self.modules.to(context.hardware.device)

        labels = get_labels(source)
        source_indices = sample_systematically(1 / np.bincount(labels)[labels], step_count, domain_batch_size, rng)
        target_indices = sample_systematically(np.ones(len(target)), step_count, domain_batch_size, rng)
        self.batch_indices = np.hstack([source_indices, len(source) + target_indices])

    def compute_loss(self, images: Tensor, indices: Tensor) -> Tensor:
        """Return the loss of the global batch `indices`. `images` is this rank's shard, float NCHW in [0, 1]."""
        rng, config = BatchRng(images, self.distributed), self.augmentation
        strengths = (None, config.strong_views) if config.strong_views else (None,)
        views = torch.stack(
            [augment_skd(images, self.backbone.size, rng, config.crop, strong) for strong in strengths], 1
        )
        features = self.distributed.gather(self.embed(views.flatten(0, 1)).unflatten(0, views.shape[:2]))
        return torch.stack([self._compute_view_loss(view, indices) for view in features.unbind(1)]).sum()

    def _compute_view_loss(self, features: Tensor, indices: Tensor) -> Tensor:
        logits = self.head(features)
        loss = F.cross_entropy(logits.chunk(2)[0], self.labels[indices.chunk(2)[0]])
        if self.config.distillation:
            loss = loss + compute_distillation_loss(logits, self.teacher_probabilities[indices])
        if self.config.adversarial:
            loss = loss + compute_adversarial_loss(self.modules["discriminator"], features, logits)
        return loss


def train_skd(context: TrainingContext, config: SkdConfig) -> TrainedNetwork:
    """Train the student of `context` in the successive runs of `config`, and return the last run's network."""
    source, target, teacher = context.splits.train, context.splits.unlabeled, context.teacher
    logits = teacher.logit_scale * teacher.embed_samples(source + target) @ context.class_text.T
    source_logits, target_logits = logits.tensor_split([len(source)])
    scale = fit_sharpening_scale(source_logits, target_logits, config.sharpness) if config.sharpening else 1
    teacher_probabilities = (scale * logits).softmax(1)
    target_probabilities = teacher_probabilities[len(source) :]
    context.teachers.unload()

    def train_run(run_index: int, previous_probabilities: Tensor) -> TrainedNetwork:
        logger.info("Run %d of %d", run_index + 1, config.run_count)
        indices, labels = select_source_expansion(
            previous_probabilities, target_probabilities * config.zero_shot_term, run_index, config.run_count
        )
        expansion = [
            replace(target[index], label=label) for index, label in zip(indices.tolist(), labels.tolist(), strict=True)
        ]
        expanded_probabilities = torch.cat([target_probabilities[indices], teacher_probabilities])
        rng = np.random.default_rng([context.recipe.seed, run_index])
        method = SkdMethod(context, config, expansion + source, expanded_probabilities, rng)
        fit(method, context.get_checkpoint(f"steps-{run_index}"))
        keep_target_norms(method.backbone)
        return TrainedNetwork(method.backbone, method.head)

    previous_probabilities = target_probabilities
    for run_index in range(config.run_count - 1):
        result_checkpoint = context.get_checkpoint(f"scores-{run_index}")
        if (probabilities := result_checkpoint.load()) is None:
            network = train_run(run_index, previous_probabilities)
            assert network.head is not None
            probabilities = network.head(context.embed(network.backbone, target)).softmax(1).detach().cpu()
            probabilities = context.hardware.distributed.broadcast(probabilities)
            result_checkpoint.save(probabilities)
            context.get_checkpoint(f"steps-{run_index}").delete()
        previous_probabilities = probabilities.to(target_probabilities.device)
    return train_run(config.run_count - 1, previous_probabilities)
