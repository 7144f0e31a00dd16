"""The Gaussian head: fitted in closed form to the student's embeddings, and scored out of fold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.data.splits import MAX_HELD_OUT_COUNT, assign_folds
from kenlet.core.heads import GaussianHead, NegativeLabels, Signals
from kenlet.core.heads.fitting import (
    add_unknown_clusters,
    compute_out_of_fold_signals,
    fit_gaussian_head,
    fit_signal_weights,
)
from kenlet.core.heads.linear_algebra import softmax
from kenlet.distill.compression.qat import quantize_for_export
from kenlet.distill.config.recipe import HeadConfig
from kenlet.distill.data.prompts import PLAIN_TEMPLATE, list_negative_labels
from kenlet.distill.data.splits import DataSplits
from kenlet.distill.head_fitting.trained_model import TrainedModel, embed_blank_frames, to_numpy
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.covariance_pooling import compute_covariances
from kenlet.distill.models.embedder import EnsembleEmbedder
from kenlet.distill.models.registry import BackboneSpec, StudentSpec, get_backbone_name, get_backbone_spec
from kenlet.distill.models.teacher import LoadedTeacher, Teacher
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork


class GaussianHeadConfig(HeadConfig, frozen=True, kw_only=True, tag="gaussian"):
    """Class means and a shared covariance, fitted in closed form."""

    fold_count: int = 5
    max_sample_count: int = 15_000  # divided evenly between the classes
    min_class_sample_count: int = 20  # however many classes there are
    max_ood_count: int = 2000
    blank_frame_count: int = 48
    blank_frame_margin: float = 2.0  # those that score within this of a known sample become OOD examples
    covariance_sample_count: int = 128  # for the whitening of the backbone's covariance pooling
    covariance_shrinkage: float = 0.02


def fit_gaussian_model(context: TrainingContext, network: TrainedNetwork, config: GaussianHeadConfig) -> TrainedModel:
    """Add the student's frozen backbones to `network`, and fit the head of `config` to the splits of `context`.

    The cross-fitted samples fit the head too, so each is scored by a head that was fitted without its fold.
    """
    splits, recipe = context.splits, context.recipe
    if network.backbone.covariance_norms:
        _fit_covariance_pooling(context, network.backbone, config)
    frozen_backbones = [context.build_backbone(spec, None, splits.train) for spec in recipe.student.frozen]
    quantize_for_export(embedder := EnsembleEmbedder(network.backbone, frozen_backbones).eval())
    embed = _CachingEmbedder(context, embedder)

    train, cross_fitted = _limit_class_sizes(context, config), splits.cross_fitted
    excluded = set(cross_fitted)
    unfitted = [sample for sample in splits.calibration if sample not in excluded]
    if recipe.calibration.cross_fit_training_samples:
        train, cross_fitted = _move_to_cross_fitted(train, cross_fitted)
    embeddings, labels = embed(train + cross_fitted), get_labels(train + cross_fitted)
    unfitted_embeddings = embed(unfitted) if unfitted else embeddings[:0]
    folds = np.concatenate([np.full(len(train), -1), assign_folds(cross_fitted, config.fold_count, recipe.seed)])
    calibration_samples = cross_fitted + unfitted
    calibration_labels = get_labels(calibration_samples)
    is_known = calibration_labels >= 0
    use_negative_labels = can_use_negative_labels(recipe.student, splits)

    def calibrate_signals(head: GaussianHead) -> tuple[GaussianHead, np.ndarray, np.ndarray]:
        """Return `head` with fitted signal weights, and the calibration samples' logits and scores for each class."""
        out_of_fold = compute_out_of_fold_signals(head, embeddings, labels, folds)
        pairs = zip(out_of_fold, head.compute_signals(unfitted_embeddings), strict=True)
        signals = Signals(*map(np.concatenate, pairs))
        known_signals = Signals(*(signal[is_known] for signal in signals))
        weights = fit_signal_weights(known_signals, calibration_labels[is_known], head.class_count, use_negative_labels)
        head = replace(head, weights=weights)
        return head, *head.combine_signals(signals)

    text_teacher = context.teachers[recipe.student.frozen_clip_model or recipe.teachers.primary]
    negative_labels = embed_negative_labels(recipe.student, text_teacher)
    head = fit_gaussian_head(embeddings, labels, len(splits.classes), negative_labels)
    if splits.ood:
        head = add_unknown_clusters(head, embed(context.subsample(splits.ood, config.max_ood_count)))
    head, logits, class_scores = calibrate_signals(head)
    blank_embeddings = to_numpy(embed_blank_frames(context, embedder, config.blank_frame_count))
    is_accepted = head(blank_embeddings)[1] > class_scores.max(1)[is_known].min() - config.blank_frame_margin
    if is_accepted.any():
        head, logits, class_scores = calibrate_signals(add_unknown_clusters(head, blank_embeddings[is_accepted]))

    scores = class_scores.max(1)
    score_gaps = head(embeddings[len(train) :])[1] - scores[: len(cross_fitted)]
    optimism = {sample.key: gap for sample, gap in zip(cross_fitted, score_gaps.tolist(), strict=True)}
    return TrainedModel(context, embedder, head, calibration_samples, softmax(logits), scores, optimism)


def can_use_negative_labels(student: StudentSpec, splits: DataSplits) -> bool:
    """Return whether negative labels contribute to the score of `student` after training on `splits`.

    A projection that was trained only on the classes maps every image near to their text embeddings.
    """
    return student.has_clip or bool(splits.ood or splits.unlabeled)


def _fit_covariance_pooling(context: TrainingContext, backbone: Backbone, config: GaussianHeadConfig) -> None:
    """Add the covariance pooling of `backbone`, and whiten it on training samples."""

    def compute_flat_covariances(images: torch.Tensor) -> torch.Tensor:
        with torch.autocast(images.device.type, enabled=False):  # 16 bits would lose the small eigenvalues
            feature_maps = backbone.extract_covariance_maps(images)
            return torch.cat([compute_covariances(maps).flatten(1) for maps in feature_maps], 1)

    samples = context.subsample(context.splits.train, config.covariance_sample_count)
    means, poolings = context.embed(compute_flat_covariances, samples).mean(0), backbone.add_covariance_pooling()
    channel_counts = [pooling.whitening.in_channels for pooling in poolings]
    for pooling, count, mean in zip(
        poolings, channel_counts, means.split([count**2 for count in channel_counts]), strict=True
    ):
        pooling.fit_whitening(mean.view(count, count), config.covariance_shrinkage)


def embed_negative_labels(student: StudentSpec, teacher: Teacher) -> NegativeLabels:
    """Return the negative labels of `student` in the text space of `teacher`.

    Only a CLIP tower also gets ImageNet's class names: a linear projection matches rare words to any image.
    """
    names = list_negative_labels(include_imagenet=student.has_clip)
    weights = teacher.logit_scale * to_numpy(teacher.embed_names(names, PLAIN_TEMPLATE))
    return NegativeLabels(np.array(names), weights, np.zeros(len(weights), np.float32))


class _CachingEmbedder:
    """Embeds samples as `embedder` does, but takes the frozen backbones' segments from the embedding cache."""

    def __init__(self, context: TrainingContext, embedder: EnsembleEmbedder) -> None:
        self._context, self._embedder = context, embedder
        frozen = zip(embedder.frozen_segments.items(), context.recipe.student.frozen, strict=True)
        self._teachers = {segment: self._open_as_teacher(spec, backbone) for (segment, backbone), spec in frozen}

    def __call__(self, samples: Sequence[Sample]) -> np.ndarray:
        embedder, layout = self._embedder, self._embedder.layout
        embeddings = np.empty((len(samples), layout.width), np.float32)
        columns = np.r_[tuple(map(layout.get_slice, embedder.trainable_segments))]
        trainable = self._context.embed(lambda images: torch.cat(embedder.embed_trainable(images), 1), samples)
        embeddings[:, columns] = to_numpy(trainable)
        for segment, teacher in self._teachers.items():
            embeddings[:, layout.get_slice(segment)] = to_numpy(teacher.embed_samples(samples))
        return embeddings

    def _open_as_teacher(self, spec: BackboneSpec, backbone: Backbone) -> Teacher:
        """An unpruned backbone shares the cache of the teacher of the same name."""
        teachers, preprocessing = self._context.teachers, self._context.recipe.preprocessing
        name = get_backbone_name(spec)
        if spec.prune_fraction or get_backbone_spec(name) != spec or preprocessing != teachers.preprocessing:
            return LoadedTeacher(name, backbone, teachers.hardware, preprocessing, teachers.image_cache)
        return teachers[name]


def _limit_class_sizes(context: TrainingContext, config: GaussianHeadConfig) -> list[Sample]:
    """Return a random subset of the training split, within the per-class limit of `config`."""
    splits, class_sizes, samples = context.splits, Counter[int](), []
    max_class_size = max(config.min_class_sample_count, config.max_sample_count // len(splits.classes))
    for sample in context.subsample(splits.train, len(splits.train)):
        class_sizes[sample.label] += 1
        if class_sizes[sample.label] <= max_class_size:
            samples.append(sample)
    return samples


def _move_to_cross_fitted(train: list[Sample], cross_fitted: list[Sample]) -> tuple[list[Sample], list[Sample]]:
    """Move whole groups from `train` to `cross_fitted` up to its size limit, for the classes that it already has."""
    labels, remaining_count = {sample.label for sample in cross_fitted}, MAX_HELD_OUT_COUNT - len(cross_fitted)
    moved_groups = set()
    for group, size in Counter(sample.group for sample in train if sample.label in labels).items():
        remaining_count -= size
        if remaining_count >= 0:
            moved_groups.add(group)
    moved = [sample for sample in train if sample.group in moved_groups]
    return [sample for sample in train if sample.group not in moved_groups], cross_fitted + moved
