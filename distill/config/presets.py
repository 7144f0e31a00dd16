"""The default method's hyperparameters, for each deployment scenario and backbone family."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from kenlet.distill.models.registry import DINOV2, BackboneFamily


class Scenario(Enum):
    """Where the model will be deployed, relative to its training data."""

    SAME_DOMAIN = "same-domain"
    UNSEEN_DOMAIN = "unseen-domain"  # of which there are no samples
    TARGET_DOMAIN = "target-domain"  # of which there are unlabelled samples


class Ramp(NamedTuple):
    """A value that goes from `start`, if the zero-shot teacher is always correct, to `end`, if it is at chance."""

    start: float
    end: float
    is_geometric: bool = False


def evaluate_ramp(value: float | Ramp, zero_shot_error: float) -> float:
    """Return `value` at a `zero_shot_error` from 0 to 1. A number is constant."""
    if not isinstance(value, Ramp):
        return value
    if value.is_geometric:
        return value.start * (value.end / value.start) ** zero_shot_error
    return value.start + (value.end - value.start) * zero_shot_error


@dataclass(frozen=True, kw_only=True)
class Preset:
    """One row of `PRESETS`. Fields without a description here are those of the same name in `recipe`.

    Attributes:
        head: The deployed head, a key of `HEADS`.
        second_teacher: The default of `--second-teacher`.
        pass_multiplier: Multiplies the backbone's `pass_budget`.
        gpu_step_multiplier: On a CUDA GPU, `train` runs the teachers online, and takes this many times the steps, with
            larger batches. None keeps the CPU's recipe.
        learning_rate_exponent: The backbone's `learning_rate_multiplier` is raised to this power.
        mixstyle_max_error: MixStyle is enabled below this zero-shot error. Where the class names do not separate the
            classes, colour or texture may, and MixStyle would mix those.
        mixup_probability: Applies only with online teachers.
    """

    head: str
    second_teacher: str | None = None
    pass_multiplier: float | Ramp = 2
    gpu_step_multiplier: float | None = None
    learning_rate_exponent: float | Ramp = 1
    scipd_weight: float | Ramp = 10
    feature_classification_weight: float = 0
    embedding_match_weight: float = 2
    negative_label_weight: float = 1
    blank_frame_weight: float = 0.1
    probe_distance_weight: float | Ramp = 0.75
    probe_style_prompts: bool = True
    freeze_early_stages: bool = False
    style_augmentation: bool = False
    mixstyle_max_error: float = 0
    mixup_probability: float = 0.5


_SAME_DOMAIN = Preset(head="gaussian", gpu_step_multiplier=5, probe_style_prompts=False)
_SAME_DOMAIN_NON_CLIP = replace(
    _SAME_DOMAIN,
    second_teacher=DINOV2,
    scipd_weight=1,
    feature_classification_weight=4,
    blank_frame_weight=0,
    freeze_early_stages=True,
)

# Class statistics describe only the training domains, so the classifier that started as text is deployed.
# The student stays close to CLIP as far as CLIP's zero-shot predictions are correct.
_UNSEEN_DOMAIN = Preset(
    head="linear",
    pass_multiplier=Ramp(1, 2),
    learning_rate_exponent=Ramp(0, 1),
    scipd_weight=Ramp(1, 10, is_geometric=True),
    probe_distance_weight=Ramp(0, 1),
)
_UNSEEN_DOMAIN_NON_CLIP = replace(_UNSEEN_DOMAIN, style_augmentation=True, mixstyle_max_error=0.25)

# The target domain's unknown samples weigh as much as the labels.
_TARGET_DOMAIN = Preset(head="gaussian", negative_label_weight=10)
# Without CLIP's weights, the backbone needs longer to learn the domain. It learns the unknown samples through its
# linear head.
_TARGET_DOMAIN_NON_CLIP = replace(_TARGET_DOMAIN, head="linear", pass_multiplier=4, style_augmentation=True)

# An ensemble trains as its non-CLIP backbone does. Only the Gaussian head reads its frozen backbones.
PRESETS: dict[tuple[Scenario, BackboneFamily], Preset] = {
    (Scenario.SAME_DOMAIN, BackboneFamily.CLIP): _SAME_DOMAIN,
    (Scenario.SAME_DOMAIN, BackboneFamily.NON_CLIP): _SAME_DOMAIN_NON_CLIP,
    (Scenario.SAME_DOMAIN, BackboneFamily.ENSEMBLE): _SAME_DOMAIN_NON_CLIP,
    (Scenario.UNSEEN_DOMAIN, BackboneFamily.CLIP): _UNSEEN_DOMAIN,
    (Scenario.UNSEEN_DOMAIN, BackboneFamily.NON_CLIP): _UNSEEN_DOMAIN_NON_CLIP,
    (Scenario.UNSEEN_DOMAIN, BackboneFamily.ENSEMBLE): replace(_UNSEEN_DOMAIN_NON_CLIP, head="gaussian"),
    (Scenario.TARGET_DOMAIN, BackboneFamily.CLIP): _TARGET_DOMAIN,
    (Scenario.TARGET_DOMAIN, BackboneFamily.NON_CLIP): _TARGET_DOMAIN_NON_CLIP,
    (Scenario.TARGET_DOMAIN, BackboneFamily.ENSEMBLE): replace(_TARGET_DOMAIN_NON_CLIP, head="gaussian"),
}

# The candidates of `--student auto`, in order of preference. Only CLIP's towers are known to withstand a domain shift.
SAME_DOMAIN_STUDENTS = ("mobilenetv3_large", "mobilenetv3_small")
SINGLE_BACKBONE_STUDENTS = ("clip-160", "clip-128", "mobilenetv3_large", "mobilenetv3_small")
# Within one domain, one of these replaces the first candidate if it is clearly better.
LARGE_STUDENTS = ("dinov2+mobilenet", "clip+mobilenet", "clip+dinov2+mobilenet")
