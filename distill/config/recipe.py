"""The recipe: the settings of one run. It is resolved once, before training, and stored in the manifest.

The defaults in this module are the tuned constants that all presets share.
"""

from typing import ClassVar

from msgspec import Struct

from kenlet.core.images import Preprocessing
from kenlet.distill.models.registry import StudentSpec

DEFAULT_METHOD = "kenlet"
NO_TEACHER = "none"

type Interval = tuple[float, float]  # the bounds of a uniform distribution


class TeacherConfig(Struct, frozen=True, kw_only=True):
    """The teachers and their text inputs."""

    primary: str  # supplies the class scores
    secondary: str | None = None  # supplies only a second embedding to match
    requires_text: bool = False  # the primary teacher must have a text encoder
    is_online: bool = False  # they embed the student's views of every batch, in place of each sample once
    style_prompts: bool = True  # class names are averaged over seven prompts, in place of "a photo of a {}"
    descriptions: dict[str, str] = {}  # text that replaces a class's name

    @property
    def names(self) -> list[str]:
        """The teachers, the primary first."""
        return [name for name in (self.primary, self.secondary) if name and name != NO_TEACHER]


class AdamWConfig(Struct, frozen=True, tag="adamw"):
    """AdamW (Loshchilov and Hutter, "Decoupled weight decay regularization", ICLR 2019)."""

    weight_decay: float = 0


class SgdConfig(Struct, frozen=True, tag="sgd"):
    """SGD with Nesterov momentum."""

    momentum: float = 0.9
    weight_decay: float = 5e-4


class WarmupCosineConfig(Struct, frozen=True, tag="warmup-cosine"):
    """A linear warm-up and a cosine decay (Loshchilov and Hutter, "SGDR", ICLR 2017, without restarts)."""

    warmup_fraction: float = 0.1


class StepDecayConfig(Struct, frozen=True, tag="step-decay"):
    """The learning rates are multiplied by `factor` after each fraction of the steps in `milestones`."""

    milestones: tuple[float, ...] = (0.7, 0.9)
    factor: float = 0.1


class OptimizerConfig(Struct, frozen=True, kw_only=True):
    """The steps of the training loop."""

    algorithm: AdamWConfig | SgdConfig
    step_count: int
    batch_size: int  # over all processes
    learning_rates: dict[str, float]  # the peak value for each trained module
    schedule: WarmupCosineConfig | StepDecayConfig | None  # None keeps the learning rates constant
    max_gradient_norm: float | None = None
    freeze_batch_norm: bool = False  # keep the pretrained running statistics
    quantization_start: float | None = None  # the fraction of the steps after which depthwise networks are int8
    compile: bool = False


class StyleConfig(Struct, frozen=True, kw_only=True):
    """Style augmentation: a view becomes a line drawing, a poster or greyscale."""

    probability: float = 0.5
    edge_blur_width: int = 3
    edge_threshold: Interval = (0.3, 1.5)  # standard deviations above the mean gradient magnitude
    edge_ramp: tuple[float, float] = (0.8, 1.2)  # the multiples of that threshold at which a line is 0 and 1
    poster_blur_width: int = 5
    poster_levels: Interval = (2, 5)
    poster_outline: Interval = (0, 1.5)  # the opacity of the lines, clamped to 1


class MixStyleConfig(Struct, frozen=True, kw_only=True):
    """MixStyle (Zhou et al., ICLR 2021)."""

    strides: tuple[int, ...] = (4, 8)  # of the stages whose outputs are mixed
    probability: float = 0.5
    logit_scale: float = 10  # multiplies the logit of a uniform weight, which moves most weights near to 0 or 1


class ResizedCropConfig(Struct, frozen=True, kw_only=True):
    """torchvision's RandomResizedCrop and RandomHorizontalFlip."""

    min_area: float
    max_aspect_ratio: float = 4 / 3
    flip_probability: float = 0.5


class StrongViewConfig(Struct, frozen=True, kw_only=True):
    """RandAugment (Cubuk et al., 2020) and a square cutout."""

    operation_count: int = 2
    magnitude: int = 9  # from 0 to 30
    cutout_area: Interval = (0.02, 0.25)


class AugmentationConfig(Struct, frozen=True, kw_only=True, tag=True):
    """How a method draws its views of the training images."""

    read_scale: float = 1.15  # images are decoded this much larger than the student's input, and then cropped


class DefaultAugmentationConfig(AugmentationConfig, frozen=True, kw_only=True, tag="default"):
    """A mild crop and colour jitter. Orientation or hue may distinguish two classes, so neither changes."""

    crop_side: Interval = (0.75, 1)
    saturation: Interval = (0.8, 1.2)
    contrast: Interval = (0.75, 1.25)
    brightness: Interval = (0.75, 1.25)
    style_augmentation: StyleConfig | None = None
    mixstyle: MixStyleConfig | None = None
    mixup_probability: float = 0  # a blended view has no label, so only online teachers can supply its targets


class SciPdAugmentationConfig(AugmentationConfig, frozen=True, kw_only=True, tag="scipd"):
    """The views of Chen et al., "PracticalDG", CVPR 2024."""

    crop: ResizedCropConfig = ResizedCropConfig(min_area=0.7)
    jitter: Interval = (0.7, 1.3)  # of the brightness, the contrast and the saturation
    hue_shift: Interval = (-0.3, 0.3)
    grayscale_probability: float = 0.1


class SkdAugmentationConfig(AugmentationConfig, frozen=True, kw_only=True, tag="skd"):
    """SKD's weak view of each sample, and its optional strong one."""

    crop: ResizedCropConfig = ResizedCropConfig(min_area=0.08)
    strong_views: StrongViewConfig | None = None


class BlankFrameConfig(Struct, frozen=True, kw_only=True):
    """Featureless images, as from a covered or faulty camera, which a model learns to reject."""

    gray_probability: float = 0.5
    gray_level: Interval = (-0.2, 1.2)  # pixels are clamped, so some frames are black or white
    noise_amplitude: Interval = (-0.3, 0.6)  # the square root of the noise's standard deviation; none below 0


class Perturbations(Struct, frozen=True):
    """The three parts of SCI-PD (Chen et al., "PracticalDG", CVPR 2024). None disables one."""

    tau: float | None  # the temperature of the score perturbation
    alpha: float | None  # the exponent of the instance perturbation
    beta: float | None  # the weight of the class perturbation


class LossWeights(Struct, frozen=True):
    """The weight of each term of the default method's loss."""

    scipd: float
    feature_classification: float  # cross-entropy on the features that the Gaussian head reads
    embedding_match: float  # cosine distance to each teacher's embedding
    negative_labels: float  # KL divergence from the teacher, over the classes and the negative labels
    blank_frames: float  # rejection of featureless images


class ProbeConfig(Struct, frozen=True, kw_only=True):
    """The linear probe that fits the primary teacher to the labels."""

    distance_weight: float  # from 0 to 1: how much distance from the training samples lowers the score
    style_prompts: bool = True  # for the negative labels
    distance_scale: float = 20.0  # nats per unit of cosine similarity, at a `distance_weight` of 1
    weight_penalty: float = 1e-5  # on the squared distance from the zero-shot weights
    bias_penalty: float = 1e-4
    class_size_exponent: float = -0.5  # a sample's weight is its class's size to this power
    iteration_count: int = 100  # of L-BFGS
    max_ood_cluster_count: int = 8
    ood_samples_per_cluster: int = 10
    # A negative label's bias is lowered until its logit is this margin below the classes', on this quantile of each.
    suppression_margin: float = 2.0
    suppression_quantile: float = 0.8


class ProjectionConfig(Struct, frozen=True, kw_only=True):
    """The closed-form start of each linear map from the student's features to a teacher's embeddings."""

    ridge_penalty: float = 1.0  # relative to the mean diagonal of the Gram matrix
    output_norm: float = 10.0  # as for CLIP's encoders; it determines the angle by which one step rotates an output


class SamplerConfig(Struct, frozen=True, kw_only=True):
    """The weights with which the default method draws its batches."""

    class_size_exponent: float = -0.5  # a sample's weight is its class's size in its domain, to this power
    target_domain_weight: float = 3


class MethodConfig(Struct, frozen=True, kw_only=True, tag=True):
    """How the backbone is trained. `METHOD_TRAINERS` has a row for each subclass."""

    name: ClassVar[str]  # the value of `--method`


class ProbedMethodConfig(MethodConfig, frozen=True, kw_only=True):
    """A method whose classifier starts as the teacher's linear probe."""

    name = DEFAULT_METHOD
    probe: ProbeConfig
    fit_projection: bool  # map the backbone's features into the teacher's space
    initialization_sample_count: int = 1536  # for the closed-form fit of the linear maps
    projection: ProjectionConfig = ProjectionConfig()


class FrozenConfig(ProbedMethodConfig, frozen=True, kw_only=True, tag="frozen"):
    """`--passes 0`: the backbone keeps its pretrained weights."""


class DefaultConfig(ProbedMethodConfig, frozen=True, kw_only=True, tag="default"):
    """SCI-PD from the teacher's probe, and a match to each teacher's embedding."""

    perturbations: Perturbations
    loss_weights: LossWeights
    freeze_early_stages: bool
    max_frozen_stride: int = 4  # of those stages
    blank_frame_count: int  # added to each batch
    blank_frame_margin: float = 6.0  # their score is pushed this far below 0
    label_weight: float = 0.5  # of a labelled sample's target; the perturbed teacher supplies the rest
    temperature: float = 2.0  # of the negative-label term
    feature_logit_scale: float = 16.0  # of the feature classifier
    feature_label_smoothing: float = 0.1
    batch_norm_sample_count: int = 256  # for the initial statistics, unless they are frozen
    sampler: SamplerConfig = SamplerConfig()


class ResolutionConfig(Struct, frozen=True, kw_only=True):
    """How a one-class model's input size follows from the size of its frames."""

    pixels: int = 125_000  # the input's area, unless that needs a scale outside the next two limits
    min_scale: float = 1 / 3
    max_scale: float = 2
    max_pixels: int = 2_300_000  # that of a 20 MP frame at `min_scale`
    max_tile_pixels: int = 160_000
    min_defect_pixels: int = 3  # in the input; for a warning only


class PatchFeaturesConfig(MethodConfig, frozen=True, kw_only=True, tag="patch-features"):
    """One class: intermediate layers of the pretrained backbone."""

    name = DEFAULT_METHOD
    layers: list[int]  # indices into the timm model's `feature_info`
    tile_counts: tuple[int, int]  # along the height and the width
    load_size: int | None  # the side of a square with a tile's area, for the position embedding
    resolution: ResolutionConfig


class ErmConfig(MethodConfig, frozen=True, kw_only=True, tag="erm"):
    """Cross-entropy on the labels, as in Chen et al., "PracticalDG", CVPR 2024."""

    name = "erm"
    validation_count: int = 10  # how many times the validation accuracy is measured


class SciPdConfig(ErmConfig, frozen=True, kw_only=True, tag="scipd"):
    """The same paper's distillation from the zero-shot teacher."""

    name = "scipd"
    perturbations: Perturbations


class ClipBaseConfig(SciPdConfig, frozen=True, kw_only=True, tag="clipbase"):
    """SCI-PD with each perturbation disabled by default."""

    name = "clipbase"


class DiscriminatorConfig(Struct, frozen=True, kw_only=True):
    """The two hidden layers of CDAN's domain discriminator (Long et al., NeurIPS 2018)."""

    width: int = 1024
    dropout: float = 0.5


class SkdConfig(MethodConfig, frozen=True, kw_only=True, tag="skd"):
    """SKD (Westfechtel et al.). `AdaptOptions` describes each switch."""

    name = "skd"
    run_count: int
    distillation: bool
    sharpening: bool
    adversarial: bool
    zero_shot_term: bool
    domain_norms: bool
    sharpness: float = 0.9  # the teacher's mean top probability after sharpening
    feature_width: int = 256
    batch_norm_sample_count: int = 256  # of each domain
    discriminator: DiscriminatorConfig = DiscriminatorConfig()


class GptqConfig(Struct, frozen=True, kw_only=True):
    """GPTQ (Frantar et al., ICLR 2023)."""

    bits: int = 4
    damping: float = 0.1  # of the Hessian's mean diagonal; regularises the updates for inputs unlike the calibration's
    clip_ratio: float = 0.85  # clipping each block's largest magnitude gives the other weights a smaller step


class PruningConfig(Struct, frozen=True, kw_only=True):
    """How a backbone with a `prune_fraction` is compressed."""

    token_count: int = 4400  # of the calibration images, whose activations rank the neurons and form the Hessians
    gptq: GptqConfig = GptqConfig()


class HardNegativeConfig(Struct, frozen=True, kw_only=True):
    """The negative rows that a linear head gains for the OOD images that it still accepts."""

    row_count: int = 4
    known_quantile: float = 0.05
    margin: float = 3.0  # nats below that quantile of the known samples' scores
    weight_scale: float = 30.0  # unit embeddings differ little, so the rows need a large norm
    weight_penalty: float = 1e-4
    iteration_count: int = 200  # of L-BFGS


class HeadConfig(Struct, frozen=True, kw_only=True, tag=True):
    """How the deployed head is fitted. Each subclass is beside its fitter, and its tag is its key in `HEADS`."""

    @property
    def name(self) -> str:
        """The head's key in `HEADS`."""
        return str(self.__struct_config__.tag)


class CalibrationConfig(Struct, frozen=True, kw_only=True):
    """How the threshold is set."""

    keep: float  # the fraction of known samples to accept
    min_keep: float | None = None  # it is lowered down to this, if that rejects the target domain's unknown samples
    min_unknown_count: int = 5  # of those samples, for it to be lowered
    h_score_tolerance: float = 0.02  # the highest fraction within this of the best H-score is selected
    shift: bool = False  # also accept that fraction of restyled copies
    is_model_labeled: bool = False  # the calibration samples have pseudo-labels
    validation_fraction: float = 0  # of the held-out samples, which select the checkpoint instead
    cross_fit_training_samples: bool = False  # they did not shape the embedding, so they calibrate too, out of fold


class DuplicateConfig(Struct, frozen=True, kw_only=True):
    """How near duplicates are grouped. Distances are cosine distances after whitening: 1 for unrelated images."""

    min_component_count: int = 32  # of the whitening
    max_component_count: int = 256
    samples_per_component: int = 3  # further components would only separate individual images
    max_whitening_sample_count: int = 4000
    shrinkage: float = 0.3
    copy_distance: float = 0.25
    # A group's distance is a fraction of a quantile of the distances within its class.
    group_distance_fraction: float = 0.72
    group_distance_quantile: float = 0.9
    chance_deviations: float = 3.5  # standard deviations: in few dimensions, unrelated images are this similar
    min_user_group_count: int = 5  # per class; fewer subdirectories are subtypes, which must all be in training
    block_size: int = 2000  # samples that are clustered at once, so that time and memory stay linear
    tree_count: int = 3  # random divisions of a larger class into such blocks


DUPLICATE_GROUPING = DuplicateConfig()  # every run's, because the split precedes the rest of the recipe


class NegativeTransferConfig(Struct, frozen=True, kw_only=True):
    """When an adapted model counts as worse than the zero-shot teacher."""

    min_mutual_information: float = 0.5  # below this, zero-shot predictions do not separate the classes
    disagreement_tolerance: float = 0.03
    max_evaluation_sample_count: int = 500  # on which the labels' gain over zero-shot is measured


class ClassNameConfig(Struct, frozen=True, kw_only=True):
    """`adapt --classes`: how labelled examples are selected by their zero-shot scores."""

    example_fraction: float = 0.9  # the most confident of the samples that are assigned to each class
    min_example_count: int = 3
    min_mutual_information: float = 0.5  # of the zero-shot predictions; below it, the names do not separate the samples
    synonym_similarity: float = 0.9  # a negative label with a higher cosine to a class name is dropped
    min_log_odds: float = -2.0  # of a sample's best class against the negative labels
    round_count: int = 3  # of self-training
    fold_count: int = 5
    zero_shot_weight: float = 0.5  # in each round


class AdaptationConfig(Struct, frozen=True, kw_only=True):
    """How `adapt` pseudo-labels the target domain."""

    class_names: ClassNameConfig | None = None
    # Every target sample is far from the source domain, so only the negative labels may reject one.
    probe: ProbeConfig = ProbeConfig(distance_weight=0)
    neighbor_count: int = 10
    samples_per_neighbor: int = 30  # in a small data set, distant neighbours belong to other classes
    # The neighbours' weights in label propagation. Classes may be close together; unknown objects seldom are.
    class_smoothing: float = 0.4
    score_smoothing: float = 0.8
    round_count: int = 5
    unknown_threshold: float = -2.5  # log odds against the negative labels; a domain shift alone seldom reaches it
    source_margin: float = 2.0  # that threshold is also at least this far below the source domain's median
    offset_prior_count: int = 10  # a class with this many target samples has half its weight in the domain offset
    min_confidence: float = 0.6  # a sample below this probability gets no pseudo-label
    negative_transfer: NegativeTransferConfig = NegativeTransferConfig()


class SelectionConfig(Struct, frozen=True, kw_only=True):
    """How `--student auto` compares students. A student's quality is its accuracy plus its weighted AUROC."""

    auroc_weight: float = 1
    min_gain: float = 0.06  # in quality, which a larger student needs; training closes a smaller gap
    fold_count: int = 5
    max_sample_count: int = 3000


class Recipe(Struct, frozen=True, kw_only=True):
    """All settings of one run. A part that does not run is None."""

    preset: str | None  # the row of `PRESETS`, for information; None for a reference method
    student: StudentSpec
    teachers: TeacherConfig
    preprocessing: Preprocessing
    seed: int
    mixed_precision: bool
    adaptation: AdaptationConfig | None
    method: MethodConfig
    optimizer: OptimizerConfig | None
    augmentation: AugmentationConfig | None
    head: HeadConfig
    calibration: CalibrationConfig
    duplicates: DuplicateConfig = DUPLICATE_GROUPING
    selection: SelectionConfig | None = None
    pruning: PruningConfig | None = None
    blank_frames: BlankFrameConfig = BlankFrameConfig()

    @property
    def passes(self) -> int:
        """The number of images that training sees."""
        run_count = self.method.run_count if isinstance(self.method, SkdConfig) else 1
        return run_count * self.optimizer.step_count * self.optimizer.batch_size if self.optimizer else 0
