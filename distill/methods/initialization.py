"""Closed-form starting points: the teacher's linear probe, and the backbone's projection into the teacher's space."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from kenlet.core.data.samples import get_labels
from kenlet.distill.config.recipe import ProbeConfig, ProjectionConfig
from kenlet.distill.data.prompts import IMAGENET_CLASS_NAMES, PLAIN_TEMPLATE, STYLE_TEMPLATES, read_negative_labels
from kenlet.distill.data.splits import DataSplits
from kenlet.distill.losses.linear_probe import fit_linear_probe
from kenlet.distill.losses.projection import fit_projection
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.heads import NegativeLabelHead
from kenlet.distill.models.teacher import Teacher
from kenlet.distill.training.context import TrainingContext


class InitialFeatures(NamedTuple):
    """The pretrained backbone's `pooled` and unit `features` for the `indices` into `DataSplits.all_training`."""

    indices: np.ndarray
    pooled: Tensor
    features: Tensor


def fit_teacher_probe(
    teacher: Teacher, class_text: Tensor, splits: DataSplits, config: ProbeConfig
) -> NegativeLabelHead:
    """Fit the linear probe of `config` on the embeddings that `teacher` gives for the labelled and OOD `splits`.

    It starts as the zero-shot classifier of the unit text embeddings `class_text`.
    """
    templates, scale = STYLE_TEMPLATES if config.style_prompts else PLAIN_TEMPLATE, teacher.logit_scale
    negative_text = teacher.embed_names(read_negative_labels(), templates)
    embeddings, ood_embeddings = teacher.embed_samples(splits.train + splits.ood).tensor_split([len(splits.train)])
    labels = torch.from_numpy(get_labels(splits.train)).to(embeddings.device)
    return fit_linear_probe(embeddings, labels, scale * class_text, scale * negative_text, ood_embeddings, config)


def extract_initial_features(context: TrainingContext, backbone: Backbone, max_count: int) -> InitialFeatures:
    """Run `backbone` on up to `max_count` random training samples of `context`."""
    samples = context.splits.all_training
    indices = np.random.default_rng(context.recipe.seed).permutation(len(samples))[:max_count]
    outputs = context.embed(
        lambda images: torch.cat(backbone.extract_features(images), 1), [samples[index] for index in indices]
    )
    return InitialFeatures(indices, *outputs.tensor_split([backbone.width], 1))


def initialize_projection(
    context: TrainingContext, backbone: Backbone, initial: InitialFeatures, config: ProjectionConfig
) -> None:
    """Fit the projection of `backbone` from its `initial` features to the embeddings of the teacher in `context`.

    The prior is the network's ImageNet classifier, with each class mapped to the teacher's embedding of its name.
    `config` has the strength of that prior.
    """
    prior = None
    if backbone.imagenet_weights is not None:
        text = context.teacher.embed_names(IMAGENET_CLASS_NAMES, PLAIN_TEMPLATE)
        prior = backbone.imagenet_weights.to(text.device).T @ (text - text.mean(0))
    targets = context.teacher.embed_samples(context.splits.all_training)[initial.indices]
    backbone.projection = fit_projection(initial.pooled, targets, prior, config)
