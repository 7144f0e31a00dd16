"""The options of `train` and `adapt`. Each field is a keyword in Python and a flag on the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import ClassVar

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.options import LabelOptions
from kenlet.core.errors import get_choice
from kenlet.core.images import FAST_RESIZE, Box, InputSize, Preprocessing, validate_box
from kenlet.core.options import (
    DEFAULT_KEEP,
    OVERWRITE_HELP,
    option,
    validate_conditions,
    validate_keep,
    validate_positive,
)
from kenlet.distill.config.recipe import DEFAULT_METHOD
from kenlet.distill.models.registry import AUTO, DINOV2, STUDENTS, TOWERS, get_student_spec

_TRAIN_METHODS = (DEFAULT_METHOD, "scipd", "clipbase", "erm")
_ADAPT_STUDENTS = {DEFAULT_METHOD: "clip-128", "skd": "ViT-B-16"}  # the default for each method
_CLASS_NAME_STUDENT = "clip+mobilenet"  # with --classes, there is only one domain

# The groups of `--help`.
_TUNING, _PAPERS, _SKD = "Tuning", "The papers' methods", "SKD, as published"


@dataclass(frozen=True, kw_only=True)
class RunOptions(LabelOptions):
    """The options that `train` and `adapt` share."""

    command: ClassVar[str] = "distill train {}"  # for error messages that suggest other sources
    student: str | None = option(None, f"{AUTO}, {', '.join(STUDENTS)}, or any timm model. Default: {AUTO}.")
    crop: Box | None = option(None, "Use only this region, in pixels or in fractions of the frame.")
    describe: Mapping[str, str] | None = option(None, "What a class shows, if its name means nothing to CLIP.")
    keep: float = option(DEFAULT_KEEP, "The fraction of held-out known images that the threshold accepts.")
    overwrite: bool = option(False, OVERWRITE_HELP)
    teacher: str | None = option(None, "An open_clip MODEL/TAG, timm model, hf-hub:ORG/REPO or directory.", _TUNING)
    size: int | None = option(
        None, "The input's side in pixels (one class: its longer side). Default: automatic.", _TUNING
    )
    passes: int | None = option(
        None, "How many images training sees; 0 freezes the backbone. Default: by the sample count.", _TUNING
    )
    batch: int | None = option(None, "Images per step, over all processes. Default: the method's.", _TUNING)
    nested: bool = option(False, "The directories are classes, though they look like domains or splits.", _TUNING)
    bit_depth: int | None = option(None, "How many bits your camera fills in 16-bit grey files, such as 12.", _TUNING)
    seed: int = option(0, "Seeds the split, the batches and the augmentation.", _TUNING)
    device: str = option("auto", "auto, cpu, cuda, cuda:N or mps.", _TUNING)
    mixed_precision: bool = option(True, "Compute in 16 bits where the hardware supports it.", _TUNING)
    compile: bool = option(False, "Use torch.compile, which speeds up long GPU runs.", _TUNING)
    method: str = option(DEFAULT_METHOD, f"One of {', '.join(_TRAIN_METHODS)}.", _PAPERS)

    def __post_init__(self) -> None:
        validate_keep(self.keep)
        validate_positive(batch=self.batch)
        is_ensemble = bool(get_student_spec(self.student or AUTO).frozen)
        validate_conditions(
            {
                f"--seed must be 0 or more, not {self.seed}": self.seed < 0,
                f"--passes must be 0 or more, not {self.passes}": (self.passes or 0) < 0,
                f"--passes 0 would leave the classifier of --method {self.method} untrained: remove one of them": (
                    self.is_reference_method and self.passes == 0
                ),
                f"--method {self.method} trains one network, but --student {self.student} has several: "
                "choose another student": self.is_reference_method and is_ensemble,
                f"--size must be at least 32 pixels, not {self.size}": self.size is not None and self.size < 32,
                "--batch must be at least 2, not 1": self.batch == 1,
                f"--bit-depth must be from 9 to 16, not {self.bit_depth}": (
                    self.bit_depth is not None and not 9 <= self.bit_depth <= 16
                ),
            }
        )
        if self.crop is not None:
            validate_box(self.crop)

    @property
    def is_reference_method(self) -> bool:
        """Whether `method` is a published one, with its paper's head, augmentation, optimiser and score."""
        return self.method != DEFAULT_METHOD

    @property
    def uses_mixed_precision(self) -> bool:
        """Whether 16-bit arithmetic is allowed."""
        return self.mixed_precision

    def build_preprocessing(self, size: InputSize = 224) -> Preprocessing:
        """Return the preprocessing for an input of `size`."""
        return Preprocessing(size, self.bit_depth, None if self.crop is None else validate_box(self.crop), FAST_RESIZE)


@dataclass(frozen=True, kw_only=True)
class TrainOptions(RunOptions):
    """The options of `train`."""

    unknown: Path | str | None = option(None, "Images that must be predicted as unknown.")
    unlabeled: Path | str | None = option(None, "Any other images; the teachers supply their training targets.")
    max_size: float | None = option(None, "Select the best student whose exported file is within this many MB.")
    max_latency: float | None = option(None, "Select the best student that runs within this many ms on this machine.")
    shift: bool | None = option(None, "Expect new cameras or styles. Default: with several domains.")
    second_teacher: str | None = option(
        None, f"Default: {DINOV2}, unless --teacher is given. With none, {AUTO} does not use DINOv2 either.", _TUNING
    )
    online_teacher: bool | None = option(
        None, "Run the teachers on every augmented batch. Default: on a CUDA GPU, in a longer run.", _TUNING
    )
    preset: str | None = option(
        None, "paper: 224 px, 5,000 steps of 32 images per domain, online teacher, fp32.", _PAPERS
    )
    score_perturbation: bool | None = option(
        None, "Correct the teacher's wrong predictions. Default: the method's.", _PAPERS
    )
    instance_perturbation: bool | None = option(
        None, "Upweight samples on which the teacher is uncertain. Default: the method's.", _PAPERS
    )
    class_perturbation: bool | None = option(
        None, "Align the classifier with the text embeddings. Default: the method's.", _PAPERS
    )
    tau: float = option(0.5, "Temperature of the score perturbation.", _PAPERS)
    alpha: float = option(0.8, "Exponent of the instance perturbation.", _PAPERS)
    beta: float = option(0.1, "Weight of the class perturbation.", _PAPERS)

    def __post_init__(self) -> None:
        get_choice("method", self.method, dict.fromkeys(_TRAIN_METHODS))
        super().__post_init__()
        validate_positive(tau=self.tau, max_latency=self.max_latency, max_size=self.max_size)
        has_perturbation = self.score_perturbation or self.instance_perturbation or self.class_perturbation
        fixes_student = self.student not in (None, AUTO) or self.size or self.preset
        validate_conditions(
            {
                f"--alpha must be 0 or more, not {self.alpha}": self.alpha < 0,
                f"--beta must be 0 or more, not {self.beta}": self.beta < 0,
                f"--preset must be paper, not {self.preset!r}": self.preset not in (None, "paper"),
                "--preset paper requires --method scipd, clipbase or erm": self.preset and not self.is_reference_method,
                f"--method {self.method} uses labelled images only: remove it, or --unlabeled and --unknown": (
                    self.is_reference_method and (self.unlabeled or self.unknown)
                ),
                f"--method {self.method} has one teacher: remove it, or --second-teacher": (
                    self.is_reference_method and self.second_teacher
                ),
                "--method erm has no teacher to perturb or run online: use --method clipbase": (
                    self.method == "erm" and (has_perturbation or self.online_teacher)
                ),
                "a budget (--max-size or --max-latency) selects the student and its size: "
                "remove the budget, or --student, --size and --preset": self.has_budget and fixes_student,
            }
        )

    @property
    def has_budget(self) -> bool:
        """Whether `max_latency` or `max_size` is set."""
        return bool(self.max_latency or self.max_size)

    @property
    def student_name(self) -> str:
        """`student`, or the method's default."""
        return self.student or ("resnet18" if self.is_reference_method and not self.has_budget else AUTO)

    @property
    def uses_mixed_precision(self) -> bool:
        """Whether 16-bit arithmetic is allowed. The paper's preset uses fp32."""
        return self.mixed_precision and not self.preset


@dataclass(frozen=True, kw_only=True)
class AdaptOptions(RunOptions):
    """The options of `adapt`."""

    command: ClassVar[str] = "distill adapt {} --unlabeled DIR"
    student: str | None = option(None, f"{', '.join(STUDENTS | TOWERS)}, or any timm model. Default: the method's.")
    keep: float | None = option(  # type: ignore[assignment]
        None, f"The fraction of known images to accept. Default: {DEFAULT_KEEP}, or less to reject unknown objects."
    )
    classes: Sequence[str] | None = option(None, "The class names, in place of labelled images.")
    method: str = option(DEFAULT_METHOD, f"{DEFAULT_METHOD}, or skd for the options below.", _SKD)
    runs: int = option(5, "Runs from the pretrained weights; 1 disables source expansion.", _SKD)
    epochs: int = option(100, "Passes over the unlabelled images in each run, unless --passes is given.", _SKD)
    rate: float = option(5e-6, "The tower's learning rate; new layers get ten times as much.", _SKD)
    distillation: bool = option(True, "Distil the teacher's zero-shot scores.", _SKD)
    sharpening: bool = option(True, "Sharpen those scores.", _SKD)
    adversarial: bool = option(True, "Align the domains with CDAN.", _SKD)
    strong_views: bool = option(True, "Add a strongly augmented view.", _SKD)
    zero_shot_term: bool = option(True, "Use the teacher's scores in source expansion too.", _SKD)
    domain_norms: bool = option(True, "Give each domain its own, re-estimated batch norms.", _SKD)

    def __post_init__(self) -> None:
        get_choice("method", self.method, _ADAPT_STUDENTS)
        super().__post_init__()
        validate_positive(runs=self.runs, epochs=self.epochs, rate=self.rate)
        skd_flags = ", ".join(
            f"--{field.name.replace('_', '-')}"
            for field in fields(self)
            if field.metadata.get("group") == _SKD and getattr(self, field.name) != field.default
        )
        classes = () if isinstance(self.classes, str) else self.classes or ()
        names = [normalize_class_name(name.strip()) for name in classes]
        is_skd = self.method == "skd"
        validate_conditions(
            {
                f"{skd_flags} can be set only with --method skd": skd_flags and not is_skd,
                f"--method skd trains every weight, but --student {self.student} is pruned and quantised: "
                f"choose from {', '.join(TOWERS)}": is_skd
                and get_student_spec(self.student_name).trainable.prune_fraction,
                f"--classes must be two or more different names, such as cat,dog, not {self.classes!r}": (
                    self.classes is not None and not (len(set(names)) == len(names) > 1 and all(names))
                ),
                "--method skd requires labelled images: remove it, or --classes": self.classes and is_skd,
            }
        )

    @property
    def student_name(self) -> str:
        """`student`, or the method's default."""
        if self.student and self.student != AUTO:
            return self.student
        return _CLASS_NAME_STUDENT if self.classes else _ADAPT_STUDENTS[self.method]
