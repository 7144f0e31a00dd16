"""`adapt`: pseudo-labels the target domain, and then runs the pipeline that `train` runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kenlet.core.data.datasets import Dataset, read_unlabeled_samples
from kenlet.core.data.directories import StrPath, normalize_class_name
from kenlet.core.data.samples import get_labels, sort_by_hash
from kenlet.core.errors import KenletError
from kenlet.core.images.cache import ImageCache
from kenlet.core.options import validate_conditions
from kenlet.distill.adaptation.class_names import select_class_examples
from kenlet.distill.adaptation.target_domain import TargetDomain, split_target_samples
from kenlet.distill.config.options import AdaptOptions
from kenlet.distill.config.recipe import AdaptationConfig, TeacherConfig
from kenlet.distill.config.resolution import DatasetStatistics, resolve_adaptation, resolve_recipe, resolve_teachers
from kenlet.distill.data.splits import DataSplits, exclude_near_duplicates, split_by_duplicate_group
from kenlet.distill.devices.launch import get_world_size
from kenlet.distill.models.registry import get_student_spec
from kenlet.distill.models.teachers import TeacherPool
from kenlet.distill.models.timm_models import validate_student
from kenlet.distill.pipeline import read_dataset, run_pipeline, write_on_main_process
from kenlet.distill.results import FITTED, STUDENT, ZERO_SHOT, AdaptReport
from kenlet.distill.saving import HELD_OUT, MODEL_LABELED, stage_output_directory
from kenlet.distill.summary import Destination, predict_with_teacher
from kenlet.distill.training.context import embed_class_names, open_teachers
from kenlet.evaluation.held_out import evaluate_held_out
from kenlet.export.calibration import MIN_UNLABELED_SAMPLES


def adapt_on_sources(
    sources: Sequence[Path], target_source: StrPath, output_directory: StrPath, options: AdaptOptions
) -> AdaptReport:
    """Adapt from the labelled `sources` to the images of `target_source` with `options`; write `output_directory`."""
    validate_conditions({"adapt requires either labelled data or --classes": bool(sources) == bool(options.classes)})
    validate_student(options.student_name)
    with stage_output_directory(output_directory, options.overwrite) as staging_directory:
        image_cache = ImageCache(process_count=get_world_size())
        if options.classes:
            dataset = Dataset(sorted(options.classes, key=normalize_class_name), [], [])
        else:
            dataset = read_dataset(sources, options, image_cache)
        target_samples = read_unlabeled_samples(
            target_source,
            options.build_preprocessing(),
            exclude=dataset.train + dataset.held_out,
            cache=image_cache,
            options=options,
        )
        destination = Destination(staging_directory, Path(output_directory), sources)
        return adapt_on_dataset(replace(dataset, unlabeled=target_samples), destination, options, image_cache)


def adapt_on_dataset(
    dataset: Dataset, destination: Destination, options: AdaptOptions, image_cache: ImageCache | None = None
) -> AdaptReport:
    """Adapt to `dataset.unlabeled` with `options`, reading through `image_cache`, and write to `destination`.

    Raises:
        KenletError: If there are too few unlabelled samples.
    """
    if len(dataset.unlabeled) < MIN_UNLABELED_SAMPLES:
        raise KenletError(
            f"--unlabeled has {len(dataset.unlabeled)} distinct images: collect at least {MIN_UNLABELED_SAMPLES}"
        )
    teachers, teacher_config = open_teachers(options, resolve_teachers(options), image_cache)
    teacher, class_text = teachers[teacher_config.primary], embed_class_names(teachers, teacher_config, dataset.classes)
    with teachers.hardware.fork_rng():
        config = resolve_adaptation(options)
        target = _pseudo_label_target(dataset, options, teachers, teacher_config, config)
        held_out = target.source.held_out or [sample for sample in target.held_out if sample.label >= 0]
        held_out = sort_by_hash(held_out)[: config.negative_transfer.max_evaluation_sample_count]
        source = MODEL_LABELED if options.classes else HELD_OUT
        evaluate = partial(evaluate_held_out, dataset.classes, held_out, source=source)
        predictions = predict_with_teacher(teacher, class_text, target.probe, held_out)
        metrics, negative_transfer = {role: evaluate(labels) for role, labels in predictions.items()}, None
        if options.is_reference_method:  # SKD computes its own pseudo-labels, and calibrates on the source domain
            splits = target.source
        else:
            if not options.classes:
                gain = metrics[FITTED].accuracy - metrics[ZERO_SHOT].accuracy
                negative_transfer = target.detect_negative_transfer(get_labels(target.known), gain)
            splits = target.build_zero_shot_splits() if negative_transfer else target.build_adapted_splits()

        statistics = DatasetStatistics(sample_count=len(splits.all_training), unlabeled_count=len(splits.unlabeled))
        recipe = resolve_recipe(options, statistics, get_student_spec(options.student_name), teacher_config)
        model = run_pipeline(splits, recipe, teachers)
        metrics[STUDENT] = evaluate(model.predict_labels(held_out))
        if options.is_reference_method:
            gain = metrics[STUDENT].accuracy - metrics[ZERO_SHOT].accuracy
            negative_transfer = target.detect_negative_transfer(model.predict_labels(target.known), gain)
        labeled_samples = [] if options.classes else target.source.train + target.source.held_out
        summary = write_on_main_process(model, destination, labeled_samples)
    return AdaptReport(
        manifest=summary.manifest,
        metrics=metrics,
        passes=recipe.passes,
        advice=summary.advice,
        commands=summary.commands,
        target_sample_count=len(dataset.unlabeled),
        unknown_fraction=target.unknown_fraction,
        negative_transfer=negative_transfer,
        is_model_labeled=bool(options.classes),
    )


def _pseudo_label_target(
    dataset: Dataset,
    options: AdaptOptions,
    teachers: TeacherPool,
    teacher_config: TeacherConfig,
    config: AdaptationConfig,
) -> TargetDomain:
    teacher = teachers[teacher_config.primary]
    class_text = embed_class_names(teachers, teacher_config, dataset.classes)
    train, held_out = split_target_samples(dataset.unlabeled, teacher, options.seed)
    if config.class_names:
        features = teachers.embed_concatenated(teacher_config.names, train)
        examples = select_class_examples(teacher, class_text, dataset.classes, train, features, config.class_names)
        source = DataSplits(classes=dataset.classes, train=examples, calibration=[])
    else:
        embed = partial(teachers.embed_concatenated, [teacher_config.primary])
        source = split_by_duplicate_group(dataset, embed, options.seed)
        # Each domain was split alone, so either may train on copies of the other's held-out samples.
        eligible_keys = {sample.key for sample in source.unlabeled}
        train = [sample for sample in train if sample.key in eligible_keys]
        if not options.is_reference_method:  # SKD holds out no target samples
            source = replace(
                source,
                train=exclude_near_duplicates(source.train, held_out, embed),
                ood=exclude_near_duplicates(source.ood, held_out, embed),
            )
    return TargetDomain(teacher, class_text, source, train, held_out, config)
