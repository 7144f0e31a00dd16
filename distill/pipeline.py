"""The pipeline that `train` and `adapt` share, and the steps of `train` that lead to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

import torch

from kenlet.core.data.datasets import Dataset, get_directory_name, read_training_set, read_unlabeled_samples
from kenlet.core.data.directories import StrPath, to_path_list
from kenlet.core.data.samples import Sample, get_labels
from kenlet.core.errors import require_extra
from kenlet.core.heads import HEADS
from kenlet.core.images.cache import ImageCache
from kenlet.core.progress import logger
from kenlet.core.text import format_count
from kenlet.distill.config.one_class import resolve_one_class_recipe
from kenlet.distill.config.options import RunOptions, TrainOptions
from kenlet.distill.config.recipe import Recipe, TeacherConfig
from kenlet.distill.config.resolution import DatasetStatistics, resolve_recipe, resolve_teachers
from kenlet.distill.data.frame_sizes import measure_frame_shape
from kenlet.distill.data.one_class_splits import split_one_class
from kenlet.distill.data.splits import DataSplits, count_domains, split_by_duplicate_group
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.devices.launch import get_world_size
from kenlet.distill.head_fitting.trained_model import TrainedModel
from kenlet.distill.losses.linear_probe import compute_zero_shot_error
from kenlet.distill.methods import METHOD_TRAINERS
from kenlet.distill.models.registry import AUTO, get_student_spec
from kenlet.distill.models.teachers import TeacherPool
from kenlet.distill.models.timm_models import validate_student
from kenlet.distill.results import STUDENT, Candidate, TrainReport
from kenlet.distill.saving import HELD_OUT, evaluate_calibration_samples, save_model, stage_output_directory
from kenlet.distill.selection import select_student
from kenlet.distill.summary import Destination, EvaluationSummary, predict_with_teacher, write_summary
from kenlet.distill.training.context import TrainingContext, embed_class_names, open_teachers
from kenlet.evaluation.held_out import evaluate_held_out


def run_pipeline(splits: DataSplits, recipe: Recipe, teachers: TeacherPool) -> TrainedModel:
    """Train the backbone and fit the head that `recipe` describes on `splits`, with its opened `teachers`."""
    splits = splits.reserve_validation(recipe.calibration.validation_fraction, recipe.seed)
    context = TrainingContext(recipe, splits, teachers)
    if recipe.optimizer:
        context.hardware.distributed.validate_batch_size(recipe.optimizer.batch_size)
    logger.info(
        "Training %s at %d x %d px on %s: %s, %d images, of which %d are held out",
        *(recipe.student.name, *recipe.preprocessing.shape[::-1], context.hardware),
        *(format_count(len(splits.classes), "class"), len(splits.train + splits.held_out), len(splits.held_out)),
    )
    torch.manual_seed(recipe.seed)
    network = METHOD_TRAINERS[type(recipe.method)](context, recipe.method)
    model = resolve_name(HEADS[recipe.head.name].fitter)(context, network, recipe.head)
    return replace(model, teacher_probe=network.probe)


def write_on_main_process(
    model: TrainedModel, destination: Destination, labeled_samples: list[Sample]
) -> EvaluationSummary:
    """Write `model` and its report to `destination`, delete its checkpoints, and return the summary on every rank.

    `labeled_samples` are those whose labels came from the user, and are checked for label issues.
    """
    distributed, summary = model.context.hardware.distributed, None
    if distributed.is_main_process:
        manifest, outputs = save_model(model, destination.directory)
        summary = write_summary(
            model.context,
            manifest,
            model.calibration_samples,
            outputs,
            labeled_samples,
            destination,
            model.label_issues,
        )
        model.context.get_checkpoint("*").delete()
    summary = distributed.broadcast(summary)
    assert summary is not None
    return summary


def train_on_sources(sources: Sequence[Path], output_directory: StrPath, options: TrainOptions) -> TrainReport:
    """Read `sources`, one for each domain, train with `options`, and write the model to `output_directory`."""
    validate_student(options.student_name)
    with stage_output_directory(output_directory, options.overwrite) as staging_directory:
        image_cache = ImageCache(process_count=get_world_size())
        destination = Destination(staging_directory, Path(output_directory), sources)
        dataset = read_dataset(sources, options, image_cache, allow_one_class=not options.is_reference_method)
        return train_on_dataset(dataset, destination, options, image_cache)


def read_dataset(
    sources: StrPath | Sequence[StrPath],
    options: RunOptions,
    image_cache: ImageCache | None = None,
    allow_one_class: bool = False,
) -> Dataset:
    """Read `sources`, one for each domain, as `options` says. Decoded large images go to `image_cache`.

    With `allow_one_class`, a directory of images alone is one class, which has the directory's name.
    """
    return read_training_set(
        sources,
        options.build_preprocessing(),
        options=options,
        nested=options.nested,
        command=options.command,
        cache=image_cache,
        min_classes=1 if allow_one_class else 2,
        default_class=get_directory_name(to_path_list(sources)[0]) if allow_one_class else None,
    )


def train_on_dataset(
    dataset: Dataset, destination: Destination, options: TrainOptions, image_cache: ImageCache | None = None
) -> TrainReport:
    """Train on `dataset` with `options`, reading through `image_cache`, and write to `destination`."""
    dataset = _add_auxiliary_samples(dataset, options, image_cache)
    if len(dataset.classes) == 1:
        return _train_one_class(dataset, destination, options)
    teacher_config = resolve_teachers(options, count_domains(dataset.train))
    teachers, teacher_config = open_teachers(options, teacher_config, image_cache)
    splits = split_by_duplicate_group(dataset, partial(teachers.embed_concatenated, teacher_config.names), options.seed)
    with teachers.hardware.fork_rng():
        recipe, candidates = plan_training(splits, options, teachers, teacher_config)
        model = run_pipeline(splits, recipe, teachers)
        summary = write_on_main_process(model, destination, splits.train + splits.held_out)
    # The teacher's probe is fitted to the training split, which a frozen student may be evaluated on, out of fold.
    context, samples = model.context, model.context.splits.calibration
    predictions = predict_with_teacher(context.teacher, context.class_text, model.teacher_probe, samples)
    metrics = {
        role: evaluate_held_out(splits.classes, samples, labels, HELD_OUT) for role, labels in predictions.items()
    }
    return TrainReport(
        manifest=summary.manifest,
        metrics=metrics | {STUDENT: evaluate_calibration_samples(model)},
        passes=recipe.passes,
        advice=summary.advice,
        commands=summary.commands,
        training_sample_count=len(splits.all_training),
        candidates=candidates,
    )


def _train_one_class(dataset: Dataset, destination: Destination, options: TrainOptions) -> TrainReport:
    require_extra("cpu")  # the trained graph is checked in ONNX Runtime
    logger.info('The data has one class, %s. Anything that differs from it will be "unknown".', dataset.classes[0])
    splits = split_one_class(dataset)
    recipe = resolve_one_class_recipe(options, measure_frame_shape(dataset.train, options.build_preprocessing().crop))
    teachers = TeacherPool(Hardware(options.device, recipe.mixed_precision), recipe.preprocessing)
    with teachers.hardware.fork_rng():
        model = run_pipeline(splits, recipe, teachers)
        summary = write_on_main_process(model, destination, dataset.train + dataset.held_out)
    return TrainReport(
        manifest=summary.manifest,
        metrics={STUDENT: evaluate_calibration_samples(model)},
        passes=recipe.passes,
        advice=summary.advice,
        commands=summary.commands,
        training_sample_count=len(dataset.train),
        candidates=[],
    )


def plan_training(
    splits: DataSplits, options: TrainOptions, teachers: TeacherPool, teacher_config: TeacherConfig
) -> tuple[Recipe, list[Candidate]]:
    """Select the student and resolve the recipe for `splits` and `options`.

    `teachers` and `teacher_config` come from `open_teachers`.

    Returns:
        The recipe, and the candidates of `--student auto` with the selected one last.
    """
    class_text = embed_class_names(teachers, teacher_config, splits.classes)
    embeddings = teachers[teacher_config.primary].embed_samples(splits.train)
    labels = torch.from_numpy(get_labels(splits.train)).to(class_text.device)
    statistics = DatasetStatistics(
        sample_count=len(splits.all_training),
        domain_count=count_domains(splits.train),
        unlabeled_count=len(splits.unlabeled),
        zero_shot_error=compute_zero_shot_error(embeddings, labels, class_text),
    )
    distributed, candidates = teachers.hardware.distributed, []
    if options.student_name == AUTO:
        candidates = distributed.broadcast(select_student(options, splits, teachers))
    student = get_student_spec(candidates[-1].student if candidates else options.student_name)
    gpu_memory_bytes = distributed.broadcast(teachers.hardware.gpu_memory_bytes)  # all ranks need the same recipe
    recipe = resolve_recipe(options, statistics, student, teacher_config, distributed.world_size, gpu_memory_bytes)
    return recipe, candidates


def _add_auxiliary_samples(dataset: Dataset, options: TrainOptions, image_cache: ImageCache | None) -> Dataset:
    """Add the samples of `--unknown` and `--unlabeled` to `dataset`."""
    if options.is_reference_method:  # a label table may have unknown and unlabelled rows, which they cannot use
        return replace(dataset, unknown=[], unlabeled=[])

    def read_new_samples(source: StrPath | None, existing: list[Sample]) -> list[Sample]:
        if not source:
            return []
        preprocessing = options.build_preprocessing()
        return read_unlabeled_samples(source, preprocessing, exclude=existing, cache=image_cache, options=options)

    labeled = dataset.train + dataset.held_out
    ood = dataset.unknown + read_new_samples(options.unknown, labeled + dataset.unknown)
    unlabeled = dataset.unlabeled + read_new_samples(options.unlabeled, labeled + ood + dataset.unlabeled)
    return replace(dataset, unknown=ood, unlabeled=unlabeled)
