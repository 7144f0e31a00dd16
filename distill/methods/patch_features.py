"""One class: the pretrained backbone, with no teacher and no optimiser steps."""

from kenlet.distill.config.recipe import PatchFeaturesConfig
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork


def prepare_patch_features(context: TrainingContext, config: PatchFeaturesConfig) -> TrainedNetwork:
    """Return the pretrained backbone of `context`, at the size of `config`."""
    return TrainedNetwork(context.build_backbone(context.recipe.student.trainable, config.load_size, ()))
