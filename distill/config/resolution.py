"""Resolves options and data set statistics to a recipe. No other module reads `Scenario` or `PRESETS`."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from kenlet.core.errors import UsageError
from kenlet.core.heads import create_head_config
from kenlet.core.options import DEFAULT_KEEP
from kenlet.distill.config.options import AdaptOptions, TrainOptions
from kenlet.distill.config.presets import (
    LARGE_STUDENTS,
    PRESETS,
    SAME_DOMAIN_STUDENTS,
    SINGLE_BACKBONE_STUDENTS,
    Preset,
    Scenario,
    evaluate_ramp,
)
from kenlet.distill.config.recipe import (
    NO_TEACHER,
    AdamWConfig,
    AdaptationConfig,
    AugmentationConfig,
    CalibrationConfig,
    ClassNameConfig,
    ClipBaseConfig,
    DefaultAugmentationConfig,
    DefaultConfig,
    ErmConfig,
    FrozenConfig,
    HeadConfig,
    LossWeights,
    MethodConfig,
    MixStyleConfig,
    OptimizerConfig,
    Perturbations,
    ProbeConfig,
    PruningConfig,
    Recipe,
    SciPdAugmentationConfig,
    SciPdConfig,
    SelectionConfig,
    SgdConfig,
    SkdAugmentationConfig,
    SkdConfig,
    StepDecayConfig,
    StrongViewConfig,
    StyleConfig,
    TeacherConfig,
    WarmupCosineConfig,
)
from kenlet.distill.devices.hardware import select_batch_size
from kenlet.distill.models.registry import (
    AUTO,
    CLIP_B16,
    CLIP_B32,
    DINOV2,
    StudentSpec,
    get_backbone_spec,
    get_student_spec,
)
from kenlet.distill.models.timm_models import get_native_size

DEFAULT_BATCH_SIZE = 32
_TRAINING_BYTES_PER_PIXEL = 3200  # at 224 px, a GPU of 11 GB trains on batches of 64, and one of 21 GB on 128
_MIN_GPU_STEP_COUNT = 256  # a larger batch must not leave fewer steps than this
PAPER_SIZE, PAPER_STEPS = 224, 5000
_SKD_BATCH_SIZE = 128  # half from the source domain, half from the target domain
_MIN_BUDGET_SAMPLE_COUNT = 200  # smaller data sets train as long as this many samples do
_MIN_ADAPTED_KEEP = 0.85
_MIN_BATCH_NORM_SIZE = 4  # images in each process

type Options = TrainOptions | AdaptOptions


@dataclass(frozen=True, kw_only=True)
class DatasetStatistics:
    """What a recipe depends on in the data.

    Attributes:
        sample_count: The labelled, unlabelled and OOD samples that train.
        domain_count: The domains of the labelled samples.
        unlabeled_count: The unlabelled samples.
        zero_shot_error: The primary teacher's, from 0 (always correct) to 1 (chance).
    """

    sample_count: int
    domain_count: int = 1
    unlabeled_count: int = 0
    zero_shot_error: float = 0


class StudentCandidates(NamedTuple):
    """The `students` of `--student auto` in order of preference, and the `large_students` that `selection` compares."""

    students: list[StudentSpec]
    large_students: list[StudentSpec]
    selection: SelectionConfig | None


class _Budget(NamedTuple):
    """The computation that the default method spends on training."""

    step_count: int
    batch_size: int
    is_online: bool


class _MethodParts(NamedTuple):
    """The parts of a recipe that depend on `--method`."""

    method: MethodConfig
    optimizer: OptimizerConfig | None
    augmentation: AugmentationConfig | None
    head: HeadConfig


def resolve_teachers(options: Options, domain_count: int = 1) -> TeacherConfig:
    """Resolve the teachers, which are needed first, to compute the `DatasetStatistics`.

    Args:
        options: The options of `train` or `adapt`.
        domain_count: The domains of the labelled samples.
    """
    scenario, student = _resolve_scenario(options, domain_count), get_student_spec(options.student_name)
    train_options = _get_train_options(options)
    secondary = None if options.teacher else PRESETS[scenario, student.family].second_teacher
    secondary = train_options.second_teacher or secondary
    if train_options.is_reference_method:
        primary, secondary = CLIP_B16, None
    else:  # a CLIP tower is distilled from the model that it belongs to
        primary = student.trainable.clip_model or CLIP_B32
    return TeacherConfig(
        primary=options.teacher or primary,
        secondary=None if secondary == NO_TEACHER else secondary,
        requires_text=isinstance(options, AdaptOptions)
        or options.is_reference_method
        or scenario is not Scenario.SAME_DOMAIN,
        is_online=bool(train_options.online_teacher or train_options.preset),
        style_prompts=not train_options.is_reference_method,
        descriptions=dict(options.describe or {}),
    )


def resolve_student_candidates(options: TrainOptions, domain_count: int) -> StudentCandidates:
    """Return the candidates of `--student auto`, given the `options` and the labelled samples' `domain_count`."""
    if not (selection := _resolve_selection(options, _resolve_scenario(options, domain_count))):
        return StudentCandidates([get_student_spec(name) for name in SINGLE_BACKBONE_STUDENTS], [], None)
    large_students = [get_student_spec(name) for name in LARGE_STUDENTS]
    if options.second_teacher == NO_TEACHER:  # the option exists to train without downloading DINOv2
        large_students = [student for student in large_students if get_backbone_spec(DINOV2) not in student.frozen]
    return StudentCandidates([get_student_spec(name) for name in SAME_DOMAIN_STUDENTS], large_students, selection)


def resolve_adaptation(options: AdaptOptions) -> AdaptationConfig:
    """Resolve the pseudo-labelling for `options`, which precedes the `DatasetStatistics`."""
    return AdaptationConfig(class_names=ClassNameConfig() if options.classes else None)


def resolve_recipe(
    options: Options,
    statistics: DatasetStatistics,
    student: StudentSpec,
    teachers: TeacherConfig,
    process_count: int = 1,
    gpu_memory_bytes: int = 0,
) -> Recipe:
    """Resolve every setting of a run.

    Args:
        options: The options of `train` or `adapt`.
        statistics: Of the samples that train, after any pseudo-labelling.
        student: The student that `options` names, or that `select_student` selected.
        teachers: The result of `resolve_teachers`.
        process_count: The number of processes that divide each batch.
        gpu_memory_bytes: The total memory of the CUDA device, or 0 for any other device.
    """
    scenario, preset_name = _resolve_scenario(options, statistics.domain_count), None
    size = options.size or (PAPER_SIZE if _get_train_options(options).preset else get_native_size(student.trainable))
    if not options.is_reference_method:
        preset_name, preset = f"{scenario.value}/{student.family.value}", PRESETS[scenario, student.family]
        budget = _resolve_budget(options, statistics, student, preset, size, gpu_memory_bytes)
        if student.trainable.trains_batch_norm and 0 < budget.batch_size < _MIN_BATCH_NORM_SIZE * process_count:
            raise UsageError(
                f"a batch of {budget.batch_size} is too small for the batch norms of the student {student.name}: "
                f"pass --batch {_MIN_BATCH_NORM_SIZE * process_count} or more"
            )
        teachers = replace(teachers, is_online=budget.is_online)
        parts = _resolve_default_method(options, statistics, student, teachers, preset, budget)
    elif isinstance(options, AdaptOptions):
        parts = _resolve_skd(options, statistics)
    else:
        parts = _resolve_scipd(options, statistics, student, process_count)
    return Recipe(
        preset=preset_name,
        student=student,
        selection=_resolve_selection(options, scenario),
        teachers=teachers,
        preprocessing=options.build_preprocessing(size),
        seed=options.seed,
        mixed_precision=options.uses_mixed_precision,
        adaptation=resolve_adaptation(options) if isinstance(options, AdaptOptions) else None,
        calibration=_resolve_calibration(options, scenario, parts),
        pruning=PruningConfig() if any(spec.prune_fraction for spec in (student.trainable, *student.frozen)) else None,
        **parts._asdict(),
    )


def _resolve_selection(options: Options, scenario: Scenario) -> SelectionConfig | None:
    """Cross-validation on frozen features predicts only the quality of a Gaussian head in the training domain."""
    is_compared = options.student_name == AUTO and scenario is Scenario.SAME_DOMAIN and not options.is_reference_method
    return SelectionConfig() if is_compared else None


def _resolve_scenario(options: Options, domain_count: int) -> Scenario:
    if isinstance(options, AdaptOptions):  # with class names, the labelled examples come from the target domain
        return Scenario.SAME_DOMAIN if options.classes else Scenario.TARGET_DOMAIN
    expects_shift = domain_count > 1 and not options.is_reference_method if options.shift is None else options.shift
    return Scenario.UNSEEN_DOMAIN if expects_shift else Scenario.SAME_DOMAIN


def _get_train_options(options: Options) -> TrainOptions:
    """`adapt` uses the defaults of the options that only `train` has."""
    return options if isinstance(options, TrainOptions) else TrainOptions()


def _resolve_budget(
    options: Options,
    statistics: DatasetStatistics,
    student: StudentSpec,
    preset: Preset,
    size: int,
    gpu_memory_bytes: int,
) -> _Budget:
    """On a GPU the step count is fixed and the batch follows the memory, so that a small GPU takes about as long."""
    if options.passes == 0:
        return _Budget(0, 0, is_online=False)
    passes = _compute_pass_budget(student, statistics) * evaluate_ramp(
        preset.pass_multiplier, statistics.zero_shot_error
    )
    online_teacher = options.online_teacher if isinstance(options, TrainOptions) else False
    batch_size = DEFAULT_BATCH_SIZE
    if gpu_memory_bytes and preset.gpu_step_multiplier and online_teacher is not False:
        online_teacher = True
        batch_size = select_batch_size(gpu_memory_bytes / (_TRAINING_BYTES_PER_PIXEL * size**2), DEFAULT_BATCH_SIZE)
        passes *= preset.gpu_step_multiplier * batch_size / DEFAULT_BATCH_SIZE
        batch_size = min(
            batch_size, select_batch_size((options.passes or passes) / _MIN_GPU_STEP_COUNT, DEFAULT_BATCH_SIZE)
        )
    batch_size = options.batch or batch_size
    return _Budget(max(1, int(options.passes or passes) // batch_size), batch_size, bool(online_teacher))


def _resolve_default_method(
    options: Options,
    statistics: DatasetStatistics,
    student: StudentSpec,
    teachers: TeacherConfig,
    preset: Preset,
    budget: _Budget,
) -> _MethodParts:
    backbone, evaluate = student.trainable, partial(evaluate_ramp, zero_shot_error=statistics.zero_shot_error)
    probe = ProbeConfig(
        distance_weight=evaluate(preset.probe_distance_weight), style_prompts=preset.probe_style_prompts
    )
    fit_projection = backbone.clip_model != teachers.primary  # the teacher's own tower is in its space already
    if options.passes == 0:
        # Beside a frozen CLIP tower, only the loss would read the projection.
        frozen = FrozenConfig(probe=probe, fit_projection=fit_projection and not student.frozen_clip_model)
        return _MethodParts(frozen, None, None, create_head_config(preset.head))

    weights = LossWeights(
        scipd=evaluate(preset.scipd_weight),
        feature_classification=preset.feature_classification_weight * backbone.label_loss_multiplier,
        embedding_match=preset.embedding_match_weight,
        negative_labels=preset.negative_label_weight,
        blank_frames=preset.blank_frame_weight,
    )
    method = DefaultConfig(
        probe=probe,
        fit_projection=fit_projection,
        perturbations=_resolve_perturbations(_get_train_options(options), is_enabled_by_default=True),
        loss_weights=weights,
        freeze_early_stages=preset.freeze_early_stages,
        blank_frame_count=2 if weights.blank_frames else 0,
    )
    multiplier = backbone.learning_rate_multiplier ** evaluate(preset.learning_rate_exponent)
    learning_rates = {"backbone": backbone.learning_rate * multiplier, "head": 1e-2 * weights.scipd}
    if fit_projection:
        learning_rates["projection"] = 1e-4
    if weights.feature_classification or teachers.secondary:
        learning_rates["feature_loss"] = 1e-3
    optimizer = OptimizerConfig(
        algorithm=AdamWConfig(),
        step_count=budget.step_count,
        batch_size=budget.batch_size,
        learning_rates=learning_rates,
        schedule=WarmupCosineConfig(),
        max_gradient_norm=1.0,
        freeze_batch_norm=not backbone.trains_batch_norm,
        quantization_start=0.7,
        compile=options.compile,
    )
    augmentation = DefaultAugmentationConfig(
        style_augmentation=StyleConfig() if preset.style_augmentation else None,
        mixstyle=MixStyleConfig() if statistics.zero_shot_error < preset.mixstyle_max_error else None,
        mixup_probability=preset.mixup_probability if budget.is_online else 0,
    )
    return _MethodParts(method, optimizer, augmentation, create_head_config(preset.head))


def _resolve_scipd(
    options: TrainOptions, statistics: DatasetStatistics, student: StudentSpec, process_count: int
) -> _MethodParts:
    """Resolve ERM, CLIPBase or SCI-PD, whose batches hold equally many samples of each domain."""
    method = {
        "erm": ErmConfig(),
        "clipbase": ClipBaseConfig(perturbations=_resolve_perturbations(options, is_enabled_by_default=False)),
        "scipd": SciPdConfig(perturbations=_resolve_perturbations(options, is_enabled_by_default=True)),
    }[options.method]
    domain_batch_size = options.batch or DEFAULT_BATCH_SIZE
    if not options.preset:
        domain_batch_size = math.ceil(domain_batch_size / statistics.domain_count / process_count) * process_count
    batch_size = statistics.domain_count * domain_batch_size
    default_passes = PAPER_STEPS * batch_size if options.preset else _compute_pass_budget(student, statistics)
    build_optimizer = partial(
        OptimizerConfig,
        step_count=max(1, int(options.passes or default_passes) // batch_size),
        batch_size=batch_size,
        compile=options.compile,
    )
    if student.trainable.is_transformer:  # the paper's SGD is tuned for convolutional students
        optimizer = build_optimizer(
            algorithm=AdamWConfig(),
            learning_rates={
                "backbone": student.trainable.learning_rate * student.trainable.learning_rate_multiplier,
                "projection": 1e-3,
                "head": 1e-3,
            },
            schedule=WarmupCosineConfig(),
            max_gradient_norm=1.0,
        )
    else:  # twice the paper's 1e-3 and 5e-3, because its code steps two optimisers over the same parameters
        optimizer = build_optimizer(
            algorithm=SgdConfig(),
            learning_rates={"backbone": 2e-3, "projection": 1e-2, "head": 1e-2},
            schedule=StepDecayConfig(),
        )
    return _MethodParts(method, optimizer, SciPdAugmentationConfig(), create_head_config("softmax"))


def _resolve_skd(options: AdaptOptions, statistics: DatasetStatistics) -> _MethodParts:
    method = SkdConfig(
        run_count=options.runs,
        distillation=options.distillation,
        sharpening=options.sharpening,
        adversarial=options.adversarial,
        zero_shot_term=options.zero_shot_term,
        domain_norms=options.domain_norms,
    )
    domain_batch_size = (options.batch or _SKD_BATCH_SIZE) // 2
    target_passes = (
        options.passes // 2 // options.runs if options.passes else options.epochs * statistics.unlabeled_count
    )
    new_modules = ("projection", "head", "discriminator") if options.adversarial else ("projection", "head")
    optimizer = OptimizerConfig(
        algorithm=AdamWConfig(weight_decay=0.05),
        step_count=max(1, target_passes // domain_batch_size),
        batch_size=2 * domain_batch_size,
        learning_rates={"backbone": options.rate} | dict.fromkeys(new_modules, 10 * options.rate),
        schedule=None,
        compile=options.compile,
    )
    augmentation = SkdAugmentationConfig(strong_views=StrongViewConfig() if options.strong_views else None)
    return _MethodParts(method, optimizer, augmentation, create_head_config("softmax"))


def _resolve_calibration(options: Options, scenario: Scenario, parts: _MethodParts) -> CalibrationConfig:
    if isinstance(options, AdaptOptions):
        is_model_labeled = not options.is_reference_method
        min_keep = _MIN_ADAPTED_KEEP if is_model_labeled and options.keep is None else None
        return CalibrationConfig(
            keep=options.keep or DEFAULT_KEEP, min_keep=min_keep, is_model_labeled=is_model_labeled
        )
    # A projection that is fitted to the training samples leaks their labels, as optimiser steps do.
    is_embedding_pretrained = isinstance(parts.method, FrozenConfig) and not parts.method.fit_projection
    return CalibrationConfig(
        keep=options.keep,
        shift=scenario is Scenario.UNSEEN_DOMAIN,
        validation_fraction=0.5 if options.is_reference_method else 0,
        cross_fit_training_samples=is_embedding_pretrained and parts.head.name == "gaussian",
    )


def _resolve_perturbations(options: TrainOptions, is_enabled_by_default: bool) -> Perturbations:
    def resolve_strength(is_enabled: bool | None, strength: float) -> float | None:
        return strength if (is_enabled_by_default if is_enabled is None else is_enabled) else None

    return Perturbations(
        resolve_strength(options.score_perturbation, options.tau),
        resolve_strength(options.instance_perturbation, options.alpha),
        resolve_strength(options.class_perturbation, options.beta),
    )


def _compute_pass_budget(student: StudentSpec, statistics: DatasetStatistics) -> float:
    return student.trainable.pass_budget * math.sqrt(max(statistics.sample_count, _MIN_BUDGET_SAMPLE_COUNT))
