"""The default method: SCI-PD from a linear probe on the teacher, and a match to each teacher's embedding.

The negative-label term is knowledge distillation (Hinton et al., "Distilling the knowledge in a neural network", 2015).
Online teachers embed the student's own views, which may then be blended (Beyer et al., "Knowledge distillation: A good
teacher is patient and consistent", CVPR 2022).
"""

import copy
from contextlib import nullcontext
from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from kenlet.core.data.samples import UNKNOWN
from kenlet.core.progress import logger
from kenlet.distill.config.recipe import DefaultAugmentationConfig, DefaultConfig
from kenlet.distill.data.augmentation import BatchRng, apply_mixup, augment_default, generate_blank_frames
from kenlet.distill.data.mixstyle import enable_mixstyle
from kenlet.distill.data.samplers import sample_balanced_batches
from kenlet.distill.losses.features import FeatureLoss
from kenlet.distill.losses.scipd import compute_scipd_loss
from kenlet.distill.methods.initialization import extract_initial_features, fit_teacher_probe, initialize_projection
from kenlet.distill.models.domain_norms import reestimate_batch_norms
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.loop import fit
from kenlet.distill.training.method import Method, TrainedNetwork


class DefaultMethod(Method[DefaultAugmentationConfig]):
    """The loss of `config` on all training samples of `context`. The student's head starts as the teacher's probe."""

    def __init__(self, context: TrainingContext, config: DefaultConfig) -> None:
        super().__init__(context, context.splits.all_training, DefaultAugmentationConfig)
        self.config, self.class_text = config, context.class_text
        self.probe = fit_teacher_probe(context.teacher, self.class_text, context.splits, config.probe)
        self.head = copy.deepcopy(self.probe)
        self.head.classifier.requires_grad_(True)
        self.load_sample_embeddings()
        self.teacher_mean = self.sample_embeddings[context.recipe.teachers.primary].mean(0)

        self.backbone = backbone = context.build_trainable_backbone(self.samples)
        self.feature_loss = FeatureLoss(config)
        self._initialize_linear_maps()
        if not self.optimizer_config.freeze_batch_norm:  # so that batch statistics give the pretrained features
            subset = context.subsample(self.samples, config.batch_norm_sample_count)
            reestimate_batch_norms(backbone, partial(context.embed, backbone.eval(), subset))
        if config.freeze_early_stages:
            backbone.freeze_early_stages(config.max_frozen_stride)
        self.modules = nn.ModuleDict(
            {
                "backbone": backbone.body,
                "projection": backbone.projection,
                "head": self.head,
                "feature_loss": self.feature_loss,
            }
        )
        rng, optimizer = np.random.default_rng(context.recipe.seed), self.optimizer_config
        self.batch_indices = sample_balanced_batches(
            self.samples, optimizer.step_count, optimizer.batch_size, rng, config.sampler
        )

    def compute_loss(self, images: Tensor, indices: Tensor) -> Tensor:
        """Return the loss of the global batch `indices`. `images` is this rank's shard, float NCHW in [0, 1]."""
        config, weights, labels, image_count = self.config, self.config.loss_weights, self.labels[indices], len(images)
        teachers = self.context.recipe.teachers
        images = augment_default(images, self.backbone.size, BatchRng(images, self.distributed), self.augmentation)
        if self.augmentation.mixup_probability:
            images, is_blended = apply_mixup(images, self.distributed, self.augmentation.mixup_probability)
            labels = labels.masked_fill(is_blended, UNKNOWN)
        blank_frames = generate_blank_frames(images, config.blank_frame_count, self.context.recipe.blank_frames)
        local_features, local_embeddings = self._run_backbone(torch.cat([images, blank_frames]))
        features = self.distributed.gather(local_features[:image_count])
        student_embeddings = self.distributed.gather(local_embeddings[:image_count])
        teacher_embeddings = self.get_teacher_embeddings(teachers.primary, images, indices)
        student_logits = self.head.compute_logits(student_embeddings)
        teacher_logits = self.probe.compute_logits(teacher_embeddings)

        scipd_loss = compute_scipd_loss(
            student_logits[0],
            teacher_logits[0].softmax(1),
            labels,
            self.head.classifier.weight,
            self.class_text,
            config.perturbations,
            config.label_weight,
        )
        # Without centring, the component that all embeddings share would dominate the cosine.
        similarity = F.cosine_similarity(
            F.normalize(student_embeddings, dim=1) - self.teacher_mean, teacher_embeddings - self.teacher_mean
        )
        student_log_probabilities, teacher_log_probabilities = (
            (torch.cat(logits, 1) / config.temperature).log_softmax(1) for logits in (student_logits, teacher_logits)
        )
        negative_label_loss = F.kl_div(
            student_log_probabilities, teacher_log_probabilities, reduction="batchmean", log_target=True
        )
        loss = (
            weights.scipd * scipd_loss
            + weights.embedding_match * (1 - similarity.mean())
            + weights.negative_labels * negative_label_loss
        )
        if config.blank_frame_count:
            _, blank_scores = self.head(local_embeddings[image_count:])
            loss = loss + weights.blank_frames * F.softplus(blank_scores + config.blank_frame_margin).mean()
        second_embeddings = (
            self.get_teacher_embeddings(teachers.secondary, images, indices) if teachers.secondary else None
        )
        return loss + self.feature_loss(features, labels, second_embeddings)

    def _run_backbone(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """Return the unit features of `images`, and their embeddings in the teacher's space."""
        mixstyle = (
            enable_mixstyle(
                self.backbone.body, self.distributed, self.config.blank_frame_count, self.augmentation.mixstyle
            )
            if self.augmentation.mixstyle
            else nullcontext()
        )
        with mixstyle, self.context.hardware.autocast():
            pooled, features = self.backbone.extract_features(images.contiguous(memory_format=torch.channels_last))
            return features.float(), self.backbone.projection(pooled).float()

    def _initialize_linear_maps(self) -> None:
        context, config, second_teacher = self.context, self.config, self.context.recipe.teachers.secondary
        if not (config.fit_projection or config.loss_weights.feature_classification or second_teacher):
            return
        initial = extract_initial_features(context, self.backbone, config.initialization_sample_count)
        if config.fit_projection:
            initialize_projection(context, self.backbone, initial, config.projection)
        if config.loss_weights.feature_classification:
            labels = self.labels[initial.indices]
            self.feature_loss.add_classifier(initial.features, labels, len(context.splits.classes))
        if second_teacher:
            self.feature_loss.add_teacher(initial.features, self.sample_embeddings[second_teacher], initial.indices)


def train_default(context: TrainingContext, config: DefaultConfig) -> TrainedNetwork:
    """Train the student of `context` with the default method's `config`."""
    method = DefaultMethod(context, config)
    if context.recipe.teachers.is_online:
        optimizer = method.optimizer_config
        logger.info("The teachers run online: %d steps of %d views", optimizer.step_count, optimizer.batch_size)
    fit(method, context.get_checkpoint())
    return TrainedNetwork(method.backbone, method.head, method.probe)
