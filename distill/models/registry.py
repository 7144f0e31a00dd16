"""The table of named students, and the names of the default teachers."""

from dataclasses import dataclass, replace
from enum import Enum

CLIP_B32 = "ViT-B-32/openai"
CLIP_B16 = "ViT-B-16/openai"
DINOV2 = "dinov2-small"
AUTO = "auto"


@dataclass(frozen=True)
class BackboneSpec:
    """A pretrained timm network and its tuned hyperparameters.

    Attributes:
        timm_name: The argument of `timm.create_model`.
        size: The input side in pixels, or None for the size of its pretrained weights.
        learning_rate: AdamW's peak learning rate.
        learning_rate_multiplier: The most by which a preset multiplies `learning_rate`.
        pass_budget: Training sees this many images times the square root of the sample count, times the preset's
            `pass_multiplier`.
        is_transformer: Whether it is a vision transformer.
        clip_model: The open_clip model whose image tower it is, if any.
        prune_fraction: The fraction of MLP neurons to remove. If above 0, GPTQ also quantises the matrices to 4 bits.
        trains_batch_norm: Whether the default method normalises by each batch's statistics, in place of frozen ones.
            With frozen ones, the optimiser shifts the means of a sensitive network's layers until most ReLUs die.
        label_loss_multiplier: Multiplies the preset's `feature_classification_weight`.
        covariance_norms: Ascending strides at which a Gaussian head also reads the covariance of the feature map, each
            with the length of that vector. The pooled features have length 1.
    """

    timm_name: str
    size: int | None = None
    learning_rate: float = 1e-4
    learning_rate_multiplier: float = 1
    pass_budget: int = 128
    is_transformer: bool = False
    clip_model: str | None = None
    prune_fraction: float = 0
    trains_batch_norm: bool = False
    label_loss_multiplier: float = 1
    covariance_norms: tuple[tuple[int, float], ...] = ()

    @property
    def is_clip_resnet(self) -> bool:
        """Whether it is one of CLIP's convolutional image towers."""
        return bool(self.clip_model) and not self.is_transformer


class BackboneFamily(Enum):
    """The kinds of student that need different hyperparameters."""

    NON_CLIP = "non-clip"
    CLIP = "clip"
    ENSEMBLE = "ensemble"


@dataclass(frozen=True)
class StudentSpec:
    """The networks of a student.

    Attributes:
        name: The value of `--student`.
        trainable: The backbone that is trained.
        frozen: Backbones that stay frozen, and whose features are concatenated with the trainable one's.
        megabytes: The size of the exported networks without a head. Only the candidates of `auto` need it.
    """

    name: str
    trainable: BackboneSpec
    frozen: tuple[BackboneSpec, ...] = ()
    megabytes: float | None = None

    @property
    def family(self) -> BackboneFamily:
        """The student's half of a preset's key."""
        if self.frozen:
            return BackboneFamily.ENSEMBLE
        return BackboneFamily.CLIP if self.trainable.clip_model else BackboneFamily.NON_CLIP

    @property
    def frozen_clip_model(self) -> str | None:
        """The open_clip model whose image tower is among the frozen backbones, if any."""
        return next((backbone.clip_model for backbone in self.frozen if backbone.clip_model), None)

    @property
    def has_clip(self) -> bool:
        """Whether any of its backbones is a CLIP image tower."""
        return bool(self.trainable.clip_model or self.frozen_clip_model)


def _index_by_name(*students: StudentSpec) -> dict[str, StudentSpec]:
    return {student.name: student for student in students}


_CLIP_VIT = BackboneSpec(
    "vit_base_patch32_clip_quickgelu_224.openai", 224, 2e-4, 10, 56, is_transformer=True, clip_model=CLIP_B32
)
_CLIP_192 = replace(_CLIP_VIT, size=192, prune_fraction=0.3)
_DINOV2 = BackboneSpec("vit_small_patch14_dinov2.lvd142m", 168, 3e-5, pass_budget=28, is_transformer=True)
_MOBILENET = BackboneSpec("mobilenetv3_large_100.ra_in1k", 224, 1e-4, 8, pass_budget=72)
_MOBILENET_V4 = BackboneSpec(
    "mobilenetv4_conv_small.e2400_r224_in1k",
    224,
    1e-4,
    4,
    pass_budget=72,
    trains_batch_norm=True,
    label_loss_multiplier=1 / 8,
    covariance_norms=((8, 0.4), (16, 0.6)),
)

STUDENTS = _index_by_name(
    StudentSpec("clip+dinov2+mobilenet", _MOBILENET, (_DINOV2, _CLIP_192), megabytes=68),
    StudentSpec("clip+mobilenet", _MOBILENET, (_CLIP_192,), megabytes=44.1),
    StudentSpec("dinov2+mobilenet", _MOBILENET, (_DINOV2,), megabytes=28.5),
    StudentSpec("clip-160", replace(_CLIP_VIT, size=160, pass_budget=32), megabytes=91),
    StudentSpec("clip-192", _CLIP_192),
    StudentSpec("clip-128", replace(_CLIP_VIT, size=128, prune_fraction=1 / 7), megabytes=44.4),
    StudentSpec("small", _MOBILENET_V4),
    StudentSpec("mobilenetv3_large", _MOBILENET, megabytes=5.07),
    StudentSpec("efficientnet_b0", BackboneSpec("efficientnet_b0.ra_in1k", 224, 1e-4, 4, pass_budget=72)),
    StudentSpec("mobilenetv3_small", BackboneSpec("mobilenetv3_small_100.lamb_in1k", 224, 5e-5, 4), megabytes=2.19),
    StudentSpec("resnet18", BackboneSpec("resnet18.tv_in1k", 128, 2e-4)),
    StudentSpec(DINOV2, _DINOV2),
)

# CLIP's unpruned image towers, which SKD trains.
TOWERS = _index_by_name(
    StudentSpec(
        "ViT-B-16", replace(_CLIP_VIT, timm_name="vit_base_patch16_clip_quickgelu_224.openai", clip_model=CLIP_B16)
    ),
    StudentSpec("ViT-B-32", _CLIP_VIT),
    StudentSpec("RN50", BackboneSpec("resnet50_clip.openai", 224, 1e-4, 10, 56, clip_model="RN50/openai")),
    StudentSpec("RN101", BackboneSpec("resnet101_clip.openai", 224, 1e-4, 10, 56, clip_model="RN101/openai")),
)


def get_student_spec(name: str) -> StudentSpec:
    """Return the table's row for `name`. Any other name is a timm model with the default hyperparameters."""
    return (STUDENTS | TOWERS).get(name) or StudentSpec(name, BackboneSpec(name))


def get_backbone_spec(name: str) -> BackboneSpec:
    """Return the trainable backbone of the student called `name`."""
    return get_student_spec(name).trainable


def get_backbone_name(backbone: BackboneSpec) -> str:
    """Return the name of the student that consists of `backbone` alone, or its timm name if there is none."""
    names = {student.trainable: student.name for student in STUDENTS.values() if not student.frozen}
    return names.get(backbone, backbone.timm_name)
