"""Resolves the recipe of a data set that has one class."""

import math
from dataclasses import fields

from kenlet.core.errors import UsageError
from kenlet.core.heads import create_head_config
from kenlet.distill.config.options import TrainOptions
from kenlet.distill.config.patch_grid import resolve_patch_grid
from kenlet.distill.config.recipe import (
    NO_TEACHER,
    CalibrationConfig,
    PatchFeaturesConfig,
    Recipe,
    ResolutionConfig,
    TeacherConfig,
)
from kenlet.distill.models.registry import AUTO, DINOV2, StudentSpec, get_student_spec
from kenlet.distill.models.timm_models import list_feature_strides

# Intermediate layers describe local appearance, and the last ones describe the object.
_TRANSFORMER_DEPTHS = (5 / 12, 8 / 12)  # as fractions of the block count
_CONVOLUTIONAL_STRIDES = (8, 16)
_UNUSED_OPTIONS = (
    *("describe", "teacher", "second_teacher", "online_teacher", "unlabeled", "shift"),
    *("passes", "batch", "compile", "max_size", "max_latency"),
)


def resolve_one_class_recipe(options: TrainOptions, frame_shape: tuple[int, int]) -> Recipe:
    """Resolve every setting of a run with `options`, on frames whose (height, width) is `frame_shape`.

    Raises:
        UsageError: An option has no meaning for one class, or the student has no patch features.
    """
    if flags := [
        f"--{f.name.replace('_', '-')}"
        for f in fields(options)
        if f.name in _UNUSED_OPTIONS and getattr(options, f.name)
    ]:
        raise UsageError(
            "the data has one class, which is learned without a teacher or optimiser steps: "
            f"remove {', '.join(flags)}. For a smaller and faster model, use --student small"
        )
    student = get_student_spec(DINOV2 if options.student_name == AUTO else options.student_name)
    layers, stride, is_transformer = _select_layers(student)
    resolution = ResolutionConfig()
    grid = resolve_patch_grid(frame_shape, stride, is_transformer, options.size, resolution)
    tile_side = math.sqrt(math.prod(grid.input_shape) / math.prod(grid.tile_counts))
    return Recipe(
        preset="one-class",
        student=student,
        teachers=TeacherConfig(primary=NO_TEACHER),
        preprocessing=options.build_preprocessing(grid.input_shape),
        seed=options.seed,
        mixed_precision=False,  # torch's scores set the threshold
        adaptation=None,
        method=PatchFeaturesConfig(
            layers=layers,
            tile_counts=grid.tile_counts,
            load_size=stride * round(tile_side / stride) if is_transformer else None,
            resolution=resolution,
        ),
        optimizer=None,
        augmentation=None,
        head=create_head_config("patch"),
        calibration=CalibrationConfig(keep=options.keep, cross_fit_training_samples=True),
    )


def _select_layers(student: StudentSpec) -> tuple[list[int], int, bool]:
    """Return the indices of the layers to read, the stride of the last one, and whether all have the same stride."""
    strides = [] if student.frozen or student.has_clip else list_feature_strides(student.trainable)
    if len(strides) > 2 and len(set(strides)) == 1:
        return [round(depth * len(strides)) - 1 for depth in _TRANSFORMER_DEPTHS], strides[0], True
    if set(_CONVOLUTIONAL_STRIDES) <= set(strides):
        return list(map(strides.index, _CONVOLUTIONAL_STRIDES)), _CONVOLUTIONAL_STRIDES[-1], False
    raise UsageError(
        f"the data has one class, and --student {student.name} has no grid of patch features for that: "
        f"use {DINOV2} (the default), small, or another single convolutional network or vision transformer"
    )
