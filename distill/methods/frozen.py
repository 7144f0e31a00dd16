"""`--passes 0`: the pretrained backbone, without optimiser steps."""

import copy

from kenlet.distill.config.recipe import FrozenConfig
from kenlet.distill.methods.initialization import extract_initial_features, fit_teacher_probe, initialize_projection
from kenlet.distill.training.context import TrainingContext
from kenlet.distill.training.method import TrainedNetwork


def prepare_frozen(context: TrainingContext, config: FrozenConfig) -> TrainedNetwork:
    """Return the pretrained backbone of `context`, with the closed-form projection and probe of `config`."""
    probe = fit_teacher_probe(context.teacher, context.class_text, context.splits, config.probe)
    backbone = context.build_trainable_backbone(context.splits.all_training)
    if config.fit_projection:
        initial = extract_initial_features(context, backbone, config.initialization_sample_count)
        initialize_projection(context, backbone, initial, config.projection)
    context.teachers.unload()
    return TrainedNetwork(backbone, copy.deepcopy(probe), probe)
