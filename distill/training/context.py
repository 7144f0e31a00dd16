"""The inputs that the methods and the head fitters share."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from kenlet.core.data.directories import normalize_class_name
from kenlet.core.data.samples import Sample, iterate_pixel_batches
from kenlet.core.errors import UsageError, require_extra
from kenlet.core.images.cache import ImageCache
from kenlet.core.progress import track_progress
from kenlet.distill.compression.pruning import ActivationRecorder, prune_and_quantize
from kenlet.distill.config.options import RunOptions
from kenlet.distill.config.recipe import Recipe, TeacherConfig
from kenlet.distill.data.prompts import PLAIN_TEMPLATE, STYLE_TEMPLATES
from kenlet.distill.data.splits import DataSplits
from kenlet.distill.devices.hardware import Hardware
from kenlet.distill.models.backbone import Backbone
from kenlet.distill.models.embedder import extract_normalized_features
from kenlet.distill.models.registry import BackboneSpec
from kenlet.distill.models.teacher import Teacher
from kenlet.distill.models.teachers import TeacherPool
from kenlet.distill.training.checkpoints import Checkpoint

_MIN_PROGRESS_SAMPLE_COUNT = 257


@dataclass(frozen=True)
class TrainingContext:
    """The `recipe`, the data `splits` and the opened `teachers` of one run."""

    recipe: Recipe
    splits: DataSplits
    teachers: TeacherPool

    @property
    def teacher(self) -> Teacher:
        """The primary teacher."""
        return self.teachers[self.recipe.teachers.primary]

    @property
    def hardware(self) -> Hardware:
        """The device, the precision and the process group."""
        return self.teachers.hardware

    @cached_property
    def class_text(self) -> Tensor:
        """The primary teacher's text embedding of each class."""
        return embed_class_names(self.teachers, self.recipe.teachers, self.splits.classes)

    def build_backbone(self, spec: BackboneSpec, size: int | None, samples: Sequence[Sample]) -> Backbone:
        """Load the pretrained `spec` at `size` pixels, and prune it, if it says so, by its activations on `samples`."""
        backbone = Backbone(spec, size).to(self.hardware.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        if spec.prune_fraction:
            config = self.recipe.pruning
            assert config, f"the recipe has no pruning settings for {spec.timm_name}"
            subset = self.subsample(samples, config.token_count // (backbone.body.grid**2 + 1))
            with ActivationRecorder(backbone.body) as activations:
                self.embed(partial(extract_normalized_features, backbone), subset)
            prune_and_quantize(backbone.body, activations, spec.prune_fraction, config.gptq)
        return backbone

    def build_trainable_backbone(self, samples: Sequence[Sample]) -> Backbone:
        """Build the student's trainable backbone. If it is pruned, `samples` supply the activations."""
        return self.build_backbone(self.recipe.student.trainable, self.recipe.preprocessing.shape[0], samples)

    @torch.no_grad()
    def embed(self, network: Callable[[Tensor], Tensor], samples: Sequence[Sample]) -> Tensor:
        """Return the outputs of `network`, which must be in evaluation mode, for `samples` at the student's size."""
        batch_size = self.hardware.select_embedding_batch_size(self.recipe.preprocessing.shape)
        batches = iterate_pixel_batches(
            samples, self.recipe.preprocessing, batch_size, self.teachers.image_cache, exact=False
        )
        total = -(-len(samples) // batch_size) if len(samples) >= _MIN_PROGRESS_SAMPLE_COUNT else 0
        with self.hardware.autocast():
            tracked = track_progress(batches, "Embedding images", total)
            return torch.cat([network(self.hardware.upload_images(pixels)).float() for pixels in tracked])

    def subsample(self, samples: Sequence[Sample], max_count: int) -> list[Sample]:
        """Return up to `max_count` of `samples`, in an order that the recipe's seed fixes."""
        order = np.random.default_rng(self.recipe.seed).permutation(len(samples))
        return [samples[index] for index in order[:max_count]]

    def get_checkpoint(self, suffix: str = "steps") -> Checkpoint:
        """Return this run's checkpoint called `suffix`. Changed samples, settings or teachers give another one."""
        fingerprints = [self.teachers[name].fingerprint for name in self.recipe.teachers.names]
        inputs = (self.splits, self.recipe, fingerprints, str(self.hardware), torch.__version__)
        return Checkpoint(f"{hashlib.sha256(str(inputs).encode()).hexdigest()[:20]}-{suffix}", self.hardware)


def open_teachers(
    options: RunOptions, config: TeacherConfig, image_cache: ImageCache | None = None
) -> tuple[TeacherPool, TeacherConfig]:
    """Open the teachers of `config` on the device of `options`. They read images through `image_cache`.

    Returns:
        The pool, and `config` with its teachers swapped if only the secondary one has a text encoder.

    Raises:
        UsageError: If `config` requires a text encoder, and no teacher has one.
    """
    require_extra("cpu")  # the trained graph is checked in ONNX Runtime, so fail before training
    hardware = Hardware(options.device, options.uses_mixed_precision)
    teachers = TeacherPool(hardware, options.build_preprocessing(), image_cache)
    if not teachers[config.primary].has_text_encoder:
        if config.secondary and teachers[config.secondary].has_text_encoder:
            return teachers, replace(config, primary=config.secondary, secondary=config.primary)
        if config.requires_text:
            raise UsageError(
                f"--teacher {config.primary} has no text encoder, which adapt, --shift, several domains and the "
                "published methods require: use an open_clip teacher"
            )
    return teachers, config


def embed_class_names(teachers: TeacherPool, config: TeacherConfig, classes: Sequence[str]) -> Tensor:
    """Embed each of `classes`, or its description in `config`, with the primary one of `teachers`.

    Raises:
        UsageError: If a description belongs to no class.
    """
    descriptions = {normalize_class_name(name): text for name, text in config.descriptions.items()}
    if unmatched := descriptions.keys() - set(map(normalize_class_name, classes)):
        raise UsageError(f"--describe: there is no class {min(unmatched)!r}; choose from {', '.join(classes)}")
    texts = [descriptions.get(normalize_class_name(name)) or re.sub(r"_+", " ", name) for name in classes]
    return teachers[config.primary].embed_names(texts, STYLE_TEMPLATES if config.style_prompts else PLAIN_TEMPLATE)
